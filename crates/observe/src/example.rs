//! A sample that shows a finding.

use pathscope_events::{Path, Pixel};
use serde_derive::{Deserialize, Serialize};

/// A sample that shows a [`Finding`](crate::Finding).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// The sample's pixel.
    pub pixel: Pixel,
    /// Its index in that pixel.
    pub sample: u32,
    /// How often the path had scattered before it went wrong.
    pub depth: u32,
    /// The index of the offending event in the path.
    pub event: usize,
}

impl Example {
    /// The sample of this path, with the event at this index as the offending one.
    #[doc(hidden)]
    pub fn new(path: &Path<'_>, event: usize) -> Self {
        Self { pixel: path.pixel(), sample: path.sample(), depth: path.depth_at(event), event }
    }

    /// The first sample of a pixel, from its first event.
    #[doc(hidden)]
    pub fn at_start(pixel: Pixel) -> Self {
        Self { pixel, sample: 0, depth: 0, event: 0 }
    }

    /// Orders examples by row, column and sample.
    pub(crate) fn place(&self) -> (u32, u32, u32) {
        (self.pixel.y, self.pixel.x, self.sample)
    }
}
