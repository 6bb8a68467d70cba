//! Reads Stanford PLY: text, or binary in either byte order.

use glam::{DVec2, DVec3, DVec4};
use pathscope_render::Mesh;

use super::polygon::triangulate;
use crate::diagnostic::WithWarnings;
use crate::diagnostic::{Error, Location, Result, WarningKind};

/// The names of each vertex value that is read, in the order in which it is stored.
const VERTEX_VALUES: [&[&str]; 12] = [
    &["x"],
    &["y"],
    &["z"],
    &["nx"],
    &["ny"],
    &["nz"],
    &["u", "s", "texture_u", "texture_s"],
    &["v", "t", "texture_v", "texture_t"],
    &["red", "r", "diffuse_red"],
    &["green", "g", "diffuse_green"],
    &["blue", "b", "diffuse_blue"],
    &["alpha", "a"],
];

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Clone, Copy, PartialEq)]
enum Scalar {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

struct Property {
    name: String,
    /// The type of a list's length.
    length: Option<Scalar>,
    scalar: Scalar,
}

struct Element {
    name: String,
    count: usize,
    properties: Vec<Property>,
}

struct Reader<'a> {
    rest: &'a [u8],
    format: Format,
    file: &'a Location,
    line: usize,
    /// The byte that ends a line.
    newline: u8,
}

pub(super) fn parse(bytes: &[u8], file: &Location) -> WithWarnings<Mesh> {
    let rest = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    // The old Mac OS ended lines with a bare return.
    let newline = if matches!(rest, [_, _, _, b'\r', b' '..=b'~', ..]) { b'\r' } else { b'\n' };
    let mut reader = Reader { rest, format: Format::Text, file, line: 0, newline };
    let (mut mesh, mut dropped) = (Mesh::default(), Vec::new());
    // Polygons wait for the positions, which may come after them.
    let (mut corners, mut sizes) = (Vec::new(), Vec::new());
    let elements = reader.header()?;
    let vertex_count = elements.iter().find(|e| e.name == "vertex").map_or(0, |e| e.count);
    for element in elements {
        let is_list = |p: &&Property| p.length.is_some();
        match element.name.as_str() {
            "vertex" => reader.vertices(&element, &mut mesh)?,
            "face" => {
                dropped.extend(
                    element
                        .properties
                        .iter()
                        .filter(is_list)
                        .find(|p| p.name == "texcoord")
                        .map(|_| "texture coordinates on faces"),
                );
                reader.faces(&element, vertex_count, &mut corners, &mut sizes)?;
            }
            name => {
                dropped.extend((name == "tristrips").then_some("triangle strips"));
                reader.rows(&element, |_, _| {}, || Ok(()))?;
            }
        }
    }
    if sizes.iter().any(|&size| size < 3) {
        dropped.push("faces with fewer than three corners");
    }
    mesh.triangles.reserve_exact(corners.len().saturating_sub(2 * sizes.len()));
    let mut rest = &corners[..];
    for polygon in sizes.into_iter().filter_map(|size: u32| rest.split_off(..size as usize)) {
        triangulate(polygon, &mesh.positions, &mut mesh.triangles)
            .map_err(|cause| file.error(cause))?;
    }
    let (mesh, mut warnings) = super::checked(mesh, file)?;
    warnings.extend(
        dropped
            .iter()
            .map(|what| file.warning(WarningKind::Unsupported, format!("{what} are ignored"))),
    );
    Ok((mesh, warnings))
}

impl Reader<'_> {
    fn error(&self, message: impl std::fmt::Display) -> Error {
        if self.format == Format::Text {
            self.file.line(self.line).error(message)
        } else {
            self.file.error(message)
        }
    }

    fn header(&mut self) -> Result<Vec<Element>> {
        let (mut format, mut elements) = (None, Vec::<Element>::new());
        loop {
            self.line += 1;
            let end = self
                .rest
                .iter()
                .position(|&byte| byte == self.newline)
                .map_or(self.rest.len(), |end| end + 1);
            let line = String::from_utf8_lossy(self.rest.split_off(..end).unwrap_or_default());
            let words: Vec<&str> = line.split_ascii_whitespace().collect();
            match words[..] {
                [magic] if self.line == 1 && magic.eq_ignore_ascii_case("ply") => {}
                _ if self.line == 1 => {
                    return Err(
                        self.error("this is not a PLY file: it does not start with \"ply\"")
                    );
                }
                _ if end == 0 => return Err(self.error("the header has no \"end_header\"")),
                ["format", "ascii", _] => format = Some(Format::Text),
                ["format", "binary_little_endian", _] => format = Some(Format::LittleEndian),
                ["format", "binary_big_endian", _] => format = Some(Format::BigEndian),
                ["element", name, count] => {
                    let count = count
                        .parse()
                        .map_err(|_| self.error(format!("{count:?} is not a count")))?;
                    elements.push(Element { name: name.into(), count, properties: Vec::new() });
                }
                ["property", ref types @ .., name] => {
                    let (length, scalar) = match types {
                        ["list", length, scalar] => {
                            (Some(self.scalar_type(length)?), self.scalar_type(scalar)?)
                        }
                        _ => (None, self.scalar_type(&types.join(" "))?),
                    };
                    let element = elements
                        .last_mut()
                        .ok_or_else(|| self.error("a property comes before any element"))?;
                    element.properties.push(Property { name: name.into(), length, scalar });
                }
                ["end_header"] => break,
                ["format" | "element", ..] => {
                    return Err(self.error(format!("cannot make sense of {:?}", line.trim())));
                }
                // Comments, which some writers do not mark as such.
                _ => {}
            }
        }
        self.format = format.ok_or_else(|| self.error("the header names no format"))?;
        self.line += 1;
        Ok(elements)
    }

    fn scalar_type(&self, name: &str) -> Result<Scalar> {
        Ok(match name {
            "char" | "int8" => Scalar::Signed(1),
            "short" | "int16" => Scalar::Signed(2),
            "int" | "int32" => Scalar::Signed(4),
            "int64" => Scalar::Signed(8),
            "uchar" | "uint8" => Scalar::Unsigned(1),
            "ushort" | "uint16" => Scalar::Unsigned(2),
            "uint" | "uint32" => Scalar::Unsigned(4),
            "uint64" => Scalar::Unsigned(8),
            "float" | "float32" => Scalar::Float(4),
            "double" | "float64" => Scalar::Float(8),
            _ => return Err(self.error(format!("{name:?} is not a type of property"))),
        })
    }

    fn vertices(&mut self, element: &Element, mesh: &mut Mesh) -> Result<()> {
        let slot_of = |p: &Property| {
            VERTEX_VALUES.iter().position(|names| p.length.is_none() && names.contains(&&*p.name))
        };
        let slots: Vec<_> = element.properties.iter().map(slot_of).collect();
        let has = |wanted: std::ops::Range<usize>| {
            wanted.into_iter().all(|slot| slots.contains(&Some(slot)))
        };
        let [has_positions, has_normals, has_uvs, has_colors] = [0..3, 3..6, 6..8, 8..11].map(has);
        if !has_positions {
            return Err(self.file.error("its vertices lack x, y or z"));
        }
        let values = [const { std::cell::Cell::new(1.0) }; VERTEX_VALUES.len()];
        let store = |property: usize, value: f64| match (
            slots[property],
            element.properties[property].scalar,
        ) {
            (Some(slot @ 8..), Scalar::Unsigned(2)) => values[slot].set(value / 65535.0),
            (Some(slot @ 8..), Scalar::Unsigned(_) | Scalar::Signed(_)) => {
                values[slot].set(value / 255.0)
            }
            (Some(slot), _) => values[slot].set(value),
            (None, _) => {}
        };
        self.rows(element, store, || {
            let [x, y, z, nx, ny, nz, u, v, r, g, b, a] =
                values.each_ref().map(std::cell::Cell::get);
            if !(x + y + z).is_finite() {
                return Err(format!(
                    "vertex {} has a position that is not finite",
                    mesh.positions.len()
                ));
            }
            mesh.positions.push(DVec3::new(x, y, z));
            mesh.normals.extend(has_normals.then(|| DVec3::new(nx, ny, nz).as_vec3()));
            mesh.uvs.extend(has_uvs.then(|| DVec2::new(u, v).as_vec2()));
            mesh.colors.extend(has_colors.then(|| DVec4::new(r, g, b, a).as_vec4()));
            Ok(())
        })
    }

    fn faces(
        &mut self,
        element: &Element,
        vertex_count: usize,
        corners: &mut Vec<u32>,
        sizes: &mut Vec<u32>,
    ) -> Result<()> {
        let is_corners = |p: &Property| {
            p.length.is_some() && matches!(&*p.name, "vertex_indices" | "vertex_index")
        };
        let wanted = element.properties.iter().position(is_corners);
        if wanted.is_none() && element.count > 0 {
            return Err(self
                .file
                .error("its faces have no list named \"vertex_indices\" or \"vertex_index\""));
        }
        let (size, bad) = (std::cell::Cell::new(0), std::cell::Cell::new(None));
        let store = |property: usize, index: f64| {
            if Some(property) == wanted {
                corners.push(index as u32);
                size.set(size.get() + 1);
                let is_vertex = f64::from(index as u32) == index && (index as usize) < vertex_count;
                bad.set(bad.get().or((!is_vertex).then_some(index)));
            }
        };
        self.rows(element, store, || {
            sizes.push(size.take());
            bad.get().map_or(Ok(()), |index| {
                Err(format!(
                    "a face uses vertex {index}, but there are {vertex_count}, counted from 0"
                ))
            })
        })
    }

    /// Calls `store` with each value and the index of its property, and `end_row` after each row.
    fn rows(
        &mut self,
        element: &Element,
        mut store: impl FnMut(usize, f64),
        mut end_row: impl FnMut() -> std::result::Result<(), String>,
    ) -> Result<()> {
        for _ in 0..if element.properties.is_empty() { 0 } else { element.count } {
            for (index, property) in element.properties.iter().enumerate() {
                let length =
                    property.length.map_or(Ok(1.0), |scalar| self.value(scalar, element))?;
                for _ in 0..length as u64 {
                    store(index, self.value(property.scalar, element)?);
                }
            }
            end_row().map_err(|cause| self.error(cause))?;
        }
        Ok(())
    }

    #[inline]
    fn value(&mut self, scalar: Scalar, element: &Element) -> Result<f64> {
        let value = if self.format == Format::Text {
            self.word().transpose()?
        } else {
            self.binary(scalar)
        };
        value.ok_or_else(|| {
            self.error(format!(
                "the file is cut off: it ends before its {} {:?} elements do",
                element.count, element.name
            ))
        })
    }

    fn word(&mut self) -> Option<Result<f64>> {
        let blanks = self
            .rest
            .split_off(..self.rest.iter().position(|byte| !byte.is_ascii_whitespace())?)?;
        self.line += blanks.iter().filter(|&&byte| byte == self.newline).count();
        let word = self.rest.split_off(
            ..self.rest.iter().position(u8::is_ascii_whitespace).unwrap_or(self.rest.len()),
        )?;
        Some(fast_float2::parse(word).map_err(|_| {
            self.error(format!("{:?} is not a number", String::from_utf8_lossy(word)))
        }))
    }

    #[inline]
    fn binary(&mut self, scalar: Scalar) -> Option<f64> {
        let (Scalar::Signed(size) | Scalar::Unsigned(size) | Scalar::Float(size)) = scalar;
        let bytes = self.rest.split_off(..size)?.iter();
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits = if self.format == Format::BigEndian {
            bytes.fold(0, append)
        } else {
            bytes.rfold(0, append)
        };
        Some(match scalar {
            Scalar::Float(4) => f32::from_bits(bits as u32).into(),
            Scalar::Float(_) => f64::from_bits(bits),
            Scalar::Unsigned(_) => bits as f64,
            Scalar::Signed(_) => ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64,
        })
    }
}
