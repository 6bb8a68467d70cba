//! The result of a check, a lint, or the merge of a check's shards.

use pathscope_events::Pixel;
use pathscope_observe::{Cause, Coverage, Example, Finding, Severity, Summary};
use schemars::JsonSchema;
use serde_derive::Serialize;

use super::criteria::Criteria;
use super::pardon::{Pardon, Pardons};
use crate::input::Replay;
use crate::json;

/// What the detectors found.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckResult {
    /// The samples that were inspected. A lint has none.
    pub samples: u64,
    /// The samples with any defect, allowed or not.
    pub buggy_samples: u64,
    /// Defects before advice, and causes before what follows from them.
    pub findings: Vec<JudgedFinding>,
    /// What could not be checked.
    pub skipped: Vec<SkippedDetector>,
    /// Of a recording, how many rules its fields let run.
    pub coverage: Option<Coverage>,
    /// What the scene's importer dropped or approximated.
    pub unsupported: Vec<String>,
    /// Why there is no verdict: the recording is empty or cut off.
    pub incomplete: Option<String>,
    /// The pixels of a recording's frame that have no path.
    pub missing_pixels: u64,
    /// The samples that a recording's pixels lack.
    pub missing_samples: u64,
    /// Whether each defect lists all its samples.
    #[serde(skip)]
    pub has_all_examples: bool,
}

/// What one detector found on one object, and whether it may pass.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct JudgedFinding {
    /// The detector's name.
    pub detector: String,
    /// `defect` if the picture is wrong, or `advice` if it may not be what was meant.
    #[serde(serialize_with = "json::severity")]
    #[schemars(with = "String")]
    pub severity: Severity,
    /// The object that is blamed, if one is.
    pub object: Option<String>,
    /// The samples affected, each counted once. In a lint it is the triangles, or 1.
    pub count: u64,
    /// The share of the picture's light that those samples carry, or their share of the samples if
    /// that is more. A lint has none.
    pub share: Option<f64>,
    /// What was seen, and the likely cause.
    pub message: String,
    /// What was seen.
    #[serde(skip)]
    pub symptom: String,
    /// Why it happened, if that is known.
    pub cause: Option<Cause>,
    /// The text of the cause or, if that is not known, the detector's guesses.
    #[serde(skip)]
    pub likely_cause: Option<String>,
    /// Up to 32 of the object's triangles at which it happened.
    pub primitives: Vec<u32>,
    /// The first samples affected.
    pub examples: Vec<FindingExample>,
    /// A detector that is nearer the cause: it fired earlier on these paths, or found a defect in
    /// what this one relies on.
    pub follows: Option<String>,
    /// Whether this defect may pass.
    pub allowed: bool,
    /// Why it may.
    pub allowed_by: Option<Pardon>,
}

/// A sample that shows a finding.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FindingExample {
    /// Its pixel.
    #[serde(serialize_with = "json::pixel")]
    #[schemars(with = "[u32; 2]")]
    pub pixel: Pixel,
    /// Its index in that pixel.
    pub sample: u32,
    /// How often the path had scattered before it went wrong.
    pub depth: u32,
    /// The index of the offending event.
    pub event: usize,
    /// The shell command that shows it again, with the finding marked.
    pub replay: String,
}

/// A detector that gave no verdict, in whole or in part.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkippedDetector {
    /// Its name.
    pub detector: String,
    /// Why, and what would let it run.
    pub reason: String,
    /// The rules that a recording's fields kept from running. With none, the reason is another.
    pub rules: Vec<String>,
}

/// A check that failed, but not before it had findings.
#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub struct Inconclusive {
    pub result: CheckResult,
    pub reason: String,
}

impl CheckResult {
    pub(crate) fn new(
        summary: &Summary,
        criteria: &Criteria,
        pardons: &Pardons,
        replay: &Replay,
    ) -> Self {
        let judge = |finding: &Finding| {
            let replay = criteria.replay_of(&[finding], replay);
            let example = |&Example { pixel, sample, depth, event, .. }: &Example| FindingExample {
                pixel,
                sample,
                depth,
                event,
                replay: replay.command(pixel, sample),
            };
            let allowed_by = pardons.of_finding(finding, summary.samples);
            JudgedFinding {
                detector: finding.detector.clone(),
                severity: finding.severity,
                object: finding.object.clone(),
                count: finding.count,
                message: finding.message.clone(),
                symptom: finding.symptom().into(),
                cause: finding.cause.clone(),
                likely_cause: finding.likely_cause().map(String::from),
                primitives: finding.primitives.clone(),
                examples: finding.examples.iter().map(example).collect(),
                follows: finding.follows.clone(),
                allowed: allowed_by.is_some(),
                allowed_by,
                share: finding.share,
            }
        };
        let skipped = summary.skipped.iter();
        Self {
            samples: summary.samples,
            buggy_samples: summary.buggy_samples,
            findings: summary.findings.iter().map(judge).collect(),
            skipped: skipped
                .map(|it| SkippedDetector {
                    detector: it.detector.clone(),
                    reason: it.reason.clone(),
                    rules: it.rules.clone(),
                })
                .collect(),
            coverage: summary.coverage.clone(),
            unsupported: Vec::new(),
            incomplete: None,
            missing_pixels: 0,
            missing_samples: 0,
            has_all_examples: criteria.all_examples,
        }
    }

    /// Whether every defect is allowed, which is when the command exits with 0.
    pub fn passed(&self) -> bool {
        self.incomplete.is_none() && !self.findings.iter().any(JudgedFinding::fails)
    }

    /// An error that still holds the findings, if the input was incomplete or an output failed.
    pub(crate) fn unless_failed(self, outputs: anyhow::Result<()>) -> anyhow::Result<Self> {
        match outputs.err().map(|error| format!("{error:#}")).or(self.incomplete.clone()) {
            Some(reason) => Err(Inconclusive { result: self, reason }.into()),
            None => Ok(self),
        }
    }
}

impl JudgedFinding {
    /// Whether it is a defect that is not allowed.
    pub fn fails(&self) -> bool {
        self.severity == Severity::Defect && !self.allowed
    }
}
