//! Why a recording cannot be read.

use std::{fmt, io};

/// Why a recording cannot be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be had.
    Io(io::Error),
    /// They break the format.
    Invalid {
        /// The line or row, counted from 1.
        line: u64,
        /// What was found there, and what was expected.
        message: String,
    },
}

impl ReadError {
    pub(super) fn at(line: u64, message: impl Into<String>) -> Self {
        Self::Invalid { line, message: message.into() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Invalid { line, message } => write!(f, "line {line}: {message}"),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
