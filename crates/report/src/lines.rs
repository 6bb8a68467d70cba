//! Segments and points as the page draws them.

use glam::DVec3;
use pathscope_observe::{Segment, SegmentKind, rounded};
use serde_json::{Value, json};

/// A graphics card squares coordinates in single precision.
const FARTHEST: f64 = 1e18;

/// The vector, unless it is too wild to draw.
pub(crate) fn drawable(vector: Option<DVec3>) -> Option<[f64; 3]> {
    vector.map(Into::into).filter(|it: &[f64; 3]| it.iter().all(|x| x.abs() < FARTHEST))
}

/// The points count from the first hit, so that single precision will do in a far-away scene.
pub(crate) fn to_json<'a>(segments: impl Iterator<Item = &'a Segment>) -> Value {
    let is_drawable = |it: &&Segment| drawable(Some(it.from)).and(drawable(Some(it.to))).is_some();
    let mut segments: Vec<_> = segments.filter(is_drawable).collect();
    segments.sort_by_key(|segment| segment.event);
    let origin = segments.first().map_or(DVec3::ZERO, |first| first.to);
    let ends = segments.iter().flat_map(|it| [it.from, it.to]);
    let short = |number: f64| rounded(number, 7).parse().unwrap_or(number);
    json!({
        "origin": origin.to_array(),
        "points": ends.flat_map(|end| (end - origin).to_array().map(short)).collect::<Value>(),
        "kinds": segments.iter().map(|it| it.kind.name()).collect::<Value>(),
        "events": segments.iter().map(|it| it.event).collect::<Value>(),
    })
}

/// Each kind of segment, with its colour.
pub(crate) fn legend() -> Value {
    SegmentKind::ALL
        .iter()
        .map(|kind| json!({"name": kind.name(), "color": kind.color()}))
        .collect()
}
