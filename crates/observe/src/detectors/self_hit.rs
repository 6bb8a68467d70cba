//! Rays that hit the surface that they just left.

use fearless_simd::prelude::*;
use pathscope_events::flat::{Arrival, Departure, Lanes, each};
use pathscope_events::{DVec3, Header, Precision};

use crate::causes;
use crate::detector::{FindingSink, StatefulDetector};
use crate::numbers::short;
use crate::screen::{ByRow, Screen, VectorByRow, among, by_eight, has, screens_itself};
use crate::segmented_path::{SegmentedPath, Step};

/// Positions that were printed with six digits are no better than this.
const PRINTED: f64 = 1e-5;
/// The most that a hit of the same primitive errs by, as a share of the coordinates.
const ROUNDING_F64: f64 = 1e-9;
const ROUNDING_F32: f64 = 1e-4;

#[derive(Clone, Default)]
pub(super) struct SelfHit {
    /// The object that each path left last, and whether on its front.
    left: ByRow<Option<(u32, bool)>>,
    /// The normal there, and a bound on the coordinates so far.
    normals: VectorByRow,
    scales: ByRow<f64>,
}

impl StatefulDetector for SelfHit {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        for (index, pair) in path.steps.windows(2).enumerate() {
            let (left, step) = (&pair[0], &pair[1]);
            let (Some((object, front_face)), Some((earlier, was_front))) =
                (step.contact(), left.contact())
            else {
                continue;
            };
            // In a corner, along a chord and through a shell, a ray meets the side that it left on.
            let left_on_front = left.crosses().map(|crosses| was_front != crosses);
            if object != earlier || !step.carries_light || left_on_front != Some(!front_face) {
                continue;
            }
            if let Some(distance) = rounding_distance(path, index + 1) {
                let name = path.header().object_name(object);
                let why = causes::ACNE.because(
                    "rays start on the surface, or are offset by less than the rounding error of the hit \
                     (shadow acne)",
                );
                let distance = short(distance);
                let symptom =
                    format_args!("A ray hit {name:?} again, {distance} from where it left it.");
                sink.blame(Some(object), step.arrival, symptom, why);
            }
        }
    }
}

/// The length of a step, if it ends within rounding of the plane in which it starts.
fn rounding_distance(path: &SegmentedPath<'_>, index: usize) -> Option<f64> {
    let (left, step) = (&path.steps[index - 1], &path.steps[index]);
    let normal = |step: &Step<'_>| step.surface?.normal;
    if normal(left).zip(normal(step)).is_some_and(|(a, b)| a.dot(b).abs() < 0.99) {
        return None;
    }
    let primitive = |step: &Step<'_>| step.surface?.primitive;
    let is_other = primitive(left).zip(primitive(step)).is_some_and(|(a, b)| a != b);
    // A large sphere errs by far more than the coordinates of its hits suggest.
    let rounding = match (path.header().precision, is_other) {
        (Precision::F64, true) => 64.0 * f64::EPSILON,
        (Precision::F64, false) => ROUNDING_F64,
        (_, true) => 8.0 * f64::from(f32::EPSILON),
        (_, false) => ROUNDING_F32,
    };
    let length = |step: &Step<'_>| step.surface.and_then(|hit| hit.t).or_else(|| step.candidate?.t);
    let (distance, rounding) = match length(step) {
        Some(t) => (t, rounding),
        None => (step.position()?.distance(*step.origin?), rounding.max(PRINTED)),
    };
    let size = |step: &Step<'_>| {
        let point = |point: Option<&DVec3>| point.map_or(0.0, |point| point.abs().max_element());
        point(step.origin).max(point(step.position())).max(length(step).unwrap_or(0.0))
    };
    let scale = path.steps[..index].iter().map(size).fold(0.0, f64::max);
    let slope = normal(left).zip(step.direction).map_or(1.0, |(normal, d)| normal.dot(*d).abs());
    (distance * slope <= rounding * scale).then_some(distance)
}

impl Screen for SelfHit {
    fn arrival(&mut self, header: &Header, row: usize, it: &Arrival<'_>) -> Lanes {
        let rounding = if header.precision == Precision::F64 { ROUNDING_F64 } else { ROUNDING_F32 };
        let is_close = by_eight!(at in it.t => {
            let (scales, t) = (self.scales.lanes(row), at.load(it.t));
            let height = t * at.dot([self.normals.get(row), it.travel]).abs();
            let is_close = at.not_less(at.load(scales) * (2.0 * rounding), height);
            let [x, y, z] = it.position;
            let size = at.load(x).abs() + at.load(y).abs() + at.load(z).abs() + t;
            at.store(it.is_first, at.all(0.0), scales);
            at.store(it.lanes, at.load(scales) + size, scales);
            self.normals.set((row, at), it.lanes, it.normal);
            is_close
        });
        let left = self.left.lanes(row);
        let is_other_side = among(it.lanes, |lane| {
            let (object, front_face) = (it.objects[lane], has(it.front_face, lane));
            left[lane].replace((object, front_face)) == Some((object, !front_face))
        });
        is_other_side & is_close & !it.is_first
    }

    fn departure(&mut self, row: usize, it: &Departure<'_>) -> Lanes {
        let left = self.left.lanes(row);
        each(it.is_refracted | it.passes)
            .for_each(|lane| left[lane] = left[lane].map(|(object, front)| (object, !front)));
        0
    }
}
