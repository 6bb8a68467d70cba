//! Holds a scene to what its author expects of it. `docs/expectations.md` is the reference.

mod finding;
mod judge;
mod names;
mod parameters;
mod picture;
mod watch;

use std::sync::Arc;

use pathscope_import::Error;
use pathscope_import::expectation::{Claim, Expectation, FrameLimit};
use pathscope_observe::{AnyDetector, Finding, Severity, Skipped, Summary, causes};
use pathscope_render::{Description, Settings};

pub use finding::{CAUSES, DESCRIPTION, NAME};
use finding::{finding, needs_whole_frame};
use watch::{PathClaim, Watcher};

use crate::scene_detector::{CheckedScene, Observed, SceneDetector};

/// The expectations of a scene, with their names looked up. [`Diagnosis::expect`] holds a render
/// to them.
///
/// [`Diagnosis::expect`]: crate::diagnose::Diagnosis::expect
#[derive(Clone, Default)]
pub struct Expectations {
    /// Those that need paths.
    of_paths: Arc<[PathClaim]>,
    /// Those that need the picture.
    of_picture: Vec<(Expectation, FrameLimit)>,
    /// Those about parameters that are broken.
    broken: Vec<Finding>,
    count: usize,
    is_required: bool,
}

impl Expectations {
    /// Looks up all names, and judges the expectations about parameters, which need no paths.
    pub fn new(
        expectations: &[Expectation],
        description: &Description,
        _settings: &Settings,
    ) -> Result<Self, Error> {
        if expectations.is_empty() {
            return Ok(Self::default());
        }
        let header = names::header(description);
        let names = names::SceneNames::new(&header);
        let (mut of_paths, mut of_picture, mut broken) = (Vec::new(), Vec::new(), Vec::new());
        for expectation in expectations {
            if let Some(claim) = PathClaim::new(expectation, &names)? {
                of_paths.push(claim);
            } else if let Claim::Frame(limit) = expectation.claim {
                of_picture.push((expectation.clone(), limit));
            } else if let Claim::Parameter { name, min, max, below } = &expectation.claim {
                let breach =
                    parameters::breach(description, &names, name, *min..=*max, below.as_ref())?;
                let why = causes::WRONG_PARAMETER.because(
                    "the value was mistyped, is in another unit, or is left from another set-up",
                );
                broken.extend(breach.map(|(owner, what)| {
                    finding(expectation, Severity::Defect, Some(&owner), &what, why)
                }));
            }
        }
        let (of_paths, count) = (of_paths.into(), expectations.len());
        Ok(Self { of_paths, of_picture, broken, count, is_required: false })
    }

    /// Whether they were asked for, as by `--expect`. They then hold whichever detectors a plan
    /// names, and it is reported if there are none.
    #[must_use]
    pub fn required(self, is_required: bool) -> Self {
        Self { is_required, ..self }
    }

    pub(crate) fn is_required(&self) -> bool {
        self.is_required
    }

    /// Adds the verdict on those that need no render. If they are required, the others are listed
    /// as skipped.
    pub fn judge_without_render(&self, summary: &mut Summary) {
        self.judge_parameters(summary);
        let others = self.of_paths.iter().map(|it| &it.expectation);
        let others = others.chain(self.of_picture.iter().map(|it| &it.0));
        let skipped = |it: &Expectation| {
            Skipped::new(NAME, format!("{} needs a render, so only `check` judges it", it.location))
        };
        summary.skipped.extend(others.filter(|_| self.is_required).map(skipped));
    }

    fn judge_parameters(&self, summary: &mut Summary) {
        summary.add(self.broken.iter().cloned());
        if self.is_required && self.count == 0 {
            summary.skipped.push(Skipped::new(NAME, "there are no [[expect]] tables to check"));
        }
    }
}

impl SceneDetector for Expectations {
    fn path_detector(&self, _: &CheckedScene<'_>) -> Option<Arc<dyn AnyDetector>> {
        (!self.of_paths.is_empty()).then(|| Arc::new(Watcher::new(&self.of_paths)) as _)
    }

    /// What only the whole frame can show is skipped after less.
    fn conclude(
        &self,
        scene: &CheckedScene<'_>,
        observed: &Observed<'_>,
        summary: &mut Summary,
    ) -> Result<(), pathscope_render::Error> {
        self.judge_parameters(summary);
        let Settings { width, height, spp, .. } = *scene.settings;
        let whole = (u64::from(width) * u64::from(height)).saturating_mul(spp.into());
        let unused = Watcher::new(&self.of_paths);
        let watcher = observed.check.detector().unwrap_or(&unused);

        let of_picture = self
            .of_picture
            .iter()
            .map(|(it, limit)| picture::judge(it, limit, scene, observed.film));
        let of_paths = self.of_paths.iter().zip(&watcher.matches).map(|(claim, matches)| {
            let expectation = &claim.expectation;
            match judge::in_part(expectation, &matches[0], whole) {
                None if watcher.samples < whole => Err(needs_whole_frame(expectation)),
                None => Ok(judge::in_whole_frame(expectation, matches, watcher.samples)),
                breach => Ok(breach),
            }
        });
        let mut findings = Vec::new();
        for verdict in of_picture.chain(of_paths) {
            match verdict {
                Ok(breach) => findings.extend(breach),
                Err(reason) => summary.skipped.push(Skipped::new(NAME, reason)),
            }
        }
        summary.add_with_samples(findings);
        Ok(())
    }
}
