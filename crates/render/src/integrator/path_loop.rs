//! The path loop: one sample, from the camera to its end.
//!
//! Each segment intersects the scene, samples a distance in the medium, and arrives at a collision, a
//! surface or the sky. There the path picks up light, scatters and plays Russian roulette.

use std::ops::ControlFlow::{self, Break, Continue};

use glam::DVec2;
use pathscope_events::{Pixel, Reason, Rgb, Terminal};

use super::events;
use super::medium_vertex::MediumVertex;
use super::path_state::PathState;
use super::sink::Sink;
use super::surface_vertex::SurfaceVertex;
use super::vertex::Vertex;
use super::worker::Integrator;
use crate::fault::FaultSwitch;
use crate::geometry::Hit;
use crate::material::Interaction;
use crate::medium::{Collision, DistanceSample};
use crate::sampling::{Decision, Sampler};
use crate::settings::Settings;
use crate::step_limit::MOST_SEGMENTS;

/// Goes on with the next segment, or ends the path.
type Step = ControlFlow<Terminal>;

impl<'a, S: Sink, F: FaultSwitch> Integrator<'a, S, F> {
    /// The value of one sample.
    pub fn trace(&mut self, pixel: Pixel, sample: u32) -> Rgb {
        // The same arithmetic takes fewer instructions with AVX2. Nothing is fused, so no bit changes.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.tracer.level.as_avx2().filter(|_| F::IS_NONE) {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || self.follow(pixel, sample),
            );
        }
        self.follow(pixel, sample)
    }

    #[inline(always)]
    fn follow(&mut self, pixel: Pixel, sample: u32) -> Rgb {
        let mut path = self.start(pixel, sample);
        for _ in 0..MOST_SEGMENTS {
            path.sampler.next_segment();
            if let Break(end) = self.extend(&mut path) {
                self.sink.publish(|| end.radiance(path.radiance));
                return path.radiance;
            }
        }
        let end = self.truncate();
        self.sink.publish(|| end.radiance(path.radiance));
        path.radiance
    }

    /// Generates the camera ray.
    #[inline(always)]
    fn start(&mut self, pixel: Pixel, sample: u32) -> PathState {
        let Settings { sampler, seed, .. } = *self.settings;
        let sampler = Sampler::new(sampler, seed, self.hooks.seed_pixel(pixel), sample);
        let [film, lens] = sampler.camera();
        let lens = self.view.has_lens().then_some(lens);
        let center = DVec2::new(pixel.x.into(), pixel.y.into()) + 0.5;
        let (ray, t_max) = self.view.ray(center + self.filter.offset(film), lens);
        let is_guided = self.guide.is_some_and(|(_, first)| sample >= first);
        let path = PathState::new(ray, t_max, self.scene.around_camera(), sampler, is_guided);
        self.sink.publish(|| events::new(&path, pixel, sample, film, lens));
        path
    }

    /// Follows the ray to whatever it meets first.
    #[inline(always)]
    fn extend(&mut self, path: &mut PathState) -> Step {
        // Intersect the scene.
        self.sink.publish(|| events::bounce(path));
        let candidate = self.hooks.closest_hit(&mut self.tracer, &path.ray, path.t_max);
        if let Some(hit) = &candidate {
            self.sink.publish(|| events::candidate_hit(hit));
        }
        let limit = candidate.map_or(path.t_max, |hit| hit.t);

        // Sample a distance in the medium, and scatter there if it comes before the surface.
        let mut transmittance = Rgb::ONE;
        if let Some(medium) = path.surroundings.medium.map(|id| self.scene.medium(id)) {
            let PathState { ray, throughput, sampler, .. } = path;
            let light = || self.scene.lights.brightest_at(ray.origin);
            let Ok(sample) = medium.sample_distance(ray, limit, *throughput, light, sampler) else {
                return Break(self.truncate());
            };
            let albedo_at = |distance| medium.coefficients(ray.at(distance)).albedo;
            let DistanceSample { weight, collision } =
                self.hooks.distance_sample(sample, limit, albedo_at);
            path.throughput *= weight;
            transmittance = weight;
            if let Some(Collision { distance, albedo }) = collision {
                self.sink.publish(|| events::medium_hit(path, distance, limit, weight));
                let (position, travel) = (path.ray.at(distance), path.ray.direction);
                return self.scatter(path, &MediumVertex { medium, position, travel, albedo });
            }
        }

        // Leave the scene, or arrive at the surface.
        let Some(hit) = candidate else {
            self.add_infinite_lights(path);
            return Break(Terminal::new(Reason::NoHit));
        };
        self.meet_surface(path, &hit, transmittance)
    }

    #[inline(always)]
    fn meet_surface(&mut self, path: &mut PathState, hit: &Hit, transmittance: Rgb) -> Step {
        // Look up the material.
        let (scene, hooks, travel) = (self.scene, self.hooks, path.ray.direction);
        let surface = &hooks.surface(scene.surface(hit, &path.surroundings));
        let draw = || path.sampler.number(Decision::Material);
        let interaction = scene.material(surface.object).interact(surface, -travel, draw);
        let extras = self.sink.extras();
        self.sink
            .publish(|| events::arrival(path, surface, hit.t, &interaction, transmittance, extras));

        // Add the light that the surface gives off.
        self.add_emission(path, surface);

        // Scatter by the BSDF, pass through a boundary or a cut-out, or end on a black back face.
        match &interaction {
            Interaction::Shaded(bsdf) => {
                let guide =
                    self.guide.filter(|_| path.takes_guidance() && bsdf.diffuse_chance() > 0.0);
                let guide = guide.and_then(|(guide, _)| guide.at(surface.position, bsdf.normal()));
                self.scatter(path, &SurfaceVertex { scene, surface, bsdf, guide, travel, hooks })
            }
            Interaction::PassThrough(weight) if path.throughput * weight != Rgb::ZERO => {
                path.throughput *= weight;
                let beyond = hooks.surroundings(scene, surface, [travel; 2], path.surroundings);
                path.pass_through(surface.spawn_ray(travel), hit.t, beyond);
                Continue(())
            }
            _ => Break(Terminal::new(Reason::Absorbed)),
        }
    }

    #[inline(always)]
    fn scatter(&mut self, path: &mut PathState, vertex: &impl Vertex) -> Step {
        if self.settings.max_depth.is_some_and(|most| path.depth >= most) {
            return Break(Terminal::new(Reason::MaxDepth));
        }

        // Sample a light (next event estimation).
        if self.sample_light(path, vertex).is_err() {
            return Break(self.truncate());
        }

        // Sample the next direction.
        let random = path.sampler.scatter();
        let sampled = vertex.sample(random).and_then(|s| self.hooks.bsdf_sample(s, vertex));
        let Some(sampled) = sampled.filter(|s| s.weight * path.throughput != Rgb::ZERO) else {
            return Break(Terminal::new(Reason::Absorbed));
        };
        let costly = self.sink.extras().costly_fields;
        self.sink.publish(|| events::scatter(vertex, &sampled, random, costly));
        path.scatter(vertex, &sampled);

        // Play Russian roulette.
        let survival = if self.settings.roulette { path.survival() } else { 1.0 };
        if survival < 1.0 {
            if path.sampler.number(Decision::Roulette) >= survival {
                return Break(Terminal::new(Reason::Roulette).survival(survival));
            }
            self.sink.publish(|| events::roulette(survival));
            path.throughput /= self.hooks.roulette_divisor(survival);
        }
        Continue(())
    }

    /// Counts a path that ran into a step limit, and gives its end.
    #[cold]
    fn truncate(&mut self) -> Terminal {
        self.truncated_paths += 1;
        Terminal::new(Reason::StepLimit)
    }
}
