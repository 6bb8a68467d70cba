//! The cells that directions are counted in, and how many samples a density puts in each.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3};

use super::failure::Failure;
use crate::sampling::warp;

/// The equator, where many densities jump, is a border between rows.
pub const ROWS: usize = 16;
/// The cells of a row.
pub const COLUMNS: usize = 24;
const SIZE: DVec2 = DVec2::new(ROWS as f64, COLUMNS as f64);
const LAST_ROW: f64 = 1.0 - 1.0 / ROWS as f64;
const QUARTERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];

/// A patch with no more samples than this cannot show that its density was overlooked.
const FEW_SAMPLES: usize = 16;
/// A density that is wrong by a large factor would otherwise be refined without end.
const MOST_PATCHES: usize = 1 << 18;
const PATCHES_AT_ONCE: usize = 1 << 13;

/// Rings of cells around an axis. All rows but the last have one area.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    to_world: DMat3,
    /// The share of the sphere that the rows before the last one cover.
    cap: f64,
}

/// A rectangle within a cell, on the unit square that the cells are laid out on.
struct Patch {
    cell: usize,
    corner: DVec2,
    /// The samples in it, unless they are few.
    samples: Vec<DVec2>,
}

impl Cells {
    /// Cells of equal area around +z.
    pub(super) const EVEN: Self = Self { to_world: DMat3::IDENTITY, cap: LAST_ROW };

    /// Cells that close in on these directions. A small lamp would lie within one even cell.
    pub(super) fn around(directions: &[DVec3]) -> Self {
        let Some(axis) = directions.iter().sum::<DVec3>().try_normalize() else {
            return Self::EVEN;
        };
        let shares = directions.iter().map(|it| 0.25 * it.distance_squared(axis));
        let (cap, (x, y)) = (1.1 * shares.fold(1e-10, f64::max), axis.any_orthonormal_pair());
        if cap < 0.25 { Self { to_world: DMat3::from_cols(x, y, axis), cap } } else { Self::EVEN }
    }

    /// The direction in the middle of the first row.
    pub fn axis(&self) -> DVec3 {
        self.to_world.z_axis
    }

    /// The cosine with the axis at each border of a row, from 1 to -1.
    pub fn borders(&self) -> [f64; ROWS + 1] {
        std::array::from_fn(|row| 1.0 - 2.0 * self.share_above(row as f64 / ROWS as f64).0)
    }

    /// The index of the cell of a unit direction, row by row.
    pub(super) fn index(&self, direction: DVec3) -> usize {
        index(self.point(direction))
    }

    /// The share of the sphere above a height on the square, and its derivative.
    fn share_above(&self, height: f64) -> (f64, f64) {
        let (inner, outer) = (self.cap / LAST_ROW, (1.0 - self.cap) / (1.0 - LAST_ROW));
        match height < LAST_ROW {
            true => (height * inner, inner),
            false => (self.cap + (height - LAST_ROW) * outer, outer),
        }
    }

    fn point(&self, direction: DVec3) -> DVec2 {
        let DVec3 { x, y, z } = self.to_world.transpose() * direction;
        let share = 0.5 * (1.0 - z);
        let height = match share < self.cap {
            true => share / self.cap * LAST_ROW,
            false => LAST_ROW + (share - self.cap) / (1.0 - self.cap) * (1.0 - LAST_ROW),
        };
        DVec2::new(height, (libm::atan2(y, x) / TAU).rem_euclid(1.0))
    }

    /// How many of `drawn` samples a solid-angle density puts in each cell, by adaptive quadrature.
    /// The samples show where a peak is too narrow for the first rules to meet it.
    pub(super) fn expect(
        &self,
        (samples, drawn): (&[DVec3], usize),
        pdf: impl Fn(&[DVec3]) -> Vec<f64>,
    ) -> Result<Vec<f64>, Failure> {
        let whole = |cell: usize| {
            let corner = DVec2::new((cell / COLUMNS) as f64, (cell % COLUMNS) as f64) / SIZE;
            Patch { cell, corner, samples: Vec::new() }
        };
        let mut patches: Vec<_> = (0..ROWS * COLUMNS).map(whole).collect();
        for point in samples.iter().map(|it| self.point(*it)) {
            patches[index(point)].samples.push(point);
        }
        let (mut expected, mut size) = (vec![0.0; ROWS * COLUMNS], 1.0 / SIZE);
        for depth in 0.. {
            let mut finer = Vec::new();
            for chunk in patches.chunks(PATCHES_AT_ONCE) {
                if depth < 2 {
                    finer.extend(chunk.iter().flat_map(|patch| patch.split(size)));
                    continue;
                }
                for (patch, masses) in chunk.iter().zip(self.masses(chunk, size, &pdf)?) {
                    let [gauss, corners] = masses.map(|it| drawn as f64 * it.iter().sum::<f64>());
                    // To a small part of one sample, or near an edge to about one.
                    let slack = if depth < 8 { 0.05 } else { 1.0 };
                    // The edge of an even density can cut both rules in half.
                    let has_edge = masses[1].contains(&0.0) && corners >= slack;
                    let is_overlooked =
                        patch.samples.len() as f64 > FEW_SAMPLES as f64 + 2.0 * gauss;
                    let is_rough = has_edge || is_overlooked || (gauss - corners).abs() >= slack;
                    if is_rough && depth < 20 && finer.len() < MOST_PATCHES {
                        finer.extend(patch.split(size));
                    } else {
                        expected[patch.cell] += gauss;
                    }
                }
            }
            if finer.is_empty() {
                break;
            }
            (patches, size) = (finer, 0.5 * size);
        }
        Ok(expected)
    }

    /// The terms of two rules for each patch, which disagree where the density bends or jumps.
    fn masses(
        &self,
        patches: &[Patch],
        size: DVec2,
        pdf: impl Fn(&[DVec3]) -> Vec<f64>,
    ) -> Result<Vec<[[f64; 4]; 2]>, Failure> {
        let rule = |inset: f64| QUARTERS.map(|it| size * (inset + it * (1.0 - 2.0 * inset)));
        let nodes = [rule(0.5 - 0.5 / 3f64.sqrt()), rule(0.001)];
        let points = patches
            .iter()
            .flat_map(|patch| nodes.as_flattened().iter().map(|it| patch.corner + it));
        let node = |point: DVec2| {
            let (share, stretch) = self.share_above(point.x);
            let area = 0.25 * size.element_product() * stretch / warp::SPHERE_PDF;
            (self.to_world * warp::sphere(DVec2::new(share, point.y)), area)
        };
        let (directions, areas): (Vec<_>, Vec<_>) = points.map(node).unzip();
        let densities = pdf(&directions);
        if let Some(bad) = densities.iter().position(|it| !(it.is_finite() && *it >= 0.0)) {
            let (direction, density) = (directions[bad], densities[bad]);
            return Err(Failure::new(format!("the pdf towards {direction:.3} is {density:e}")));
        }
        let masses: Vec<_> = densities.iter().zip(areas).map(|(pdf, area)| pdf * area).collect();
        Ok(masses.as_chunks::<4>().0.as_chunks::<2>().0.to_vec())
    }
}

impl Patch {
    fn split(&self, size: DVec2) -> [Self; 4] {
        let mut parts = QUARTERS.map(|quarter| {
            let corner = self.corner + 0.5 * size * quarter;
            Self { cell: self.cell, corner, samples: Vec::new() }
        });
        let middle = self.corner + 0.5 * size;
        for point in self.samples.iter().filter(|_| self.samples.len() > FEW_SAMPLES) {
            parts[point.cmpge(middle).bitmask() as usize].samples.push(*point);
        }
        parts
    }
}

fn index(point: DVec2) -> usize {
    let cell = point * SIZE;
    (cell.x as usize).min(ROWS - 1) * COLUMNS + (cell.y as usize).min(COLUMNS - 1)
}
