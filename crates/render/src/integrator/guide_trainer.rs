//! Finds out where a scene's indirect light comes from, for the [`Guide`].
//!
//! Photons from a sun would mostly land on the roof. So paths from the camera first find the lit
//! points that can matter, and the photons start from those. Media are ignored.

use std::f64::consts::{FRAC_1_PI, PI};
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::DVec3;
use pathscope_events::Rgb;
use rayon::prelude::*;

use super::sink::{ExtraFields, NullSink, Sink};
use super::worker::Integrator;
use crate::fault::NoFault;
use crate::geometry::{Ray, SurfacePoint};
use crate::guide::{Deposit, Guide};
use crate::light::LightSampleContext;
use crate::material::Interaction;
use crate::math::{Frame, square};
use crate::nesting::Surroundings;
use crate::sampling::{Decision, DiscreteDistribution, Sampler, warp};
use crate::scene::Scene;
use crate::settings::Settings;

/// The work is cut into so many batches, each with random numbers of its own.
const BATCHES: u32 = 128;
const CAMERA_PATHS_IN_BATCH: u32 = 64;
const PHOTONS_IN_BATCH: u32 = 512;
/// The most surfaces that a camera path or a photon meets.
const MOST_BOUNCES: u32 = 8;

/// A trial of so many batches tells whether the whole is worth training.
const TRIAL_BATCHES: u32 = 16;
/// Following a guide takes about a third more time, and most light is found well enough without.
const LEAST_GAIN: f64 = 1.8;

impl Scene {
    /// Whether [guiding](Settings::guiding) sends paths the same ways in both scenes.
    #[doc(hidden)]
    pub fn is_guided_like(&self, other: &Self) -> bool {
        self.guide() == other.guide()
    }

    /// It is trained when it is first needed.
    pub(crate) fn guide(&self) -> Option<&Guide> {
        let guide = self.guide.get().unwrap_or_else(|| {
            // Outside the lock: while it waits, a rayon thread may take up work that asks again.
            let guide = train_guide(self);
            self.guide.get_or_init(|| guide)
        });
        guide.as_ref()
    }
}

/// It depends on the scene alone. There is none unless much of the scene is lit indirectly, and
/// from few directions.
fn train_guide(scene: &Scene) -> Option<Guide> {
    let attempt = || (train(scene, TRIAL_BATCHES).1 > LEAST_GAIN).then(|| train(scene, BATCHES).0);
    // A user's material that panics will do so again, in a sample that can be replayed.
    catch_unwind(AssertUnwindSafe(attempt)).ok().flatten()
}

/// A guide, and roughly the factor by which it would lower the variance.
fn train(scene: &Scene, batches: u32) -> (Guide, f64) {
    let settings = &Settings { width: 1, height: 1, ..Settings::default() };
    let mut trainers: Vec<_> =
        (0..batches).map(|batch| GuideTrainer::new(scene, settings, batch)).collect();
    trainers
        .par_iter_mut()
        .for_each(|trainer| (0..CAMERA_PATHS_IN_BATCH).for_each(|_| trainer.trace_camera_path()));

    let lit: Vec<_> =
        trainers.iter_mut().flat_map(|trainer| std::mem::take(&mut trainer.lit)).collect();
    if !lit.is_empty() {
        let starts = DiscreteDistribution::new(lit.iter().map(|point| point.irradiance));
        let photons = f64::from(batches * PHOTONS_IN_BATCH);
        (0..batches).into_par_iter().zip(&mut trainers).for_each(|(batch, trainer)| {
            for index in batch * PHOTONS_IN_BATCH..(batch + 1) * PHOTONS_IN_BATCH {
                let start = &lit[starts.sample(&mut ((f64::from(index) + 0.5) / photons))];
                trainer.trace_photon(start, starts.total() / photons);
            }
        });
    }
    let lit_stops = lit.len();
    drop(lit);
    let (stops, deposits): (Vec<_>, Vec<_>) =
        trainers.into_iter().map(|trainer| (trainer.stops, trainer.deposits)).unzip();
    let stops = stops.concat();
    let guide = Guide::new(&stops, &deposits);
    // Where light sampling finds light, the indirect part matters little.
    let gain = libm::pow(guide.gain(&deposits), 1.0 - lit_stops as f64 / stops.len() as f64);
    (guide, gain)
}

/// A point where a light sample found light.
struct LitPoint<'a> {
    surface: SurfacePoint<'a>,
    to_light: DVec3,
    irradiance: f64,
}

struct GuideTrainer<'a> {
    integrator: Integrator<'a, NullSink, NoFault>,
    sampler: Sampler,
    stops: Vec<DVec3>,
    lit: Vec<LitPoint<'a>>,
    deposits: Vec<Deposit>,
}

impl<'a> GuideTrainer<'a> {
    fn new(scene: &'a Scene, settings: &'a Settings, batch: u32) -> Self {
        Self {
            integrator: Integrator::new(
                scene,
                settings,
                NullSink::new(ExtraFields::default()),
                NoFault,
            ),
            // Far from the seeds that people choose.
            sampler: Sampler::independent(!u64::from(batch)),
            stops: Vec::new(),
            lit: Vec::new(),
            deposits: Vec::new(),
        }
    }

    fn intersect(&mut self, ray: &Ray) -> Option<SurfacePoint<'a>> {
        self.sampler.next_segment();
        let hit = self.integrator.tracer.closest_hit(ray, 0.0, f64::INFINITY)?;
        Some(self.integrator.scene.geometry.surface(&hit))
    }

    /// Bounces by the cosine and loses nothing, so that its stops are spread evenly over the
    /// surfaces that the camera can reach.
    fn trace_camera_path(&mut self) {
        self.sampler.next_segment();
        let (mut ray, _) = self.integrator.view.ray(self.sampler.camera()[0], None);
        let mut left = None;
        for _ in 0..MOST_BOUNCES {
            let Some(surface) = self.intersect(&ray) else {
                return left.into_iter().for_each(|normal| self.deposit_escaped(&ray, normal));
            };
            let flags = self.integrator.scene.material(surface.object).flags();
            if (flags.transmits || flags.has_holes) && self.sampler.number(Decision::Lobe) < 0.75 {
                (ray, left) = (surface.spawn_ray(ray.direction), None);
                continue;
            }
            let normal = surface.normal * -ray.direction.dot(surface.normal).signum();
            let lit = self.sample_light(surface, normal);
            self.lit.extend(lit.filter(|lit| lit.irradiance > 0.0 && lit.irradiance.is_finite()));
            self.stops.push(surface.position);
            let direction = warp::cosine_hemisphere(self.sampler.pair(Decision::Direction));
            (ray, left) = (surface.spawn_ray(Frame::around(normal).world(direction)), Some(normal));
        }
    }

    fn sample_light(&mut self, surface: SurfacePoint<'a>, normal: DVec3) -> Option<LitPoint<'a>> {
        let (scene, random) = (self.integrator.scene, self.sampler.fine_pair(Decision::Light));
        let context = LightSampleContext { position: surface.position, normal: Some(normal) };
        let incoming = scene.lights.sample(&scene.geometry, context, random, NoFault)?;
        let cos = Some(incoming.direction.dot(normal)).filter(|cos| *cos > 0.0)?;
        let ray = surface.spawn_ray(incoming.direction);
        let shadow = self
            .integrator
            .trace_shadow(ray, Surroundings::default(), incoming.target, &mut self.sampler)
            .ok()?;
        let irradiance =
            (incoming.radiance * shadow.transmittance).element_sum() * cos / incoming.pdf;
        Some(LitPoint { surface, to_light: incoming.direction, irradiance })
    }

    /// Deposits the share of the sky's light that light sampling leaves to scattering.
    fn deposit_escaped(&mut self, ray: &Ray, normal: DVec3) {
        let scatter_pdf = normal.dot(ray.direction) * FRAC_1_PI;
        let share = |(_, radiance, pdf): (_, Rgb, f64)| {
            radiance.element_sum() / (1.0 + square(pdf / scatter_pdf))
        };
        let radiance: f64 = self
            .integrator
            .scene
            .lights
            .escaped_radiance(ray.direction, Some(normal))
            .map(share)
            .sum();
        self.deposits.extend(Deposit::new(ray.origin, normal, ray.direction, PI * radiance));
    }

    /// Follows a photon from a lit point. Materials are reciprocal enough to serve backwards.
    fn trace_photon(&mut self, start: &LitPoint<'a>, weight: f64) {
        let (mut surface, mut back, mut color) = (start.surface, start.to_light, Rgb::ONE);
        self.sampler.next_segment();
        for _ in 0..MOST_BOUNCES {
            let (material, sampler) =
                (self.integrator.scene.material(surface.object), &self.sampler);
            let direction =
                match &material.interact(&surface, back, || sampler.number(Decision::Material)) {
                    Interaction::PassThrough(weight) => {
                        color *= weight;
                        -back
                    }
                    Interaction::Black => return,
                    Interaction::Shaded(bsdf) => {
                        let Some(sampled) = bsdf.sample(sampler.scatter(), NoFault) else { return };
                        color *= sampled.weight * square(sampled.eta);
                        sampled.direction
                    }
                };
            let survival = (2.0 * color.max_element()).min(1.0);
            if sampler.number(Decision::Roulette) >= survival {
                return;
            }
            let Some(next) = self.intersect(&surface.spawn_ray(direction)) else { return };
            (surface, back, color) = (next, -direction, color / survival);
            let normal = surface.normal * back.dot(surface.normal).signum();
            self.deposits.extend(Deposit::new(
                surface.position,
                normal,
                back,
                weight * color.element_sum() / 3.0,
            ));
        }
    }
}
