//! Small numerical helpers. All of them give the same bits on every machine.

use glam::DVec3;

/// The largest `f64` below 1.
pub(crate) const ALMOST_ONE: f64 = 1.0 - f64::EPSILON / 2.0;

#[inline]
pub(crate) fn square(x: f64) -> f64 {
    x * x
}

/// The square root of a value that rounding may have pushed below zero.
#[inline]
pub(crate) fn safe_sqrt(x: f64) -> f64 {
    if x > 0.0 { x.sqrt() } else { 0.0 }
}

#[inline]
pub(crate) fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// `floor` without the library call that the baseline x86-64 instruction set needs for it.
#[inline]
pub(crate) fn floor(x: f64) -> i64 {
    let truncated = x as i64;
    truncated.saturating_sub(i64::from(x < truncated as f64))
}

/// Three orthogonal unit axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub x: DVec3,
    pub y: DVec3,
    pub z: DVec3,
}

impl Frame {
    /// Some frame around a unit vector.
    #[inline]
    pub fn around(z: DVec3) -> Self {
        let (x, y) = z.any_orthonormal_pair();
        Self { x, y, z }
    }

    /// The right-handed frame around a unit vector whose x axis is nearest to `tangent`.
    pub fn with_tangent(z: DVec3, tangent: DVec3) -> Self {
        let across = z.cross(tangent);
        if across.length_squared() > 1e-12 * tangent.length_squared() {
            let y = across.normalize();
            Self { x: y.cross(z), y, z }
        } else {
            Self::around(z)
        }
    }

    #[inline]
    pub fn local(&self, world: DVec3) -> DVec3 {
        DVec3::new(world.dot(self.x), world.dot(self.y), world.dot(self.z))
    }

    #[inline]
    pub fn world(&self, local: DVec3) -> DVec3 {
        self.x * local.x + self.y * local.y + self.z * local.z
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The box that holds nothing.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The smallest box that holds all points.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, p| bounds.union(Self { min: p, max: p }))
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the box holds nothing.
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    /// The point in the middle.
    pub fn center(&self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    /// The lengths of the sides.
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// The eight corners.
    pub fn corners(self) -> impl Iterator<Item = DVec3> {
        (0..8).map(move |i| {
            DVec3::select([i & 1 > 0, i & 2 > 0, i & 4 > 0].into(), self.max, self.min)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_rounds_down() {
        assert_eq!([-1.5, -1.0, -0.1, 0.0, 0.9, 2.0].map(floor), [-2, -1, -1, 0, 0, 2]);
    }
}
