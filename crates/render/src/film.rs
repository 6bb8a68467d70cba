//! The picture that a run makes.

use pathscope_events::{Pixel, Rgb};

use crate::Region;

/// The pixels of a run, in linear RGB. Each is one `f64` sum, added to in sample order.
#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    region: Region,
    spp: u32,
    /// Row by row, as far as the run came.
    sums: Vec<Rgb>,
    samples: u64,
    rays: u64,
    pub(crate) stopped: bool,
}

impl Film {
    pub(crate) fn new(region: Region, spp: u32) -> Self {
        Self {
            region,
            spp,
            sums: Vec::with_capacity(region.area() as usize),
            samples: 0,
            rays: 0,
            stopped: false,
        }
    }

    /// A finished film of these pixels. It is no part of the stable interface.
    #[doc(hidden)]
    pub fn of_pixels(region: Region, spp: u32, pixels: Vec<Rgb>, rays: u64) -> Self {
        let sums = pixels.into_iter().map(|mean| mean * f64::from(spp)).collect();
        Self { region, spp, sums, samples: region.area() * u64::from(spp), rays, stopped: false }
    }

    pub(crate) fn append(&mut self, sums: &[Rgb], samples: u64, rays: u64) {
        self.sums.extend_from_slice(sums);
        self.samples += samples;
        self.rays += rays;
    }

    /// The part of the frame that was rendered.
    pub fn region(&self) -> Region {
        self.region
    }

    /// The mean of a pixel's samples, if it is in the region. `pixel` counts from the whole frame's corner.
    pub fn pixel(&self, pixel: Pixel) -> Option<Rgb> {
        self.region.index_of(pixel).map(|index| self.mean_at(index))
    }

    /// The region's pixels, row by row. Those that a stopped run did not reach are black.
    pub fn pixels(&self) -> impl ExactSizeIterator<Item = Rgb> {
        (0..self.region.area() as usize).map(|index| self.mean_at(index))
    }

    /// The samples that were traced.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// The rays that were traced, shadow rays included.
    pub fn rays(&self) -> u64 {
        self.rays
    }

    /// Whether an observer asked to stop.
    pub fn was_stopped(&self) -> bool {
        self.stopped
    }

    pub(crate) fn planned_samples(&self) -> u64 {
        self.region.area() * u64::from(self.spp)
    }

    fn mean_at(&self, index: usize) -> Rgb {
        let spp = u64::from(self.spp);
        let taken = self.samples.saturating_sub(index as u64 * spp).min(spp);
        self.sums.get(index).map_or(Rgb::ZERO, |sum| sum / taken.max(1) as f64)
    }
}
