//! A finding while it is being counted.

use std::collections::{BTreeMap, BTreeSet};

use pathscope_events::{ObjectId, Pixel};
use serde_derive::{Deserialize, Serialize};

use crate::Example;
use crate::pixel_map::PixelMap;

/// A finding names at most this many primitives: those with the lowest indices.
const MOST_PRIMITIVES: usize = 32;

/// By the object that is blamed.
pub(crate) type Tallies = BTreeMap<Option<ObjectId>, Tally>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub count: u64,
    /// Of a suspect, the samples in which no detector found a defect for certain.
    pub otherwise_sound: u64,
    /// About the earliest sample.
    pub message: String,
    earliest: Option<(u32, u32, u32)>,
    pub primitives: BTreeSet<u32>,
    /// The earliest samples, in order.
    pub examples: Vec<Example>,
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
        message: impl FnOnce() -> String,
    ) {
        let place = (pixel.y, pixel.x, sample);
        self.count += 1;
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
        self.count += later.count;
        self.otherwise_sound += later.otherwise_sound;
        if self.earliest.is_none() || later.earliest < self.earliest {
            (self.earliest, self.message) = (later.earliest, later.message);
        }
        self.add_primitives(later.primitives);
        for example in later.examples {
            self.offer(example.place(), most_examples, || example);
        }
        self.pixels.merge(later.pixels, |count, more| *count += more);
        for (detector, count) in later.preceded_by {
            *self.preceded_by.entry(detector).or_default() += count;
        }
    }
}
