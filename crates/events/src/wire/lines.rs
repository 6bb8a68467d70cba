//! Cuts a stream into lines of text, in bounded memory.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::ReadError;

const BUFFER_BYTES: usize = 1 << 16;
/// After a crash, a file can end in zeros or in half a character.
const BLANK: [char; 6] = [' ', '\t', '\r', '\n', '\0', char::REPLACEMENT_CHARACTER];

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
    /// Where its JSON is.
    json: Range<usize>,
    pub number: u64,
    /// How many lines were other text, in whole or in part, and the number of the first.
    pub other_text: Option<(u64, u64)>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input: BufReader::with_capacity(BUFFER_BYTES, input),
            line: String::new(),
            json: 0..0,
            number: 0,
            other_text: None,
        }
    }

    /// The line that [`Self::advance`] found.
    #[inline]
    pub fn current(&self) -> &str {
        &self.line[self.json.clone()]
    }

    /// Moves to the next line that has JSON, past at most so many that have none. It is false at
    /// the end.
    #[inline]
    pub fn advance(&mut self, max_bytes: usize, most_skipped: u64) -> Result<bool, ReadError> {
        while self.next_line(max_bytes)? {
            if self.current().starts_with("{\"") || self.find_json(most_skipped) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Renderers also print progress, often with no newline, and even their picture.
    #[cold]
    fn find_json(&mut self, most_skipped: u64) -> bool {
        let line = self.current();
        let opens = |rest: &str| rest.starts_with(['"', '\'']) || matches!(rest, "" | "}");
        let is_ours = ["\"event\"", "\"pathscope-events\""].iter().any(|word| line.contains(word));
        let embedded = self.line.find("{\"").filter(|_| is_ours);
        // What is left of a damaged event must be an error, and not pass for text.
        let is_damaged = is_ours || line.contains("\":") && line.ends_with('}');
        if line.strip_prefix('{').map(str::trim_start).is_some_and(opens)
            || is_damaged && embedded.is_none()
        {
            return true;
        }
        let (count, _) = self.other_text.get_or_insert((0, self.number));
        *count += 1;
        self.json.start = embedded.unwrap_or(self.json.start);
        embedded.is_some() || *count > most_skipped
    }

    /// Moves to the next line that is not blank.
    #[inline]
    fn next_line(&mut self, max_bytes: usize) -> Result<bool, ReadError> {
        loop {
            let mut bytes = std::mem::take(&mut self.line).into_bytes();
            bytes.clear();
            self.json = 0..0;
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
            let end = self.line.trim_end_matches(BLANK).len();
            self.json = end - self.line[..end].trim_start_matches(BLANK).len()..end;
            if !self.json.is_empty() {
                return Ok(true);
            }
        }
    }
}
