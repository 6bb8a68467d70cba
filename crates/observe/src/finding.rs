//! What detectors found.

use pathscope_events::Pixel;

use crate::cause::{Cause, CauseCode, Message, Why};
use crate::example::Example;

/// A detector, or a rule of one, that gave no verdict.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skipped {
    /// The detector's name.
    pub detector: String,
    /// Why, and what would let it run.
    pub reason: String,
    /// The rules that a recording kept from running. If there are none, it is the whole detector.
    pub rules: Vec<String>,
}

impl Skipped {
    /// A detector that was skipped for this reason.
    #[doc(hidden)]
    pub fn new(detector: &str, reason: impl Into<String>) -> Self {
        Self { detector: detector.into(), reason: reason.into(), rules: Vec::new() }
    }
}

/// What one detector found on one object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The detector's name.
    pub detector: String,
    /// How bad it is.
    pub severity: Severity,
    /// The name of the object that is blamed, if one is.
    pub object: Option<String>,
    /// The samples affected, each counted once.
    pub count: u64,
    /// The share of the picture's light that those samples carry, or their share of the samples if
    /// that is more, since a wrong sample may have lost its light. Without a picture there is none.
    pub share: Option<f64>,
    /// How much it changes the picture, by which advice is ranked. It is the share unless it is known better.
    #[doc(hidden)]
    pub effect: f64,
    /// Whether the scene's own geometry is known to cause it, and no fault of the renderer.
    #[doc(hidden)]
    pub is_from_geometry: bool,
    /// What tells the expectation that it breaks from others about the same object.
    #[doc(hidden)]
    pub claim: Option<String>,
    /// A second object that takes part in it.
    #[doc(hidden)]
    pub partner: Option<String>,
    /// What is wrong with the first example, and the likely cause.
    pub message: String,
    /// That cause as data. It is `None` if it is not known, though the message may list guesses.
    pub cause: Option<Cause>,
    symptom: String,
    guesses: Option<String>,
    /// Up to 32 of the object's primitives at which it happened.
    pub primitives: Vec<u32>,
    /// The first samples affected, in row, column, sample order.
    pub examples: Vec<Example>,
    /// The sample that the message singles out, if that is not the first.
    pub(crate) worst: Option<Example>,
    /// Whether it comes from the statistics of many paths, so that no one sample is to blame.
    pub is_aggregate: bool,
    /// A detector that is nearer the cause: it fired earlier on nine in ten of these paths, or found
    /// a defect in what this one relies on.
    pub follows: Option<String>,
    /// The samples affected in each pixel that has any, if
    /// [`Check::map_pixels`](crate::Check::map_pixels) asked for them.
    pub pixels: Vec<(Pixel, u32)>,
}

impl Finding {
    /// A finding with no count, primitives or examples.
    #[doc(hidden)]
    pub fn new(
        detector: &str,
        severity: Severity,
        object: Option<&str>,
        message: impl Into<Message>,
    ) -> Self {
        let message = message.into();
        Self {
            detector: detector.into(),
            severity,
            object: object.map(String::from),
            count: 0,
            share: None,
            effect: 0.0,
            is_from_geometry: false,
            claim: None,
            partner: None,
            message: message.compose(),
            cause: message.cause,
            symptom: message.symptom,
            guesses: message.guesses,
            primitives: Vec::new(),
            examples: Vec::new(),
            worst: None,
            is_aggregate: false,
            follows: None,
            pixels: Vec::new(),
        }
    }

    /// The examples, led by the sample that the message speaks of.
    #[doc(hidden)]
    pub fn examples_to_show(&self) -> impl Iterator<Item = &Example> {
        self.worst.iter().chain(self.examples.iter().filter(|it| Some(**it) != self.worst))
    }

    /// What was seen: the message without its likely cause.
    pub fn symptom(&self) -> &str {
        self.symptom.trim_end()
    }

    /// What follows "Likely cause: " in the message: the text of the cause or, if that is not known,
    /// the detector's guesses.
    pub fn likely_cause(&self) -> Option<&str> {
        self.cause.as_ref().map(|cause| cause.text.as_str()).or(self.guesses.as_deref())
    }

    /// [`Self::symptom`] and [`Self::likely_cause`].
    #[doc(hidden)]
    pub fn symptom_and_cause(&self) -> (&str, Option<&str>) {
        (self.symptom(), self.likely_cause())
    }

    /// Whether its cause has this code.
    #[doc(hidden)]
    pub fn has_cause(&self, code: CauseCode) -> bool {
        self.cause.as_ref().is_some_and(|cause| cause.code == code.code)
    }

    /// Whether an experiment has confirmed its cause.
    #[doc(hidden)]
    pub fn is_tested(&self) -> bool {
        self.cause.as_ref().is_some_and(|cause| cause.tested)
    }

    /// Replaces the symptom and the cause.
    #[doc(hidden)]
    pub fn set_message(&mut self, message: Message) {
        self.message = message.compose();
        Message { symptom: self.symptom, cause: self.cause, guesses: self.guesses } = message;
    }

    /// Replaces the cause.
    #[doc(hidden)]
    pub fn set_cause(&mut self, why: Why) {
        self.set_message(Message::new(&self.symptom, why));
    }

    /// Makes a mere guess of the cause.
    #[doc(hidden)]
    pub fn doubt_cause(&mut self) {
        self.guesses = self.cause.take().map(|cause| cause.text).or(self.guesses.take());
    }
}

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The picture is wrong.
    Defect,
    /// The picture is right, but may not be what was meant.
    Advice,
}

impl Severity {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Defect => "defect",
            Self::Advice => "advice",
        }
    }
}
