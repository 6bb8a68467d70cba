//! What a detector is.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use pathscope_events::flat::{Lanes, Record};
use pathscope_events::{Event, Header, ObjectId, Path};

use crate::cause::{Cause, Message, Why};
use crate::causes;
use crate::example::Example;
use crate::screen::Screen;
use crate::segmented_path::SegmentedPath;
use crate::stored::Measurements;
use crate::sum::add_count;
use crate::tally::{Tallies, Tally};

/// Judges one path at a time. A closure with the signature of [`Self::inspect`] is one too.
///
/// [`Check`](crate::Check) does the counting, keeps the first examples and stops the run.
pub trait Detector: Send + Sync + 'static {
    /// Reports whatever is wrong with a path.
    fn inspect(&self, path: &Path<'_>, sink: &mut FindingSink<'_>);
}

impl<F: Fn(&Path<'_>, &mut FindingSink<'_>) + Send + Sync + 'static> Detector for F {
    fn inspect(&self, path: &Path<'_>, sink: &mut FindingSink<'_>) {
        self(path, sink);
    }
}

/// A detector that may gather measurements, as the built-in ones do. Each block of pixels gets a
/// clone of an unused one.
pub trait StatefulDetector: Clone + Send + Sync + 'static {
    /// Sees one path.
    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>);

    /// What stands in for it on paths without events. Without one it is shown every path.
    fn screen(&mut self) -> Option<&mut dyn Screen> {
        None
    }

    /// Takes in another block, or a whole shard. The order must not matter; see [`Sum`](crate::Sum).
    fn merge(&mut self, _later: Self) {}

    /// All that [`Self::merge`] reads, for a shard to carry.
    fn store(&self) -> Option<Measurements> {
        None
    }

    /// Makes an unused one hold what another stored, or gives `None` if that does not fit it.
    fn load(&mut self, _stored: Measurements) -> Option<()> {
        None
    }

    /// Judges the measurements of a whole run.
    fn conclude(&self, _conclusion: &mut Conclusion<'_>) {}
}

impl StatefulDetector for Arc<dyn Detector> {
    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        self.inspect(path, sink);
    }
}

/// A [`StatefulDetector`] with its type erased.
#[expect(missing_docs, reason = "each method is that of StatefulDetector")]
pub trait AnyDetector: Any + Send + Sync {
    fn fork(&self) -> Box<dyn AnyDetector>;

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>);

    fn screen(&mut self) -> Option<&mut dyn Screen>;

    /// Shows a record to its screen, in one virtual call.
    fn screen_record(&mut self, header: &Header, row: usize, record: &Record<'_>) -> Lanes;

    fn merge(&mut self, later: Box<dyn AnyDetector>);

    fn store(&self) -> Option<Measurements>;

    fn load(&mut self, stored: Measurements) -> Option<()>;

    fn conclude(&self, conclusion: &mut Conclusion<'_>);
}

impl<D: StatefulDetector> AnyDetector for D {
    fn fork(&self) -> Box<dyn AnyDetector> {
        Box::new(self.clone())
    }

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        StatefulDetector::observe(self, path, sink);
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        StatefulDetector::screen(self)
    }

    fn screen_record(&mut self, header: &Header, row: usize, record: &Record<'_>) -> Lanes {
        StatefulDetector::screen(self).map_or(!0, |screen| match record {
            Record::Arrival(it) => screen.arrival(header, row, it),
            Record::Light(it) => screen.light(row, it),
            Record::Departure(it) => screen.departure(row, it),
        })
    }

    fn merge(&mut self, later: Box<dyn AnyDetector>) {
        let later: Box<dyn Any> = later;
        StatefulDetector::merge(
            self,
            *later.downcast().expect("parts return to the check that forked them"),
        );
    }

    fn store(&self) -> Option<Measurements> {
        StatefulDetector::store(self)
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        StatefulDetector::load(self, stored)
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        StatefulDetector::conclude(self, conclusion);
    }
}

/// What a built-in detector is made for.
pub(crate) struct DetectorSetup<'a> {
    pub header: &'a Header,
    /// The objects that it was asked to watch, in order.
    pub named: &'a [ObjectId],
    /// Whether it also watches the others.
    pub everywhere: bool,
}

/// How much of each finding is kept.
#[derive(Clone, Copy)]
pub(crate) struct Retention {
    pub examples: usize,
    pub pixels: bool,
}

impl Retention {
    /// Of a statistic. Sound scenes have suspects without number, and no one of them is to blame.
    pub fn few_examples(self) -> usize {
        self.examples.min(8)
    }
}

/// What one detector has counted.
#[derive(Default)]
pub(crate) struct Counts {
    pub flagged: Tallies,
    /// Samples that are to blame only if the statistics of the run say so.
    pub suspects: Tallies,
}

/// One detector's first word on one object in the current path.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub detector: usize,
    pub object: Option<ObjectId>,
    pub is_certain: bool,
    pub event: usize,
}

/// Where a [`Detector`] says what is wrong with the current path.
pub struct FindingSink<'a> {
    pub(crate) path: &'a Path<'a>,
    /// The path's luminance, or 0 if that is no number.
    pub(crate) light: f64,
    /// The path's [weight](SegmentedPath::weight) in statistics.
    pub(crate) weight: u32,
    pub(crate) detector: usize,
    pub(crate) keep: Retention,
    /// The only objects that may be blamed, in order, unless it is empty.
    pub(crate) only: &'a [ObjectId],
    pub(crate) counts: &'a mut Counts,
    pub(crate) marks: &'a mut Vec<Mark>,
    pub(crate) is_forbidden: &'a mut bool,
}

impl FindingSink<'_> {
    /// Blames an object, or none, for the event at this index of the path.
    ///
    /// A path counts once for each object, however often it is flagged. The message is formatted
    /// only for a finding's first example, so `format_args!` costs nothing. If it ends with a
    /// sentence that starts "Likely cause: ", findings with the same cause are shown together.
    /// That sentence becomes a [`Cause`] with the code `custom/unspecified`.
    pub fn flag(&mut self, object: Option<ObjectId>, event: usize, message: impl Display) {
        self.flag_at(object, self.primitive_at(object, event), event, &|| from_user(&message));
    }

    /// The same, for a primitive that the event does not name.
    pub fn flag_primitive(
        &mut self,
        object: ObjectId,
        primitive: u32,
        event: usize,
        message: impl Display,
    ) {
        self.flag_at(Some(object), Some(primitive), event, &|| from_user(&message));
    }

    /// Like [`Self::flag`], with what was seen and its cause apart. The cause too is made only for a
    /// finding's first example.
    pub fn flag_with_cause(
        &mut self,
        object: Option<ObjectId>,
        event: usize,
        symptom: impl Display,
        cause: impl Fn() -> Cause,
    ) {
        let message = || Message { cause: Some(cause()), ..symptom.to_string().into() };
        self.flag_at(object, self.primitive_at(object, event), event, &message);
    }

    /// Flags the path with a cause from the table.
    #[doc(hidden)]
    pub fn blame(
        &mut self,
        object: Option<ObjectId>,
        event: usize,
        symptom: impl Display,
        why: Why,
    ) {
        let message = || Message::new(&symptom, why);
        self.flag_at(object, self.primitive_at(object, event), event, &message);
    }

    /// The same, for a primitive that the event does not name.
    #[doc(hidden)]
    pub fn blame_primitive(
        &mut self,
        (object, primitive): (ObjectId, u32),
        event: usize,
        symptom: impl Display,
        why: Why,
    ) {
        self.flag_at(Some(object), Some(primitive), event, &|| Message::new(&symptom, why));
    }

    /// For a detector that counts its own findings: lists this sample as buggy, and makes it the
    /// last of a check that stops at its first defect.
    #[doc(hidden)]
    pub fn forbid(&mut self) {
        *self.is_forbidden = true;
    }

    /// Whether findings are counted pixel by pixel.
    #[doc(hidden)]
    pub fn maps_pixels(&self) -> bool {
        self.keep.pixels
    }

    /// Counts the path, in case that [`Conclusion::confirm`] blames the object later.
    pub(crate) fn suspect(&mut self, object: Option<ObjectId>, event: usize) {
        let mark = Mark { detector: self.detector, object, is_certain: false, event };
        self.mark(mark, None, &Message::default);
    }

    fn flag_at(
        &mut self,
        object: Option<ObjectId>,
        primitive: Option<u32>,
        event: usize,
        message: &dyn Fn() -> Message,
    ) {
        let mark = Mark { detector: self.detector, object, is_certain: true, event };
        self.mark(mark, primitive, message);
    }

    fn primitive_at(&self, object: Option<ObjectId>, event: usize) -> Option<u32> {
        match self.path.events().get(event) {
            Some(Event::SurfaceHit(hit)) if hit.object == object => hit.primitive,
            _ => None,
        }
    }

    #[inline]
    fn mark(&mut self, mark: Mark, primitive: Option<u32>, message: &dyn Fn() -> Message) {
        let weight = if mark.is_certain { 1 } else { self.weight };
        if weight == 0 || !is_watched(self.only, mark.object) {
            return;
        }
        let mut own = self.marks.iter().rev().take_while(|other| other.detector == mark.detector);
        let is_repeat =
            own.any(|other| (other.object, other.is_certain) == (mark.object, mark.is_certain));
        if is_repeat && primitive.is_none() {
            return;
        }
        let Counts { flagged, suspects } = self.counts;
        let tally =
            if mark.is_certain { flagged } else { suspects }.entry(mark.object).or_default();
        tally.add_primitives(primitive);
        if is_repeat {
            return;
        }
        // It is taken back if the path turns out to have a defect.
        tally.otherwise_sound += u64::from(!mark.is_certain) * u64::from(weight);
        tally.light += self.light * f64::from(weight);
        add_count(&mut tally.count, u64::from(weight) - 1);
        self.marks.push(mark);
        let (path, example) = (self.path, || Example::new(self.path, mark.event));
        let most = if mark.is_certain { self.keep.examples } else { self.keep.few_examples() };
        tally.add((path.pixel(), path.sample()), most, example, message);
        // Every object is a suspect somewhere, so each is mapped only where the camera sees it.
        if self.keep.pixels && (mark.is_certain || mark.object.is_none() || example().depth == 0) {
            *tally.pixels.entry(path.pixel()) += weight;
        }
    }
}

fn from_user(message: impl Display) -> Message {
    Message::from_prose(message.to_string(), |_| Some(causes::CUSTOM))
}

fn is_watched(only: &[ObjectId], object: Option<ObjectId>) -> bool {
    only.is_empty() || object.is_some_and(|object| only.binary_search(&object).is_ok())
}

/// Where a [`StatefulDetector`] says what the statistics of a run show.
pub struct Conclusion<'a> {
    pub(crate) header: &'a Header,
    pub(crate) samples: u64,
    /// Whether an earlier detector found a defect.
    pub(crate) has_defects: bool,
    /// Whether every rule that looks for defects by default has run.
    pub(crate) is_fully_checked: bool,
    /// How many samples the laws have judged.
    pub(crate) surveyed_samples: usize,
    /// Why the detector has no verdict, if it says so.
    pub(crate) skipped: Option<String>,
    /// Whether a detector of defects has only advice this time.
    pub(crate) is_advice: bool,
    pub(crate) keep: Retention,
    pub(crate) only: &'a [ObjectId],
    pub(crate) counts: Counts,
    /// Findings on what is no object, such as a light, by its name.
    pub(crate) others: Vec<(String, Message)>,
}

impl Conclusion<'_> {
    /// Makes a finding of the samples that were suspected, unless the object has one already.
    pub(crate) fn confirm(&mut self, object: Option<ObjectId>, message: Message) {
        let tally = self.counts.suspects.remove(&object).unwrap_or_default();
        self.add(object, message, tally);
    }

    pub(crate) fn add(&mut self, object: Option<ObjectId>, message: Message, mut tally: Tally) {
        if is_watched(self.only, object) {
            (tally.message, tally.is_aggregate) = (message, true);
            self.counts.flagged.entry(object).or_insert(tally);
        }
    }

    /// Adds an example that stands for `count` samples of its pixel to a tally.
    pub(crate) fn count(&self, tally: &mut Tally, example: Example, count: u32) {
        tally.add(
            (example.pixel, example.sample),
            self.keep.few_examples(),
            || example,
            Message::default,
        );
        add_count(&mut tally.count, u64::from(count) - 1);
        if self.keep.pixels {
            let mapped = tally.pixels.entry(example.pixel);
            *mapped = mapped.saturating_add(count);
        }
    }
}
