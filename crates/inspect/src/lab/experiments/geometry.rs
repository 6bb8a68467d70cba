//! Meshes that are open, lie on each other, or are buried.

use pathscope_events::{DVec3, ObjectId};
use pathscope_observe::{causes, rounded};

use super::Proposal;
use crate::lab::case::{Case, clue, numbers};
use crate::lab::sight::Clue;
use crate::lab::symptoms::Kind;

/// Faces are parted by this share of the smaller object's size.
const GAP: f64 = 1e-3;
/// A surface that is less open than this was meant to be closed.
const MOSTLY_CLOSED: f64 = 0.3;

pub(super) fn coincident(case: &Case<'_>) -> Option<Proposal> {
    let (proposal, object) = (case.known_as(causes::COINCIDENT)?, case.symptom.object?);
    let partner = case.header.find_object(case.symptom.names.first()?)?;
    let size = |id: ObjectId| case.bounds(id).size().length();
    let gap = |sign: f64| rounded(sign * GAP * size(object).min(size(partner)), 1);
    let is_clear = |id| case.header.object(id).is_some_and(|it| it.opaque == Some(false));
    let cause =
        format!("the faces of {:?} and {:?} coincide", case.name(object), case.name(partner));
    let proposal = Proposal { cause, ..proposal };
    Some(match (is_clear(object), is_clear(partner)) {
        _ if object == partner => proposal,
        (true, true) => {
            // The liquid has the lower index, or else is the smaller.
            let rank = |id: ObjectId| {
                (case.object(id).material.indices().map_or(1.0, |it| it.inside), size(id))
            };
            let (liquid, vessel) =
                if rank(object) <= rank(partner) { (object, partner) } else { (partner, object) };
            // Unless the vessel is hollow, it would take all the space of what lies in it.
            let is_within = |inner: ObjectId, outer: ObjectId| {
                size(inner) < size(outer) && case.probe.contains(outer, case.bounds(inner).center())
            };
            let (winner, loser) =
                if is_within(liquid, vessel) { (liquid, vessel) } else { (vessel, liquid) };
            let priority =
                case.object(winner).priority.max(case.object(loser).priority.saturating_add(1));
            let action = format!(
                "Letting them overlap, with a higher priority for {:?},",
                case.name(winner)
            );
            proposal.cured_by(
                action,
                [case.set(liquid, "inflate", gap(1.0)), case.set(winner, "priority", priority)],
            )
        }
        (true, false) => {
            proposal.cured_by("Parting them", [case.set(object, "inflate", gap(-1.0))])
        }
        (false, true) => {
            proposal.cured_by("Parting them", [case.set(partner, "inflate", gap(-1.0))])
        }
        (false, false) => [1.0, -1.0].into_iter().fold(proposal, |it, sign| {
            it.cured_by("Lifting it off", [case.set(object, "inflate", gap(sign))])
        }),
    })
}

pub(super) fn hole(case: &Case<'_>) -> Option<Proposal> {
    let seen_through = || {
        let object = case.most(0.5, clue!(Clue::Back(object) => object))?;
        let count = |clue| case.frame.sights.iter().filter(|it| it.has(clue)).count();
        let is_mostly_front = 3 * count(Clue::Back(object)) < 2 * count(Clue::Shows(object));
        let has_hole = case.probe.openness(object) < MOSTLY_CLOSED
            && !case.probe.open_edges(object).is_empty();
        let cause = format!(
            "{:?} has a hole, through which the camera sees its black inside",
            case.name(object)
        );
        (is_mostly_front && has_hole)
            .then(|| (object, Proposal::new(causes::HOLE, cause).blaming(case.name(object))))
    };
    let (object, proposal) = match case.symptom.kind {
        Kind::Dark => seen_through()?,
        _ => (case.symptom.object?, case.known_as(causes::HOLE)?),
    };
    Some(proposal.cured_by("Closing it", [case.set(object, "fill_holes", true)]))
}

pub(super) fn buried(case: &Case<'_>) -> Option<Proposal> {
    let (mut proposal, object) = (case.known_as(causes::BURIED)?, case.symptom.object?);
    let encloser = case.header.find_object(case.symptom.names.first()?)?;
    let (own, around) = (case.bounds(object), case.bounds(encloser));
    let to_camera = case.probe.eye() - own.center();
    for direction in [case.scene.camera.to_world.y_axis, to_camera] {
        let axis = DVec3::AXES[direction.abs().max_position()];
        let way =
            if direction.dot(axis) > 0.0 { around.max - own.min } else { around.min - own.max };
        proposal = proposal
            .cured_by("Moving it out", [case.set(object, "translate", numbers(1.01 * way * axis))]);
    }
    Some(proposal)
}
