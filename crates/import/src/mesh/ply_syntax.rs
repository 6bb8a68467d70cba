//! The syntax of Stanford PLY: text, or binary in either byte order.

use std::cell::Cell;

use crate::diagnostic::{Error, Location, Result};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

pub(super) struct Property {
    pub name: String,
    /// The type of a list's length.
    pub length: Option<Scalar>,
    pub scalar: Scalar,
    pub at: Location,
    /// Whether its values have been put to use.
    pub is_read: Cell<bool>,
}

pub(super) struct Element {
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
}

pub(super) struct Header {
    pub elements: Vec<Element>,
    /// The words of each comment.
    pub comments: Vec<(Vec<String>, Location)>,
}

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    format: Format,
    file: &'a Location,
    line: usize,
    /// The byte that ends a line.
    newline: u8,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], file: &'a Location) -> Self {
        let rest = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        // The old Mac OS ended lines with a bare return.
        let newline = if matches!(rest, [_, _, _, b'\r', b' '..=b'~', ..]) { b'\r' } else { b'\n' };
        Self { rest, format: Format::Text, file, line: 0, newline }
    }

    /// Whether anything but padding is left.
    pub fn has_more(&self) -> bool {
        self.rest.iter().any(|byte| !byte.is_ascii_whitespace() && ![0, 0x1a].contains(byte))
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        if self.format == Format::Text {
            self.file.line(self.line).error(message)
        } else {
            self.file.error(message)
        }
    }

    pub fn header(&mut self) -> Result<Header> {
        let mut comments = Vec::new();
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
                    let (at, is_read) = (self.file.line(self.line), Cell::new(false));
                    element.properties.push(Property {
                        name: name.into(),
                        length,
                        scalar,
                        at,
                        is_read,
                    });
                }
                ["end_header"] => break,
                ["format" | "element", ..] => {
                    return Err(self.error(format!("cannot make sense of {:?}", line.trim())));
                }
                // Comments, which some writers do not mark as such.
                _ => comments.push((
                    words.iter().map(|&word| word.into()).collect(),
                    self.file.line(self.line),
                )),
            }
        }
        self.format = format.ok_or_else(|| self.error("the header names no format"))?;
        self.line += 1;
        Ok(Header { elements, comments })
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

    /// Calls `store` with each value and the index of its property, and `end_row` after each row.
    pub fn rows(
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
