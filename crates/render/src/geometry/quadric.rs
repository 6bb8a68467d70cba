//! The unit sphere and the unit disk, under any placement.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::placement::Placement;
use super::ray::Ray;
use super::shape_point::{ROUNDING, ShapePoint};
use crate::math::{Bounds, Frame, safe_sqrt};
use crate::sampling::warp;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quadric {
    Sphere,
    /// In the plane z = 0, facing +z.
    Disk,
}

impl Quadric {
    pub fn bounds(self, placement: &Placement) -> Bounds {
        let extent = if self == Self::Disk { DVec3::new(1.0, 1.0, 0.0) } else { DVec3::ONE };
        let rows = placement.to_world.matrix3;
        let reach = DVec3::from([0, 1, 2].map(|axis| (rows.row(axis) * extent).length()));
        let center = placement.to_world.translation;
        Bounds { min: center - reach, max: center + reach }
    }

    /// The first distance beyond `near` at which a local ray meets the shape.
    #[inline]
    pub fn intersect(self, ray: &Ray, near: f64) -> Option<f64> {
        let Ray { origin, direction } = *ray;
        if self == Self::Disk {
            let t = -origin.z / direction.z;
            return (t > near && ray.at(t).truncate().length_squared() <= 1.0).then_some(t);
        }
        // From the point of closest approach, which stays accurate for a distant sphere.
        let per_length_squared = 1.0 / direction.length_squared();
        let closest = -origin.dot(direction) * per_length_squared;
        let half_chord_squared = (1.0 - ray.at(closest).length_squared()) * per_length_squared;
        if half_chord_squared < 0.0 {
            return None;
        }
        let large = closest + half_chord_squared.sqrt().copysign(closest);
        let small = (origin.length_squared() - 1.0) * per_length_squared / large;
        [small.min(large), small.max(large)].into_iter().find(|&t| t > near)
    }

    /// The point of the shape nearest to a local position.
    #[inline]
    pub fn point(self, near: DVec3, placement: &Placement) -> ShapePoint {
        let (local, local_normal, area) = match self {
            Self::Sphere => (near.normalize(), near.normalize(), 4.0 * PI),
            Self::Disk => (near.with_z(0.0), DVec3::Z, PI),
        };
        let normal = placement.normal(local_normal);
        let per_length = normal.length_recip();
        ShapePoint {
            local,
            position: placement.to_world.transform_point3(local),
            normal: normal * per_length,
            density: per_length / (area * placement.determinant.abs()),
            error: ROUNDING * placement.magnitude(),
        }
    }

    /// Around z and down from the +z pole for a sphere; outwards and around z for a disk.
    pub fn uv(self, local: DVec3) -> DVec2 {
        let turns = libm::atan2(local.y, local.x) / TAU;
        let turns = if turns < 0.0 { turns + 1.0 } else { turns };
        match self {
            Self::Sphere => DVec2::new(turns, libm::acos(local.z.clamp(-1.0, 1.0)) / PI),
            Self::Disk => DVec2::new(local.length(), turns),
        }
    }

    /// How the local position changes with u and with v.
    pub fn derivatives(self, local: DVec3) -> [DVec3; 2] {
        let around = DVec3::new(-local.y, local.x, 0.0) * TAU;
        let outwards = local.with_z(0.0).normalize_or(DVec3::X);
        match self {
            Self::Sphere => {
                [around, (outwards * local.z - DVec3::Z * local.truncate().length()) * PI]
            }
            Self::Disk => [outwards, around],
        }
    }

    /// A local point to light `from` with: within the cone of a sphere seen from outside, else by area.
    pub fn sample(self, from: DVec3, random: DVec2) -> DVec3 {
        let Some(cone) = self.cone(from) else {
            return match self {
                Self::Sphere => warp::sphere(random),
                Self::Disk => warp::disk(random).extend(0.0),
            };
        };
        let drop = cone * random.x;
        let sin_squared = drop * (2.0 - drop);
        let distance = from.length();
        // The angle at the centre, between `from` and where that direction meets the sphere.
        let cos = sin_squared * distance
            + (1.0 - drop) * safe_sqrt(1.0 - sin_squared * distance * distance);
        Frame::around(from / distance).world(warp::direction(cos.min(1.0), random.y))
    }

    /// The solid-angle density of [`Self::sample`] in the world, when it samples a cone.
    pub fn cone_pdf(self, placement: &Placement, from: DVec3, direction: DVec3) -> Option<f64> {
        let cone = self.cone(placement.local_point(from))?;
        let stretch = (placement.inverse * direction).length();
        Some(1.0 / (TAU * cone * placement.determinant.abs() * stretch * stretch * stretch))
    }

    /// One minus the cosine of the half angle that a sphere fills, seen from a local point outside it.
    fn cone(self, from: DVec3) -> Option<f64> {
        let sin_squared = 1.0 / from.length_squared();
        (self == Self::Sphere && sin_squared < 1.0 - 1e-6)
            .then(|| sin_squared / (1.0 + (1.0 - sin_squared).sqrt()))
    }
}
