//! Puts named fields together into events, and events into paths.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::excerpt;
use super::order::Order;
use super::{Names, ReadError, UNFINISHED, Value};
use crate::*;

/// A longer path loses its end, so that memory is bounded.
const MOST_EVENTS: usize = 1 << 19;
const MOST_UNKNOWN_NAMES: usize = 5;

/// Builds paths from events that come one field at a time. It holds the rules that all containers
/// of events share: [`Reader`](super::Reader) is the one for JSON Lines.
///
/// For each event call [`Self::start`], then [`Self::set`] for each field, then [`Self::commit`].
#[derive(Debug)]
pub struct Assembler {
    names: Names,
    order: Order,
    events: Vec<Event>,
    /// The event being filled and the index of its kind. It is `None` for [`UNFINISHED`].
    draft: Option<(Event, usize)>,
    missing: &'static [&'static str],
    /// A bit for each of `missing` that has been set.
    supplied: u8,
    /// For each kind of event, the optional fields that `fields` already lists.
    listed: [Option<u32>; 14],
    fields: BTreeSet<String>,
    unknown: BTreeSet<String>,
    overlong: Option<(Pixel, u32)>,
    cut: Option<String>,
}

impl Assembler {
    /// An assembler whose header grows by the names that events bring.
    pub fn new(header: Header) -> Self {
        Self {
            names: Names::new(header),
            order: Order::default(),
            events: Vec::new(),
            draft: None,
            missing: &[],
            supplied: 0,
            listed: Default::default(),
            fields: BTreeSet::new(),
            unknown: BTreeSet::new(),
            overlong: None,
            cut: None,
        }
    }

    /// Begins the event of this name. It is false for an unknown one, which is to be skipped.
    #[inline]
    pub fn start(&mut self, name: &str) -> bool {
        self.draft = blank(name);
        self.supplied = 0;
        self.missing = match self.draft {
            Some((Event::New(_), _)) => &["pixel", "sample"],
            Some((Event::Terminal(_), _)) => &["reason"],
            _ => &[],
        };
        let is_known = self.draft.is_some() || name == UNFINISHED;
        if !is_known && self.unknown.len() < MOST_UNKNOWN_NAMES {
            self.unknown.insert(format!("{:?}", excerpt(name)));
        }
        is_known
    }

    /// Sets a field of the current event, or says why the value does not suit it. An unknown key is skipped.
    #[inline]
    pub fn set(&mut self, key: &str, value: &Value<'_>) -> Result<(), String> {
        let Some((event, _)) = &mut self.draft else { return Ok(()) };
        if let Some(index) = self.missing.iter().position(|required| *required == key) {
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
        event
            .set(key, value, &mut self.names)
            .map_err(|message| format!("{key:?} of {}: {message}", event.name()))
    }

    /// Adds the current event, which is on this line. It is true if that completes a [`Self::path`].
    #[inline]
    pub fn commit(&mut self, line: u64) -> Result<bool, ReadError> {
        let Some((event, kind)) = &self.draft else {
            let was_in_path = self.order.is_in_path();
            self.order.abandon();
            return Ok(was_in_path);
        };
        if let Some(key) = self.missing.get(self.supplied.trailing_ones() as usize) {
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
        let listed = self.listed[*kind].unwrap_or(0) | event.known();
        if self.listed[*kind].replace(listed) != Some(listed) {
            self.fields.insert(event.name().into());
            event.fields(|key, _| _ = self.fields.insert(format!("{}.{key}", event.name())));
        }
        if self.events.len() < MOST_EVENTS {
            self.events.extend(implied.map(Event::from));
            self.events.push(*event);
        } else if self.overlong.is_none() {
            self.overlong = self.path().map(|path| (path.pixel(), path.sample()));
        }
        Ok(!self.order.is_in_path())
    }

    /// Ends the recording, whose last line may have been cut off. It is true if that leaves an
    /// unfinished [`Self::path`].
    pub fn finish(&mut self, line: u64, line_was_cut: bool) -> bool {
        let unfinished = self.path().filter(|_| self.order.is_in_path());
        let place = unfinished.map(|path| {
            format!(", in the unfinished path of pixel {} sample {}", path.pixel(), path.sample())
        });
        let is_unfinished = place.is_some();
        if is_unfinished || line_was_cut {
            self.cut = Some(format!(
                "the recording is cut off at line {line}{}",
                place.unwrap_or_default()
            ));
        }
        self.order.abandon();
        is_unfinished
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
        let unknown = (!self.unknown.is_empty()).then(|| {
            format!("skipped unknown events: {}", Vec::from_iter(self.unknown.clone()).join(", "))
        });
        let overlong = self.overlong.map(|(pixel, sample)| {
            format!("paths are read to their first {MOST_EVENTS} events, and pixel {pixel} sample {sample} has more")
        });
        [unknown, overlong, self.cut.clone()].into_iter().flatten().collect()
    }
}

/// The event of this name with no fields, and a number for its kind.
#[inline]
fn blank(name: &str) -> Option<(Event, usize)> {
    Some(match name {
        "new" => (New::new(Pixel::new(0, 0), 0).into(), 0),
        "bounce" => (Bounce::new().into(), 1),
        "candidate_hit" => (CandidateHit::new().into(), 2),
        "surface_hit" => (SurfaceHit::new().into(), 3),
        "medium_hit" => (MediumHit::new().into(), 4),
        "boundary" => (Boundary::new().into(), 5),
        "light_sample" => (LightSample::new().into(), 6),
        "contribution" => (Contribution::new().into(), 7),
        "diffuse_scatter" => (Scatter::new(Lobe::Diffuse).into(), 8),
        "glossy_scatter" => (Scatter::new(Lobe::Glossy).into(), 9),
        "specular_scatter" => (Scatter::new(Lobe::Specular).into(), 10),
        "medium_scatter" => (Scatter::new(Lobe::Medium).into(), 11),
        "roulette" => (Roulette::new().into(), 12),
        "terminal" => (Terminal::new(Reason::NoHit).into(), 13),
        _ => return None,
    })
}
