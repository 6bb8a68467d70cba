//! Maps from the unit square to other domains.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use crate::lanes::{Float, Lanes, Scalar, Vec3};

/// The solid-angle density of [`sphere`].
pub(crate) const SPHERE_PDF: f64 = 1.0 / (4.0 * PI);

/// The unit vector with this z, a share of a full turn around the z axis.
#[inline(always)]
pub(crate) fn around_z<L: Lanes>(z: Float<L>, turns: Float<L>) -> Vec3<L> {
    let ((sin, cos), radius) = (turns.sin_cos_turns(), (1.0 - z * z).safe_sqrt());
    Vec3::new(cos * radius, sin * radius, z)
}

/// A direction around +z, with a solid-angle density of z / pi. Its x and y are uniform on the disk.
#[inline(always)]
pub(crate) fn by_cosine<L: Lanes>([x, y]: [Float<L>; 2]) -> Vec3<L> {
    let ((sin, cos), radius) = (y.sin_cos_turns(), x.sqrt());
    Vec3::new(cos * radius, sin * radius, (1.0 - x).sqrt())
}

/// One direction [`around_z`].
#[inline(always)]
pub(crate) fn direction(z: f64, turns: f64) -> DVec3 {
    around_z::<Scalar>(z.into(), turns.into()).get(0)
}

/// Uniform on the unit disk.
#[inline(always)]
pub(crate) fn disk(random: DVec2) -> DVec2 {
    cosine_hemisphere(random).truncate()
}

/// Uniform on the unit sphere.
#[inline(always)]
pub(crate) fn sphere(random: DVec2) -> DVec3 {
    direction(1.0 - 2.0 * random.x, random.y)
}

/// A direction around +z, with a solid-angle density of z / pi.
#[inline(always)]
pub fn cosine_hemisphere(random: DVec2) -> DVec3 {
    by_cosine::<Scalar>([random.x.into(), random.y.into()]).get(0)
}

/// The barycentric weights of a uniform point in a triangle.
#[inline(always)]
pub(crate) fn triangle(random: DVec2) -> DVec3 {
    let root = random.x.sqrt();
    DVec3::new(1.0 - root, root * (1.0 - random.y), root * random.y)
}
