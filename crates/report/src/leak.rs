//! Where a path got out of a sealed scene.

use glam::DVec3;
use pathscope_observe::{Segment, SegmentKind};

/// A path may bounce about outside before it leaves, but not for long.
const MOST_RAYS: usize = 8;
/// The ray is drawn past the gap by this share of its way there, and at least as far as its segment.
const OVERSHOOT: f64 = 0.3;

/// The place at which a ray passed what should have stopped it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exit {
    pub point: DVec3,
    /// From its start to a little beyond that point.
    pub ray: [DVec3; 2],
    /// The open edge that it passed, unless it went through a triangle.
    pub edge: Option<[DVec3; 2]>,
}

/// A segment of a path. The last has no end.
struct Ray {
    origin: DVec3,
    direction: DVec3,
    length: f64,
    drawn: f64,
}

impl Ray {
    fn exit(&self, distance: f64, edge: Option<[DVec3; 2]>) -> Exit {
        let at = |distance: f64| self.origin + self.direction * distance;
        let end = at((distance * (1.0 + OVERSHOOT)).max(self.drawn).min(self.length));
        Exit { point: at(distance), ray: [self.origin, end], edge }
    }

    /// How far along it a point is, within its ends.
    fn project(&self, point: DVec3) -> f64 {
        (point - self.origin).dot(self.direction).min(self.length).max(0.0)
    }
}

/// The last first.
fn rays(segments: &[Segment]) -> impl Iterator<Item = Ray> {
    let is_shadow = |kind| matches!(kind, SegmentKind::Shadow | SegmentKind::BlockedShadow);
    let rays = segments.iter().rev().filter(move |it| !is_shadow(it.kind)).take(MOST_RAYS);
    rays.filter_map(|it| {
        let drawn = it.from.distance(it.to);
        let length = if it.kind == SegmentKind::Escape { f64::INFINITY } else { drawn };
        Some(Ray { origin: it.from, direction: (it.to - it.from).try_normalize()?, length, drawn })
    })
}

/// Where a path comes nearest to one of these open edges, in flight.
pub(crate) fn past_edge(segments: &[Segment], edges: &[[DVec3; 2]]) -> Option<Exit> {
    let approach = |ray: &Ray, [from, to]: [DVec3; 2]| {
        // Seen along the ray, the ray is a point, and the edge's nearest point is a projection.
        let [start, along] =
            [from - ray.origin, to - from].map(|it| it.reject_from_normalized(ray.direction));
        let share = -start.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
        let nearest = from.lerp(to, share.clamp(0.0, 1.0));
        let distance = ray.project(nearest);
        let exit = ray.exit(distance, Some([from, to]));
        // A ray that ends on the wall beside the gap did not go through it.
        (distance < ray.length).then(|| (exit.point.distance(nearest), exit))
    };
    let all = rays(segments).flat_map(|ray| edges.iter().filter_map(move |it| approach(&ray, *it)));
    all.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, exit)| exit)
}

/// Where a path last goes through a triangle.
pub(crate) fn through_triangle(segments: &[Segment], [a, b, c]: [DVec3; 3]) -> Option<Exit> {
    let normal = (b - a).cross(c - a);
    rays(segments).find_map(|ray| {
        let distance = (a - ray.origin).dot(normal) / ray.direction.dot(normal);
        let exit = ray.exit(distance, None);
        let is_inside = |[from, to]: [DVec3; 2]| {
            (to - from).cross(exit.point - from).dot(normal) >= -1e-6 * normal.length_squared()
        };
        let is_hit = [[a, b], [b, c], [c, a]].into_iter().all(is_inside);
        (is_hit && distance > 0.0 && distance < ray.length).then_some(exit)
    })
}
