//! Which defects may pass.

use anyhow::Result;
use pathscope_observe::{Finding, Severity, Summary};
use schemars::JsonSchema;
use serde_derive::Serialize;

use super::allowance::{self, Allowance};
use super::baseline::Baseline;
use super::criteria::Criteria;
use crate::run::Run;

/// A defect is far too small to see if it touches less than this share of the picture's light.
const TINY: f64 = 1e-4;
/// In a small render one sample is more than that. So many are still tiny, up to `RARE` of all.
const FEW_SAMPLES: f64 = 3.0;
const RARE: f64 = 1e-3;

/// Why a defect may pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pardon {
    /// It is within an allowance.
    Allowance,
    /// The baseline has it, and it has not grown.
    Baseline,
    /// The scene's own geometry causes it, and it is far too small to see.
    Tiny,
}

/// What lets defects pass.
#[derive(Clone, Default)]
pub struct Pardons {
    allowances: Vec<Allowance>,
    allows_tiny: bool,
    baseline: Baseline,
    /// Whether the defects are about to become the baseline.
    accepts_all: bool,
}

impl Pardons {
    /// Reads the baseline, and proves that a new one can be written.
    pub fn of(criteria: &Criteria, run: &mut Run<'_>) -> Result<Self> {
        let Criteria { baseline, write_baseline, .. } = criteria;
        anyhow::ensure!(
            baseline.is_none() || write_baseline.is_none(),
            "--baseline cannot go with --write-baseline"
        );
        write_baseline.iter().try_for_each(|path| run.will_write_as(path, &["json"]))?;
        Ok(Self {
            allowances: criteria.allowances.clone(),
            allows_tiny: !criteria.refuse_tiny,
            baseline: baseline
                .as_deref()
                .map(|path| Baseline::read(path, run))
                .transpose()?
                .unwrap_or_default(),
            accepts_all: write_baseline.is_some(),
        })
    }

    /// For a check that has stopped at its first defect, whose size it cannot know.
    pub fn none() -> Self {
        Self::default()
    }

    pub fn of_finding(&self, finding: &Finding, samples: u64) -> Option<Pardon> {
        match finding.severity {
            Severity::Defect if allowance::allows(&self.allowances, finding, samples) => {
                Some(Pardon::Allowance)
            }
            Severity::Defect if self.allows_tiny && is_tiny(finding, samples) => Some(Pardon::Tiny),
            Severity::Defect if self.accepts_all || self.baseline.has(finding, samples) => {
                Some(Pardon::Baseline)
            }
            _ => None,
        }
    }

    /// Writes the new baseline, if one is wanted.
    pub fn write_baseline(criteria: &Criteria, summary: &Summary, run: &Run<'_>) -> Result<()> {
        criteria.write_baseline.iter().try_for_each(|path| Baseline::of(summary).write(path, run))
    }
}

fn is_tiny(finding: &Finding, samples: u64) -> bool {
    let (count, samples, share) =
        (finding.count as f64, samples as f64, finding.share.unwrap_or(1.0));
    let is_rare = count <= (TINY * samples + FEW_SAMPLES).min(RARE * samples);
    // One of its samples may be a firefly, as any sample may.
    finding.is_from_geometry && is_rare && (share <= RARE || count <= FEW_SAMPLES)
}
