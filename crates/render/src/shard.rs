//! One machine's share of the pixels.

/// Short enough to give every shard some of each part of the picture, long enough for the caches.
const SHORTEST_RUN: u32 = 16;

/// A block has about this many samples: enough to pay for merging it, few enough to share out.
const BLOCK_SAMPLES: usize = 4096;

pub(crate) fn block_pixels(spp: u32) -> usize {
    BLOCK_SAMPLES.div_ceil(spp.max(1) as usize)
}

/// A share of a region. Its pixels, row by row, are dealt out to the shards in runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
    run: u32,
}

impl Shard {
    /// All pixels.
    pub const WHOLE: Self = Self { index: 0, count: 1, run: SHORTEST_RUN };

    /// The shard at `index`, from 0, if there is one among `count`.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        Self::with_run(index, count, SHORTEST_RUN)
    }

    /// The same, with runs of this many pixels.
    pub fn with_run(index: u32, count: u32, run: u32) -> Option<Self> {
        (index < count && run > 0).then_some(Self { index, count, run })
    }

    /// Lengthens the runs to whole blocks of a render of `spp` samples. Observers then get the
    /// very parts that they get without shards, and their sums round alike.
    #[must_use]
    pub fn in_whole_blocks(self, spp: u32) -> Self {
        Self { run: self.run.next_multiple_of(block_pixels(spp) as u32), ..self }
    }

    /// Its index, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The number of shards.
    pub fn count(self) -> u32 {
        self.count
    }

    /// The number of pixels in a run.
    pub fn run(self) -> u32 {
        self.run
    }

    /// The row-by-row places of its pixels in a region of this area.
    pub fn places(self, area: u64) -> impl ExactSizeIterator<Item = usize> {
        (0..self.size(area)).map(move |own| self.place(own))
    }

    pub(crate) fn size(self, area: u64) -> usize {
        let [index, count, run] = [self.index, self.count, self.run].map(u64::from);
        let rest = (area % (run * count)).saturating_sub(index * run).min(run);
        (area / (run * count) * run + rest) as usize
    }

    /// The place in the region of the pixel at this index of its own.
    pub(crate) fn place(self, own: usize) -> usize {
        let [index, count, run] = [self.index, self.count, self.run].map(|n| n as usize);
        (own / run * count + index) * run + own % run
    }

    /// The reverse of [`Self::place`], unless another shard has the pixel.
    pub(crate) fn own(self, place: usize) -> Option<usize> {
        if self.count == 1 {
            return Some(place);
        }
        let [index, count, run] = [self.index, self.count, self.run].map(|n| n as usize);
        (place / run % count == index).then(|| place / run / count * run + place % run)
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn every_pixel_is_in_one_shard() {
        for (area, count, spp) in
            [(1, 3, 1), (16, 1, 7), (100, 3, 100), (1000, 7, 5000), (33, 50, 9)]
        {
            let mut all = Vec::new();
            for index in 0..count {
                let shard = Shard::new(index, count).unwrap().in_whole_blocks(spp);
                for (own, place) in shard.places(area).enumerate() {
                    assert_eq!(shard.own(place), Some(own));
                    all.push(place);
                }
            }
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..area as usize));
        }
    }
}
