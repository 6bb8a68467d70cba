//! One path: its events, its vertices and its segments.

use pathscope_events::{Event, Part, Path, Reason};
use pathscope_observe::explain::Explainer;
use pathscope_observe::{JsonRgb, Segment, SegmentKind, Segments, describe, describe_fields};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::coordinates::{Triple, drawable};
use crate::findings::{Blame, RowSeverity};
use crate::geometry::SceneGeometry;
use crate::leak::{self, Exit};
use crate::lines::Lines;
use crate::marks::Mark;

/// A path's events come in pages of so many, since it may have a million.
pub(crate) const PAGE: usize = 500;
/// So many segments from the start are drawn, besides those of the page.
const MOST_SEGMENTS: usize = 2000;

/// A page of a path's events.
#[derive(Serialize, JsonSchema)]
pub(crate) struct PathPage {
    sample: u32,
    value: Option<JsonRgb>,
    /// The largest factor of its heaviest contribution, in words.
    reason: Option<String>,
    replay: String,
    /// The events of the whole path, and the index of this page's first.
    count: usize,
    first: usize,
    events: Vec<PathEvent>,
    vertices: Vec<Vertex>,
    /// Those of the whole path, defects first.
    pub marks: Vec<PathMark>,
    lines: Lines,
}

#[derive(Serialize, JsonSchema)]
struct PathEvent {
    name: &'static str,
    summary: String,
    note: String,
    fields: Vec<(&'static str, String)>,
    /// The index among the page's vertices of the one where it happened.
    vertex: Option<usize>,
    direction: Option<Triple>,
}

#[derive(Default, Serialize, JsonSchema)]
struct Vertex {
    position: Option<Triple>,
    object: Option<String>,
    normal: Option<Triple>,
    shading_normal: Option<Triple>,
    triangle: Option<[Triple; 3]>,
}

/// What a detector objects to in a path.
#[derive(Serialize, JsonSchema)]
pub(crate) struct PathMark {
    pub event: usize,
    detector: String,
    severity: RowSeverity,
    message: String,
    /// Those that are to blame.
    triangles: Vec<[Triple; 3]>,
    /// For a leak, the open edge, and the ray that gets out.
    edge: Option<[Triple; 2]>,
    ray: Option<[Triple; 2]>,
}

impl PathPage {
    pub fn new(
        path: &Path<'_>,
        page: usize,
        marks: &[Mark<'_>],
        geometry: Option<&SceneGeometry>,
        replay: String,
    ) -> Self {
        let (header, count, segments) = (path.header(), path.events().len(), Segments::of(path));
        let first = page.min((count - 1) / PAGE) * PAGE;
        let shown = first..count.min(first + PAGE);
        let segments = segments.as_slice();
        let exits: Vec<_> = marks.iter().map(|mark| exit(mark, segments, geometry?)).collect();
        let placer = Placer { path, geometry, segments, exit: exits.iter().find_map(|it| *it) };

        // Events with no place of their own happen at the vertex before them, which may be on an earlier page.
        let mut earlier = path.events()[..first].iter().rev();
        let mut vertices = Vec::from_iter(earlier.find_map(|it| placer.vertex(it)));
        let mut events = Vec::new();
        for event in &path.events()[shown.clone()] {
            vertices.extend(placer.vertex(event));
            let (summary, note) = describe(event, header, false);
            let direction = match event {
                Event::New(new) => drawable(new.direction),
                Event::Scatter(scatter) => drawable(scatter.direction),
                _ => None,
            };
            let (fields, vertex) = (describe_fields(event, header), vertices.len().checked_sub(1));
            events.push(PathEvent { name: event.name(), summary, note, fields, vertex, direction });
        }
        let numbered = segments.iter().enumerate();
        let drawn = numbered.filter(|(at, it)| *at < MOST_SEGMENTS || shown.contains(&it.event));
        Self {
            sample: path.sample(),
            value: path.value().map(JsonRgb),
            reason: largest_factor(path),
            replay,
            count,
            first,
            events,
            vertices,
            marks: marks.iter().zip(exits).map(|(mark, exit)| placer.mark(mark, exit)).collect(),
            lines: Lines::new(drawn.map(|(_, segment)| segment)),
        }
    }
}

fn largest_factor(path: &Path<'_>) -> Option<String> {
    let mut explainer = Explainer::new(path.pixel(), 1);
    let _ = explainer.observe(path);
    Some(explainer.finish().top_samples.pop()?.heaviest?.reason)
}

fn exit(mark: &Mark<'_>, segments: &[Segment], geometry: &SceneGeometry) -> Option<Exit> {
    let (object, primitive) = (mark.finding.object.as_ref()?, *mark.primitives.first()?);
    match Blame::of(&mark.finding) {
        Blame::Triangles => None,
        Blame::OpenEdges => leak::past_edge(segments, &geometry.open_edges(object, primitive)),
        Blame::MissedTriangles => {
            leak::through_triangle(segments, geometry.triangle(object, primitive)?)
        }
    }
}

/// Says where in the scene the events of a path happened.
struct Placer<'a> {
    path: &'a Path<'a>,
    geometry: Option<&'a SceneGeometry>,
    segments: &'a [Segment],
    exit: Option<Exit>,
}

impl Placer<'_> {
    /// That of an event which has a place of its own.
    fn vertex(&self, event: &Event) -> Option<Vertex> {
        let position = match event {
            Event::New(new) => new.origin,
            Event::MediumHit(hit) => hit.position,
            Event::Boundary(boundary) => boundary.position,
            // Leaving the scene does not happen at the last hit, which may be a sound floor.
            Event::Terminal(end) if end.reason == Reason::NoHit => {
                let stub = self.segments.iter().rfind(|it| it.kind == SegmentKind::Escape);
                Some(self.exit.map(|exit| exit.point).or(stub.map(|it| it.to))?)
            }
            Event::SurfaceHit(hit) => {
                let object = hit.object.map(|id| self.path.header().object_name(id));
                return Some(Vertex {
                    position: drawable(hit.position),
                    object: object.map(String::from),
                    normal: drawable(hit.normal),
                    shading_normal: drawable(hit.shading_normal),
                    triangle: object.zip(hit.primitive).and_then(|(it, at)| self.triangle(it, at)),
                });
            }
            _ => return None,
        };
        Some(Vertex { position: drawable(position), ..Vertex::default() })
    }

    fn triangle(&self, object: &str, primitive: u32) -> Option<[Triple; 3]> {
        Some(self.geometry?.triangle(object, primitive)?.map(Triple::from))
    }

    fn mark(&self, mark: &Mark<'_>, exit: Option<Exit>) -> PathMark {
        let triangles = match &mark.finding.object {
            _ if Blame::of(&mark.finding) == Blame::OpenEdges => Vec::new(),
            Some(object) if !mark.primitives.is_empty() => {
                mark.primitives.iter().filter_map(|it| self.triangle(object, *it)).collect()
            }
            // The event's own triangle is to blame only if its object is: a shadow's is the blocker.
            _ => {
                let mut before = self.path.events().iter().take(mark.event + 1).rev();
                let vertex = before.find_map(|event| self.vertex(event));
                Vec::from_iter(
                    vertex.filter(|it| it.object == mark.finding.object).and_then(|it| it.triangle),
                )
            }
        };
        PathMark {
            event: mark.event,
            detector: mark.finding.detector.clone(),
            severity: mark.finding.severity.into(),
            message: mark.message.clone(),
            triangles,
            edge: exit.and_then(|exit| exit.edge).map(|ends| ends.map(Triple::from)),
            ray: exit.map(|exit| exit.ray.map(Triple::from)),
        }
    }
}
