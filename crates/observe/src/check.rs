//! The observer that runs detectors and counts what they find.

use std::cmp::Reverse;
use std::sync::Arc;

use pathscope_events::{Flow, Observer, Part, Path};

use crate::finding::Tallies;
use crate::{Detector, Finding, Report, Severity, Summary};

#[derive(Clone)]
struct Entry {
    name: String,
    severity: Severity,
    detector: Arc<dyn Detector>,
}

/// Runs detectors on every path, and counts the samples that they flag.
pub struct Check(CheckPart);

/// The share of a [`Check`] in one block of pixels.
pub struct CheckPart {
    entries: Arc<Vec<Entry>>,
    stops_at_first: bool,
    samples: u64,
    buggy_samples: u64,
    tallies: Tallies,
    buggy: Option<Vec<(pathscope_events::Pixel, u32)>>,
}

impl Default for Check {
    fn default() -> Self {
        Self(CheckPart {
            entries: Arc::default(),
            stops_at_first: false,
            samples: 0,
            buggy_samples: 0,
            tallies: Tallies::new(3),
            buggy: None,
        })
    }
}

impl Check {
    /// A check with no detectors, which keeps three examples of each finding.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a detector whose findings are defects.
    #[must_use]
    pub fn defects(self, name: impl Into<String>, detector: impl Detector) -> Self {
        self.with(Entry {
            name: name.into(),
            severity: Severity::Defect,
            detector: Arc::new(detector),
        })
    }

    /// Adds a detector whose findings are advice.
    #[must_use]
    pub fn advice(self, name: impl Into<String>, detector: impl Detector) -> Self {
        self.with(Entry {
            name: name.into(),
            severity: Severity::Advice,
            detector: Arc::new(detector),
        })
    }

    fn with(mut self, entry: Entry) -> Self {
        Arc::make_mut(&mut self.0.entries).push(entry);
        self
    }

    /// Whether to end the run at the first sample with a defect.
    #[must_use]
    pub fn stop_at_first(mut self, stop: bool) -> Self {
        self.0.stops_at_first = stop;
        self
    }

    /// How many examples to keep of each finding.
    #[must_use]
    pub fn keep_examples(mut self, most: usize) -> Self {
        self.0.tallies.most_examples = most;
        self
    }

    /// Whether to list each buggy sample in the summary. That takes 12 bytes for each.
    #[must_use]
    pub fn list_buggy_samples(mut self, list: bool) -> Self {
        self.0.buggy = list.then(Vec::new);
        self
    }

    /// What was found in the runs that this check observed.
    pub fn finish(self) -> Summary {
        let CheckPart { entries, samples, buggy_samples, tallies, buggy, .. } = self.0;
        let findings = tallies.by_key.into_iter().map(|((detector, _), tally)| Finding {
            detector: entries[detector].name.clone(),
            severity: entries[detector].severity,
            object: tally.object,
            count: tally.count,
            message: tally.message,
            primitives: tally.primitives.into_iter().collect(),
            examples: tally.examples,
            is_aggregate: false,
        });
        let mut findings: Vec<_> = findings.collect();
        findings.sort_by_key(|finding| (finding.severity, Reverse(finding.count)));
        Summary { samples, buggy_samples, findings, buggy: buggy.unwrap_or_default() }
    }
}

impl Observer for Check {
    type Part = CheckPart;

    fn fork(&self) -> CheckPart {
        let tallies = Tallies::new(self.0.tallies.most_examples);
        CheckPart {
            entries: Arc::clone(&self.0.entries),
            samples: 0,
            buggy_samples: 0,
            tallies,
            buggy: self.0.buggy.as_ref().map(|_| Vec::new()),
            ..self.0
        }
    }

    fn merge(&mut self, part: CheckPart) -> Flow {
        self.0.samples += part.samples;
        self.0.buggy_samples += part.buggy_samples;
        self.0.tallies.merge(part.tallies);
        if let Some(buggy) = &mut self.0.buggy {
            buggy.extend(part.buggy.into_iter().flatten());
        }
        Flow::Continue(())
    }
}

impl Part for CheckPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        let mut is_buggy = false;
        for (index, entry) in self.entries.iter().enumerate() {
            let mut report =
                Report { path, detector: index, tallies: &mut self.tallies, flagged: false };
            entry.detector.inspect(path, &mut report);
            is_buggy |= report.flagged && entry.severity == Severity::Defect;
        }
        self.samples += 1;
        if let Some(buggy) = &mut self.buggy {
            buggy.extend(is_buggy.then(|| (path.pixel(), path.sample())));
        }
        self.buggy_samples += u64::from(is_buggy);
        if is_buggy && self.stops_at_first { Flow::Break(()) } else { Flow::Continue(()) }
    }
}
