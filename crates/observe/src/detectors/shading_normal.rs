//! Shading normals that face away from rays which their surface faces.

use pathscope_events::ObjectId;
use rustc_hash::FxHashMap;

use crate::cause::Message;
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::numbers::Percent;
use crate::screen::{Screen, screens_itself};
use crate::segmented_path::SegmentedPath;
use crate::stored::{self, Measurements};
use crate::sum::add_count;

const LIMIT: f64 = 0.01;
const FEWEST_DISAGREEMENTS: u64 = 16;

#[derive(Clone, Default)]
pub(super) struct ShadingNormal {
    /// The hits, and those in which the normals disagree.
    hits: FxHashMap<Option<ObjectId>, [u64; 2]>,
}

impl StatefulDetector for ShadingNormal {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        for step in path.steps_in_statistics() {
            let Some((hit, direction)) = step.surface.zip(step.direction) else { continue };
            let Some((normal, shading_normal)) = hit.normal.zip(hit.shading_normal) else {
                continue;
            };
            let counts = self.hits.entry(hit.object).or_default();
            counts[0] += 1;
            if direction.dot(normal) * direction.dot(shading_normal) < 0.0 {
                counts[1] += 1;
                sink.suspect(hit.object, step.arrival);
            }
        }
    }

    fn merge(&mut self, later: Self) {
        for (object, [hits, disagreements]) in later.hits {
            let counts = self.hits.entry(object).or_default();
            add_count(&mut counts[0], hits);
            add_count(&mut counts[1], disagreements);
        }
    }

    fn store(&self) -> Option<Measurements> {
        let hits = self.hits.clone().into_iter().collect();
        Some(Measurements::ShadingNormal(stored::ShadingNormal { hits }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::ShadingNormal(stored) = stored else { return None };
        self.hits = stored.hits.into_iter().collect();
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        for (&object, &[hits, disagreements]) in &self.hits {
            let share = disagreements as f64 / hits as f64;
            let why = if share > 0.5 {
                causes::FLIPPED.because("the stored normals point the other way than the winding")
            } else {
                causes::SMOOTHED.because(
                    "normals are smoothed across sharp edges or a coarse mesh, or a normal map is too strong",
                )
            };
            if share > LIMIT && disagreements >= FEWEST_DISAGREEMENTS {
                let symptom = format!(
                    "In {} of the hits, the shading normal and the geometric one disagree about which side \
                     was hit.",
                    Percent(share)
                );
                conclusion.confirm(object, Message::new(symptom, why));
            }
        }
    }
}

impl Screen for ShadingNormal {}
