//! Media whose coefficients are stored on grids.

use std::fmt;
use std::sync::Arc;

use glam::{DAffine3, DVec3, IVec3, USizeVec3};
use pathscope_events::Rgb;

use super::Coefficients;
use super::tracking::{Field, Stretch};
use crate::geometry::Ray;

/// A majorant covers about this many voxels along each axis.
const VOXELS_PER_CELL: usize = 8;

/// Greys or colours at the centres of the voxels that fill the unit cube, with x running fastest.
pub struct Grid {
    size: USizeVec3,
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
    fn voxel(&self, x: usize, y: usize, z: usize) -> Rgb {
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

    fn at(&self, point: DVec3, nearest: bool) -> Rgb {
        let (low, high, share) = self.around(point);
        let share = if nearest { share.map(|s| f64::from(s >= 0.5)) } else { share };
        let line = |y, z| self.voxel(low.x, y, z).lerp(self.voxel(high.x, y, z), share.x);
        let plane = |z| line(low.y, z).lerp(line(high.y, z), share.y);
        plane(low.z).lerp(plane(high.z), share.z)
    }

    /// The largest value of each channel that [`Self::at`] can give between two corners.
    pub(super) fn largest(&self, from: DVec3, to: DVec3) -> Rgb {
        let (low, high) = (self.around(from).0, self.around(to).1);
        let rows = (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| (y, z)));
        let voxels = rows.flat_map(|(y, z)| (low.x..=high.x).map(move |x| self.voxel(x, y, z)));
        voxels.fold(Rgb::ZERO, Rgb::max)
    }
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

/// A grid medium with a coarse grid of majorants.
#[derive(Debug)]
pub(super) struct Majorized {
    pub medium: GridMedium,
    to_density: DAffine3,
    to_albedo: DAffine3,
    cells: IVec3,
    majorants: Vec<f64>,
}

impl Majorized {
    pub fn new(medium: GridMedium) -> Self {
        let grid = &medium.density.grid;
        let cells = grid.size.map(|n| n.div_ceil(VOXELS_PER_CELL)).as_ivec3();
        let majorant = |index: i32| {
            let cell = IVec3::new(index, index / cells.x, index / (cells.x * cells.y)) % cells;
            let corner = |cell: IVec3| cell.as_dvec3() / cells.as_dvec3();
            (grid.largest(corner(cell), corner(cell + 1)) * medium.coefficients.extinction)
                .max_element()
        };
        Self {
            majorants: (0..cells.element_product()).map(majorant).collect(),
            cells,
            to_density: medium.density.to_world.inverse(),
            to_albedo: medium.albedo.as_ref().map_or(DAffine3::IDENTITY, |v| v.to_world.inverse()),
            medium,
        }
    }
}

impl Field for Majorized {
    fn at(&self, position: DVec3) -> Coefficients {
        let GridMedium { density, coefficients, albedo } = &self.medium;
        let look_up = |volume: &Volume, to_grid: &DAffine3| {
            volume.grid.at(to_grid.transform_point3(position), volume.nearest)
        };
        Coefficients {
            extinction: coefficients.extinction * look_up(density, &self.to_density),
            albedo: coefficients.albedo
                * albedo.as_ref().map_or(Rgb::ONE, |v| look_up(v, &self.to_albedo)),
        }
    }

    /// Steps from cell to cell (Amanatides and Woo 1987).
    fn stretches(&self, ray: &Ray, limit: f64) -> impl Iterator<Item = Stretch> {
        let size = self.cells.as_dvec3();
        let origin = self.to_density.transform_point3(ray.origin) * size;
        let direction = self.to_density.transform_vector3(ray.direction) * size;
        // A finite inverse keeps 0 x infinity out of the distances.
        let inverse = direction.map(|d| 1.0 / (d + 1e-150f64.copysign(d)));
        let (a, b) = (-origin * inverse, (size - origin) * inverse);
        let mut start = a.min(b).max_element().max(0.0);
        let exit = a.max(b).min_element().min(limit);

        let mut cell = (origin + direction * start).as_ivec3().clamp(IVec3::ZERO, self.cells - 1);
        let step = inverse.signum().as_ivec3();
        std::iter::from_fn(move || {
            let inside = cell.cmpge(IVec3::ZERO).all() && cell.cmplt(self.cells).all();
            (inside && start < exit).then(|| {
                let walls = ((cell + step.max(IVec3::ZERO)).as_dvec3() - origin) * inverse;
                let index = (cell.z * self.cells.y + cell.y) * self.cells.x + cell.x;
                let end = walls.min_element().clamp(start, exit);
                let stretch = Stretch { start, end, majorant: self.majorants[index as usize] };
                cell[walls.min_position()] += step[walls.min_position()];
                start = end;
                stretch
            })
        })
    }
}
