//! Paths that leave a scene which is said to be sealed.

use std::collections::BTreeMap;
use std::sync::Arc;

use pathscope_events::{DVec3, Event, ObjectId, Via, luminance};

use crate::cause::Why;
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::numbers::{Percent, Triple};
use crate::segmented_path::{SegmentedPath, Step};
use crate::stored::{self, Measurements};
use crate::sum::Sum;

/// A straight part of a path.
#[derive(Clone, Copy, Debug)]
pub struct RaySegment {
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

type FindGap = dyn Fn(&mut dyn Iterator<Item = RaySegment>) -> Option<Gap> + Send + Sync;

/// The detector `leak`. By default it knows no geometry, and blames no object.
#[derive(Clone, Default)]
pub struct Leak {
    find_gap: Option<Arc<FindGap>>,
    /// The luminance that came from outside, by the object blamed.
    entered: BTreeMap<Option<ObjectId>, Sum>,
    all_light: Sum,
}

impl Leak {
    /// One that can find the gap through which a path got out, given the path's segments from the
    /// last to the first.
    pub fn locating(
        find_gap: impl Fn(&mut dyn Iterator<Item = RaySegment>) -> Option<Gap> + Send + Sync + 'static,
    ) -> Self {
        Self { find_gap: Some(Arc::new(find_gap)), ..Self::default() }
    }

    /// The gap of a ray to infinity that follows these steps.
    fn gap(
        &self,
        steps: &[Step<'_>],
        origin: Option<&DVec3>,
        direction: Option<&DVec3>,
    ) -> Option<Gap> {
        let last = RaySegment { origin: *origin?, direction: *direction?, length: f64::INFINITY };
        let segment = |step: &Step<'_>| {
            let (origin, direction) = (*step.origin?, *step.direction?);
            Some(RaySegment { origin, direction, length: origin.distance(*step.position()?) })
        };
        self.find_gap.as_ref()?(
            &mut [last].into_iter().chain(steps.iter().rev().map_while(segment)),
        )
    }
}

impl StatefulDetector for Leak {
    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        let steps = &path.steps;
        let escape = path
            .escape()
            .map(|last| self.gap(&steps[..steps.len() - 1], last.origin, last.direction));
        self.all_light += luminance(path.value_or_sum());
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
            let why = Why::guess("a gap between walls, or a ray that missed a face");
            return sink.blame(None, path.end(), "A path left the scene.", why);
        };
        let name = path.header().object_name(object);
        let mut blame = |symptom: std::fmt::Arguments<'_>, why| {
            sink.blame_primitive((object, primitive), path.end(), symptom, why);
        };
        match edge.map(|ends| ends.map(Triple)) {
            Some([from, to]) => blame(
                format_args!(
                    "A path left the scene. The nearest open edge is that of {name:?} from {from} to {to}."
                ),
                causes::HOLE.because("a crack or a missing face there"),
            ),
            None => blame(
                format_args!(
                    "A path left the scene straight through primitive {primitive} of {name:?}."
                ),
                causes::MISSED_HIT
                    .because("the intersection test is not watertight, or ignores near hits"),
            ),
        }
    }

    fn merge(&mut self, later: Self) {
        self.all_light.merge(&later.all_light);
        for (object, light) in later.entered {
            self.entered.entry(object).or_default().merge(&light);
        }
    }

    fn store(&self) -> Option<Measurements> {
        let entered = self.entered.iter().map(|(object, light)| (*object, light.into())).collect();
        Some(Measurements::Leak(stored::Leak { entered, all_light: (&self.all_light).into() }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::Leak(stored) = stored else { return None };
        self.entered =
            stored.entered.into_iter().map(|(object, light)| (object, light.into())).collect();
        self.all_light = stored.all_light.into();
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let all_light = self.all_light.value();
        for (object, tally) in conclusion.counts.flagged.iter_mut().filter(|_| all_light > 0.0) {
            let share = Percent(self.entered.get(object).map_or(0.0, Sum::value) / all_light);
            tally.message.symptom += &format!(" {share} of the picture's light enters there.");
        }
    }
}
