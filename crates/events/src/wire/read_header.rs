//! Reads the line that opens a recording.

use std::sync::Arc;

use super::scanner::{Scan, Scanner};
use super::value::with_name;
use super::{FromValue, Names, ReadError, VERSION, Value};
use crate::{DVec3, Header, LightId, MediumId, ObjectInfo, Precision};

pub(super) const NO_HEADER: &str = r#"a recording starts with a header such as {"format":"pathscope-events","version":1,"width":64,"height":48}"#;

/// Reads what [`write_header`](super::write_header) writes. An absent width or height gives 0.
pub fn read_header(line: &str) -> Result<Header, ReadError> {
    scan_header(line.trim_end()).map_err(|message| ReadError::at(1, message))
}

pub(super) fn scan_header(line: &str) -> Result<Header, String> {
    check_format(line)?;
    let (mut names, mut scanner) = (Names::new(Header::default()), Scanner::new(line));
    // Ids follow the order of these lists, wherever on the line they are.
    let lists = scanner.clone().object(|scanner, key| match key {
        "media" => scanner.list(|scanner| field::<MediumId>(scanner, key, &mut names).map(drop)),
        "lights" => scanner.list(|scanner| field::<LightId>(scanner, key, &mut names).map(drop)),
        _ => scanner.skip(),
    });
    let facts =
        lists.and_then(|()| scanner.object(|scanner, key| member(scanner, key, &mut names)));
    facts
        .and_then(|()| scanner.finish())
        .map_err(|flaw| format!("in the header, {}", flaw.into_message()))?;
    Ok(Arc::unwrap_or_clone(names.header))
}

/// Comes first, because another version may give any other key another meaning.
fn check_format(line: &str) -> Result<(), String> {
    let (mut is_ours, mut version) = (false, Ok(VERSION));
    let scanned = Scanner::new(line).object(|scanner, key| {
        scanner.value(|value| {
            match key {
                "format" => is_ours = *value == Value::Text("pathscope-events"),
                "version" => version = u32::read(value, &mut Names::new(Header::default())),
                _ => {}
            }
            Ok(())
        })
    });
    match (scanned, version) {
        (Err(flaw), _) if !is_ours => Err(format!("{}; {NO_HEADER}", flaw.into_message())),
        _ if !is_ours => Err(format!("this is not a header; {NO_HEADER}")),
        (_, Ok(1..=VERSION)) => Ok(()),
        (_, Ok(0)) => Err("there is no version 0 of the format; the first is 1".into()),
        (_, Ok(newer)) => Err(format!(
            "the recording has version {newer} of the format, which is newer than this program's {VERSION}"
        )),
        (_, Err(message)) => Err(format!("in the header, \"version\": {message}")),
    }
}

fn member(scanner: &mut Scanner<'_>, key: &str, names: &mut Names) -> Scan<()> {
    fn header(names: &mut Names) -> &mut Header {
        Arc::make_mut(&mut names.header)
    }
    match key {
        "width" => header(names).width = field(scanner, key, names)?.unwrap_or(0),
        "height" => header(names).height = field(scanner, key, names)?.unwrap_or(0),
        "cropped" => header(names).cropped = field(scanner, key, names)?.unwrap_or(false),
        "all_fields" => header(names).all_fields = field(scanner, key, names)?.unwrap_or(false),
        "precision" => {
            header(names).precision = scanner.value(|value| match value {
                Value::Text("f32") | Value::Null => Ok(Precision::F32),
                Value::Text("f64") => Ok(Precision::F64),
                _ => Err(format!("{key:?}: {}", value.is_not("\"f32\" or \"f64\""))),
            })?;
        }
        "filtered" | "filter" => scanner.value(|value| {
            match *value {
                Value::Null | Value::Flag(false) | Value::Number(0.0) | Value::Text("") => {}
                Value::Text(filter) => header(names).filter = Some(filter.into()),
                _ => _ = header(names).filter.get_or_insert_with(|| "a filter".into()),
            }
            Ok(())
        })?,
        "objects" if scanner.peek() != Some(b'n') => scanner.list(|scanner| {
            let object = object(scanner, names)?;
            let id = names.within_limit()?.object(&object.name);
            header(names).objects[id.0 as usize] = object;
            Ok(())
        })?,
        _ => scanner.skip()?,
    }
    Ok(())
}

fn object(scanner: &mut Scanner<'_>, names: &mut Names) -> Scan<ObjectInfo> {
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
            "opaque" => info.opaque = field(scanner, key, names)?,
            "closed" => info.closed = field(scanner, key, names)?,
            "solid" => info.solid = field(scanner, key, names)?,
            "faces_camera" => info.faces_camera = field(scanner, key, names)?,
            "sheet" => info.sheet = field(scanner, key, names)?,
            "bounds" if scanner.peek() != Some(b'n') => info.bounds = Some(bounds(scanner, names)?),
            "medium" => info.medium = field(scanner, key, names)?,
            _ => scanner.skip()?,
        }
        Ok(())
    })?;
    info.name = found_name.ok_or_else(|| "an object has no \"name\"".to_string())?;
    Ok(info)
}

fn bounds(scanner: &mut Scanner<'_>, names: &mut Names) -> Scan<[DVec3; 2]> {
    let mut corners = Vec::new();
    scanner.list(|scanner| {
        field::<DVec3>(scanner, "bounds", names).map(|corner| corners.extend(corner))
    })?;
    Ok(corners.try_into().map_err(|_| "\"bounds\": expected two corners".to_string())?)
}

fn field<T: FromValue>(scanner: &mut Scanner<'_>, key: &str, names: &mut Names) -> Scan<Option<T>> {
    scanner.value(|value| {
        T::read_optional(value, names).map_err(|message| format!("{key:?}: {message}"))
    })
}
