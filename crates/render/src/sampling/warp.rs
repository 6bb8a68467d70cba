//! Maps from the unit square to other domains.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use crate::math::{safe_sqrt, sin_cos_turns};

/// The solid-angle density of [`sphere`].
pub(crate) const SPHERE_PDF: f64 = 1.0 / (4.0 * PI);

/// The unit vector with this z, a share of a full turn around the z axis.
#[inline(always)]
pub(crate) fn direction(z: f64, turns: f64) -> DVec3 {
    let (sin, cos) = sin_cos_turns(turns);
    (DVec2::new(cos, sin) * safe_sqrt(1.0 - z * z)).extend(z)
}

/// Uniform on the unit disk.
#[inline(always)]
pub(crate) fn disk(random: DVec2) -> DVec2 {
    let (sin, cos) = sin_cos_turns(random.y);
    DVec2::new(cos, sin) * random.x.sqrt()
}

/// Uniform on the unit sphere.
#[inline(always)]
pub(crate) fn sphere(random: DVec2) -> DVec3 {
    direction(1.0 - 2.0 * random.x, random.y)
}

/// A direction around +z, with a solid-angle density of z / pi.
#[inline(always)]
pub fn cosine_hemisphere(random: DVec2) -> DVec3 {
    disk(random).extend((1.0 - random.x).sqrt())
}

/// The barycentric weights of a uniform point in a triangle.
#[inline(always)]
pub(crate) fn triangle(random: DVec2) -> DVec3 {
    let root = random.x.sqrt();
    DVec3::new(1.0 - root, root * (1.0 - random.y), root * random.y)
}
