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

/// The most rays that are traced together.
pub(crate) const BATCH: usize = pathscope_events::flat::ROWS;

/// Rays in columns.
#[repr(align(64))]
pub(crate) struct RayBatch {
    pub origin: [[f64; BATCH]; 3],
    pub direction: [[f64; BATCH]; 3],
    /// How far each may go. A row where this is 0 holds no ray.
    pub far: [f64; BATCH],
    /// The rows in use.
    pub count: usize,
}

impl RayBatch {
    pub fn new() -> Box<Self> {
        let (origin, direction) = ([[0.0; BATCH]; 3], [[0.0; BATCH]; 3]);
        Box::new(Self { origin, direction, far: [0.0; BATCH], count: 0 })
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Ray {
        let at = |[x, y, z]: &[[f64; BATCH]; 3]| DVec3::new(x[row], y[row], z[row]);
        Ray { origin: at(&self.origin), direction: at(&self.direction) }
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, ray: &Ray, far: f64) {
        for axis in 0..3 {
            self.origin[axis][row] = ray.origin[axis];
            self.direction[axis][row] = ray.direction[axis];
        }
        self.far[row] = far;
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
