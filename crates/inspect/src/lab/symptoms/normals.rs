//! Shading normals that are far from their faces.

use pathscope_events::ObjectId;
use pathscope_observe::Percent;
use pathscope_render::introspect::LightParameters;
use pathscope_render::{Pattern, Shape};

use super::{Kind, Symptom, by_object};
use crate::lab::case::{Source, View};
use crate::lab::sight::Sight;
use crate::lint::patterns;

/// A cube that is smoothed leans by about 35 degrees, and a ball of 8 by 6 faces by about 12.
const LEANING: f64 = 17.0;

pub(in crate::lab) fn has_srgb_normal_map(view: &View<'_>, object: ObjectId) -> bool {
    let inputs = view.material(object).inputs;
    let mut maps =
        inputs.iter().filter(|it| it.name == "normal_map").flat_map(|it| patterns(&it.texture));
    maps.any(|it| matches!(it, Pattern::Bitmap(bitmap) if bitmap.image.is_srgb()))
}

pub(super) fn leaning(view: &View<'_>) -> Vec<Symptom> {
    let of_object = |(object, pixels): (ObjectId, Vec<usize>)| {
        let lean = pixels.iter().map(|&it| view.frame.sights[it].lean()).sum::<f64>()
            / pixels.len() as f64;
        let has_normals =
            matches!(&view.object(object).shape, Shape::Mesh(mesh) if !mesh.normals.is_empty());
        let text = format!(
            "The shading normals of {:?} lean {lean:.0} degrees from its faces on average.",
            view.name(object)
        );
        (lean > LEANING && (has_normals || has_srgb_normal_map(view, object)))
            .then(|| Symptom::new(Kind::Leaning, Some(object), pixels, text))
    };
    by_object(view, |sight| Some(sight.spot?.object)).into_iter().filter_map(of_object).collect()
}

/// Whether a light is above the pixel's shading normal, and below its triangle.
pub(in crate::lab) fn is_on_terminator(view: &View<'_>, sight: &Sight) -> bool {
    let Some(spot) = sight.spot else { return false };
    view.lights().take(16).any(|light| {
        let to_light = match view.source(light) {
            Source::Lamp(lamp) => view.bounds(lamp).center() - spot.position,
            Source::Light(LightParameters::Punctual { position, .. }) => position - spot.position,
            Source::Light(LightParameters::Directional { direction, .. }) => -direction,
            Source::Light(_) => return false,
        };
        spot.shading_normal.dot(to_light) > 0.0 && spot.normal.dot(to_light) < 0.0
    })
}

pub(super) fn terminator(view: &View<'_>) -> Vec<Symptom> {
    let frame = view.frame;
    let is_notch = |sight: &Sight| frame.is_dark(sight) && is_on_terminator(view, sight);
    let of_object = |(object, pixels): (ObjectId, Vec<usize>)| {
        let text = format!(
            "{} of the picture is black where the shading normal of {:?} faces a light and its triangle does not.",
            Percent(frame.share(pixels.len())),
            view.name(object)
        );
        Symptom::new(Kind::Terminator, Some(object), pixels, text)
    };
    by_object(view, |sight| Some(sight.spot?.object).filter(|_| is_notch(sight)))
        .into_iter()
        .map(of_object)
        .collect()
}
