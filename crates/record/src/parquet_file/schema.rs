//! The columns and the metadata of a recording.

pub(crate) const SIGNATURE: &[u8] = b"PAR1";
/// The key in the file's metadata whose value is the header line of the wire format.
pub(super) const HEADER_KEY: &str = "pathscope.header";
/// The column whose first row holds that line again, since most programs drop metadata when they copy.
pub(crate) const HEADER_COLUMN: &str = "header";
/// The key in the metadata for the version of this layout. Version 1 has no such key, no
/// [`HEADER_COLUMN`] and no checksum.
pub(super) const VERSION_KEY: &str = "pathscope.layout";
pub(super) const VERSION: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Text,
    Flag,
    Integer,
    Number,
    Numbers,
}

use Kind::{Flag, Integer, Number, Numbers, Text};

/// The first six are on every row, and `step` is the event's place in its path.
pub(crate) const COLUMNS: [(&str, Kind); 43] = [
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
    (HEADER_COLUMN, Text),
];

/// The schema in the text form that Parquet libraries parse.
pub(super) fn message_type() -> String {
    let columns = COLUMNS.map(|(name, kind)| match kind {
        Kind::Text => format!("optional binary {name} (STRING);"),
        Kind::Flag => format!("optional boolean {name};"),
        Kind::Integer => format!("optional int64 {name};"),
        Kind::Number => format!("optional double {name};"),
        Kind::Numbers => format!(
            "optional group {name} (LIST) {{ repeated group list {{ required double element; }} }}"
        ),
    });
    format!("message events {{ {} }}", columns.join(" "))
}
