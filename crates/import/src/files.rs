//! Finding and reading the files that a scene names, as people really have them.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::diagnostic::{Location, Result};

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
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read(path).map(decode)
}

/// Decodes UTF-8 or UTF-16. Bytes that are not UTF-8 are taken as Latin-1.
pub(crate) fn decode(mut bytes: Vec<u8>) -> String {
    let wide = |decode: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &bytes.as_chunks().0.iter().copied().map(decode).collect::<Vec<_>>(),
        )
    };
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8(std::mem::take(&mut bytes)).unwrap_or_else(|error| {
            let chunks = error.as_bytes().utf8_chunks();
            chunks
                .flat_map(|c| c.valid().chars().chain(c.invalid().iter().map(|&b| char::from(b))))
                .collect()
        }),
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    // DOS ended files with a control character, and the old Mac OS ended lines with a bare return.
    text.truncate(text.trim_end_matches(['\x1a', '\0']).len());
    if text.trim_end().contains('\n') { text } else { text.replace('\r', "\n") }
}

/// Turns byte offsets in a text into locations.
pub(crate) struct Lines {
    file: Location,
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(file: &Path, text: &str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(offset, _)| offset + 1));
        Self { file: Location::file(file), starts: starts.collect() }
    }

    pub fn at(&self, offset: usize) -> Location {
        self.file.line(self.starts.partition_point(|&start| start <= offset))
    }
}

/// The file that `name` means from `folder`, and whether its letter case had to be corrected.
pub(crate) fn locate(folder: &Path, name: &str) -> Option<(PathBuf, bool)> {
    let slashed = name.replace('\\', "/");
    if let Some(path) =
        [name, &slashed].map(|name| folder.join(name)).into_iter().find(|path| path.is_file())
    {
        return Some((path, false));
    }
    let mut path = folder.to_path_buf();
    for component in Path::new(&slashed).components() {
        match component {
            Component::Normal(wanted) if !path.join(wanted).exists() => {
                let wanted = wanted.to_string_lossy().to_lowercase();
                path.push(entries(&path).into_iter().find(|entry| entry.to_lowercase() == wanted)?);
            }
            other => path.push(other),
        }
    }
    path.is_file().then_some((path, true))
}

/// The names in a folder, sorted.
pub(crate) fn entries(folder: &Path) -> Vec<String> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let listing = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> =
        listing.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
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
pub(crate) struct Bytes<'a> {
    pub rest: &'a [u8],
    pub at: &'a Location,
}

impl<'a> Bytes<'a> {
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
            assert_eq!(decode(bytes), "v é\nf");
        }
    }
}
