//! Triangle meshes as the renderer stores them.

use std::ops::{Add, Mul};
use std::sync::OnceLock;

use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3};

use super::bvh::Item;
use super::mesh::Mesh;
use super::placement::Placement;
use crate::math::Bounds;

/// A mesh in single precision. Its positions count from a nearby origin, so that a scene far from
/// zero loses no detail.
#[derive(Debug)]
pub(crate) struct Triangles {
    pub origin: DVec3,
    pub positions: Vec<Vec3>,
    /// Everything but the positions.
    pub mesh: Mesh,
    // Only observed runs need these.
    pub bounds: OnceLock<Bounds>,
    pub volume: OnceLock<f64>,
    pub closed: OnceLock<bool>,
    pub openness: OnceLock<f64>,
}

impl Triangles {
    pub fn new(mut mesh: Mesh, transform: DAffine3, origin: DVec3) -> Self {
        mesh.transform(transform);
        let exact = std::mem::take(&mut mesh.positions);
        let positions = exact.iter().map(|position| (position - origin).as_vec3()).collect();
        let (bounds, volume, closed, openness) = Default::default();
        Self { origin, positions, mesh, bounds, volume, closed, openness }
    }

    /// A triangle's corners, counted from the origin.
    #[inline(always)]
    pub fn stored_corners(&self, primitive: u32) -> [Vec3; 3] {
        let [a, b, c] = self.mesh.triangles[primitive as usize];
        [self.positions[a as usize], self.positions[b as usize], self.positions[c as usize]]
    }

    /// A stored position in the world. An instance's placement includes the origin.
    #[inline(always)]
    pub fn place(&self, stored: Vec3, instance: Option<&Placement>) -> DVec3 {
        match instance {
            Some(placement) => placement.to_world.transform_point3(stored.as_dvec3()),
            None => stored.as_dvec3() + self.origin,
        }
    }

    /// A triangle's corners in the world.
    #[inline(always)]
    pub fn corners(&self, primitive: u32, instance: Option<&Placement>) -> [DVec3; 3] {
        let [a, b, c] = self.stored_corners(primitive);
        [self.place(a, instance), self.place(b, instance), self.place(c, instance)]
    }

    /// The triangles that have an area. No ray can hit the others.
    pub fn items(&self, object: u32) -> impl Iterator<Item = Item> {
        (0..self.mesh.triangles.len() as u32).filter_map(move |primitive| {
            let corners = self.stored_corners(primitive);
            let [a, b, c] = corners.map(Vec3::as_dvec3);
            ((b - a).cross(c - a) != DVec3::ZERO)
                .then(|| Item::triangle(object, primitive, corners))
        })
    }

    /// Interpolates a vertex attribute, if the mesh has it.
    #[inline(always)]
    pub fn blend<T: Copy, V: Mul<f64, Output = V> + Add<Output = V>>(
        &self,
        attribute: &[T],
        primitive: u32,
        weights: DVec3,
        widen: impl Fn(T) -> V,
    ) -> Option<V> {
        if attribute.is_empty() {
            return None;
        }
        let [a, b, c] = self.mesh.triangles[primitive as usize];
        let at = |index: u32| widen(attribute[index as usize]);
        Some(at(a) * weights.x + at(b) * weights.y + at(c) * weights.z)
    }

    /// How the position changes with u and with v.
    pub fn derivatives(&self, primitive: u32, instance: Option<&Placement>) -> [DVec3; 2] {
        let [a, b, c] = self.corners(primitive, instance);
        let (ab, ac) = (b - a, c - a);
        let uv = |weights| self.blend(&self.mesh.uvs, primitive, weights, Vec2::as_dvec2);
        let first = uv(DVec3::new(-1.0, 1.0, 0.0)).unwrap_or(DVec2::X);
        let second = uv(DVec3::new(-1.0, 0.0, 1.0)).unwrap_or(DVec2::Y);
        let scale = 1.0 / first.perp_dot(second);
        if !scale.is_finite() {
            return ab.cross(ac).normalize().any_orthonormal_pair().into();
        }
        [(ab * second.y - ac * first.y) * scale, (ac * first.x - ab * second.x) * scale]
    }
}
