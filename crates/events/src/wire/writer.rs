//! Writes a header and paths as JSON Lines.

use std::io::{self, Write};

use super::vocabulary::{CUT, UNFINISHED, VERSION};
use crate::{Field, Header, ObjectInfo, Path, Precision};

/// Writes the line that opens a recording.
pub fn write_header(out: &mut impl Write, header: &Header) -> io::Result<()> {
    let Header { width, height, .. } = header;
    let precision = match header.precision {
        Precision::F32 => "f32",
        Precision::F64 => "f64",
    };
    write!(out, r#"{{"format":"pathscope-events","version":{VERSION},"#)?;
    write!(out, r#""width":{width},"height":{height},"#)?;
    if let Some(spp) = header.spp {
        write!(out, r#""spp":{spp},"#)?;
    }
    write!(out, r#""precision":"{precision}","objects":"#)?;
    write_list(out, &header.objects, |out, object| write_object(out, header, object))?;
    for (key, names) in [("media", &header.media), ("lights", &header.lights)] {
        if !names.is_empty() {
            write!(out, r#","{key}":{}"#, text(names))?;
        }
    }
    if let Some(filter) = &header.filter {
        write!(out, r#","filtered":true,"filter":{}"#, text(filter))?;
    }
    let claims = [
        (header.cropped, r#""cropped":true"#),
        (header.all_fields, r#""all_fields":true"#),
        (header.lambert, r#""diffuse":"lambert""#),
        (header.unnormalised_directions, r#""unit_directions":false"#),
        (header.normals_face_ray, r#""normals_face_ray":true"#),
    ];
    for (_, claim) in claims.iter().filter(|(holds, _)| *holds) {
        write!(out, ",{claim}")?;
    }
    writeln!(out, "}}")
}

/// Writes a path's events, one a line.
pub fn write_path(out: &mut impl Write, path: &Path<'_>) -> io::Result<()> {
    for event in path.events() {
        let mut result = write_pieces(out, [r#"{"event":""#, event.name(), "\""]);
        event.fields(|name, field| {
            if result.is_ok() {
                result = write_pieces(out, [",\"", name, "\":"])
                    .and_then(|()| write_field(out, path.header(), field));
            }
        });
        result?;
        writeln!(out, "}}")?;
    }
    if path.terminal().is_none() {
        writeln!(out, r#"{{"event":"{UNFINISHED}"}}"#)?;
    }
    Ok(())
}

/// Writes the line that ends a copy of a recording which was cut off.
#[doc(hidden)]
pub fn write_cut(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"{{"event":"{CUT}"}}"#)
}

/// Several times faster than `write!`.
fn write_pieces(out: &mut impl Write, pieces: [&str; 3]) -> io::Result<()> {
    pieces.into_iter().try_for_each(|piece| out.write_all(piece.as_bytes()))
}

fn text(names: &(impl Clone + Into<serde_json::Value>)) -> serde_json::Value {
    names.clone().into()
}

fn write_object(out: &mut impl Write, header: &Header, object: &ObjectInfo) -> io::Result<()> {
    write!(out, r#"{{"name":{}"#, text(&object.name))?;
    let facts = [
        ("opaque", object.opaque),
        ("closed", object.closed),
        ("solid", object.solid),
        ("faces_camera", object.faces_camera),
        ("sheet", object.sheet),
        ("bubble", object.bubble),
        ("nested", object.nested),
    ];
    for (name, fact) in facts {
        if let Some(fact) = fact {
            write!(out, r#","{name}":{fact}"#)?;
        }
    }
    if let Some(medium) = object.medium {
        write!(out, r#","medium":{}"#, text(&header.medium_name(medium)))?;
    }
    if let Some(corners) = object.bounds {
        write!(out, r#","bounds":"#)?;
        write_list(out, &corners, |out, corner| write_list(out, &corner.to_array(), write_number))?;
    }
    write!(out, "}}")
}

fn write_field(out: &mut impl Write, header: &Header, field: Field<'_>) -> io::Result<()> {
    match field {
        Field::Flag(flag) => write!(out, "{flag}"),
        Field::Integer(integer) => write!(out, "{integer}"),
        Field::Number(number) => write_number(out, &number),
        Field::Numbers(numbers) => write_list(out, numbers, write_number),
        Field::Pixel(pixel) => write!(out, "[{pixel}]"),
        Field::Word(word) => write!(out, r#""{word}""#),
        Field::Object(_) | Field::Medium(_) | Field::Light(_) => {
            Ok(serde_json::to_writer(out, &field.name_in(header))?)
        }
    }
}

/// JSON has no NaN or infinity, but they are the evidence, so they are written as strings.
fn write_number(out: &mut impl Write, number: &f64) -> io::Result<()> {
    match *number {
        f64::INFINITY => write!(out, r#""inf""#),
        f64::NEG_INFINITY => write!(out, r#""-inf""#),
        number if number.is_nan() => write!(out, r#""nan""#),
        number => Ok(serde_json::to_writer(out, &number)?),
    }
}

fn write_list<W: Write, T>(
    out: &mut W,
    items: &[T],
    write_item: impl Fn(&mut W, &T) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "[")?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            write!(out, ",")?;
        }
        write_item(out, item)?;
    }
    write!(out, "]")
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::*;

    fn lines(events: &[Event]) -> Vec<String> {
        let mut header = Header::new(4, 3);
        header.objects.push(ObjectInfo { opaque: Some(true), ..ObjectInfo::new("a \"b\"\n") });
        let mut out = Vec::new();
        write_header(&mut out, &header).unwrap();
        write_path(&mut out, &Path::new(&Arc::new(header), events).unwrap()).unwrap();
        String::from_utf8(out).unwrap().lines().map(String::from).collect()
    }

    #[test]
    fn unknown_fields_are_absent_and_vacuum_is_null() {
        let written = lines(&[
            New::new(Pixel::new(1, 2), 3).medium(None).into(),
            CandidateHit::new().object(ObjectId(0)).into(),
            Scatter::new(Lobe::Glossy).weight(Rgb::new(f64::NAN, f64::INFINITY, -1.0 / 0.0)).into(),
            Terminal::new(Reason::NoHit).into(),
        ]);
        let expected = [
            r#"{"format":"pathscope-events","version":1,"width":4,"height":3,"precision":"f32","objects":[{"name":"a \"b\"\n","opaque":true}]}"#,
            r#"{"event":"new","pixel":[1,2],"sample":3,"medium":null}"#,
            r#"{"event":"candidate_hit","object":"a \"b\"\n"}"#,
            r#"{"event":"glossy_scatter","weight":["nan","inf","-inf"]}"#,
            r#"{"event":"terminal","reason":"no_hit"}"#,
        ];
        assert_eq!(written, expected);
    }

    #[test]
    fn numbers_read_back_to_the_same_bits() {
        for t in [0.1 + 0.2, 1e-310, f64::MAX, -0.0, 1.0 / 3.0] {
            let start = New::new(Pixel::new(0, 0), 0).into();
            let line = lines(&[start, CandidateHit::new().t(t).into()]).remove(2);
            let read: serde_json::Value = serde_json::from_str(&line).unwrap();
            assert_eq!(read["t"].as_f64().unwrap().to_bits(), t.to_bits());
        }
    }
}
