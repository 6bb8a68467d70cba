//! Paths through chosen points of the film, whatever the pixel filter.

use glam::DVec2;
use pathscope_events::{Pixel, Rgb};
use rayon::prelude::*;

use super::sink::{ExtraFields, NullSink, Sink};
use super::worker::Integrator;
use crate::camera::CameraView;
use crate::fault::{FaultSwitch, NoFault};
use crate::filter::Filter;
use crate::scene::Scene;
use crate::settings::Settings;

/// For each point of the film, the mean of `spp` paths through it, and the rays that they took.
/// Each point draws the random numbers of the pixel that comes with it.
pub fn radiance_at(
    scene: &Scene,
    settings: &Settings,
    points: &[(Pixel, DVec2)],
) -> Vec<(Rgb, u64)> {
    let settings = &Settings { filter: Filter::Point, ..settings.clone() };
    match settings.fault {
        None => trace_points(scene, settings, points, NoFault),
        Some(fault) => trace_points(scene, settings, points, fault),
    }
}

fn trace_points<F: FaultSwitch>(
    scene: &Scene,
    settings: &Settings,
    points: &[(Pixel, DVec2)],
    faults: F,
) -> Vec<(Rgb, u64)> {
    let start = || Integrator::new(scene, settings, NullSink::new(ExtraFields::default()), faults);
    let trace = |integrator: &mut Integrator<'_, NullSink, F>, &(pixel, film): &(Pixel, DVec2)| {
        let center = DVec2::new(pixel.x.into(), pixel.y.into()) + 0.5;
        integrator.view =
            CameraView::new(&scene.camera, settings.width, settings.height).moved(film - center);
        let sum: Rgb = (0..settings.spp).map(|sample| integrator.trace(pixel, sample)).sum();
        (sum / f64::from(settings.spp), std::mem::take(&mut integrator.tracer.rays))
    };
    points.par_iter().map_init(start, trace).collect()
}
