//! Finds the pixels of a PPM or a PGM in bytes, which renderers often write by hand.

use std::borrow::Cow;

use image::ImageDecoder;
use image::codecs::pnm::PnmDecoder;

use crate::diagnostic::{Location, Result};

/// The file with exactly one byte between its header and its pixels, as the decoder expects.
pub(super) fn aligned<'a>(bytes: &'a [u8], at: &Location) -> Result<Cow<'a, [u8]>> {
    let Ok(decoder) = PnmDecoder::new(bytes) else { return Ok(bytes.into()) };
    let size = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX);
    let (header, data) = bytes.split_at(bytes.len() - decoder.into_inner().0.len());
    let mut readings = vec![Cow::from(data)];
    if let (Some(b'\r'), [b'\n', rest @ ..]) = (header.last(), data) {
        // Windows' text mode also puts a carriage return before each pixel's byte that is 10.
        let kept = (0..rest.len()).filter(|&it| !rest[it..].starts_with(b"\r\n"));
        readings.extend([rest.into(), kept.map(|it| rest[it]).collect()]);
    }
    // A line's end or a further picture may follow. The decoder tells of too few bytes.
    let may_follow =
        |it: &[u8]| it.trim_ascii().is_empty() || it.trim_ascii().starts_with(&header[..2]);
    let fits = |it: &&Cow<'_, [u8]>| it.get(size..).is_some_and(may_follow);
    match readings.iter().filter(fits).min_by_key(|it| it.len()) {
        Some(pixels) if pixels.len() < data.len() => Ok([header, pixels].concat().into()),
        None if data.len() > size => Err(at.error(format!(
            "its header asks for {size} bytes of pixels, but it has {}",
            data.len()
        ))),
        _ => Ok(bytes.into()),
    }
}
