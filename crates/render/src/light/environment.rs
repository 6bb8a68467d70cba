//! An image of the light that comes from far away.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DMat3, DVec2, DVec3};
use pathscope_events::{Rgb, luminance};
use rayon::prelude::*;

use crate::image::Image;
use crate::math::{floor, safe_sqrt, sin_cos_turns};
use crate::sampling::DiscreteDistribution;

/// A latitude-longitude map with +y up, the seam at -z, and its first and last rows on the poles.
///
/// It is sampled by cells that lie between the centres of four texels, so that a cell is never
/// dark where the blended image is bright.
#[derive(Debug)]
pub(super) struct EnvironmentMap {
    pub image: Arc<Image>,
    pub scale: Rgb,
    pub to_world: DMat3,
    /// How many cells there are across and down.
    cells: DVec2,
    rows: DiscreteDistribution,
    columns: Vec<DiscreteDistribution>,
}

impl EnvironmentMap {
    /// `to_world` must be a rotation or a mirroring.
    pub fn new(image: Arc<Image>, scale: Rgb, to_world: DMat3) -> Self {
        let (width, height) = (image.width(), (image.height() - 1).max(1));
        let sin = |y: usize| sin_cos_turns(0.5 * (y as f64 + 0.5) / height as f64).0;
        let cells = |y| {
            let image = &image;
            (0..width)
                .map(move |x| luminance(blend(image, x, y, DVec2::splat(0.5)) * scale).max(0.0))
        };
        let sums: Vec<f64> =
            (0..height).into_par_iter().map(|y| cells(y).sum::<f64>() * sin(y)).collect();
        let mean = sums.iter().sum::<f64>() / ((0..height).map(sin).sum::<f64>() * width as f64);
        // Scattering finds the dim parts well enough, so light sampling favours those above the
        // mean (Karlik et al. 2019). It still reaches all, so that it works alone too.
        let weight = |brightness: f64| (brightness - mean).max(0.0) + 0.1 * brightness;
        let row = |y| {
            let sin = sin(y);
            DiscreteDistribution::new(cells(y).map(|cell| weight(cell) * sin))
        };
        let columns: Vec<_> = (0..height).into_par_iter().map(row).collect();
        let rows = DiscreteDistribution::new(columns.iter().map(DiscreteDistribution::total));
        Self {
            image,
            scale,
            to_world,
            cells: DVec2::new(width as f64, height as f64),
            rows,
            columns,
        }
    }

    pub fn is_black(&self) -> bool {
        self.rows.total() == 0.0
    }

    /// The radiance from a direction, and the solid-angle density of sampling it.
    pub fn evaluate(&self, direction: DVec3) -> (Rgb, f64) {
        let local = self.to_world.transpose_mul_vec3(direction);
        let u = libm::atan2(local.x, -local.z) / TAU;
        let v = libm::acos(local.y.clamp(-1.0, 1.0)) / PI;
        let place = DVec2::new(u, v) * self.cells - DVec2::new(0.5, 0.0);
        let (column, y) = (floor(place.x), (place.y as usize).min(self.columns.len() - 1));
        let x = column.rem_euclid(self.image.width() as i64) as usize;
        let within = place - DVec2::new(column as f64, y as f64);
        self.in_cell(x, y, within, safe_sqrt(1.0 - local.y * local.y))
    }

    /// A direction to the light, with what [`Self::evaluate`] gives for it.
    /// It gives none behind `normal`.
    #[inline(always)]
    pub fn sample(&self, normal: Option<DVec3>, mut random: DVec2) -> Option<(DVec3, (Rgb, f64))> {
        let y = self.rows.sample(&mut random.y);
        let x = self.columns[y].sample(&mut random.x);
        let uv = (DVec2::new(x as f64 + 0.5, y as f64) + random) / self.cells;
        let (across, along) = sin_cos_turns(if uv.x > 1.0 { uv.x - 1.0 } else { uv.x });
        let (sin, cos) = sin_cos_turns(0.5 * uv.y);
        let direction = self.to_world * DVec3::new(sin * across, cos, -sin * along);
        let is_behind = normal.is_some_and(|normal| normal.dot(direction) < 0.0);
        (!is_behind).then(|| (direction, self.in_cell(x, y, random, sin)))
    }

    fn in_cell(&self, x: usize, y: usize, within: DVec2, sin: f64) -> (Rgb, f64) {
        let chance = self.rows.pmf(y) * self.columns[y].pmf(x);
        let pdf = chance * self.cells.element_product() / (2.0 * PI * PI * sin.max(1e-12));
        (blend(&self.image, x, y, within) * self.scale, pdf)
    }
}

fn blend(image: &Image, x: usize, y: usize, within: DVec2) -> Rgb {
    let right = if x + 1 == image.width() { 0 } else { x + 1 };
    image.blend([x, right], [y, (y + 1).min(image.height() - 1)], within.x, within.y).truncate()
}
