//! Reads the dump of a buffer that shaders appended records to, through `emitters/gpu`.
//!
//! All words have 32 bits, and are little-endian.
//!
//! ```text
//! header  signature, version, records appended, capacity in records, width, height
//! record  x + (y << 16), sample, code + (type << 8), three words of value
//! ```
//!
//! A record starts an event or sets one of its fields. Those of different paths are interleaved, and
//! a terminal's `reason` is the last of its path.

use std::collections::HashMap;
use std::io::{self, BufRead, ErrorKind};

use pathscope_events::Path;
use pathscope_events::wire::{PathAssembler, ReadError, Value};

use crate::container::Container;

pub(crate) const SIGNATURE: &[u8; 4] = b"\x89PSG";
const VERSION: u32 = 1;
/// Stands for vacuum, and for no blocker.
const NONE: u32 = u32::MAX;

// A code is an index into one of these, so they may only grow at the end.
const EVENTS: [&str; 14] = [
    "new",
    "bounce",
    "candidate_hit",
    "surface_hit",
    "medium_hit",
    "boundary",
    "light_sample",
    "contribution",
    "diffuse_scatter",
    "glossy_scatter",
    "specular_scatter",
    "medium_scatter",
    "roulette",
    "terminal",
];
const FIELDS: [&str; 35] = [
    "origin",
    "direction",
    "medium",
    "random",
    "depth",
    "throughput",
    "object",
    "t",
    "position",
    "front_face",
    "primitive",
    "normal",
    "shading_normal",
    "uv",
    "albedo",
    "transmittance",
    "distance",
    "limit",
    "light",
    "light_pdf",
    "scatter_pdf",
    "blocker",
    "end_medium",
    "radiance",
    "via",
    "mis_weight",
    "other_mis_weight",
    "lobe",
    "refracted",
    "weight",
    "pdf",
    "evaluated_pdf",
    "eta",
    "survival",
    "reason",
];
const REASONS: [&str; 5] = ["no_hit", "absorbed", "roulette", "max_depth", "step_limit"];
const VIAS: [&str; 3] = ["hit", "light_sample", "environment"];
const LOBES: [&str; 4] = ["diffuse", "glossy", "specular", "medium"];

const EVENT: u32 = 0;
const WHOLE_NUMBER: u32 = 4;
/// The tag of the record that ends a path.
const REASON: u32 = 34 | WHOLE_NUMBER << 8;

type Words = [u32; 6];

pub(crate) struct Reader<R> {
    input: R,
    assembler: PathAssembler,
    appended: u32,
    capacity: u32,
    read: u32,
    /// The records of the paths that have not ended, with their numbers, by pixel and sample.
    open: HashMap<[u32; 2], Vec<(u32, Words)>>,
    /// The names in the header's lists, which ids are indices into.
    objects: Vec<String>,
    media: Vec<String>,
    lights: Vec<String>,
    cut: Option<String>,
}

fn invalid(record: u32, message: impl Into<String>) -> ReadError {
    ReadError::Invalid { line: record.into(), message: message.into() }
}

/// There are none at the end of the input.
fn read_words(input: &mut impl BufRead) -> io::Result<Option<Words>> {
    let mut bytes = [[0; 4]; 6];
    match input.read_exact(bytes.as_flattened_mut()) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
        other => other.map(|()| Some(bytes.map(u32::from_le_bytes))),
    }
}

impl<R: BufRead> Reader<R> {
    /// The host may have written a header of JSON before the buffer.
    pub fn new(json: Option<&str>, mut input: R) -> Result<Self, ReadError> {
        let [_, version, appended, capacity, width, height] =
            read_words(&mut input)?.ok_or_else(|| invalid(0, "the dump ends inside its header"))?;
        if version != VERSION {
            return Err(invalid(
                0,
                format!("the dump has version {version}, and this program reads {VERSION}"),
            ));
        }
        let json = json.unwrap_or(r#"{"format":"pathscope-events","version":1}"#);
        let mut assembler = PathAssembler::new(json, "record", 0)?;
        let header = assembler.header_mut();
        (header.width, header.height) = (width, height);
        if appended > capacity {
            // Short paths are the likelier to fit, so those that did are no fair sample.
            header.filter = Some("the paths that fitted into the buffer".into());
        }
        let objects = header.objects.iter().map(|info| info.name.clone()).collect();
        let (media, lights) = (header.media.clone(), header.lights.clone());
        Ok(Self {
            input,
            assembler,
            appended,
            capacity,
            read: 0,
            open: HashMap::new(),
            objects,
            media,
            lights,
            cut: None,
        })
    }

    fn assemble(&mut self, records: Vec<(u32, Words)>) -> Result<(), ReadError> {
        for (index, (number, [pixel, sample, tag, value @ ..])) in records.into_iter().enumerate() {
            let (code, kind) = (tag as usize & 0xff, tag >> 8);
            let unknown = || invalid(number, format!("there is no record with the tag {tag:#x}"));
            let set = if kind == EVENT {
                if index > 0 {
                    self.assembler.commit()?;
                }
                self.assembler.start(EVENTS.get(code).ok_or_else(unknown)?, number.into());
                if code > 0 {
                    continue;
                }
                let pixel = [pixel & 0xffff, pixel >> 16].map(f64::from);
                (self.assembler.set("pixel", &Value::Numbers(&pixel)))
                    .and_then(|()| self.assembler.set("sample", &Value::Number(sample.into())))
            } else if index == 0 {
                Err("a path must start with ps_new".into())
            } else {
                let field =
                    FIELDS.get(code).filter(|_| kind <= WHOLE_NUMBER).ok_or_else(unknown)?;
                self.set(field, kind, value)
            };
            set.map_err(|message| invalid(number, message))?;
        }
        let has_ended = self.assembler.commit()?;
        has_ended
            .then_some(())
            .ok_or_else(|| invalid(self.read, "only ps_terminal may set a reason"))
    }

    /// The types 1 to 3 are so many floats.
    fn set(&mut self, field: &str, kind: u32, words: [u32; 3]) -> Result<(), String> {
        let (floats, id) = (words.map(|bits| f64::from(f32::from_bits(bits))), words[0] as usize);
        let name = match field {
            "reason" => REASONS.get(id).copied(),
            "via" => VIAS.get(id).copied(),
            "lobe" => LOBES.get(id).copied(),
            "object" | "blocker" => self.objects.get(id).map(String::as_str),
            "medium" | "end_medium" => self.media.get(id).map(String::as_str),
            "light" => self.lights.get(id).map(String::as_str),
            _ => None,
        };
        let value = match kind {
            WHOLE_NUMBER if words[0] == NONE => Value::Null,
            WHOLE_NUMBER => name.map_or(Value::Number(words[0].into()), Value::Text),
            1 if field != "random" => Value::Number(floats[0]),
            count => Value::Numbers(&floats[..count as usize]),
        };
        self.assembler.set(field, &value)
    }

    fn why_incomplete(&self) -> Option<String> {
        let Self { appended, capacity, read, .. } = *self;
        if appended > capacity {
            let megabytes = (u64::from(appended) + 1) * size_of::<Words>() as u64 / 1_000_000 + 1;
            Some(format!(
                "the buffer overflowed: it holds {capacity} of {appended} records, so make it {megabytes} MB or record fewer paths"
            ))
        } else if read < appended {
            Some(format!("the dump is cut off after {read} of its {appended} records"))
        } else {
            let [pixel, sample] = self.open.keys().min()?;
            let (count, x, y) = (self.open.len(), pixel & 0xffff, pixel >> 16);
            Some(format!(
                "{count} paths have no ps_terminal, such as pixel {x},{y} sample {sample}"
            ))
        }
    }
}

impl<R: BufRead + Send> Container for Reader<R> {
    fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError> {
        while self.read < self.appended.min(self.capacity) {
            let Some(record @ [pixel, sample, tag, ..]) = read_words(&mut self.input)? else {
                break;
            };
            self.read += 1;
            self.open.entry([pixel, sample]).or_default().push((self.read, record));
            if tag == REASON {
                let records = self.open.remove(&[pixel, sample]).unwrap_or_default();
                self.assemble(records)?;
                return Ok(self.assembler.path());
            }
        }
        self.cut = self.why_incomplete();
        Ok(None)
    }

    fn assembler(&self) -> &PathAssembler {
        &self.assembler
    }

    fn assembler_mut(&mut self) -> &mut PathAssembler {
        &mut self.assembler
    }

    fn cut(&self) -> Option<&str> {
        self.cut.as_deref()
    }
}
