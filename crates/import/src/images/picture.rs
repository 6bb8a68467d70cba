//! Reads an image to be measured, not rendered with.

use std::path::Path;

use image::DynamicImage;

use super::decode::decode;
use super::stored::{Choice, converted};
use crate::diagnostic::{Location, Result};
use crate::files;

/// One layer of an image file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// Upright and in the primaries of sRGB, and otherwise as they are stored, NaN included.
    pub pixels: DynamicImage,
    /// The file's named layers.
    pub layers: Vec<String>,
    /// Whether it is the layer that was named. A file without layers gives its picture instead.
    pub is_named_layer: bool,
}

/// Reads this layer, or else the finished picture. If no layer is clearly that, the error lists them.
pub fn load_picture(path: &Path, layer: Option<&str>) -> Result<Picture> {
    let choice = layer.map_or(Choice::Beauty, Choice::Named);
    let stored = files::read(path).and_then(|bytes| decode(&bytes, choice, &Location::file(path)));
    let mut stored = stored.map_err(|error| error.with_files(vec![path.into()]))?;
    if let Some((space, pixels)) = stored.color_space.zip(stored.pixels.as_mut_rgba32f()) {
        let to_srgb = space.to_srgb();
        pixels.pixels_mut().for_each(|it| it.0 = converted(it.0, &|color| to_srgb * color));
    }
    stored.pixels.apply_orientation(stored.orientation);
    Ok(Picture {
        pixels: stored.pixels,
        layers: stored.layers,
        is_named_layer: stored.is_named_layer,
    })
}
