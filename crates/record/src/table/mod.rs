//! Events in Parquet: one a row, with a column for each field of the wire format.

mod read;
mod write;

use std::io;

use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
pub(crate) use read::Reader;
pub(crate) use write::Writer;

pub(crate) const SIGNATURE: &[u8] = b"PAR1";
/// The key in the file's metadata whose value is the header line of the wire format.
const HEADER_KEY: &str = "pathscope.header";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    Flag,
    Integer,
    Number,
    Numbers,
}

use Kind::{Flag, Integer, Number, Numbers, Text};

/// The first six are on every row, and `step` is the event's place in its path.
const COLUMNS: [(&str, Kind); 42] = [
    ("event", Text),
    ("x", Integer),
    ("y", Integer),
    ("sample", Integer),
    ("depth", Integer),
    ("step", Integer),
    ("object", Text),
    ("primitive", Integer),
    ("front_face", Flag),
    ("medium", Text),
    ("end_medium", Text),
    ("vacuum", Flag),
    ("light", Text),
    ("blocker", Text),
    ("arrived", Flag),
    ("reason", Text),
    ("via", Text),
    ("lobe", Text),
    ("refracted", Flag),
    ("origin", Numbers),
    ("position", Numbers),
    ("direction", Numbers),
    ("normal", Numbers),
    ("shading_normal", Numbers),
    ("uv", Numbers),
    ("t", Number),
    ("distance", Number),
    ("limit", Number),
    ("throughput", Numbers),
    ("transmittance", Numbers),
    ("albedo", Numbers),
    ("weight", Numbers),
    ("radiance", Numbers),
    ("pdf", Number),
    ("evaluated_pdf", Number),
    ("light_pdf", Number),
    ("scatter_pdf", Number),
    ("mis_weight", Number),
    ("other_mis_weight", Number),
    ("eta", Number),
    ("survival", Number),
    ("random", Numbers),
];

/// Some rows of one column, as Parquet holds them. Only the list of the column's kind is used.
#[derive(Default)]
struct Cells {
    /// For each cell or item of a list: 0 if null, 1 for a value or an empty list, 2 for an item.
    definitions: Vec<i16>,
    /// For each of those in a column of lists: 0 if it starts a row.
    repetitions: Vec<i16>,
    texts: Vec<ByteArray>,
    flags: Vec<bool>,
    integers: Vec<i64>,
    numbers: Vec<f64>,
}

impl Cells {
    fn clear(&mut self) {
        self.definitions.clear();
        self.repetitions.clear();
        self.texts.clear();
        self.flags.clear();
        self.integers.clear();
        self.numbers.clear();
    }
}

/// Keeps the system's own error, such as that of a full disk.
fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => {
            cause.downcast().map_or_else(io::Error::other, |cause| *cause)
        }
        error => io::Error::other(error),
    }
}
