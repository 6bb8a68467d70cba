//! What stands between a light and what it should light.

use pathscope_events::{DVec3, LightId, ObjectId};
use pathscope_observe::causes;
use pathscope_render::Bounds;
use pathscope_render::introspect::LightParameters;

use super::Proposal;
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
    let own = match case.source(light) {
        Source::Lamp(lamp) => case.bounds(lamp),
        Source::Light(LightParameters::Punctual { position, .. }) => Bounds::around([position]),
        Source::Light(_) => return None,
    };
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
    let (proposal, fix) = match case.source(light) {
        Source::Lamp(lamp) => (
            Proposal::new(causes::BURIED, cause).blaming(name),
            case.set(lamp, "translate", numbers(1.05 * way)),
        ),
        // A point that is barely out would only graze the surface that it was in.
        Source::Light(_) => (
            Proposal::new(causes::BLOCKED, cause).blaming(case.name(slab)),
            case.set_light(light, "position", numbers(own.center() + 2.0 * way)),
        ),
    };
    Some(proposal.helping(ANY_LIGHT).cured_by("Moving it out", [fix]))
}

pub(super) fn blocked(case: &Case<'_>) -> Option<Proposal> {
    // A room with a lamp of its own is not meant to see the sky.
    let is_missed =
        |light| case.symptom.kind == Kind::Dark || case.is_shut_off(light) && !case.is_sky(light);
    // Leaving out the black thing itself would light its pixels, whatever made it black.
    let is_other = |light, object| case.symptom.object != Some(object) || case.is_shut_off(light);
    let all =
        blockers(case, |light, it| is_missed(light) && !case.is_glass(it) && is_other(light, it));
    let &(first, light) = all.first()?;
    let is_shut_off = case.is_shut_off(light);
    // Where light arrives seldom but brightly, the pixels are noisy and not black.
    (is_shut_off || case.symptom.is_certain).then_some(())?;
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
