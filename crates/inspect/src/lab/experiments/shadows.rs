//! What stands between a light and what it should light.

use pathscope_events::{DVec3, LightId, ObjectId};
use pathscope_import::definition::Definition;
use pathscope_observe::causes;
use pathscope_render::Bounds;
use pathscope_render::introspect::LightParameters;

use super::Proposal;
use super::lights::suspects;
use crate::lab::case::{Case, Source, clue, numbers, tally};
use crate::lab::sight::Clue;
use crate::lab::symptoms::Kind;

/// So many blockers are left out together, at most.
const MOST_BLOCKERS: usize = 3;
/// The cure of a light that reached nothing need only light this share of the pixels.
pub(super) const ANY_LIGHT: f64 = 0.02;

/// Those that pass a test, from the commonest, each with a light that it blocks.
fn blockers(
    case: &Case<'_>,
    counts: impl Fn(LightId, ObjectId) -> bool,
) -> Vec<(ObjectId, LightId)> {
    let is_meant = |light| match case.symptom.kind {
        Kind::DeadLight(own) | Kind::BehindGlass(own) => light == own,
        kind => kind == Kind::Dark,
    };
    let key = clue!(Clue::Blocked(light, object) if is_meant(light) && counts(light, object) => (object, light));
    let mut all: Vec<_> =
        tally(case.sights.iter().copied(), key).into_iter().map(|it| it.0).collect();
    let mut seen = std::collections::BTreeSet::new();
    all.retain(|(object, _)| case.object(*object).emission.is_none() && seen.insert(*object));
    all
}

pub(super) fn through_glass(case: &Case<'_>) -> Option<Proposal> {
    let panes = blockers(case, |_, object| case.is_glass(object));
    let &(first, light) = panes.first()?;
    let (name, light_name) = (case.name(first), case.header.light_name(light));
    let cause = format!(
        "{light_name:?} is behind the glass {name:?}, which no shadow ray passes, so only chance finds it"
    );
    let least = if case.is_shut_off(light) { ANY_LIGHT } else { 0.5 };
    let fix: Vec<_> =
        panes.iter().take(8).map(|(object, _)| case.set(*object, "enabled", false)).collect();
    let proposal = Proposal::new(causes::THROUGH_GLASS, cause).blaming(name).helping(least);
    let proposal = proposal.cured_by("Leaving out that glass", &fix[..1]);
    Some(if fix.len() > 1 {
        proposal.cured_by("Leaving out all such glass", fix)
    } else {
        proposal
    })
}

/// A light that has sunk into a ceiling is in the wrong place. Its ceiling should stay.
pub(super) fn buried_light(case: &Case<'_>) -> Option<Proposal> {
    let &(slab, light) = blockers(case, |light, _| case.is_shut_off(light)).first()?;
    let own = place_of(case, light)?;
    let around = case.bounds(slab);
    // A globe is meant to hold its bulb, and is wrong to be opaque.
    let is_globe = own.center().distance(around.center()) < 0.25 * around.size().min_element()
        && around.size().max_element() < 3.0 * around.size().min_element();
    let is_sunk = case.probe.contains(slab, own.center()) && !case.encloses_camera(slab);
    (is_sunk && !is_globe).then_some(())?;
    let towards = case.middle()? - own.center();
    let ways = DVec3::AXES.map(|axis| {
        axis * if towards.dot(axis) > 0.0 { around.max - own.min } else { around.min - own.max }
    });
    let way = ways.into_iter().min_by(|a, b| a.length().total_cmp(&b.length()))?;
    let name = case.header.light_name(light);
    let cause = format!("{name:?} is inside {:?}, which shuts its light in", case.name(slab));
    let (code, blamed, margin) = match case.source(light) {
        Source::Lamp(_) => (causes::BURIED, name, 1.05),
        // A point that is barely out would only graze the surface that it was in.
        Source::Light(_) => (causes::BLOCKED, case.name(slab), 2.0),
    };
    let proposal = Proposal::new(code, cause).blaming(blamed).helping(ANY_LIGHT);
    Some(proposal.cured_by("Moving it out", [moved(case, light, margin * way)?]))
}

/// A light under the floor, or outside the room.
pub(super) fn wrong_side(case: &Case<'_>) -> Option<Proposal> {
    let (middle, lights) = suspects(case)?;
    let light = *lights.first().filter(|light| case.is_shut_off(**light))?;
    let from = place_of(case, light)?.center();
    let (direction, length) = (middle - from).normalize_and_length();
    let is_lamp = |it: ObjectId| case.object(it).emission.is_some();
    let hit = case.probe.cast(from, direction, [0.0, 1.001 * length], is_lamp)?;
    (is_looked_at(case, hit.object) && !case.is_glass(hit.object)).then_some(())?;
    let (_, normal) = case.probe.nearest(from, direction, [0.999 * hit.t, f64::INFINITY])?;
    // A shiny thing is black from the light's side too, and a lit face is in nobody's way.
    let is_across = (case.probe.eye() - from).dot(normal) / direction.dot(normal) > hit.t;
    (is_across && case.most(0.5, clue!(Clue::Spread => ())).is_some()).then_some(())?;
    let (name, wall) = (case.header.light_name(light), case.name(hit.object));
    let cause = format!("{name:?} is on the far side of {wall:?}, which blocks its light");
    let mirrored = 2.0 * hit.t * direction.dot(normal) * normal;
    let proposal = Proposal::new(causes::BLOCKED, cause).blaming(wall).helping(0.1);
    let proposal = proposal.cured_by("Moving it to this side", [moved(case, light, mirrored)?]);
    Some(match case.source(light) {
        Source::Lamp(_) => proposal,
        Source::Light(_) => {
            let way = case.probe.eye() - from;
            proposal.cured_by("Moving it to the camera", [moved(case, light, way)?])
        }
    })
}

/// Whether it is what many of the symptom's pixels show.
fn is_looked_at(case: &Case<'_>, object: ObjectId) -> bool {
    case.most(0.3, clue!(Clue::Shows(it) if it == object => it)).is_some()
}

/// A sun or a sky has none.
fn place_of(case: &Case<'_>, light: LightId) -> Option<Bounds> {
    match case.source(light) {
        Source::Lamp(lamp) => Some(case.bounds(lamp)),
        Source::Light(LightParameters::Punctual { position, .. }) => {
            Some(Bounds::around([position]))
        }
        Source::Light(_) => None,
    }
}

fn moved(case: &Case<'_>, light: LightId, way: DVec3) -> Option<Definition> {
    Some(match case.source(light) {
        Source::Lamp(lamp) => case.set(lamp, "translate", numbers(way)),
        Source::Light(_) => {
            case.set_light(light, "position", numbers(place_of(case, light)?.center() + way))
        }
    })
}

pub(super) fn blocked(case: &Case<'_>) -> Option<Proposal> {
    // A room with a lamp of its own is not meant to see the sky.
    let is_missed =
        |light| case.symptom.kind == Kind::Dark || case.is_shut_off(light) && !case.is_sky(light);
    // Leaving out the black thing itself would light its pixels, whatever made it black. Only a
    // room that shuts out a sun or a sky has no other cure.
    let shown = case.most(0.3, clue!(Clue::Shows(object) => object));
    let is_other = |light, object| {
        ![shown, case.symptom.object].contains(&Some(object))
            || place_of(case, light).is_none() && case.is_shut_off(light)
    };
    let all =
        blockers(case, |light, it| is_missed(light) && !case.is_glass(it) && is_other(light, it));
    let &(first, light) = all.first()?;
    let is_shut_off = case.is_shut_off(light);
    // Where light arrives seldom but brightly, the pixels are noisy and not black.
    // And something small that is dark in a lit scene merely stands in a shadow.
    let is_large = case.frame.share(case.sights.len()) >= ANY_LIGHT;
    (is_shut_off || case.symptom.is_certain && is_large).then_some(())?;
    let cause =
        format!("{:?} blocks the light of {:?}", case.name(first), case.header.light_name(light));
    let mut proposal = Proposal::new(causes::BLOCKED, cause).blaming(case.name(first));
    let fix: Vec<_> = all
        .iter()
        .take(MOST_BLOCKERS)
        .map(|(object, _)| case.set(*object, "enabled", false))
        .collect();
    proposal = proposal
        .helping(if is_shut_off { ANY_LIGHT } else { 0.5 })
        .cured_by("Leaving it out", &fix[..1]);
    Some(if fix.len() > 1 {
        proposal.cured_by("Leaving it out with the next blockers", fix)
    } else {
        proposal
    })
}
