//! FLIP, the difference that a viewer sees when two pictures alternate.
//!
//! It follows Andersson and others: "FLIP: A Difference Evaluator for Alternating Images" (2020) and
//! "Visualizing Errors in Rendered High Dynamic Range Images" (2021).

mod color;
mod eye;

use crate::srgb::luminance;
use crate::{Error, Frame, Plane};
use eye::{Eye, Opponents};

/// The ACES curve, as a ratio of two quadratics, after an exposure of 0.6.
const ACES_ABOVE: [f32; 2] = [0.6 * 0.6 * 2.51, 0.6 * 0.03];
const ACES_BELOW: [f32; 3] = [0.6 * 0.6 * 2.43, 0.6 * 0.59, 0.14];
/// The exposures run from where the brightest pixel shows this bright to where the median does.
const BRIGHT: f32 = 0.85;

/// The perceived difference of two pictures, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flip {
    /// The mean of the map.
    pub mean: f64,
    /// The error of each pixel.
    pub map: Plane,
}

impl Flip {
    /// The usual pixels per degree of view: a 4K screen, 0.7 m wide, from 0.7 m.
    pub const PIXELS_PER_DEGREE: f64 = 3840.0 * std::f64::consts::PI / 180.0;

    /// LDR-FLIP, for pictures as a screen shows them. Floats are clamped to 0 to 1.
    /// `pixels_per_degree` is kept within 1 to 1,000.
    pub fn ldr(reference: &Frame, test: &Frame, pixels_per_degree: f64) -> Result<Self, Error> {
        crate::error::same_size(reference.size(), test.size())?;
        let show = |frame: &Frame| {
            Opponents::new(frame.size()[0], &frame.linear(), |value| light(value).min(1.0))
        };
        let (expected, found) = rayon::join(|| show(reference), || show(test));
        Ok(Self::new(Eye::new(pixels_per_degree).errors(&expected, &found)))
    }

    /// HDR-FLIP: each pixel's largest error over the exposures that the reference calls for.
    pub fn hdr(reference: &Frame, test: &Frame, pixels_per_degree: f64) -> Result<Self, Error> {
        crate::error::same_size(reference.size(), test.size())?;
        let (size, eye) = (reference.size(), Eye::new(pixels_per_degree));
        let (reference, test) = (reference.linear(), test.linear());
        let mut worst = Plane::from_rows(size, |_, _| ());
        for gain in exposures(&reference).map(f32::exp2) {
            let show = |pixels| Opponents::new(size[0], pixels, |value| aces(gain * value));
            let (expected, found) = rayon::join(|| show(&reference), || show(&test));
            worst = worst.zip(&eye.errors(&expected, &found), f32::max);
        }
        Ok(Self::new(worst))
    }

    fn new(map: Plane) -> Self {
        Self { mean: map.mean(), map }
    }
}

/// What is negative or NaN shows as black, and what is infinite as very bright.
#[inline]
fn light(value: f32) -> f32 {
    if value > 0.0 { value.min(1e18) } else { 0.0 }
}

/// The curve rises again below 0, so negative light shows, as it does in the authors' program.
#[inline]
fn aces(value: f32) -> f32 {
    let ([a, b], [c, d, e], x) = (ACES_ABOVE, ACES_BELOW, value.clamp(-1e6, 1e6));
    light(x * (a * x + b) / (x * (c * x + d) + e)).min(1.0)
}

/// In stops, about one apart.
fn exposures(reference: &[[f32; 3]]) -> impl Iterator<Item = f32> {
    let levels = reference.iter().map(|&pixel| luminance(pixel));
    let mut levels: Vec<f32> =
        levels.map(|level| if level.is_finite() { level } else { 0.0 }).collect();
    let brightest = levels.iter().copied().fold(f32::EPSILON, f32::max);
    let middle = levels.len() / 2;
    let median = levels.select_nth_unstable_by(middle, f32::total_cmp).1.max(f32::EPSILON);

    // Where the curve reaches BRIGHT, as the positive root of a quadratic.
    let a = ACES_ABOVE[0] - BRIGHT * ACES_BELOW[0];
    let (b, c) = (ACES_ABOVE[1] - BRIGHT * ACES_BELOW[1], -BRIGHT * ACES_BELOW[2]);
    let input = (-b + (b * b - 4.0 * a * c).sqrt()) / (2.0 * a);

    let (first, last) = ((input / brightest).log2(), (input / median).log2());
    let count = (last - first).ceil().max(2.0);
    (0..count as u32).map(move |index| first + (last - first) * index as f32 / (count - 1.0))
}
