//! The cells by which the guide finds what it knows of a place.

use std::array::from_fn;

use glam::{DVec3, U8Vec3};

use crate::lanes::{Float, Lanes, Mask, Vec3};
use crate::light::Receiver;

/// The cells along each side of the grid.
pub(super) const CELLS: u8 = 32;
/// Surfaces are sorted by the direction along an axis that they face. The last is for all other points.
pub(super) const FACES: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CellGrid {
    corner: DVec3,
    pub cells_per_unit: DVec3,
}

impl CellGrid {
    pub const SIZE: usize = FACES * (CELLS as usize).pow(3);

    /// Leaves out the strays, so that a wide ground does not take all the cells.
    pub fn around(points: &[DVec3]) -> Self {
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
    pub fn cell(&self, position: DVec3) -> U8Vec3 {
        ((position - self.corner) * self.cells_per_unit)
            .min(DVec3::splat((CELLS - 1).into()))
            .as_u8vec3()
    }

    #[inline(always)]
    pub fn index(cell: U8Vec3, face: usize) -> usize {
        cell.to_array().iter().fold(face, |index, &x| index * usize::from(CELLS) + usize::from(x))
    }

    /// The [`Self::index`] of each lane's point.
    #[inline(always)]
    pub fn indices<L: Lanes>(&self, at: &Receiver<L>) -> Float<L> {
        let place = (at.position - Vec3::from(self.corner)) * Vec3::from(self.cells_per_unit);
        let (place, cells) =
            (place.max(0.0.into()).min(f64::from(CELLS - 1).into()), f64::from(CELLS));
        ((face(at) * cells + place.x.floor()) * cells + place.y.floor()) * cells + place.z.floor()
    }
}

/// The direction along an axis that is nearest to a normal.
#[derive(Clone, Copy, Default)]
pub(super) struct Face<L: Lanes> {
    is_y: Mask<L>,
    is_z: Mask<L>,
    /// Its sign is that of the direction.
    along: Float<L>,
}

impl<L: Lanes> Face<L> {
    #[inline(always)]
    pub fn nearest(normal: Vec3<L>) -> Self {
        let size = normal.abs();
        let (is_y, is_z) = (size.y.gt(size.x), size.z.gt(size.x) & size.z.gt(size.y));
        Self { is_y, is_z, along: is_z.select(normal.z, is_y.select(normal.y, normal.x)) }
    }

    /// The vector with its axes swapped, so that z is along the face.
    #[inline(always)]
    pub fn local(&self, v: Vec3<L>) -> Vec3<L> {
        let turned = self
            .is_z
            .select(v, self.is_y.select(Vec3::new(v.z, v.x, v.y), Vec3::new(v.y, v.z, v.x)));
        turned.with_z(turned.z.times_sign(self.along))
    }

    #[inline(always)]
    pub fn world(&self, local: Vec3<L>) -> Vec3<L> {
        let v = local.with_z(local.z.times_sign(self.along));
        self.is_z.select(v, self.is_y.select(Vec3::new(v.y, v.z, v.x), Vec3::new(v.z, v.x, v.y)))
    }
}

/// Twice the axis of the face, plus 1 if it is the negative direction.
#[inline(always)]
pub(super) fn face<L: Lanes>(at: &Receiver<L>) -> Float<L> {
    let Face { is_y, is_z, along } = Face::nearest(at.normal);
    let axis = is_z.select(Float::from(4.0), is_y.keep(Float::from(2.0)));
    at.is_one_sided.select(axis + along.lt(0.0).keep(Float::from(1.0)), ((FACES - 1) as f64).into())
}
