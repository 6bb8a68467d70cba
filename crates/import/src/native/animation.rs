//! The `[animation]` table. Each track sets one parameter, as `-D` would, before the scene is read.

use rustc_hash::FxHashSet;

use crate::definition::Definition;
use crate::diagnostic::{Location, Result};
use crate::node::{Count, Node, Param, Value};
use crate::toml_document::{self, refuse_unused};

/// From the share of the time between two keys to the share of the change.
type Ease = fn(f64) -> f64;

const EASES: [(&str, Ease); 3] =
    [("linear", |t| t), ("smooth", |t| t * t * (3.0 - 2.0 * t)), ("step", f64::floor)];

struct Track {
    parameter: String,
    frames: Vec<f64>,
    /// The same count of numbers for each key.
    values: Vec<f64>,
    ease: Ease,
    at: Location,
}

/// Gives the parameters their values at the chosen frame. If the scene is animated, gives the
/// number of its frames.
pub(super) fn apply(root: &mut Node, definitions: &[Definition]) -> Result<Option<u32>> {
    let Some(animation) = root.get::<&Node>("animation")? else { return Ok(None) };
    let tracks = tracks(animation)?;
    let last_key = tracks.iter().flat_map(|track| &track.frames).copied().fold(0.0, f64::max);
    let count = animation.or("frames", Count((last_key.ceil() + 1.0) as u32))?.0;
    let frame = animation.not_negative("frame", 0.0)?;
    if frame > f64::from(count - 1) {
        return Err(animation.required("frame")?.must_be(format!("from 0 to {}", count - 1)));
    }
    refuse_unused(animation)?;

    // The command line has the last word.
    let is_free = |track: &&Track| definitions.iter().all(|(key, _)| *key != track.parameter);
    for track in tracks.iter().filter(is_free) {
        toml_document::define(
            root,
            &Vec::from_iter(track.parameter.split('.')),
            Value::Numbers(track.value(frame)),
            &track.at,
        )?;
    }
    Ok(Some(count))
}

fn tracks(animation: &Node) -> Result<Vec<Track>> {
    let tables = match animation.param("tracks") {
        None => return Ok(Vec::new()),
        Some(Param { value: Value::List(tables), .. }) => tables,
        Some(param) => return Err(param.at.error("write each track as [[animation.tracks]]")),
    };
    let (mut tracks, mut keyed) = (Vec::new(), FxHashSet::default());
    for table in tables {
        let track = Track::read(table.get()?)?;
        if !keyed.insert(track.parameter.clone()) {
            return Err(track.at.error(format!("{:?} has a track already", track.parameter)));
        }
        tracks.push(track);
    }
    Ok(tracks)
}

impl Track {
    fn read(node: &Node) -> Result<Self> {
        let (parameter, keys) = (node.required("parameter")?, node.required("at")?);
        let frames: &[f64] = keys.get()?;
        if !frames.is_sorted_by(|a, b| a < b) {
            return Err(keys.must_be("frames in rising order"));
        }
        let listed = node.required("values")?;
        let values: &[f64] = listed.get()?;
        if !values.len().is_multiple_of(frames.len()) {
            return Err(listed.must_be(format!("one value for each of the {} keys", frames.len())));
        }
        let path: &str = parameter.get()?;
        if path.split('.').next() == Some("animation") {
            return Err(parameter.must_be("outside [animation]"));
        }
        let ease = node.choice("ease", &EASES)?.unwrap_or(EASES[0].1);
        refuse_unused(node)?;
        let (frames, values, at) = (frames.into(), values.into(), parameter.at.clone());
        Ok(Self { parameter: path.into(), frames, values, ease, at })
    }

    /// The first and the last key hold before and after.
    fn value(&self, frame: f64) -> Vec<f64> {
        let width = self.values.len() / self.frames.len();
        let key = |index: usize| &self.values[index * width..][..width];
        let next = self.frames.partition_point(|&key| key <= frame);
        if next == 0 || next == self.frames.len() {
            return key(next.saturating_sub(1)).into();
        }
        let (start, end) = (self.frames[next - 1], self.frames[next]);
        let share = (self.ease)((frame - start) / (end - start));
        key(next - 1).iter().zip(key(next)).map(|(from, to)| from + (to - from) * share).collect()
    }
}
