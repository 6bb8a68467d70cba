//! Laws of physics that the paths of any renderer must obey.
//!
//! The other detectors ask whether a path's events agree with each other. A law needs many paths,
//! and often several looks at them: first to learn a lamp's radiance or a glass's index, then to
//! hold each event to it. So a check keeps a [`Survey`], a fair sample of its paths, and each law
//! is a function of that.

pub(crate) mod aimed;
pub(crate) mod camera;
pub(crate) mod correlation;
pub(crate) mod directions;
pub(crate) mod fresnel;
pub(crate) mod geometry;
pub(crate) mod hits;
pub(crate) mod lambert;
mod lamp;
pub(crate) mod light_count;
pub(crate) mod light_pdf;
pub(crate) mod light_radiance;
pub(crate) mod light_size;
pub(crate) mod lobes;
pub(crate) mod media;
mod mis;
mod reservoir;
pub(crate) mod shadows;
mod shape;
pub(crate) mod snell;
mod statistics;
mod survey;
mod vertex;

use std::fmt::Display;
use std::sync::Arc;

use pathscope_events::ObjectId;

pub use geometry::{Model, ModelHit, ModelPoint};
pub(crate) use reservoir::PathReservoir;
pub(crate) use statistics::median;
pub(crate) use survey::Survey;

use crate::cause::{Message, Why};
use crate::detector::{AnyDetector, Conclusion, FindingSink, StatefulDetector};
use crate::finding::Example;
use crate::segmented_path::SegmentedPath;
use crate::tally::Tally;

/// A law that does not hold on an object.
pub(crate) struct Breach {
    object: Option<ObjectId>,
    message: Message,
    /// The events of the survey that break it, in the survey's order.
    evidence: Vec<Example>,
}

impl Breach {
    fn new(
        object: Option<ObjectId>,
        evidence: impl IntoIterator<Item = Example>,
        symptom: impl Display,
        why: Why,
    ) -> Self {
        Self { object, message: Message::new(symptom, why), evidence: Vec::from_iter(evidence) }
    }

    /// Counts the samples of the whole run, for which those of the survey stand.
    fn report(mut self, survey: &Survey<'_>, conclusion: &mut Conclusion<'_>) {
        self.evidence.sort_by_key(Example::place);
        self.evidence.dedup_by_key(|example| example.place());
        let mut tally = Tally::default();
        self.evidence.into_iter().for_each(|example| conclusion.count(&mut tally, example, 1));
        tally.count =
            (tally.count as f64 * conclusion.samples as f64 / survey.paths as f64).round() as u64;
        tally.otherwise_sound = tally.count;
        conclusion.add(self.object, self.message, tally);
    }
}

/// Gives the breaches, or why there is no verdict. Of several on one object, the first is reported.
type Judge = dyn Fn(&Survey<'_>) -> Result<Vec<Breach>, String> + Send + Sync;

#[derive(Clone)]
struct Law(Arc<Judge>);

/// The detector that reports the breaches of a law.
pub(crate) fn detector(judge: fn(&Survey<'_>) -> Vec<Breach>) -> Arc<dyn AnyDetector> {
    Arc::new(Law(Arc::new(move |survey| Ok(judge(survey)))))
}

/// The one that holds paths to a model of their scene.
pub(crate) fn with_model(model: Arc<dyn Model>) -> Arc<dyn AnyDetector> {
    Arc::new(Law(Arc::new(move |survey| geometry::judge(survey, &*model))))
}

impl StatefulDetector for Law {
    fn observe(&mut self, _: &SegmentedPath<'_>, _: &mut FindingSink<'_>) {}

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let survey = conclusion.survey;
        match self.0(survey) {
            Ok(breaches) => breaches.into_iter().for_each(|it| it.report(survey, conclusion)),
            Err(reason) => conclusion.skipped = Some(reason),
        }
    }
}
