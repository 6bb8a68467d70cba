//! A point as a shape computes it, with its error bound.

use glam::DVec3;

/// The error bound of a point, relative to the size of the coordinates that it came from. It is
/// 16,384 roundings of an `f64`, which leaves room for slivers and for stretched instances.
pub(super) const ROUNDING: f64 = 1.0 / (1u64 << 38) as f64;

/// What a shape says about one of its points.
pub(crate) struct ShapePoint {
    pub local: DVec3,
    pub position: DVec3,
    pub normal: DVec3,
    pub density: f64,
    pub error: f64,
}
