//! Rectangles, and connected regions of pixels.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use crate::Error;

/// A rectangle of pixels. The ends are excluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub x0: usize,
    /// The first row.
    pub y0: usize,
    /// The column after the last.
    pub x1: usize,
    /// The row after the last.
    pub y1: usize,
}

impl Rect {
    /// The pixels whose centres lie in `[x0, y0, x1, y1]`, given in fractions of a frame's size.
    pub fn from_fractions(fractions: [f64; 4], size: [usize; 2]) -> Result<Self, Error> {
        let [x0, y0, x1, y1] = std::array::from_fn(|index| {
            (fractions[index].clamp(0.0, 1.0) * size[index % 2] as f64 - 0.5).ceil() as usize
        });
        Some(Self { x0, y0, x1, y1 }).filter(|rect| rect.area() > 0).ok_or(Error::EmptyRegion(size))
    }

    /// Its width and height.
    pub fn size(self) -> [usize; 2] {
        [self.x1.saturating_sub(self.x0), self.y1.saturating_sub(self.y0)]
    }

    /// The number of its pixels.
    pub fn area(self) -> usize {
        self.size().iter().product()
    }

    /// Where it is in the whole frame, if it was found in the part `crop`.
    #[doc(hidden)]
    #[must_use]
    pub fn within(self, crop: Self) -> Self {
        let Self { x0: left, y0: top, .. } = crop;
        Self { x0: self.x0 + left, y0: self.y0 + top, x1: self.x1 + left, y1: self.y1 + top }
    }

    /// The number of pixels that are in both.
    pub(crate) fn overlap(self, other: Self) -> usize {
        let (x0, y0) = (self.x0.max(other.x0), self.y0.max(other.y0));
        Self { x0, y0, x1: self.x1.min(other.x1), y1: self.y1.min(other.y1) }.area()
    }

    /// Cuts it into squares, row by row. The last ones may be smaller.
    pub(crate) fn tiles(self, side: usize) -> impl Iterator<Item = Self> {
        (self.y0..self.y1).step_by(side).flat_map(move |y0| {
            let y1 = (y0 + side).min(self.y1);
            let tile = move |x0: usize| Self { x0, y0, x1: (x0 + side).min(self.x1), y1 };
            (self.x0..self.x1).step_by(side).map(tile)
        })
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.x0, self.y0, self.x1, self.y1)
    }
}

/// Pixels that are joined by their sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// The box around them.
    pub bounds: Rect,
    /// Their number.
    pub pixels: usize,
    /// The column and row of the first.
    pub first: [usize; 2],
}

impl Patch {
    /// The share of its box that it fills. A black quad fills all of it, and a disc 0.79.
    pub fn fill(&self) -> f64 {
        self.pixels as f64 / self.bounds.area() as f64
    }
}

/// A set of a frame's pixels.
pub(crate) struct Mask {
    pub width: usize,
    pub marked: Vec<bool>,
}

impl Mask {
    /// The patches that are wanted, largest first.
    pub fn into_patches(mut self, wanted: impl Fn(&Patch) -> bool) -> Vec<Patch> {
        let (mut patches, mut index) = (Vec::new(), 0);
        while let Some(skipped) = self.marked[index..].iter().position(|&marked| marked) {
            index += skipped;
            let [x, y] = [index % self.width, index / self.width];
            let (mut bounds, mut pixels) = (Rect { x0: x, y0: y, x1: x, y1: y }, 0);
            self.take([x, y], |y, run| {
                (bounds.x0, bounds.x1) = (bounds.x0.min(run.start), bounds.x1.max(run.end));
                bounds.y1 = bounds.y1.max(y + 1);
                pixels += run.len();
            });
            patches.extend(Some(Patch { bounds, pixels, first: [x, y] }).filter(&wanted));
        }
        patches.sort_by_key(|patch| Reverse(patch.pixels));
        patches
    }

    /// Unmarks the patch around a pixel, and shows each of its runs: a row and some columns.
    pub fn take(&mut self, pixel: [usize; 2], mut visit: impl FnMut(usize, Range<usize>)) {
        let (width, height) = (self.width, self.marked.len() / self.width);
        let mut pending = vec![pixel];
        while let Some([x, y]) = pending.pop() {
            let row = &mut self.marked[y * width..][..width];
            if !row[x] {
                continue;
            }
            let start = row[..x].iter().rposition(|&marked| !marked).map_or(0, |gap| gap + 1);
            let end = row[x..].iter().position(|&marked| !marked).map_or(width, |gap| x + gap);
            row[start..end].fill(false);
            visit(y, start..end);
            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
                let row = &self.marked[y * width..][..width];
                let begins_run = |&x: &usize| row[x] && (x == start || !row[x - 1]);
                pending.extend((start..end).filter(begins_run).map(|x| [x, y]));
            }
        }
    }
}
