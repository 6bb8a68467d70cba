//! Black regions whose paths share a fate.

use std::collections::BTreeMap;

use pathscope_events::{Event, Lobe, ObjectId, Pixel, Reason, Rgb};
use rustc_hash::FxHashSet;
use serde_derive::{Deserialize, Serialize};

use super::statistics::{Percent, luminance};
use crate::detector::{Rule, Verdict};
use crate::pixel_map::{PixelMap, neighbours};
use crate::story::{Step, Story};
use crate::tally::Tally;
use crate::{Example, Report, Stored};

/// A pixel is black below this share of the frame's mean.
const BLACK: f64 = 1e-3;
const SHARED: f64 = 0.9;
/// A region has at least so many pixels, and at least this share of the frame.
const FEWEST_PIXELS: usize = 6;
const SMALLEST_SHARE: f64 = 5e-4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct WhyBlack {
    pixels: PixelMap<Vote>,
    /// How often a path from a surface that no light faces ran into the back of each lamp.
    lamp_backs: BTreeMap<ObjectId, u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Fate {
    Back,
    ZeroAlbedo,
    DepthLimit,
    Blocked,
    Unlit,
}

/// The majority among a pixel's fates, by the vote of Boyer and Moore.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Vote {
    samples: u32,
    light: f32,
    /// `None` stands for all paths that have no fate to report.
    leader: Option<(Fate, ObjectId)>,
    /// The votes for the leader less those against it.
    lead: u32,
    /// A sample that has that fate, with its depth and its event.
    witness: [u32; 3],
}

impl Vote {
    fn merge(&mut self, other: Self) {
        let (samples, light) =
            (self.samples.saturating_add(other.samples), self.light + other.light);
        let lead = if self.leader == other.leader {
            self.lead.saturating_add(other.lead)
        } else {
            self.lead.abs_diff(other.lead)
        };
        let other_wins = self.samples == 0 || self.leader != other.leader && other.lead > self.lead;
        *self = Self { samples, light, lead, ..if other_wins { other } else { *self } };
    }
}

impl Rule for WhyBlack {
    fn observe(&mut self, story: &Story<'_>, _: &mut Report<'_>) {
        let (path, light) = (story.path, luminance(story.radiance()));
        let mut vote = Vote { samples: 1, light: light as f32, lead: 1, ..Vote::default() };
        if light == 0.0
            && let Some((fate, object, event)) = fate(story)
        {
            vote.leader = Some((fate, object));
            vote.witness = [path.sample(), path.depth_at(event), event as u32];
            if fate == Fate::Unlit
                && let Some((object, false)) = story.steps.iter().filter_map(Step::contact).nth(1)
            {
                *self.lamp_backs.entry(object).or_default() += 1;
            }
        }
        self.pixels.entry(path.pixel()).merge(vote);
    }

    fn merge(&mut self, later: Self) {
        self.pixels.merge(later.pixels, Vote::merge);
        for (object, count) in later.lamp_backs {
            *self.lamp_backs.entry(object).or_default() += count;
        }
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn conclude(self, verdict: &mut Verdict<'_>) {
        let header = verdict.header;
        let is_lamp = |object: ObjectId| {
            header.lights.iter().any(|light| light == header.object_name(object))
        };
        let lamp = self
            .lamp_backs
            .iter()
            .filter(|(object, _)| is_lamp(**object))
            .max_by_key(|(_, count)| **count);
        let mut by_cause = BTreeMap::<_, Vec<Pixel>>::new();
        for ((fate, object), pixels) in self.regions() {
            let object = lamp.filter(|_| fate == Fate::Unlit).map_or(object, |(lamp, _)| *lamp);
            by_cause.entry((fate, object)).or_default().extend(pixels);
        }
        // An object has one finding, so its largest cause goes first.
        let mut by_cause: Vec<_> = by_cause.into_iter().collect();
        by_cause.sort_by_key(|(_, pixels)| std::cmp::Reverse(pixels.len()));
        let frame = self.pixels.iter().count() as f64;
        for ((fate, object), pixels) in by_cause {
            let mut tally = Tally::default();
            for (pixel, vote) in
                pixels.iter().filter_map(|pixel| Some((*pixel, self.pixels.get(*pixel)?)))
            {
                let [sample, depth, event] = vote.witness;
                let example = Example { pixel, sample, depth, event: event as usize };
                verdict.count(&mut tally, example, vote.samples.midpoint(vote.lead).max(1));
            }
            let name = header.object_name(object);
            let (what, cause) = match fate {
                Fate::Back if is_lamp(object) => {
                    ("end on the back of the lamp", "a one-sided lamp faces the wrong way")
                }
                Fate::Back => (
                    "end on the back of",
                    "a one-sided surface faces the wrong way; flip it or make it two-sided",
                ),
                Fate::ZeroAlbedo => {
                    ("are absorbed by", "its albedo is zero, or a texture is missing")
                }
                Fate::DepthLimit => (
                    "reach the depth limit at",
                    "the limit is too low for the glass or mirrors in the way",
                ),
                Fate::Blocked => (
                    "have their light blocked by",
                    "it shuts the light out; shadow rays do not pass through glass",
                ),
                Fate::Unlit if is_lamp(object) => {
                    ("find only the back of the lamp", "a one-sided lamp faces the wrong way")
                }
                Fate::Unlit => (
                    "find no light that faces",
                    "every light is behind it, aimed elsewhere or black",
                ),
            };
            let share = Percent(pixels.len() as f64 / frame);
            let message = format!(
                "{share} of the picture is black, because its paths {what} {name:?}. Likely cause: {cause}."
            );
            verdict.add(Some(object), message, tally);
        }
    }
}

impl WhyBlack {
    /// The connected black regions whose paths share a fate.
    fn regions(&self) -> Vec<((Fate, ObjectId), Vec<Pixel>)> {
        let value = |vote: &Vote| f64::from(vote.light) / f64::from(vote.samples);
        let values =
            || self.pixels.iter().map(|(_, vote)| value(vote)).filter(|value| value.is_finite());
        let frame = values().count() as f64;
        let limit = BLACK * values().sum::<f64>() / frame;
        let black = |pixel: Pixel| self.pixels.get(pixel).filter(|vote| value(vote) <= limit);

        let (mut regions, mut done) = (Vec::new(), FxHashSet::default());
        for (start, vote) in self.pixels.iter().filter(|(_, vote)| value(vote) <= limit) {
            let Some(cause) = vote.leader.filter(|_| done.insert(start)) else { continue };
            let (mut region, mut next, mut inner) = (vec![start], 0, 0);
            let (mut samples, mut lead) = (0.0, 0.0);
            while let Some((pixel, vote)) =
                region.get(next).and_then(|pixel| Some((*pixel, black(*pixel)?)))
            {
                (samples, lead, next) =
                    (samples + f64::from(vote.samples), lead + f64::from(vote.lead), next + 1);
                let sides = &neighbours(pixel)[..4];
                inner += usize::from(sides.iter().all(|side| black(*side).is_some()));
                let is_alike =
                    |side: &&Pixel| black(**side).is_some_and(|vote| vote.leader == Some(cause));
                region.extend(sides.iter().filter(is_alike).filter(|side| done.insert(**side)));
            }
            // With few samples, a dim surface is black in specks, by chance.
            let is_solid =
                2 * inner >= region.len() || matches!(cause.0, Fate::Back | Fate::ZeroAlbedo);
            let is_large =
                region.len() >= FEWEST_PIXELS && region.len() as f64 >= SMALLEST_SHARE * frame;
            if is_solid && is_large && samples + lead >= 2.0 * SHARED * samples {
                regions.push((cause, region));
            }
        }
        regions
    }
}

/// Why a path carries no light, the object that is to blame, and the event that shows it.
fn fate(story: &Story<'_>) -> Option<(Fate, ObjectId, usize)> {
    // Mirrors and glass only pass on what lies beyond them.
    let passes = |step: &&Step<'_>| {
        step.boundary.is_some() || step.scatter.is_some_and(|s| s.lobe == Lobe::Specular)
    };
    let mut before = story.steps.iter().take_while(passes).filter_map(Step::object);
    let step = story.steps.iter().find(|step| !passes(step)).filter(|step| step.has_arrived())?;
    let mut shadow_rays = step.lighting().filter_map(|(index, event)| match event {
        Event::LightSample(sample) => Some((index, sample.blocker.flatten())),
        _ => None,
    });
    if let Some((index, blocker)) = shadow_rays.next() {
        return Some((Fate::Blocked, blocker?, index));
    }
    if step.scatter.is_some() {
        return Some((Fate::Unlit, step.object()?, step.arrival));
    }
    if story.ended_by(Reason::MaxDepth) {
        return Some((Fate::DepthLimit, before.next().or(step.object())?, story.end()));
    }
    let hit = step.surface.filter(|hit| {
        story.ended_by(Reason::Absorbed) && hit.albedo.is_none_or(|a| a == Rgb::ZERO)
    })?;
    let by_shading = hit
        .shading_normal
        .zip(step.direction)
        .map(|(normal, direction)| normal.dot(*direction) < 0.0);
    let is_front = by_shading.or(hit.front_face).unwrap_or(true);
    Some((if is_front { Fate::ZeroAlbedo } else { Fate::Back }, hit.object?, step.arrival))
}
