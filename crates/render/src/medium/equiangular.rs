//! Draws collisions towards a small light that a ray passes, where its glow goes as 1 / r^2.
//!
//! This is equiangular sampling (Kulla and Fajardo 2012) with 1 / (h + |x|)^2 in place of
//! 1 / (h^2 + x^2), which is within a factor of two of it and needs no trigonometry.

use glam::DVec3;

use crate::geometry::Ray;
use crate::math::square;

/// A light's glow outweighs all other light within about this share of a mean free path.
const REACH: f64 = 0.25;
/// Below this it is not worth its cost.
const LEAST_CHANCE: f64 = 0.01;
/// This bounds the weight of the paths that go another way.
const MOST_CHANCE: f64 = 0.7;

/// A second way to choose the distance of a collision.
pub(super) struct Equiangular {
    /// How often it is taken.
    pub chance: f64,
    /// The distance along the ray at which the light is nearest, and how near it is there.
    nearest: f64,
    gap: f64,
    /// The integral of the unnormalised density at the segment's start, and over the segment.
    start: f64,
    total: f64,
}

impl Equiangular {
    /// `None` where the ray passes too far from the light's sphere for it to matter.
    #[inline]
    pub fn new(ray: &Ray, limit: f64, extinction: f64, light: (DVec3, f64)) -> Option<Self> {
        let (offset, radius_squared) = (light.0 - ray.origin, light.1);
        let nearest = offset.dot(ray.direction);
        let gap_squared = (offset - ray.direction * nearest).length_squared() + radius_squared;
        // In thin haze the surfaces around set the scale, and not the mean free path.
        let reach = REACH * limit.max(offset.length()).min(1.0 / extinction);
        if gap_squared > square(4.0 * reach) {
            return None;
        }
        let gap = gap_squared.sqrt().max(1e-6 * reach);
        let integral = |x: f64| x / (gap + x.abs());
        let start = integral(-nearest);
        let total = integral(limit.min(1e100) - nearest) - start;
        // The light that the glow would add, over what any other light adds.
        let dimming = square(square(1.0 + 0.25 * extinction * nearest.clamp(0.0, limit)));
        let worth = extinction * square(reach) * total / (gap * dimming);
        let chance = (worth / (1.0 + worth)).min(MOST_CHANCE);
        (chance > LEAST_CHANCE).then_some(Self { chance, nearest, gap, start, total })
    }

    #[inline]
    pub fn sample(&self, random: f64) -> f64 {
        let integral = self.start + self.total * random;
        (self.nearest + self.gap * integral / (1.0 - integral.abs())).max(0.0)
    }

    #[inline]
    pub fn pdf(&self, distance: f64) -> f64 {
        self.gap / (self.total * square(self.gap + (distance - self.nearest).abs()))
    }
}
