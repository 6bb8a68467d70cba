//! Objects that no path touched, and lights that lit nothing.

use pathscope_events::flat::{Arrival, Lanes, Light, ROWS, each};
use pathscope_events::{Event, Header, LightId, Lobe, ObjectId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cause::{Message, Why};
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::names;
use crate::screen::{ByRow, Screen, screens_itself};
use crate::segmented_path::SegmentedPath;
use crate::stored::{self, Measurements};
use crate::sum::add_count;

/// The detector `unseen`.
#[derive(Clone, Default)]
pub struct Unseen {
    touched: FxHashSet<ObjectId>,
    lit: FxHashSet<LightId>,
    /// How often each object, or none, blocked each light, until that light is known to reach something.
    blocked: FxHashMap<(LightId, Option<ObjectId>), u64>,
    /// Whether any path scattered where lights can be sampled.
    could_sample_lights: bool,
    /// Some of the objects and of the lights that are in those sets, by the low bits of their ids.
    recent: [ByRow<Option<u32>>; 2],
}

impl StatefulDetector for Unseen {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, _: &mut FindingSink<'_>) {
        for step in &path.steps {
            self.touched.extend(step.object());
            self.could_sample_lights |= step.scatter.is_some_and(|it| it.lobe != Lobe::Specular);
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
        self.could_sample_lights |= later.could_sample_lights;
        for (pair, count) in
            later.blocked.into_iter().filter(|((light, _), _)| !self.lit.contains(light))
        {
            add_count(self.blocked.entry(pair).or_default(), count);
        }
    }

    fn store(&self) -> Option<Measurements> {
        Some(Measurements::Unseen(stored::Unseen {
            touched: self.touched.iter().copied().collect(),
            lit: self.lit.iter().copied().collect(),
            blocked: self.blocked.clone().into_iter().collect(),
            could_sample_lights: self.could_sample_lights,
        }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::Unseen(stored) = stored else { return None };
        *self = Self {
            touched: stored.touched.into_iter().collect(),
            lit: stored.lit.into_iter().collect(),
            blocked: stored.blocked.into_iter().collect(),
            could_sample_lights: stored.could_sample_lights,
            ..Self::default()
        };
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let header = conclusion.header;
        let mut worst_blockers = FxHashMap::default();
        for (&(light, object), &count) in &self.blocked {
            let worst = worst_blockers.entry(light).or_insert((count, object));
            *worst = (count, object).max(*worst);
        }
        for (id, lamp) in self.lights(header).filter(|(id, _)| !self.lit.contains(id)) {
            let message = match worst_blockers.get(&id) {
                Some((_, None)) => Message::new(
                    "This light lit nothing, though shadow rays got to it.",
                    causes::TOO_DENSE.because(
                        "a medium absorbs all of it, as an endless one does with a sky or a sun",
                    ),
                ),
                Some((_, Some(blocker))) => Message::new(
                    format_args!(
                        "This light lit nothing: every shadow ray to it was blocked, most often by {:?}.",
                        header.object_name(*blocker)
                    ),
                    causes::BLOCKED.because("it is shut in or shut out"),
                ),
                None => {
                    // Otherwise the surfaces may be to blame: mirrors, or normals that face away.
                    let is_sure = lamp.is_some() && self.could_sample_lights;
                    let text = "it faces away from all that the camera sees, or it is black";
                    let why =
                        if is_sure { causes::FACING_AWAY.because(text) } else { Why::guess(text) };
                    Message::new("This light lit nothing, and no shadow ray was aimed at it.", why)
                }
            };
            match lamp {
                Some(lamp) => conclusion.confirm(Some(lamp), message),
                None if conclusion.only.is_empty() => {
                    conclusion.others.push((header.light_name(id).into(), message));
                }
                None => {}
            }
        }
        for object in self.untouched(header) {
            conclusion.confirm(Some(object), "No path touched it.".into());
        }
    }
}

impl Unseen {
    /// The objects that no path touched, but for lamps, which are judged by their light.
    pub fn untouched(&self, header: &Header) -> Vec<ObjectId> {
        let lamps: FxHashSet<_> = self.lights(header).filter_map(|(_, lamp)| lamp).collect();
        let objects = (0..header.objects.len() as u32).map(ObjectId);
        objects.filter(|id| !self.touched.contains(id) && !lamps.contains(id)).collect()
    }

    /// The lights that can be judged, each with its object if it is a lamp.
    fn lights(&self, header: &Header) -> impl Iterator<Item = (LightId, Option<ObjectId>)> {
        // Another renderer may name its lights on shadow rays alone.
        let knows_lit = header.all_fields || !self.lit.is_empty();
        let objects = names::object_ids(header);
        let lights = (0..).map(LightId).zip(&header.lights).filter(move |_| knows_lit);
        lights.map(move |(id, name)| (id, objects.get(&**name).copied()))
    }
}

impl Screen for Unseen {
    fn arrival(&mut self, _: &Header, _: usize, it: &Arrival<'_>) -> Lanes {
        let new = each(it.lanes)
            .map(|lane| it.objects[lane])
            .filter(|id| is_new(&mut self.recent[0], *id));
        new.for_each(|id| _ = self.touched.insert(ObjectId(id)));
        0
    }

    fn light(&mut self, _: usize, it: &Light<'_>) -> Lanes {
        let new = each(it.lanes)
            .map(|lane| it.lights[lane])
            .filter(|id| is_new(&mut self.recent[1], id.0));
        new.for_each(|id| _ = self.lit.insert(id));
        0
    }
}

#[inline(always)]
fn is_new(recent: &mut ByRow<Option<u32>>, id: u32) -> bool {
    recent.lanes(id as usize % ROWS)[0].replace(id) != Some(id)
}
