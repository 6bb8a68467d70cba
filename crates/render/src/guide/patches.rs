//! Divides the surfaces of a scene into patches, each with a histogram of its own.

use std::array::from_fn;

use glam::{DVec3, U8Vec3};
use rayon::prelude::*;

use super::deposit::Deposit;
use super::face::Face;
use super::histogram::Histogram;

/// The cells along each side of the grid.
const CELLS: u8 = 32;
/// A patch with more deposits than this is cut in two.
const MOST_DEPOSITS: usize = 256;

/// Histograms for patches of surface. A patch is a box of cells, and the way that surfaces face.
#[derive(Debug, PartialEq)]
pub(crate) struct Guide {
    grid: CellGrid,
    /// The histogram of each face of each cell, or an index beyond them.
    patches: Vec<u16>,
    histograms: Vec<Histogram>,
}

impl Guide {
    /// `stops` are points on the surfaces that matter.
    pub fn new(stops: &[DVec3], deposits: &[Vec<Deposit>]) -> Self {
        let grid = CellGrid::around(stops);
        let of_face = |face: Face| {
            let own = deposits.iter().flatten().filter(|deposit| deposit.face == face);
            let mut own: Vec<_> =
                own.map(|deposit| (grid.cell(deposit.position), deposit)).collect();
            grid.split(face, [U8Vec3::ZERO, U8Vec3::splat(CELLS)], &mut own)
        };
        let found: Vec<_> = Face::ALL.into_par_iter().flat_map_iter(of_face).collect();
        let mut patches = vec![u16::MAX; Face::ALL.len() * usize::from(CELLS).pow(3)];
        for (index, ([low, high], histogram)) in (0..u16::MAX).zip(&found) {
            for (x, y) in (low.x..high.x).flat_map(|x| (low.y..high.y).map(move |y| (x, y))) {
                let first = CellGrid::index(U8Vec3::new(x, y, low.z), histogram.face);
                patches[first..][..usize::from(high.z - low.z)].fill(index);
            }
        }
        Self {
            grid,
            patches,
            histograms: found.into_iter().map(|(_, histogram)| histogram).collect(),
        }
    }

    /// `None` where the cosine does well enough.
    #[inline(always)]
    pub fn at(&self, position: DVec3, normal: DVec3) -> Option<&Histogram> {
        self.histograms.get(self.patch(position, Face::nearest(normal)))
    }

    #[inline(always)]
    fn patch(&self, position: DVec3, face: Face) -> usize {
        self.patches[CellGrid::index(self.grid.cell(position), face)].into()
    }

    /// The geometric mean of the gains where these deposits lie.
    pub fn gain(&self, deposits: &[Vec<Deposit>]) -> f64 {
        let logarithms: Vec<_> =
            self.histograms.iter().map(|it| libm::log(it.gain.into())).collect();
        let at = |deposit: &Deposit| {
            logarithms.get(self.patch(deposit.position, deposit.face)).unwrap_or(&0.0)
        };
        let count = deposits.iter().map(Vec::len).sum::<usize>().max(1);
        libm::exp(deposits.iter().flatten().map(at).sum::<f64>() / count as f64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct CellGrid {
    corner: DVec3,
    cells_per_unit: DVec3,
}

impl CellGrid {
    /// Leaves out the strays, so that a wide ground does not take all the cells.
    fn around(points: &[DVec3]) -> Self {
        let at_rank = |rank: usize| {
            DVec3::from(from_fn(|axis| {
                let mut values: Vec<_> = points.iter().map(|point| point[axis]).collect();
                if values.is_empty() {
                    0.0
                } else {
                    *values.select_nth_unstable_by(rank, f64::total_cmp).1
                }
            }))
        };
        let strays = points.len() / 100;
        let corner = at_rank(strays);
        let size = at_rank(points.len().saturating_sub(strays + 1)) - corner;
        let least = (0.01 * size.max_element()).max(f64::MIN_POSITIVE.sqrt());
        Self { corner, cells_per_unit: f64::from(CELLS) / size.max(DVec3::splat(least)) }
    }

    /// A point outside belongs to the nearest cell.
    #[inline(always)]
    fn cell(&self, position: DVec3) -> U8Vec3 {
        ((position - self.corner) * self.cells_per_unit)
            .min(DVec3::splat((CELLS - 1).into()))
            .as_u8vec3()
    }

    #[inline(always)]
    fn index(cell: U8Vec3, face: Face) -> usize {
        cell.to_array()
            .iter()
            .fold(face.index(), |index, &x| index * usize::from(CELLS) + usize::from(x))
    }

    /// Halves a box of cells along its longest side until each part has few deposits.
    fn split(
        &self,
        face: Face,
        [low, high]: [U8Vec3; 2],
        deposits: &mut [(U8Vec3, &Deposit)],
    ) -> Vec<([U8Vec3; 2], Histogram)> {
        let halves = (high - low) / 2;
        if deposits.len() <= MOST_DEPOSITS || halves == U8Vec3::ZERO {
            let histogram = Histogram::new(face, deposits.iter().map(|(_, deposit)| *deposit));
            return histogram.map(|histogram| ([low, high], histogram)).into_iter().collect();
        }
        let axis = (halves.as_dvec3() / self.cells_per_unit).max_position();
        let (middle, mut lower_end, mut upper_start) = (low[axis] + halves[axis], high, low);
        (lower_end[axis], upper_start[axis]) = (middle, middle);
        deposits.sort_by_key(|(cell, _)| cell[axis] >= middle);
        let (lower, upper) =
            deposits.split_at_mut(deposits.partition_point(|(cell, _)| cell[axis] < middle));
        let (mut found, more) = rayon::join(
            || self.split(face, [low, lower_end], lower),
            || self.split(face, [upper_start, high], upper),
        );
        found.extend(more);
        found
    }
}
