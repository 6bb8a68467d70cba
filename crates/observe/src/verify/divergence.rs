//! The first event at which two runs of one sample part ways.

use std::sync::Arc;

use pathscope_events::{Event, Field, Header, Path, Pixel};

/// Smaller relative differences are taken for rounding, which is seldom the story.
const ROUNDING: f64 = 1e-4;

/// A path that owns its events.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    header: Arc<Header>,
    events: Vec<Event>,
}

impl Trail {
    /// A copy of a path.
    pub fn new(path: &Path<'_>) -> Self {
        Self { header: Arc::clone(path.header()), events: path.events().to_vec() }
    }

    /// The path that was copied.
    pub fn path(&self) -> Path<'_> {
        Path::new(&self.header, &self.events).expect("the events are those of a path")
    }
}

/// Where two runs of one sample part ways.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The sample's pixel.
    pub pixel: Pixel,
    /// Its index in that pixel.
    pub sample: u32,
    /// The index of the first event that differs. One of the paths may end before it.
    pub event: usize,
    /// The depth of that event on the old side.
    pub depth: u32,
    /// The fields that differ. There are none if the events are of different kinds.
    pub fields: Vec<&'static str>,
    /// The old side's path.
    pub old: Trail,
    /// The new side's path.
    pub new: Trail,
}

impl Divergence {
    /// The first difference beyond rounding, or failing that the first of any size.
    ///
    /// Objects, media and lights are compared by name. A field that either side lacks is left out,
    /// and so is a primitive's index, which any edit of a mesh shifts.
    pub fn between(old: &Path<'_>, new: &Path<'_>) -> Option<Self> {
        let (event, fields) = [ROUNDING, 0.0].into_iter().find_map(|tolerance| {
            let sides = Sides { old, new, tolerance, extent: extent(old) };
            let events = old.events().len().max(new.events().len());
            (0..events).find_map(|index| Some((index, sides.difference(index)?)))
        })?;
        let (pixel, sample, depth) = (old.pixel(), old.sample(), old.depth_at(event));
        Some(Self {
            pixel,
            sample,
            event,
            depth,
            fields,
            old: Trail::new(old),
            new: Trail::new(new),
        })
    }
}

/// How far the path gets from the camera. It is the scale of its lengths, wherever the scene lies.
fn extent(path: &Path<'_>) -> Option<f64> {
    let mut positions = path.events().iter().filter_map(|event| match event {
        Event::New(new) => new.origin,
        Event::SurfaceHit(hit) => hit.position,
        Event::MediumHit(hit) => hit.position,
        _ => None,
    });
    let start = positions.next()?;
    positions.map(|position| position.distance(start)).filter(|d| d.is_finite()).reduce(f64::max)
}

struct Sides<'a> {
    old: &'a Path<'a>,
    new: &'a Path<'a>,
    tolerance: f64,
    extent: Option<f64>,
}

impl Sides<'_> {
    fn difference(&self, index: usize) -> Option<Vec<&'static str>> {
        let pair = self.old.events().get(index).zip(self.new.events().get(index));
        let Some((old, new)) = pair.filter(|(old, new)| old.name() == new.name()) else {
            return Some(Vec::new());
        };
        let mut fields = Vec::new();
        old.fields(|name, before| {
            new.fields(|other, after| {
                if name == other && name != "primitive" && !self.agree(name, before, after) {
                    fields.push(name);
                }
            });
        });
        (!fields.is_empty()).then_some(fields)
    }

    fn agree(&self, name: &str, old: Field<'_>, new: Field<'_>) -> bool {
        let is_length = matches!(name, "position" | "t" | "distance" | "limit");
        let scale = self.extent.filter(|_| is_length);
        match (old, new) {
            (Field::Number(old), Field::Number(new)) => self.are_close(&[old], &[new], scale),
            (Field::Numbers(old), Field::Numbers(new)) => self.are_close(old, new, scale),
            (Field::Object(_) | Field::Medium(_) | Field::Light(_), _) => {
                old.name_in(self.old.header()) == new.name_in(self.new.header())
            }
            _ => old == new,
        }
    }

    fn are_close(&self, old: &[f64], new: &[f64], scale: Option<f64>) -> bool {
        let sizes = old.iter().map(|number| number.abs()).filter(|size| size.is_finite());
        let allowed = self.tolerance * scale.unwrap_or_else(|| sizes.fold(0.0, f64::max));
        let is_close =
            |(a, b): (&f64, &f64)| a == b || (a.is_nan() && b.is_nan()) || (a - b).abs() <= allowed;
        old.len() == new.len() && old.iter().zip(new).all(is_close)
    }
}
