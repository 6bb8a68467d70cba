//! A depth limit that cuts off light.

use pathscope_events::Reason;
use serde_derive::{Deserialize, Serialize};

use super::statistics::Percent;
use crate::detector::{Rule, Verdict};
use crate::story::Story;
use crate::{Report, Stored, Sum};

/// A path with less throughput than this is not missed.
const FAINT: f64 = 0.01;
/// A path with more is missed even if it is one in a thousand, as inside a piece of glass.
const STRONG: f64 = 0.5;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct MaxDepth {
    lost: Sum,
    strong_paths: f64,
    depth: u32,
}

impl Rule for MaxDepth {
    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>) {
        let Some(last) = story.steps.last().filter(|_| story.ended_by(Reason::MaxDepth)) else {
            return;
        };
        let throughput = last.bounce.and_then(|bounce| bounce.throughput).filter(|t| t.is_finite());
        let Some(throughput) = throughput.map(|t| t.max_element()).filter(|t| *t > FAINT) else {
            return;
        };
        self.lost += throughput;
        self.strong_paths += f64::from(u8::from(throughput > STRONG && is_clear(story)));
        self.depth = story.path.depth_at(story.end());
        report.suspect(None, story.end());
    }

    fn merge(&mut self, later: Self) {
        self.lost.merge(&later.lost);
        self.strong_paths += later.strong_paths;
        self.depth = self.depth.max(later.depth);
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn conclude(self, verdict: &mut Verdict<'_>) {
        let (samples, lost) = (verdict.samples as f64, self.lost.value());
        if lost > 0.01 * samples || self.strong_paths > 0.001 * samples {
            verdict.confirm(None, format!(
                "The limit of {} scatters cuts off paths that still carry {} of the camera's throughput, so \
                 the picture is too dark. Likely cause: the limit is too low for glass, media or bright walls.",
                self.depth, Percent(lost / samples)
            ));
        }
    }
}

/// Whether the throughput is the path's own, and not what roulette made of it.
fn is_clear(story: &Story<'_>) -> bool {
    story.steps.iter().filter_map(|step| step.roulette?.survival).product::<f64>() > STRONG
}
