//! Turns paths into coloured line segments.

use std::io::{self, Write};

use glam::DVec3;
use pathscope_events::{Event, Flow, Lobe, Observer, Path, PathBuffer};

/// A stub is this share of the longest segment of its path.
const STUB: f64 = 0.1;

/// What started a segment, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SegmentKind {
    /// The camera: white.
    Camera,
    /// A diffuse scatter: orange.
    Diffuse,
    /// A glossy reflection: green.
    Glossy,
    /// A specular reflection: aqua.
    Specular,
    /// A specular or glossy refraction: yellow.
    Refraction,
    /// A scatter in a medium: purple.
    Medium,
    /// A ray that left the scene: a short dark stub.
    Escape,
    /// A shadow ray that reached its light: pale blue.
    Shadow,
    /// A shadow ray that was blocked: dark red.
    BlockedShadow,
}

impl SegmentKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Camera,
        Self::Diffuse,
        Self::Glossy,
        Self::Specular,
        Self::Refraction,
        Self::Medium,
        Self::Escape,
        Self::Shadow,
        Self::BlockedShadow,
    ];

    /// The name of its layer.
    pub fn name(self) -> &'static str {
        self.style().0
    }

    /// Its colour, in sRGB from 0 to 1.
    pub fn color(self) -> [f32; 3] {
        self.style().1
    }

    fn style(self) -> (&'static str, [f32; 3]) {
        match self {
            Self::Camera => ("camera", [1.0, 1.0, 1.0]),
            Self::Diffuse => ("diffuse", [1.0, 0.55, 0.0]),
            Self::Glossy => ("glossy", [0.2, 0.8, 0.2]),
            Self::Specular => ("specular", [0.0, 1.0, 1.0]),
            Self::Refraction => ("refraction", [1.0, 1.0, 0.0]),
            Self::Medium => ("medium", [0.6, 0.2, 0.9]),
            Self::Escape => ("escape", [0.2, 0.2, 0.2]),
            Self::Shadow => ("shadow", [0.6, 0.7, 0.9]),
            Self::BlockedShadow => ("shadow_blocked", [0.5, 0.15, 0.15]),
        }
    }
}

/// A straight piece of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// Where it starts.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// What started it.
    pub kind: SegmentKind,
    /// The index in its path of the event that tells where it ends.
    pub event: usize,
}

/// Collects the segments of the paths that it observes.
#[derive(Debug, Default)]
pub struct Segments(Vec<Segment>);

impl Segments {
    /// An empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// The segments of one path.
    pub fn of(path: &Path<'_>) -> Self {
        let mut segments = Self::new();
        segments.add(path);
        segments
    }

    /// The segments so far, path by path.
    pub fn as_slice(&self) -> &[Segment] {
        &self.0
    }

    /// Writes Wavefront OBJ: lines with vertex colours, as one object for each kind.
    pub fn write_obj(&self, out: &mut impl Write) -> io::Result<()> {
        let mut sorted = self.0.clone();
        sorted.sort_by_key(|segment| segment.kind);
        writeln!(out, "# Path segments from Pathscope")?;
        let mut vertices = 0;
        for layer in sorted.chunk_by(|a, b| a.kind == b.kind) {
            let (name, [r, g, b]) = layer[0].kind.style();
            writeln!(out, "o {name}")?;
            for segment in layer {
                for DVec3 { x, y, z } in [segment.from, segment.to] {
                    writeln!(out, "v {x} {y} {z} {r} {g} {b}")?;
                }
                vertices += 2;
                writeln!(out, "l {} {vertices}", vertices - 1)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path<'_>) {
        let (mut here, mut heading, mut kind) = (None, None, SegmentKind::Camera);
        // Rays to infinity wait until the path's size is known.
        let (mut stubs, mut longest) = (Vec::new(), 0.0f64);
        for (index, event) in path.events().iter().enumerate() {
            match event {
                Event::New(new) => (here, heading) = (new.origin, new.direction),
                Event::SurfaceHit(_) | Event::MediumHit(_) | Event::Boundary(_) => {
                    let from = std::mem::replace(&mut here, position(event));
                    longest = longest.max(self.push(from, here, kind, index));
                }
                Event::Scatter(scatter) => {
                    (heading, kind) = (scatter.direction, kind_of(scatter.lobe, scatter.refracted))
                }
                Event::LightSample(sample) => {
                    let kind = if sample.blocker.flatten().is_some() {
                        SegmentKind::BlockedShadow
                    } else {
                        SegmentKind::Shadow
                    };
                    self.push(here, sample.position, kind, index);
                    stubs.extend(sample.position.is_none().then_some((
                        here,
                        sample.direction,
                        kind,
                        index,
                    )));
                }
                Event::Terminal(end) if end.reason == pathscope_events::Reason::NoHit => {
                    stubs.push((here, heading, SegmentKind::Escape, index));
                }
                _ => {}
            }
        }
        let length = if longest > 0.0 { STUB * longest } else { 1.0 };
        for (from, direction, kind, event) in stubs {
            self.push(
                from,
                from.zip(direction).map(|(from, direction)| from + direction * length),
                kind,
                event,
            );
        }
    }

    /// Adds a segment if both ends are known and finite, and gives its length.
    fn push(
        &mut self,
        from: Option<DVec3>,
        to: Option<DVec3>,
        kind: SegmentKind,
        event: usize,
    ) -> f64 {
        let Some((from, to)) = from.zip(to).filter(|(from, to)| from.is_finite() && to.is_finite())
        else {
            return 0.0;
        };
        self.0.push(Segment { from, to, kind, event });
        from.distance(to)
    }
}

fn position(event: &Event) -> Option<DVec3> {
    match event {
        Event::SurfaceHit(hit) => hit.position,
        Event::MediumHit(hit) => hit.position,
        Event::Boundary(boundary) => boundary.position,
        _ => None,
    }
}

fn kind_of(lobe: Lobe, refracted: Option<bool>) -> SegmentKind {
    match lobe {
        Lobe::Medium => SegmentKind::Medium,
        Lobe::Diffuse => SegmentKind::Diffuse,
        _ if refracted == Some(true) => SegmentKind::Refraction,
        Lobe::Specular => SegmentKind::Specular,
        _ => SegmentKind::Glossy,
    }
}

impl Observer for Segments {
    type Part = PathBuffer;

    fn fork(&self) -> PathBuffer {
        PathBuffer::default()
    }

    fn merge(&mut self, part: PathBuffer) -> Flow {
        part.paths().for_each(|path| self.add(&path));
        Flow::Continue(())
    }
}
