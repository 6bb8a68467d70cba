//! Errors and warnings that point at a file and a line.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// The content of a file, and what was wrong with it.
pub(crate) type WithWarnings<T> = Result<(T, Vec<Warning>)>;

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The file, as it was named.
    pub file: Arc<Path>,
    /// The line, from 1. Binary data has none.
    pub line: Option<u32>,
}

impl Location {
    pub(crate) fn file(file: &Path) -> Self {
        Self { file: file.into(), line: None }
    }

    pub(crate) fn line(&self, line: usize) -> Self {
        Self { file: Arc::clone(&self.file), line: line.try_into().ok() }
    }

    pub(crate) fn error(&self, message: impl fmt::Display) -> Error {
        Error { location: self.clone(), message: message.to_string(), files: Vec::new() }
    }

    /// Where the relative paths in the file start.
    pub(crate) fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }

    pub(crate) fn warning(&self, kind: WarningKind, message: impl fmt::Display) -> Warning {
        Warning { location: self.clone(), kind, message: message.to_string() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// Why a file could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// Where the problem is.
    pub location: Location,
    /// What it is.
    pub message: String,
    files: Vec<PathBuf>,
}

impl Error {
    /// The files that the failed load had read, or had looked for and not found, sorted. Changing
    /// or creating one of them may mend it.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub(crate) fn with_files(self, files: Vec<PathBuf>) -> Self {
        Self { files, ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.message)
    }
}

impl std::error::Error for Error {}

/// Something that the user should know about a file that did load.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where it first occurs.
    pub location: Location,
    /// What sort of thing it is.
    pub kind: WarningKind,
    /// What happened.
    pub message: String,
}

/// The sorts of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// The file asks for something that was dropped or approximated.
    Unsupported,
    /// The file has a flaw that was worked around.
    Repaired,
    /// The picture is what the file asks for, but that may be a surprise.
    Note,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.message)
    }
}

/// The known name that `name` is most likely a misspelling of.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let most = (name.chars().count() / 3).clamp(1, 3);
    distances(name, known).filter(|(distance, _)| *distance <= most).min().map(|(_, it)| it)
}

/// The known names, from the nearest.
pub(crate) fn by_nearness<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Vec<&'a str> {
    let mut all: Vec<_> = distances(name, known).collect();
    // A part of a model is often typed without the model's name.
    all.sort_unstable_by_key(|&(distance, it)| (!it.contains(name), distance, it));
    all.into_iter().map(|(_, it)| it).collect()
}

fn distances<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = (usize, &'a str)> {
    // The distance takes time and memory by the product of the lengths.
    let known = known.into_iter().filter(|known| known.len().max(name.len()) <= 256);
    let lower = name.to_lowercase();
    known.map(move |it| (strsim::damerau_levenshtein(&lower, &it.to_lowercase()), it))
}

/// The end of a message about an unknown name, if a known one is near it.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let meant = nearest(name, known).filter(|meant| *meant != name);
    meant.map(|meant| format!("; did you mean {meant:?}?")).unwrap_or_default()
}

/// The end of a message about an unknown name: the nearest right one, or else the choices.
pub(crate) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<_> = known.into_iter().collect();
    known.sort_unstable();
    known.dedup();
    match nearest(name, known.iter().copied()) {
        Some(nearest) => format!("; did you mean {nearest:?}?"),
        None if (1..=32).contains(&known.len()) => {
            format!("; expected one of: {}", known.join(", "))
        }
        None => String::new(),
    }
}
