//! One path: its events, its vertices and its segments.

use pathscope_events::{Event, Path};
use pathscope_observe::explain::{Explainer, rgb_json};
use pathscope_observe::{Finding, Segments, describe, describe_fields};
use serde_json::{Value, json};

use crate::geometry::SceneGeometry;
use crate::lines::{self, drawable};

/// A path's events come in pages of so many, since it may have a million.
pub(crate) const PAGE: usize = 500;
/// So many segments from the start are drawn, besides those of the page.
const MOST_SEGMENTS: usize = 2000;

/// A page of a path. Each mark is a finding with the index of the event that it objects to.
pub(crate) fn to_json(
    path: &Path<'_>,
    page: usize,
    marks: &[(usize, &Finding)],
    model: Option<&SceneGeometry>,
) -> Value {
    let (header, count) = (path.header(), path.events().len());
    let first = page.min((count - 1) / PAGE) * PAGE;
    let shown = first..count.min(first + PAGE);
    // Events with no place of their own happen at the vertex before them, which may be on an earlier page.
    let mut earlier = path.events()[..first].iter().rev();
    let mut vertices: Vec<_> = earlier.find_map(|it| vertex(path, it, model)).into_iter().collect();
    let mut events = Vec::new();
    for event in &path.events()[shown.clone()] {
        vertices.extend(vertex(path, event, model));
        let (summary, note) = describe(event, header, false);
        let direction = match event {
            Event::New(new) => new.direction,
            Event::Scatter(scatter) => scatter.direction,
            _ => None,
        };
        events.push(json!({
            "name": event.name(), "summary": summary, "note": note,
            "fields": describe_fields(event, header),
            "vertex": vertices.len().checked_sub(1), "direction": drawable(direction),
        }));
    }
    let mark = |(event, finding): &(usize, &Finding)| {
        json!({
            "event": event, "detector": finding.detector, "severity": finding.severity.name(),
            "message": finding.symptom_and_cause().0,
        })
    };
    let segments = Segments::of(path);
    let segments = segments.as_slice().iter().enumerate();
    let drawn = segments.filter(|(index, it)| *index < MOST_SEGMENTS || shown.contains(&it.event));
    json!({
        "sample": path.sample(), "value": path.value().map(rgb_json), "reason": reason(path),
        "count": count, "first": first, "events": events, "vertices": vertices,
        "marks": marks.iter().map(mark).collect::<Value>(),
        "lines": lines::to_json(drawn.map(|(_, segment)| segment)),
    })
}

/// The largest factor of the heaviest contribution, in words.
fn reason(path: &Path<'_>) -> Option<String> {
    let mut explainer = Explainer::new(path.pixel(), 1);
    let _ = pathscope_events::Part::observe(&mut explainer, path);
    Some(explainer.finish().top_samples.pop()?.heaviest?.reason)
}

fn vertex(path: &Path<'_>, event: &Event, model: Option<&SceneGeometry>) -> Option<Value> {
    let position = match event {
        Event::New(new) => new.origin,
        Event::SurfaceHit(hit) => hit.position,
        Event::MediumHit(hit) => hit.position,
        Event::Boundary(boundary) => boundary.position,
        _ => return None,
    };
    let mut vertex = json!({"position": drawable(position)});
    if let Event::SurfaceHit(hit) = event {
        let object = hit.object.map(|id| path.header().object_name(id));
        let triangle = || model?.triangle(object?, hit.primitive?);
        vertex["object"] = json!(object);
        vertex["normal"] = json!(drawable(hit.normal));
        vertex["shading_normal"] = json!(drawable(hit.shading_normal));
        vertex["triangle"] = json!(triangle());
    }
    Some(vertex)
}
