//! Shading normals that face away from rays which their surface faces.

use pathscope_events::ObjectId;
use rustc_hash::FxHashMap;
use serde_derive::{Deserialize, Serialize};

use super::statistics::Percent;
use crate::detector::{Rule, Verdict};
use crate::story::Story;
use crate::{Report, Stored};

const LIMIT: f64 = 0.01;
const FEWEST_DISAGREEMENTS: u64 = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ShadingNormal {
    /// The hits, and those in which the normals disagree.
    hits: FxHashMap<Option<ObjectId>, [u64; 2]>,
}

impl Rule for ShadingNormal {
    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>) {
        for step in &story.steps {
            let Some((hit, direction)) = step.surface.zip(step.direction) else { continue };
            let Some((normal, shading_normal)) = hit.normal.zip(hit.shading_normal) else {
                continue;
            };
            let counts = self.hits.entry(hit.object).or_default();
            counts[0] += 1;
            if direction.dot(normal) * direction.dot(shading_normal) < 0.0 {
                counts[1] += 1;
                report.suspect(hit.object, step.arrival);
            }
        }
    }

    fn merge(&mut self, later: Self) {
        for (object, [hits, disagreements]) in later.hits {
            let counts = self.hits.entry(object).or_default();
            *counts = [counts[0] + hits, counts[1] + disagreements];
        }
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn conclude(self, verdict: &mut Verdict<'_>) {
        for (object, [hits, disagreements]) in self.hits {
            let share = disagreements as f64 / hits as f64;
            let cause = if share > 0.5 {
                "the stored normals point the other way than the winding"
            } else {
                "normals are smoothed across sharp edges or a coarse mesh, or a normal map is too strong"
            };
            if share > LIMIT && disagreements >= FEWEST_DISAGREEMENTS {
                verdict.confirm(object, format!(
                    "In {} of the hits, the shading normal and the geometric one disagree about which side \
                     was hit. Likely cause: {cause}.",
                    Percent(share)
                ));
            }
        }
    }
}
