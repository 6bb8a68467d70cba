//! Tells an image's format, and decodes those that the `image` crate knows.

use std::io::Cursor;

use image::codecs::hdr::{HdrDecoder, HdrMetadata};
use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::stored::{Choice, MOST_TEXELS, StoredImage, check_size};
use super::{exr, ktx, pfm, pnm};
use crate::diagnostic::{Location, Result};
use crate::files;

/// The byte of a PNG that holds its colour type, and the type that has four channels.
const PNG_COLOR_TYPE: usize = 25;
const PNG_RGBA: u8 = 6;

pub(super) fn decode(bytes: &[u8], choice: Choice<'_>, at: &Location) -> Result<StoredImage> {
    match bytes {
        [0x76, 0x2f, 0x31, 0x01, ..] => exr::decode(bytes, choice, at),
        [0xab, b'K', b'T', b'X', ..] => ktx::decode(bytes, at),
        [b'P', b'F' | b'f', ..] => pfm::decode(bytes, at),
        [b'P', b'5' | b'6', ..] => decode_common(&pnm::aligned(bytes, at)?, ImageFormat::Pnm, at),
        [b'I', b'I', 43, 0, ..] | [b'M', b'M', 0, 43, ..] => {
            decode_common(bytes, ImageFormat::Tiff, at)
        }
        // PowerShell's `>` saves a text PPM with a byte order mark.
        [0xef, 0xbb, 0xbf, b'P', ..] | [0xff, 0xfe, b'P', ..] | [0xfe, 0xff, 0, b'P', ..] => {
            decode_common(files::decode(bytes).as_bytes(), ImageFormat::Pnm, at)
        }
        _ => {
            let format = common_format(bytes).ok_or_else(|| {
                at.error("it is not a PNG, JPEG, TGA, BMP, PPM, PGM, TIFF, WebP, KTX2, Radiance HDR, OpenEXR or PFM image")
            })?;
            decode_common(bytes, format, at)
        }
    }
}

fn common_format(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [b'#', b'?', ..] => Some(ImageFormat::Hdr),
        // TGA has no signature, but only these kinds of palette and image.
        [_, 0 | 1, 1..=3 | 9..=11, ..] => Some(ImageFormat::Tga),
        _ => image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled),
    }
}

fn decode_common(bytes: &[u8], format: ImageFormat, at: &Location) -> Result<StoredImage> {
    let failure = |error| at.error(format!("cannot decode the image: {error}"));
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(16 * MOST_TEXELS as u64);
    let mut tags = Vec::new();
    let mut decoder: Box<dyn ImageDecoder> = match format {
        ImageFormat::Hdr => {
            // The strict decoder wants `#?RADIANCE`, but Mitsuba and others write `#?RGBE`.
            let decoder = HdrDecoder::new_nonstrict(bytes).map_err(failure)?;
            tags = unread_hdr_lines(&decoder.metadata());
            Box::new(decoder)
        }
        ImageFormat::Png => {
            let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(failure)?;
            let gamma = decoder.gamma_value().ok().flatten().map(f64::recip);
            tags.extend(
                gamma.filter(|it| (it - 2.2).abs() > 0.05).map(|it| format!("gamma of {it:.2}")),
            );
            Box::new(decoder)
        }
        _ => {
            let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
            reader.limits(limits);
            Box::new(reader.into_decoder().map_err(failure)?)
        }
    };
    let (width, height) = decoder.dimensions();
    check_size([width as usize, height as usize], 1, bytes, at)?;
    // The decoder would fill the rest with grey.
    if format == ImageFormat::Jpeg && !jpeg_has_end(bytes) {
        return Err(at.error("the image is cut off"));
    }
    if decoder.icc_profile().ok().flatten().is_some_and(|profile| !names_srgb(&profile)) {
        tags.push("ICC colour profile".into());
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    if orientation != Orientation::NoTransforms {
        tags.push("Exif orientation".into());
    }
    let stored = StoredImage::new(DynamicImage::from_decoder(decoder).map_err(failure)?);
    let is_rgba = format == ImageFormat::Png && bytes.get(PNG_COLOR_TYPE) == Some(&PNG_RGBA);
    Ok(StoredImage { is_rgba, orientation, unread_tags: tags, ..stored })
}

/// A profile has its name in bytes or in 16-bit characters.
fn names_srgb(profile: &[u8]) -> bool {
    [&b"sRGB"[..], b"s\0R\0G\0B"]
        .iter()
        .any(|name| profile.windows(name.len()).any(|it| it == *name))
}

/// The decoder applies no line of a Radiance header. Those that would change nothing are passed over.
fn unread_hdr_lines(header: &HdrMetadata) -> Vec<String> {
    let mut tags = Vec::new();
    for (key, value) in &header.custom_attributes {
        let is_all = |neutral: f64| value.split_whitespace().all(|it| it.parse() == Ok(neutral));
        match key.trim() {
            "" | "FORMAT" | "SOFTWARE" | "VIEW" | "CAPDATE" | "GMT" | "LATLONG" => {}
            "PRIMARIES" if is_all(0.0) => {}
            // Comments, and the commands that made the file.
            key if !key.bytes().all(|letter| letter.is_ascii_uppercase()) => {}
            _ if is_all(1.0) => {}
            key => tags.push(format!("header line {key}")),
        }
    }
    tags
}

/// Whether the end marker comes, among the segments and not in the thumbnail that one holds.
fn jpeg_has_end(mut bytes: &[u8]) -> bool {
    loop {
        let skipped = match *bytes {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        bytes = bytes.get(skipped..).unwrap_or_default();
    }
}
