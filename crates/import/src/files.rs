//! Reads files as bytes or as text.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::diagnostic::{Location, Result, Warning, WarningKind};

/// Compressed data may unpack to this many times its size, though always to the first of these
/// numbers of bytes and never to more than the second.
const MOST_GROWTH: u64 = 200;
const UNPACKED: [u64; 2] = [256 << 20, 8 << 30];

/// A file's bytes, unpacked if they are gzipped.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let at = Location::file(path);
    let bytes =
        std::fs::read(path).map_err(|error| at.error(format!("cannot read it: {error}")))?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        unpack(flate2::read::MultiGzDecoder::new(&*bytes), bytes.len(), &at)
    } else {
        Ok(bytes)
    }
}

pub(crate) fn unpack(decoder: impl Read, packed: usize, at: &Location) -> Result<Vec<u8>> {
    let (mut bytes, most) =
        (Vec::new(), (packed as u64 * MOST_GROWTH).clamp(UNPACKED[0], UNPACKED[1]));
    match decoder.take(most).read_to_end(&mut bytes) {
        Ok(count) if (count as u64) < most => Ok(bytes),
        Ok(_) => Err(at.error(format!(
            "its {packed} bytes unpack to more than the limit of {} MiB",
            most >> 20
        ))),
        Err(error) => Err(at.error(format!("its compressed data is damaged or cut off: {error}"))),
    }
}

/// A file's text, with `\n` or `\r\n` at the ends of its lines.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path)?).into_owned())
}

/// The text of these bytes. A byte order mark overrides the encoding.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    tidy(encoding.decode(bytes).0)
}

/// Removes the control characters that editors leave in a text.
fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    // DOS ended files with a control character, and some programs pad them.
    let body = text.trim_start_matches('\u{feff}').trim_end_matches(['\x1a', '\0']);
    // Wide characters leave single NULs. A run of them is damage, which the parser must see.
    let has_filler = body.contains('\0') && !body.contains("\0\0");
    // The old Mac OS ended lines with a bare return.
    let has_bare_returns = !body.trim_end().contains('\n');
    if body.len() == text.len() && !has_filler && !has_bare_returns {
        return text;
    }
    let body = if has_filler { body.replace('\0', "") } else { body.into() };
    Cow::Owned(if has_bare_returns { body.replace('\r', "\n") } else { body })
}

/// Turns byte offsets in a text into locations.
pub(crate) struct LineIndex {
    file: Location,
    starts: Vec<usize>,
}

impl LineIndex {
    pub fn new(file: &Path, text: &str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(offset, _)| offset + 1));
        Self { file: Location::file(file), starts: starts.collect() }
    }

    pub fn at(&self, offset: usize) -> Location {
        self.file.line(self.starts.partition_point(|&start| start <= offset))
    }
}

/// One path for a file, however it is spelt or linked to.
pub(crate) fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// The name of a file without its folder and its extensions.
pub(crate) fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Path::new(name.trim_end_matches(".gz"))
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// A file's extension in lower case, looking through a final `.gz`.
pub(crate) fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}

/// Reads little-endian binary data from the front.
pub(crate) struct ByteReader<'a> {
    pub rest: &'a [u8],
    pub at: &'a Location,
}

impl<'a> ByteReader<'a> {
    /// The next `count` items of `N` bytes each.
    pub fn chunks<const N: usize>(&mut self, count: usize) -> Result<&'a [[u8; N]]> {
        let taken = self.rest.split_off(..count.saturating_mul(N));
        Ok(taken
            .ok_or_else(|| {
                self.at.error("the file is cut off: it holds less than its header says")
            })?
            .as_chunks()
            .0)
    }

    /// Names the bytes that follow all that the header promised.
    pub fn left_over(&self) -> Option<Warning> {
        let message = format!(
            "the last {} bytes are more than its header says, and are ignored",
            self.rest.len()
        );
        self.rest
            .iter()
            .any(|byte| *byte != 0)
            .then(|| self.at.warning(WarningKind::Unsupported, message))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.chunks(1)?[0])
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn f32s(&mut self, count: usize) -> Result<impl Iterator<Item = f32> + use<'a>> {
        Ok(self.chunks(count)?.iter().copied().map(f32::from_le_bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn text_is_decoded_however_it_was_saved() {
        let wide =
            |text: &str, encode: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(encode).collect();
        let variants: [Vec<u8>; 7] = [
            b"v \xc3\xa9\nf".into(),
            b"\xef\xbb\xbfv \xc3\xa9\nf".into(),
            b"v \xe9\nf".into(),
            b"v \xe9\rf\x1a".into(),
            wide("\u{feff}v é\nf", u16::to_le_bytes),
            wide("\u{feff}v é\nf", u16::to_be_bytes),
            wide("v é\nf", u16::to_be_bytes),
        ];
        for bytes in variants {
            assert_eq!(decode(&bytes), "v é\nf");
        }
    }
}
