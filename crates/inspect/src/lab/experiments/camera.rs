//! Where the camera is, and what it leaves out.

use pathscope_events::ObjectId;
use pathscope_observe::{causes, rounded};
use pathscope_render::Bounds;
use pathscope_render::introspect::LightParameters;

use super::{Proposal, define};
use crate::lab::case::{Case, Source, clue};
use crate::lab::sight::Clue;
use crate::lab::symptoms::Kind;

pub(super) fn in_medium(case: &Case<'_>) -> Option<Proposal> {
    let Kind::WrongMedium(medium) = case.symptom.kind else { return None };
    let name = medium.map_or("vacuum", |it| case.header.medium_name(it));
    let cause = "the camera does not look up the medium around it, and must be given it";
    Some(
        Proposal::new(causes::IN_MEDIUM, cause)
            .cured_by("Starting in that medium", [define("camera.medium", text(name))]),
    )
}

/// A name as a definition's value. One that could be read as something else gets quotes.
fn text(name: &str) -> String {
    let is_word =
        name.starts_with(char::is_alphabetic) && !["true", "false", "inf", "nan"].contains(&name);
    if is_word {
        name.into()
    } else {
        format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

pub(super) fn clipped(case: &Case<'_>) -> Option<Proposal> {
    (case.symptom.kind == Kind::Clipped).then_some(())?;
    let (camera, eye) = (&case.scene.camera, case.probe.eye());
    let all = case.probe.bounds().iter().copied().fold(Bounds::around([eye]), Bounds::union);
    let reach = all.size().length() / camera.to_world.z_axis.length();
    let near = (camera.near > 0.0).then(|| define("camera.near", 0));
    let far = (camera.far < reach).then(|| define("camera.far", rounded(2.0 * reach, 1)));
    let mut proposal =
        Proposal::new(causes::CLIPPED, "the camera's clipping planes do not fit the scene's size");
    for (action, fix) in [("Opening the far plane", &far), ("Opening the near plane", &near)] {
        proposal = fix.iter().fold(proposal, |it, fix| it.cured_by(action, [fix.clone()]));
    }
    Some(
        near.zip(far)
            .into_iter()
            .fold(proposal, |it, both| it.cured_by("Opening both", <[_; 2]>::from(both))),
    )
}

pub(super) fn inside_solid(case: &Case<'_>) -> Option<Proposal> {
    (case.symptom.kind == Kind::Dark).then_some(())?;
    let shell = case.most(0.3, clue!(Clue::Shows(object) => object))?;
    (case.encloses_camera(shell) && !is_room(case, shell)).then_some(())?;
    let name = case.name(shell);
    let proposal = Proposal::new(
        causes::INSIDE_SOLID,
        format!("the camera is inside {name:?}; move one of the two"),
    );
    Some(
        proposal
            .blaming(name)
            .helping(0.05)
            .cured_by("Leaving that out", [case.set(shell, "enabled", false)]),
    )
}

/// Whether most of the scene is in it, so that the camera is meant to be too.
fn is_room(case: &Case<'_>, shell: ObjectId) -> bool {
    let room = case.bounds(shell);
    let margin = 0.01 * room.size();
    let holds =
        |it: Bounds| it.min.cmpge(room.min - margin).all() && it.max.cmple(room.max + margin).all();
    let others = case.objects().filter(|it| *it != shell);
    let inside = others.clone().filter(|it| holds(case.bounds(*it))).count();
    let is_lit = case.lights().any(|light| {
        matches!(case.source(light), Source::Light(LightParameters::Punctual { position, .. }) if holds(Bounds::around([position])))
    });
    let fronts = case.sights.iter().filter_map(|it| it.spot).filter(|it| it.is_front).count();
    let faces_inwards = 2 * fronts > case.sights.len();
    2 * inside >= others.count() && (inside > 0 || is_lit || faces_inwards)
}
