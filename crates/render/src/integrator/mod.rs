//! The volumetric path tracer.

mod describe;
mod direct;
mod hooks;
mod points;
mod shadow;
mod sink;
mod vertex;
mod walk;

use std::ops::ControlFlow::{self, Break, Continue};

use glam::DVec2;
use pathscope_events::{Pixel, Reason, Rgb, Terminal};

use hooks::Hooks;
pub use points::radiance_at;
pub(crate) use sink::{Extras, Recording, Silent, Sink};
use vertex::{InMedium, OnSurface, Vertex};
use walk::Walk;

use crate::camera::View;
use crate::fault::Faults;
use crate::filter::FilterSampler;
use crate::geometry::{Hit, Tracer};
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
            tracer,
            sink,
        }
    }

    /// The value of one sample.
    pub fn trace(&mut self, pixel: Pixel, sample: u32) -> Rgb {
        let mut path = self.start(pixel, sample);
        for _ in 0..STEP_LIMIT {
            if let Break(end) = self.extend(&mut path) {
                self.sink.publish(|| end.radiance(path.radiance));
                break;
            }
            path.sampler.next_segment();
        }
        path.radiance
    }

    #[inline]
    fn start(&mut self, pixel: Pixel, sample: u32) -> Walk {
        let Settings { sampler, seed, .. } = *self.settings;
        let mut sampler = Sampler::new(sampler, seed, self.hooks.seed_pixel(pixel), sample);
        let film = sampler.pair(Decision::Film);
        let lens = self.view.has_lens().then(|| sampler.pair(Decision::Lens));
        let center = DVec2::new(pixel.x.into(), pixel.y.into()) + 0.5;
        let (ray, reach) = self.view.ray(center + self.filter.offset(film), lens);
        let path = Walk::new(ray, reach, self.scene.camera.medium, sampler);
        self.sink.publish(|| describe::new(&path, pixel, sample, film, lens));
        path
    }

    /// Follows the ray to whatever it meets first.
    #[inline]
    fn extend(&mut self, path: &mut Walk) -> Step {
        self.sink.publish(|| describe::bounce(path));
        let candidate = self.hooks.nearest(&mut self.tracer, &path.ray, path.reach);
        if let Some(hit) = &candidate {
            self.sink.publish(|| describe::candidate_hit(hit));
        }
        let limit = candidate.map_or(path.reach, |hit| hit.t);

        let mut transmittance = Rgb::ONE;
        if let Some(medium) = path.medium.map(|id| self.scene.medium(id)) {
            let flight = medium.fly(&path.ray, limit, path.throughput, &mut path.sampler);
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

    #[inline]
    fn meet_surface(&mut self, path: &mut Walk, hit: &Hit, transmittance: Rgb) -> Step {
        let (scene, hooks, travel) = (self.scene, self.hooks, path.ray.direction);
        let surface = &hooks.surface(scene.geometry.surface(hit));
        let draw = || path.sampler.number(Decision::Material);
        let interaction = scene.material(surface.object).interact(surface, -travel, draw);
        let costly = self.sink.extras().costly_fields;
        self.sink.publish(|| {
            describe::arrival(path, surface, hit.t, &interaction, transmittance, costly)
        });
        self.add_emission(path, surface);
        match &interaction {
            Interaction::Shaded(shading) => {
                self.scatter(path, &OnSurface { scene, surface, shading, travel, hooks })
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
    #[inline]
    fn scatter(&mut self, path: &mut Walk, vertex: &impl Vertex) -> Step {
        if self.settings.max_depth.is_some_and(|most| path.depth >= most) {
            return Break(Terminal::new(Reason::MaxDepth));
        }
        self.sample_light(path, vertex);

        let choice = if vertex.chooses_lobe() { path.sampler.number(Decision::Lobe) } else { 0.0 };
        let random = path.sampler.pair(Decision::Direction).extend(choice);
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
