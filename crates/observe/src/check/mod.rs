//! The observer that runs detectors and counts what they find.

mod part;
mod skim;

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use pathscope_events::{Flow, Header, ObjectId, Observer, Part, Path};

use crate::detector::{AnyDetector, Counts, Detector, Retention};
use crate::detectors::{CATALOG, DetectorInfo, PictureCheck, SavedPicture, When};
use crate::finding::{Finding, Severity, Skipped};
use crate::laws::{self, Model};
use crate::needs::RecordedFields;
use crate::stored::{self, DetectorStatistics, Statistics};
use crate::sum::add_count;
use crate::summary::Summary;
use crate::tally::{Tallies, Tally};
use part::CheckOptions;
pub use part::CheckPart;

/// A detector as it was added.
#[derive(Clone)]
pub(crate) struct CheckEntry {
    pub name: String,
    pub severity: Severity,
    /// Whether what it finds throws a path off its course, so that other detectors fire after it.
    pub derails: bool,
    /// The only objects that it may blame, unless this is empty.
    pub only: Vec<ObjectId>,
    /// It has seen no path.
    pub detector: Arc<dyn AnyDetector>,
}

impl CheckEntry {
    fn new(name: String, severity: Severity, detector: Arc<dyn AnyDetector>) -> Self {
        Self { name, severity, derails: false, only: Vec::new(), detector }
    }

    fn info(&self) -> Option<&'static DetectorInfo> {
        CATALOG.iter().find(|info| info.name == self.name)
    }

    fn is_law(&self) -> bool {
        self.info().is_some_and(|info| info.is_law)
    }
}

/// Runs detectors on every path, and counts the samples that they flag.
pub struct Check {
    whole: CheckPart,
    pub(crate) costly_fields: bool,
    pub(crate) skipped: Vec<Skipped>,
    was_stopped: bool,
    has_own_detectors: bool,
    /// Screens need it before any path brings it.
    skimmed_header: Option<Arc<Header>>,
}

impl Default for Check {
    fn default() -> Self {
        let keep = Retention { examples: 3, pixels: false };
        let options = CheckOptions {
            keep,
            stops_at_first: false,
            lists_buggy: false,
            surveys: false,
            stride: None,
        };
        Self {
            whole: CheckPart::new(Arc::default(), options),
            costly_fields: false,
            skipped: Vec::new(),
            was_stopped: false,
            has_own_detectors: false,
            skimmed_header: None,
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
        self.with(CheckEntry::new(name, severity, Arc::new(detector)))
    }

    /// Puts a detector in the place of the one of this name, or else adds it as one of defects.
    #[doc(hidden)]
    #[must_use]
    pub fn replace(mut self, name: &str, detector: Arc<dyn AnyDetector>) -> Self {
        let Some(index) = self.whole.entries.iter().position(|entry| entry.name == name) else {
            return self.with(CheckEntry::new(name.into(), Severity::Defect, detector));
        };
        self.whole.states[index].0 = detector.fork();
        Arc::make_mut(&mut self.whole.entries)[index].detector = detector;
        self
    }

    /// Also holds the paths to a model of their scene.
    #[doc(hidden)]
    #[must_use]
    pub fn with_model(self, model: Arc<dyn Model>) -> Self {
        self.supply("geometry", laws::with_model(model)).survey(true)
    }

    /// Also holds the picture that a renderer saved to its samples.
    #[doc(hidden)]
    #[must_use]
    pub fn with_picture(self, picture: SavedPicture) -> Self {
        self.supply("picture", Arc::new(PictureCheck::new(picture)))
    }

    fn supply(mut self, name: &str, detector: Arc<dyn AnyDetector>) -> Self {
        self.skipped.retain(|skipped| skipped.detector != name);
        self.replace(name, detector)
    }

    pub(crate) fn survey(mut self, surveys: bool) -> Self {
        self.whole.options.surveys = surveys && self.whole.entries.iter().any(CheckEntry::is_law);
        self
    }

    /// What must observe some paths of a scene before the laws can judge it, if any are to. That
    /// is a run of its own, so that shards need not carry them.
    #[doc(hidden)]
    pub fn surveyor(&mut self) -> Option<&mut impl Observer> {
        let is_whole = self.whole.samples > 0 && !(self.was_stopped || self.whole.has_stopped);
        let has_laws = self.whole.entries.iter().any(CheckEntry::is_law);
        (is_whole && has_laws).then_some(&mut self.whole.reservoir)
    }

    /// The detector of this type, with what it has measured.
    #[doc(hidden)]
    pub fn detector<D: AnyDetector>(&self) -> Option<&D> {
        self.whole.states.iter().find_map(|(detector, _)| (&**detector as &dyn Any).downcast_ref())
    }

    pub(crate) fn with(mut self, entry: CheckEntry) -> Self {
        self.whole.states.push((entry.detector.fork(), Counts::default()));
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
        (part.options.keep.examples, part.options.surveys) = (1, false);
        let _ = part.observe(path);
        part.conclude(|_| false, false).findings
    }

    /// All that it has counted.
    #[doc(hidden)]
    pub fn statistics(&self) -> Statistics {
        let CheckPart { states, samples, buggy_samples, .. } = &self.whole;
        let names = self.whole.names();
        let store = |tallies: &Tallies| {
            tallies.iter().map(|(object, tally)| tally.store(*object, &names)).collect()
        };
        let detectors = names.iter().zip(states).map(|(name, (detector, counts))| {
            let (flagged, suspects) = (store(&counts.flagged), store(&counts.suspects));
            (
                name.to_string(),
                DetectorStatistics { flagged, suspects, measurements: detector.store() },
            )
        });
        Statistics {
            samples: *samples,
            buggy_samples: *buggy_samples,
            light: (&self.whole.light).into(),
            detectors: detectors.collect(),
        }
    }

    /// Takes in what a like check counted in other pixels.
    #[doc(hidden)]
    pub fn absorb(&mut self, statistics: Statistics, header: &Arc<Header>) -> Result<(), String> {
        let Statistics { samples, buggy_samples, light, mut detectors } = statistics;
        // A shard can have no pixels, and then says nothing about which detectors ran.
        if samples == 0 {
            return Ok(());
        }
        let theirs: Vec<_> = detectors.keys().cloned().collect();
        if self.whole.header.is_none() {
            self.skip_all_but(&theirs);
        }
        let names = self.whole.names();
        let others = || format!("it was checked with other detectors: {}", theirs.join(", "));
        let header = Some(Arc::clone(header));
        let mut part =
            CheckPart { header, samples, buggy_samples, light: light.into(), ..self.fork() };
        for (name, state) in names.iter().zip(&mut part.states) {
            let stored = detectors.remove(*name).ok_or_else(others)?;
            load(state, stored, &names)
                .ok_or_else(|| format!("its statistics of {name} are damaged"))?;
        }
        if !detectors.is_empty() {
            return Err(others());
        }
        _ = self.merge(part);
        Ok(())
    }

    /// The release that saved a check may have had fewer detectors.
    fn skip_all_but(&mut self, names: &[String]) {
        let entries = self.whole.entries.iter().cloned();
        let (kept, newer): (Vec<_>, _) = entries.partition(|entry| names.contains(&entry.name));
        let skipped = |entry: &CheckEntry| Skipped::new(&entry.name, "the shards did not run it");
        self.skipped.extend(newer.iter().map(skipped));
        self.whole = CheckPart::new(Arc::new(kept), self.whole.options);
    }

    /// What was found in the runs that this check observed.
    pub fn finish(mut self) -> Summary {
        self.conclude()
    }

    /// The same, but the detectors stay for [`Self::detector`]. The counts go into the summary.
    #[doc(hidden)]
    pub fn conclude(&mut self) -> Summary {
        self.conclude_with(|_| true)
    }

    /// The same for a recording with this header, in which each of these `event.field`s came. The
    /// rules that need more are listed as skipped.
    pub fn finish_recording(mut self, header: &Header, fields: &BTreeSet<String>) -> Summary {
        let recorded = RecordedFields { header, fields };
        let entries = Arc::clone(&self.whole.entries);
        let kinds = || entries.iter().filter_map(|it| Some((it.info()?, it.only.is_empty())));
        self.skipped
            .extend(kinds().filter_map(|(kind, everywhere)| recorded.skipped(kind, everywhere)));
        let summary =
            self.conclude_with(|it| it.info().is_none_or(|kind| recorded.has_rates_for(kind)));
        Summary { coverage: Some(recorded.coverage(kinds())), ..summary }
    }

    fn conclude_with(&mut self, has_rates: impl Fn(&CheckEntry) -> bool) -> Summary {
        let was_stopped = self.was_stopped || self.whole.has_stopped;
        let names = self.whole.names();
        let mut usual =
            CATALOG.iter().filter(|it| it.severity == Severity::Defect && it.when == When::Always);
        let is_fully_checked = usual.all(|info| {
            let was_skipped =
                self.skipped.iter().any(|it| it.detector == info.name && !it.rules.is_empty());
            (names.contains(&info.name) || info.is_law) && !was_skipped
        });
        let mut summary = self.whole.conclude(|it| !was_stopped && has_rates(it), is_fully_checked);
        summary.skipped.splice(..0, std::mem::take(&mut self.skipped));
        summary
    }
}

/// Fills an unused detector and its counts, or gives `None` if the statistics are not of its kind.
fn load(
    (detector, counts): &mut (Box<dyn AnyDetector>, Counts),
    stored: DetectorStatistics,
    names: &[&str],
) -> Option<()> {
    let tallies = |list: Vec<stored::Samples>| {
        list.into_iter().map(|it| Some((it.object, Tally::load(it, names)?))).collect::<Option<_>>()
    };
    *counts = Counts { flagged: tallies(stored.flagged)?, suspects: tallies(stored.suspects)? };
    match stored.measurements {
        Some(measurements) => detector.load(measurements),
        None => detector.store().is_none().then_some(()),
    }
}

impl Observer for Check {
    type Part = CheckPart;

    fn fork(&self) -> CheckPart {
        let part = CheckPart::new(Arc::clone(&self.whole.entries), self.whole.options);
        CheckPart {
            reservoir: self.whole.reservoir.fork(),
            header: self.skimmed_header.clone(),
            ..part
        }
    }

    fn merge(&mut self, part: CheckPart) -> Flow {
        let (whole, keep) = (&mut self.whole, part.options.keep);
        add_count(&mut whole.samples, part.samples);
        add_count(&mut whole.buggy_samples, part.buggy_samples);
        whole.light.merge(&part.light);
        whole.buggy.extend(part.buggy.iter());
        whole.has_stopped |= part.has_stopped;
        _ = whole.reservoir.merge(part.reservoir);
        whole.header = part.header.or(whole.header.take());
        for ((detector, counts), (later_detector, later)) in
            whole.states.iter_mut().zip(part.states)
        {
            detector.merge(later_detector);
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
