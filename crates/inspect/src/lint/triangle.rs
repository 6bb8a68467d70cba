//! One triangle of a mesh.

use glam::DVec3;
use pathscope_render::{Bounds, Mesh};

/// A triangle has no area if its height is under this share of its longest side.
const THINNEST: f64 = 1e-7;

#[inline]
pub(super) fn corners(mesh: &Mesh, triangle: u32) -> [DVec3; 3] {
    let [a, b, c] = mesh.triangles[triangle as usize];
    [mesh.positions[a as usize], mesh.positions[b as usize], mesh.positions[c as usize]]
}

#[inline]
pub(super) fn around([a, b, c]: [DVec3; 3]) -> Bounds {
    Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
}

/// The normal of a triangle that has an area. Its length is twice that area.
pub(super) fn normal([a, b, c]: [DVec3; 3]) -> Option<DVec3> {
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    Some((b - a).cross(c - a)).filter(|normal| normal.length() > THINNEST * longest)
}

/// Whether the normals at a triangle's vertices, which decide its front, oppose its winding.
pub(super) fn is_overruled(mesh: &Mesh, triangle: u32) -> bool {
    let own = normal(corners(mesh, triangle)).unwrap_or_default();
    let opposes =
        |&i: &u32| mesh.normals.get(i as usize).is_some_and(|n| own.dot(n.as_dvec3()) < 0.0);
    mesh.triangles[triangle as usize].iter().all(opposes)
}
