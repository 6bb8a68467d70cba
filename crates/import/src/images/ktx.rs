//! Reads the Basis Universal textures that glTF keeps in KTX2 files.

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::RgbaImage;

use super::stored::{StoredImage, check_size};
use crate::diagnostic::{Location, Result};

pub(super) fn decode(bytes: &[u8], at: &Location) -> Result<StoredImage> {
    let failure = |error| {
        at.error(format!("cannot decode the image, which must be Basis Universal: {error:?}"))
    };
    let file = Transcoder::new(bytes).map_err(failure)?;
    let (width, height) = file.base_dimensions();
    check_size([width as usize, height as usize], 1, bytes, at)?;
    let texels = file.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(failure)?;
    let image = RgbaImage::from_raw(width, height, texels)
        .ok_or_else(|| at.error("the image is cut off"))?;
    Ok(StoredImage::new(image.into()))
}
