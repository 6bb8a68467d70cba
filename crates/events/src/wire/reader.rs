//! Reads JSON Lines back into paths.

use std::collections::BTreeSet;
use std::io::BufRead;
use std::sync::Arc;

use super::lines::Lines;
use super::read_header::{NO_HEADER, scan_header};
use super::scanner::{Flaw, Scan, Scanner};
use super::{Assembler, ReadError, Value};
use crate::{Header, Path};

const MOST_LINE_BYTES: usize = 16 << 20;
/// The header can list millions of objects.
const MOST_HEADER_BYTES: usize = 256 << 20;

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
    assembler: Assembler,
}

impl<R: BufRead> Reader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut lines = Lines::new(input)?;
        if !lines.advance(if lines.starts_with_brace() {
            MOST_HEADER_BYTES
        } else {
            MOST_LINE_BYTES
        })? {
            return Err(ReadError::at(1, format!("the recording is empty; {NO_HEADER}")));
        }
        let header =
            scan_header(lines.current()).map_err(|message| ReadError::at(lines.number, message))?;
        Ok(Self { lines, assembler: Assembler::new(header) })
    }

    /// The next path, or `None` at the end. The last path of a recording that was cut off is unfinished.
    pub fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError> {
        let mut cut_line = None;
        while self.lines.advance(MOST_LINE_BYTES)? {
            if let Some(line) = cut_line {
                return Err(ReadError::at(line, Flaw::Cut.into_message()));
            }
            match scan_event(self.lines.current(), &mut self.assembler) {
                Ok(true) if self.assembler.commit(self.lines.number)? => {
                    return Ok(self.assembler.path());
                }
                Ok(_) => {}
                Err(Flaw::Cut) => cut_line = Some(self.lines.number),
                Err(Flaw::Other(message)) => return Err(ReadError::at(self.lines.number, message)),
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
        self.assembler.warnings()
    }

    /// What this shares with other containers of events.
    #[doc(hidden)]
    pub fn assembler(&self) -> &Assembler {
        &self.assembler
    }

    /// The same, for adding facts to the header.
    #[doc(hidden)]
    pub fn assembler_mut(&mut self) -> &mut Assembler {
        &mut self.assembler
    }
}

/// Fills the assembler's current event. It is false for an event that is to be skipped.
#[inline]
fn scan_event(line: &str, assembler: &mut Assembler) -> Scan<bool> {
    let mut scanner = Scanner::new(line);
    let mut is_known = None;
    scanner.object(|scanner, key| {
        match is_known {
            None if key == "event" => {
                is_known = Some(scanner.value(|name| start(name, assembler))?);
                return Ok(());
            }
            None => is_known = Some(start_late(line, assembler)?),
            Some(_) => {}
        }
        scanner
            .value(|value| if is_known == Some(true) { assembler.set(key, value) } else { Ok(()) })
    })?;
    scanner.finish()?;
    is_known.map_or_else(|| start_late(line, assembler), Ok)
}

#[inline]
fn start(name: &Value<'_>, assembler: &mut Assembler) -> Result<bool, String> {
    match name {
        Value::Text(name) => Ok(assembler.start(name)),
        _ => Err(format!("\"event\": {}", name.is_not("an event's name"))),
    }
}

/// Looks for the event's name when it is not the first key, as when a library sorts the keys.
fn start_late(line: &str, assembler: &mut Assembler) -> Scan<bool> {
    let (mut is_known, mut is_header) = (None, false);
    Scanner::new(line).object(|scanner, key| {
        is_header |= key == "format";
        if key != "event" {
            return scanner.skip();
        }
        is_known = Some(scanner.value(|name| start(name, assembler))?);
        Ok(())
    })?;
    let flaw = if is_header {
        "a second header; a file holds one recording"
    } else {
        "the line has no \"event\""
    };
    is_known.ok_or_else(|| Flaw::Other(flaw.into()))
}
