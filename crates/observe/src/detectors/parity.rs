//! Paths whose own crossings of a refractive solid contradict the side that they hit.

use pathscope_events::flat::{Arrival, Departure, Lanes, each};
use pathscope_events::{Header, ObjectId, ObjectInfo};

use crate::cause::Why;
use crate::causes;
use crate::detector::{FindingSink, StatefulDetector};
use crate::screen::{ByRow, Screen, among, has, screens_itself};
use crate::segmented_path::{SegmentedPath, Step};

#[derive(Clone, Default)]
pub(super) struct Parity {
    /// The solids that the current path has touched.
    visits: Vec<Visit>,
    /// The solid that each path is at, and the one that it is in.
    solids: ByRow<[Option<u32>; 2]>,
}

#[derive(Clone, Copy)]
struct Visit {
    object: ObjectId,
    is_closed: bool,
    /// Whether the path is on the side that the normals should point to, by its own crossings.
    is_outside: Option<bool>,
    /// The hit from which the camera was taken to be inside.
    assumed_at: Option<usize>,
    /// Whether the camera is outside, by all that is known.
    started_outside: bool,
}

impl StatefulDetector for Parity {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        let header = path.header();
        let mut passed_open_glass = false;
        self.visits.clear();
        for step in path.steps.iter().take_while(|step| step.carries_light) {
            let Some((object, front_face)) = step.contact() else { continue };
            let Some(info) = header.object(object) else { continue };
            if info.solid == Some(true) {
                let visit = self.visit(object, info, step, passed_open_glass);
                if visit.is_outside.is_some_and(|is_outside| is_outside != front_face) {
                    let (side, place) =
                        if front_face { ("front", "inside") } else { ("back", "outside") };
                    let why = Why::guess(if visit.is_closed {
                        "a ray missed a face or ignored a near hit, parts of the solid overlap, or some of \
                         its triangles are flipped"
                    } else {
                        "these triangles are flipped, or the solid has a hole"
                    });
                    let symptom = format_args!(
                        "A path hit the {side} of {:?} while its own crossings put it {place}.",
                        info.name
                    );
                    sink.blame(
                        Some(object),
                        visit.assumed_at.unwrap_or(step.arrival),
                        symptom,
                        why,
                    );
                    // The start is no longer in doubt: the triangle that suggested it is flipped.
                    if visit.assumed_at.take().is_some() {
                        (visit.is_outside, visit.started_outside) = (Some(front_face), true);
                    }
                }
                visit.is_outside =
                    step.crosses().map(|c| visit.is_outside.unwrap_or(front_face) != c);
            }
            // A glass of water is often three open surfaces that only together enclose anything.
            if info.closed == Some(false) && step.surface.is_some() && step.crosses() == Some(true)
            {
                passed_open_glass = true;
                let others = self.visits.iter_mut().filter(|v| v.object != object && !v.is_closed);
                others.for_each(|visit| visit.is_outside = None);
            }
        }
        if self.visits.is_empty() || path.escape().is_none() {
            return;
        }
        for visit in self.visits.iter().filter(|visit| visit.is_outside == Some(false)) {
            let (object, name) = (Some(visit.object), header.object_name(visit.object));
            if visit.started_outside {
                let symptom = format_args!("A path left the scene while it was inside {name:?}.");
                let why = Why::guess(
                    "the solid has a hole, or a ray missed a face or ignored a near hit",
                );
                sink.blame(object, path.end(), symptom, why);
            } else if let Some(entry) = entry_from_behind(path, visit.object) {
                let symptom = format_args!(
                    "A path went from the camera through {name:?} to the sky, and met only its back on the \
                     way in."
                );
                let why = causes::FLIPPED
                    .because("all its normals point inwards, so it refracts like a bubble");
                sink.blame(object, entry, symptom, why);
            }
        }
    }
}

impl Parity {
    fn visit(
        &mut self,
        object: ObjectId,
        info: &ObjectInfo,
        step: &Step<'_>,
        is_lost: bool,
    ) -> &mut Visit {
        let index =
            self.visits.iter().position(|visit| visit.object == object).unwrap_or_else(|| {
                let is_closed = info.closed != Some(false);
                let faces_camera = info.faces_camera.unwrap_or(true);
                // The near plane can cut through a solid. In one that is not closed, a flipped triangle
                // is the likelier reason to see its back.
                let is_cut = faces_camera
                    && is_closed
                    && step.is_primary
                    && step.contact() == Some((object, false));
                let started_outside = faces_camera && !is_cut;
                self.visits.push(Visit {
                    object,
                    is_closed,
                    is_outside: (is_closed || !is_lost).then_some(started_outside),
                    assumed_at: is_cut.then_some(step.arrival),
                    started_outside,
                });
                self.visits.len() - 1
            });
        &mut self.visits[index]
    }
}

/// Where a path first refracted, if it went from behind into something thinner, and no other object
/// could have put it in glass.
fn entry_from_behind(path: &SegmentedPath<'_>, object: ObjectId) -> Option<usize> {
    let mut crossings =
        path.steps.iter().filter(|s| s.surface.is_some() && s.crosses() == Some(true));
    let first = crossings.next().filter(|step| step.contact() == Some((object, false)))?;
    let is_alone = crossings.all(|step| step.object() == Some(object));
    (is_alone && first.scatter?.eta.is_none_or(|eta| eta < 1.0)).then_some(first.arrival)
}

/// It passes the paths that go into one solid at a time by its front, and meet only its back from there.
impl Screen for Parity {
    fn arrival(&mut self, header: &Header, row: usize, it: &Arrival<'_>) -> Lanes {
        let solids = self.solids.lanes(row);
        it.lanes
            & among(it.lanes | it.is_first, |lane| {
                let ([at, inside], object) = (&mut solids[lane], it.objects[lane]);
                let solid = header.object(ObjectId(object)).filter(|info| info.solid == Some(true));
                (*at, *inside) =
                    (solid.map(|_| object), inside.filter(|_| !has(it.is_first, lane)));
                let due = (!has(it.front_face, lane)).then_some(object);
                solid.is_some_and(|info| info.faces_camera == Some(false) || *inside != due)
            })
    }

    fn departure(&mut self, row: usize, it: &Departure<'_>) -> Lanes {
        let solids = self.solids.lanes(row);
        for lane in each(it.is_refracted | it.passes) {
            let [at, inside] = &mut solids[lane];
            *inside = at.xor(*inside);
        }
        among(it.escapes, |lane| solids[lane][1].is_some())
    }
}
