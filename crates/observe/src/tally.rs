//! A finding while it is being counted.

use std::collections::{BTreeMap, BTreeSet};

use pathscope_events::{ObjectId, Pixel};

use crate::cause::Message;
use crate::example::Example;
use crate::pixel_map::PixelMap;
use crate::stored;
use crate::sum::{Sum, add_count};

/// A finding names at most this many primitives: those with the lowest indices.
const MOST_PRIMITIVES: usize = 32;

/// By the object that is blamed.
pub(crate) type Tallies = BTreeMap<Option<ObjectId>, Tally>;

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub count: u64,
    /// The luminance of those samples.
    pub light: Sum,
    /// Of a suspect, the samples in which no detector found a defect for certain.
    pub otherwise_sound: u64,
    /// About the earliest sample.
    pub message: Message,
    earliest: Option<(u32, u32, u32)>,
    pub primitives: BTreeSet<u32>,
    /// The earliest samples, in order.
    pub examples: Vec<Example>,
    /// Of a statistic, the sample that its message singles out, and its luminance.
    pub worst: Option<(Example, f64)>,
    pub pixels: PixelMap<u32>,
    /// For each other detector, the samples that it found derailed before this one fired.
    pub preceded_by: BTreeMap<usize, u64>,
    pub is_aggregate: bool,
}

impl Tally {
    /// Counts a sample. The closures are called only if their results are kept.
    pub fn add(
        &mut self,
        (pixel, sample): (Pixel, u32),
        most_examples: usize,
        example: impl FnOnce() -> Example,
        message: impl FnOnce() -> Message,
    ) {
        let place = (pixel.y, pixel.x, sample);
        add_count(&mut self.count, 1);
        if self.earliest.is_none_or(|earliest| place < earliest) {
            (self.earliest, self.message) = (Some(place), message());
        }
        self.offer(place, most_examples, example);
    }

    #[inline]
    fn offer(&mut self, place: (u32, u32, u32), most: usize, example: impl FnOnce() -> Example) {
        if self.examples.len() >= most
            && self.examples.last().is_none_or(|last| last.place() <= place)
        {
            return;
        }
        let rank = self.examples.partition_point(|kept| kept.place() <= place);
        if rank < most {
            self.examples.insert(rank, example());
            self.examples.truncate(most);
        }
    }

    pub fn add_primitives(&mut self, primitives: impl IntoIterator<Item = u32>) {
        for primitive in primitives {
            if self.primitives.len() < MOST_PRIMITIVES {
                self.primitives.insert(primitive);
            } else if self.primitives.last() > Some(&primitive) && self.primitives.insert(primitive)
            {
                self.primitives.pop_last();
            }
        }
    }

    pub fn merge(&mut self, later: Self, most_examples: usize) {
        add_count(&mut self.count, later.count);
        self.light.merge(&later.light);
        add_count(&mut self.otherwise_sound, later.otherwise_sound);
        if self.earliest.is_none() || later.earliest < self.earliest {
            (self.earliest, self.message) = (later.earliest, later.message);
        }
        self.add_primitives(later.primitives);
        for example in later.examples {
            self.offer(example.place(), most_examples, || example);
        }
        self.pixels.merge(later.pixels, |count, more| *count = count.saturating_add(more));
        for (detector, count) in later.preceded_by {
            add_count(self.preceded_by.entry(detector).or_default(), count);
        }
    }

    /// `names` are those of the check's detectors.
    pub fn store(&self, object: Option<ObjectId>, names: &[&str]) -> stored::Samples {
        let Message { symptom, cause, guesses } = self.message.clone();
        let named = |(index, count): (&usize, &u64)| (names[*index].into(), *count);
        stored::Samples {
            object,
            count: self.count,
            light: (&self.light).into(),
            otherwise_sound: self.otherwise_sound,
            earliest: self.earliest,
            symptom,
            cause,
            guesses,
            primitives: self.primitives.iter().copied().collect(),
            examples: self.examples.clone(),
            pixels: self.pixels.store(|count| *count),
            preceded_by: self.preceded_by.iter().map(named).collect(),
        }
    }

    /// `None` if it names a detector that is not among these.
    pub fn load(stored: stored::Samples, names: &[&str]) -> Option<Self> {
        let stored::Samples { symptom, cause, guesses, .. } = stored;
        let numbered = |(name, count)| Some((names.iter().position(|it| *it == name)?, count));
        Some(Self {
            count: stored.count,
            light: stored.light.into(),
            otherwise_sound: stored.otherwise_sound,
            message: Message { symptom, cause, guesses },
            earliest: stored.earliest,
            primitives: stored.primitives.into_iter().collect(),
            examples: stored.examples,
            worst: None,
            pixels: PixelMap::load(stored.pixels, |count| count),
            preceded_by: stored.preceded_by.into_iter().map(numbered).collect::<Option<_>>()?,
            is_aggregate: false,
        })
    }
}
