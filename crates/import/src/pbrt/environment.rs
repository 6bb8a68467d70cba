//! Resamples pbrt's environment maps into our latitude-longitude layout.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DVec2, DVec3, Vec4};
use pathscope_events::luminance;
use pathscope_render::Image;
use rayon::prelude::*;

/// From our map's space to that of pbrt's light, where the pole is +z and columns run from +x to +y.
pub(super) const TO_LIGHT: DMat3 = DMat3::from_cols(DVec3::Y, DVec3::Z, DVec3::NEG_X);

/// Enough rows to keep the texels of a small map apart, and few enough to bound a large one's memory.
const LEAST_ROWS: usize = 128;
const MOST_ROWS: usize = 2048;

/// From version 3's layout, whose first and last rows are half a texel from the poles.
pub(super) fn from_lat_long(source: &Image) -> Image {
    let height = source.height();
    // With twice the rows, each of the source's is kept as it is.
    let steps = if 2 * height <= MOST_ROWS { 2 * height } else { height };
    image(source.width(), steps, |x, y| {
        let place = (y as f32 * height as f32 / steps as f32 - 0.5).max(0.0);
        let texel = |row: usize| source.texel(x, row.min(height - 1));
        texel(place as usize).lerp(texel(place as usize + 1), place.fract())
    })
}

/// From version 4's equal-area octahedral square (Clarberg 2008). Each texel is the mean of several
/// lookups, so that a small sun keeps its energy.
pub(super) fn from_equal_area(source: &Image) -> Image {
    let side = source.width();
    let steps = side.clamp(LEAST_ROWS, MOST_ROWS);
    let lookups = 3 * side.div_ceil(steps);
    let fraction = |index: usize| (index as f64 + 0.5) / lookups as f64;
    // A column is a line from the square's centre to its inner diamond, and a row a way along it.
    let spokes: Vec<_> =
        (0..2 * steps * lookups).map(|i| spoke(fraction(i) / (2 * steps) as f64)).collect();
    let heights: Vec<_> = (0..(steps + 1) * lookups)
        .map(|i| libm::cos(PI * (fraction(i) - 0.5) / steps as f64))
        .map(|z| ((1.0 - z.abs()).sqrt(), z < 0.0))
        .collect();
    image(2 * steps, steps, |x, y| {
        let mut sum = Vec4::ZERO;
        for &(radius, is_below) in &heights[y * lookups..][..lookups] {
            for &spoke in &spokes[x * lookups..][..lookups] {
                let above = spoke * radius;
                // The lower hemisphere is folded out into the corners.
                let below = (1.0 - DVec2::new(above.y, above.x).abs()).copysign(spoke);
                let place = (if is_below { below } else { above } + 1.0) * 0.5 * side as f64;
                sum += source
                    .texel((place.x as usize).min(side - 1), (place.y as usize).min(side - 1));
            }
        }
        sum / (lookups * lookups) as f32
    })
}

/// The point of the diamond |x| + |y| = 1 that is this share of the way round from +x.
fn spoke(turns: f64) -> DVec2 {
    let quarters = 4.0 * turns;
    let along = DVec2::new(1.0 - quarters.fract(), quarters.fract());
    (0..quarters as usize).fold(along, |point, _| point.perp())
}

/// What the upper half of a map in our layout gives a level surface.
pub(super) fn illuminance(map: &Image) -> f64 {
    let step = PI / (map.height() - 1) as f64;
    let row = |y: usize| {
        let sum: DVec3 = (0..map.width()).map(|x| map.texel(x, y).truncate().as_dvec3()).sum();
        let (sin, cos) = libm::sincos(y as f64 * step);
        luminance(sum) * sin * cos.max(0.0)
    };
    (0..map.height()).map(row).sum::<f64>() * step * TAU / map.width() as f64
}

/// An image with `steps` steps from the row on one pole to the row on the other.
fn image(width: usize, steps: usize, texel: impl Fn(usize, usize) -> Vec4 + Sync) -> Image {
    let texels =
        (0..width * (steps + 1)).into_par_iter().map(|i| texel(i % width, i / width).into());
    Image::from_floats(width, texels.collect()).expect("the texels fill whole rows")
}
