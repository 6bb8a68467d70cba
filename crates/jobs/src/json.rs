//! How values that have no JSON form of their own are written, for `#[serde(serialize_with)]`.

use std::path::{Path, PathBuf};

use pathscope_events::{Pixel, wire};
use pathscope_metrics::Rect;
use pathscope_observe::Severity;
use serde::{Serialize, Serializer};
use serde_json::Value;

pub fn pixel<S: Serializer>(pixel: &Pixel, to: S) -> Result<S::Ok, S::Error> {
    [pixel.x, pixel.y].serialize(to)
}

pub fn corners<S: Serializer>(rect: &Rect, to: S) -> Result<S::Ok, S::Error> {
    [rect.x0, rect.y0, rect.x1, rect.y1].serialize(to)
}

pub fn severity<S: Serializer>(severity: &Severity, to: S) -> Result<S::Ok, S::Error> {
    severity.name().serialize(to)
}

pub fn display<S: Serializer>(value: &impl std::fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

pub fn file<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&path.display())
}

pub fn files<S: Serializer>(paths: &[PathBuf], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(paths.iter().map(|path| path.to_string_lossy()))
}

/// A path's events in the wire format.
pub fn events(path: &pathscope_events::Path<'_>) -> std::io::Result<Vec<Value>> {
    let mut lines = Vec::new();
    wire::write_path(&mut lines, path)?;
    Ok(serde_json::Deserializer::from_slice(&lines).into_iter().collect::<Result<_, _>>()?)
}

/// File names that must be read back exactly, though JSON holds only Unicode.
pub mod stored_name {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(serde_derive::Serialize, serde_derive::Deserialize)]
    #[serde(untagged)]
    enum Name {
        Text(String),
        Raw(OsString),
    }

    fn name(path: &Path) -> Name {
        path.to_str().map_or_else(|| Name::Raw(path.into()), |text| Name::Text(text.into()))
    }

    fn path(name: Name) -> PathBuf {
        match name {
            Name::Text(text) => text.into(),
            Name::Raw(raw) => raw.into(),
        }
    }

    pub fn serialize<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
        name(path).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
        Name::deserialize(from).map(path)
    }

    pub fn serialize_all<S: Serializer>(paths: &[PathBuf], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(paths.iter().map(|path| name(path)))
    }

    pub fn deserialize_all<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<PathBuf>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().map(path).collect())
    }
}
