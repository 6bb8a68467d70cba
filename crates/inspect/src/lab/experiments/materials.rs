//! Materials that are invisible, black, or refract against the wrong index.

use pathscope_observe::{causes, rounded};
use pathscope_render::introspect::{Role, pattern};
use pathscope_render::{Pattern, Texture};

use super::Proposal;
use crate::lab::case::{Case, clue};
use crate::lab::sight::Clue;
use crate::lab::symptoms::Kind;

pub(super) fn transparent(case: &Case<'_>) -> Option<Proposal> {
    let object = case.symptom.object.filter(|_| case.symptom.kind == Kind::Transparent)?;
    let (cause, fix) = match case.material(object).inputs.is_empty() {
        true => (
            "its material is wholly transparent, and it holds no medium",
            case.set(object, "material", "default"),
        ),
        false => (
            "its material is transparent: its alpha or opacity is at or near 0",
            case.set(object, "material.opacity", 1),
        ),
    };
    Some(Proposal::new(causes::TRANSPARENT, cause).cured_by("Making it opaque", [fix]))
}

pub(super) fn black(case: &Case<'_>) -> Option<Proposal> {
    (case.symptom.kind == Kind::Dark).then_some(())?;
    let object =
        case.most(0.3, clue!(Clue::Dull(it) if case.object(it).emission.is_none() => it))?;
    let (inputs, name) = (case.material(object).inputs, case.name(object));
    let colors = || inputs.iter().filter(|it| it.role == Role::Albedo);
    let color = colors().find(|it| it.name == "color").or(colors().next_back())?;
    let key = format!("material.{}", color.name);
    let cause = format!("the {} of {name:?} is black", color.name.replace("color", "colour"));
    let mut proposal = Proposal::new(causes::BLACK, cause).blaming(name).helping(0.3);
    let mut factors = factors(&color.texture, &key);
    factors.retain(|(own, _)| *own != key);
    factors.sort_by(|a, b| a.1.mean().max_element().total_cmp(&b.1.mean().max_element()));
    for (key, factor) in factors.into_iter().take(3) {
        let what = match pattern(factor) {
            None => "its constant factor",
            Some(Pattern::VertexColor(_)) => "its vertex colours",
            Some(_) => "its texture",
        };
        proposal = proposal.cured_by(format!("Leaving out {what}"), [case.set(object, &key, 1)]);
    }
    let what = match pattern(&color.texture) {
        None => "Making it grey",
        Some(Pattern::VertexColor(_)) => "Putting grey in the place of its vertex colours",
        Some(_) => "Putting grey in the place of its texture",
    };
    Some(proposal.cured_by(what, [case.set(object, &key, 0.5)]))
}

/// The textures whose product this is, each with its key.
fn factors<'a>(texture: &'a Texture, key: &str) -> Vec<(String, &'a Texture)> {
    match pattern(texture) {
        Some(Pattern::Product([a, b])) => {
            [factors(a, &format!("{key}.first")), factors(b, &format!("{key}.second"))].concat()
        }
        _ => vec![(key.into(), texture)],
    }
}

pub(super) fn nested_index(case: &Case<'_>) -> Option<Proposal> {
    let (Kind::WrongIndex(outer), Some(inner)) = (case.symptom.kind, case.symptom.object) else {
        return None;
    };
    let count = |clue| case.frame.sights.iter().filter(|it| it.has(clue)).count();
    let (entries, overlaps) = (case.sights.len(), count(Clue::Overlaps(inner, outer)));
    if 10 * (overlaps + count(Clue::Entered(inner, None))) < entries {
        let index = rounded(case.object(outer).material.indices()?.inside, 5);
        let proposal = Proposal::new(
            causes::NESTED_INDEX,
            "its outside_ior is not the index that really surrounds it",
        );
        return Some(
            proposal
                .cured_by("Giving it that index", [case.set(inner, "material.outside_ior", index)]),
        );
    }
    // A liquid reaches a little into the wall of its glass, so a ray leaves the wall first. Ice is
    // left before the water around it.
    let (winner, loser) = if 2 * overlaps > entries { (outer, inner) } else { (inner, outer) };
    let cause = "the two overlap, so no one outside_ior is right, and neither has a priority";
    let fix = [case.set(winner, "priority", case.object(loser).priority.saturating_add(1))];
    Some(
        Proposal::new(causes::NESTED_INDEX, cause)
            .cured_by(format!("Giving {:?} the higher priority", case.name(winner)), fix),
    )
}
