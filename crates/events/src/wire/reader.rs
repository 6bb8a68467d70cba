//! Reads JSON Lines back into paths.

use std::collections::BTreeSet;
use std::io::BufRead;
use std::sync::Arc;

use super::assembler::PathAssembler;
use super::error::ReadError;
use super::lines::Lines;
use super::read_header::NO_HEADER;
use super::scanner::{Scan, ScanError, Scanner};
use crate::value::Value;
use crate::{Header, Path};

const MAX_LINE_BYTES: usize = 16 << 20;
/// The header can list millions of objects.
const MAX_HEADER_BYTES: usize = 256 << 20;
/// A file with more lines of other text before its header is taken for no recording.
const MAX_LINES_BEFORE_HEADER: u64 = 100_000;

/// Reads a recording one path at a time, in memory that does not grow with it.
///
/// ```
/// use pathscope_events::wire::Reader;
///
/// let text = r#"{"format":"pathscope-events","version":1}
///               {"event":"new","pixel":[19,41],"sample":0}
///               {"event":"terminal","reason":"no_hit"}"#;
/// let mut reader = Reader::new(text.as_bytes())?;
/// while let Some(path) = reader.next_path()? {
///     assert_eq!(path.pixel().x, 19);
/// }
/// assert!(reader.warnings().is_empty());
/// # Ok::<(), pathscope_events::wire::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    assembler: PathAssembler,
}

impl<R: BufRead> Reader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut lines = Lines::new(input);
        let is_found = lines.advance(MAX_HEADER_BYTES, MAX_LINES_BEFORE_HEADER)?;
        match lines.other_text {
            Some((count, first)) if !is_found || count > MAX_LINES_BEFORE_HEADER => {
                return Err(ReadError::at(first, format!("this is not a header; {NO_HEADER}")));
            }
            _ if !is_found => {
                return Err(ReadError::at(1, format!("the recording is empty; {NO_HEADER}")));
            }
            _ => {}
        }
        let assembler = PathAssembler::new(lines.current(), "line", lines.number)?;
        Ok(Self { lines, assembler })
    }

    /// The next path, or `None` at the end. The last path of a recording that was cut off is unfinished.
    pub fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError> {
        let mut cut_line = None;
        while self.lines.advance(MAX_LINE_BYTES, u64::MAX)? {
            if let Some(line) = cut_line {
                return Err(ReadError::at(line, ScanError::Cut.into_message()));
            }
            match scan_event(self.lines.current(), self.lines.number, &mut self.assembler) {
                Ok(()) if self.assembler.commit()? => {
                    return Ok(self.assembler.path());
                }
                Ok(()) => {}
                Err(ScanError::Cut) => cut_line = Some(self.lines.number),
                Err(ScanError::Other(message)) => {
                    return Err(ReadError::at(self.lines.number, message));
                }
            }
        }
        let is_unfinished =
            self.assembler.finish(cut_line.unwrap_or(self.lines.number), cut_line.is_some());
        Ok(self.assembler.path().filter(|_| is_unfinished))
    }

    /// The header, with all names so far.
    pub fn header(&self) -> &Arc<Header> {
        self.assembler.header()
    }

    /// Each kind of event so far, as in `bounce`, and each field that one had, as in `bounce.depth`.
    pub fn fields(&self) -> &BTreeSet<String> {
        self.assembler.fields()
    }

    /// What was cut off or skipped so far.
    pub fn warnings(&self) -> Vec<String> {
        let other_text = self.lines.other_text.map(|(count, first)| {
            let lines = if count == 1 { "line" } else { "lines" };
            format!("skipped other text on {count} {lines}, first on line {first}")
        });
        other_text.into_iter().chain(self.assembler.warnings()).collect()
    }

    /// What this shares with other containers of events.
    #[doc(hidden)]
    pub fn assembler(&self) -> &PathAssembler {
        &self.assembler
    }

    /// The same, for adding facts to the header.
    #[doc(hidden)]
    pub fn assembler_mut(&mut self) -> &mut PathAssembler {
        &mut self.assembler
    }
}

/// Fills the assembler's current event from the line of this number.
#[inline]
fn scan_event(line: &str, number: u64, assembler: &mut PathAssembler) -> Scan<()> {
    let mut scanner = Scanner::new(line);
    let mut has_started = false;
    scanner.object(|scanner, key| {
        if !std::mem::replace(&mut has_started, true) {
            if key == "event" {
                return scanner.value(|name| start(name, number, assembler));
            }
            start_late(line, number, assembler)?;
        }
        scanner.value(|value| assembler.set(key, value))
    })?;
    scanner.finish()?;
    if has_started { Ok(()) } else { start_late(line, number, assembler) }
}

#[inline]
fn start(name: &Value<'_>, number: u64, assembler: &mut PathAssembler) -> Result<(), String> {
    let Value::Text(name) = name else {
        return Err(format!("\"event\": {}", name.is_not("an event's name")));
    };
    assembler.start(name, number);
    Ok(())
}

/// Looks for the event's name when it is not the first key, as when a library sorts the keys.
fn start_late(line: &str, number: u64, assembler: &mut PathAssembler) -> Scan<()> {
    let (mut has_started, mut is_header) = (false, false);
    Scanner::new(line).object(|scanner, key| {
        is_header |= key == "format";
        if key != "event" {
            return scanner.skip();
        }
        has_started = true;
        scanner.value(|name| start(name, number, assembler))
    })?;
    match (has_started, is_header) {
        (true, _) => Ok(()),
        (_, true) => Err(ScanError::Other("a second header; a file holds one recording".into())),
        _ => Err(ScanError::Other("the line has no \"event\"".into())),
    }
}
