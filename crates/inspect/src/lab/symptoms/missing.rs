//! Things in the camera's view that the picture does not show.

use glam::DVec2;
use pathscope_events::{ObjectId, Pixel};
use pathscope_import::WarningKind;
use pathscope_import::lint::ImportLintKind;
use pathscope_observe::Percent;
use pathscope_render::introspect::Role;

use super::{Kind, Symptom};
use crate::lab::case::{View, clue, tally};
use crate::lab::sight::Clue;

/// An opacity below this cannot be made out.
const FAINT: f64 = 0.06;

pub(super) fn center(pixel: Pixel) -> DVec2 {
    DVec2::new(pixel.x.into(), pixel.y.into()) + 0.5
}

pub(super) fn clipped(view: &View<'_>) -> Vec<Symptom> {
    let (frame, camera) = (view.frame, &view.scene.camera);
    if camera.near == 0.0 && camera.far == f64::INFINITY {
        return Vec::new();
    }
    let forwards = -camera.to_world.z_axis;
    let cut = |index: usize| {
        let (origin, direction, length) = view.probe.camera_ray(center(frame.pixels[index]));
        let before = camera.near * forwards.length_squared() / direction.dot(forwards);
        let hit = view.probe.cast(
            origin - direction * before,
            direction,
            [0.0, f64::INFINITY],
            |_| false,
        )?;
        (hit.t < before || hit.t > before + length).then_some((index, hit.object, hit.t < before))
    };
    let cuts: Vec<_> = (0..frame.pixels.len()).filter_map(cut).collect();
    let Some(&(_, object, is_near)) = cuts.get(cuts.len() / 2) else { return Vec::new() };
    let (plane, share) = (if is_near { "near" } else { "far" }, frame.share(cuts.len()));
    let text = format!(
        "The {plane} plane clips {} of the picture, such as {:?}.",
        Percent(share),
        view.name(object)
    );
    // The horizon of a huge floor is always cut somewhere.
    let is_slight =
        share < 0.02 && frame.sights.iter().any(|it| it.has(Clue::Shows(object)) && !is_near);
    Vec::from_iter((!is_slight).then(|| {
        Symptom::new(Kind::Clipped, Some(object), cuts.iter().map(|it| it.0).collect(), text)
    }))
}

pub(super) fn transparent(view: &View<'_>) -> Vec<Symptom> {
    let frame = view.frame;
    // A bare boundary may have held a medium that was not read.
    let file = &view.lab.original.file;
    let ignores_media = file.lints.list.iter().any(|it| it.kind == ImportLintKind::IgnoredMedium)
        || file.warnings.iter().any(|it| it.kind == WarningKind::Unsupported);
    let of_object = |(object, _): (ObjectId, f64)| {
        let (source, inputs) = (view.object(object), view.material(object).inputs);
        let is_gone = match inputs.iter().find(|it| it.role == Role::Opacity) {
            _ if source.interface.is_some_and(|it| it.inside != it.outside)
                || source.emission.is_some() =>
            {
                false
            }
            Some(opacity) if opacity.texture.mean().max_element() < FAINT => true,
            Some(_) => !frame.sights.iter().any(|it| it.has(Clue::Shows(object))),
            None => inputs.is_empty() && !ignores_media,
        };
        let text = format!("{:?} is in view, but rays go straight through it.", view.name(object));
        is_gone.then(|| {
            Symptom::new(
                Kind::Transparent,
                Some(object),
                frame.such_that(|it| it.has(Clue::Passed(object))),
                text,
            )
        })
    };
    tally(&frame.sights, clue!(Clue::Passed(object) => object))
        .into_iter()
        .take(64)
        .filter_map(of_object)
        .collect()
}
