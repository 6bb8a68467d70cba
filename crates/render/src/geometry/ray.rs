//! Rays and their hits.

use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Ray {
    #[inline]
    pub fn at(&self, t: f64) -> DVec3 {
        self.origin + self.direction * t
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub t: f64,
    pub object: u32,
    pub primitive: u32,
    /// Barycentric weights, or the point on a unit shape.
    pub local: DVec3,
}
