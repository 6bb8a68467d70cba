//! Reads portable float maps.

use super::stored::StoredImage;
use crate::diagnostic::{Location, Result};
use crate::files::ByteReader;

pub(super) fn decode(bytes: &[u8], at: &Location) -> Result<StoredImage> {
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
    StoredImage::from_floats(
        width,
        rows.flat_map(|row| row.chunks(channels).map(texel)).collect(),
        at,
    )
}
