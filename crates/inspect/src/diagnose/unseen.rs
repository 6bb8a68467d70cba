//! Why no path touched an object.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use pathscope_events::{Header, ObjectId};
use pathscope_observe::detectors::Unseen;
use pathscope_observe::{Message, Summary, Why, causes};
use pathscope_render::{Bounds, Error, Probe};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::scene_detector::{CheckedScene, Observed, SceneDetector};

const POINTS: u32 = 12;
const DIRECTIONS: u32 = 16;

pub(super) struct WhyUntouched;

impl SceneDetector for WhyUntouched {
    fn conclude(
        &self,
        scene: &CheckedScene<'_>,
        observed: &Observed<'_>,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let CheckedScene { header, probe, .. } = scene;
        let untouched =
            observed.check.detector().map_or(Vec::new(), |it: &Unseen| it.untouched(header));
        let ids: FxHashMap<_, _> =
            untouched.into_iter().map(|id| (header.object_name(id), id)).collect();
        summary.findings.par_iter_mut().filter(|it| it.detector == "unseen").for_each(|finding| {
            if let Some(object) = finding.object.as_deref().and_then(|name| ids.get(name)) {
                let (message, partner) = reason(*object, probe, header);
                finding.set_message(message);
                finding.partner = partner.map(|it| header.object_name(it).into());
            }
        });
        Ok(())
    }
}

/// It also gives the object that encloses it, if one does.
fn reason(object: ObjectId, probe: &Probe, header: &Header) -> (Message, Option<ObjectId>) {
    const UNTOUCHED: &str = "No path touched it.";
    let points = probe.points_on(object, POINTS);
    if points.is_empty() {
        return (Message::new(UNTOUCHED, causes::DEGENERATE.because("it has no area")), None);
    }
    let frame = DVec2::new(header.width.into(), header.height.into());
    let is_in_frame =
        |(film, _): &(DVec2, DVec3)| film.cmpge(DVec2::ZERO).all() && film.cmple(frame).all();
    let in_view: Vec<_> = points
        .iter()
        .filter_map(|p| Some((*p, probe.project(*p).filter(is_in_frame)?.1)))
        .collect();
    let blocker = |(point, eye): &(DVec3, DVec3)| {
        let (direction, distance) = (point - eye).normalize_and_length();
        probe
            .cast(*eye, direction, [0.0, distance], |other| other == object)
            .map(|touch| touch.object)
    };
    let blockers: Vec<_> = in_view.iter().filter_map(blocker).collect();
    let name = |object| header.object_name(object);

    let encloser =
        encloser(object, &points, probe, header).filter(|_| blockers.len() == in_view.len());
    let message = if let Some(encloser) = encloser {
        Message::new(
            format_args!("No path touched it: it is enclosed by {:?}.", name(encloser)),
            causes::BURIED.because("it is buried in another object by a wrong position or scale"),
        )
    } else if in_view.is_empty() {
        Message::new(UNTOUCHED, causes::OUT_OF_VIEW.because("it is out of view"))
    } else if let Some((blocker, _)) =
        most_common(&blockers).filter(|_| blockers.len() == in_view.len())
    {
        Message::new(
            format_args!("No path touched it: it is behind {:?}.", name(blocker)),
            causes::HIDDEN.because("another object hides it"),
        )
    } else {
        let on_film = points.iter().filter_map(|point| probe.project(*point));
        let size = Bounds::around(on_film.map(|(film, _)| film.extend(0.0))).size().max_element();
        if size < 1.0 {
            let size = if size < 0.01 { format!("{size:.1e}") } else { format!("{size:.2}") };
            Message::new(
                format_args!("No path touched it: it is {size} pixels across."),
                causes::TOO_SMALL.because("it is under a pixel in size"),
            )
        } else {
            let guesses = "what shows of it is under a pixel wide, or lies on another surface";
            Message::new(UNTOUCHED, Why::guess(guesses))
        }
    };
    (message, encloser)
}

/// The object that most rays from these points meet, if none gets away and that object is around
/// them but not around the camera.
fn encloser(
    object: ObjectId,
    points: &[DVec3],
    probe: &Probe,
    header: &Header,
) -> Option<ObjectId> {
    let cast = |point: &DVec3, direction| {
        probe.cast(*point, direction, [0.0, f64::INFINITY], |other| other == object)
    };
    let rays = points
        .iter()
        .flat_map(|point| Probe::directions(DIRECTIONS).map(move |direction| (point, direction)));
    let met: Vec<_> = rays
        .map(|(point, direction)| Some(cast(point, direction)?.object))
        .collect::<Option<_>>()?;
    let holds = |other: &ObjectId, point: DVec3| {
        let Bounds { min, max } = probe.bounds()[other.0 as usize];
        point.clamp(min, max) == point
    };
    let center = Bounds::around(points.iter().copied()).center();
    let shuts_out_camera = |other: &ObjectId| {
        let is_outside = header.object(*other).is_some_and(|info| info.faces_camera == Some(true));
        let to_eye = (probe.eye() - center).normalize_and_length();
        (is_outside || !holds(other, probe.eye()))
            && probe.cast(center, to_eye.0, [0.0, to_eye.1], |o| o != *other).is_some()
    };
    let mut around: Vec<_> = met.iter().copied().filter(|other| holds(other, center)).collect();
    around.sort_unstable();
    let around: Vec<_> = around
        .chunk_by(PartialEq::eq)
        .filter(|same| shuts_out_camera(&same[0]))
        .flatten()
        .copied()
        .collect();
    most_common(&around).filter(|(_, count)| 3 * count >= met.len()).map(|(encloser, _)| encloser)
}

fn most_common(objects: &[ObjectId]) -> Option<(ObjectId, usize)> {
    let mut counts = BTreeMap::new();
    for object in objects {
        *counts.entry(*object).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count)
}
