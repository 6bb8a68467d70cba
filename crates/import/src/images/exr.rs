//! Reads the colour layer of an OpenEXR file.

use std::collections::BTreeMap;
use std::io::Cursor;

use exr::meta::MetaData;
use exr::meta::header::Header;
use exr::prelude::{AnyChannel, FlatSamples, ReadChannels, ReadLayers, read};
use glam::{DVec3, Vec3};

use super::stored::{StoredImage, check_size};
use crate::color_space::{ColorSpace, xyz_to_srgb};
use crate::diagnostic::{Location, Result};

/// What renderers call the layer that holds the finished picture.
const MAIN_LAYERS: [&str; 5] = ["combined", "beauty", "rgba", "rgb", "color"];
/// How many of the channels that are left out a message names.
const NAMED_CHANNELS: usize = 8;

type Channel = AnyChannel<FlatSamples>;

/// The channels of one part that share the start of their names, such as `Combined.`.
struct Layer<'a> {
    part: usize,
    name: String,
    /// By the rest of the name, in upper case.
    channels: BTreeMap<String, &'a Channel>,
}

/// How a layer holds colour, from the fullest way to the barest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Model {
    Rgb,
    LuminanceChroma,
    Xyz,
    Luminance,
    /// Its first channel is read as a grey.
    Other,
}

pub(super) fn decode(bytes: &[u8], at: &Location) -> Result<StoredImage> {
    let failure = |error| at.error(format!("cannot decode the image: {error}"));
    let headers = MetaData::read_from_buffered(bytes, false).map_err(failure)?.headers;
    let planes = headers.iter().map(|header| header.channels.list.len().div_ceil(4)).sum();
    for header in &headers {
        check_size([header.layer_size.width(), header.layer_size.height()], planes, bytes, at)?;
    }
    let reader = read().no_deep_data().largest_resolution_level().all_channels().all_layers();
    let file = reader.all_attributes().non_parallel().from_buffered(Cursor::new(bytes));
    let parts = file.map_err(failure)?.layer_data;

    let mut layers = BTreeMap::new();
    for (part, content) in parts.iter().enumerate() {
        let part_name = content.attributes.layer_name.as_ref().filter(|_| parts.len() > 1);
        for channel in &content.channel_data.list {
            let whole = format!(
                "{}.{}",
                part_name.map(ToString::to_string).unwrap_or_default(),
                channel.name
            );
            let (name, own) = whole.rsplit_once('.').unwrap_or_default();
            let new = || Layer {
                part,
                name: name.trim_start_matches('.').into(),
                channels: BTreeMap::new(),
            };
            let layer = layers.entry((part, name.to_owned())).or_insert_with(new);
            layer.channels.insert(own.to_uppercase(), channel);
        }
    }
    let best = layers.iter().min_by_key(|(_, layer)| layer.rank()).map(|(key, _)| key.clone());
    let mut layer = best
        .and_then(|key| layers.remove(&key))
        .ok_or_else(|| at.error("the image has no channels"))?;

    let header = &headers[layer.part];
    let (model, space) = (layer.model(), color_space(header));
    let is_rgba = model == Model::Rgb && layer.channels.contains_key("A");
    let texels = layer.take_texels(header.layer_size.area(), space.unwrap_or_default());
    let mut stored = StoredImage::from_floats(header.layer_size.width(), texels, at)?;
    stored.is_rgba = is_rgba;
    stored.color_space = match model {
        Model::Rgb | Model::LuminanceChroma => space,
        Model::Xyz => Some(ColorSpace::SRGB),
        Model::Luminance | Model::Other => None,
    };
    if stored.color_space.take_if(|space| !space.to_srgb().is_finite()).is_some() {
        stored.losses.push("its chromaticities describe no colour space, and are ignored".into());
    }
    stored.losses.extend(left_out(&layer, layers.values()));
    if header.data_window() != header.shared_attributes.display_window {
        stored.unread_tags.push("display window".into());
    }
    if header.own_attributes.environment_map == Some(exr::meta::attribute::EnvironmentMap::Cube) {
        stored.unread_tags.push("cube map layout".into());
    }
    Ok(stored)
}

fn color_space(header: &Header) -> Option<ColorSpace> {
    let stated = header.shared_attributes.chromaticities?;
    let points = [stated.red, stated.green, stated.blue, stated.white];
    let space = ColorSpace(points.map(|point| [point.x().into(), point.y().into()]));
    (!space.is_near(ColorSpace::SRGB)).then_some(space)
}

/// Names the channels that are still in these layers.
fn left_out<'a>(
    chosen: &'a Layer<'a>,
    others: impl Iterator<Item = &'a Layer<'a>>,
) -> Option<String> {
    let names = |layer: &'a Layer<'a>| {
        let dot = if layer.name.is_empty() { "" } else { "." };
        layer.channels.keys().map(move |own| format!("{}{dot}{own}", layer.name))
    };
    let all: Vec<_> = [chosen].into_iter().chain(others).flat_map(names).collect();
    let (named, more) = all.split_at(all.len().min(NAMED_CHANNELS));
    let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
    (!all.is_empty()).then(|| format!("the channels {named:?}{more} are ignored"))
}

impl Layer<'_> {
    fn model(&self) -> Model {
        let has = |names: &[&str]| names.iter().all(|name| self.channels.contains_key(*name));
        if has(&["R", "G"]) {
            Model::Rgb
        } else if has(&["Y", "RY", "BY"]) {
            Model::LuminanceChroma
        } else if has(&["X", "Y", "Z"]) && self.name.is_empty() {
            Model::Xyz
        } else if has(&["Y"]) {
            Model::Luminance
        } else {
            Model::Other
        }
    }

    /// The least is the likeliest to be the picture.
    fn rank(&self) -> (bool, bool, bool, Model) {
        let last_word = self.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let model = self.model();
        (model == Model::Other, !self.name.is_empty(), !MAIN_LAYERS.contains(&&*last_word), model)
    }

    /// Removes the channels that it reads.
    fn take_texels(&mut self, count: usize, space: ColorSpace) -> Vec<[f32; 4]> {
        let model = self.model();
        let first =
            self.channels.keys().find(|name| *name != "A").map_or("A", String::as_str).to_owned();
        let names = match model {
            Model::Rgb => ["R", "G", "B", "A"],
            Model::LuminanceChroma => ["Y", "RY", "BY", "A"],
            Model::Xyz => ["X", "Y", "Z", "A"],
            Model::Luminance => ["Y", "Y", "Y", "A"],
            Model::Other => [&first, &first, &first, "A"],
        };
        let mut texels = vec![[0.0, 0.0, 0.0, 1.0]; count];
        for (index, name) in names.into_iter().enumerate() {
            let values =
                self.channels.get(name).into_iter().flat_map(|it| it.sample_data.values_as_f32());
            texels.iter_mut().zip(values).for_each(|(texel, value)| texel[index] = value);
        }
        self.channels.retain(|name, _| !names.contains(&name.as_str()));
        let mut convert = |to_rgb: &dyn Fn(DVec3) -> DVec3| {
            for texel in &mut texels {
                to_rgb(Vec3::from_slice(texel).as_dvec3()).as_vec3().write_to_slice(texel);
            }
        };
        match model {
            Model::Xyz => convert(&xyz_to_srgb),
            Model::LuminanceChroma => {
                let weights = space.luminances();
                convert(&|stored| {
                    let (red, blue) = ((stored.y + 1.0) * stored.x, (stored.z + 1.0) * stored.x);
                    DVec3::new(
                        red,
                        (stored.x - red * weights.x - blue * weights.z) / weights.y,
                        blue,
                    )
                });
            }
            _ => {}
        }
        texels
    }
}
