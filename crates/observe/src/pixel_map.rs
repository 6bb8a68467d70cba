//! A value for each pixel, in memory that follows the pixels that were touched.

use std::collections::BTreeMap;

use pathscope_events::Pixel;

use crate::stored::ByPixel;

/// The pixels of a row are kept in runs of this many.
const RUN: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct PixelMap<T> {
    /// By row and by run in it.
    runs: BTreeMap<(u32, u32), Box<[T; RUN as usize]>>,
}

impl<T: Default + PartialEq> PixelMap<T> {
    pub fn entry(&mut self, Pixel { x, y }: Pixel) -> &mut T {
        &mut self.runs.entry((y, x / RUN)).or_default()[(x % RUN) as usize]
    }

    /// The value of a pixel, unless that is the default.
    pub fn get(&self, Pixel { x, y }: Pixel) -> Option<&T> {
        Some(&self.runs.get(&(y, x / RUN))?[(x % RUN) as usize]).filter(|v| **v != T::default())
    }

    /// The pixels whose value is not the default, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pixel, &T)> {
        let pixels = self.runs.iter().flat_map(|(&(y, run), values)| {
            (0..RUN).map(move |place| Pixel::new(run * RUN + place, y)).zip(values.iter())
        });
        pixels.filter(|(_, value)| **value != T::default())
    }

    pub fn merge(&mut self, later: Self, add: impl Fn(&mut T, T)) {
        for (key, values) in later.runs {
            let sums = self.runs.entry(key).or_default();
            for (sum, value) in sums.iter_mut().zip(*values).filter(|(_, v)| *v != T::default()) {
                add(sum, value);
            }
        }
    }

    pub fn store<S>(&self, convert: impl Fn(&T) -> S) -> ByPixel<S> {
        self.iter().map(|(Pixel { x, y }, value)| (x, y, convert(value))).collect()
    }

    pub fn load<S>(stored: ByPixel<S>, convert: impl Fn(S) -> T) -> Self {
        let mut map = Self::default();
        for (x, y, value) in stored {
            *map.entry(Pixel::new(x, y)) = convert(value);
        }
        map
    }
}

/// The four pixels that share a side with one, and then the four that share a corner.
pub(crate) fn neighbours(Pixel { x, y }: Pixel) -> [Pixel; 8] {
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]
        .map(|(right, down)| Pixel::new(x.wrapping_add_signed(right), y.wrapping_add_signed(down)))
}
