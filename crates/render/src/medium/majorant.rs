//! Majorants for a grid medium: bounds on its extinction along a ray.
//!
//! Tracking takes a step for each unit of optical depth under the majorant, so a loose one is slow.
//! Most of a grid is bounded by coarse cells. In a cell whose voxels differ too much for that, the
//! ray is bounded voxel by voxel, and by halving where even that is loose. So a dense voxel costs
//! nothing to a ray that passes beside it.

use std::array::from_fn;
use std::ops::ControlFlow;

use glam::{BVec3, DAffine3, DVec3, IVec3, USizeVec3};
use pathscope_events::Rgb;

use super::coefficients::Coefficients;
use super::dda::cells_along;
use super::grid::{GridMedium, Volume, range_of};
use super::tracking::{HeterogeneousMedium, MajorantSegment};
use crate::geometry::Ray;

/// A coarse cell covers about this many voxels along each axis.
const VOXELS_PER_CELL: usize = 8;
/// A cell is refined if a ray could expect more null collisions than this in it.
const MOST_NULL_COLLISIONS_IN_CELL: f64 = 32.0;
/// The same for a part of a ray between eight voxels. Halving it costs about as much as these.
const MOST_NULL_COLLISIONS_IN_SEGMENT: f64 = 4.0;

type Visit<'a, B> = &'a mut dyn FnMut(MajorantSegment) -> ControlFlow<B>;

/// A grid medium with a coarse grid of majorants.
#[derive(Debug)]
pub(super) struct MajorantGrid {
    pub medium: GridMedium,
    to_density: DAffine3,
    to_albedo: DAffine3,
    cells: IVec3,
    /// By cell. `None` where one majorant would be far too loose.
    majorants: Vec<Option<f64>>,
}

impl MajorantGrid {
    pub fn new(medium: GridMedium) -> Self {
        let Volume { grid, to_world, .. } = &medium.density;
        let cells = grid.size.map(|n| n.div_ceil(VOXELS_PER_CELL)).as_ivec3();
        let diagonal = (to_world.matrix3.abs() * cells.as_dvec3().recip()).length();
        let majorant = |index: i32| {
            let cell = IVec3::new(index, index / cells.x, index / (cells.x * cells.y)) % cells;
            let corner = |cell: IVec3| cell.as_dvec3() / cells.as_dvec3();
            let [least, largest] = extinctions(&medium, grid.range(corner(cell), corner(cell + 1)));
            ((largest - least) * diagonal <= MOST_NULL_COLLISIONS_IN_CELL).then_some(largest)
        };
        Self {
            majorants: (0..cells.element_product()).map(majorant).collect(),
            cells,
            to_density: to_world.inverse(),
            to_albedo: medium.albedo.as_ref().map_or(DAffine3::IDENTITY, |v| v.to_world.inverse()),
            medium,
        }
    }

    /// The ray in the space where the density's cube has this size.
    #[inline]
    fn scaled(&self, ray: &Ray, size: DVec3) -> Ray {
        Ray {
            origin: self.to_density.transform_point3(ray.origin) * size,
            direction: self.to_density.transform_vector3(ray.direction) * size,
        }
    }

    /// Bounds a span of a ray by the very voxels that it is made of.
    #[inline(never)]
    fn refine<B>(&self, ray: &Ray, span: [f64; 2], visit: Visit<'_, B>) -> ControlFlow<B> {
        let Volume { grid, nearest, .. } = &self.medium.density;
        let (counts, mut ray) = (grid.size.as_ivec3(), self.scaled(ray, grid.size.as_dvec3()));
        let voxel = |index: IVec3| {
            let USizeVec3 { x, y, z } = index.clamp(IVec3::ZERO, counts - 1).as_usizevec3();
            grid.voxel(x, y, z)
        };
        if *nearest {
            return cells_along(ray, counts, span).try_for_each(|(cell, [start, end])| {
                let [_, majorant] = extinctions(&self.medium, [voxel(cell); 2]);
                visit(MajorantSegment { start, end, majorant })
            });
        }
        // A blend has no kink between the centres of eight voxels, so those are the cells' corners.
        ray.origin += 0.5;
        cells_along(ray, counts + 1, span).try_for_each(|(cell, span)| {
            let corners = from_fn(|i| voxel(IVec3::select(is_upper(i), cell, cell - 1)));
            let within = Ray { origin: ray.origin - cell.as_dvec3(), ..ray };
            self.halve(&corners, &within, span, range_of(corners), visit)
        })
    }

    /// Halves a span of a ray in the unit cube, over which the blend of `corners` has this range,
    /// until its majorants are tight.
    fn halve<B>(
        &self,
        corners: &[Rgb; 8],
        ray: &Ray,
        [start, end]: [f64; 2],
        range: [Rgb; 2],
        visit: Visit<'_, B>,
    ) -> ControlFlow<B> {
        let ([least, majorant], middle) = (extinctions(&self.medium, range), start.midpoint(end));
        let is_loose = (majorant - least) * (end - start) > MOST_NULL_COLLISIONS_IN_SEGMENT;
        if !(is_loose && start < middle && middle < end) {
            return visit(MajorantSegment { start, end, majorant });
        }
        [[start, middle], [middle, end]].into_iter().try_for_each(|half| {
            // Within a box, a trilinear blend has its extremes at the corners.
            let [a, b] = half.map(|t| ray.at(t).clamp(DVec3::ZERO, DVec3::ONE));
            let values = (0..8).map(|i| trilinear(corners, DVec3::select(is_upper(i), b, a)));
            self.halve(corners, ray, half, range_of(values), visit)
        })
    }
}

impl HeterogeneousMedium for MajorantGrid {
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

    #[inline]
    fn for_each_segment<B>(
        &self,
        ray: &Ray,
        limit: f64,
        mut visit: impl FnMut(MajorantSegment) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let cells = self.cells;
        for (cell, [start, end]) in
            cells_along(self.scaled(ray, cells.as_dvec3()), cells, [0.0, limit])
        {
            match self.majorants[((cell.z * cells.y + cell.y) * cells.x + cell.x) as usize] {
                Some(majorant) => visit(MajorantSegment { start, end, majorant })?,
                None => self.refine(ray, [start, end], &mut visit)?,
            }
        }
        ControlFlow::Continue(())
    }
}

/// For each of two densities, the extinction of the channel that has most.
#[inline]
fn extinctions(medium: &GridMedium, densities: [Rgb; 2]) -> [f64; 2] {
    densities.map(|density| (density * medium.coefficients.extinction).max_element().min(f64::MAX))
}

/// Along which axes a corner of a cube is at the upper end. X runs fastest.
#[inline]
fn is_upper(corner: usize) -> BVec3 {
    BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0)
}

fn trilinear(corners: &[Rgb; 8], share: DVec3) -> Rgb {
    let line = |first: usize| corners[first].lerp(corners[first + 1], share.x);
    let plane = |first: usize| line(first).lerp(line(first + 2), share.y);
    plane(0).lerp(plane(4), share.z)
}
