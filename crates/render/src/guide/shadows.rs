//! Learns which clusters of lights each patch sees, by shadow rays from its stops.

use fearless_simd::Level;
use rayon::prelude::*;

use super::Patch;
use super::regions::{Region, Regions};
use super::stops::Stop;
use crate::geometry::{BATCH, BatchTracer};
use crate::integrator::Shadow;
use crate::lanes::{Float, Lanes, MOST_LANES, Mask, WithLanes, vectorized, with_lanes};
use crate::light::{Incoming, Receiver, Visibility};
use crate::nesting::Surroundings;
use crate::sampling::Stream;
use crate::scene::Scene;

/// A patch casts so many shadow rays to each cluster, and the brightest gets one from every stop.
const RAYS_TO_CLUSTER: usize = 8;
/// What its surroundings see counts as much as so many of a patch's own rays.
const PRIOR_RAYS: f64 = 2.0;
/// A patch that sees less than this share of a constant sky samples it by tiles.
const ENCLOSED: f64 = 0.25;

/// Where little light arrives, indirect paths sample it with a chance that is no lower than this.
const LEAST_CHANCE: f64 = 0.25;

/// The rays to one cluster, with the sums of its importance and of the squares of light over that.
#[derive(Clone, Copy, Default)]
struct Tally {
    rays: f64,
    importance: f64,
    squares: f64,
}

/// It also gives each patch, with no histogram.
pub(super) fn learn_visibility(
    scene: &Scene,
    regions: &Regions,
    stops: &[Stop],
) -> (Visibility, Vec<Patch>) {
    let mut tallies = with_lanes(Level::new(), Survey { scene, regions: &regions.all, stops });
    regions.sum_up(&mut tallies, |sums, parts| {
        for (sum, part) in sums.iter_mut().zip(parts) {
            *sum = Tally {
                rays: sum.rays + part.rays,
                importance: sum.importance + part.importance,
                squares: sum.squares + part.squares,
            };
        }
    });
    let mut moments = Vec::<Vec<f64>>::new();
    for (region, tallies) in regions.all.iter().zip(&tallies) {
        let prior = |cluster: usize| region.parent.map_or(0.1, |parent| moments[parent][cluster]);
        let moment = |(cluster, it): (usize, &Tally)| {
            (it.squares + PRIOR_RAYS * prior(cluster)) / (it.rays + PRIOR_RAYS)
        };
        moments.push(tallies.iter().enumerate().map(moment).collect());
    }
    // The least variance comes with chances in proportion to the root mean square.
    let light = |region: usize| -> f64 {
        tallies[region]
            .iter()
            .zip(&moments[region])
            .map(|(it, moment)| moment.sqrt() * it.importance / it.rays.max(1.0))
            .sum()
    };
    let total: f64 =
        regions.patches.iter().map(|&it| light(it) * regions.all[it].stops.len() as f64).sum();
    let mut visibility = Visibility::new(scene.lights.cluster_count());
    let mut patch = |region: usize| {
        let factors: Vec<_> = moments[region].iter().map(|moment| moment.sqrt()).collect();
        visibility.add_patch(&factors);
        // It is sampled for sure from half of the mean on.
        let worth = 2.0 * light(region) * stops.len() as f64 / total;
        let is_measured = !regions.all[region].stops.is_empty() && worth < 1.0;
        Patch {
            sampling_chance: if is_measured { worth.max(LEAST_CHANCE) as f32 } else { 1.0 },
            is_enclosed: scene
                .lights
                .whole_sky_cluster()
                .is_some_and(|sky| moments[region][sky] < ENCLOSED),
            histogram: u16::MAX,
        }
    };
    let patches = regions.patches.iter().map(|&region| patch(region)).collect();
    (visibility, patches)
}

struct Survey<'a> {
    scene: &'a Scene,
    regions: &'a [Region],
    stops: &'a [Stop],
}

impl<'a> WithLanes for Survey<'a> {
    /// By region and cluster. Only patches have any rays.
    type Output = Vec<Vec<Tally>>;

    fn run<L: Lanes>(self) -> Self::Output {
        let Self { scene, regions, stops } = self;
        let survey = |tracer: &mut BatchTracer<'a>, (seed, region): (usize, &Region)| {
            let (mut tallies, mut stream) =
                (vec![Tally::default(); scene.lights.cluster_count()], Stream::new(seed as u64));
            if region.is_patch {
                for probes in plan(scene, &stops[region.stops.clone()]).chunks(BATCH) {
                    vectorized!(L, cast::<L>(scene, tracer, probes, &mut stream, &mut tallies));
                }
            }
            tallies
        };
        let start = || BatchTracer::new(&scene.geometry, Level::new());
        regions.par_iter().enumerate().with_min_len(16).map_init(start, survey).collect()
    }
}

/// A shadow ray to be cast.
struct Probe<'a> {
    from: &'a Stop,
    cluster: usize,
    importance: f64,
}

fn plan<'a>(scene: &Scene, stops: &'a [Stop]) -> Vec<Probe<'a>> {
    let (mut probes, Some(first)) = (Vec::new(), stops.first()) else { return Vec::new() };
    let importance =
        |cluster: usize, stop: &Stop| scene.lights.importance(cluster, &stop.receiver());
    let clusters = 0..scene.lights.cluster_count();
    let brightest =
        clusters.clone().max_by(|&a, &b| importance(a, first).total_cmp(&importance(b, first)));
    let mut turns = stops.iter().cycle();
    for cluster in clusters {
        let rays = if Some(cluster) == brightest {
            stops.len().min(BATCH)
        } else {
            RAYS_TO_CLUSTER.min(stops.len())
        };
        let all = turns.by_ref().take(rays).map(|from| Probe {
            from,
            cluster,
            importance: importance(cluster, from),
        });
        probes.extend(all.filter(|probe| probe.importance > 0.0));
    }
    probes
}

#[inline(always)]
fn cast<'a, L: Lanes>(
    scene: &'a Scene,
    tracer: &mut BatchTracer<'a>,
    probes: &[Probe<'_>],
    stream: &mut Stream,
    tallies: &mut [Tally],
) {
    let (mut light, mut targets, mut incoming) = ([0.0; BATCH], [None; BATCH], Incoming::default());
    for (row, probes) in (0..).step_by(L::COUNT).zip(probes.chunks(L::COUNT)) {
        let (mut at, mut active, mut clusters) =
            (Receiver::<L>::default(), Mask::NONE, [0; MOST_LANES]);
        let mut random = [Float::default(); 2];
        for (lane, Probe { from, cluster, .. }) in probes.iter().enumerate() {
            at.position.set(lane, from.position);
            at.normal.set(lane, from.normal.unwrap_or_default());
            at.is_one_sided.set(lane, from.normal.is_some());
            active.set(lane, true);
            clusters[lane] = *cluster;
            random.iter_mut().for_each(|number| number.set(lane, stream.uniform()));
        }
        scene.lights.sample_clusters(
            &scene.geometry,
            (active, clusters),
            (&at, random),
            &mut incoming,
        );
        let (cos, (direction, distance)) = (at.cos(incoming.direction), incoming.aim(at.position));
        let casts = incoming.is_valid & cos.gt(0.0);
        casts
            .keep(incoming.radiance.abs().element_sum() * cos / incoming.pdf)
            .store(&mut light, row);
        at.position.store(&mut tracer.rays.origin, row);
        direction.store(&mut tracer.rays.direction, row);
        casts.keep(distance).store(&mut tracer.rays.far, row);
        casts.into_iter().for_each(|lane| targets[row + lane] = incoming.target(lane));
    }
    tracer.rays.count = probes.len();
    tracer.find_any_hits(0.0);
    for (row, probe) in probes.iter().enumerate() {
        let outcome =
            Shadow::new(scene, tracer, row, targets[row]).complete(Surroundings::default(), stream);
        let arrived = outcome.map_or(0.0, |it| it.transmittance.max_element());
        // One lucky ray must not take all of a patch's samples.
        let ratio = (light[row] * arrived / probe.importance).min(8.0);
        tallies[probe.cluster].rays += 1.0;
        tallies[probe.cluster].importance += probe.importance;
        tallies[probe.cluster].squares += ratio * ratio;
    }
}
