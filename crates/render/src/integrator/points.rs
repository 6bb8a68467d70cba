//! Paths through chosen points of the film, or through pixels that are spread over it.

use std::sync::Arc;

use glam::DVec2;
use pathscope_events::{Event, Flow, Header, Path, Pixel, Rgb};
use rayon::prelude::*;

use super::sink::ExtraFields;
use super::wave::{Integrator, Sample, Start, Traced, integrator};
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
    let settings = &Settings { filter: Filter::Point, offset: DVec2::ZERO, ..settings.clone() };
    let sample = |&(pixel, center): &(Pixel, DVec2), index| Sample {
        pixel,
        index,
        start: Start::Film(center),
    };
    let add = |sum: &mut Rgb, traced: &Traced, _: &[Event]| *sum += traced.radiance;
    let sums = fold((scene, settings, None), points, sample, add);
    sums.into_iter().map(|(sum, rays)| (sum / f64::from(settings.spp), rays)).collect()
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
    let settings = &Settings { fault: None, ..settings.clone() };
    let add = |folded: &mut T, _: &Traced, events: &[Event]| {
        Path::new(header, events).inspect(|path| add(folded, path));
    };
    let all = fold(
        (scene, settings, Some(extras)),
        pixels,
        |&pixel, index| Sample::new(pixel, index),
        add,
    );
    let (folded, rays): (Vec<_>, Vec<u64>) = all.into_iter().unzip();
    (folded, rays.iter().sum())
}

/// Takes `spp` samples of each place, and adds them up in order.
pub(crate) fn fold<P: Sync, T: Default + Send>(
    (scene, settings, extras): (&Scene, &Settings, Option<ExtraFields>),
    places: &[P],
    sample: impl Fn(&P, u32) -> Sample + Sync,
    add: impl Fn(&mut T, &Traced, &[Event]) + Sync,
) -> Vec<(T, u64)> {
    let spp = settings.spp.max(1) as usize;
    let trace = |integrator: &mut Box<dyn Integrator + '_>, places: &[P]| {
        let mut folded: Vec<(T, u64)> = places.iter().map(|_| Default::default()).collect();
        let mut samples =
            (0..places.len() * spp).map(|it| sample(&places[it / spp], (it % spp) as u32));
        integrator.trace(&mut samples, None, &mut |index, traced, events| {
            let (own, rays) = &mut folded[index / spp];
            add(own, traced, events);
            *rays += u64::from(traced.rays);
            Flow::Continue(())
        });
        folded
    };
    let start = || integrator(scene, settings, None, extras);
    places.par_chunks(1024usize.div_ceil(spp)).map_init(start, trace).flatten_iter().collect()
}
