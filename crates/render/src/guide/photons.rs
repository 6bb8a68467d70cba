//! Learns where each patch's indirect light comes from (Jensen 1995).
//!
//! Photons from a sun would mostly land on the roof. So they start at the lit points that the camera's
//! paths have found. Materials are reciprocal enough for the path tracer to carry them.

use pathscope_events::{Event, Pixel, Rgb};
use rayon::prelude::*;

use super::cdf::BinCdf;
use super::grid::Face;
use super::histogram::{Deposit, Histogram};
use super::octahedral::to_square;
use super::regions::Regions;
use super::stops::{Stop, training_settings};
use crate::integrator::{ExtraFields, Sample, Start, Traced, fold};
use crate::sampling::DiscreteDistribution;
use crate::scene::Scene;
use crate::settings::{Settings, Strategy};

/// Photons are traced in runs of so many from one point.
const RUN: u32 = 4;
/// A region with more deposits than this leaves its histograms to its parts.
const MOST_DEPOSITS: usize = 256;

pub(super) struct Directions {
    pub histograms: Vec<Histogram>,
    /// For each patch, the index of its histogram or one beyond them.
    pub of_patch: Vec<u16>,
}

impl Directions {
    /// The geometric mean, over the stops, of the factor by which they would lower the variance.
    pub fn gain(&self, regions: &Regions) -> f64 {
        let stops = || regions.patches.iter().map(|&region| regions.all[region].stops.len() as f64);
        let log_gain = |&index: &u16| {
            self.histograms.get(usize::from(index)).map_or(0.0, |it| libm::log(it.gain.into()))
        };
        libm::exp(
            self.of_patch
                .iter()
                .map(log_gain)
                .zip(stops())
                .map(|(gain, stops)| gain * stops)
                .sum::<f64>()
                / stops().sum::<f64>(),
        )
    }
}

pub(super) fn learn_directions(
    scene: &Scene,
    regions: &Regions,
    stops: &[Stop],
    photons: u32,
) -> Directions {
    let deposits = trace_photons(scene, regions, stops, photons);
    let mut counts = vec![0; regions.all.len()];
    deposits.iter().for_each(|&(patch, _)| counts[regions.patches[usize::from(patch)]] += 1);
    regions.sum_up(&mut counts, |sum, part| *sum += part);
    let mut owners = Vec::<usize>::new();
    for (index, region) in regions.all.iter().enumerate() {
        let sparse = region.parent.filter(|&parent| counts[parent] <= MOST_DEPOSITS);
        owners.push(sparse.map_or(index, |parent| owners[parent]));
    }
    let mut by_owner = vec![Vec::new(); owners.len()];
    for (patch, deposit) in deposits {
        by_owner[owners[regions.patches[usize::from(patch)]]].push(deposit);
    }
    let (mut histograms, mut indices) = (Vec::new(), Vec::new());
    for found in by_owner.par_iter().map(|own| Histogram::new(own)).collect::<Vec<_>>() {
        indices.push(if found.is_some() { histograms.len() as u16 } else { u16::MAX });
        histograms.extend(found);
    }
    Directions {
        histograms,
        of_patch: regions.patches.iter().map(|&region| indices[owners[region]]).collect(),
    }
}

/// Each deposit, with its patch.
fn trace_photons(
    scene: &Scene,
    regions: &Regions,
    stops: &[Stop],
    photons: u32,
) -> Vec<(u16, Deposit)> {
    let lit: Vec<_> = stops.iter().filter_map(|stop| stop.light).collect();
    if lit.is_empty() {
        return Vec::new();
    }
    let (starts, runs) =
        (DiscreteDistribution::new(lit.iter().map(|(_, light)| *light)), photons / RUN);
    let photon = |&run: &u32, index| {
        let (ray, _) = lit[starts.sample(&mut ((f64::from(run) + 0.5) / f64::from(runs)))];
        Sample { pixel: Pixel::new(run, 0), index, start: Start::Ray(ray) }
    };
    let add = |deposits: &mut Vec<_>, _: &Traced, events: &[Event]| {
        let (mut travel, mut weight, mut first) = (None, Rgb::ZERO, None);
        for event in events {
            match event {
                Event::Bounce(bounce) => weight = bounce.throughput.unwrap_or_default(),
                Event::Scatter(scatter) => {
                    (travel, first) = (scatter.direction, first.or(scatter.weight))
                }
                Event::SurfaceHit(hit) => {
                    let Some((travel, stop)) =
                        travel.zip(Stop::on(scene, hit).filter(|it| it.normal.is_some()))
                    else {
                        continue;
                    };
                    let at = stop.receiver();
                    let ([x, y], scale) =
                        to_square(Face::nearest(at.normal).local((-travel).into()));
                    let bin = scale.gt(0.0).any().then(|| [y, x].map(|it| BinCdf::bin(it.get(0))));
                    // The start was chosen by the light that leaves it, so its own colour is in that.
                    let weight =
                        (weight.element_sum() / first.unwrap_or(Rgb::ONE).element_sum()) as f32;
                    deposits.extend(
                        weight
                            .is_finite()
                            .then(|| (regions.patch_at(&at), Deposit { bin, weight })),
                    );
                }
                _ => {}
            }
        }
    };
    let settings = &Settings { spp: RUN, strategy: Strategy::Bsdf, ..training_settings(1) };
    let found = fold(
        (scene, settings, Some(ExtraFields::default())),
        &Vec::from_iter(0..runs),
        photon,
        add,
    );
    found.into_iter().flat_map(|(deposits, _)| deposits).collect()
}
