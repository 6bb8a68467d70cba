//! Finds the places where a scene's paths scatter.

use glam::DVec3;
use pathscope_events::{Event, Lobe, Pixel, Rgb, SurfaceHit};

use crate::filter::Filter;
use crate::geometry::Ray;
use crate::integrator::{ExtraFields, Sample, Traced, fold};
use crate::lanes::Scalar;
use crate::light::Receiver;
use crate::scene::Scene;
use crate::settings::Settings;

/// The most scatters of a path or a photon.
const MOST_BOUNCES: u32 = 8;

/// A point where a path can sample the lights.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// Just off its surface.
    pub position: DVec3,
    /// The side that light must come from, if it cannot come from all.
    pub normal: Option<DVec3>,
    pub is_blocked: bool,
    /// A ray that arrives as its light did, and that light. Only points that the path came to by
    /// scattering have one, since they are spread evenly enough.
    pub light: Option<(Ray, f64)>,
    pub is_lit: bool,
}

impl Stop {
    pub fn on(scene: &Scene, hit: &SurfaceHit) -> Option<Self> {
        let (position, normal, shading_normal) = (hit.position?, hit.normal?, hit.shading_normal?);
        let facing = if hit.front_face? { normal } else { -normal };
        let is_opaque = !scene.material(hit.object?).flags().transmits;
        let normal = is_opaque.then(|| shading_normal * shading_normal.dot(facing).signum());
        Some(Self::new(position + facing * lift(hit)?, normal))
    }

    fn new(position: DVec3, normal: Option<DVec3>) -> Self {
        Self { position, normal, is_blocked: false, light: None, is_lit: false }
    }

    pub fn receiver(&self) -> Receiver<Scalar> {
        Receiver::new(self.position, self.normal)
    }
}

/// A distance that is far above the rounding of a hit.
fn lift(hit: &SurfaceHit) -> Option<f64> {
    Some(1e-9 * (hit.position?.length() + hit.t?))
}

/// For paths that are no part of any picture.
pub(super) fn training_settings(side: u32) -> Settings {
    // The seed is far from those that people choose.
    let (seed, max_depth) = (u64::MAX, Some(MOST_BOUNCES));
    Settings {
        width: side,
        height: side,
        spp: 1,
        seed,
        max_depth,
        filter: Filter::BOX,
        ..Settings::default()
    }
}

/// Those of a path through each pixel of a square frame with this side.
pub(super) fn find_stops(scene: &Scene, side: u32) -> Vec<Stop> {
    let pixels: Vec<_> =
        (0..side * side).map(|index| Pixel::new(index % side, index / side)).collect();
    let add = |stops: &mut Vec<Stop>, _: &Traced, events: &[Event]| add_stops(scene, events, stops);
    let run = (scene, &training_settings(side), Some(ExtraFields::default()));
    fold(run, &pixels, |&pixel, index| Sample::new(pixel, index), add)
        .into_iter()
        .flat_map(|(stops, _)| stops)
        .collect()
}

fn add_stops(scene: &Scene, events: &[Event], stops: &mut Vec<Stop>) {
    let (mut here, mut last_hit, mut to_light) = (None, None, None);
    let (mut throughput, mut has_scattered) = (Rgb::ONE, false);
    for event in events {
        match event {
            Event::Bounce(bounce) => throughput = bounce.throughput.unwrap_or(Rgb::ONE),
            Event::SurfaceHit(hit) => {
                (here, last_hit, to_light) = (Stop::on(scene, hit), Some(hit), None)
            }
            Event::MediumHit(hit) => {
                (here, last_hit) = (hit.position.map(|it| Stop::new(it, None)), None)
            }
            Event::LightSample(sample) => {
                to_light = sample.direction;
                stops.extend(
                    here.take()
                        .map(|stop| Stop { is_blocked: sample.blocker != Some(None), ..stop }),
                );
            }
            Event::Contribution(light) if light.lobe.is_some() => {
                let Some(stop) = stops.last_mut() else { continue };
                // What the surface sent along the path stands for what it sends all round.
                let sent =
                    light.radiance.unwrap_or_default().element_sum() / throughput.max_element();
                let ray = |(hit, to_light): (&SurfaceHit, DVec3)| {
                    Some(Ray {
                        origin: hit.position? + to_light * (100.0 * lift(hit)?),
                        direction: -to_light,
                    })
                };
                let sent = sent + stop.light.map_or(0.0, |(_, earlier)| earlier);
                stop.is_lit = true;
                stop.light = last_hit
                    .zip(to_light)
                    .and_then(ray)
                    .filter(|_| has_scattered && sent.is_finite())
                    .map(|ray| (ray, sent));
            }
            Event::Scatter(scatter) if scatter.lobe != Lobe::Specular => {
                stops.extend(here.take());
                has_scattered = true;
            }
            _ => {}
        }
    }
}
