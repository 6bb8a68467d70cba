//! Tells how far a run has come.

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The samples that are finished.
    pub done: u64,
    /// The samples of the whole run.
    pub total: u64,
}

pub(super) type OnProgress<'a> = Box<dyn FnMut(Progress) + Send + 'a>;
