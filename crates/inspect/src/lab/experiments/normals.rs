//! Which way surfaces face.

use pathscope_observe::causes;

use super::Proposal;
use crate::lab::case::{Case, clue};
use crate::lab::sight::Clue;
use crate::lab::symptoms::{Kind, has_srgb_normal_map, is_on_terminator};

pub(super) fn map_encoding(case: &Case<'_>) -> Option<Proposal> {
    let object = case.symptom.object.filter(|_| case.symptom.kind == Kind::Leaning)?;
    let cause = "its normal map is decoded as sRGB colours, but holds raw, linear numbers";
    let fix = [case.set(object, "material.normal_map.encoding", "linear")];
    has_srgb_normal_map(case, object)
        .then(|| Proposal::new(causes::MAP_ENCODING, cause).cured_by("Reading it as linear", fix))
}

pub(super) fn smoothed(case: &Case<'_>) -> Option<Proposal> {
    let object = match case.symptom.kind {
        Kind::Leaning => case.symptom.object?,
        Kind::Dark => case.most(0.5, clue!(Clue::Leans(object) => object))?,
        _ => return None,
    };
    let cause = "its normals are smoothed across sharp edges, or over a coarse mesh";
    let proposal = Proposal::new(causes::SMOOTHED, cause).blaming(case.name(object));
    Some(proposal.cured_by("Shading it flat", [case.set(object, "smooth", false)]))
}

pub(super) fn flipped(case: &Case<'_>) -> Option<Proposal> {
    let (object, proposal) = match case.symptom.kind {
        Kind::Dark => {
            let object =
                case.most(0.3, clue!(Clue::Back(it) if case.object(it).emission.is_none() => it))?;
            let cause = format!(
                "the camera sees the back of {:?}, which is one-sided and faces the wrong way",
                case.name(object)
            );
            (object, Proposal::new(causes::FLIPPED, cause).blaming(case.name(object)).helping(0.25))
        }
        _ => (case.symptom.object?, case.known_as(causes::FLIPPED)?),
    };
    let is_mixed = case.symptom.known.as_ref().is_some_and(|it| it.0 == "mixed-winding");
    let flip = [case.set(object, "flip", !case.object(object).flipped)];
    let proposal = if is_mixed { proposal } else { proposal.cured_by("Flipping it", flip) };
    Some(match case.material(object).is_one_sided {
        true => {
            proposal.cured_by("Making it two-sided", [case.set(object, "material.two_sided", true)])
        }
        false => proposal,
    })
}

/// Only a finer mesh cures this, which no definition makes.
pub(super) fn terminator(case: &Case<'_>) -> Option<Proposal> {
    let is_there = matches!(case.symptom.kind, Kind::Terminator | Kind::Dark)
        && case.sights.iter().all(|it| is_on_terminator(case, it));
    let cause = "the mesh is too coarse for its smooth shading normals, so its shadow follows the triangles; subdivide it";
    is_there.then(|| Proposal::new(causes::SMOOTHED, cause))
}
