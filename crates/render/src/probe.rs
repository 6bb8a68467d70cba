//! Questions about a scene's geometry, for those who explain findings.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use pathscope_events::ObjectId;

use crate::camera::{Camera, CameraView};
use crate::geometry::{BATCH, BatchTracer, Geometry, Ray, Tracer};
use crate::math::Bounds;
use crate::sampling::warp;
use crate::scene::Scene;
use crate::settings::Settings;

/// A scene's geometry and camera, with no fault. It shares the scene's memory.
#[derive(Debug)]
pub struct Probe {
    geometry: Arc<Geometry>,
    view: CameraView,
    camera: Camera,
    level: fearless_simd::Level,
    /// By object: whether rays can go on as if it were not there.
    has_holes: Vec<bool>,
    bounds: Vec<Bounds>,
}

/// Where a ray meets an object.
#[derive(Clone, Copy, Debug)]
pub struct ProbeHit {
    /// The object.
    pub object: ObjectId,
    /// Its triangle, or 0.
    pub primitive: u32,
    /// The distance along the ray.
    pub t: f64,
}

/// A ray of a path, to be traced again.
#[derive(Clone, Copy, Debug)]
pub struct ProbeRay {
    /// A point on the surface that it leaves.
    pub origin: DVec3,
    /// A unit vector.
    pub direction: DVec3,
    /// How far it may go.
    pub length: f64,
    /// Whether any hit will do.
    pub is_shadow: bool,
}

impl Probe {
    /// A probe of a scene as these settings frame it.
    pub fn new(scene: &Scene, settings: &Settings) -> Self {
        let bodies = scene.geometry.bodies();
        let has_holes =
            |object| scene.material(object).flags().has_holes || scene.is_hidden(object);
        Self {
            geometry: Arc::clone(&scene.geometry),
            view: CameraView::new(&scene.camera, settings.width, settings.height),
            camera: scene.camera.clone(),
            level: settings.simd.detect(),
            has_holes: (0..bodies.len() as u32).map(ObjectId).map(has_holes).collect(),
            bounds: bodies.iter().map(|body| body.bounds()).collect(),
        }
    }

    /// A box around each object.
    pub fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    /// The number of triangles, spheres and disks, with each instance counted.
    pub fn primitive_count(&self) -> u64 {
        self.geometry.bodies().iter().map(|body| u64::from(body.primitive_count())).sum()
    }

    /// The first object between two distances that is no invisible boundary or cut-out, and that
    /// `ignore` does not pass over.
    pub fn cast(
        &self,
        origin: DVec3,
        direction: DVec3,
        [mut near, far]: [f64; 2],
        ignore: impl Fn(ObjectId) -> bool,
    ) -> Option<ProbeHit> {
        let mut tracer = Tracer::new(&self.geometry, self.level);
        loop {
            let hit = tracer.closest_hit(&Ray { origin, direction }, near, far)?;
            let object = ObjectId(hit.object);
            if !self.has_holes[hit.object as usize] && !ignore(object) {
                return Some(ProbeHit { object, primitive: hit.primitive, t: hit.t });
            }
            near = hit.t;
        }
    }

    /// The nearest hit on any surface between two distances, and its geometric normal.
    pub fn nearest(
        &self,
        origin: DVec3,
        direction: DVec3,
        [near, far]: [f64; 2],
    ) -> Option<(ProbeHit, DVec3)> {
        let hit = Tracer::new(&self.geometry, self.level).closest_hit(
            &Ray { origin, direction },
            near,
            far,
        )?;
        let found = ProbeHit { object: ObjectId(hit.object), primitive: hit.primitive, t: hit.t };
        Some((found, self.geometry.surface(&hit).normal))
    }

    /// Whether rays can go through an object as if it were not there.
    pub fn has_holes(&self, object: ObjectId) -> bool {
        self.has_holes[object.0 as usize]
    }

    /// How many of the rays hit something. Timing this gives the cost of traversal alone.
    pub fn count_hits(&self, rays: &[ProbeRay]) -> usize {
        let (mut tracer, mut hits) = (BatchTracer::new(&self.geometry, self.level), 0);
        for are_shadows in [false, true] {
            let alike: Vec<_> = rays.iter().filter(|ray| ray.is_shadow == are_shadows).collect();
            for batch in alike.chunks(BATCH) {
                for (row, &&ProbeRay { origin, direction, length, .. }) in batch.iter().enumerate()
                {
                    let origin = origin + direction * (1e-9 * origin.length());
                    tracer.rays.set(row, &Ray { origin, direction }, length);
                }
                tracer.rays.count = batch.len();
                if are_shadows {
                    tracer.find_any_hits(0.0)
                } else {
                    tracer.find_closest_hits(0.0)
                }
                hits += (0..batch.len()).filter_map(|row| tracer.hit(row)).count();
            }
        }
        hits
    }

    /// The nearest hit by brute force, among those whose plane is further than rounding from both
    /// the origin and the point at `far`.
    pub fn brute_force(&self, origin: DVec3, direction: DVec3, far: f64) -> Option<ProbeHit> {
        let (ray, mut best) = (Ray { origin, direction }, None::<ProbeHit>);
        for (object, (body, bounds)) in (0..).zip(self.geometry.bodies().iter().zip(&self.bounds)) {
            let off_ray = (bounds.center() - origin).reject_from_normalized(direction).length();
            if off_ray > bounds.size().length() {
                continue;
            }
            let slack =
                1e-9 * bounds.min.abs().max(bounds.max.abs()).max(origin.abs()).max_element();
            body.intersect_all(&ray, slack, |primitive, t, normal| {
                let is_clear = t.min(far - t) * normal.dot(direction).abs() > slack;
                if is_clear && best.is_none_or(|best| t < best.t) {
                    best = Some(ProbeHit { object: ObjectId(object), primitive, t });
                }
            });
        }
        best
    }

    /// Each object that a ray meets before `far`, by brute force, which sees both of two in one place.
    pub fn all_objects_met(&self, origin: DVec3, direction: DVec3, far: f64) -> Vec<ObjectId> {
        let (ray, mut met) = (Ray { origin, direction }, Vec::new());
        for (object, body) in (0..).map(ObjectId).zip(self.geometry.bodies()) {
            body.intersect_all(&ray, 0.0, |_, t, _| met.extend((t <= far).then_some(object)));
        }
        met.dedup();
        met
    }

    /// The edges of an object that have no second triangle, each with its triangle.
    pub fn open_edges(&self, object: ObjectId) -> Vec<(u32, [DVec3; 2])> {
        self.geometry.body(object).open_edges()
    }

    /// Points that are spread over an object's primitives.
    pub fn points_on(&self, object: ObjectId, count: u32) -> Vec<DVec3> {
        let primitives = u64::from(self.geometry.body(object).primitive_count());
        let primitive = |index: u32| (u64::from(index) * primitives / u64::from(count)) as u32;
        self.patches(object, count, primitive).map(|(position, ..)| position).collect()
    }

    /// Points that cover an object evenly, each with its normal and the area that it stands for.
    pub fn patches_of(&self, object: ObjectId, count: u32) -> Vec<(DVec3, DVec3, f64)> {
        let primitives = u64::from(self.geometry.body(object).primitive_count());
        // An irrational step goes evenly round the primitives, and not with the place on each.
        let turn = |index: u32| (f64::from(index) * std::f64::consts::SQRT_2).fract();
        let primitive = |index: u32| (turn(index) * primitives as f64) as u32;
        let share = primitives as f64 / f64::from(count);
        self.patches(object, count, primitive)
            .map(|(at, normal, area)| (at, normal, area * share))
            .collect()
    }

    fn patches(
        &self,
        object: ObjectId,
        count: u32,
        primitive: impl Fn(u32) -> u32,
    ) -> impl Iterator<Item = (DVec3, DVec3, f64)> {
        let body = self.geometry.body(object);
        let patch = move |index: u32| {
            let (point, area) = body.sample_area(object, primitive(index), spread(index, count));
            (point.position, point.normal, area)
        };
        (0..count).filter(|_| body.primitive_count() > 0).map(patch).filter(|it| it.0.is_finite())
    }

    /// Directions that are spread over the sphere.
    pub fn directions(count: u32) -> impl Iterator<Item = DVec3> {
        (0..count).map(move |index| warp::sphere(spread(index, count)))
    }

    /// Where a point between the clipping planes appears, in pixels from the top left, and where
    /// the camera's ray to it starts.
    pub fn project(&self, point: DVec3) -> Option<(DVec2, DVec3)> {
        let film = self.view.project(point)?;
        Some((film, self.view.ray(film).0.origin))
    }

    /// The origin and the direction of the camera's ray through a point of the film, from the near
    /// plane, and how far it may go.
    pub fn camera_ray(&self, film: DVec2) -> (DVec3, DVec3, f64) {
        let (Ray { origin, direction }, length) = self.view.ray(film);
        (origin, direction, length)
    }

    /// The area that would cover an object's holes, over its own: 0 if it is closed, 1 for a sheet.
    pub fn openness(&self, object: ObjectId) -> f64 {
        self.geometry.body(object).openness()
    }

    /// Whether a point is in an object that is closed, whichever way that faces.
    pub fn contains(&self, object: ObjectId, point: DVec3) -> bool {
        let (body, bounds) = (self.geometry.body(object), self.bounds[object.0 as usize]);
        body.is_closed() && body.faces(point) != body.faces(bounds.max + bounds.size())
    }

    /// Where the camera is.
    pub fn eye(&self) -> DVec3 {
        self.camera.to_world.translation
    }

    /// How far each camera ray goes at least before the far plane ends it.
    pub fn camera_reach(&self) -> f64 {
        (self.camera.far - self.camera.near) * self.camera.to_world.matrix3.z_axis.length()
    }
}

/// A point of the golden lattice in the unit square.
fn spread(index: u32, count: u32) -> DVec2 {
    let place = f64::from(index) + 0.5;
    DVec2::new(place / f64::from(count), (place * 0.618_033_988_749_895).fract())
}
