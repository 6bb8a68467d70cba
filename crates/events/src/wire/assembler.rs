//! Puts named fields together into events, and events into paths.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::conventions::Conventions;
use super::error::ReadError;
use super::order::{self, OrderChecker};
use super::read_header::read_header;
use super::skipped::{Place, SkippedNames};
use super::vocabulary::{CUT, EVENT_KINDS, EVENT_NAMES, UNFINISHED, empty_event};
use crate::names::NameTable;
use crate::value::Value;
use crate::{Event, Header, New, ObjectId, Path, Pixel};

/// A longer path loses its end, so that memory is bounded.
const MAX_EVENTS: usize = 1 << 19;

/// Builds paths from events that come one field at a time. It holds the rules that all containers
/// of events share: [`Reader`](super::Reader) is the one for JSON Lines.
///
/// For each event call [`Self::start`], then [`Self::set`] for each field, then [`Self::commit`].
#[derive(Debug)]
pub struct PathAssembler {
    names: NameTable,
    order: OrderChecker,
    conventions: Conventions,
    events: Vec<Event>,
    /// Where the current event is.
    place: Place,
    current: Current,
    required: &'static [&'static str],
    /// A bit for each of `required` that has been set.
    supplied: u8,
    /// For each kind of event, the optional fields that `fields` already lists.
    listed: [Option<u32>; EVENT_KINDS],
    fields: BTreeSet<String>,
    skipped: SkippedNames,
    overlong: Option<(Pixel, u32)>,
    cut: Option<String>,
}

/// What is being read.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there is only one, and it is nearly always an event")]
enum Current {
    /// An event, and the number of its kind.
    Event(Event, usize),
    Unfinished,
    Cut,
    Unknown,
}

impl PathAssembler {
    /// Reads a header, which is at this place, and grows it by the names that events bring.
    /// Messages count places in the unit, such as `line`.
    pub fn new(header: &str, unit: &'static str, number: u64) -> Result<Self, ReadError> {
        let place = Place { unit, number };
        let (mut header, skipped) =
            read_header(header, place).map_err(|message| ReadError::at(number, message))?;
        Ok(Self {
            conventions: Conventions::take_from(&mut header),
            names: NameTable::new(header),
            order: OrderChecker::default(),
            events: Vec::new(),
            place,
            current: Current::Unknown,
            required: &[],
            supplied: 0,
            listed: Default::default(),
            fields: BTreeSet::new(),
            skipped,
            overlong: None,
            cut: None,
        })
    }

    /// Begins the event of this name, which is on this line or row. An unknown one is skipped.
    #[inline]
    pub fn start(&mut self, name: &str, number: u64) {
        self.place.number = number;
        self.current = match (empty_event(name), name) {
            (Some((event, kind)), _) => Current::Event(event, kind),
            (None, UNFINISHED) => Current::Unfinished,
            (None, CUT) => Current::Cut,
            (None, _) => {
                self.skipped.add(name, None, self.place, &EVENT_NAMES);
                Current::Unknown
            }
        };
        self.supplied = 0;
        self.required = match self.current {
            Current::Event(Event::New(_), _) => &["pixel", "sample"],
            Current::Event(Event::Terminal(_), _) => &["reason"],
            _ => &[],
        };
    }

    /// Sets a field of the current event, or says why the value does not suit it. An unknown key is skipped.
    #[inline]
    pub fn set(&mut self, key: &str, value: &Value<'_>) -> Result<(), String> {
        let Current::Event(event, _) = &mut self.current else { return Ok(()) };
        if let Some(index) = self.required.iter().position(|required| *required == key) {
            self.supplied |= 1 << index;
        }
        let grey;
        let value = match (value, key) {
            (
                &Value::Number(level),
                "throughput" | "weight" | "radiance" | "transmittance" | "albedo",
            ) => {
                grey = [level; 3];
                &Value::Numbers(&grey)
            }
            _ => value,
        };
        let is_known = event
            .set(key, value, &mut self.names)
            .map_err(|message| format!("{key:?} of {}: {message}", event.name()))?;
        if !is_known && key != "event" {
            self.skipped.add(key, Some(event.name()), self.place, event.field_names());
        }
        Ok(())
    }

    /// Adds the current event. It is true if that completes a [`Self::path`].
    #[inline]
    pub fn commit(&mut self) -> Result<bool, ReadError> {
        self.add_current().map_err(|error| self.with_skipped_names(error))
    }

    #[inline]
    fn add_current(&mut self) -> Result<bool, ReadError> {
        let line = self.place.number;
        let (event, kind) = match &mut self.current {
            Current::Event(event, kind) => {
                self.conventions.apply(event);
                (&*event, *kind)
            }
            Current::Unfinished => return Ok(self.order.abandon()),
            Current::Cut => {
                self.note_cut(", where its writer marked it as incomplete");
                return Ok(self.order.abandon());
            }
            Current::Unknown => return Ok(false),
        };
        if let Some(key) = self.required.get(self.supplied.trailing_ones() as usize) {
            return Err(ReadError::at(line, format!("{} needs a {key:?}", event.name())));
        }
        let implied = self.order.accept(event, line)?;
        if let Event::New(New { pixel, .. }) = event {
            let Header { width, height, .. } = *self.names.header;
            if (1..=pixel.x).contains(&width) || (1..=pixel.y).contains(&height) {
                let message =
                    format!("the pixel {pixel} is outside the header's {width}x{height} frame");
                return Err(ReadError::at(line, message));
            }
            self.events.clear();
        }
        let listed = self.listed[kind].unwrap_or(0) | event.known_fields();
        if self.listed[kind].replace(listed) != Some(listed) {
            self.fields.insert(event.name().into());
            event.fields(|key, _| _ = self.fields.insert(format!("{}.{key}", event.name())));
        }
        if self.events.len() < MAX_EVENTS {
            self.events.extend(implied.map(Event::from));
            order::insert(&mut self.events, event);
        } else if self.overlong.is_none() {
            self.overlong = self.path().map(|path| (path.pixel(), path.sample()));
        }
        Ok(!self.order.is_in_path())
    }

    /// A misspelt name shows only later, as an event out of order or a key that is missing.
    #[cold]
    fn with_skipped_names(&self, mut error: ReadError) -> ReadError {
        if let ReadError::Invalid { message, .. } = &mut error {
            message.extend(self.skipped.warnings().map(|warning| format!("; {warning}")));
        }
        error
    }

    /// Ends the recording at this line or row, which may be incomplete. It is true if that leaves
    /// an unfinished [`Self::path`].
    pub fn finish(&mut self, number: u64, is_incomplete: bool) -> bool {
        self.place.number = number;
        if let Some(path) = self.path().filter(|_| self.order.is_in_path()) {
            let (pixel, sample) = (path.pixel(), path.sample());
            self.note_cut(&format!(", in the unfinished path of pixel {pixel} sample {sample}"));
        } else if is_incomplete {
            self.note_cut("");
        }
        self.order.abandon()
    }

    fn note_cut(&mut self, detail: &str) {
        let Place { unit, number } = self.place;
        self.cut = Some(format!("the recording is cut off at {unit} {number}{detail}"));
    }

    /// Where the recording ends inside a path or a line, if it does.
    pub fn cut(&self) -> Option<&str> {
        self.cut.as_deref()
    }

    /// The latest path.
    #[inline]
    pub fn path(&self) -> Option<Path<'_>> {
        Path::new(&self.names.header, &self.events)
    }

    /// The header, with all names so far.
    pub fn header(&self) -> &Arc<Header> {
        &self.names.header
    }

    /// The header, for adding facts. Names and their order must stay.
    pub fn header_mut(&mut self) -> &mut Header {
        Arc::make_mut(&mut self.names.header)
    }

    /// The id of the object of this name, which joins the header if it is new.
    pub fn object(&mut self, name: &str) -> ObjectId {
        self.names.object(name)
    }

    /// Each kind of event so far, as in `bounce`, and each field that one had, as in `bounce.depth`.
    pub fn fields(&self) -> &BTreeSet<String> {
        &self.fields
    }

    /// What was cut off or skipped so far.
    pub fn warnings(&self) -> Vec<String> {
        let overlong = self.overlong.map(|(pixel, sample)| {
            format!("paths are read to their first {MAX_EVENTS} events, and pixel {pixel} sample {sample} has more")
        });
        let others = [overlong, self.conventions.warning(), self.cut.clone()];
        self.skipped.warnings().chain(others.into_iter().flatten()).collect()
    }
}
