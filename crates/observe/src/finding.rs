//! What detectors found.

use std::cmp::Reverse;

use pathscope_events::{Path, Pixel};
use serde_derive::{Deserialize, Serialize};

use crate::SampleSet;

/// What opens the part of a message that gives the cause.
const CAUSE: &str = "Likely cause: ";

/// The result of a [`Check`](crate::Check).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The samples that were inspected.
    pub samples: u64,
    /// The samples with any defect. Of several aggregate defects only the largest is counted, since
    /// their overlap is not known.
    pub buggy_samples: u64,
    /// Defects before advice, and among those the most frequent first.
    pub findings: Vec<Finding>,
    /// What could not be checked.
    pub skipped: Vec<Skipped>,
    /// The samples in which a detector of single paths found a defect, if
    /// [`Check::list_buggy_samples`](crate::Check::list_buggy_samples) asked for them.
    pub buggy: SampleSet,
}

impl Summary {
    /// Adds findings, each in its place.
    #[doc(hidden)]
    pub fn add(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
        self.findings.sort_by_key(|finding| (finding.severity, Reverse(finding.count)));
    }
}

/// A detector, or a rule of one, that gave no verdict.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skipped {
    /// The detector's name.
    pub detector: String,
    /// Why, and what would let it run.
    pub reason: String,
    /// The rules that a recording kept from running. If there are none, it is the whole detector.
    pub rules: Vec<String>,
}

impl Skipped {
    /// A detector that was skipped for this reason.
    #[doc(hidden)]
    pub fn new(detector: &str, reason: impl Into<String>) -> Self {
        Self { detector: detector.into(), reason: reason.into(), rules: Vec::new() }
    }
}

/// What one detector found on one object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The detector's name.
    pub detector: String,
    /// How bad it is.
    pub severity: Severity,
    /// The name of the object that is blamed, if one is.
    pub object: Option<String>,
    /// The samples affected, each counted once.
    pub count: u64,
    /// What is wrong with the first example, and the likely cause.
    pub message: String,
    /// Up to 32 of the object's primitives at which it happened.
    pub primitives: Vec<u32>,
    /// The first samples affected, in row, column, sample order.
    pub examples: Vec<Example>,
    /// Whether it comes from the statistics of many paths, so that no one sample is to blame.
    pub is_aggregate: bool,
    /// The detector that fired earlier on nine in ten of these paths, and so is nearer the cause.
    pub follows: Option<String>,
    /// The samples affected in each pixel that has any, if
    /// [`Check::map_pixels`](crate::Check::map_pixels) asked for them.
    pub pixels: Vec<(Pixel, u32)>,
}

impl Finding {
    /// A finding with no count, primitives or examples.
    #[doc(hidden)]
    pub fn new(
        detector: &str,
        severity: Severity,
        object: Option<&str>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            detector: detector.into(),
            severity,
            object: object.map(String::from),
            count: 0,
            message: message.into(),
            primitives: Vec::new(),
            examples: Vec::new(),
            is_aggregate: false,
            follows: None,
            pixels: Vec::new(),
        }
    }

    /// The message in two parts: what is wrong, and what follows "Likely cause: " if it has that.
    #[doc(hidden)]
    pub fn symptom_and_cause(&self) -> (&str, Option<&str>) {
        match self.message.rsplit_once(CAUSE) {
            Some((symptom, cause)) => (symptom.trim_end(), Some(cause)),
            None => (&self.message, None),
        }
    }
}

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The picture is wrong.
    Defect,
    /// The picture is right, but may not be what was meant.
    Advice,
}

impl Severity {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Defect => "defect",
            Self::Advice => "advice",
        }
    }
}

/// A sample that shows a [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// The sample's pixel.
    pub pixel: Pixel,
    /// Its index in that pixel.
    pub sample: u32,
    /// How often the path had scattered before it went wrong.
    pub depth: u32,
    /// The index of the offending event in the path.
    pub event: usize,
}

impl Example {
    /// The sample of this path, with the event at this index as the offending one.
    #[doc(hidden)]
    pub fn new(path: &Path<'_>, event: usize) -> Self {
        Self { pixel: path.pixel(), sample: path.sample(), depth: path.depth_at(event), event }
    }

    /// Orders examples by row, column and sample.
    pub(crate) fn place(&self) -> (u32, u32, u32) {
        (self.pixel.y, self.pixel.x, self.sample)
    }
}
