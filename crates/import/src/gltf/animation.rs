//! The values that a file's animations give its nodes at one frame.

use std::collections::BTreeSet;

use glam::{DQuat, DVec4};
use rustc_hash::FxHashMap;

use super::document::Document;
use super::fields::Fields;
use crate::choices::pick;
use crate::definition::{self, Definition};
use crate::diagnostic::Result;
use crate::importer::Importer;

const FRAMES_PER_SECOND: f64 = 24.0;
const MOST_FRAMES: f64 = 1e6;
const PATHS: [&str; 4] = ["translation", "rotation", "scale", "weights"];

/// By the node, and by the key of it that the value stands for.
pub(super) type Keyed = FxHashMap<(usize, &'static str), Vec<f64>>;

/// What the definitions under `animation` say.
pub(super) struct Playback {
    /// Without one, the rest pose is shown.
    frame: Option<f64>,
    rate: f64,
    name: Option<String>,
}

struct Channel<'a> {
    target: (usize, &'static str),
    sampler: Fields<'a>,
    times: Vec<f64>,
}

impl Playback {
    /// Leaves the other definitions to be applied as edits.
    pub fn new(
        importer: &mut Importer,
        document: &Document<'_>,
        definitions: &[Definition],
    ) -> Result<Self> {
        let mut playback = Self { frame: None, rate: FRAMES_PER_SECOND, name: None };
        let is_animated = !document.root.list("animations")?.is_empty();
        for definition @ (key, value) in definitions {
            let number = |least: f64| {
                let problem = || format!("it must be a number from {least} to {MOST_FRAMES}");
                let number =
                    value.trim().parse().ok().filter(|it| (least..=MOST_FRAMES).contains(it));
                number.ok_or_else(|| definition::location(&document.at.file, key).error(problem()))
            };
            match key.strip_prefix("animation.").filter(|_| is_animated) {
                Some("frame") => playback.frame = Some(number(0.0)?),
                Some("fps") => playback.rate = number(0.001)?,
                Some("name") => playback.name = Some(value.clone()),
                _ => importer.edits.push(definition.clone()),
            }
        }
        Ok(playback)
    }

    /// Also tells the importer how many frames there are.
    pub fn play(&self, importer: &mut Importer, document: &Document<'_>) -> Result<Keyed> {
        let at = document.root.place("animations");
        let channels = self.channels(importer, document)?;
        let Some(end) = channels.iter().filter_map(|it| it.times.last().copied()).reduce(f64::max)
        else {
            return Ok(Keyed::default());
        };
        // A key at a whole frame is stored a little off, as a 32-bit number of seconds.
        let last = (end * self.rate - 1e-3).ceil().clamp(0.0, MOST_FRAMES);
        importer.frames = Some(last as u32 + 1);
        let Some(frame) = self.frame.or(self.name.as_ref().map(|_| 0.0)) else {
            importer.note(
                &at,
                format!("the rest pose is shown; --frames plays its {} frames", last + 1.0),
            );
            return Ok(Keyed::default());
        };
        if frame > last {
            return Err(at.error(format!("it has the frames 0-{last}, and no frame {frame}")));
        }
        channels.iter().map(|it| Ok((it.target, it.value(document, frame / self.rate)?))).collect()
    }

    /// Those of the animation that is named. Or else those of the first, and of each later one that
    /// moves nothing that is moved already: some files have one for each object, and some one for
    /// each gait.
    fn channels<'a>(
        &self,
        importer: &mut Importer,
        document: &Document<'a>,
    ) -> Result<Vec<Channel<'a>>> {
        let (root, at) = (document.root.peeking(), document.root.place("animations"));
        document.root.ignore(["animations"]);
        let all =
            (0..root.list("animations")?.len()).map(|it| root.entry("animations", "animation", it));
        let mut all = all.collect::<Result<Vec<_>>>()?;
        if let Some(wanted) = &self.name {
            all = vec![
                all[pick(
                    "animation",
                    wanted,
                    &Vec::from_iter(all.iter().map(|it| it.name())),
                    &at,
                )?],
            ];
        }
        let (mut playing, mut moved) = (Vec::new(), BTreeSet::new());
        for animation in all {
            let own = (0..animation.list("channels")?.len())
                .map(|it| Channel::read(document, animation, it));
            let own = own.collect::<Result<Vec<_>>>()?;
            if self.frame.is_some() && own.iter().any(Option::is_none) {
                importer.unsupported(
                    &at,
                    "only the places and the morph weights of nodes are animated",
                );
            }
            if !own.iter().flatten().any(|it| moved.contains(&it.target)) {
                moved.extend(own.iter().flatten().map(|it| it.target));
                playing.extend(own.into_iter().flatten());
            } else if self.frame.is_some() {
                importer.note(&at, "of animations that move the same nodes, the first plays; -D animation.name=NAME picks another");
            }
        }
        Ok(playing)
    }
}

impl<'a> Channel<'a> {
    /// `None` if it animates something other than a node.
    fn read(document: &Document<'a>, animation: Fields<'a>, index: usize) -> Result<Option<Self>> {
        let channel = animation.entry("channels", "channel", index)?;
        let (node, path) =
            (channel.child("target").index("node")?, channel.child("target").text("path")?);
        let Some(target) = node.zip(PATHS.into_iter().find(|it| Some(*it) == path)) else {
            return Ok(None);
        };
        let sampler =
            animation.entry("samplers", "animation sampler", channel.required_index("sampler")?)?;
        let times = document.read(Some(sampler.required_index("input")?), |[time]| time)?;
        if times.is_empty() || !times.is_sorted() || !times.iter().all(|it| it.is_finite()) {
            return Err(sampler.must_be("input", "an accessor of times in rising order"));
        }
        Ok(Some(Self { target, sampler, times }))
    }

    /// The first and the last key hold before and after.
    fn value(&self, document: &Document<'_>, time: f64) -> Result<Vec<f64>> {
        let (Self { sampler, times, target: (_, path) }, output) =
            (self, self.sampler.required_index("output")?);
        let values = match *path {
            "weights" => document.read(Some(output), |[weight]| weight)?,
            "rotation" => document.read(Some(output), |it: [f64; 4]| it)?.into_flattened(),
            _ => document.read(Some(output), |it: [f64; 3]| it)?.into_flattened(),
        };
        let interpolation = sampler.text("interpolation")?.unwrap_or("LINEAR");
        // A spline's key is its slope before, its value, and its slope after.
        let parts = if interpolation == "CUBICSPLINE" { 3 } else { 1 };
        let width = values.len() / (parts * times.len());
        let fits = *path == "weights" || width == document.width(output)?;
        if !fits || width * parts * times.len() != values.len() {
            return Err(sampler.must_be("output", "an accessor with a value for each time"));
        }
        let part = |key: usize, part: usize| &values[(key * parts + part) * width..][..width];
        let next = times.partition_point(|key| *key <= time + 1e-6);
        let (before, after) = (next.saturating_sub(1), next.min(times.len() - 1));
        let (from, to, span) =
            (part(before, parts / 2), part(after, parts / 2), times[after] - times[before]);
        let t = if span > 0.0 { ((time - times[before]) / span).max(0.0) } else { 0.0 };
        Ok(match interpolation {
            "STEP" => from.into(),
            "LINEAR" if *path == "rotation" => {
                let [from, to] = [from, to]
                    .map(|it| DQuat::from_vec4(DVec4::from_slice(it).normalize_or(DVec4::W)));
                from.slerp(to, t).to_array().into()
            }
            "LINEAR" => from.iter().zip(to).map(|(from, to)| from + (to - from) * t).collect(),
            "CUBICSPLINE" => {
                let (leaving, arriving, ease) =
                    (part(before, 2), part(after, 0), t * t * (3.0 - 2.0 * t));
                let bulge =
                    |i: usize| span * t * (1.0 - t) * ((1.0 - t) * leaving[i] - t * arriving[i]);
                (0..width).map(|i| from[i] + (to[i] - from[i]) * ease + bulge(i)).collect()
            }
            _ => {
                return Err(
                    sampler.must_be("interpolation", "\"LINEAR\", \"STEP\" or \"CUBICSPLINE\"")
                );
            }
        })
    }
}
