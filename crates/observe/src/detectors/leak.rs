//! Paths that leave a scene which is said to be sealed.

use std::collections::BTreeMap;
use std::sync::Arc;

use pathscope_events::{DVec3, Event, ObjectId, Via};
use serde_derive::{Deserialize, Serialize};

use super::Request;
use super::statistics::{Percent, Triple, luminance};
use crate::detector::{Rule, Verdict};
use crate::story::{Step, Story};
use crate::{Report, Stored, Sum};

/// A straight part of a path.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// Where it starts.
    pub origin: DVec3,
    /// Its unit direction.
    pub direction: DVec3,
    /// Its length, which is infinite for the last.
    pub length: f64,
}

/// Where a path got out.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// The object that should have stopped it.
    pub object: ObjectId,
    /// The triangle beside the gap, or the one that was missed.
    pub primitive: u32,
    /// The nearest open edge. There is none if the ray went through the primitive.
    pub edge: Option<[DVec3; 2]>,
}

/// Whoever knows the geometry.
pub trait LeakFinder: Send + Sync {
    /// The gap through which a path got out, given its stretches from the last to the first.
    fn find(&self, backwards: &mut dyn Iterator<Item = Stretch>) -> Option<Gap>;
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Leak {
    #[serde(skip)]
    finder: Option<Arc<dyn LeakFinder>>,
    /// The luminance that came from outside, by the object blamed.
    entered: BTreeMap<Option<ObjectId>, Sum>,
    all_light: Sum,
}

impl Leak {
    pub fn new(request: &Request<'_>) -> Self {
        Self {
            finder: request.leak_finder.clone(),
            entered: BTreeMap::new(),
            all_light: Sum::default(),
        }
    }

    /// The gap of a ray to infinity that follows these steps.
    fn gap(
        &self,
        steps: &[Step<'_>],
        origin: Option<&DVec3>,
        direction: Option<&DVec3>,
    ) -> Option<Gap> {
        let last = Stretch { origin: *origin?, direction: *direction?, length: f64::INFINITY };
        let stretch = |step: &Step<'_>| {
            let (origin, direction) = (*step.origin?, *step.direction?);
            Some(Stretch { origin, direction, length: origin.distance(*step.position()?) })
        };
        self.finder
            .as_ref()?
            .find(&mut [last].into_iter().chain(steps.iter().rev().map_while(stretch)))
    }
}

impl Rule for Leak {
    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>) {
        let steps = &story.steps;
        let escape = story
            .escape()
            .map(|last| self.gap(&steps[..steps.len() - 1], last.origin, last.direction));
        self.all_light += luminance(story.radiance());
        for (index, step) in steps.iter().enumerate() {
            let mut shadow_gap = None;
            for (_, event) in step.lighting() {
                match event {
                    Event::LightSample(sample) => {
                        let got_out = sample.position.is_none()
                            && sample.direction.is_some()
                            && sample.blocker == Some(None);
                        shadow_gap = got_out.then(|| {
                            self.gap(&steps[..=index], step.position(), sample.direction.as_ref())
                        });
                    }
                    Event::Contribution(light) => {
                        let gap = if light.via == Some(Via::LightSample) {
                            shadow_gap
                        } else {
                            escape.filter(|_| !step.has_arrived())
                        };
                        if let (Some(gap), Some(radiance)) = (gap, light.radiance) {
                            *self.entered.entry(gap.map(|gap| gap.object)).or_default() +=
                                luminance(radiance);
                        }
                    }
                    _ => {}
                }
            }
        }
        let Some(gap) = escape else { return };
        let Some(Gap { object, primitive, edge }) = gap else {
            let message = "A path left the scene. Likely cause: a gap between walls, or a ray that missed a face.";
            return report.flag(None, story.end(), message);
        };
        let name = story.header().object_name(object);
        let mut flag = |message: std::fmt::Arguments<'_>| {
            report.flag_primitive(object, primitive, story.end(), message)
        };
        match edge.map(|ends| ends.map(Triple)) {
            Some([from, to]) => flag(format_args!(
                "A path left the scene. The nearest open edge is that of {name:?} from {from} to {to}. \
                 Likely cause: a crack or a missing face there."
            )),
            None => flag(format_args!(
                "A path left the scene straight through primitive {primitive} of {name:?}. Likely cause: the \
                 intersection test is not watertight, or ignores near hits."
            )),
        }
    }

    fn merge(&mut self, later: Self) {
        self.all_light.merge(&later.all_light);
        for (object, light) in later.entered {
            self.entered.entry(object).or_default().merge(&light);
        }
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn conclude(self, verdict: &mut Verdict<'_>) {
        let all_light = self.all_light.value();
        for (object, tally) in verdict.counts.flagged.iter_mut().filter(|_| all_light > 0.0) {
            let share = Percent(self.entered.get(object).map_or(0.0, Sum::value) / all_light);
            let cause = tally.message.rfind("Likely cause").unwrap_or(0);
            tally
                .message
                .insert_str(cause, &format!("{share} of the picture's light enters there. "));
        }
    }
}
