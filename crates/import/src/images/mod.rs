//! Reads PNG, JPEG, TGA, BMP, PPM, Radiance HDR, OpenEXR and PFM, by their content rather than their name.

mod decode;
mod exr;
mod pfm;
mod stored;
mod texture;

use std::path::Path;

use image::DynamicImage;
pub(crate) use texture::{Encoding, ImageFile, Meaning, recolored, texels};

use crate::diagnostic::{Location, Result};
use crate::files;

/// Reads an image with its values as they are stored, NaN included.
pub fn load_image(path: &Path) -> Result<DynamicImage> {
    let stored = files::read(path).and_then(|bytes| decode::decode(&bytes, &Location::file(path)));
    stored.map(|stored| stored.pixels).map_err(|error| error.with_files(vec![path.into()]))
}
