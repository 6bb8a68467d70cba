//! Rays that hit the surface that they just left.

use pathscope_events::{DVec3, Precision};

use crate::causes;
use crate::detector::{FindingSink, StatefulDetector};
use crate::numbers::short;
use crate::segmented_path::{SegmentedPath, Step};

/// Positions that were printed with six digits are no better than this.
const PRINTED: f64 = 1e-5;

#[derive(Clone)]
pub(super) struct SelfHit;

impl StatefulDetector for SelfHit {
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
        (Precision::F64, false) => 1e-9,
        (_, true) => 8.0 * f64::from(f32::EPSILON),
        (_, false) => 1e-4,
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
