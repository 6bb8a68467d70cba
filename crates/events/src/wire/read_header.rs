//! Reads the line that opens a recording.

use std::sync::Arc;

use super::scanner::{Scan, Scanner};
use super::skipped::{Place, SkippedNames};
use super::vocabulary::VERSION;
use crate::names::NameTable;
use crate::value::{FromValue, Value, with_name};
use crate::{DVec3, Header, LightId, MediumId, ObjectInfo, Precision};

pub(super) const NO_HEADER: &str = r#"a recording starts with a header such as {"format":"pathscope-events","version":1,"width":64,"height":48}"#;

const HEADER_KEYS: [&str; 16] = [
    "format",
    "version",
    "width",
    "height",
    "spp",
    "precision",
    "objects",
    "media",
    "lights",
    "filtered",
    "filter",
    "cropped",
    "all_fields",
    "diffuse",
    "unit_directions",
    "normals_face_ray",
];
const OBJECT_KEYS: [&str; 10] = [
    "name",
    "opaque",
    "closed",
    "solid",
    "medium",
    "sheet",
    "bounds",
    "faces_camera",
    "bubble",
    "nested",
];

/// Reads what [`write_header`](super::write_header) writes. An absent width or height gives 0.
pub(super) fn read_header(line: &str, place: Place) -> Result<(Header, SkippedNames), String> {
    check_format(line)?;
    let names = NameTable::new(Header::default());
    let mut reader = HeaderReader { names, skipped: SkippedNames::default(), place };
    reader.read(line).map_err(|error| format!("in the header, {}", error.into_message()))?;
    Ok((Arc::unwrap_or_clone(reader.names.header), reader.skipped))
}

/// Comes first, because another version may give any other key another meaning.
fn check_format(line: &str) -> Result<(), String> {
    let (mut is_ours, mut version) = (false, Ok(VERSION));
    let scanned = Scanner::new(line).object(|scanner, key| {
        scanner.value(|value| {
            match key {
                "format" => is_ours = *value == Value::Text("pathscope-events"),
                "version" => version = u32::read(value, &mut NameTable::new(Header::default())),
                _ => {}
            }
            Ok(())
        })
    });
    match (scanned, version) {
        (Err(error), _) if !is_ours => Err(format!("{}; {NO_HEADER}", error.into_message())),
        _ if !is_ours => Err(format!("this is not a header; {NO_HEADER}")),
        (_, Ok(1..=VERSION)) => Ok(()),
        (_, Ok(0)) => Err("there is no version 0 of the format; the first is 1".into()),
        (_, Ok(newer)) => Err(format!(
            "the recording has version {newer} of the format, which is newer than this program's {VERSION}"
        )),
        (_, Err(message)) => Err(format!("in the header, \"version\": {message}")),
    }
}

struct HeaderReader {
    names: NameTable,
    skipped: SkippedNames,
    place: Place,
}

impl HeaderReader {
    fn read(&mut self, line: &str) -> Scan<()> {
        // Ids follow the order of these lists, wherever on the line they are.
        Scanner::new(line).object(|scanner, key| match key {
            "media" => scanner.list(|scanner| self.field::<MediumId>(scanner, key).map(drop)),
            "lights" => scanner.list(|scanner| self.field::<LightId>(scanner, key).map(drop)),
            _ => scanner.skip(),
        })?;
        let mut scanner = Scanner::new(line);
        scanner.object(|scanner, key| self.member(scanner, key))?;
        scanner.finish()
    }

    fn header(&mut self) -> &mut Header {
        Arc::make_mut(&mut self.names.header)
    }

    fn member(&mut self, scanner: &mut Scanner<'_>, key: &str) -> Scan<()> {
        match key {
            "width" => self.header().width = self.field(scanner, key)?.unwrap_or(0),
            "height" => self.header().height = self.field(scanner, key)?.unwrap_or(0),
            // Older recordings may use this key in a sense of their own, which is no error.
            "spp" => match scanner.value(|value| Ok(u32::read_optional(value, &mut self.names)))? {
                Ok(spp) => self.header().spp = spp,
                Err(_) => {
                    self.skipped.add(key, Some("the header (not a whole number)"), self.place, &[])
                }
            },
            "cropped" => self.header().cropped = self.field(scanner, key)?.unwrap_or(false),
            "all_fields" => self.header().all_fields = self.field(scanner, key)?.unwrap_or(false),
            "unit_directions" => {
                self.header().unnormalised_directions = self.field(scanner, key)? == Some(false);
            }
            "normals_face_ray" => {
                self.header().normals_face_ray = self.field(scanner, key)?.unwrap_or(false);
            }
            "diffuse" => {
                let is_lambert = |value: &Value<'_>| {
                    Ok(
                        matches!(value, Value::Text(model) if ["lambert", "lambertian"].contains(&&*model.to_lowercase())),
                    )
                };
                self.header().lambert = scanner.value(is_lambert)?;
            }
            "precision" => {
                self.header().precision = scanner.value(|value| match value {
                    Value::Text("f32") | Value::Null => Ok(Precision::F32),
                    Value::Text("f64") => Ok(Precision::F64),
                    _ => Err(format!("{key:?}: {}", value.is_not("\"f32\" or \"f64\""))),
                })?;
            }
            "filtered" | "filter" => scanner.value(|value| {
                match *value {
                    Value::Null | Value::Flag(false) | Value::Number(0.0) | Value::Text("") => {}
                    Value::Text(filter) => self.header().filter = Some(filter.into()),
                    _ => _ = self.header().filter.get_or_insert_with(|| "a filter".into()),
                }
                Ok(())
            })?,
            "objects" if scanner.peek() != Some(b'n') => scanner.list(|scanner| {
                let object = self.object(scanner)?;
                let id = self.names.within_limit()?.object(&object.name);
                self.header().objects[id.0 as usize] = object;
                Ok(())
            })?,
            _ => self.skip(scanner, key, "the header", &HEADER_KEYS)?,
        }
        Ok(())
    }

    fn object(&mut self, scanner: &mut Scanner<'_>) -> Scan<ObjectInfo> {
        let name = |scanner: &mut Scanner<'_>| {
            scanner.value(|value| with_name(value, |name| Ok(name.to_string())))
        };
        if scanner.peek() == Some(b'"') {
            return Ok(ObjectInfo::new(name(scanner)?));
        }
        let (mut info, mut found_name) = (ObjectInfo::default(), None);
        scanner.object(|scanner, key| {
            match key {
                "name" => found_name = Some(name(scanner)?),
                "opaque" => info.opaque = self.field(scanner, key)?,
                "closed" => info.closed = self.field(scanner, key)?,
                "solid" => info.solid = self.field(scanner, key)?,
                "faces_camera" => info.faces_camera = self.field(scanner, key)?,
                "bubble" => info.bubble = self.field(scanner, key)?,
                "nested" => info.nested = self.field(scanner, key)?,
                "sheet" => info.sheet = self.field(scanner, key)?,
                "bounds" if scanner.peek() != Some(b'n') => {
                    info.bounds = Some(self.bounds(scanner)?)
                }
                "medium" => info.medium = self.field(scanner, key)?,
                _ => self.skip(scanner, key, "an object", &OBJECT_KEYS)?,
            }
            Ok(())
        })?;
        info.name = found_name.ok_or_else(|| "an object has no \"name\"".to_string())?;
        Ok(info)
    }

    fn bounds(&mut self, scanner: &mut Scanner<'_>) -> Scan<[DVec3; 2]> {
        let mut corners = Vec::new();
        scanner.list(|scanner| {
            self.field::<DVec3>(scanner, "bounds").map(|corner| corners.extend(corner))
        })?;
        Ok(corners.try_into().map_err(|_| "\"bounds\": expected two corners".to_string())?)
    }

    fn field<T: FromValue>(&mut self, scanner: &mut Scanner<'_>, key: &str) -> Scan<Option<T>> {
        scanner.value(|value| {
            T::read_optional(value, &mut self.names)
                .map_err(|message| format!("{key:?}: {message}"))
        })
    }

    fn skip(
        &mut self,
        scanner: &mut Scanner<'_>,
        key: &str,
        owner: &'static str,
        known: &[&'static str],
    ) -> Scan<()> {
        if !known.contains(&key) {
            self.skipped.add(key, Some(owner), self.place, known);
        }
        scanner.skip()
    }
}
