//! What a medium was given.

use glam::DVec3;
use pathscope_events::Rgb;

use super::coefficients::Coefficients;
use super::definition::{Kind, Medium};
use super::grid::Volume;

/// The `extinction`, `albedo` and `g` of a medium. Those on grids are the largest that occur.
pub fn medium_parameters(medium: &Medium) -> Vec<(&'static str, Rgb)> {
    let largest = |volume: &Volume| volume.grid.range(DVec3::ZERO, DVec3::ONE)[1];
    let Coefficients { extinction, albedo } = match &medium.kind {
        Kind::Homogeneous(coefficients) => *coefficients,
        Kind::Grid(grid) => Coefficients::new(
            grid.medium.coefficients.extinction * largest(&grid.medium.density),
            grid.medium.coefficients.albedo * grid.medium.albedo.as_ref().map_or(Rgb::ONE, largest),
        ),
        Kind::Custom(_) => return Vec::new(),
    };
    vec![("extinction", extinction), ("albedo", albedo), ("g", Rgb::splat(medium.g))]
}
