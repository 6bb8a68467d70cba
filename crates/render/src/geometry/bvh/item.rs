//! What a tree is built over.

use glam::{Vec3, Vec3A};
use obvhs::aabb::Aabb;

/// A triangle or a whole object, with its box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub(super) min: Vec3,
    pub(super) max: Vec3,
    pub(super) object: u32,
    pub(super) primitive: u32,
}

impl Item {
    const WHOLE: u32 = u32::MAX;

    pub fn triangle(object: u32, primitive: u32, [a, b, c]: [Vec3; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c), object, primitive }
    }

    pub fn whole(object: u32, min: Vec3, max: Vec3) -> Self {
        Self { min, max, object, primitive: Self::WHOLE }
    }

    pub(super) fn is_triangle(&self) -> bool {
        self.primitive != Self::WHOLE
    }

    /// Covers the rounding of a split box, and gives flat boxes a thickness.
    pub(super) fn padding(&self) -> Vec3A {
        let magnitude = Vec3A::from(self.min.abs().max(self.max.abs()));
        magnitude * (8.0 * f32::EPSILON) + magnitude.max_element() * 1e-9
    }

    pub(super) fn aabb(&self) -> Aabb {
        Aabb::new(self.min.into(), self.max.into())
    }
}
