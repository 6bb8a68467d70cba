//! Reads one layer of an OpenEXR file, as its display window shows it.

mod layers;
mod planes;

use exr::meta::attribute::{EnvironmentMap, IntegerBounds};
use exr::meta::header::Header;
use glam::DVec3;

use super::stored::{Choice, StoredImage, check_size, converted};
use crate::color_space::{ColorSpace, xyz_to_srgb};
use crate::diagnostic::{Location, Result};
use layers::{Layer, Model};
use planes::File;

/// How many of the channels that are left out a message names.
const NAMED_CHANNELS: usize = 8;

pub(super) fn decode(bytes: &[u8], choice: Choice<'_>, at: &Location) -> Result<StoredImage> {
    let file = File::open(bytes, at)?;
    let all = layers::of(file.headers());
    let layer = layers::choose(&all, choice, file.headers()).map_err(|cause| at.error(cause))?;
    let (header, model) = (&file.headers()[layer.part], layer.model());
    let (display, space) = (header.shared_attributes.display_window, color_space(header));
    check_size([display.size.width(), display.size.height()], 1, bytes, at)?;

    let channels = layer.sources();
    let mut texels = file.read(layer.part, channels)?;
    let to_rgb = |texels: &mut [[f32; 4]], change: &dyn Fn(DVec3) -> DVec3| {
        texels.iter_mut().for_each(|texel| *texel = converted(*texel, change));
    };
    match model {
        Model::Xyz => to_rgb(&mut texels, &xyz_to_srgb),
        Model::LuminanceChroma => {
            let weights = space.unwrap_or_default().luminances();
            to_rgb(&mut texels, &|stored| from_luminance_chroma(stored, weights));
        }
        _ => {}
    }
    let outside = [0.0, 0.0, 0.0, if channels[3].is_some() { 0.0 } else { 1.0 }];
    let texels = displayed(texels, header.data_window(), display, outside);

    let mut stored = StoredImage::from_floats(display.size.width(), texels, at)?;
    stored.is_rgba = model == Model::Rgb && channels[3].is_some();
    stored.color_space = match model {
        Model::Rgb | Model::LuminanceChroma => space,
        Model::Xyz => Some(ColorSpace::SRGB),
        _ => None,
    };
    if stored.color_space.take_if(|space| !space.to_srgb().is_finite()).is_some() {
        stored.losses.push("its chromaticities describe no colour space, and are ignored".into());
    }
    stored.losses.extend(left_out(&layer, &all));
    if header.own_attributes.environment_map == Some(EnvironmentMap::Cube) {
        stored.unread_tags.push("cube map layout".into());
    }
    stored.layers = all.iter().filter(|it| !it.name.is_empty()).map(|it| it.name.clone()).collect();
    stored.is_named_layer = matches!(choice, Choice::Named(name) if layer.answers_to(name));
    Ok(stored)
}

/// The chroma channels hold (R - Y) / Y and (B - Y) / Y.
fn from_luminance_chroma(stored: DVec3, weights: DVec3) -> DVec3 {
    let (red, blue) = ((stored.y + 1.0) * stored.x, (stored.z + 1.0) * stored.x);
    DVec3::new(red, (stored.x - red * weights.x - blue * weights.z) / weights.y, blue)
}

/// A file stores its data window, which may be a crop of the picture or reach beyond it.
fn displayed(
    texels: Vec<[f32; 4]>,
    data: IntegerBounds,
    display: IntegerBounds,
    outside: [f32; 4],
) -> Vec<[f32; 4]> {
    if data == display {
        return texels;
    }
    let place = |shown: usize, from: i32, to: i32, length: usize| {
        usize::try_from(shown as i64 + i64::from(from) - i64::from(to))
            .ok()
            .filter(|&it| it < length)
    };
    let texel = |index: usize| {
        let (x, y) = (index % display.size.width(), index / display.size.width());
        let x = place(x, display.position.x(), data.position.x(), data.size.width())?;
        let y = place(y, display.position.y(), data.position.y(), data.size.height())?;
        Some(texels[y * data.size.width() + x])
    };
    (0..display.size.area()).map(|index| texel(index).unwrap_or(outside)).collect()
}

fn color_space(header: &Header) -> Option<ColorSpace> {
    let stated = header.shared_attributes.chromaticities?;
    let points = [stated.red, stated.green, stated.blue, stated.white];
    let space = ColorSpace(points.map(|point| [point.x().into(), point.y().into()]));
    (!space.is_near(ColorSpace::SRGB)).then_some(space)
}

/// Names the channels that are not read.
fn left_out(chosen: &Layer, layers: &[Layer]) -> Option<String> {
    let (mut all, sources) = (Vec::new(), chosen.sources());
    for layer in layers {
        let is_read = |index| layer.part == chosen.part && sources.contains(&Some(index));
        let unread = layer.channels.iter().filter(|(_, index)| !is_read(**index));
        all.extend(unread.map(|(own, _)| layer.name_of(own)));
    }
    let (named, more) = all.split_at(all.len().min(NAMED_CHANNELS));
    let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
    (!all.is_empty()).then(|| format!("the channels {named:?}{more} are ignored"))
}
