//! The JSON of a glTF file. Reading a value marks it, so that those which nothing read can be
//! reported.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::diagnostic::{Location, Result};
use crate::files::LineIndex;
use crate::importer::Importer;

/// Keys that any object may have, and that cannot change the picture.
pub(super) const METADATA: [&str; 4] = ["name", "extras", "KHR_xmp", "KHR_xmp_json_ld"];

pub(super) struct Json {
    pub root: Value,
    pub file: Location,
    /// Absent if the JSON is inside a binary file, which has no lines.
    text: Option<String>,
    /// Values go by their addresses.
    marks: RefCell<FxHashMap<*const Value, Mark>>,
    places: OnceCell<FxHashMap<*const Value, Location>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    /// It has been read. What is inside it has marks of its own.
    Read,
    /// Neither it nor what is inside it needs a report.
    Settled,
}

impl Json {
    pub fn parse(text: String, file: Location, has_lines: bool) -> Result<Self> {
        let root = serde_json::from_str(&text).map_err(|error| {
            file.line(error.line().max(1)).error(format!("it is not valid glTF: {error}"))
        })?;
        let (marks, places) = Default::default();
        Ok(Self { root, file, text: has_lines.then_some(text), marks, places })
    }

    pub fn mark(&self, value: &Value, mark: Mark) {
        self.marks
            .borrow_mut()
            .entry(value)
            .and_modify(|old| *old = mark.max(*old))
            .or_insert(mark);
    }

    /// The line of a value's key, or of a string in a list.
    pub fn place(&self, value: &Value) -> Location {
        let places = self.places.get_or_init(|| {
            let (text, mut places) =
                (self.text.as_deref().unwrap_or_default(), FxHashMap::default());
            let lines = LineIndex::new(&self.file.file, text);
            pair_with_strings(
                &self.root,
                &mut string_offsets(text).map(|it| lines.at(it)),
                &mut places,
            );
            places
        });
        places.get(&std::ptr::from_ref(value)).unwrap_or(&self.file).clone()
    }

    /// Names each unread key of the objects that were read. An entry of a list that nothing refers
    /// to is no part of the scene.
    pub fn report_unread(&self, importer: &mut Importer) {
        self.report_within(&self.root, &mut Vec::new(), importer);
    }

    fn report_within<'a>(
        &self,
        value: &'a Value,
        path: &mut Vec<&'a str>,
        importer: &mut Importer,
    ) {
        let mark = |value: &Value| self.marks.borrow().get(&std::ptr::from_ref(value)).copied();
        for entry in
            value.as_array().into_iter().flatten().filter(|it| mark(it) == Some(Mark::Read))
        {
            self.report_within(entry, path, importer);
        }
        for (key, inner) in value.as_object().into_iter().flatten() {
            match mark(inner).or((key == "extensions").then_some(Mark::Read)) {
                Some(Mark::Read) => {
                    path.push(key);
                    self.report_within(inner, path, importer);
                    path.pop();
                }
                None if !inner.is_null() && !METADATA.contains(&key.as_str()) => {
                    let message = match path.last() {
                        Some(&"extensions") => extension_is_ignored(key),
                        Some(_) => format!("{key:?} in {} is ignored", path.join("/")),
                        None => format!("{key:?} is ignored"),
                    };
                    importer.unsupported(&self.place(inner), message);
                }
                _ => {}
            }
        }
    }
}

pub(super) fn extension_is_ignored(name: &str) -> String {
    format!("the extension {} is ignored", name.escape_debug())
}

/// Where each string of a JSON text starts, keys included.
fn string_offsets(text: &str) -> impl Iterator<Item = usize> {
    let mut bytes = text.bytes().enumerate();
    std::iter::from_fn(move || {
        let (start, _) = bytes.find(|(_, byte)| *byte == b'"')?;
        while bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\'))?.1 == b'\\' {
            bytes.next();
        }
        Some(start)
    })
}

/// The parser keeps no positions, but it keeps the order, so each string is the next of the text.
fn pair_with_strings(
    value: &Value,
    strings: &mut impl Iterator<Item = Location>,
    places: &mut FxHashMap<*const Value, Location>,
) {
    match value {
        Value::String(_) => places.extend(strings.next().map(|at| (std::ptr::from_ref(value), at))),
        Value::Array(list) => list.iter().for_each(|it| pair_with_strings(it, strings, places)),
        Value::Object(object) => {
            for inner in object.values() {
                places.extend(strings.next().map(|at| (std::ptr::from_ref(inner), at)));
                pair_with_strings(inner, strings, places);
            }
        }
        _ => {}
    }
}
