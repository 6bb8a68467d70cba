//! An image of the light that comes from far away.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DMat3, DVec2};
use pathscope_events::{Rgb, luminance};
use rayon::prelude::*;

use crate::image::Image;
use crate::lanes::{Float, Lanes, Vec3};
use crate::math::floor;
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
    pub cells: DVec2,
    pub rows: DiscreteDistribution,
    pub columns: Vec<DiscreteDistribution>,
}

impl EnvironmentMap {
    /// `to_world` must be a rotation or a mirroring.
    pub fn new(image: Arc<Image>, scale: Rgb, to_world: DMat3) -> Self {
        let (width, height) = (image.width(), (image.height() - 1).max(1));
        let sin = |y: usize| libm::sin(PI * (y as f64 + 0.5) / height as f64);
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

    /// The place of a direction in units of cells, and the sine of its angle from the pole.
    #[inline(always)]
    pub fn place<L: Lanes>(&self, direction: Vec3<L>) -> ([Float<L>; 2], Float<L>) {
        let DMat3 { x_axis, y_axis, z_axis } = self.to_world;
        let (x, y, z) = (
            direction.dot(x_axis.into()),
            direction.dot(y_axis.into()),
            direction.dot(z_axis.into()),
        );
        let sin = (x * x + z * z).sqrt();
        ([x.atan2(-z) * (self.cells.x / TAU) - 0.5, sin.atan2(y) * (self.cells.y / PI)], sin)
    }

    /// The reverse of [`Self::place`].
    #[inline(always)]
    pub fn direction<L: Lanes>(&self, [x, y]: [Float<L>; 2]) -> (Vec3<L>, Float<L>) {
        let turns = (x + 0.5) * (1.0 / self.cells.x);
        let (across, along) = (turns - turns.gt(1.0).keep(Float::from(1.0))).sin_cos_turns();
        let (sin, cos) = (y * (0.5 / self.cells.y)).sin_cos_turns();
        let DMat3 { x_axis, y_axis, z_axis } = self.to_world;
        let direction = Vec3::from(x_axis) * (sin * across) + Vec3::from(y_axis) * cos
            - Vec3::from(z_axis) * (sin * along);
        (direction, sin)
    }

    /// The column and the row of the cell that holds a place, and the place within it.
    #[inline(always)]
    pub fn cell(&self, place: DVec2) -> ([usize; 2], DVec2) {
        let (column, y) = (floor(place.x), (place.y as u32 as usize).min(self.columns.len() - 1));
        let x = if column < 0 { column + self.image.width() as i64 } else { column } as usize;
        ([x.min(self.image.width() - 1), y], place - DVec2::new(column as f64, y as f64))
    }

    #[inline(always)]
    pub fn prefetch(&self, [x, y]: [usize; 2]) {
        self.image.prefetch(x, y);
    }

    /// The radiance at a place in a cell.
    #[inline(always)]
    pub fn radiance(&self, [x, y]: [usize; 2], within: DVec2) -> Rgb {
        blend(&self.image, x, y, within) * self.scale
    }

    /// What turns a density by cells into one by solid angle.
    #[inline(always)]
    pub fn jacobian<L: Lanes>(&self, sin: Float<L>) -> Float<L> {
        self.cells.element_product() / (2.0 * PI * PI) / sin.max(1e-12)
    }
}

#[inline(always)]
fn blend(image: &Image, x: usize, y: usize, within: DVec2) -> Rgb {
    let right = if x + 1 == image.width() { 0 } else { x + 1 };
    image.blend([x, right], [y, (y + 1).min(image.height() - 1)], within.x, within.y).truncate()
}
