//! How much each pixel changes from phase to phase, and how sure that figure is.

use std::cell::RefCell;

use super::phases::Phases;
use super::smoothing::{ReferenceFilter, smoothed_rows};
use crate::convolve::{Kernel, weighted_sum};
use crate::plane::sum;
use crate::{Plane, Rect};

/// Smoothing ties the noise of neighbours together, but hardly that of tiles this wide.
const TILE: usize = 4;
/// Error bars are so many standard errors long, each way.
const ERROR_BAR: f64 = 2.0;

/// A figure with its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    pub fn is_surely_positive(self) -> bool {
        self.value - ERROR_BAR * self.error > 0.0
    }

    pub fn is_maybe_positive(self) -> bool {
        self.value + ERROR_BAR * self.error > 0.0
    }

    pub fn sqrt(self) -> Self {
        let root = |square: f64| square.max(0.0).sqrt();
        let value = self.value.max(0.0);
        Self {
            value: root(value),
            error: (root(value + self.error) - root(value - self.error)) / 2.0,
        }
    }
}

/// The square of each pixel's crawl.
#[derive(Clone, Debug)]
pub(super) struct Crawl {
    /// The variance over the phases, or the covariance of two runs.
    pub signal: Plane,
    noise: Option<Noise>,
}

#[derive(Clone, Debug)]
struct Noise {
    /// The variance of the mean of the two runs, from which the noise is not taken out.
    included: Plane,
    /// Half the difference of the two runs' own variances. Its mean is 0, and it scatters as the
    /// covariance does, so its square estimates the covariance's variance.
    swing: Plane,
}

impl Crawl {
    /// The crawl of the phases as they are, or after smoothing.
    pub fn of(phases: &Phases, filter: Option<ReferenceFilter>) -> Self {
        let kernel = filter.map(|filter| filter.kernel(phases.n()));
        let covariance = |a, b| covariance(a, b, kernel.as_ref());
        let included = covariance(&phases.frames, &phases.frames);
        let Some(noise) = &phases.noise else { return Self { signal: included, noise: None } };
        let signal = included.zip(&covariance(noise, noise), |all, noise| all - noise);
        let swing = covariance(&phases.frames, noise).map(|value| 2.0 * value);
        Self { signal, noise: Some(Noise { included, swing }) }
    }

    /// Noise only adds to this, so a low value can be trusted pixel by pixel.
    pub fn upper_bound(&self) -> &Plane {
        self.noise.as_ref().map_or(&self.signal, |noise| &noise.included)
    }

    /// All but a border of one pixel.
    pub fn interior(&self) -> Rect {
        let [width, height] = self.signal.size();
        Rect { x0: 1, y0: 1, x1: width - 1, y1: height - 1 }
    }

    pub fn total(&self) -> Estimate {
        self.excess(0.0, self)
    }

    /// This total less `factor` times the other's.
    pub fn excess(&self, factor: f64, other: &Self) -> Estimate {
        let interior = self.interior();
        let value = sum_in(&self.signal, interior) - factor * sum_in(&other.signal, interior);
        if self.noise.is_none() && other.noise.is_none() {
            return Estimate { value, error: 0.0 };
        }
        let swing =
            |crawl: &Self, tile| crawl.noise.as_ref().map_or(0.0, |n| sum_in(&n.swing, tile));
        let swings =
            interior.tiles(TILE).map(|tile| swing(self, tile) - factor * swing(other, tile));
        Estimate { value, error: swings.map(|swing| swing * swing).sum::<f64>().sqrt() }
    }

    /// This total over the other's. It is 0 for no crawl, and never infinite.
    pub fn over(&self, other: &Self) -> Estimate {
        let (above, below) = (self.total(), other.total());
        let below = below.value.max(below.error).max(1e-12 * above.value).max(1e-300);
        let value = above.value / below;
        Estimate { value, error: self.excess(value, other).error / below }
    }
}

pub(super) fn sum_in(plane: &Plane, rect: Rect) -> f64 {
    (rect.y0..rect.y1).map(|y| sum(&plane.row(y)[rect.x0..rect.x1])).sum()
}

/// For each pixel, the population covariance over the phases.
fn covariance(first: &[Plane], second: &[Plane], smoothing: Option<&Kernel>) -> Plane {
    thread_local!(static SCRATCH: RefCell<[Vec<f32>; 2]> = RefCell::default());
    let share = 1.0 / first.len() as f32;
    Plane::from_rows(first[0].size(), |y, out| {
        SCRATCH.with_borrow_mut(|[first_rows, second_rows]| {
            deviations(first, y, smoothing, first_rows);
            let second_rows = if std::ptr::eq(first, second) {
                &*first_rows
            } else {
                deviations(second, y, smoothing, second_rows);
                second_rows
            };
            for (a, b) in first_rows.chunks(out.len()).zip(second_rows.chunks(out.len())) {
                out.iter_mut().zip(a).zip(b).for_each(|((out, a), b)| *out += share * a * b);
            }
        });
    })
}

/// Row `y` of every phase, less the mean of those rows.
fn deviations(frames: &[Plane], y: usize, smoothing: Option<&Kernel>, rows: &mut Vec<f32>) {
    if let Some(kernel) = smoothing {
        smoothed_rows(frames, y, kernel, rows);
    } else {
        rows.clear();
        frames.iter().for_each(|frame| rows.extend_from_slice(frame.row(y)));
    }
    let (width, share) = (frames[0].size()[0], 1.0 / frames.len() as f32);
    let mut mean = vec![0.0; width];
    weighted_sum(&mut mean, rows.chunks(width).map(|row| (share, row)));
    for row in rows.chunks_mut(width) {
        row.iter_mut().zip(&mean).for_each(|(value, mean)| *value -= mean);
    }
}
