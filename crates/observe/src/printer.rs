//! Prints paths for people to read.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use pathscope_events::{Event, Field, Flow, Header, Observer, Path, PathBuffer};

use crate::check::Check;
use crate::numbers::rounded;

/// Prints each path as one block for each bounce and one line for each event.
pub struct TracePrinter<W> {
    out: W,
    verbose: bool,
    check: Option<Check>,
    result: io::Result<()>,
}

impl<W: Write> TracePrinter<W> {
    /// A printer that gives each event's essentials.
    pub fn new(out: W) -> Self {
        Self { out, verbose: false, check: None, result: Ok(()) }
    }

    /// Whether to add all other fields.
    #[must_use]
    pub fn verbose(mut self, verbose: bool) -> Self {
        self.verbose = verbose;
        self
    }

    /// Notes what a check finds wrong with each path, below the offending event.
    #[must_use]
    pub fn annotate(mut self, check: Check) -> Self {
        self.check = Some(check);
        self
    }

    /// Gives the writer back, or the error that stopped the run.
    pub fn finish(mut self) -> io::Result<W> {
        self.result?;
        self.out.flush().map(|()| self.out)
    }

    fn print(&mut self, path: &Path<'_>) -> io::Result<()> {
        let findings = self.check.as_ref().map(|check| check.findings_in(path)).unwrap_or_default();
        let marks = findings.iter().map(|it| (it.examples[0].event, &*it.detector, it.symptom()));
        write_trace(&mut self.out, path, self.verbose, &Vec::from_iter(marks))
    }
}

/// Writes one path as [`TracePrinter`] does. A mark is an event's index, a detector and what it saw.
pub fn write_trace(
    out: &mut impl Write,
    path: &Path<'_>,
    verbose: bool,
    marks: &[(usize, &str, &str)],
) -> io::Result<()> {
    writeln!(out, "pixel {} sample {}", path.pixel(), path.sample())?;
    for (index, event) in path.events().iter().enumerate() {
        let opens_block = matches!(event, Event::New(_) | Event::Bounce(_) | Event::Terminal(_));
        let (summary, details) = describe(event, path.header(), verbose);
        let head = format!("{}{}{summary}", if opens_block { "  " } else { "    " }, event.name());
        writeln!(out, "{}", format!("{head:<36}  {details}").trim_end())?;
        for (_, detector, symptom) in marks.iter().filter(|(event, ..)| *event == index) {
            let symptom = symptom.replace(char::is_control, " ");
            writeln!(out, "    ^ {detector}: {symptom}")?;
        }
    }
    if path.terminal().is_none() {
        writeln!(out, "  (unfinished)")?;
    }
    writeln!(out)
}

impl<W: Write + Send> Observer for TracePrinter<W> {
    type Part = PathBuffer;

    fn fork(&self) -> PathBuffer {
        PathBuffer::default()
    }

    fn merge(&mut self, part: PathBuffer) -> Flow {
        if self.result.is_ok() {
            self.result = part.paths().try_for_each(|path| self.print(&path));
        }
        if self.result.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
    }

    fn wants_costly_fields(&self) -> bool {
        true
    }
}

/// What goes in brackets after an event's name, and the other fields if they are wanted.
pub fn describe(event: &Event, header: &Header, verbose: bool) -> (String, String) {
    let (mut summary, mut details) = (Vec::new(), String::new());
    event.fields(|name, field| {
        let digits = if verbose { digits_of(name) } else { 3 };
        let value = Shown { field, header, digits };
        match (event, name, field) {
            (Event::New(_), "pixel" | "sample", _) => {}
            (Event::Bounce(_), "medium", Field::Medium(Some(_))) => {
                summary.push(format!("in {value}"))
            }
            (Event::Scatter(_), _, Field::Flag(true)) => summary.push("refracted".into()),
            (Event::MediumHit(_), "distance", _) => summary.push(format!("dist = {value}")),
            (_, "depth" | "limit" | "survival", _) => summary.push(format!("{name} = {value}")),
            (_, "blocker", Field::Object(Some(_))) => summary.push(format!("blocked by {value}")),
            (_, "via", _) => summary.push(format!("via {value}")),
            (_, "object" | "light" | "reason", _) => summary.push(value.to_string()),
            _ if verbose => _ = write!(details, "{name} = {value}  "),
            (Event::Contribution(_) | Event::Terminal(_), "radiance", _) => {
                _ = write!(details, "{value}")
            }
            (Event::SurfaceHit(_), "front_face", Field::Flag(false)) => {
                details.push_str("from behind")
            }
            _ => {}
        }
    });
    (if summary.is_empty() { String::new() } else { format!("({})", summary.join(", ")) }, details)
}

/// Each known field of an event, with its value as a verbose trace gives it.
pub fn describe_fields(event: &Event, header: &Header) -> Vec<(&'static str, String)> {
    let mut fields = Vec::new();
    event.fields(|name, field| {
        fields.push((name, Shown { field, header, digits: digits_of(name) }.to_string()));
    });
    fields
}

/// A distance that is wrong in its eighth digit is a classic bug.
fn digits_of(field: &str) -> usize {
    if matches!(field, "t" | "distance" | "limit") { 10 } else { 6 }
}

struct Shown<'a> {
    field: Field<'a>,
    header: &'a Header,
    digits: usize,
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field {
            Field::Flag(flag) => write!(f, "{flag}"),
            Field::Integer(integer) => write!(f, "{integer}"),
            Field::Number(number) => f.write_str(&rounded(number, self.digits)),
            Field::Numbers(numbers) => {
                let numbers: Vec<_> =
                    numbers.iter().map(|&number| rounded(number, self.digits)).collect();
                write!(f, "({})", numbers.join(", "))
            }
            Field::Pixel(pixel) => write!(f, "{pixel}"),
            Field::Word(word) => f.write_str(word),
            Field::Medium(None) => f.write_str("vacuum"),
            // A name cannot break the line or steer the terminal.
            field => field.name_in(self.header).unwrap_or("none").chars().try_for_each(|letter| {
                if letter.is_control() {
                    write!(f, "{}", letter.escape_default())
                } else {
                    f.write_char(letter)
                }
            }),
        }
    }
}
