//! The file of the defects that a project knows of.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pathscope_observe::{Finding, Severity, Summary};
use serde_derive::{Deserialize, Serialize};

use crate::run::Run;

const VERSION: u32 = 1;
/// A rate has grown if it is this many times the known one, and beyond chance by so many deviations.
const GROWTH: f64 = 1.2;
const DEVIATIONS: f64 = 4.0;

#[derive(Clone, Default)]
pub struct Baseline {
    samples: u64,
    /// By detector and object. Several expectations may share both.
    defects: BTreeMap<(String, Option<String>), Vec<Defect>>,
}

/// A promised format. A field may be added with `#[serde(default)]`.
#[derive(Serialize, Deserialize)]
struct File {
    baseline_version: u32,
    /// Those of the check. A lint has none.
    samples: u64,
    defects: Vec<Defect>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Defect {
    detector: String,
    object: Option<String>,
    count: u64,
    /// Whether the scene's geometry caused it. It then stands for no fault of the renderer.
    #[serde(default)]
    from_geometry: bool,
    /// Where the expectation is that it breaks, if it is one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    claim: Option<String>,
}

impl Baseline {
    pub fn of(summary: &Summary) -> Self {
        let defects =
            summary.findings.iter().filter(|it| it.severity == Severity::Defect).map(|it| Defect {
                detector: it.detector.clone(),
                object: it.object.clone(),
                count: it.count,
                from_geometry: it.is_from_geometry,
                claim: it.claim.clone(),
            });
        Self::new(summary.samples, defects)
    }

    fn new(samples: u64, list: impl Iterator<Item = Defect>) -> Self {
        let mut defects = BTreeMap::<_, Vec<_>>::new();
        list.for_each(|it| {
            defects.entry((it.detector.clone(), it.object.clone())).or_default().push(it)
        });
        Self { samples, defects }
    }

    pub fn read(path: &Path, run: &mut Run<'_>) -> Result<Self> {
        run.will_read(path)?;
        let file: File =
            serde_json::from_str(&pathscope_import::read_text(path)?).with_context(|| {
                format!("{} is no baseline; --write-baseline makes one", path.display())
            })?;
        let (name, version) = (path.display(), file.baseline_version);
        ensure!(
            version == VERSION,
            "{name} is a baseline of version {version}, and this release reads {VERSION}"
        );
        Ok(Self::new(file.samples, file.defects.into_iter()))
    }

    pub fn write(self, path: &Path, run: &Run<'_>) -> Result<()> {
        let defects = self.defects.into_values().flatten().collect();
        let text = serde_json::to_string_pretty(&File {
            baseline_version: VERSION,
            samples: self.samples,
            defects,
        })?;
        run.write(path, |out| Ok(writeln!(out, "{text}")?))
    }

    /// Whether it knows a finding among so many samples, at about its size.
    pub fn has(&self, finding: &Finding, samples: u64) -> bool {
        let known = self.defects.get(&(finding.detector.clone(), finding.object.clone()));
        let is_alike = |it: &&Defect| {
            it.claim == finding.claim && (finding.is_from_geometry || !it.from_geometry)
        };
        known.into_iter().flatten().filter(is_alike).any(|it| match (self.samples, samples) {
            (0, 0) => finding.count <= it.count,
            (0, _) | (_, 0) => false,
            (then, now) => {
                // Both counts are Poisson's, and the rate must not depend on the size of the render.
                let scale = now as f64 / then as f64;
                let (expected, count) = (it.count as f64 * scale, finding.count as f64);
                count <= GROWTH * expected + DEVIATIONS * (expected * (1.0 + scale)).sqrt()
            }
        })
    }
}
