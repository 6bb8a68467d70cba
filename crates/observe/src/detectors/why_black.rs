//! Black regions whose paths end in the same way.

use std::collections::BTreeMap;

use pathscope_events::flat::Skimmed;
use pathscope_events::{Event, Lobe, ObjectId, ObjectInfo, Path, Pixel, Reason, Rgb, luminance};
use rustc_hash::FxHashSet;

use crate::cause::{Message, Why};
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::example::Example;
use crate::numbers::Percent;
use crate::pixel_map::{PixelMap, neighbours};
use crate::screen::{Screen, screens_itself};
use crate::segmented_path::{SegmentedPath, Step, StepBuffer};
use crate::stored::{self, Measurements, stored_as};
use crate::sum::add_count;
use crate::tally::Tally;

/// A pixel is black below this share of the frame's mean.
const BLACK: f64 = 1e-3;
const SHARED: f64 = 0.9;
/// A region has at least so many pixels, and at least this share of the frame.
const FEWEST_PIXELS: usize = 6;
const SMALLEST_SHARE: f64 = 5e-4;

#[derive(Clone, Default)]
pub(super) struct WhyBlack {
    pixels: PixelMap<Vote>,
    /// How often a path from a surface that no light faces ran into the back of each lamp.
    lamp_backs: BTreeMap<ObjectId, u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Darkness {
    Back,
    ZeroAlbedo,
    DepthLimit,
    Blocked,
    Unlit,
}

stored_as!(Darkness <=> Darkness: Back, ZeroAlbedo, DepthLimit, Blocked, Unlit);

/// The majority among a pixel's reasons, by the vote of Boyer and Moore.
#[derive(Clone, Copy, Default, PartialEq)]
struct Vote {
    samples: u32,
    light: f32,
    /// `None` stands for all paths that have no reason to report.
    leader: Option<(Darkness, ObjectId)>,
    /// The votes for the leader less those against it.
    lead: u32,
    /// A sample that has that reason, with its depth and its event.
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

impl StatefulDetector for WhyBlack {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, _: &mut FindingSink<'_>) {
        let light = luminance(path.value_or_sum());
        let mut vote = Vote { samples: 1, light: light as f32, lead: 1, ..Vote::default() };
        if light == 0.0
            && let Some((darkness, object, event)) = darkness(path)
        {
            vote.leader = Some((darkness, object));
            vote.witness = [path.sample(), path.depth_at(event), event as u32];
            let later = path.steps.iter().filter(|step| step.arrival > event);
            if darkness == Darkness::Unlit
                && let Some((object, false)) = later.filter_map(Step::contact).next()
            {
                *self.lamp_backs.entry(object).or_default() += 1;
            }
        }
        self.pixels.entry(path.pixel()).merge(vote);
    }

    fn merge(&mut self, later: Self) {
        self.pixels.merge(later.pixels, Vote::merge);
        for (object, count) in later.lamp_backs {
            add_count(self.lamp_backs.entry(object).or_default(), count);
        }
    }

    fn store(&self) -> Option<Measurements> {
        let pixels = self.pixels.store(|&Vote { samples, light, leader, lead, witness }| {
            let leader = leader.map(|(darkness, object)| (darkness.into(), object));
            stored::Vote { samples, light, leader, lead, witness }
        });
        Some(Measurements::WhyBlack(stored::WhyBlack {
            pixels,
            lamp_backs: self.lamp_backs.clone(),
        }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::WhyBlack(stored) = stored else { return None };
        self.pixels = PixelMap::load(
            stored.pixels,
            |stored::Vote { samples, light, leader, lead, witness }| {
                let leader = leader.map(|(darkness, object)| (darkness.into(), object));
                Vote { samples, light, leader, lead, witness }
            },
        );
        self.lamp_backs = stored.lamp_backs;
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let header = conclusion.header;
        let lights: FxHashSet<_> = header.lights.iter().map(String::as_str).collect();
        let is_lamp = |object: ObjectId| lights.contains(header.object_name(object));
        let lamp = self
            .lamp_backs
            .iter()
            .filter(|(object, _)| is_lamp(**object))
            .max_by_key(|(_, count)| **count);
        let mut by_cause = BTreeMap::<_, Vec<Pixel>>::new();
        for ((darkness, object), pixels) in self.regions() {
            let object =
                lamp.filter(|_| darkness == Darkness::Unlit).map_or(object, |(lamp, _)| *lamp);
            by_cause.entry((darkness, object)).or_default().extend(pixels);
        }
        // An object has one finding, so its largest cause goes first.
        let mut by_cause: Vec<_> = by_cause.into_iter().collect();
        by_cause.sort_by_key(|(_, pixels)| std::cmp::Reverse(pixels.len()));
        let frame = self.pixels.iter().count() as f64;
        for ((darkness, object), pixels) in by_cause {
            let mut tally = Tally::default();
            for (pixel, vote) in
                pixels.iter().filter_map(|pixel| Some((*pixel, self.pixels.get(*pixel)?)))
            {
                let [sample, depth, event] = vote.witness;
                let example = Example { pixel, sample, depth, event: event as usize };
                conclusion.count(&mut tally, example, vote.samples.midpoint(vote.lead).max(1));
            }
            let name = header.object_name(object);
            let (what, why) = describe(darkness, header.object(object), is_lamp(object));
            let share = Percent(pixels.len() as f64 / frame);
            let symptom =
                format_args!("{share} of the picture is black, because its paths {what} {name:?}.");
            conclusion.add(Some(object), Message::new(symptom, why), tally);
        }
    }
}

/// What the paths do at an object, and why.
fn describe(darkness: Darkness, info: Option<&ObjectInfo>, is_lamp: bool) -> (&'static str, Why) {
    let backwards_lamp = causes::FACING_AWAY.because("a one-sided lamp faces the wrong way");
    let (is_closed, faces_camera, is_solid) =
        info.map_or_else(Default::default, |it| (it.closed, it.faces_camera, it.solid));
    match darkness {
        // Its winding is right, so flipping it would not help.
        Darkness::Back if (is_closed, faces_camera) == (Some(true), Some(true)) => (
            "end on the back of",
            Why::guess(
                "the near plane cuts into it, or its shading normals face away from the rays",
            ),
        ),
        Darkness::Back if is_lamp => ("end on the back of the lamp", backwards_lamp),
        Darkness::Back => (
            "end on the back of",
            causes::FLIPPED
                .because("a one-sided surface faces the wrong way; flip it or make it two-sided"),
        ),
        Darkness::ZeroAlbedo => (
            "are absorbed by",
            causes::BLACK.because("its albedo is zero, or a texture is missing"),
        ),
        Darkness::DepthLimit => (
            "reach the depth limit at",
            causes::DEPTH_TOO_LOW
                .because("the limit is too low for the glass or mirrors in the way"),
        ),
        Darkness::Blocked => {
            let why = match is_solid {
                Some(true) => causes::THROUGH_GLASS
                    .because("it shuts the light out; shadow rays do not pass through glass"),
                _ => causes::BLOCKED.because("it shuts the light out"),
            };
            ("have their light blocked by", why)
        }
        Darkness::Unlit if is_lamp => ("find only the back of the lamp", backwards_lamp),
        Darkness::Unlit => (
            "find no light that faces",
            causes::UNLIT.because("every light is behind it, aimed elsewhere or black"),
        ),
    }
}

impl WhyBlack {
    /// The connected black regions whose paths are dark for one reason.
    fn regions(&self) -> Vec<((Darkness, ObjectId), Vec<Pixel>)> {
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
            let is_solid = 2 * inner >= region.len()
                || matches!(cause.0, Darkness::Back | Darkness::ZeroAlbedo);
            let is_large =
                region.len() >= FEWEST_PIXELS && region.len() as f64 >= SMALLEST_SHARE * frame;
            if is_solid && is_large && samples + lead >= 2.0 * SHARED * samples {
                regions.push((cause, region));
            }
        }
        regions
    }
}

/// The event that shows why a path carries no light.
pub fn darkening_event(path: &Path<'_>) -> Option<usize> {
    darkness(&SegmentedPath::new(path, StepBuffer::default())).map(|(.., event)| event)
}

/// Why a path carries no light, the object that is to blame, and the event that shows it.
fn darkness(path: &SegmentedPath<'_>) -> Option<(Darkness, ObjectId, usize)> {
    // Mirrors and glass only pass on what lies beyond them.
    let passes = |step: &&Step<'_>| {
        step.boundary.is_some() || step.scatter.is_some_and(|s| s.lobe == Lobe::Specular)
    };
    let mut before = path.steps.iter().take_while(passes).filter_map(Step::object);
    let step = path.steps.iter().find(|step| !passes(step)).filter(|step| step.has_arrived())?;
    let mut shadow_rays = step.lighting().filter_map(|(index, event)| match event {
        Event::LightSample(sample) => Some((index, sample.blocker.flatten())),
        _ => None,
    });
    if let Some((index, blocker)) = shadow_rays.next() {
        return Some((Darkness::Blocked, blocker?, index));
    }
    if step.scatter.is_some() {
        return Some((Darkness::Unlit, step.object()?, step.arrival));
    }
    if path.ended_by(Reason::MaxDepth) {
        return Some((Darkness::DepthLimit, before.next().or(step.object())?, path.end()));
    }
    let hit = step.surface.filter(|hit| {
        path.ended_by(Reason::Absorbed) && hit.albedo.is_none_or(|a| a == Rgb::ZERO)
    })?;
    let by_shading = hit
        .shading_normal
        .zip(step.direction)
        .map(|(normal, direction)| normal.dot(*direction) < 0.0);
    let is_front = by_shading.or(hit.front_face).unwrap_or(true);
    Some((if is_front { Darkness::ZeroAlbedo } else { Darkness::Back }, hit.object?, step.arrival))
}

impl Screen for WhyBlack {
    /// Only a pixel whose samples are nearly all black can be dark for one reason.
    fn choose(&self, samples: &mut [Skimmed]) {
        let is_dark = |it: &Skimmed| it.has_arrived & (luminance(it.radiance) == 0.0);
        for run in samples.chunk_by_mut(|a, b| a.pixel == b.pixel) {
            if run.iter().filter(|it| is_dark(it)).count() as f64 >= SHARED * run.len() as f64 {
                run.iter_mut().for_each(|it| it.is_wanted |= is_dark(it));
            }
        }
    }

    fn skim(&mut self, samples: &[Skimmed]) {
        let (count, light) =
            (samples.len() as u32, samples.iter().map(|it| luminance(it.radiance) as f32).sum());
        self.pixels.entry(samples[0].pixel).merge(Vote {
            samples: count,
            light,
            lead: count,
            ..Vote::default()
        });
    }
}
