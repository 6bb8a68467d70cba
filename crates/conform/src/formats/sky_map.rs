//! A sloped sky as an environment map.

use std::f64::consts::PI;

use crate::scene::{Rgb, Sky};

/// The width and the texels of a map whose first and last rows are on the poles.
pub(crate) fn lat_long(sky: Sky) -> (usize, Vec<Rgb>) {
    const WIDTH: usize = 16;
    const STEPS: usize = 64;
    let row = |step| [sky.radiance((PI * step as f64 / STEPS as f64).cos()); WIDTH];
    (WIDTH, (0..=STEPS).flat_map(row).collect())
}

/// The same for pbrt's equal-area square, with up at its centre and down at its corners.
pub(super) fn equal_area(sky: Sky) -> (usize, Vec<Rgb>) {
    const SIDE: usize = 96;
    let from_centre = |index: usize| ((2 * index + 1) as f64 / SIDE as f64 - 1.0).abs();
    let texel = |index: usize| {
        let above_horizon = 1.0 - from_centre(index % SIDE) - from_centre(index / SIDE);
        sky.radiance((1.0 - (1.0 - above_horizon.abs()).powi(2)).copysign(above_horizon))
    };
    (SIDE, (0..SIDE * SIDE).map(texel).collect())
}

/// PFM has its bottom row first.
pub(super) fn pfm((width, texels): (usize, Vec<Rgb>)) -> Vec<u8> {
    let header = format!("PF\n{width} {}\n-1.0\n", texels.len() / width);
    let values = texels.chunks(width).rev().flatten().flat_map(|it| it.as_vec3().to_array());
    header.bytes().chain(values.flat_map(f32::to_le_bytes)).collect()
}
