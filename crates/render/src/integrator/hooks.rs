//! The places where the path loop can be made to go wrong. With no fault, each hook hands back
//! what it was given.

use glam::DVec3;
use pathscope_events::{MediumId, Pixel, Rgb};

use super::vertex::Vertices;
use crate::fault::Fault;
use crate::geometry::{BatchTracer, Hit, Ray, SurfacePoint, Tracer};
use crate::lanes::{Float, Lanes, vectorized};
use crate::material::Scattered;
use crate::medium::{Collision, DistanceSample};
use crate::nesting::Surroundings;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub(super) struct Hooks(pub Option<Fault>);

impl Hooks {
    #[inline(always)]
    fn has(self, fault: Fault) -> bool {
        self.0 == Some(fault)
    }

    /// The pixel that goes into the sampler's seed.
    #[inline(always)]
    pub fn seed_pixel(self, pixel: Pixel) -> Pixel {
        if self.has(Fault::SharedSeed) { Pixel::new(0, 0) } else { pixel }
    }

    /// The nearest hit up to `far`.
    #[inline(always)]
    pub fn closest_hit(self, tracer: &mut Tracer<'_>, ray: &Ray, far: f64) -> Option<Hit> {
        let mut hit = tracer.closest_hit(ray, self.minimum_distance(), far)?;
        while self.has(Fault::LeakyTriangles) && tracer.distance_to_edge(&hit) < 0.001 {
            hit = tracer.closest_hit(ray, hit.t, far)?;
        }
        Some(hit)
    }

    /// Some object in the way of each ray of a batch.
    pub fn any_hits(self, tracer: &mut BatchTracer<'_>) {
        if self.has(Fault::LeakyTriangles) {
            self.closest_hits(tracer)
        } else {
            tracer.find_any_hits(self.minimum_distance())
        }
    }

    /// The nearest hit of each.
    pub fn closest_hits(self, tracer: &mut BatchTracer<'_>) {
        tracer.find_closest_hits(self.minimum_distance());
        if self.has(Fault::LeakyTriangles) {
            for row in 0..tracer.rays.count {
                if tracer.hit(row).is_some_and(|hit| tracer.single.distance_to_edge(&hit) < 0.001) {
                    let hit = self.closest_hit(
                        &mut tracer.single,
                        &tracer.rays.get(row),
                        tracer.rays.far[row],
                    );
                    tracer.replace_hit(row, hit);
                }
            }
            tracer.single.rays = 0;
        }
    }

    #[inline(always)]
    fn minimum_distance(self) -> f64 {
        if self.has(Fault::F32Distance) {
            0.001
        } else if self.has(Fault::FixedEpsilon) {
            0.01
        } else {
            0.0
        }
    }

    /// Second-guesses a medium's decision. `albedo` gives the albedo at a distance.
    #[inline(always)]
    pub fn distance_sample(
        self,
        distance_sample: DistanceSample,
        limit: f64,
        albedo: impl Fn(f64) -> Rgb,
    ) -> DistanceSample {
        if !self.has(Fault::F32Distance) {
            return distance_sample;
        }
        let distance = f64::from(distance_sample.collision.map_or(limit, |c| c.distance) as f32);
        let collision =
            (distance < limit).then(|| Collision { distance, albedo: albedo(distance) });
        DistanceSample { collision, ..distance_sample }
    }

    /// How far from a surface its rays start.
    #[inline(always)]
    pub fn offset<L: Lanes>(self, error: Float<L>) -> Float<L> {
        if self.has(Fault::NoRayOffset) { Float::default() } else { error }
    }

    /// Those of a ray that leaves a surface in `direction`, having arrived along `travel`.
    #[inline(always)]
    pub fn surroundings(
        self,
        scene: &Scene,
        surface: &SurfacePoint<'_>,
        [travel, direction]: [DVec3; 2],
        current: Surroundings,
    ) -> Surroundings {
        let stated =
            current.in_medium(self.medium(scene, surface, [travel, direction], current.medium));
        scene.nesting.as_ref().map_or(stated, |nesting| nesting.leave(stated, surface, direction))
    }

    #[inline(always)]
    fn medium(
        self,
        scene: &Scene,
        surface: &SurfacePoint<'_>,
        [travel, direction]: [DVec3; 2],
        current: Option<MediumId>,
    ) -> Option<MediumId> {
        if !self.has(Fault::MediumToggle) {
            return scene.medium_towards(surface, direction, current);
        }
        let crosses = travel.dot(surface.normal) * direction.dot(surface.normal) > 0.0;
        match current {
            _ if !crosses => current,
            Some(_) => None,
            None => scene.medium_towards(surface, -surface.normal, None),
        }
    }

    #[inline(always)]
    pub fn scatter<L: Lanes>(self, sampled: &mut Scattered<L>, vertices: &Vertices<'_, L>) {
        if self.has(Fault::HalfPdf) || self.has(Fault::NanCosine) {
            self.spoil(sampled, vertices);
        }
    }

    #[cold]
    fn spoil<L: Lanes>(self, sampled: &mut Scattered<L>, vertices: &Vertices<'_, L>) {
        vectorized!(L, {
            if self.has(Fault::HalfPdf) {
                let factor =
                    (sampled.is_diffuse & vertices.is_shaded).select(Float::from(2.0), 1.0.into());
                (sampled.pdf, sampled.weight) = (sampled.pdf / factor, sampled.weight * factor);
                return;
            }
            let (axis, direction) = (vertices.axis(), sampled.direction);
            let (cos, across) =
                (direction.dot(axis) * 1.001, (direction - axis * direction.dot(axis)).normalize());
            sampled.direction = axis * cos + across * (1.0 - cos * cos).sqrt();
            sampled.complete(
                &vertices.evaluate(sampled.is_valid & !sampled.is_specular, sampled.direction),
            );
        });
    }

    /// What the throughput of a survivor of roulette is divided by.
    #[inline(always)]
    pub fn roulette_divisor<L: Lanes>(self, survival: Float<L>) -> Float<L> {
        if self.has(Fault::RouletteUnweighted) { 1.0.into() } else { survival }
    }
}
