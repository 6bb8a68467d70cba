//! A rectangle of pixels.

use pathscope_events::Pixel;
use serde_derive::{Deserialize, Serialize};

/// A rectangle of pixels. The ends are excluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    /// The first column.
    pub x0: u32,
    /// The first row.
    pub y0: u32,
    /// The column after the last.
    pub x1: u32,
    /// The row after the last.
    pub y1: u32,
}

impl Region {
    /// The pixels from `x0,y0` up to but not including `x1,y1`.
    pub fn new(x0: u32, y0: u32, x1: u32, y1: u32) -> Self {
        Self { x0, y0, x1, y1 }
    }

    /// A single pixel.
    pub fn of(pixel: Pixel) -> Self {
        Self::new(pixel.x, pixel.y, pixel.x.saturating_add(1), pixel.y.saturating_add(1))
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.x1.saturating_sub(self.x0)
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.y1.saturating_sub(self.y0)
    }

    /// The number of pixels.
    pub fn area(&self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    /// The place of a pixel in row-by-row order, if it is inside.
    pub fn index_of(&self, pixel: Pixel) -> Option<usize> {
        let inside = (self.x0..self.x1).contains(&pixel.x) && (self.y0..self.y1).contains(&pixel.y);
        inside.then(|| {
            (pixel.y - self.y0) as usize * self.width() as usize + (pixel.x - self.x0) as usize
        })
    }

    pub(crate) fn pixel_at(&self, index: usize) -> Pixel {
        let width = self.width() as usize;
        Pixel::new(self.x0 + (index % width) as u32, self.y0 + (index / width) as u32)
    }
}
