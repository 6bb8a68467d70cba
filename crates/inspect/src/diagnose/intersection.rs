//! Holds the tree and its triangle test to brute force.

use std::sync::Arc;

use glam::DVec3;
use pathscope_events::{Event, Path};
use pathscope_observe::{Detector, Report};
use pathscope_render::{Probe, Settings};

pub(super) const NAME: &str = "intersection";

/// The paths to check times the scene's primitives, which takes a few seconds at most.
const BUDGET: u64 = 200_000_000;
const FEWEST_PATHS: u64 = 2000;

pub(super) struct Intersection {
    probe: Arc<Probe>,
    /// One path in so many is checked.
    stride: u64,
}

impl Intersection {
    pub fn new(probe: Arc<Probe>, settings: &Settings) -> Self {
        let samples = settings.region().area() * u64::from(settings.spp);
        let paths = FEWEST_PATHS.max(BUDGET / probe.primitive_count().max(1));
        Self { probe, stride: samples.div_ceil(paths).max(1) }
    }

    fn check(
        &self,
        path: &Path<'_>,
        [origin, direction]: [DVec3; 2],
        far: f64,
        event: usize,
        report: &mut Report<'_>,
    ) {
        if let Some(nearer) = self.probe.brute_force(origin, direction, far) {
            let (name, primitive, t) =
                (path.header().object_name(nearer.object), nearer.primitive, nearer.t);
            report.flag_primitive(nearer.object, primitive, event, format_args!(
                "A ray went {far:.6} without a hit, but brute force meets primitive {primitive} of {name:?} at \
                 {t:.6}. Likely cause: the triangle test is not watertight, near hits are ignored, or a box of \
                 the tree is too tight."
            ));
        }
    }
}

impl Detector for Intersection {
    fn inspect(&self, path: &Path<'_>, report: &mut Report<'_>) {
        let place = u64::from(path.pixel().y) << 48
            ^ u64::from(path.pixel().x) << 32
            ^ u64::from(path.sample());
        if !((place ^ place >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24)
            .is_multiple_of(self.stride)
        {
            return;
        }
        let (mut origin, mut direction, mut reach) = (None, None, self.probe.camera_reach());
        for (index, pair) in path.events().windows(2).enumerate() {
            match pair[0] {
                Event::New(new) => (origin, direction) = (new.origin, new.direction),
                Event::SurfaceHit(hit) => origin = hit.position,
                Event::MediumHit(hit) => origin = hit.position,
                Event::Boundary(hit) => origin = hit.position,
                Event::Scatter(scatter) => (direction, reach) = (scatter.direction, f64::INFINITY),
                Event::CandidateHit(hit) => reach -= hit.t.unwrap_or(0.0),
                Event::Bounce(_) => {
                    let Some(ray) = origin.zip(direction) else { return };
                    match pair[1] {
                        Event::CandidateHit(hit) => {
                            self.check(path, ray.into(), hit.t.unwrap_or(0.0), index + 1, report)
                        }
                        _ => self.check(path, ray.into(), reach, index, report),
                    }
                }
                _ => {}
            }
        }
    }
}
