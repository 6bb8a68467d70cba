//! What detectors found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use pathscope_events::{Path, Pixel};
use serde_derive::{Deserialize, Serialize};

use crate::cause::{Cause, CauseCode, Message, Why};
use crate::detectors::CATALOG;
use crate::needs::Coverage;
use crate::sample_set::SampleSet;

/// The result of a [`Check`](crate::Check).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The samples that were inspected.
    pub samples: u64,
    /// The samples with any defect. Of several aggregate defects only the largest is counted, since
    /// their overlap is not known.
    pub buggy_samples: u64,
    /// Defects before advice, each before those that follow from it, and else the most frequent
    /// first. So the first is the nearest to the root cause.
    pub findings: Vec<Finding>,
    /// What could not be checked.
    pub skipped: Vec<Skipped>,
    /// Of a recording, how many rules its fields let run.
    pub coverage: Option<Coverage>,
    /// The samples in which a detector of single paths found a defect, if
    /// [`Check::list_buggy_samples`](crate::Check::list_buggy_samples) asked for them.
    pub buggy: SampleSet,
}

impl Summary {
    /// Adds findings, each in its place.
    #[doc(hidden)]
    pub fn add(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
        let ranks = self.ranks();
        self.findings.sort_by_key(|finding| {
            let rank = finding.follows.as_ref().map(|root| ranks.get(root));
            (finding.severity, rank, Reverse(finding.count), finding.cause.is_none())
        });
    }

    /// One bug can break several laws. A finding that rests on what another refutes follows from
    /// that, and its own cause is then a mere guess.
    pub(crate) fn link_causes(&mut self) {
        let mut counts = BTreeMap::<String, u64>::new();
        for finding in self.findings.iter().filter(|it| it.severity == Severity::Defect) {
            let count = counts.entry(finding.detector.clone()).or_default();
            *count = count.saturating_add(finding.count);
        }
        let blames_random_numbers = self.blames_random_numbers();
        for finding in self.findings.iter_mut().filter(|it| it.severity == Severity::Defect) {
            let info = CATALOG
                .iter()
                .find(|info| info.name == finding.detector)
                .filter(|info| finding.is_aggregate || info.derails);
            // A few stray samples do not move a statistic.
            let can_cause_it =
                |name: &&&str| counts.get(**name).is_some_and(|count| *count >= finding.count / 20);
            let root = info.and_then(|info| info.rests_on.iter().rfind(can_cause_it));
            let is_random = finding.cause.as_ref().is_some_and(|cause| cause.family() == "random");
            if finding.is_aggregate && !is_random && (root.is_some() || blames_random_numbers) {
                finding.doubt_cause();
            }
            finding.follows = finding.follows.take().or(root.map(|name| name.to_string()));
        }
    }

    /// For each detector that follows from others, the longest chain of them. Two detectors can each
    /// follow from the other on different objects, so there is a round for each and no more.
    fn ranks(&self) -> BTreeMap<String, usize> {
        let links: BTreeSet<_> = self
            .findings
            .iter()
            .filter_map(|it| Some((it.follows.as_ref()?, &it.detector)))
            .collect();
        let mut ranks = BTreeMap::new();
        for (root, follower) in links.iter().cycle().take(links.len().pow(2)) {
            let after_root = 1 + ranks.get(*root).unwrap_or(&0);
            let rank = ranks.entry((*follower).clone()).or_default();
            *rank = after_root.max(*rank);
        }
        ranks
    }

    /// Adds findings that [`Check`](crate::Check) did not count. Which samples two findings share
    /// is not known, so the largest count of a defect stands for all.
    #[doc(hidden)]
    pub fn add_with_samples(&mut self, findings: Vec<Finding>) {
        let defects = findings.iter().filter(|finding| finding.severity == Severity::Defect);
        self.buggy_samples = defects.map(|it| it.count).fold(self.buggy_samples, u64::max);
        self.add(findings);
    }

    /// Whether the random numbers are at fault, which can make any statistic fail.
    #[doc(hidden)]
    pub fn blames_random_numbers(&self) -> bool {
        self.findings.iter().filter_map(|it| it.cause.as_ref()).any(|it| it.family() == "random")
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
    /// That cause as data. It is `None` if it is not known, though the message may list guesses.
    pub cause: Option<Cause>,
    symptom: String,
    guesses: Option<String>,
    /// Up to 32 of the object's primitives at which it happened.
    pub primitives: Vec<u32>,
    /// The first samples affected, in row, column, sample order.
    pub examples: Vec<Example>,
    /// Whether it comes from the statistics of many paths, so that no one sample is to blame.
    pub is_aggregate: bool,
    /// A detector that is nearer the cause: it fired earlier on nine in ten of these paths, or found
    /// a defect in what this one relies on.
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
        message: impl Into<Message>,
    ) -> Self {
        let message = message.into();
        Self {
            detector: detector.into(),
            severity,
            object: object.map(String::from),
            count: 0,
            message: message.compose(),
            cause: message.cause,
            symptom: message.symptom,
            guesses: message.guesses,
            primitives: Vec::new(),
            examples: Vec::new(),
            is_aggregate: false,
            follows: None,
            pixels: Vec::new(),
        }
    }

    /// What was seen: the message without its likely cause.
    pub fn symptom(&self) -> &str {
        self.symptom.trim_end()
    }

    /// What follows "Likely cause: " in the message: the text of the cause or, if that is not known,
    /// the detector's guesses.
    pub fn likely_cause(&self) -> Option<&str> {
        self.cause.as_ref().map(|cause| cause.text.as_str()).or(self.guesses.as_deref())
    }

    /// [`Self::symptom`] and [`Self::likely_cause`].
    #[doc(hidden)]
    pub fn symptom_and_cause(&self) -> (&str, Option<&str>) {
        (self.symptom(), self.likely_cause())
    }

    /// Whether its cause has this code.
    #[doc(hidden)]
    pub fn has_cause(&self, code: CauseCode) -> bool {
        self.cause.as_ref().is_some_and(|cause| cause.code == code.code)
    }

    /// Replaces the symptom and the cause.
    #[doc(hidden)]
    pub fn set_message(&mut self, message: Message) {
        self.message = message.compose();
        Message { symptom: self.symptom, cause: self.cause, guesses: self.guesses } = message;
    }

    /// Replaces the cause.
    #[doc(hidden)]
    pub fn set_cause(&mut self, why: Why) {
        self.set_message(Message::new(&self.symptom, why));
    }

    /// Makes a mere guess of the cause.
    #[doc(hidden)]
    pub fn doubt_cause(&mut self) {
        self.guesses = self.cause.take().map(|cause| cause.text).or(self.guesses.take());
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
