//! The parameters of a scene, by names that are the same for every format.

use std::ops::RangeInclusive;

use pathscope_events::{Header, Rgb};
use pathscope_import::Error;
use pathscope_import::expectation::LocatedText;
use pathscope_observe::rounded;
use pathscope_render::introspect::{MaterialFacts, brightness, medium_parameters};
use pathscope_render::{Camera, Description, Object, Projection};

use super::names::{covers, with_wholes};

type Parameters = Vec<(&'static str, Rgb)>;

/// Who breaks the bounds of a parameter, and how.
pub(super) fn breach(
    description: &Description,
    header: &Header,
    name: &LocatedText,
    range: RangeInclusive<f64>,
    below: Option<&LocatedText>,
) -> Result<Option<(String, String)>, Error> {
    let [(low_owner, low), (high_owner, high)] = extremes(description, header, name)?;
    let limit =
        below.map(|it| Ok((&it.text, extremes(description, header, it)?[0].1))).transpose()?;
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
    header: &'a Header,
    name: &LocatedText,
) -> Result<[(&'a str, f64); 2], Error> {
    let Some((owner, key)) = name.text.rsplit_once('.') else {
        return Err(
            name.error(format!("{:?} must be OWNER.KEY, as in \"lamp.radiance\"", name.text))
        );
    };
    let objects = || header.objects.iter().map(|object| object.name.as_str());
    let [lights, media] = [&header.lights, &header.media].map(|it| it.iter().map(String::as_str));
    let mut owned: Vec<(&str, Parameters)> = Vec::new();
    for (name, object) in objects().zip(&description.objects).filter(|it| covers(owner, it.0)) {
        owned.push((name, of_object(object)));
    }
    for (name, (_, light)) in
        lights.clone().zip(&description.lights).filter(|it| covers(owner, it.0))
    {
        owned.push((name, vec![brightness(light)]));
    }
    for (name, (_, medium)) in
        media.clone().zip(&description.media).filter(|it| covers(owner, it.0))
    {
        owned.push((name, medium_parameters(medium)));
    }
    owned.extend((owner == "camera").then(|| ("camera", of_camera(&description.camera))));
    if owned.is_empty() {
        let known = objects().chain(lights).chain(media).flat_map(with_wholes).chain(["camera"]);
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
