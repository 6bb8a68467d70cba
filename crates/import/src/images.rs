//! Reads PNG, JPEG, TGA, BMP, Radiance HDR, OpenEXR and PFM, by their content rather than their name.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba32FImage};
use pathscope_render::{Image, srgb_to_linear};

use crate::diagnostic::WithWarnings;
use crate::diagnostic::{Location, Result, WarningKind};
use crate::files::{self, ByteReader};

/// 16,384 squared.
const MOST_TEXELS: usize = 1 << 28;
/// No format packs a large image tighter than this, even if it is of one colour.
const MOST_TEXELS_PER_BYTE: usize = 1 << 14;
/// Nobody need ask whether a file can hold so few.
const FEW_TEXELS: usize = 1 << 22;

/// What the integers of an image mean. Floating-point images are always linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Encoding {
    Srgb,
    Linear,
}

pub(crate) fn read(path: &Path, encoding: Encoding) -> WithWarnings<Arc<Image>> {
    decode(&files::read(path)?, encoding, &Location::file(path))
}

/// Reads an image with its values as they are stored, NaN included.
pub fn load_image(path: &Path) -> Result<DynamicImage> {
    decode_raw(&files::read(path)?, &Location::file(path))
}

fn decode_raw(bytes: &[u8], at: &Location) -> Result<DynamicImage> {
    let (width, texels) = match bytes {
        [0x76, 0x2f, 0x31, 0x01, ..] => decode_exr(bytes, at)?,
        [b'P', b'F' | b'f', ..] => decode_pfm(bytes, at)?,
        _ => {
            let format = common_format(bytes).ok_or_else(|| {
                at.error("it is not a PNG, JPEG, TGA, BMP, Radiance HDR, OpenEXR or PFM image")
            })?;
            return decode_common(bytes, format, at);
        }
    };
    let height = texels.len() / width.max(1);
    let image = Rgba32FImage::from_raw(width as u32, height as u32, texels.into_flattened());
    image.map(DynamicImage::from).ok_or_else(|| at.error("the image has no texels"))
}

pub(crate) fn decode(bytes: &[u8], encoding: Encoding, at: &Location) -> WithWarnings<Arc<Image>> {
    let empty = || at.error("the image has no texels");
    let srgb = encoding == Encoding::Srgb;
    let image = decode_raw(bytes, at)?;
    let (width, color) = (image.width() as usize, image.color());
    let bytes_per_channel = color.bytes_per_pixel() / color.channel_count();
    if bytes_per_channel == 1 {
        let values = if color.has_alpha() {
            image.into_rgba8().into_raw()
        } else {
            image.into_rgb8().into_raw()
        };
        let image = Image::from_bytes(width, values, color.has_alpha(), srgb).ok_or_else(empty)?;
        return Ok((Arc::new(image), Vec::new()));
    }
    let mut texels: Vec<[f32; 4]> = image.into_rgba32f().into_raw().as_chunks().0.to_vec();
    if srgb && bytes_per_channel == 2 {
        let table: Vec<_> =
            (0..=u16::MAX).map(|n| srgb_to_linear(f64::from(n) / 65535.0) as f32).collect();
        for value in texels.iter_mut().flat_map(|texel| &mut texel[..3]) {
            *value = table[(*value * 65535.0 + 0.5) as usize];
        }
    }
    let warning = zero_bad_values(&mut texels).map(|(count, index, value)| {
        let (x, y) = (index % width, index / width);
        let message = format!(
            "texel {x},{y} is {value}; it and all such values ({count} in all) are taken as 0"
        );
        at.warning(WarningKind::Repaired, message)
    });
    Ok((Arc::new(Image::from_floats(width, texels).ok_or_else(empty)?), Vec::from_iter(warning)))
}

/// Zeroes negative and non-finite values. Gives their count, and the texel and value of the first.
fn zero_bad_values(texels: &mut [[f32; 4]]) -> Option<(usize, usize, f32)> {
    let mut report = None;
    for (index, value) in texels.as_flattened_mut().iter_mut().enumerate() {
        if !(0.0..f32::INFINITY).contains(value) {
            report.get_or_insert((0, index / 4, *value)).0 += 1;
            *value = 0.0;
        }
    }
    report
}

fn common_format(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [b'#', b'?', ..] => Some(ImageFormat::Hdr),
        // TGA has no signature, but only these kinds of palette and image.
        [_, 0 | 1, 1..=3 | 9..=11, ..] => Some(ImageFormat::Tga),
        _ => image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled),
    }
}

/// Refuses the size in a header before any memory is taken for it.
fn check_size(
    [width, height]: [usize; 2],
    planes: usize,
    bytes: &[u8],
    at: &Location,
) -> Result<()> {
    let texels = width.saturating_mul(height);
    let cause = if texels > MOST_TEXELS {
        format!("more than the limit of {MOST_TEXELS}")
    } else if texels.saturating_mul(planes) > FEW_TEXELS.max(bytes.len() * MOST_TEXELS_PER_BYTE) {
        format!("more than its {} bytes can hold, so it is cut off or damaged", bytes.len())
    } else {
        return Ok(());
    };
    Err(at.error(format!("the image has {width}x{height} texels, which is {cause}")))
}

fn decode_common(bytes: &[u8], format: ImageFormat, at: &Location) -> Result<DynamicImage> {
    let failure = |error| at.error(format!("cannot decode the image: {error}"));
    let decoder: Box<dyn ImageDecoder> = if format == ImageFormat::Hdr {
        // The strict decoder wants `#?RADIANCE`, but Mitsuba and others write `#?RGBE`.
        Box::new(HdrDecoder::new_nonstrict(bytes).map_err(failure)?)
    } else {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(16 * MOST_TEXELS as u64);
        reader.limits(limits);
        Box::new(reader.into_decoder().map_err(failure)?)
    };
    let (width, height) = decoder.dimensions();
    check_size([width as usize, height as usize], 1, bytes, at)?;
    // The decoder would fill the rest with grey.
    if format == ImageFormat::Jpeg && !jpeg_has_end(bytes) {
        return Err(at.error("the image is cut off"));
    }
    DynamicImage::from_decoder(decoder).map_err(failure)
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

fn decode_exr(bytes: &[u8], at: &Location) -> Result<(usize, Vec<[f32; 4]>)> {
    use exr::prelude::*;
    let failure = |error| at.error(format!("cannot decode the image: {error}"));
    let headers = MetaData::read_from_buffered(bytes, false).map_err(failure)?.headers;
    for header in &headers {
        let size = header.layer_size;
        check_size(
            [size.width(), size.height()],
            header.channels.list.len().div_ceil(4),
            bytes,
            at,
        )?;
    }
    let reader =
        read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let layer = reader
        .all_attributes()
        .non_parallel()
        .from_buffered(Cursor::new(bytes))
        .map_err(failure)?
        .layer_data;
    let channels = &layer.channel_data.list;
    let named = |name: &str| channels.iter().find(|channel| channel.name.eq_case_insensitive(name));
    let mut texels = vec![[0.0, 0.0, 0.0, 1.0]; layer.size.area()];
    for (index, name) in ["R", "G", "B", "A"].into_iter().enumerate() {
        let grey =
            (index < 3 && named("R").is_none()).then(|| named("Y").or(channels.first())).flatten();
        for (texel, value) in texels
            .iter_mut()
            .zip(named(name).or(grey).into_iter().flat_map(|c| c.sample_data.values_as_f32()))
        {
            texel[index] = value;
        }
    }
    Ok((layer.size.width(), texels))
}

fn decode_pfm(bytes: &[u8], at: &Location) -> Result<(usize, Vec<[f32; 4]>)> {
    let channels = if bytes[1] == b'F' { 3 } else { 1 };
    let mut rest = &bytes[2..];
    let mut number = || {
        rest = rest.trim_ascii_start();
        let word = rest.split_off(..rest.iter().position(u8::is_ascii_whitespace)?)?;
        fast_float2::parse::<f64, _>(word).ok()
    };
    let (Some(width @ 1.0..), Some(height @ 1.0..), Some(scale)) = (number(), number(), number())
    else {
        return Err(at.error("the PFM header needs a width, a height and a scale"));
    };
    let (width, count) =
        (width as usize, (width.floor() * height.floor() * channels as f64) as usize);
    let data = if rest.starts_with(b"\r\n") && (rest.len() - 2).is_multiple_of(4) {
        &rest[2..]
    } else {
        &rest[1..]
    };
    let decode = if scale < 0.0 { f32::from_le_bytes } else { f32::from_be_bytes };
    let texel = |values: &[[u8; 4]]| {
        let [r, g, b] = [0, 1, 2].map(|i| decode(values[i % channels]) * scale.abs() as f32);
        [r, g, b, 1.0]
    };
    // Rows are stored from the bottom up.
    let rows = ByteReader { rest: data, at }.chunks(count)?.chunks(width * channels).rev();
    Ok((width, rows.flat_map(|row| row.chunks(channels).map(texel)).collect()))
}
