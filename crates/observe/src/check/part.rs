//! Showing each path to the detectors, and making findings of what they have counted.

use std::sync::Arc;

use pathscope_events::flat::Skimmer;
use pathscope_events::{Flow, Header, ObjectId, Part, Path, Rgb, luminance};

use super::CheckEntry;
use crate::detector::{AnyDetector, Conclusion, Counts, FindingSink, Mark, Retention};
use crate::finding::{Finding, Severity, Skipped};
use crate::laws::{self, PathReservoir, Survey};
use crate::sample_set::SampleSet;
use crate::segmented_path::{SegmentedPath, StepBuffer};
use crate::sum::Sum;
use crate::summary::Summary;
use crate::tally::Tally;

#[derive(Clone, Copy)]
pub(super) struct CheckOptions {
    pub(super) keep: Retention,
    pub(super) stops_at_first: bool,
    pub(super) lists_buggy: bool,
    /// Whether the paths that it observes fill the reservoir.
    pub(super) surveys: bool,
    /// Where it skims, statistics are taken of one sample in so many.
    pub(super) stride: Option<u32>,
}

/// The share of a [`Check`](super::Check) in one block of pixels.
pub struct CheckPart {
    pub(super) entries: Arc<Vec<CheckEntry>>,
    pub(super) options: CheckOptions,
    /// By entry.
    pub(super) states: Vec<(Box<dyn AnyDetector>, Counts)>,
    /// That of the last path, since a recording learns names as it goes.
    pub(super) header: Option<Arc<Header>>,
    pub(super) samples: u64,
    pub(super) buggy_samples: u64,
    /// The luminance of all samples.
    pub(super) light: Sum,
    pub(super) buggy: SampleSet,
    pub(super) has_stopped: bool,
    pub(super) reservoir: PathReservoir,
    pub(super) marks: Vec<Mark>,
    pub(super) buffer: StepBuffer,
}

impl Part for CheckPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        self.judge(path, 1)
    }

    fn skimmer(&mut self) -> Option<&mut dyn Skimmer> {
        let can_screen = self.options.stride.is_some()
            && self.states.iter_mut().all(|it| it.0.screen().is_some());
        can_screen.then_some(self)
    }
}

impl CheckPart {
    /// `weight` is the number of samples that the path stands for in statistics.
    pub(super) fn judge(&mut self, path: &Path<'_>, weight: u32) -> Flow {
        if !self.header.as_ref().is_some_and(|header| Arc::ptr_eq(header, path.header())) {
            self.header = Some(Arc::clone(path.header()));
        }
        let mut segmented = SegmentedPath::new(path, std::mem::take(&mut self.buffer));
        segmented.weight = weight;
        let (keep, marks, is_forbidden) = (self.options.keep, &mut self.marks, &mut false);
        let light = amount_of_light(segmented.value_or_sum());
        self.light += light;
        marks.clear();
        for (detector, (state, counts)) in self.states.iter_mut().enumerate() {
            let only = &self.entries[detector].only;
            let sink = &mut FindingSink {
                path,
                light,
                weight,
                detector,
                keep,
                only,
                counts,
                marks,
                is_forbidden,
            };
            state.observe(&segmented, sink);
        }
        self.buffer = segmented.into_buffer();
        if self.options.surveys {
            _ = self.reservoir.observe(path);
        }
        self.samples += 1;
        let is_buggy = self.marks.iter().any(|mark| mark.is_certain) && self.weigh_marks(weight);
        self.buggy_samples += u64::from(is_buggy);
        let is_wrong = is_buggy || *is_forbidden;
        if is_wrong && self.options.lists_buggy {
            self.buggy.extend([(path.pixel(), path.sample())]);
        }
        let stops = is_wrong && self.options.stops_at_first;
        self.has_stopped |= stops;
        if stops { Flow::Break(()) } else { Flow::Continue(()) }
    }

    pub(super) fn new(entries: Arc<Vec<CheckEntry>>, options: CheckOptions) -> Self {
        Self {
            states: entries
                .iter()
                .map(|entry| (entry.detector.fork(), Counts::default()))
                .collect(),
            entries,
            options,
            header: None,
            samples: 0,
            buggy_samples: 0,
            light: Sum::default(),
            buggy: SampleSet::default(),
            has_stopped: false,
            reservoir: PathReservoir::new(),
            marks: Vec::new(),
            buffer: StepBuffer::default(),
        }
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.entries.iter().map(|entry| entry.name.as_str()).collect()
    }

    /// Notes how the marks of a path bear on each other, and gives whether it has a defect.
    fn weigh_marks(&mut self, weight: u32) -> bool {
        let entries = &self.entries;
        let certain = || self.marks.iter().filter(|mark| mark.is_certain);
        let is_buggy = certain().any(|mark| entries[mark.detector].severity == Severity::Defect);
        let root = certain().filter(|m| entries[m.detector].derails).min_by_key(|mark| mark.event);
        for mark in &self.marks {
            let Counts { flagged, suspects } = &mut self.states[mark.detector].1;
            let tally =
                if mark.is_certain { flagged } else { suspects }.entry(mark.object).or_default();
            tally.otherwise_sound -= u64::from(is_buggy && !mark.is_certain) * u64::from(weight);
            if let Some(root) = root
                .filter(|r| mark.is_certain && r.detector != mark.detector && r.event <= mark.event)
            {
                *tally.preceded_by.entry(root.detector).or_default() += 1;
            }
        }
        is_buggy
    }

    pub(super) fn conclude(
        &mut self,
        judges_statistics: impl Fn(&CheckEntry) -> bool,
        is_fully_checked: bool,
    ) -> Summary {
        let &mut Self { samples, buggy_samples, options, .. } = self;
        let all_light = self.light.value().max(f64::MIN_POSITIVE);
        let Self { entries, states, header, buggy, reservoir, .. } = self;
        let buggy = std::mem::take(buggy);
        let mut summary = Summary { samples, buggy_samples, buggy, ..Summary::default() };
        let Some(header) = header else { return summary };
        let survey = Survey::new(reservoir, header);
        let judging = entries.iter().zip(&mut *states).filter(|it| judges_statistics(it.0));
        laws::judge(judging.map(|(_, (detector, _))| &mut **detector), &survey);
        for (entry, (detector, counts)) in entries.iter().zip(states) {
            let counts = std::mem::take(counts);
            let CheckEntry { name, severity, only, .. } = entry;
            let has_defects = summary.findings.iter().any(|f| f.severity == Severity::Defect);
            let is_fully_checked = is_fully_checked && summary.skipped.is_empty();
            let (header, keep, others) = (&**header, options.keep, Vec::new());
            let mut conclusion = Conclusion {
                header,
                samples,
                has_defects,
                is_fully_checked,
                surveyed_samples: survey.paths,
                skipped: None,
                is_advice: false,
                keep,
                only,
                counts,
                others,
            };
            if judges_statistics(entry) {
                detector.conclude(&mut conclusion);
            }
            summary.skipped.extend(conclusion.skipped.map(|reason| Skipped::new(name, reason)));
            let severity = if conclusion.is_advice { &Severity::Advice } else { severity };
            let named = |(object, tally): (Option<ObjectId>, Tally)| {
                (object.map(|object| header.object_name(object).to_owned()), tally)
            };
            let other = |(name, message)| {
                let mut tally = Tally::default();
                (tally.message, tally.is_aggregate) = (message, true);
                (Some(name), tally)
            };
            let tallies = conclusion.counts.flagged.into_iter().map(named);
            for (object, tally) in tallies.chain(conclusion.others.into_iter().map(other)) {
                if *severity == Severity::Defect {
                    let implicated =
                        samples.min(buggy_samples.saturating_add(tally.otherwise_sound));
                    summary.buggy_samples = summary.buggy_samples.max(implicated);
                }
                let root = tally
                    .preceded_by
                    .iter()
                    .find(|(_, count)| u128::from(**count) * 10 >= u128::from(tally.count) * 9);
                let mut finding = Finding::new(name, *severity, object.as_deref(), tally.message);
                (finding.count, finding.is_aggregate) = (tally.count, tally.is_aggregate);
                finding.primitives = tally.primitives.into_iter().collect();
                // A black frame has no light to share, and nor has a shard of version 1.
                let part = |light: f64| if all_light > 0.0 { light / all_light } else { 0.0 };
                let share = part(tally.light.value()).max(tally.count as f64 / samples as f64);
                // The last digits depend on how the samples were cut into blocks.
                let share = f64::from(share.min(1.0) as f32);
                let of_worst = tally.worst.map(|(_, light)| part(light).min(share));
                (finding.share, finding.effect) = (Some(share), of_worst.unwrap_or(share));
                (finding.examples, finding.worst) = (tally.examples, tally.worst.map(|it| it.0));
                finding.follows = root.map(|(root, _)| entries[*root].name.clone());
                finding.pixels =
                    tally.pixels.iter().map(|(pixel, count)| (pixel, *count)).collect();
                summary.findings.push(finding);
            }
        }
        summary.link_causes();
        summary.add([]);
        summary
    }
}

/// The size of a sample's luminance, or 0 if that is no number.
#[inline]
pub(super) fn amount_of_light(value: Rgb) -> f64 {
    Some(luminance(value).abs()).filter(|it| it.is_finite()).unwrap_or(0.0)
}
