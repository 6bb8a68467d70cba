//! Lights that point elsewhere, are too weak or cannot be seen, and paths that end before them.

use pathscope_events::{DVec3, LightId, Rgb};
use pathscope_observe::{causes, rounded};
use pathscope_render::introspect::{LightParameters, brightness};

use super::shadows::ANY_LIGHT;
use super::{Proposal, define};
use crate::lab::case::{Case, Source, clue, numbers, tally};
use crate::lab::sight::{Clue, Sight};
use crate::lab::symptoms::Kind;

/// Under less irradiance than this, even a white surface is close to black.
const DIM: f64 = 0.1;
/// Under this much, a grey one is in the middle of a display's range.
const WELL_LIT: f64 = 2.0;
/// A surface that is less rough than this is a mirror to the eye.
const SMOOTH: f64 = 0.02;

/// The lights that may be to blame, from the one that could give the symptom's middle the most.
pub(super) fn suspects(case: &Case<'_>) -> Option<(DVec3, Vec<LightId>)> {
    let middle = case.middle()?;
    let mut lights: Vec<_> = match case.symptom.kind {
        Kind::DeadLight(light) => vec![light],
        Kind::Dark => case.lights().collect(),
        _ => return None,
    };
    lights.sort_by_cached_key(|light| std::cmp::Reverse(case.exposure(*light, middle).to_bits()));
    Some((middle, lights))
}

pub(super) fn depth_too_low(case: &Case<'_>) -> Option<Proposal> {
    let limit = case.lab.original.file.settings.max_depth?;
    matches!(case.symptom.kind, Kind::Dark | Kind::Truncated).then_some(())?;
    let cut = case.sights.iter().filter(|it| it.truncated > 0.15).count();
    (2 * cut >= case.sights.len()).then_some(())?;
    let proposal =
        Proposal::new(causes::DEPTH_TOO_LOW, "the depth limit ends paths before they find light");
    let higher = [16, 64].into_iter().filter(|higher| *higher > limit && !case.lab.has_fixed_depth);
    Some(higher.fold(proposal, |it, higher| {
        it.cured_by(format!("Raising it to {higher}"), [define("render.max_depth", higher)])
    }))
}

pub(super) fn facing_away(case: &Case<'_>) -> Option<Proposal> {
    let (middle, lights) = suspects(case)?;
    let shown = case.frame.sights.iter().filter(|it| !it.is_empty()).count() as f64;
    let aimed = |light| {
        case.frame.sights.iter().filter(|it| it.has(Clue::Aimed(light))).count() as f64 / shown
    };
    let is_seen_dark = |lamp| case.symptom.object == Some(lamp);
    lights.into_iter().take(8).find_map(|light| {
        let name = case.header.light_name(light);
        let proposal = Proposal::new(
            causes::FACING_AWAY,
            format!("{name:?} shines away from what the camera sees"),
        );
        let proposal = proposal.blaming(name).helping(ANY_LIGHT);
        let turn =
            |direction: DVec3| [case.set_light(light, "direction", numbers(direction.normalize()))];
        Some(match case.source(light) {
            Source::Lamp(lamp) if is_seen_dark(lamp) || aimed(light) < 0.3 => {
                let is_one_sided =
                    case.object(lamp).emission.as_ref().is_some_and(|it| !it.two_sided);
                let least = if is_seen_dark(lamp) { 0.5 } else { 0.1 };
                is_one_sided.then_some(())?;
                proposal
                    .helping(least)
                    .cured_by("Flipping it", [case.set(lamp, "flip", !case.object(lamp).flipped)])
            }
            Source::Light(LightParameters::Directional { direction, .. }) if aimed(light) < 0.4 => {
                proposal.helping(0.3).cured_by("Reversing it", turn(-direction))
            }
            Source::Light(LightParameters::Punctual { position, beam: Some(_), .. })
                if aimed(light) < 0.005 =>
            {
                proposal.cured_by("Aiming it at the middle of the view", turn(middle - position))
            }
            _ => return None,
        })
    })
}

pub(super) fn too_dim(case: &Case<'_>) -> Option<Proposal> {
    let (middle, mut lights) = suspects(case)?;
    // A light that is shut out of this place and shines on another is meant for that one.
    let blocked = tally(case.sights.iter().copied(), clue!(Clue::Blocked(light, _) => light));
    let is_for_elsewhere = |light: LightId| {
        blocked.iter().any(|it| it.0 == light && it.1 > 0.3) && !case.is_shut_off(light)
    };
    if case.symptom.kind == Kind::Dark && lights.first().copied().is_some_and(is_for_elsewhere) {
        lights.retain(|light| !is_for_elsewhere(*light) && !case.is_sky(*light));
    }
    let all: f64 = lights.iter().map(|light| case.exposure(*light, middle)).sum();
    let light = *lights.first().filter(|_| all < DIM)?;
    // Beside other lights, only one that serves for nothing is surely too dim. A faint lamp may be
    // there to be seen.
    let is_seen = |it: &Sight| it.light_of(light).all > 3.0 * case.frame.black && !it.is_empty();
    let is_idle = match case.source(light) {
        Source::Lamp(_) => !case.frame.sights.iter().any(is_seen),
        Source::Light(_) => !case.is_sky(light),
    };
    (case.symptom.kind == Kind::Dark || is_idle).then_some(())?;

    let (name, strength) = (case.header.light_name(light), case.strength(light));
    let factor = |exposure: f64| libm::pow(10.0, libm::log10(WELL_LIT / exposure).round());
    let (times, action) = match case.exposure(light, middle) {
        0.0 => (None, "Turning it on".into()),
        exposure => (
            Some(factor(exposure)),
            format!("Making it {} times as strong", rounded(factor(exposure), 1)),
        ),
    };
    let wanted =
        times.map_or(Rgb::splat(factor(case.reach(light, middle))), |times| strength * times);
    let fix = match case.source(light) {
        Source::Lamp(lamp) => case.set(lamp, "emission", numbers(wanted)),
        Source::Light(LightParameters::Environment { scale, .. }) => case.set_light(
            light,
            "strength",
            numbers(times.map_or(Rgb::ONE, |times| scale * times)),
        ),
        Source::Light(_) => case.set_light(
            light,
            brightness(&case.scene.lights[light.0 as usize].1).0,
            numbers(wanted),
        ),
    };
    let cause = format!(
        "{name:?} is too weak for the size of the scene, or its strength is in another unit"
    );
    Some(Proposal::new(causes::TOO_DIM, cause).blaming(name).helping(0.1).cured_by(action, [fix]))
}

/// The shiny object whose pixels reflect only the void.
fn glancing(case: &Case<'_>) -> Option<pathscope_events::ObjectId> {
    let spread = case.sights.iter().filter(|it| it.has(Clue::Spread)).count();
    (case.symptom.kind == Kind::Dark && 2 * spread <= case.sights.len()).then_some(())?;
    case.most(0.3, clue!(Clue::Glanced(object) => object))
}

pub(super) fn needs_roughness(case: &Case<'_>) -> Option<Proposal> {
    let (object, (_, lights)) = (glancing(case)?, suspects(case)?);
    let is_delta = |light| matches!(case.source(light), Source::Light(_)) && !case.is_sky(light);
    let inputs = case.material(object).inputs;
    let is_smooth =
        inputs.iter().any(|it| it.name == "roughness" && it.texture.mean().max_element() < SMOOTH);
    (is_smooth && is_delta(*lights.first()?)).then_some(())?;
    let name = case.name(object);
    let cause = format!(
        "{name:?} is perfectly smooth, and a specular surface cannot show a point light or a sun"
    );
    let proposal = Proposal::new(causes::NEEDS_ROUGHNESS, cause).blaming(name).helping(0.3);
    Some([0.3, 0.6].into_iter().fold(proposal, |it, roughness| {
        it.cured_by(
            format!("A roughness of {roughness}"),
            [case.set(object, "material.roughness", roughness)],
        )
    }))
}

pub(super) fn nothing_to_reflect(case: &Case<'_>) -> Option<Proposal> {
    let name = case.name(glancing(case)?);
    let is_free =
        |it: &String| !case.header.lights.contains(it) && case.header.find_object(it).is_none();
    let sky = ["sky".into()]
        .into_iter()
        .chain((2..).map(|number| format!("sky-{number}")))
        .find(is_free)?;
    let cause = format!(
        "{name:?} is shiny and has nothing to reflect, since no sky or environment surrounds it"
    );
    let fix = [
        define(&format!("lights.{sky}.type"), "sky"),
        define(&format!("lights.{sky}.radiance"), rounded(150.0 * case.frame.black, 1)),
    ];
    Some(
        Proposal::new(causes::NOTHING_TO_REFLECT, cause)
            .blaming(name)
            .cured_by("Adding a sky", fix),
    )
}

/// The shadow side of a thing, which is no mistake and so has no cure.
pub(super) fn unlit(case: &Case<'_>) -> Option<Proposal> {
    let is_unlit = |it: &&&Sight| {
        it.has(Clue::Spread) && !it.clues.iter().any(|it| matches!(it, Clue::Aimed(_)))
    };
    let is_so = case.symptom.kind == Kind::Dark
        && 2 * case.sights.iter().filter(is_unlit).count() > case.sights.len();
    is_so.then(|| {
        Proposal::new(causes::UNLIT, "every light is behind that surface, aimed elsewhere or black")
    })
}
