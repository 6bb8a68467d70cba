//! Cuts a stream into lines of text, in bounded memory and in whatever encoding a shell left it.

use std::io::{self, BufRead, Read};

use super::ReadError;

/// Signatures of files that are often taken for recordings.
const PACKED: [(&[u8], &str); 3] =
    [(b"\x1f\x8b", "gzip -dc"), (b"\x28\xb5\x2f\xfd", "zstd -dc"), (b"\xfd7zXZ", "xz -dc")];

#[derive(Debug)]
pub(super) struct Lines<R> {
    input: io::Chain<io::Cursor<Vec<u8>>, R>,
    /// How to read a unit, if the text is UTF-16, as PowerShell's `>` makes it.
    utf16: Option<fn([u8; 2]) -> u16>,
    line: String,
    pub number: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(mut input: R) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(6).read_to_end(&mut start)?;
        if let Some((_, tool)) = PACKED.iter().find(|(signature, _)| start.starts_with(signature)) {
            return Err(ReadError::at(1, format!("this is compressed; pipe it through `{tool}`")));
        }
        let (mark, utf16): (_, Option<fn(_) -> _>) = match start[..] {
            [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
            [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
            [0xef, 0xbb, 0xbf, ..] => (3, None),
            [b'P', b'A', b'R', b'1', ..] => {
                return Err(ReadError::at(
                    1,
                    "this is Parquet, which can be read only from a file",
                ));
            }
            _ => (0, None),
        };
        start.drain(..mark);
        Ok(Self {
            input: io::Cursor::new(start).chain(input),
            utf16,
            line: String::new(),
            number: 0,
        })
    }

    /// The line that [`Self::advance`] found.
    #[inline]
    pub fn current(&self) -> &str {
        // After a crash, a file can end in zeros.
        self.line.trim_matches([' ', '\t', '\r', '\n', '\0'])
    }

    /// Moves to the next line that is not blank. It is false at the end.
    #[inline]
    pub fn advance(&mut self, most_bytes: usize) -> Result<bool, ReadError> {
        loop {
            self.line.clear();
            let length = match self.utf16 {
                None => self.read_bytes(most_bytes)?,
                Some(unit) => self.read_utf16(unit, most_bytes)?,
            };
            if length == 0 {
                return Ok(false);
            }
            self.number += 1;
            if length >= most_bytes {
                let message = format!("the line is longer than {} MiB", most_bytes >> 20);
                return Err(ReadError::at(self.number, message));
            }
            if !self.current().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Whether a line that is not blank starts with a brace, as far as can be seen without reading it.
    pub fn starts_with_brace(&self) -> bool {
        self.input.get_ref().0.get_ref().contains(&b'{')
    }

    #[inline]
    fn read_bytes(&mut self, most_bytes: usize) -> io::Result<usize> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        let length = self.input.by_ref().take(most_bytes as u64).read_until(b'\n', &mut bytes)?;
        self.line = String::from_utf8(bytes).unwrap_or_else(|error| with_latin1(error.as_bytes()));
        Ok(length)
    }

    fn read_utf16(&mut self, unit: fn([u8; 2]) -> u16, most_bytes: usize) -> io::Result<usize> {
        let (mut units, mut pair) = (Vec::new(), [0; 2]);
        while units.last() != Some(&u16::from(b'\n')) && 2 * units.len() < most_bytes {
            match self.input.read_exact(&mut pair) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                result => result?,
            }
            units.push(unit(pair));
        }
        self.line = String::from_utf16_lossy(&units);
        Ok(2 * units.len())
    }
}

/// Takes bytes that are not UTF-8 for Latin-1, so that names which differ stay different.
#[cold]
fn with_latin1(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}
