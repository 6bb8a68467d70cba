//! The places where the path loop can be made to go wrong. With no fault, each hook hands back
//! what it was given, and compiles away.

use glam::DVec3;
use pathscope_events::{Lobe, MediumId, Pixel, Rgb};

use super::Vertex;
use crate::fault::{Fault, Faults};
use crate::geometry::{Hit, Ray, Surface, Tracer};
use crate::medium::{Collision, Flight};
use crate::{Sampled, Scene};

#[derive(Clone, Copy)]
pub(super) struct Hooks<F>(pub F);

impl<F: Faults> Hooks<F> {
    /// The pixel that goes into the sampler's seed.
    #[inline(always)]
    pub fn seed_pixel(self, pixel: Pixel) -> Pixel {
        if self.0.has(Fault::SharedSeed) { Pixel::new(0, 0) } else { pixel }
    }

    /// The nearest hit up to `far`.
    #[inline(always)]
    pub fn nearest(self, tracer: &mut Tracer<'_>, ray: &Ray, far: f64) -> Option<Hit> {
        let mut hit = tracer.nearest(ray, self.minimum_distance(), far)?;
        while self.0.has(Fault::LeakyTriangles) && tracer.distance_to_edge(&hit) < 0.001 {
            hit = tracer.nearest(ray, hit.t, far)?;
        }
        Some(hit)
    }

    /// Some hit up to `far`.
    #[inline(always)]
    pub fn any(self, tracer: &mut Tracer<'_>, ray: &Ray, far: f64) -> Option<Hit> {
        if self.0.has(Fault::LeakyTriangles) {
            return self.nearest(tracer, ray, far);
        }
        tracer.any(ray, self.minimum_distance(), far)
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
    pub fn flight(self, flight: Flight, limit: f64, albedo: impl Fn(f64) -> Rgb) -> Flight {
        if !self.0.has(Fault::F32Distance) {
            return flight;
        }
        let distance = f64::from(flight.collision.map_or(limit, |c| c.distance) as f32);
        let collision =
            (distance < limit).then(|| Collision { distance, albedo: albedo(distance) });
        Flight { collision, ..flight }
    }

    #[inline(always)]
    pub fn surface(self, surface: Surface<'_>) -> Surface<'_> {
        if self.0.has(Fault::NoRayOffset) { surface.without_offset() } else { surface }
    }

    /// The medium of a ray that leaves a surface in `direction`, having arrived along `travel`.
    #[inline(always)]
    pub fn medium(
        self,
        scene: &Scene,
        surface: &Surface<'_>,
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
    pub fn sampled(self, sampled: Sampled, vertex: &impl Vertex) -> Option<Sampled> {
        if self.0.has(Fault::HalfPdf) && sampled.lobe == Lobe::Diffuse {
            return Some(Sampled {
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
            Some((lobe, response)) => Sampled::new(lobe, direction, response)
                .map(|weighed| Sampled { eta: sampled.eta, favour: sampled.favour, ..weighed }),
            None => Some(Sampled { direction, ..sampled }),
        }
    }

    /// The weights of the two strategies under multiple importance sampling.
    #[inline(always)]
    pub fn mis_weights(self, weights: [f64; 2]) -> [f64; 2] {
        if self.0.has(Fault::MisDoubleCount) { [1.0; 2] } else { weights }
    }

    /// What the throughput of a survivor of roulette is divided by.
    #[inline(always)]
    pub fn roulette_divisor(self, survival: f64) -> f64 {
        if self.0.has(Fault::RouletteUnweighted) { 1.0 } else { survival }
    }
}
