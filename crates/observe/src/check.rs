//! The observer that runs detectors and counts what they find.

use std::collections::BTreeSet;
use std::sync::Arc;

use pathscope_events::{Flow, Header, ObjectId, Observer, Part, Path};

use crate::detector::{AnyRule, Counts, Keep, Mark, Verdict};
use crate::detectors::CATALOG;
use crate::needs::Evidence;
use crate::story::{Spare, Story};
use crate::tally::Tally;
use crate::{Detector, Finding, Report, SampleSet, Severity, Skipped, Stored, Summary};

/// A detector as it was added.
#[derive(Clone)]
pub(crate) struct Entry {
    pub name: String,
    pub severity: Severity,
    /// Whether what it finds throws a path off its course, so that other detectors fire after it.
    pub derails: bool,
    /// The only objects that it may blame, unless this is empty.
    pub only: Vec<ObjectId>,
    /// It has seen no path.
    pub rule: Arc<dyn AnyRule>,
}

/// Runs detectors on every path, and counts the samples that they flag.
pub struct Check {
    whole: CheckPart,
    pub(crate) costly_fields: bool,
    pub(crate) skipped: Vec<Skipped>,
    was_stopped: bool,
    has_own_detectors: bool,
}

#[derive(Clone, Copy)]
struct Options {
    keep: Keep,
    stops_at_first: bool,
    lists_buggy: bool,
}

/// The share of a [`Check`] in one block of pixels.
pub struct CheckPart {
    entries: Arc<Vec<Entry>>,
    options: Options,
    /// By entry.
    states: Vec<(Box<dyn AnyRule>, Counts)>,
    /// That of the last path, since a recording learns names as it goes.
    header: Option<Arc<Header>>,
    samples: u64,
    buggy_samples: u64,
    buggy: SampleSet,
    marks: Vec<Mark>,
    spare: Spare,
}

impl Default for Check {
    fn default() -> Self {
        let keep = Keep { examples: 3, pixels: false };
        let options = Options { keep, stops_at_first: false, lists_buggy: false };
        Self {
            whole: CheckPart::new(Arc::default(), options),
            costly_fields: false,
            skipped: Vec::new(),
            was_stopped: false,
            has_own_detectors: false,
        }
    }
}

impl Check {
    /// A check with no detectors, which keeps three examples of each finding.
    /// [`Plan`](crate::Plan) makes one with the built-in detectors.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a detector whose findings are defects.
    #[must_use]
    pub fn defects(self, name: impl Into<String>, detector: impl Detector) -> Self {
        self.with_own(name.into(), Severity::Defect, Arc::new(detector))
    }

    /// Adds a detector whose findings are advice.
    #[must_use]
    pub fn advice(self, name: impl Into<String>, detector: impl Detector) -> Self {
        self.with_own(name.into(), Severity::Advice, Arc::new(detector))
    }

    fn with_own(mut self, name: String, severity: Severity, detector: Arc<dyn Detector>) -> Self {
        self.has_own_detectors = true;
        self.with(Entry {
            name,
            severity,
            derails: false,
            only: Vec::new(),
            rule: Arc::new(detector),
        })
    }

    pub(crate) fn with(mut self, entry: Entry) -> Self {
        self.whole.states.push((entry.rule.fork(), Counts::default()));
        Arc::make_mut(&mut self.whole.entries).push(entry);
        self
    }

    /// Whether to end the run at the first sample with a defect. The statistics of a run that
    /// ended so are not judged.
    #[must_use]
    pub fn stop_at_first(mut self, stop: bool) -> Self {
        self.whole.options.stops_at_first = stop;
        self
    }

    /// Whether another observer ended the run, whose statistics are then not judged either.
    #[doc(hidden)]
    #[must_use]
    pub fn was_stopped(self, was_stopped: bool) -> Self {
        Self { was_stopped, ..self }
    }

    /// How many examples to keep of each finding.
    #[must_use]
    pub fn keep_examples(mut self, most: usize) -> Self {
        self.whole.options.keep.examples = most;
        self
    }

    /// Whether to count each finding's samples pixel by pixel, for a heat map.
    #[must_use]
    pub fn map_pixels(mut self, map: bool) -> Self {
        self.whole.options.keep.pixels = map;
        self
    }

    /// Whether to list each buggy sample in the summary.
    #[must_use]
    pub fn list_buggy_samples(mut self, list: bool) -> Self {
        self.whole.options.lists_buggy = list;
        self
    }

    /// What is certainly wrong with one path. It is not counted.
    pub fn findings_in(&self, path: &Path<'_>) -> Vec<Finding> {
        let mut part = self.fork();
        part.options.keep.examples = 1;
        let _ = part.observe(path);
        part.finish(|_| false).findings
    }

    /// Appends all that it has counted to the bytes.
    #[doc(hidden)]
    pub fn save(&mut self, bytes: &mut Vec<u8>) {
        let CheckPart { entries, states, samples, buggy_samples, .. } = &mut self.whole;
        let names: Vec<_> = entries.iter().map(|entry| entry.name.clone()).collect();
        (names, *samples, *buggy_samples).save(bytes);
        for (rule, counts) in states {
            counts.save(bytes);
            rule.statistics().into_iter().for_each(|statistics| statistics.save(bytes));
        }
    }

    /// Takes in what a like check saved of other pixels.
    #[doc(hidden)]
    pub fn absorb(&mut self, bytes: &mut &[u8], header: &Arc<Header>) -> Result<(), String> {
        let mut head = (Vec::<String>::new(), 0, 0);
        head.load(bytes)?;
        let (names, samples, buggy_samples) = head;
        if self.whole.header.is_none() {
            self.skip_all_but(&names);
        }
        if !names.iter().eq(self.whole.entries.iter().map(|entry| &entry.name)) {
            return Err(format!("it was checked with other detectors: {}", names.join(", ")));
        }
        let header = Some(Arc::clone(header));
        let mut part = CheckPart { header, samples, buggy_samples, ..self.fork() };
        for (rule, counts) in &mut part.states {
            counts.load(bytes)?;
            rule.statistics().map_or(Ok(()), |statistics| statistics.load(bytes))?;
        }
        _ = self.merge(part);
        Ok(())
    }

    /// The release that saved a check may have had fewer detectors.
    fn skip_all_but(&mut self, names: &[String]) {
        let entries = self.whole.entries.iter().cloned();
        let (kept, newer): (Vec<_>, _) = entries.partition(|entry| names.contains(&entry.name));
        let skipped = |entry: &Entry| Skipped::new(&entry.name, "the shards did not run it");
        self.skipped.extend(newer.iter().map(skipped));
        self.whole = CheckPart::new(Arc::new(kept), self.whole.options);
    }

    /// What was found in the runs that this check observed.
    pub fn finish(self) -> Summary {
        self.finish_with(|_| true)
    }

    /// The same for a recording with this header, in which each of these `event.field`s came. The
    /// rules that need more are listed as skipped.
    pub fn finish_recording(mut self, header: &Header, fields: &BTreeSet<String>) -> Summary {
        let evidence = Evidence { header, fields };
        let kind_of = |entry: &Entry| CATALOG.iter().find(|kind| kind.name == entry.name);
        let skipped = |entry: &Entry| evidence.skipped(kind_of(entry)?, entry.only.is_empty());
        self.skipped.extend(self.whole.entries.iter().filter_map(skipped));
        self.finish_with(|entry| kind_of(entry).is_none_or(|kind| evidence.has_rates_for(kind)))
    }

    fn finish_with(self, has_rates: impl Fn(&Entry) -> bool) -> Summary {
        let was_stopped =
            self.was_stopped || (self.whole.options.stops_at_first && self.whole.buggy_samples > 0);
        let summary = self.whole.finish(|entry| !was_stopped && has_rates(entry));
        Summary { skipped: self.skipped, ..summary }
    }
}

impl Observer for Check {
    type Part = CheckPart;

    fn fork(&self) -> CheckPart {
        CheckPart::new(Arc::clone(&self.whole.entries), self.whole.options)
    }

    fn merge(&mut self, part: CheckPart) -> Flow {
        let (whole, keep) = (&mut self.whole, part.options.keep);
        whole.samples += part.samples;
        whole.buggy_samples += part.buggy_samples;
        whole.buggy.extend(part.buggy.iter());
        whole.header = part.header.or(whole.header.take());
        for ((rule, counts), (later_rule, later)) in whole.states.iter_mut().zip(part.states) {
            rule.merge(later_rule);
            for (object, tally) in later.flagged {
                counts.flagged.entry(object).or_default().merge(tally, keep.examples);
            }
            for (object, tally) in later.suspects {
                counts.suspects.entry(object).or_default().merge(tally, keep.few_examples());
            }
        }
        Flow::Continue(())
    }

    fn wants_costly_fields(&self) -> bool {
        self.costly_fields
    }

    fn wants_nearest_blockers(&self) -> bool {
        false
    }

    fn wants_uvs(&self) -> bool {
        self.has_own_detectors
    }
}

impl Part for CheckPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        if !self.header.as_ref().is_some_and(|header| Arc::ptr_eq(header, path.header())) {
            self.header = Some(Arc::clone(path.header()));
        }
        let story = Story::new(path, std::mem::take(&mut self.spare));
        let (keep, marks) = (self.options.keep, &mut self.marks);
        marks.clear();
        for (detector, (rule, counts)) in self.states.iter_mut().enumerate() {
            let only = &self.entries[detector].only;
            rule.observe(&story, &mut Report { path, detector, keep, only, counts, marks });
        }
        self.spare = story.into_spare();
        self.samples += 1;
        if !self.marks.iter().any(|mark| mark.is_certain) || !self.weigh_marks() {
            return Flow::Continue(());
        }
        self.buggy_samples += 1;
        self.buggy.extend(self.options.lists_buggy.then(|| (path.pixel(), path.sample())));
        if self.options.stops_at_first { Flow::Break(()) } else { Flow::Continue(()) }
    }
}

impl CheckPart {
    fn new(entries: Arc<Vec<Entry>>, options: Options) -> Self {
        Self {
            states: entries.iter().map(|entry| (entry.rule.fork(), Counts::default())).collect(),
            entries,
            options,
            header: None,
            samples: 0,
            buggy_samples: 0,
            buggy: SampleSet::default(),
            marks: Vec::new(),
            spare: Spare::default(),
        }
    }

    /// Notes how the marks of a path bear on each other, and gives whether it has a defect.
    fn weigh_marks(&mut self) -> bool {
        let entries = &self.entries;
        let certain = || self.marks.iter().filter(|mark| mark.is_certain);
        let is_buggy = certain().any(|mark| entries[mark.detector].severity == Severity::Defect);
        let root = certain().filter(|m| entries[m.detector].derails).min_by_key(|mark| mark.event);
        for mark in &self.marks {
            let Counts { flagged, suspects } = &mut self.states[mark.detector].1;
            let tally =
                if mark.is_certain { flagged } else { suspects }.entry(mark.object).or_default();
            tally.otherwise_sound -= u64::from(is_buggy && !mark.is_certain);
            if let Some(root) = root
                .filter(|r| mark.is_certain && r.detector != mark.detector && r.event <= mark.event)
            {
                *tally.preceded_by.entry(root.detector).or_default() += 1;
            }
        }
        is_buggy
    }

    fn finish(self, judges_statistics: impl Fn(&Entry) -> bool) -> Summary {
        let Self { entries, options, states, header, samples, buggy_samples, buggy, .. } = self;
        let mut summary = Summary { samples, buggy_samples, buggy, ..Summary::default() };
        let Some(header) = header else { return summary };
        for (entry, (rule, counts)) in entries.iter().zip(states) {
            let Entry { name, severity, only, .. } = entry;
            let has_defects = summary.findings.iter().any(|f| f.severity == Severity::Defect);
            let (header, keep, others) = (&*header, options.keep, Vec::new());
            let mut verdict = Verdict { header, samples, has_defects, keep, only, counts, others };
            if judges_statistics(entry) {
                rule.conclude(&mut verdict);
            }
            let named = |(object, tally): (Option<ObjectId>, Tally)| {
                (object.map(|object| header.object_name(object).to_owned()), tally)
            };
            let other = |(name, message)| {
                let mut tally = Tally::default();
                (tally.message, tally.is_aggregate) = (message, true);
                (Some(name), tally)
            };
            let tallies = verdict.counts.flagged.into_iter().map(named);
            for (object, tally) in tallies.chain(verdict.others.into_iter().map(other)) {
                if *severity == Severity::Defect {
                    let implicated = samples.min(buggy_samples + tally.otherwise_sound);
                    summary.buggy_samples = summary.buggy_samples.max(implicated);
                }
                let root =
                    tally.preceded_by.iter().find(|(_, count)| **count * 10 >= tally.count * 9);
                summary.findings.push(Finding {
                    count: tally.count,
                    primitives: tally.primitives.into_iter().collect(),
                    examples: tally.examples,
                    is_aggregate: tally.is_aggregate,
                    follows: root.map(|(root, _)| entries[*root].name.clone()),
                    pixels: tally.pixels.iter().map(|(pixel, count)| (pixel, *count)).collect(),
                    ..Finding::new(name, *severity, object.as_deref(), tally.message)
                });
            }
        }
        summary.add([]);
        summary
    }
}
