//! Finds where rays meet the shapes of a scene.

use fearless_simd::{Level, dispatch};
use glam::DVec3;
use pathscope_events::ObjectId;

use super::aggregate::Geometry;
use super::body::{Body, Form};
use super::bvh::{Pending, RayStream, Search};
use super::ray::{Hit, Ray, RayBatch};
use crate::lanes::{Lanes, Mask, WithLanes, with_lanes};
use crate::prefetch::prefetch;

/// One thread's means to trace single rays.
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
        let mut search = Search::new(near, far);
        self.rays += 1;
        self.search(ray, &mut search);
        search.hit().copied()
    }

    /// A hit's smallest barycentric weight, or 1 on a shape that has no edges.
    pub fn distance_to_edge(&self, hit: &Hit) -> f64 {
        self.geometry
            .body(ObjectId(hit.object))
            .triangles()
            .map_or(1.0, |_| hit.local.min_element())
    }

    #[inline(never)]
    fn search(&mut self, ray: &Ray, search: &mut Search) {
        dispatch!(self.level, simd => {
            let (geometry, level) = (self.geometry, self.level);
            let shifted = Ray { origin: ray.origin - geometry.origin, direction: ray.direction };
            let whole = |object, search: &mut Search, stack: &mut [Pending]| {
                let body = geometry.body(ObjectId(object));
                if let Some(hit) = intersect_whole::<false>(level, body, ray, search, stack) {
                    search.offer(Hit { object, ..hit });
                }
            };
            geometry.bvh.traverse::<_, false>(simd, &shifted, search, &mut self.stack, whole);
        });
    }
}

/// One thread's means to trace batches of rays, which is several times as fast.
pub(crate) struct BatchTracer<'a> {
    pub single: Tracer<'a>,
    /// The rays to trace.
    pub rays: Box<RayBatch>,
    stream: Box<RayStream>,
}

impl<'a> BatchTracer<'a> {
    pub fn new(geometry: &'a Geometry, level: Level) -> Self {
        let stream = RayStream::new(&geometry.bvh);
        Self { single: Tracer::new(geometry, level), rays: RayBatch::new(), stream }
    }

    /// Finds each ray's nearest hit beyond `near`.
    pub fn find_closest_hits(&mut self, near: f64) {
        self.trace::<false>(near);
    }

    /// Finds some object that each ray hits beyond `near`. The rest of its hit means nothing.
    pub fn find_any_hits(&mut self, near: f64) {
        self.trace::<true>(near);
    }

    /// What the ray in a row has found.
    #[inline(always)]
    pub fn hit(&self, row: usize) -> Option<Hit> {
        self.stream.hit(row)
    }

    /// The lanes whose rays have found something, where the first is in this row.
    #[inline(always)]
    pub fn has_hit<L: Lanes>(&self, first: usize) -> Mask<L> {
        self.stream.has_hit(first)
    }

    /// Starts to fetch the vertices of the triangles that were hit.
    pub fn prefetch_surfaces(&self) {
        let (geometry, rows) = (self.single.geometry, 0..self.rays.count);
        if geometry.bvh.is_large() {
            let mesh = |hit: Hit| {
                Some((geometry.body(ObjectId(hit.object)).triangles()?.0, hit.primitive as usize))
            };
            let hits = || rows.clone().filter_map(|row| mesh(self.hit(row)?));
            hits().for_each(|(triangles, primitive)| {
                prefetch(triangles.mesh.triangles.as_ptr().wrapping_add(primitive))
            });
            for (triangles, primitive) in hits() {
                for vertex in triangles.mesh.triangles[primitive] {
                    prefetch(triangles.positions.as_ptr().wrapping_add(vertex as usize));
                    prefetch(triangles.mesh.normals.as_ptr().wrapping_add(vertex as usize));
                }
            }
        }
    }

    /// Puts another result in the place of a row's.
    pub fn replace_hit(&mut self, row: usize, hit: Option<Hit>) {
        self.stream.replace_hit(row, hit);
    }

    #[inline(never)]
    fn trace<const ANY: bool>(&mut self, near: f64) {
        let Self { single: Tracer { geometry, level, stack, .. }, rays, stream } = self;
        let started = with_lanes(*level, Start { stream, rays, origin: geometry.origin, near });
        let whole = |object, row, search: &mut Search| {
            let body = geometry.body(ObjectId(object));
            if let Some(hit) = intersect_whole::<ANY>(*level, body, &rays.get(row), search, stack) {
                search.offer(Hit { object, ..hit });
            }
        };
        dispatch!(*level, simd => stream.trace::<_, ANY>(simd, &geometry.bvh, started, whole));
    }
}

struct Start<'a> {
    stream: &'a mut RayStream,
    rays: &'a RayBatch,
    origin: DVec3,
    near: f64,
}

impl WithLanes for Start<'_> {
    type Output = usize;

    fn run<L: Lanes>(self) -> usize {
        self.stream.start::<L>(self.rays, self.origin, self.near)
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
            search.hit().copied()
        }
        Form::Baked(_) => None,
    }
}
