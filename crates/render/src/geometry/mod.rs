//! Shapes, and finding where rays meet them.

mod body;
mod brute_force;
mod build;
mod bvh;
mod mesh;
pub(crate) mod outline;
mod placement;
mod quadric;
mod surface;
#[cfg(test)]
mod tests;
mod topology;
mod triangles;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use glam::DVec3;
use pathscope_events::ObjectId;

pub(crate) use body::Body;
use body::Form;
pub(crate) use build::Placed;
use bvh::{Bvh, Pending, Search};
pub use mesh::Mesh;
pub(crate) use surface::Surface;

/// A shape in its own space. An object's transform puts it in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// The sphere of radius 1 around zero.
    Sphere,
    /// The disk of radius 1 around zero, facing +z.
    Disk,
    /// Triangles. Objects that share the `Arc` are instances, and the mesh is stored once.
    Mesh(Arc<Mesh>),
}

impl From<Mesh> for Shape {
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(Arc::new(mesh))
    }
}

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

/// All shapes of a scene, by object.
#[derive(Debug)]
pub(crate) struct Geometry {
    /// The point from which the tree's single-precision coordinates count.
    origin: DVec3,
    bodies: Vec<Body>,
    bvh: Bvh,
    stack_size: usize,
}

impl Geometry {
    #[inline]
    pub fn body(&self, object: ObjectId) -> &Body {
        &self.bodies[object.0 as usize]
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    #[inline(always)]
    pub fn surface(&self, hit: &Hit) -> Surface<'_> {
        self.body(ObjectId(hit.object)).surface(ObjectId(hit.object), hit.primitive, hit.local)
    }

    /// How far short of a lamp's surface a shadow ray should end. It covers the rounding of
    /// single-precision vertices, so that a lamp flush with a ceiling is not hidden by it.
    #[inline]
    pub fn clearance(&self, lamp: &Surface<'_>) -> f64 {
        lamp.error
            + 2.0 * f64::from(f32::EPSILON) * (lamp.position - self.origin).abs().max_element()
    }
}

/// One thread's means to trace rays.
pub(crate) struct Tracer<'a> {
    geometry: &'a Geometry,
    pub level: Level,
    stack: Vec<Pending>,
    /// How many rays have been traced.
    pub rays: u64,
}

impl<'a> Tracer<'a> {
    pub fn new(geometry: &'a Geometry, level: Level) -> Self {
        Self { geometry, level, stack: vec![Pending::default(); geometry.stack_size], rays: 0 }
    }

    /// The nearest hit beyond `near`, up to `far`.
    #[inline(always)]
    pub fn nearest(&mut self, ray: &Ray, near: f64, far: f64) -> Option<Hit> {
        self.trace::<false>(ray, Search::new(near, far))
    }

    /// Some hit beyond `near`, up to `far`.
    #[inline(always)]
    pub fn any(&mut self, ray: &Ray, near: f64, far: f64) -> Option<Hit> {
        self.trace::<true>(ray, Search::new(near, far))
    }

    /// A hit's smallest barycentric weight, or 1 on a shape that has no edges.
    pub fn distance_to_edge(&self, hit: &Hit) -> f64 {
        self.geometry
            .body(ObjectId(hit.object))
            .triangles()
            .map_or(1.0, |_| hit.local.min_element())
    }

    #[inline(always)]
    fn trace<const ANY: bool>(&mut self, ray: &Ray, mut search: Search) -> Option<Hit> {
        self.rays += 1;
        self.search::<ANY>(ray, &mut search);
        search.hit()
    }

    #[inline(never)]
    fn search<const ANY: bool>(&mut self, ray: &Ray, search: &mut Search) {
        dispatch!(self.level, simd => {
            let (geometry, level) = (self.geometry, self.level);
            let shifted = Ray { origin: ray.origin - geometry.origin, direction: ray.direction };
            let whole = |object, search: &mut Search, stack: &mut [Pending]| {
                let body = geometry.body(ObjectId(object));
                if let Some(hit) = intersect_whole::<ANY>(level, body, ray, search, stack) {
                    search.offer(Hit { object, ..hit });
                }
            };
            geometry.bvh.traverse::<_, ANY>(simd, &shifted, search, &mut self.stack, whole);
        });
    }
}

/// Intersects an object that the scene's tree holds as one box.
#[inline(never)]
fn intersect_whole<const ANY: bool>(
    level: Level,
    body: &Body,
    ray: &Ray,
    outer: &Search,
    stack: &mut [Pending],
) -> Option<Hit> {
    match &body.form {
        Form::Quadric(quadric, placement) => {
            let local = placement.local_ray(ray);
            let t = quadric.intersect(&local, outer.near)?;
            Some(Hit { t, object: 0, primitive: 0, local: local.at(t) })
        }
        Form::Instance(prototype, placement) => {
            let mut search = Search::new(outer.near, outer.best.t);
            let local = placement.local_ray(ray);
            dispatch!(level, simd => {
                prototype.bvh.traverse::<_, ANY>(simd, &local, &mut search, stack, |_, _, _| {});
            });
            search.hit()
        }
        Form::Baked(_) => None,
    }
}
