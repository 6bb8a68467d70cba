//! Why a job gave no result.

use std::fmt;

use pathscope_import::Location;

use crate::findings::{CheckResult, Inconclusive};
use crate::input::Panic;

/// Why a job gave no result: bad input, an output that cannot be written, or a panic.
pub struct Error(pub(crate) anyhow::Error);

impl Error {
    /// The file and the line of a scene or of expectations that are at fault.
    pub fn location(&self) -> Option<&Location> {
        self.0.downcast_ref::<pathscope_import::Error>().map(|error| &error.location)
    }

    /// What a check found before it failed, such as in the intact part of a recording.
    pub fn findings(&self) -> Option<&CheckResult> {
        self.0.downcast_ref::<Inconclusive>().map(|check| &check.result)
    }

    /// Whether it is a panic, which is a bug in Pathscope or in a plugin and not in the input.
    pub fn is_panic(&self) -> bool {
        self.0.is::<Panic>()
    }

    /// The shell command that traces the sample which panicked, if one did.
    pub fn replay(&self) -> Option<&str> {
        self.0.downcast_ref::<Panic>()?.replay.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
