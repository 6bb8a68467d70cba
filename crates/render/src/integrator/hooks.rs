//! The places where the path loop can be made to go wrong. With no fault, each hook hands back
//! what it was given, and compiles away.

use glam::DVec3;
use pathscope_events::{Lobe, MediumId, Pixel, Rgb};

use super::mis::MisWeights;
use super::vertex::Vertex;
use crate::fault::{Fault, FaultSwitch};
use crate::geometry::{Hit, Ray, SurfacePoint, Tracer};
use crate::material::BsdfSample;
use crate::medium::{Collision, DistanceSample};
use crate::nesting::Surroundings;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub(super) struct Hooks<F>(pub F);

impl<F: FaultSwitch> Hooks<F> {
    /// The pixel that goes into the sampler's seed.
    #[inline(always)]
    pub fn seed_pixel(self, pixel: Pixel) -> Pixel {
        if self.0.has(Fault::SharedSeed) { Pixel::new(0, 0) } else { pixel }
    }

    /// The nearest hit up to `far`.
    #[inline(always)]
    pub fn closest_hit(self, tracer: &mut Tracer<'_>, ray: &Ray, far: f64) -> Option<Hit> {
        let mut hit = tracer.closest_hit(ray, self.minimum_distance(), far)?;
        while self.0.has(Fault::LeakyTriangles) && tracer.distance_to_edge(&hit) < 0.001 {
            hit = tracer.closest_hit(ray, hit.t, far)?;
        }
        Some(hit)
    }

    /// Some hit up to `far`.
    #[inline(always)]
    pub fn any_hit(self, tracer: &mut Tracer<'_>, ray: &Ray, far: f64) -> Option<Hit> {
        if self.0.has(Fault::LeakyTriangles) {
            return self.closest_hit(tracer, ray, far);
        }
        tracer.any_hit(ray, self.minimum_distance(), far)
    }

    #[inline(always)]
    fn minimum_distance(self) -> f64 {
        if self.0.has(Fault::F32Distance) {
            0.001
        } else if self.0.has(Fault::FixedEpsilon) {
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
        if !self.0.has(Fault::F32Distance) {
            return distance_sample;
        }
        let distance = f64::from(distance_sample.collision.map_or(limit, |c| c.distance) as f32);
        let collision =
            (distance < limit).then(|| Collision { distance, albedo: albedo(distance) });
        DistanceSample { collision, ..distance_sample }
    }

    #[inline(always)]
    pub fn surface(self, surface: SurfacePoint<'_>) -> SurfacePoint<'_> {
        if self.0.has(Fault::NoRayOffset) { surface.without_offset() } else { surface }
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
        if !self.0.has(Fault::MediumToggle) {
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
    pub fn bsdf_sample(self, sampled: BsdfSample, vertex: &impl Vertex) -> Option<BsdfSample> {
        if self.0.has(Fault::HalfPdf) && sampled.lobe == Lobe::Diffuse {
            return Some(BsdfSample {
                pdf: sampled.pdf / 2.0,
                weight: sampled.weight * 2.0,
                ..sampled
            });
        }
        if !self.0.has(Fault::NanCosine) {
            return Some(sampled);
        }
        let axis = vertex.axis();
        let cos = (sampled.direction * 1.001).dot(axis);
        let across = sampled.direction.reject_from_normalized(axis).normalize();
        let direction = axis * cos + across * (1.0 - cos * cos).sqrt();
        match vertex.evaluate(direction).into_iter().find(|(lobe, _)| *lobe == sampled.lobe) {
            Some((lobe, eval)) => BsdfSample::new(lobe, direction, eval).map(|evaluated| {
                BsdfSample { eta: sampled.eta, guide_ratio: sampled.guide_ratio, ..evaluated }
            }),
            None => Some(BsdfSample { direction, ..sampled }),
        }
    }

    /// The weights of the two strategies under multiple importance sampling.
    #[inline(always)]
    pub fn mis_weights(self, weights: MisWeights) -> MisWeights {
        if self.0.has(Fault::MisDoubleCount) {
            MisWeights { bsdf: 1.0, light: 1.0 }
        } else {
            weights
        }
    }

    /// What the throughput of a survivor of roulette is divided by.
    #[inline(always)]
    pub fn roulette_divisor(self, survival: f64) -> f64 {
        if self.0.has(Fault::RouletteUnweighted) { 1.0 } else { survival }
    }
}
