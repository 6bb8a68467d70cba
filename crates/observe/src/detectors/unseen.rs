//! Objects that no path touched, and lights that lit nothing.

use pathscope_events::{Event, LightId, ObjectId};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_derive::{Deserialize, Serialize};

use crate::detector::{Rule, Verdict};
use crate::story::Story;
use crate::{Report, Stored};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Unseen {
    touched: FxHashSet<ObjectId>,
    lit: FxHashSet<LightId>,
    /// How often each object, or none, blocked each light, until that light is known to reach something.
    blocked: FxHashMap<(LightId, Option<ObjectId>), u64>,
}

impl Rule for Unseen {
    fn observe(&mut self, story: &Story<'_>, _: &mut Report<'_>) {
        for step in &story.steps {
            self.touched.extend(step.object());
            for (_, event) in step.lighting() {
                match event {
                    Event::Contribution(contribution) => self.lit.extend(contribution.light),
                    Event::LightSample(sample) => {
                        let pair = sample.light.zip(sample.blocker);
                        if let Some(pair) = pair.filter(|(light, _)| !self.lit.contains(light)) {
                            *self.blocked.entry(pair).or_default() += 1;
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    fn merge(&mut self, later: Self) {
        self.touched.extend(later.touched);
        self.lit.extend(later.lit);
        for (pair, count) in
            later.blocked.into_iter().filter(|((light, _), _)| !self.lit.contains(light))
        {
            *self.blocked.entry(pair).or_default() += count;
        }
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn conclude(self, verdict: &mut Verdict<'_>) {
        let header = verdict.header;
        let objects: FxHashMap<&str, ObjectId> =
            (0..).zip(&header.objects).map(|(id, object)| (&*object.name, ObjectId(id))).collect();
        let mut worst_blockers = FxHashMap::default();
        for (&(light, object), &count) in &self.blocked {
            let worst = worst_blockers.entry(light).or_insert((count, object));
            *worst = (count, object).max(*worst);
        }
        let mut seen = self.touched;
        // Another renderer may name its lights on shadow rays alone.
        let knows_lit = header.all_fields || !self.lit.is_empty();
        for (id, name) in (0..).map(LightId).zip(&header.lights).filter(|_| knows_lit) {
            let lamp = objects.get(&**name).copied();
            if self.lit.contains(&id) {
                seen.extend(lamp);
                continue;
            }
            let message = match worst_blockers.get(&id) {
                Some((_, None)) => "This light lit nothing, though shadow rays got to it. Likely cause: a \
                    medium absorbs all of it, as an endless one does with a sky or a sun."
                    .into(),
                Some((_, Some(blocker))) => format!(
                    "This light lit nothing: every shadow ray to it was blocked, most often by {:?}. Likely cause: \
                     it is shut in or shut out.",
                    header.object_name(*blocker)
                ),
                None => "This light lit nothing, and no shadow ray was aimed at it. Likely cause: it faces away \
                    from all that the camera sees, or it is black."
                    .into(),
            };
            match lamp {
                Some(lamp) => verdict.confirm(Some(lamp), message),
                None => {
                    verdict.others.extend(verdict.only.is_empty().then(|| (name.clone(), message)))
                }
            }
        }
        for object in (0..header.objects.len() as u32).map(ObjectId).filter(|id| !seen.contains(id))
        {
            verdict.confirm(Some(object), UNTOUCHED.into());
        }
    }
}

/// How the message on an untouched object starts. Whoever has the geometry can add why.
pub const UNTOUCHED: &str = "No path touched it.";
