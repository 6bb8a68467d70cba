//! Holds the tree and its triangle test to brute force.

use std::sync::Arc;

use pathscope_events::{Event, Path};
use pathscope_observe::detectors::RaySegment;
use pathscope_observe::{AnyDetector, FindingSink, SegmentedPath, StatefulDetector, causes};
use pathscope_render::Probe;

use crate::scene_detector::{CheckedScene, SceneDetector};

/// The paths to check times the scene's primitives, which takes a few seconds at most.
pub(super) const BUDGET: u64 = 200_000_000;
const FEWEST_PATHS: u64 = 2000;

pub(super) struct Intersection;

impl SceneDetector for Intersection {
    fn path_detector(&self, scene: &CheckedScene<'_>) -> Option<Arc<dyn AnyDetector>> {
        let CheckedScene { settings, probe, .. } = scene;
        let samples = settings.region().area() * u64::from(settings.spp);
        let paths = FEWEST_PATHS.max(BUDGET / probe.primitive_count().max(1));
        Some(Arc::new(BruteForce {
            probe: Arc::clone(probe),
            stride: samples.div_ceil(paths).max(1),
        }))
    }
}

#[derive(Clone)]
struct BruteForce {
    probe: Arc<Probe>,
    /// One path in so many is checked.
    stride: u64,
}

impl StatefulDetector for BruteForce {
    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        let place = u64::from(path.pixel().y) << 48
            ^ u64::from(path.pixel().x) << 32
            ^ u64::from(path.sample());
        if !((place ^ place >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24)
            .is_multiple_of(self.stride)
        {
            return;
        }
        for (event, RaySegment { origin, direction, length }) in rays(path, &self.probe) {
            let Some(nearer) = self.probe.brute_force(origin, direction, length) else { continue };
            let (name, primitive, t) =
                (path.header().object_name(nearer.object), nearer.primitive, nearer.t);
            let symptom = format_args!(
                "A ray passed primitive {primitive} of {name:?}, which brute force meets at the distance \
                 {t:.6}."
            );
            let why = causes::MISSED_HIT.because(
                "the triangle test is not watertight, near hits are ignored, or a box of the tree is too \
                 tight",
            );
            sink.blame_primitive((nearer.object, primitive), event, symptom, why);
        }
    }
}

/// The rays of a path, each as far as the renderer found it free, with the event that says so.
pub(super) fn rays(path: &Path<'_>, probe: &Probe) -> Vec<(usize, RaySegment)> {
    let (mut origin, mut direction, mut reach) = (None, None, probe.camera_reach());
    let mut rays = Vec::new();
    for (index, pair) in path.events().windows(2).enumerate() {
        match pair[0] {
            Event::New(new) => (origin, direction) = (new.origin, new.direction),
            Event::SurfaceHit(hit) => origin = hit.position,
            Event::MediumHit(hit) => origin = hit.position,
            Event::Boundary(hit) => origin = hit.position,
            Event::Scatter(scatter) => (direction, reach) = (scatter.direction, f64::INFINITY),
            Event::CandidateHit(hit) => reach -= hit.t.unwrap_or(0.0),
            Event::Bounce(_) => {
                let Some((origin, direction)) = origin.zip(direction) else { break };
                let (event, length) = match pair[1] {
                    Event::CandidateHit(hit) => (index + 1, hit.t.unwrap_or(0.0)),
                    _ => (index, reach),
                };
                rays.push((event, RaySegment { origin, direction, length }));
            }
            _ => {}
        }
    }
    rays
}
