//! Finds hits with no tree and another triangle test, as an oracle for the fast way.

use glam::DVec3;

use super::body::{Body, Form};
use super::ray::Ray;

/// A hit this close to an edge (barycentric) may go to either side of it.
const EDGE: f64 = 1e-7;

impl Body {
    /// Each primitive that the ray surely meets beyond `near`, with the distance and the normal.
    pub fn intersect_all(&self, ray: &Ray, near: f64, mut visit: impl FnMut(u32, f64, DVec3)) {
        if let Form::Quadric(quadric, placement) = &self.form {
            let local = placement.local_ray(ray);
            if let Some(t) = quadric.intersect(&local, near) {
                visit(0, t, quadric.point(local.at(t), placement).normal);
            }
        }
        let Some((triangles, instance)) = self.triangles() else { return };
        for primitive in 0..self.primitive_count() {
            // Möller and Trumbore (1997).
            let [a, b, c] = triangles.corners(primitive, instance);
            let (ab, ac, offset) = (b - a, c - a, ray.origin - a);
            let across = ray.direction.cross(ac);
            let scale = 1.0 / ab.dot(across);
            let u = offset.dot(across) * scale;
            if !(EDGE..1.0).contains(&u) {
                continue;
            }
            let along = offset.cross(ab);
            let (v, t) = (ray.direction.dot(along) * scale, ac.dot(along) * scale);
            if v > EDGE && u + v < 1.0 - EDGE && t > near {
                visit(primitive, t, ab.cross(ac).normalize());
            }
        }
    }
}
