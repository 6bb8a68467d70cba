//! A noisy picture, with what is known of its noise.

use crate::frame::finite;
use crate::srgb::luminance;
use crate::{Error, Frame, Plane};

/// A Monte Carlo picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    pub(super) frame: Frame,
    /// Of each pixel's luminance.
    pub(super) variance: Option<Plane>,
    /// The highest code, if it was stored as integers.
    pub(super) most_code: Option<f32>,
}

impl Estimate {
    /// One picture, whose noise is not known.
    pub fn new(frame: Frame) -> Self {
        Self { most_code: frame.most_code(), frame, variance: None }
    }

    /// One picture, and the variance of each channel of each pixel's value.
    pub fn with_variance(frame: Frame, variance: &Frame) -> Result<Self, Error> {
        crate::error::same_size(frame.size(), variance.size())?;
        // The channels of a sample rise and fall together, so their deviations add up.
        let of_luminance =
            |pixel: [f32; 3]| luminance(pixel.map(|it| finite(it).abs().sqrt())).powi(2);
        let variance = Plane::of(frame.size()[0], &variance.linear(), of_luminance);
        Ok(Self { variance: Some(variance), ..Self::new(frame) })
    }

    /// The mean of pictures that differ only in their seeds. Their scatter gives its variance.
    pub fn of_seeds(first: Frame, others: &[Frame]) -> Result<Self, Error> {
        others.iter().try_for_each(|other| crate::error::same_size(first.size(), other.size()))?;
        if others.is_empty() {
            return Ok(Self::new(first));
        }
        let all: Vec<_> = [&first].into_iter().chain(others).map(Frame::linear).collect();
        let (size @ [width, height], count) = (first.size(), all.len() as f32);
        let mean_of = |index: usize| {
            [0, 1, 2].map(|channel| all.iter().map(|it| it[index][channel]).sum::<f32>() / count)
        };
        let mean: Vec<_> = (0..width * height).map(mean_of).collect();
        let variance = Plane::from_fn(size, |x, y| {
            let level = |pixels: &[[f32; 3]]| luminance(pixels[y * width + x].map(finite));
            let squares = all.iter().map(|it| (level(it) - level(&mean)).powi(2));
            squares.sum::<f32>() / (count * (count - 1.0))
        });
        let most_code = others.iter().chain([&first]).filter_map(Frame::most_code).reduce(f32::min);
        Ok(Self { frame: Frame::from_floats(width, mean)?, variance: Some(variance), most_code })
    }

    /// The picture.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Whether the variance of its pixels is known.
    pub fn has_variance(&self) -> bool {
        self.variance.is_some()
    }
}
