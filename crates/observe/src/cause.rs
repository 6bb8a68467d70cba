//! Why something went wrong, as data.

use std::fmt::Display;

use schemars::JsonSchema;
use serde_derive::{Deserialize, Serialize};

/// What opens the part of a message that gives the cause.
const LEAD_IN: &str = "Likely cause: ";

/// Why a [`Finding`](crate::Finding) came about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cause {
    /// A family, a slash and a detail, such as `normal/flipped`. `pathscope detectors` lists them.
    pub code: String,
    /// The cause for people, as it follows "Likely cause: " in the finding's message.
    pub text: String,
    /// Whether a change to the scene was tried, and made the symptom go.
    pub tested: bool,
    /// That change, as `-D` definitions.
    pub fix: Vec<String>,
}

impl Cause {
    /// A cause that was inferred and not tested.
    pub fn new(code: impl Into<String>, text: impl Into<String>) -> Self {
        Self { code: code.into(), text: text.into(), tested: false, fix: Vec::new() }
    }

    /// Its fix as `-D` flags, ready to be pasted into a shell.
    pub fn flags(&self) -> String {
        // Each part is quoted alone, since a bare equals sign is harmless in an argument.
        let word = |it: &str| it.split('=').map(crate::quote).collect::<Vec<_>>().join("=");
        self.fix.iter().map(|it| format!("-D {}", word(it))).collect::<Vec<_>>().join(" ")
    }

    /// The part of the code before the slash, which says where the mistake is.
    pub fn family(&self) -> &str {
        self.code.split_once('/').map_or(&self.code, |(family, _)| family)
    }
}

/// A row of the [table of causes](crate::causes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CauseCode {
    /// A family, a slash and a detail.
    pub code: &'static str,
    /// What it means, in one line.
    pub description: &'static str,
}

impl CauseCode {
    /// This cause in a detector's own words, with no capital and no full stop. They name no object
    /// and no number, so that findings can be grouped by them.
    pub const fn because(self, text: &'static str) -> Why {
        Why { code: Some(self.code), text }
    }
}

/// What a built-in detector can say about a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Why {
    code: Option<&'static str>,
    text: &'static str,
}

impl Why {
    /// Guesses that the evidence cannot tell apart. They are in the message, but make no [`Cause`].
    pub const fn guess(text: &'static str) -> Self {
        Self { code: None, text }
    }
}

/// The parts of a finding's message.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    /// What was seen, in whole sentences.
    pub symptom: String,
    /// Why, if that is known.
    pub cause: Option<Cause>,
    /// What is said in the place of a cause that is not known.
    pub guesses: Option<String>,
}

impl Message {
    /// A symptom, and what can be said about its cause.
    pub fn new(symptom: impl Display, Why { code, text }: Why) -> Self {
        let (symptom, text) = (symptom.to_string(), format!("{text}."));
        match code {
            Some(code) => Self { symptom, cause: Some(Cause::new(code, text)), guesses: None },
            None => Self { symptom, cause: None, guesses: Some(text) },
        }
    }

    /// Takes apart a message that came from outside as prose: from a user's detector, or from a
    /// shard of version 1. `code_of` gets the text of the cause. No other code reads a message.
    pub(crate) fn from_prose(
        prose: String,
        code_of: impl FnOnce(&str) -> Option<CauseCode>,
    ) -> Self {
        let Some((symptom, text)) = prose.rsplit_once(LEAD_IN) else { return prose.into() };
        let cause = code_of(text).map(|it| Cause::new(it.code, text));
        Self { symptom: symptom.into(), guesses: cause.is_none().then(|| text.into()), cause }
    }

    /// The whole message.
    pub(crate) fn compose(&self) -> String {
        let Self { symptom, cause, guesses } = self;
        let gap = if symptom.ends_with(|last: char| !last.is_whitespace()) { " " } else { "" };
        match cause.as_ref().map(|cause| &cause.text).or(guesses.as_ref()) {
            Some(text) => format!("{symptom}{gap}{LEAD_IN}{text}"),
            None => symptom.clone(),
        }
    }
}

impl From<String> for Message {
    fn from(symptom: String) -> Self {
        Self { symptom, ..Self::default() }
    }
}

impl From<&str> for Message {
    fn from(symptom: &str) -> Self {
        String::from(symptom).into()
    }
}
