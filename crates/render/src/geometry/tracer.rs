//! Finds where rays meet the shapes of a scene.

use fearless_simd::{Level, dispatch};
use pathscope_events::ObjectId;

use super::aggregate::Geometry;
use super::body::{Body, Form};
use super::bvh::{Pending, Search};
use super::ray::{Hit, Ray};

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
    pub fn closest_hit(&mut self, ray: &Ray, near: f64, far: f64) -> Option<Hit> {
        self.trace::<false>(ray, Search::new(near, far))
    }

    /// Some hit beyond `near`, up to `far`.
    #[inline(always)]
    pub fn any_hit(&mut self, ray: &Ray, near: f64, far: f64) -> Option<Hit> {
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
