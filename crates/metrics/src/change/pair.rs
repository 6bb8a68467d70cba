//! Two pictures in the one form that the tests read.

use glam::{Vec3, Vec4};
use rayon::prelude::*;

use super::Estimate;
use crate::frame::{LARGEST_HALF, finite};
use crate::srgb::luminance;
use crate::{Error, Plane, Rect};

/// The lane of a pixel that holds its luminance, after red, green and blue.
pub(super) const LUMINANCE: usize = 3;
/// Beyond this, the cubes of relative values would overflow.
const LARGEST_VALUE: f32 = 1e12;
/// A change to what is darker than this share of the typical level counts for less.
const DARK: f32 = 0.02;

/// The reference, and then the picture that is tested.
#[derive(Clone)]
pub(super) struct Pair {
    pub size: [usize; 2],
    /// Linear and finite.
    pub pixels: [Vec<Vec4>; 2],
    pub variance: [Option<Plane>; 2],
    pub rounding: Rounding,
    /// Keeps relative values finite where a picture is black.
    pub dark: f32,
    /// The pixels that are NaN or infinite in only one picture, or all if none is finite. They are made equal.
    pub non_finite: usize,
}

/// How the coarser of the two files stores values.
#[derive(Clone, Copy)]
pub(super) enum Rounding {
    /// Floats, with this relative error.
    Relative(f32),
    /// sRGB up to this code, clipped at white.
    Codes(f32),
}

impl Rounding {
    /// Floats too are often clipped at white before they are encoded.
    pub fn may_have_clipped(self, pixel: Vec4) -> bool {
        let over = pixel.max_element() - 1.0;
        if let Self::Codes(_) = self { over >= 0.0 } else { over.abs() < 1e-6 }
    }

    /// How far apart it can leave two equal values of this level.
    pub fn slack(self, level: Vec4) -> Vec4 {
        match self {
            // The channels of a Radiance file share their exponent.
            Self::Relative(error) => Vec4::splat(error * level.max_element()),
            // Half a code, times a bound on the slope of the sRGB curve.
            Self::Codes(most) => level.map(|it| (2.3 * it.sqrt()).max(0.08)) * 0.5 / most,
        }
    }
}

impl Pair {
    pub fn new(reference: &Estimate, test: &Estimate) -> Result<Self, Error> {
        let size = reference.frame.size();
        crate::error::same_size(size, test.frame.size())?;
        let (first, second) = (reference.frame.linear(), test.frame.linear());
        let most_code = [reference, test].iter().filter_map(|it| it.most_code).reduce(f32::min);
        let rounding = most_code.map_or_else(
            || Rounding::Relative(float_error(&first).max(float_error(&second))),
            Rounding::Codes,
        );
        let (least, most) = most_code.map_or((-LARGEST_VALUE, LARGEST_VALUE), |_| (0.0, 1.0));
        let usable = |pixel: [f32; 3]| with_luminance(pixel.map(|it| it.clamp(least, most)));
        let both = first.par_iter().zip(second.par_iter());
        let equalled = |(a, b): (&[f32; 3], &[f32; 3])| {
            let are_numbers = [0, 1, 2].map(|it| a[it].is_finite() && b[it].is_finite());
            let of = |own: &[f32; 3]| {
                usable([0, 1, 2].map(|it| if are_numbers[it] { own[it] } else { finite(a[it]) }))
            };
            (of(a), of(b))
        };
        let (first_pixels, second_pixels) = both.clone().map(equalled).unzip();
        let is_sun = |value: f32| value >= most.min(0.5 * LARGEST_HALF);
        let is_mismatch = |(&a, &b): (&f32, &f32)| {
            let is_alike = a == b || a.is_nan() && b.is_nan() || is_sun(a) && is_sun(b);
            !(a.is_finite() && b.is_finite() || is_alike)
        };
        let non_finite = match first.iter().any(|pixel| Vec3::from(*pixel).is_finite()) {
            true => both.filter(|(a, b)| a.iter().zip(*b).any(is_mismatch)).count(),
            false => first.len(),
        };
        let pixels = [first_pixels, second_pixels];
        let variance = [reference.variance.clone(), test.variance.clone()];
        Ok(Self {
            size,
            dark: DARK * typical_level(&pixels),
            pixels,
            variance,
            rounding,
            non_finite,
        })
    }

    pub fn area(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn frame(&self) -> Rect {
        Rect { x0: 0, y0: 0, x1: self.size[0], y1: self.size[1] }
    }

    /// The index of each pixel in a rectangle.
    pub fn indices(&self, rect: Rect) -> impl Iterator<Item = usize> + Clone + use<> {
        let width = self.size[0];
        (rect.y0..rect.y1).flat_map(move |y| y * width + rect.x0..y * width + rect.x1)
    }

    /// The pixels up to `radius` from a rectangle.
    pub fn around(&self, Rect { x0, y0, x1, y1 }: Rect, radius: usize) -> Rect {
        let [width, height] = self.size;
        let (x0, y0) = (x0.saturating_sub(radius), y0.saturating_sub(radius));
        Rect { x0, y0, x1: (x1 + radius).min(width), y1: (y1 + radius).min(height) }
    }

    /// The rectangle of one pixel.
    pub fn pixel(&self, index: usize) -> Rect {
        let (x, y) = (index % self.size[0], index / self.size[0]);
        Rect { x0: x, y0: y, x1: x + 1, y1: y + 1 }
    }

    /// The luminance of a pixel in each picture.
    #[inline]
    pub fn levels(&self, index: usize) -> [f32; 2] {
        [self.pixels[0][index].w, self.pixels[1][index].w]
    }

    /// Measures each tile on all cores. The results are in order, so sums of them are repeatable.
    pub fn map_tiles<T: Send>(&self, side: usize, measure: impl Fn(Rect) -> T + Sync) -> Vec<T> {
        self.frame().tiles(side).collect::<Vec<_>>().par_iter().map(|tile| measure(*tile)).collect()
    }

    /// A thousand or two tiles from all over the frame, or all that a small one has.
    pub fn sample_tiles(&self) -> impl Iterator<Item = Rect> + use<> {
        const SIDE: usize = 8;
        const TILES: usize = 1024;
        self.frame().tiles(SIDE).step_by((self.area() / (SIDE * SIDE * TILES)) | 1)
    }

    /// How many pixels are not equal, and the box around them.
    pub fn unequal(&self) -> (usize, Option<Rect>) {
        let (mut count, mut bounds) = (0, None);
        let rows = self.pixels[0].chunks(self.size[0]).zip(self.pixels[1].chunks(self.size[0]));
        for (y, (a, b)) in rows.enumerate() {
            let mut unequal = (0..a.len()).filter(|&x| a[x] != b[x]);
            count += unequal.clone().count();
            let Some(first) = unequal.next() else { continue };
            let (x1, y1) = (unequal.next_back().unwrap_or(first) + 1, y + 1);
            let old = bounds.unwrap_or(Rect { x0: first, y0: y, x1, y1 });
            bounds = Some(Rect { x0: old.x0.min(first), x1: old.x1.max(x1), y1, ..old });
        }
        (count, bounds)
    }
}

#[inline]
pub(super) fn with_luminance(pixel: [f32; 3]) -> Vec4 {
    Vec3::from(pixel).extend(luminance(pixel))
}

/// The bits that no value uses tell a half float or a Radiance file from a full float.
fn float_error(pixels: &[[f32; 3]]) -> f32 {
    const RADIANCE: u32 = 16;
    const HALF: u32 = 13;
    let used = pixels.as_flattened().iter().fold(0, |bits, value| bits | value.to_bits());
    (1 << used.trailing_zeros().clamp(HALF, RADIANCE)) as f32 * f32::EPSILON
}

/// The median of what is lit in some of the pixels.
fn typical_level(pixels: &[Vec<Vec4>; 2]) -> f32 {
    let both = pixels[0].iter().zip(&pixels[1]).step_by(pixels[0].len() / 10_000 + 1);
    let levels = both.map(|(a, b)| (a.w.abs() + b.w.abs()) / 2.0).filter(|level| *level > 0.0);
    quantile(levels.collect(), 0.5).unwrap_or(1.0).max(1e-12)
}

pub(super) fn quantile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    let index = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(index, f32::total_cmp).1)
}
