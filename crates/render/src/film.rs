//! The picture that a run makes.

use std::ops::Range;

use pathscope_events::{Pixel, Rgb};

use crate::region::Region;
use crate::shard::Shard;

/// The pixels of a run, in linear RGB. Each is one `f64` sum, added to in sample order.
#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    region: Region,
    shard: Shard,
    /// Those of the shard's pixels, row by row.
    sums: Vec<Rgb>,
    spp: u32,
    /// A run that is under way or was stopped: the samples that it adds to each pixel, and how
    /// many it has taken in all.
    unfinished: (u32, u64),
    rays: u64,
    pub(crate) truncated_paths: u64,
    pub(crate) stopped: bool,
}

impl Film {
    /// A film with no samples yet.
    #[doc(hidden)]
    pub fn blank(region: Region, shard: Shard) -> Self {
        Self::of_sums(region, shard, 0, vec![Rgb::ZERO; shard.size(region.area())], 0)
    }

    /// A film with a sum for each of the shard's pixels.
    #[doc(hidden)]
    pub fn of_sums(region: Region, shard: Shard, spp: u32, sums: Vec<Rgb>, rays: u64) -> Self {
        assert_eq!(sums.len(), shard.size(region.area()));
        Self {
            region,
            shard,
            sums,
            spp,
            unfinished: (0, 0),
            rays,
            truncated_paths: 0,
            stopped: false,
        }
    }

    /// A finished film of these pixels.
    #[doc(hidden)]
    pub fn of_pixels(region: Region, spp: u32, pixels: Vec<Rgb>, rays: u64) -> Self {
        let sums = pixels.into_iter().map(|mean| mean * f64::from(spp)).collect();
        Self::of_sums(region, Shard::WHOLE, spp, sums, rays)
    }

    /// The same film with this count of [truncated paths](Self::truncated_paths).
    #[doc(hidden)]
    #[must_use]
    pub fn with_truncated_paths(self, truncated_paths: u64) -> Self {
        Self { truncated_paths, ..self }
    }

    /// The pixels of the region that it holds.
    #[doc(hidden)]
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The sums of the shard's pixels.
    #[doc(hidden)]
    pub fn sums(&self) -> &[Rgb] {
        &self.sums
    }

    pub(crate) fn begin_run(&mut self, spp: u32) {
        self.unfinished = (spp, 0);
    }

    /// Replaces the sums of some pixels by ones that have the run's samples too.
    pub(crate) fn update(&mut self, pixels: Range<usize>, sums: &[Rgb], samples: u64, rays: u64) {
        self.sums[pixels].copy_from_slice(sums);
        self.unfinished.1 += samples;
        self.rays += rays;
    }

    /// The samples that the run has taken, and all that it is to take.
    pub(crate) fn progress(&self) -> (u64, u64) {
        (self.unfinished.1, self.sums.len() as u64 * u64::from(self.unfinished.0))
    }

    pub(crate) fn end_run(&mut self) {
        if !self.stopped {
            self.spp += std::mem::take(&mut self.unfinished).0;
        }
    }

    /// The part of the frame that was rendered.
    pub fn region(&self) -> Region {
        self.region
    }

    /// The mean of a pixel's samples, if it is in the region. `pixel` counts from the whole frame's corner.
    pub fn pixel(&self, pixel: Pixel) -> Option<Rgb> {
        self.region.index_of(pixel).map(|index| self.mean_at(index))
    }

    /// The region's pixels, row by row. Those that have no sample are black.
    pub fn pixels(&self) -> impl ExactSizeIterator<Item = Rgb> {
        (0..self.region.area() as usize).map(|index| self.mean_at(index))
    }

    /// The samples in each pixel, without those of a run that was stopped.
    pub fn spp(&self) -> u32 {
        self.spp
    }

    /// The samples that were traced.
    pub fn samples(&self) -> u64 {
        self.sums.len() as u64 * u64::from(self.spp) + self.unfinished.1
    }

    /// The rays that were traced, shadow rays included.
    pub fn rays(&self) -> u64 {
        self.rays
    }

    /// The paths that ran into a step limit. They lack the light that they would have found later,
    /// so their pixels may be too dark.
    pub fn truncated_paths(&self) -> u64 {
        self.truncated_paths
    }

    /// Whether an observer asked to stop.
    pub fn was_stopped(&self) -> bool {
        self.stopped
    }

    fn mean_at(&self, index: usize) -> Rgb {
        let Some(own) = self.shard.own(index) else { return Rgb::ZERO };
        let (each, taken) = (u64::from(self.unfinished.0), self.unfinished.1);
        let samples = u64::from(self.spp) + taken.saturating_sub(own as u64 * each).min(each);
        self.sums[own] / samples.max(1) as f64
    }
}
