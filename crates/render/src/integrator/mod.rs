//! The volumetric path tracer.

mod describe;
mod direct;
mod hooks;
mod points;
mod scout;
mod shadow;
mod sink;
mod vertex;
mod walk;

use std::ops::ControlFlow::{self, Break, Continue};

use glam::DVec2;
use pathscope_events::{Pixel, Reason, Rgb, Terminal};

use hooks::Hooks;
pub use points::radiance_at;
pub(crate) use scout::learn;
pub(crate) use sink::{Extras, Recording, Silent, Sink};
use vertex::{InMedium, OnSurface, Vertex};
use walk::Walk;

use crate::camera::View;
use crate::fault::Faults;
use crate::filter::FilterSampler;
use crate::geometry::{Hit, Tracer};
use crate::guide::Guide;
use crate::material::Interaction;
use crate::medium::Flight;
use crate::sampling::{Decision, Sampler};
use crate::{Scene, Settings};

/// A path is left unfinished after this many segments, so that nothing can make it run forever.
pub(crate) const STEP_LIMIT: u32 = 1 << 18;

/// Goes on with the next segment, or ends the path.
type Step = ControlFlow<Terminal>;

/// One thread's path tracer.
pub(crate) struct Integrator<'a, S, F> {
    scene: &'a Scene,
    settings: &'a Settings,
    view: View,
    filter: FilterSampler,
    hooks: Hooks<F>,
    /// The guide, and the first sample that follows it.
    pub guide: Option<(&'a Guide, u32)>,
    pub tracer: Tracer<'a>,
    pub sink: S,
}

impl<'a, S: Sink, F: Faults> Integrator<'a, S, F> {
    pub fn new(scene: &'a Scene, settings: &'a Settings, sink: S, faults: F) -> Self {
        let (filter, offset) = settings.footprint();
        let view = View::new(&scene.camera, settings.width, settings.height).moved(offset);
        let tracer = Tracer::new(&scene.geometry, settings.simd.detect());
        Self {
            scene,
            settings,
            view,
            filter: FilterSampler::new(filter),
            hooks: Hooks(faults),
            guide: None,
            tracer,
            sink,
        }
    }

    /// The value of one sample.
    pub fn trace(&mut self, pixel: Pixel, sample: u32) -> Rgb {
        // The same arithmetic takes fewer instructions with AVX2. Nothing is fused, so no bit changes.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.tracer.level.as_avx2().filter(|_| F::IS_SOUND) {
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
        for _ in 0..STEP_LIMIT {
            path.sampler.next_segment();
            if let Break(end) = self.extend(&mut path) {
                self.sink.publish(|| end.radiance(path.radiance));
                break;
            }
        }
        path.radiance
    }

    #[inline(always)]
    fn start(&mut self, pixel: Pixel, sample: u32) -> Walk {
        let Settings { sampler, seed, .. } = *self.settings;
        let sampler = Sampler::new(sampler, seed, self.hooks.seed_pixel(pixel), sample);
        let [film, lens] = sampler.camera();
        let lens = self.view.has_lens().then_some(lens);
        let center = DVec2::new(pixel.x.into(), pixel.y.into()) + 0.5;
        let (ray, reach) = self.view.ray(center + self.filter.offset(film), lens);
        let is_guided = self.guide.is_some_and(|(_, first)| sample >= first);
        let path = Walk::new(ray, reach, self.scene.camera.medium, sampler, is_guided);
        self.sink.publish(|| describe::new(&path, pixel, sample, film, lens));
        path
    }

    /// Follows the ray to whatever it meets first.
    #[inline(always)]
    fn extend(&mut self, path: &mut Walk) -> Step {
        self.sink.publish(|| describe::bounce(path));
        let candidate = self.hooks.nearest(&mut self.tracer, &path.ray, path.reach);
        if let Some(hit) = &candidate {
            self.sink.publish(|| describe::candidate_hit(hit));
        }
        let limit = candidate.map_or(path.reach, |hit| hit.t);

        let mut transmittance = Rgb::ONE;
        if let Some(medium) = path.medium.map(|id| self.scene.medium(id)) {
            let light = || self.scene.lights.brightest_at(path.ray.origin);
            let flight = medium.fly(&path.ray, limit, path.throughput, light, &mut path.sampler);
            let albedo_at = |distance| medium.coefficients(path.ray.at(distance)).albedo;
            let Flight { weight, collision } = self.hooks.flight(flight, limit, albedo_at);
            path.throughput *= weight;
            transmittance = weight;
            if let Some(collision) = collision {
                self.sink.publish(|| describe::medium_hit(path, collision.distance, limit, weight));
                let (position, travel) = (path.ray.at(collision.distance), path.ray.direction);
                return self.scatter(
                    path,
                    &InMedium { medium, position, travel, albedo: collision.albedo },
                );
            }
        }
        let Some(hit) = candidate else {
            self.add_distant_light(path);
            return Break(Terminal::new(Reason::NoHit));
        };
        self.meet_surface(path, &hit, transmittance)
    }

    #[inline(always)]
    fn meet_surface(&mut self, path: &mut Walk, hit: &Hit, transmittance: Rgb) -> Step {
        let (scene, hooks, travel) = (self.scene, self.hooks, path.ray.direction);
        let surface = &hooks.surface(scene.geometry.surface(hit));
        let draw = || path.sampler.number(Decision::Material);
        let interaction = scene.material(surface.object).interact(surface, -travel, draw);
        let extras = self.sink.extras();
        self.sink.publish(|| {
            describe::arrival(path, surface, hit.t, &interaction, transmittance, extras)
        });
        self.add_emission(path, surface);
        match &interaction {
            Interaction::Shaded(shading) => {
                let guide =
                    self.guide.filter(|_| path.takes_guidance() && shading.diffuse_chance() > 0.0);
                let guide =
                    guide.and_then(|(guide, _)| guide.at(surface.position, shading.normal()));
                self.scatter(path, &OnSurface { scene, surface, shading, guide, travel, hooks })
            }
            Interaction::Hole if path.throughput != Rgb::ZERO => {
                let medium = hooks.medium(scene, surface, [travel; 2], path.medium);
                path.cross(surface.leave(travel), hit.t, medium);
                Continue(())
            }
            _ => Break(Terminal::new(Reason::Absorbed)),
        }
    }

    /// Samples a light, then a new direction, then plays roulette.
    #[inline(always)]
    fn scatter(&mut self, path: &mut Walk, vertex: &impl Vertex) -> Step {
        if self.settings.max_depth.is_some_and(|most| path.depth >= most) {
            return Break(Terminal::new(Reason::MaxDepth));
        }
        self.sample_light(path, vertex);

        let random = path.sampler.scatter();
        let sampled = vertex.sample(random).and_then(|s| self.hooks.sampled(s, vertex));
        let Some(sampled) = sampled.filter(|s| s.weight * path.throughput != Rgb::ZERO) else {
            return Break(Terminal::new(Reason::Absorbed));
        };
        let costly = self.sink.extras().costly_fields;
        self.sink.publish(|| describe::scatter(vertex, &sampled, random, costly));
        path.turn(vertex, &sampled);

        let survival = if self.settings.roulette { path.survival() } else { 1.0 };
        if survival < 1.0 {
            if path.sampler.number(Decision::Roulette) >= survival {
                return Break(Terminal::new(Reason::Roulette).survival(survival));
            }
            self.sink.publish(|| describe::roulette(survival));
            path.throughput /= self.hooks.roulette_divisor(survival);
        }
        Continue(())
    }
}
