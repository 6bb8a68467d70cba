//! The parameters of a scene, by names that are the same for every format.

use std::ops::RangeInclusive;

use pathscope_events::Rgb;
use pathscope_import::Error;
use pathscope_import::expectation::LocatedText;
use pathscope_observe::rounded;
use pathscope_render::introspect::{MaterialFacts, brightness, medium_parameters};
use pathscope_render::{Camera, Description, Object, Projection};

use super::names::SceneNames;

type Parameters = Vec<(&'static str, Rgb)>;

/// Who breaks the bounds of a parameter, and how.
pub(super) fn breach(
    description: &Description,
    names: &SceneNames<'_>,
    name: &LocatedText,
    range: RangeInclusive<f64>,
    below: Option<&LocatedText>,
) -> Result<Option<(String, String)>, Error> {
    let [(low_owner, low), (high_owner, high)] = extremes(description, names, name)?;
    let limit =
        below.map(|it| Ok((&it.text, extremes(description, names, it)?[0].1))).transpose()?;
    // Conversions between conventions leave a little rounding in a value.
    let is_over = |value: f64, bound: f64| value - bound > 1e-6 * bound.abs();
    let (owner, value, wanted) = match limit {
        _ if is_over(-low, -range.start()) => {
            (low_owner, low, format!("at least {}", range.start()))
        }
        _ if is_over(high, *range.end()) => (high_owner, high, format!("at most {}", range.end())),
        Some((other, limit)) if high >= limit => {
            (high_owner, high, format!("below {other}, which is {}", rounded(limit, 6)))
        }
        _ => return Ok(None),
    };
    let what = format!("{} is {}, but should be {wanted}", name.text, rounded(value, 6));
    Ok(Some((owner.into(), what)))
}

/// The lowest and the highest value among all that `OWNER.KEY` names, each with its owner.
fn extremes<'a>(
    description: &Description,
    names: &SceneNames<'a>,
    name: &LocatedText,
) -> Result<[(&'a str, f64); 2], Error> {
    let Some((owner, key)) = name.text.rsplit_once('.') else {
        return Err(
            name.error(format!("{:?} must be OWNER.KEY, as in \"lamp.radiance\"", name.text))
        );
    };
    let SceneNames { header, objects, lights, media, .. } = names;
    let mut owned: Vec<(&str, Parameters)> = Vec::new();
    for &index in objects.members(owner) {
        owned.push((&header.objects[index].name, of_object(&description.objects[index])));
    }
    for &index in lights.members(owner) {
        owned.push((&header.lights[index], vec![brightness(&description.lights[index].1)]));
    }
    for &index in media.members(owner) {
        owned.push((&header.media[index], medium_parameters(&description.media[index].1)));
    }
    owned.extend((owner == "camera").then(|| ("camera", of_camera(&description.camera))));
    if owned.is_empty() {
        let known = objects.names().chain(lights.names()).chain(media.names()).chain(["camera"]);
        return Err(name.part(owner).unknown("object, light or medium", known));
    }
    let all = || owned.iter().flat_map(|(name, own)| own.iter().map(move |it| (*name, it.0, it.1)));
    let values =
        || all().filter(|it| it.1 == key).map(|(name, _, value)| (name, value.max_element()));
    let order = |a: &(_, f64), b: &(_, f64)| a.1.total_cmp(&b.1);
    values().min_by(order).zip(values().max_by(order)).map(Into::into).ok_or_else(|| {
        name.part(key).unknown(&format!("parameter of {owner:?} named"), all().map(|it| it.1))
    })
}

fn of_object(object: &Object) -> Parameters {
    let inputs = MaterialFacts::of(&object.material).inputs;
    let mut own: Parameters =
        inputs.iter().map(|input| (input.name, input.texture.mean())).collect();
    if let Some(emission) = &object.emission {
        own.extend(["radiance", "emission"].map(|key| (key, emission.radiance.mean())));
    }
    own.push(("size", object.bounds().size()));
    own
}

fn of_camera(camera: &Camera) -> Parameters {
    let mut own =
        vec![("aperture_radius", camera.aperture), ("focus_distance", camera.focus_distance)];
    own.extend(match camera.projection {
        Projection::Perspective(angle) => Some(("fov", angle)),
        Projection::Orthographic(length) => Some(("size", length)),
        _ => None,
    });
    own.into_iter().map(|(key, value)| (key, Rgb::splat(value))).collect()
}
