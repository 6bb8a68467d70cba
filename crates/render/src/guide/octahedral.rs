//! Maps the hemisphere around +z to the unit square, as half an octahedron.

use crate::lanes::{Float, Lanes, Vec3};

/// A direction's place in the square, and the area there for each unit of solid angle. That is zero
/// below the hemisphere.
#[inline(always)]
pub(super) fn to_square<L: Lanes>(local: Vec3<L>) -> ([Float<L>; 2], Float<L>) {
    let scale = 1.0 / local.abs().element_sum();
    let place =
        [(local.x + local.y) * (0.5 * scale) + 0.5, (local.x - local.y) * (0.5 * scale) + 0.5];
    (place, local.z.gt(0.0).keep(0.5 * scale * scale.square()))
}

#[inline(always)]
pub(super) fn from_square<L: Lanes>([u, v]: [Float<L>; 2]) -> Vec3<L> {
    let (x, y) = (u + v - 1.0, u - v);
    Vec3::new(x, y, 1.0 - x.abs() - y.abs()).normalize()
}
