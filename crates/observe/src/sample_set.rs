//! A set of samples, with a bit for each.

use std::collections::BTreeMap;

use pathscope_events::Pixel;

/// A set of samples, each a pixel and an index. Up to 64 of one pixel take the memory of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SampleSet {
    /// By row, column and group of 64 indices.
    groups: BTreeMap<(u32, u32, u32), u64>,
}

impl SampleSet {
    /// The number of its samples.
    pub fn len(&self) -> u64 {
        self.groups.values().map(|bits| u64::from(bits.count_ones())).sum()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// Whether it has this sample.
    pub fn contains(&self, (pixel, sample): (Pixel, u32)) -> bool {
        let bits = self.groups.get(&(pixel.y, pixel.x, sample / 64));
        bits.is_some_and(|bits| bits >> (sample % 64) & 1 == 1)
    }

    /// Its samples, in row, column, sample order.
    pub fn iter(&self) -> impl Iterator<Item = (Pixel, u32)> {
        self.groups.iter().flat_map(|(&(y, x, group), &bits)| {
            let set = (0..64).filter(move |bit| bits >> bit & 1 == 1);
            set.map(move |bit| (Pixel::new(x, y), 64 * group + bit))
        })
    }
}

impl Extend<(Pixel, u32)> for SampleSet {
    fn extend<I: IntoIterator<Item = (Pixel, u32)>>(&mut self, samples: I) {
        for (pixel, sample) in samples {
            *self.groups.entry((pixel.y, pixel.x, sample / 64)).or_default() |= 1 << (sample % 64);
        }
    }
}
