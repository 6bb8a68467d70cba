//! Comparing one pair of pictures.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::distance::MapMetric;
use super::judge::CompareRules;
use super::pictures::Pictures;
use super::report::{Outputs, Shots};
use super::result::ComparedPair;
use super::scene;
use crate::job::Job;
use crate::run::Run;

/// Compares a picture with a reference, as `pathscope compare A B` does.
///
/// ```
/// # use pathscope_jobs::*;
/// # use pathscope_metrics::Frame;
/// let grey = |level| Frame::from_floats(16, vec![[level; 3]; 256]).map(|it| Pictures::Frames(vec![it]));
/// let mut request = ComparePairRequest::new(grey(0.5)?, grey(0.4)?);
/// request.rules.test = Some(NoiseTest::default());
/// assert_eq!(request.run()?.verdict, Some(PairVerdict::Different));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ComparePairRequest {
    /// What is right. A scene, or several seeds on either side, imply the test unless there are limits.
    pub reference: Pictures,
    /// What is held against it.
    pub test: Pictures,
    /// What they are held to.
    pub rules: CompareRules,
    /// A PNG to write, with each pixel's error.
    pub map: Option<PathBuf>,
    /// The error that it shows.
    pub map_of: MapMetric,
    /// An HTML page to write.
    pub report: Option<PathBuf>,
    /// A JUnit XML file to write. It implies the test unless there are limits.
    pub junit: Option<PathBuf>,
}

impl ComparePairRequest {
    /// A request that only measures how far they differ.
    pub fn new(reference: Pictures, test: Pictures) -> Self {
        let rules = CompareRules::default();
        Self {
            reference,
            test,
            rules,
            map: None,
            map_of: MapMetric::Flip,
            report: None,
            junit: None,
        }
    }

    fn needs_verdict(&self) -> bool {
        let is_plain = |side: &Pictures| match side {
            Pictures::Files(all) => all.len() == 1,
            Pictures::Frames(all) => all.len() == 1,
            Pictures::Scene(_) => false,
        };
        self.junit.is_some() || !is_plain(&self.reference) || !is_plain(&self.test)
    }

    fn compare(&self, outputs: &Outputs<'_>, run: &mut Run<'_>) -> Result<ComparedPair> {
        let rules = &if self.needs_verdict() { self.rules.decisive() } else { self.rules.clone() };
        self.reference
            .files()
            .iter()
            .chain(self.test.files())
            .try_for_each(|it| run.will_read(it))?;
        rules.validate()?;
        self.map.iter().try_for_each(|path| run.will_write_as(path, &["png"]))?;

        let (scene, reference, test) = match &self.reference {
            Pictures::Scene(request) => {
                let test = self.test.read("B", rules)?;
                let (scene, reference) = scene::render(request, test.size, rules, run)?;
                (Some(scene), reference, test)
            }
            pictures => {
                let both = rayon::join(|| pictures.read("A", rules), || self.test.read("B", rules));
                (None, both.0?, both.1?)
            }
        };
        let map_of = self.map.as_ref().map(|_| self.map_of);
        let (mut result, map) = rules.judge([&reference, &test], map_of, run.monitor)?;
        if let Some((scene, found)) = scene.as_ref().zip(result.test.as_mut()) {
            found.regions.iter_mut().try_for_each(|region| scene::describe(scene, region))?;
        }
        if let Some((path, png)) = self.map.as_ref().zip(map) {
            run.write(path, |out| Ok(out.write_all(&png)?))?;
        }
        let shots = outputs.wants_pictures().then(|| Shots::new([&reference, &test], true));
        let named = ComparedPair { name: Some(test.name), ..result.clone() };
        outputs.write(&[(named, shots.transpose()?)], run)?;
        Ok(result)
    }
}

impl Job for ComparePairRequest {
    type Output = ComparedPair;

    fn work(&self, run: &mut Run<'_>) -> Result<ComparedPair> {
        let outputs = Outputs::declare(&self.report, &self.junit, run)?;
        self.compare(&outputs, run).inspect_err(|error| outputs.write_error(error, run))
    }
}
