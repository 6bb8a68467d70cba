//! Laws of physics that the paths of any renderer must obey.
//!
//! The other detectors ask whether a path's events agree with each other. A law needs many paths,
//! and often several looks at them: first to learn a lamp's radiance or a glass's index, then to
//! hold each event to it. So a check keeps a [`Survey`], a fair sample of its paths, and each law
//! is a function of that.

pub(crate) mod aimed;
mod breach;
pub(crate) mod camera;
mod comparison;
pub(crate) mod correlation;
mod diffuse;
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
mod missed;
mod model;
mod node;
mod reservoir;
mod retrace;
pub(crate) mod shadows;
mod shape;
pub(crate) mod snell;
mod sorted_paths;
mod statistics;
mod survey;
mod vertex;

use std::any::Any;
use std::sync::Arc;

use breach::Breach;
pub use model::{Model, ModelHit, ModelPoint};
pub(crate) use reservoir::PathReservoir;
pub(crate) use statistics::median;
pub(crate) use survey::Survey;

use crate::detector::{AnyDetector, Conclusion, FindingSink, StatefulDetector};
use crate::screen::{Screen, screens_itself};
use crate::segmented_path::SegmentedPath;

/// The breaches, or why there is no verdict. Of several on one object, the first is reported.
type Verdict = Result<Vec<Breach>, String>;

#[derive(Clone)]
struct Law {
    judge: Arc<dyn Fn(&Survey<'_>) -> Verdict + Send + Sync>,
    verdict: Verdict,
}

impl Law {
    fn detector(judge: impl Fn(&Survey<'_>) -> Verdict + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self { judge: Arc::new(judge), verdict: Ok(Vec::new()) })
    }
}

/// The detector that reports the breaches of a law.
pub(crate) fn detector(judge: fn(&Survey<'_>) -> Vec<Breach>) -> Arc<dyn AnyDetector> {
    Law::detector(move |survey| Ok(judge(survey)))
}

/// The one that holds paths to a model of their scene.
pub(crate) fn with_model(model: Arc<dyn Model>) -> Arc<dyn AnyDetector> {
    Law::detector(move |survey| geometry::judge(survey, &*model))
}

/// Lets those of these detectors that are laws reach their verdicts, on all cores.
pub(crate) fn judge<'a>(
    detectors: impl Iterator<Item = &'a mut dyn AnyDetector>,
    survey: &Survey<'_>,
) {
    rayon::in_place_scope(|scope| {
        for law in detectors.filter_map(|it| (it as &mut dyn Any).downcast_mut::<Law>()) {
            scope.spawn(|_| law.verdict = (law.judge)(survey));
        }
    });
}

impl StatefulDetector for Law {
    screens_itself!();

    fn observe(&mut self, _: &SegmentedPath<'_>, _: &mut FindingSink<'_>) {}

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        match self.verdict.clone() {
            Ok(breaches) => breaches.into_iter().for_each(|it| it.report(conclusion)),
            Err(reason) => conclusion.skipped = Some(reason),
        }
    }
}

impl Screen for Law {}
