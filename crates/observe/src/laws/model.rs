//! The true geometry of a recording's scene, which another crate supplies.

use pathscope_events::DVec3;

/// The true geometry of a recording's scene.
pub trait Model: Send + Sync {
    /// The nearest hit between two distances along a unit direction.
    fn cast(&self, origin: DVec3, direction: DVec3, range: [f64; 2]) -> Option<ModelHit<'_>>;

    /// About so many points that cover the object of this name.
    fn points_on(&self, _name: &str, _count: u32) -> Vec<ModelPoint> {
        Vec::new()
    }
}

/// Where a ray meets a [`Model`].
#[derive(Clone, Copy)]
pub struct ModelHit<'a> {
    /// The object's name.
    pub name: &'a str,
    /// The distance along the ray.
    pub t: f64,
    /// The geometric normal, on either side.
    pub normal: DVec3,
    /// How large the object is.
    pub size: f64,
}

/// A point on a [`Model`].
#[derive(Clone, Copy)]
pub struct ModelPoint {
    /// Where it is.
    pub position: DVec3,
    /// The geometric normal, on either side.
    pub normal: DVec3,
    /// The area that it stands for.
    pub area: f64,
}
