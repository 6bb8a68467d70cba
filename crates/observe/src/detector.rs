//! What a detector is.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use pathscope_events::{Event, Header, ObjectId, Path};
use serde_derive::{Deserialize, Serialize};

use crate::story::Story;
use crate::tally::{Tallies, Tally};
use crate::{Example, Stored};

/// Judges one path at a time. A closure with the signature of [`Self::inspect`] is one too.
///
/// [`Check`](crate::Check) does the counting, keeps the first examples and stops the run.
pub trait Detector: Send + Sync + 'static {
    /// Reports whatever is wrong with a path.
    fn inspect(&self, path: &Path<'_>, report: &mut Report<'_>);
}

impl<F: Fn(&Path<'_>, &mut Report<'_>) + Send + Sync + 'static> Detector for F {
    fn inspect(&self, path: &Path<'_>, report: &mut Report<'_>) {
        self(path, report);
    }
}

/// A built-in detector. It may gather statistics: each block of pixels gets a clone of an unused one.
pub(crate) trait Rule: Clone + Send + Sync + 'static {
    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>);

    /// Takes in another block, or a whole shard. The order must not matter; see [`Sum`](crate::Sum).
    fn merge(&mut self, _later: Self) {}

    /// All that [`Self::merge`] reads, for a shard to carry.
    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        None
    }

    /// Judges the statistics of a whole run.
    fn conclude(self, _verdict: &mut Verdict<'_>) {}
}

impl Rule for Arc<dyn Detector> {
    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>) {
        self.inspect(story.path, report);
    }
}

/// A [`Rule`] with its type erased.
pub(crate) trait AnyRule: Any + Send + Sync {
    fn fork(&self) -> Box<dyn AnyRule>;

    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>);

    fn merge(&mut self, later: Box<dyn AnyRule>);

    fn statistics(&mut self) -> Option<&mut dyn Stored>;

    fn conclude(self: Box<Self>, verdict: &mut Verdict<'_>);
}

impl<R: Rule> AnyRule for R {
    fn fork(&self) -> Box<dyn AnyRule> {
        Box::new(self.clone())
    }

    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>) {
        Rule::observe(self, story, report);
    }

    fn merge(&mut self, later: Box<dyn AnyRule>) {
        let later: Box<dyn Any> = later;
        Rule::merge(self, *later.downcast().expect("parts return to the check that forked them"));
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Rule::statistics(self)
    }

    fn conclude(self: Box<Self>, verdict: &mut Verdict<'_>) {
        Rule::conclude(*self, verdict);
    }
}

/// How much of each finding is kept.
#[derive(Clone, Copy)]
pub(crate) struct Keep {
    pub examples: usize,
    pub pixels: bool,
}

impl Keep {
    /// Of a statistic. Sound scenes have suspects without number, and no one of them is to blame.
    pub fn few_examples(self) -> usize {
        self.examples.min(8)
    }
}

/// What one detector has counted.
#[derive(Default, Serialize, Deserialize)]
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
pub struct Report<'a> {
    pub(crate) path: &'a Path<'a>,
    pub(crate) detector: usize,
    pub(crate) keep: Keep,
    /// The only objects that may be blamed, unless it is empty.
    pub(crate) only: &'a [ObjectId],
    pub(crate) counts: &'a mut Counts,
    pub(crate) marks: &'a mut Vec<Mark>,
}

impl Report<'_> {
    /// Blames an object, or none, for the event at this index of the path.
    ///
    /// A path counts once for each object, however often it is flagged. The message is formatted
    /// only for a finding's first example, so `format_args!` costs nothing. If it ends with a
    /// sentence that starts "Likely cause: ", findings with the same cause are shown together.
    pub fn flag(&mut self, object: Option<ObjectId>, event: usize, message: impl Display) {
        let mark = Mark { detector: self.detector, object, is_certain: true, event };
        self.mark(mark, self.primitive_at(object, event), &message);
    }

    /// The same, for a primitive that the event does not name.
    pub fn flag_primitive(
        &mut self,
        object: ObjectId,
        primitive: u32,
        event: usize,
        message: impl Display,
    ) {
        let mark = Mark { detector: self.detector, object: Some(object), is_certain: true, event };
        self.mark(mark, Some(primitive), &message);
    }

    /// Counts the path, in case that [`Verdict::confirm`] blames the object later.
    pub(crate) fn suspect(&mut self, object: Option<ObjectId>, event: usize) {
        self.mark(Mark { detector: self.detector, object, is_certain: false, event }, None, &"");
    }

    fn primitive_at(&self, object: Option<ObjectId>, event: usize) -> Option<u32> {
        match self.path.events().get(event) {
            Some(Event::SurfaceHit(hit)) if hit.object == object => hit.primitive,
            _ => None,
        }
    }

    #[inline]
    fn mark(&mut self, mark: Mark, primitive: Option<u32>, message: &dyn Display) {
        if !is_watched(self.only, mark.object) {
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
        tally.otherwise_sound += u64::from(!mark.is_certain);
        self.marks.push(mark);
        let (path, example) = (self.path, || Example::new(self.path, mark.event));
        let most = if mark.is_certain { self.keep.examples } else { self.keep.few_examples() };
        tally.add((path.pixel(), path.sample()), most, example, || message.to_string());
        // Every object is a suspect somewhere, so each is mapped only where the camera sees it.
        if self.keep.pixels && (mark.is_certain || mark.object.is_none() || example().depth == 0) {
            *tally.pixels.entry(path.pixel()) += 1;
        }
    }
}

fn is_watched(only: &[ObjectId], object: Option<ObjectId>) -> bool {
    only.is_empty() || object.is_some_and(|object| only.contains(&object))
}

/// Where a [`Rule`] says what the statistics of a run show.
pub(crate) struct Verdict<'a> {
    pub header: &'a Header,
    pub samples: u64,
    /// Whether an earlier detector found a defect.
    pub has_defects: bool,
    pub keep: Keep,
    pub only: &'a [ObjectId],
    pub counts: Counts,
    /// Findings on what is no object, such as a light, by its name.
    pub others: Vec<(String, String)>,
}

impl Verdict<'_> {
    /// Makes a finding of the samples that were suspected, unless the object has one already.
    pub fn confirm(&mut self, object: Option<ObjectId>, message: String) {
        let tally = self.counts.suspects.remove(&object).unwrap_or_default();
        self.add(object, message, tally);
    }

    pub fn add(&mut self, object: Option<ObjectId>, message: String, mut tally: Tally) {
        if is_watched(self.only, object) {
            (tally.message, tally.is_aggregate) = (message, true);
            self.counts.flagged.entry(object).or_insert(tally);
        }
    }

    /// Adds an example that stands for `count` samples of its pixel to a tally.
    pub fn count(&self, tally: &mut Tally, example: Example, count: u32) {
        tally.add(
            (example.pixel, example.sample),
            self.keep.few_examples(),
            || example,
            String::new,
        );
        tally.count += u64::from(count) - 1;
        if self.keep.pixels {
            *tally.pixels.entry(example.pixel) += count;
        }
    }
}
