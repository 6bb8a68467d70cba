//! Maps a hemisphere to the unit square, as half an octahedron.

use glam::{DVec2, DVec3};

use crate::math::square;

/// A direction's place in the unit square, and the area there for each unit of solid angle.
#[inline(always)]
pub(super) fn to_square(local: DVec3) -> Option<(DVec2, f64)> {
    let scale = 1.0 / local.abs().element_sum();
    let place = DVec2::new(local.x + local.y, local.x - local.y) * (0.5 * scale) + 0.5;
    (local.z > 0.0).then_some((place, 0.5 * scale * square(scale)))
}

#[inline(always)]
pub(super) fn from_square(place: DVec2) -> (DVec3, f64) {
    let flat = DVec2::new(place.x + place.y - 1.0, place.x - place.y);
    let point = flat.extend(1.0 - flat.abs().element_sum());
    let length = point.length();
    (point * (1.0 / length), 0.5 * length * square(length))
}
