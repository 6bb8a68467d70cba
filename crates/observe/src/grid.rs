//! The pixels for which an observer keeps a value.

use pathscope_events::Pixel;

/// A rectangle of pixels, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    corner: Pixel,
    width: u32,
    height: u32,
}

impl Grid {
    /// The rectangle of this size whose top left pixel is `corner`.
    pub fn new(corner: Pixel, width: u32, height: u32) -> Self {
        Self { corner, width, height }
    }

    pub(crate) fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) fn index_of(&self, pixel: Pixel) -> Option<usize> {
        let x = pixel.x.checked_sub(self.corner.x).filter(|x| *x < self.width)?;
        let y = pixel.y.checked_sub(self.corner.y).filter(|y| *y < self.height)?;
        Some(y as usize * self.width as usize + x as usize)
    }

    pub(crate) fn pixel_at(&self, index: usize) -> Pixel {
        let width = self.width as usize;
        Pixel::new(self.corner.x + (index % width) as u32, self.corner.y + (index / width) as u32)
    }
}
