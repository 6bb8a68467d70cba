//! Paths through chosen points of the film, or through pixels that are spread over it.

use std::sync::Arc;

use glam::DVec2;
use pathscope_events::{Header, Path, Pixel, Rgb};
use rayon::prelude::*;

use super::sink::{BufferSink, ExtraFields, NullSink, Sink};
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

/// For each pixel, what `add` makes of its paths, with every field and no guiding or fault. The
/// header must be the scene's. It also gives the rays that they took.
pub fn fold_paths<T: Default + Send>(
    (scene, header): (&Scene, &Arc<Header>),
    settings: &Settings,
    pixels: &[Pixel],
    add: impl Fn(&mut T, &Path<'_>) + Sync,
) -> (Vec<T>, u64) {
    let extras = ExtraFields { costly_fields: true, nearest_blockers: true, uvs: false };
    let start = || Integrator::new(scene, settings, BufferSink::new(extras), NoFault);
    let trace = |integrator: &mut Integrator<'_, BufferSink, NoFault>, &pixel: &Pixel| {
        let mut folded = T::default();
        for sample in 0..settings.spp {
            integrator.sink.clear();
            integrator.trace(pixel, sample);
            Path::new(header, integrator.sink.events()).inspect(|path| add(&mut folded, path));
        }
        (folded, std::mem::take(&mut integrator.tracer.rays))
    };
    let (folded, rays): (Vec<_>, Vec<u64>) =
        pixels.par_iter().with_min_len(16).map_init(start, trace).unzip();
    (folded, rays.iter().sum())
}
