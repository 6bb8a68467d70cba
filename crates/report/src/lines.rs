//! Segments as the page draws them.

use glam::{DVec3, Vec3};
use pathscope_observe::{Segment, SegmentKind, rounded};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::coordinates::{Triple, drawable};

/// Segments in the order of their events.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Lines {
    /// The first hit. Points count from it, so that single precision will do in a far-away scene.
    origin: Triple,
    /// Six numbers for each segment.
    points: Vec<f64>,
    kinds: Vec<&'static str>,
    events: Vec<usize>,
}

impl Lines {
    pub fn new<'a>(segments: impl Iterator<Item = &'a Segment>) -> Self {
        let mut segments: Vec<_> = segments.filter(|it| is_drawable(it)).collect();
        segments.sort_by_key(|segment| segment.event);
        let origin = segments.first().map_or(DVec3::ZERO, |first| first.to);
        let ends = segments.iter().flat_map(|it| [it.from, it.to]);
        let short = |number: f64| rounded(number, 7).parse().unwrap_or(number);
        Self {
            origin: origin.into(),
            points: ends.flat_map(|end| (end - origin).to_array().map(short)).collect(),
            kinds: segments.iter().map(|it| it.kind.name()).collect(),
            events: segments.iter().map(|it| it.event).collect(),
        }
    }
}

pub(crate) fn is_drawable(segment: &Segment) -> bool {
    [segment.from, segment.to].into_iter().all(|end| drawable(Some(end)).is_some())
}

/// A kind of segment, with its colour in sRGB.
#[derive(Serialize, JsonSchema)]
pub(crate) struct LegendEntry {
    name: &'static str,
    color: Triple,
}

pub(crate) fn legend() -> Vec<LegendEntry> {
    let entry = |kind: &SegmentKind| LegendEntry {
        name: kind.name(),
        color: Vec3::from(kind.color()).as_dvec3().into(),
    };
    SegmentKind::ALL.iter().map(entry).collect()
}
