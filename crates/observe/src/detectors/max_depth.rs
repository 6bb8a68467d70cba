//! A limit on depth or on steps that cuts off light.

use pathscope_events::Reason;
use pathscope_events::flat::{Departure, Lanes};

use crate::cause::Message;
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::numbers::Percent;
use crate::screen::{Screen, screens_itself};
use crate::segmented_path::{SegmentedPath, Step};
use crate::stored::{self, Measurements};
use crate::sum::Sum;

/// A path with less throughput than this is not missed.
const FAINT: f64 = 0.01;
/// A path with more is missed even if it is one in a thousand, as inside a piece of glass.
const STRONG: f64 = 0.5;

#[derive(Clone, Default)]
pub(super) struct MaxDepth {
    lost: Sum,
    strong_paths: f64,
    depth: u32,
}

impl StatefulDetector for MaxDepth {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        if path.ended_by(Reason::StepLimit) {
            let why = causes::STEP_LIMIT
                .because("a medium that is very dense for its size, or very many layers");
            let object = path.steps.iter().rev().find_map(Step::object);
            sink.blame(
                object,
                path.end(),
                "The renderer gave up on a path, whose light is lost.",
                why,
            );
        }
        let Some(last) =
            path.steps_in_statistics().last().filter(|_| path.ended_by(Reason::MaxDepth))
        else {
            return;
        };
        let throughput = last.bounce.and_then(|bounce| bounce.throughput).filter(|t| t.is_finite());
        let Some(throughput) = throughput.map(|t| t.max_element()).filter(|t| *t > FAINT) else {
            return;
        };
        self.lost += throughput * f64::from(path.weight);
        self.strong_paths +=
            f64::from(u32::from(throughput > STRONG && is_clear(path)) * path.weight);
        self.depth = path.depth_at(path.end());
        sink.suspect(None, path.end());
    }

    fn merge(&mut self, later: Self) {
        self.lost.merge(&later.lost);
        self.strong_paths += later.strong_paths;
        self.depth = self.depth.max(later.depth);
    }

    fn store(&self) -> Option<Measurements> {
        let (lost, strong_paths, depth) = ((&self.lost).into(), self.strong_paths, self.depth);
        Some(Measurements::MaxDepth(stored::MaxDepth { lost, strong_paths, depth }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::MaxDepth(stored) = stored else { return None };
        *self = Self {
            lost: stored.lost.into(),
            strong_paths: stored.strong_paths,
            depth: stored.depth,
        };
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let (samples, lost) = (conclusion.samples as f64, self.lost.value());
        if lost > 0.01 * samples || self.strong_paths > 0.001 * samples {
            // Events do not say which limit it was, and one on a kind of scatter ends paths at any depth.
            let symptom = format!(
                "A limit cuts off paths after {} scatters or fewer. They still carry {} of the camera's \
                 throughput, so the picture is too dark.",
                self.depth,
                Percent(lost / samples)
            );
            let why = causes::DEPTH_TOO_LOW.because(
                "the limit on all scatters (Pathscope's render.max_depth) or on one kind \
                 (render.max_diffuse, max_glossy, max_transmission or max_medium) is too low for \
                 glass, media or bright walls",
            );
            conclusion.confirm(None, Message::new(symptom, why));
        }
    }
}

/// Whether the throughput is the path's own, and not what roulette made of it.
fn is_clear(path: &SegmentedPath<'_>) -> bool {
    path.steps.iter().filter_map(|step| step.roulette?.survival).product::<f64>() > STRONG
}

impl Screen for MaxDepth {
    fn departure(&mut self, _: usize, departure: &Departure<'_>) -> Lanes {
        departure.is_truncated
    }
}
