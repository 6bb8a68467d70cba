//! The distance of a picture from a reference.

use crate::frame::finite;
use crate::{Error, Frame, Plane};

/// Keeps the relative error of black pixels finite.
const DARKEST_SQUARE: f64 = 0.01;

/// The distance of a picture from a reference.
///
/// Two float frames are compared in linear values. Otherwise the values are sRGB-encoded and from
/// 0 to 1. NaN counts as 0, and an overflow to infinity as the largest 16-bit float.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The mean absolute difference of the 8-bit R, G and B, out of 255.
    pub mad: f64,
    /// The root of the mean squared difference.
    pub rmse: f64,
    /// The mean of each squared difference over the reference's square plus 0.01.
    pub rel_mse: f64,
    /// The peak signal-to-noise ratio in decibels, for a peak of 1. It is infinite for equal frames.
    pub psnr: f64,
    /// The number of pixels that are NaN or infinite, in the reference and in the other frame.
    pub non_finite: [usize; 2],
}

impl Difference {
    /// Compares two frames of one size.
    pub fn between(reference: &Frame, test: &Frame) -> Result<Self, Error> {
        let mad = Self::mad(reference, test)?;
        let encoded;
        let [expected, found] = if reference.is_float() == test.is_float() {
            [reference.stored(), test.stored()]
        } else {
            encoded = [reference, test].map(|frame| frame.clone().into_bytes());
            encoded.each_ref().map(Frame::stored)
        };
        let (mut squares, mut relative) = (0.0, 0.0);
        for (&expected, &found) in expected.as_flattened().iter().zip(found.as_flattened()) {
            let [expected, found] = [expected, found].map(|value| f64::from(finite(value)));
            let square = f64::powi(found - expected, 2);
            squares += square;
            relative += square / (expected * expected + DARKEST_SQUARE);
        }
        let count = 3.0 * expected.len() as f64;
        Ok(Self {
            mad,
            rmse: (squares / count).sqrt(),
            rel_mse: relative / count,
            psnr: 10.0 * (count / squares).log10(),
            non_finite: [reference.non_finite(), test.non_finite()],
        })
    }

    /// The mean absolute difference alone, as a motion curve needs it.
    pub fn mad(first: &Frame, second: &Frame) -> Result<f64, Error> {
        crate::error::same_size(first.size(), second.size())?;
        let (first, second) = (first.bytes(), second.bytes());
        // Short sums fit 32 bits, which is several times as fast.
        let blocks = first.chunks(4096).zip(second.chunks(4096));
        let total: u64 = blocks.map(|(first, second)| u64::from(distance(first, second))).sum();
        Ok(total as f64 / (3 * first.len()) as f64)
    }

    /// The mean absolute difference of each pixel, out of 255.
    pub fn mad_map(first: &Frame, second: &Frame) -> Result<Plane, Error> {
        crate::error::same_size(first.size(), second.size())?;
        let (size, first, second) = (first.size(), first.bytes(), second.bytes());
        Ok(Plane::from_fn(size, |x, y| {
            distance(&[first[y * size[0] + x]], &[second[y * size[0] + x]]) as f32 / 3.0
        }))
    }
}

#[inline]
fn distance(first: &[[u8; 3]], second: &[[u8; 3]]) -> u32 {
    let pairs = first.as_flattened().iter().zip(second.as_flattened());
    pairs.map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
}
