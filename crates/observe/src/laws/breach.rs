//! A law's verdict against an object.

use std::fmt::Display;

use pathscope_events::ObjectId;

use crate::cause::{Message, Why};
use crate::detector::Conclusion;
use crate::example::Example;
use crate::tally::Tally;

/// A law that does not hold on an object.
#[derive(Clone)]
pub(crate) struct Breach {
    object: Option<ObjectId>,
    message: Message,
    /// The events of the survey that break it, in the survey's order.
    evidence: Vec<Example>,
}

impl Breach {
    pub(super) fn new(
        object: Option<ObjectId>,
        evidence: impl IntoIterator<Item = Example>,
        symptom: impl Display,
        why: Why,
    ) -> Self {
        Self { object, message: Message::new(symptom, why), evidence: Vec::from_iter(evidence) }
    }

    /// Counts the samples of the whole run, for which those of the survey stand.
    pub(super) fn report(mut self, conclusion: &mut Conclusion<'_>) {
        self.evidence.sort_by_key(Example::place);
        self.evidence.dedup_by_key(|example| example.place());
        let mut tally = Tally::default();
        self.evidence.into_iter().for_each(|example| conclusion.count(&mut tally, example, 1));
        tally.count = (tally.count as f64 * conclusion.samples as f64
            / conclusion.surveyed_samples as f64)
            .round() as u64;
        tally.otherwise_sound = tally.count;
        conclusion.add(self.object, self.message, tally);
    }
}
