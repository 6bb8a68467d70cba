//! The tests that the built-in materials and media must pass, for use on your own too.
//!
//! All are seeded, so they give the same answer each time.

mod chi_square;
mod material;
mod medium;
#[cfg(test)]
mod tests;

use pathscope_events::Rgb;

#[cfg(test)]
pub(crate) use chi_square::{chi_square, directions};
pub use material::{furnace, material, reciprocity, sampling};
pub use medium::medium;

/// What a test found to be wrong.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Failure(String);

impl Failure {
    fn new(message: String) -> Self {
        Self(message)
    }

    fn at(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

/// The mean of many colours and its standard error.
fn estimate(count: u32, mut sample: impl FnMut() -> Rgb) -> (Rgb, Rgb) {
    let (mut sum, mut squares) = (Rgb::ZERO, Rgb::ZERO);
    for value in (0..count).map(|_| sample()) {
        sum += value;
        squares += value * value;
    }
    let count = f64::from(count);
    let mean = sum / count;
    (mean, ((squares / count - mean * mean) / count).map(crate::math::safe_sqrt))
}
