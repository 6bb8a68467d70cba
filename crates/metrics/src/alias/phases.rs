//! One frame, rendered N x N times at offsets within a pixel.

use rayon::prelude::*;

use crate::convolve::weighted_sum;
use crate::{Error, Plane};

/// Beyond this, squares would overflow.
const LARGEST_VALUE: f32 = 1e15;

/// The luminance of one frame at N x N offsets within a pixel. Interleaved, the phases are an exact
/// N-times supersample.
#[derive(Clone, Debug)]
pub struct Phases {
    n: usize,
    /// With two runs, their mean.
    pub(super) frames: Vec<Plane>,
    /// Half the difference of two runs. The covariance of the runs is the variance of their mean
    /// less the variance of this.
    pub(super) noise: Option<Vec<Plane>>,
}

impl Phases {
    /// How far each of the `n` x `n` phases moves every sample point, in pixels right and down.
    pub fn offsets(n: usize) -> impl Iterator<Item = [f64; 2]> {
        let offset = move |k: usize| (k as f64 + 0.5) / n as f64 - 0.5;
        (0..n * n).map(move |index| [offset(index % n), offset(index / n)])
    }

    /// Takes frames of one size, in the order of [`offsets`](Self::offsets).
    pub fn new(frames: Vec<Plane>) -> Result<Self, Error> {
        let n = frames.len().isqrt();
        if n * n != frames.len() || !(2..=16).contains(&n) {
            return Err(Error::PhaseCount(frames.len()));
        }
        let size @ [width, height] = frames[0].size();
        frames.iter().try_for_each(|frame| crate::error::same_size(size, frame.size()))?;
        if width.min(height) < 3 {
            return Err(Error::TooSmall(size));
        }
        let bad_pixel = |(phase, frame): (usize, &Plane)| {
            let is_usable = |value: &f32| value.abs() <= LARGEST_VALUE;
            // A pass that cannot stop early is the faster one.
            let values = Some(frame.values())
                .filter(|values| !values.iter().fold(true, |all, value| all & is_usable(value)))?;
            let index = values.iter().position(|value| !is_usable(value))?;
            let pixel = [index % width, index / width];
            Some(Error::BadPixel { phase, pixel, value: values[index] })
        };
        let error = frames.par_iter().enumerate().find_map_first(bad_pixel);
        error.map_or(Ok(Self { n, frames, noise: None }), Err)
    }

    /// Joins two runs whose noise is independent, so that noise is not taken for crawl. The seeds
    /// must differ between the phases too.
    pub fn paired(mut self, mut other: Self) -> Result<Self, Error> {
        self.check_matches(other.n, other.size())?;
        for (first, second) in self.frames.iter_mut().zip(&mut other.frames) {
            (*first, *second) =
                (first.zip(second, |a, b| (a + b) / 2.0), first.zip(second, |a, b| (a - b) / 2.0));
        }
        Ok(Self { noise: Some(other.frames), ..self })
    }

    /// The number of phases along each axis.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The width and height of one frame.
    pub fn size(&self) -> [usize; 2] {
        self.frames[0].size()
    }

    /// The frames, or the means of two runs.
    pub fn frames(&self) -> &[Plane] {
        &self.frames
    }

    /// The frames interleaved, N times as wide and as high.
    pub fn supersample(&self) -> Plane {
        let size = self.size().map(|side| side * self.n);
        Plane::from_rows(size, |y, row| interleave(&self.frames, y, row))
    }

    /// The mean over the phases: the box-filtered picture.
    pub(super) fn filtered(&self) -> Plane {
        let share = 1.0 / self.frames.len() as f32;
        Plane::from_rows(self.size(), |y, row| {
            weighted_sum(row, self.frames.iter().map(|frame| (share, frame.row(y))));
        })
    }

    pub(super) fn check_matches(&self, n: usize, size: [usize; 2]) -> Result<(), Error> {
        if n != self.n {
            return Err(Error::PhaseGrids(self.n, n));
        }
        crate::error::same_size(self.size(), size)
    }
}

/// Writes one row of the supersample.
pub(super) fn interleave(frames: &[Plane], y: usize, out: &mut [f32]) {
    let n = frames.len().isqrt();
    for (i, frame) in frames[y % n * n..][..n].iter().enumerate() {
        out.chunks_exact_mut(n).zip(frame.row(y / n)).for_each(|(out, value)| out[i] = *value);
    }
}
