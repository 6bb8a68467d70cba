//! What a measure says of a picture.

use pathscope_observe::Why;

#[derive(Clone)]
pub(crate) enum Verdict {
    Passed,
    Failed(Failure),
    /// Why the picture shows nothing either way.
    Undecided(String),
}

#[derive(Clone)]
pub(crate) struct Failure {
    /// What was measured, in whole sentences.
    pub fact: String,
    /// The mistake, if the measure itself shows it.
    pub why: Option<Why>,
}

impl Verdict {
    pub fn failed(fact: impl Into<String>, why: impl Into<Option<Why>>) -> Self {
        Self::Failed(Failure { fact: fact.into(), why: why.into() })
    }

    /// The next measure's, if this one passed.
    pub fn and_then(self, next: impl FnOnce() -> Self) -> Self {
        if matches!(self, Self::Passed) { next() } else { self }
    }
}
