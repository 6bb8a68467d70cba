//! One number for each pixel.

use rayon::prelude::*;

use crate::Error;

/// One number for each pixel, row by row from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    width: usize,
    values: Vec<f32>,
}

impl Plane {
    /// A plane of these values. They must fill whole rows.
    pub fn new(width: usize, values: Vec<f32>) -> Result<Self, Error> {
        crate::error::whole_rows(values.len(), width)?;
        Ok(Self { width, values })
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.values.len() / self.width]
    }

    /// Its values.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The mean of its values.
    pub fn mean(&self) -> f64 {
        sum(&self.values) / self.values.len() as f64
    }

    /// Fills rows of zeros on all cores.
    pub(crate) fn from_rows(
        [width, height]: [usize; 2],
        fill: impl Fn(usize, &mut [f32]) + Sync,
    ) -> Self {
        let mut values = vec![0.0; width * height];
        values.par_chunks_mut(width).enumerate().for_each(|(y, row)| fill(y, row));
        Self { width, values }
    }

    pub(crate) fn from_fn(size: [usize; 2], value: impl Fn(usize, usize) -> f32 + Sync) -> Self {
        Self::from_rows(size, |y, row| {
            row.iter_mut().enumerate().for_each(|(x, out)| *out = value(x, y));
        })
    }

    /// Converts each of the pixels, which fill whole rows.
    pub(crate) fn of<T: Copy>(width: usize, pixels: &[T], value: impl Fn(T) -> f32) -> Self {
        Self { width, values: pixels.iter().map(|&pixel| value(pixel)).collect() }
    }

    pub(crate) fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self::of(self.width, &self.values, change)
    }

    pub(crate) fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let values = self.values.iter().zip(&other.values).map(|(&a, &b)| combine(a, b));
        Self { width: self.width, values: values.collect() }
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    /// The lowest and the highest value.
    pub(crate) fn range(&self) -> (f32, f32) {
        let widen = |(low, high): (f32, f32), &value: &f32| (low.min(value), high.max(value));
        self.values.iter().fold((f32::INFINITY, f32::NEG_INFINITY), widen)
    }
}

pub(crate) fn sum(values: &[f32]) -> f64 {
    values.iter().map(|&value| f64::from(value)).sum()
}
