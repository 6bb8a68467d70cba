//! Paths and shadow rays that are in a medium where it cannot be.

use std::sync::Arc;

use pathscope_events::{DVec3, Event, Header, MediumId, ObjectId};

use crate::cause::Why;
use crate::causes;
use crate::detector::{DetectorSetup, FindingSink, StatefulDetector};
use crate::screen::Screen;
use crate::segmented_path::{SegmentedPath, Step};

#[derive(Clone)]
pub(super) struct MediumState {
    /// By medium, for those that the header shows to be held in.
    containers: Arc<[Option<Container>]>,
    /// The objects that the current path is inside of, and that changed its medium.
    entered: Vec<Entered>,
}

/// The objects that hold one medium.
#[derive(Clone)]
struct Container {
    first: ObjectId,
    bounds: Option<[DVec3; 2]>,
    /// Whether the camera may be in one of them.
    may_hold_camera: bool,
}

#[derive(Clone, Copy)]
struct Entered {
    object: ObjectId,
    medium: MediumId,
}

#[derive(Clone, Copy)]
enum Evidence {
    NothingAhead,
    OutOfBounds,
    MetFromOutside,
    ShadowRay,
}

impl MediumState {
    pub fn new(setup: &DetectorSetup<'_>) -> Self {
        let header = setup.header;
        let mut containers = vec![None::<Container>; header.media.len()];
        let holders =
            || (0..).zip(&header.objects).filter_map(|(id, info)| Some((id, info, info.medium?)));
        for (id, info, medium) in holders() {
            let Some(container) = containers.get_mut(medium.0 as usize) else { continue };
            let new =
                Container { first: ObjectId(id), bounds: info.bounds, may_hold_camera: false };
            let container = container.get_or_insert(new);
            container.bounds =
                container.bounds.zip(info.bounds).map(|(a, b)| [a[0].min(b[0]), a[1].max(b[1])]);
            container.may_hold_camera |= info.faces_camera == Some(false);
        }
        for (_, _, medium) in holders().filter(|(_, info, _)| info.sheet == Some(true)) {
            containers.get_mut(medium.0 as usize).map(Option::take);
        }
        Self { containers: containers.into(), entered: Vec::new() }
    }

    /// The object that a medium should not get out of, and a box around all that hold it.
    fn container(
        &self,
        header: &Header,
        medium: MediumId,
        is_cameras: bool,
    ) -> Option<(ObjectId, Option<[DVec3; 2]>)> {
        let entered =
            self.entered.iter().rev().find(|entry| entry.medium == medium).map(|e| e.object);
        match self.containers.get(medium.0 as usize).and_then(Option::as_ref) {
            // Fog that fills the scene may also fill some objects.
            Some(container) if is_cameras && !container.may_hold_camera => None,
            Some(container) => Some((entered.unwrap_or(container.first), container.bounds)),
            None => {
                let is_closed = |object: &ObjectId| {
                    header
                        .object(*object)
                        .is_some_and(|i| i.closed == Some(true) && i.medium.is_none())
                };
                entered.filter(is_closed).map(|object| (object, None))
            }
        }
    }

    /// Holds the medium of the next step to what crossing a surface should have made it.
    fn follow_crossing(
        &mut self,
        header: &Header,
        step: &Step<'_>,
        next: &Step<'_>,
        sink: &mut FindingSink<'_>,
    ) {
        let (Some((object, front_face)), Some(true), Some(before), Some(after)) =
            (step.contact(), step.crosses(), step.medium(), next.medium())
        else {
            return;
        };
        if header.object(object).is_some_and(|info| info.nested == Some(true)) {
            return self.entered.clear();
        }
        let (name, event) =
            (header.object_name(object), next.bounce.map_or(next.arrival, |b| b.index));
        let said =
            |medium: Option<MediumId>| medium.map_or("vacuum", |medium| header.medium_name(medium));
        let why = causes::NOT_SWITCHED.because(
            "the medium is toggled at each crossing or never reset, instead of being set from the side \
             of the normal",
        );
        let place = self.entered.iter().position(|entry| entry.object == object);
        if !front_face {
            if place.is_some_and(|place| after == Some(self.entered.remove(place).medium)) {
                let symptom =
                    format_args!("A path left {name:?}, but stayed in {:?}. ", said(after));
                sink.blame(Some(object), event, symptom, why);
            }
            return;
        }
        let inside = header.object(object).and_then(|info| info.medium);
        if inside.is_some() && after != inside {
            sink.blame(
                Some(object),
                event,
                format_args!(
                    "A path entered {name:?}, but went on in {:?} and not in {:?}. ",
                    said(after),
                    said(inside)
                ),
                why,
            );
        }
        if let Some(medium) = after.filter(|_| after != before && place.is_none()) {
            self.entered.push(Entered { object, medium });
        }
    }
}

impl Screen for MediumState {}

impl StatefulDetector for MediumState {
    /// The flat record knows no media.
    fn screen(&mut self) -> Option<&mut dyn Screen> {
        self.containers.is_empty().then_some(self)
    }

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        let (header, steps) = (path.header(), &path.steps);
        if header.media.is_empty() {
            return;
        }
        let (camera_medium, escapes) = (steps[0].medium().flatten(), path.escape().is_some());
        self.entered.clear();
        for (index, step) in steps.iter().enumerate() {
            let container = |medium| self.container(header, medium, camera_medium == Some(medium));
            if let Some(medium) = step.medium().flatten()
                && let Some((object, bounds)) = container(medium)
            {
                let is_endless = step.collision.is_some_and(|hit| hit.limit == Some(f64::INFINITY))
                    && step.direction.is_none_or(|direction| direction.is_finite());
                // The far plane ends a camera ray wherever it is.
                let evidence =
                    if is_endless || escapes && index + 1 == steps.len() && !step.is_primary {
                        Some(Evidence::NothingAhead)
                    } else if is_outside(step.position().copied(), bounds) {
                        Some(Evidence::OutOfBounds)
                    } else {
                        let is_back = |entry: &Entered| {
                            step.contact() == Some((entry.object, true)) && entry.medium == medium
                        };
                        self.entered.iter().any(is_back).then_some(Evidence::MetFromOutside)
                    };
                if let Some(evidence) = evidence {
                    return flag(path, index, (object, medium), step.arrival, evidence, sink);
                }
            }
            for (event, light) in step.lighting() {
                if let Event::LightSample(sample) = light
                    && let (Some(Some(medium)), None) =
                        (sample.end_medium, sample.blocker.flatten())
                    && let Some((object, bounds)) = container(medium)
                    && (is_outside(sample.position, bounds)
                        || sample.position.is_none() && sample.direction.is_some())
                {
                    return flag(path, index, (object, medium), event, Evidence::ShadowRay, sink);
                }
            }
            if let Some(next) = steps.get(index + 1) {
                self.follow_crossing(header, step, next, sink);
                // The camera's medium may well be on both sides of a surface.
                self.entered.retain(|entry| Some(entry.medium) != camera_medium);
            }
        }
    }
}

fn is_outside(point: Option<DVec3>, bounds: Option<[DVec3; 2]>) -> bool {
    point.zip(bounds).is_some_and(|(point, [min, max])| {
        let margin = 1e-5 * min.abs().max(max.abs()).max_element();
        (point.cmplt(min - margin) | point.cmpgt(max + margin)).any()
    })
}

fn flag(
    path: &SegmentedPath<'_>,
    step: usize,
    (object, medium): (ObjectId, MediumId),
    event: usize,
    evidence: Evidence,
    sink: &mut FindingSink<'_>,
) {
    let header = path.header();
    let (name, medium) = (header.object_name(object), header.medium_name(medium));
    let (who, how) = match evidence {
        Evidence::NothingAhead => ("A path", "with no surface ahead"),
        Evidence::OutOfBounds => ("A path", "at a point outside that object"),
        Evidence::MetFromOutside => ("A path", "when it met that object's outside"),
        Evidence::ShadowRay => ("A shadow ray", "when it reached a light outside that object"),
    };
    let info = header.object(object);
    let size = info.and_then(|info| info.bounds).map(|[min, max]| min.distance(max));
    let is_at_surface = |step: &Step<'_>| {
        let distances = step.collision.and_then(|hit| hit.distance.zip(hit.limit));
        distances
            .is_some_and(|(distance, limit)| limit - distance < 2e-3 * size.unwrap_or(distance))
    };
    let why = if info.is_some_and(|info| info.closed == Some(false)) {
        Why::guess("the boundary has a hole or flipped triangles")
    } else if path.steps[step.saturating_sub(1)..=step].iter().any(is_at_surface) {
        causes::COLLISION_AT_BOUNDARY.because(
            "a collision just short of the boundary, or at its very distance by rounding, after which \
             the next ray ignored the boundary as too near",
        )
    } else {
        Why::guess(
            "a ray missed the boundary or ignored a near hit, or another surface names the wrong medium",
        )
    };
    let symptom = format_args!("{who} was still in {medium:?}, the medium of {name:?}, {how}.");
    sink.blame(Some(object), event, symptom, why);
}
