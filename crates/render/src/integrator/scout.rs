//! Finds out where a scene's indirect light comes from, for the [`Guide`].
//!
//! Photons from a sun would mostly land on the roof. So walks from the camera first find the lit
//! points that can matter, and the photons start from those. Media are ignored.

use std::f64::consts::{FRAC_1_PI, PI};
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::DVec3;
use pathscope_events::Rgb;
use rayon::prelude::*;

use super::{Extras, Integrator, Silent, Sink};
use crate::fault::Sound;
use crate::geometry::{Ray, Surface};
use crate::guide::{Deposit, Guide};
use crate::light::Receiver;
use crate::material::Interaction;
use crate::math::{Frame, square};
use crate::sampling::{Decision, Distribution, Sampler, warp};
use crate::{Scene, Settings};

/// The work is cut into so many batches, each with random numbers of its own.
const BATCHES: u32 = 128;
const WALKS_IN_BATCH: u32 = 64;
const PHOTONS_IN_BATCH: u32 = 512;
/// The most surfaces that a walk or a photon meets.
const STEPS: u32 = 8;

/// A trial of so many batches tells whether the whole is worth learning.
const TRIAL_BATCHES: u32 = 16;
/// Following a guide takes about a third more time, and most light is found well enough without.
const LEAST_GAIN: f64 = 1.8;

/// It depends on the scene alone. There is none unless much of the scene is lit indirectly, and
/// from few directions.
pub(crate) fn learn(scene: &Scene) -> Option<Guide> {
    let learn =
        || (explore(scene, TRIAL_BATCHES).1 > LEAST_GAIN).then(|| explore(scene, BATCHES).0);
    // A user's material that panics will do so again, in a sample that can be replayed.
    catch_unwind(AssertUnwindSafe(learn)).ok().flatten()
}

/// A guide, and roughly the factor by which it would lower the variance.
fn explore(scene: &Scene, batches: u32) -> (Guide, f64) {
    let settings = &Settings { width: 1, height: 1, ..Settings::default() };
    let mut scouts: Vec<_> = (0..batches).map(|batch| Scout::new(scene, settings, batch)).collect();
    scouts.par_iter_mut().for_each(|scout| (0..WALKS_IN_BATCH).for_each(|_| scout.walk()));

    let lit: Vec<_> = scouts.iter_mut().flat_map(|scout| std::mem::take(&mut scout.lit)).collect();
    if !lit.is_empty() {
        let starts = Distribution::new(lit.iter().map(|point| point.irradiance));
        let photons = f64::from(batches * PHOTONS_IN_BATCH);
        (0..batches).into_par_iter().zip(&mut scouts).for_each(|(batch, scout)| {
            for index in batch * PHOTONS_IN_BATCH..(batch + 1) * PHOTONS_IN_BATCH {
                let start = &lit[starts.pick(&mut ((f64::from(index) + 0.5) / photons))];
                scout.carry(start, starts.total() / photons);
            }
        });
    }
    let lit_stops = lit.len();
    drop(lit);
    let (stops, deposits): (Vec<_>, Vec<_>) =
        scouts.into_iter().map(|scout| (scout.stops, scout.deposits)).unzip();
    let stops = stops.concat();
    let guide = Guide::new(&stops, &deposits);
    // Where light sampling finds light, the indirect part matters little.
    let gain = libm::pow(guide.gain(&deposits), 1.0 - lit_stops as f64 / stops.len() as f64);
    (guide, gain)
}

/// A point where a light sample found light.
struct Lit<'a> {
    surface: Surface<'a>,
    to_light: DVec3,
    irradiance: f64,
}

struct Scout<'a> {
    integrator: Integrator<'a, Silent, Sound>,
    sampler: Sampler,
    stops: Vec<DVec3>,
    lit: Vec<Lit<'a>>,
    deposits: Vec<Deposit>,
}

impl<'a> Scout<'a> {
    fn new(scene: &'a Scene, settings: &'a Settings, batch: u32) -> Self {
        Self {
            integrator: Integrator::new(scene, settings, Silent::new(Extras::default()), Sound),
            // Far from the seeds that people choose.
            sampler: Sampler::independent(!u64::from(batch)),
            stops: Vec::new(),
            lit: Vec::new(),
            deposits: Vec::new(),
        }
    }

    fn meet(&mut self, ray: &Ray) -> Option<Surface<'a>> {
        self.sampler.next_segment();
        let hit = self.integrator.tracer.nearest(ray, 0.0, f64::INFINITY)?;
        Some(self.integrator.scene.geometry.surface(&hit))
    }

    /// Bounces by the cosine and loses nothing, so that its stops are spread evenly over the
    /// surfaces that the camera can reach.
    fn walk(&mut self) {
        self.sampler.next_segment();
        let (mut ray, _) = self.integrator.view.ray(self.sampler.camera()[0], None);
        let mut left = None;
        for _ in 0..STEPS {
            let Some(surface) = self.meet(&ray) else {
                return left.into_iter().for_each(|normal| self.look_beyond(&ray, normal));
            };
            let traits = self.integrator.scene.material(surface.object).traits();
            if (traits.transmits || traits.has_holes) && self.sampler.number(Decision::Lobe) < 0.75
            {
                (ray, left) = (surface.leave(ray.direction), None);
                continue;
            }
            let normal = surface.normal * -ray.direction.dot(surface.normal).signum();
            let lit = self.light(surface, normal);
            self.lit.extend(lit.filter(|lit| lit.irradiance > 0.0 && lit.irradiance.is_finite()));
            self.stops.push(surface.position);
            let direction = warp::cosine_hemisphere(self.sampler.pair(Decision::Direction));
            (ray, left) = (surface.leave(Frame::around(normal).world(direction)), Some(normal));
        }
    }

    fn light(&mut self, surface: Surface<'a>, normal: DVec3) -> Option<Lit<'a>> {
        let (scene, random) = (self.integrator.scene, self.sampler.fine_pair(Decision::Light));
        let receiver = Receiver { position: surface.position, normal: Some(normal) };
        let incoming = scene.lights.sample(&scene.geometry, receiver, random)?;
        let cos = Some(incoming.direction.dot(normal)).filter(|cos| *cos > 0.0)?;
        let ray = surface.leave(incoming.direction);
        let shadow = self.integrator.trace_shadow(ray, None, incoming.target, &mut self.sampler);
        let irradiance =
            (incoming.radiance * shadow.transmittance).element_sum() * cos / incoming.pdf;
        Some(Lit { surface, to_light: incoming.direction, irradiance })
    }

    /// Deposits the share of the sky's light that light sampling leaves to scattering.
    fn look_beyond(&mut self, ray: &Ray, normal: DVec3) {
        let scatter_pdf = normal.dot(ray.direction) * FRAC_1_PI;
        let share = |(_, radiance, pdf): (_, Rgb, f64)| {
            radiance.element_sum() / (1.0 + square(pdf / scatter_pdf))
        };
        let radiance: f64 =
            self.integrator.scene.lights.beyond(ray.direction, Some(normal)).map(share).sum();
        self.deposits.extend(Deposit::new(ray.origin, normal, ray.direction, PI * radiance));
    }

    /// Follows a photon from a lit point. Materials are reciprocal enough to serve backwards.
    fn carry(&mut self, start: &Lit<'a>, weight: f64) {
        let (mut surface, mut back, mut color) = (start.surface, start.to_light, Rgb::ONE);
        self.sampler.next_segment();
        for _ in 0..STEPS {
            let (material, sampler) =
                (self.integrator.scene.material(surface.object), &self.sampler);
            let direction =
                match &material.interact(&surface, back, || sampler.number(Decision::Material)) {
                    Interaction::Hole => -back,
                    Interaction::Black => return,
                    Interaction::Shaded(shading) => {
                        let Some(sampled) = shading.sample(sampler.scatter()) else { return };
                        color *= sampled.weight * square(sampled.eta);
                        sampled.direction
                    }
                };
            let survival = (2.0 * color.max_element()).min(1.0);
            if sampler.number(Decision::Roulette) >= survival {
                return;
            }
            let Some(next) = self.meet(&surface.leave(direction)) else { return };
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
