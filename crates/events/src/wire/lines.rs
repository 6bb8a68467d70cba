//! Cuts a stream into lines of text, in bounded memory.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::ReadError;

const BUFFER_BYTES: usize = 1 << 16;

/// How the files begin that are often given in place of JSON Lines, and what to say of each.
const NOT_TEXT: [(&[u8], &str); 4] = [
    (b"\x1f\x8b", "this is compressed; pipe it through `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "this is compressed; pipe it through `zstd -dc`"),
    (b"\xfd7zXZ", "this is compressed; pipe it through `xz -dc`"),
    (b"PAR1", "this is Parquet, which can be read only from a file"),
];

#[derive(Debug)]
pub(super) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: String,
    pub number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input: BufReader::with_capacity(BUFFER_BYTES, input),
            line: String::new(),
            number: 0,
        }
    }

    /// The line that [`Self::advance`] found.
    #[inline]
    pub fn current(&self) -> &str {
        // After a crash, a file can end in zeros or in half a character.
        self.line.trim_matches([' ', '\t', '\r', '\n', '\0', char::REPLACEMENT_CHARACTER])
    }

    /// Moves to the next line that is not blank. It is false at the end.
    #[inline]
    pub fn advance(&mut self, max_bytes: usize) -> Result<bool, ReadError> {
        loop {
            let mut bytes = std::mem::take(&mut self.line).into_bytes();
            bytes.clear();
            if self.input.by_ref().take(max_bytes as u64).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(false);
            }
            self.number += 1;
            if self.number == 1
                && let Some((_, message)) =
                    NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start))
            {
                return Err(ReadError::at(1, *message));
            }
            if bytes.len() >= max_bytes {
                let message = format!("the line is longer than {} MiB", max_bytes >> 20);
                return Err(ReadError::at(self.number, message));
            }
            // Version 1 of the format allows Latin-1, which has no mark to be known by.
            self.line = String::from_utf8(bytes)
                .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
            if !self.current().is_empty() {
                return Ok(true);
            }
        }
    }
}
