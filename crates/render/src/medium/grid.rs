//! Media whose coefficients are stored on grids.

use std::fmt;
use std::sync::Arc;

use glam::{DAffine3, DVec3, USizeVec3};
use pathscope_events::Rgb;

use super::coefficients::Coefficients;

/// Greys or colours at the centres of the voxels that fill the unit cube, with x running fastest.
pub struct Grid {
    pub(super) size: USizeVec3,
    channels: usize,
    values: Vec<f32>,
}

impl Grid {
    /// A grid with one or three values for each voxel. They must be finite and not negative.
    pub fn new(size: [usize; 3], values: Vec<f32>) -> Result<Self, String> {
        let voxels = size.iter().fold(1, |product: usize, &n| product.saturating_mul(n));
        let Some(channels) =
            [1, 3].into_iter().find(|&c| voxels > 0 && voxels.checked_mul(c) == Some(values.len()))
        else {
            let ([x, y, z], count) = (size, values.len());
            return Err(format!("a grid of {x} x {y} x {z} voxels cannot have {count} values"));
        };
        if let Some(index) = values.iter().position(|value| !(0.0..f32::INFINITY).contains(value)) {
            return Err(format!("value {index} of the grid is {}", values[index]));
        }
        Ok(Self { size: size.into(), channels, values })
    }

    #[inline]
    pub(super) fn voxel(&self, x: usize, y: usize, z: usize) -> Rgb {
        let index = (z * self.size.y + y) * self.size.x + x;
        if self.channels == 1 {
            return Rgb::splat(self.values[index].into());
        }
        glam::Vec3::from_slice(&self.values[3 * index..]).as_dvec3()
    }

    /// The voxels whose centres are below and above a point, and how far it is between them.
    #[inline]
    fn around(&self, point: DVec3) -> (USizeVec3, USizeVec3, DVec3) {
        let last = self.size - 1;
        let place = (point * self.size.as_dvec3() - 0.5).clamp(DVec3::ZERO, last.as_dvec3());
        let low = place.as_usizevec3();
        (low, (low + 1).min(last), place - low.as_dvec3())
    }

    pub(super) fn at(&self, point: DVec3, nearest: bool) -> Rgb {
        let (low, high, share) = self.around(point);
        let share = if nearest { share.map(|s| f64::from(s >= 0.5)) } else { share };
        let line = |y, z| self.voxel(low.x, y, z).lerp(self.voxel(high.x, y, z), share.x);
        let plane = |z| line(low.y, z).lerp(line(high.y, z), share.y);
        plane(low.z).lerp(plane(high.z), share.z)
    }

    /// The least and the largest value of each channel that [`Self::at`] can give between two corners.
    pub(super) fn range(&self, from: DVec3, to: DVec3) -> [Rgb; 2] {
        let (low, high) = (self.around(from).0, self.around(to).1);
        let rows = (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| (y, z)));
        range_of(rows.flat_map(|(y, z)| (low.x..=high.x).map(move |x| self.voxel(x, y, z))))
    }
}

/// The least and the largest of each channel.
#[inline]
pub(super) fn range_of(values: impl IntoIterator<Item = Rgb>) -> [Rgb; 2] {
    let widen = |[least, largest]: [Rgb; 2], value| [least.min(value), largest.max(value)];
    values.into_iter().fold([Rgb::INFINITY, Rgb::ZERO], widen)
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({})", self.size)
    }
}

/// A grid in the world.
#[derive(Clone, Debug)]
pub struct Volume {
    /// The values.
    pub grid: Arc<Grid>,
    /// Where the grid's unit cube is.
    pub to_world: DAffine3,
    /// Whether to take the nearest voxel rather than blend eight.
    pub nearest: bool,
}

/// Smoke or a cloud. There is nothing outside the density's cube.
#[derive(Clone, Debug)]
pub struct GridMedium {
    /// A factor on the extinction.
    pub density: Volume,
    /// The extinction and albedo where both grids are 1.
    pub coefficients: Coefficients,
    /// A factor on the albedo.
    pub albedo: Option<Volume>,
}
