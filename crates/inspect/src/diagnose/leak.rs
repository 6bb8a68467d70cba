//! Finds the gap through which a path left a sealed scene.

use std::sync::{Arc, OnceLock};

use glam::DVec3;
use pathscope_events::ObjectId;
use pathscope_observe::AnyDetector;
use pathscope_observe::detectors::{Gap, Leak, RaySegment};
use pathscope_render::{Bounds, Probe};

use crate::box_tree::BoxTree;
use crate::scene_detector::{CheckedScene, SceneDetector};

const DIRECTIONS: u32 = 12;
const INDOOR_SEGMENTS: u32 = 4;

/// The detector `leak`, able to name the gap.
pub(super) struct LocatedLeak;

impl SceneDetector for LocatedLeak {
    fn path_detector(&self, scene: &CheckedScene<'_>) -> Option<Arc<dyn AnyDetector>> {
        let gaps = Gaps { probe: Arc::clone(&scene.probe), edges: OnceLock::new() };
        Some(Arc::new(Leak::locating(move |backwards| gaps.find(backwards))))
    }
}

struct Gaps {
    probe: Arc<Probe>,
    /// Built at the first leak, which most scenes never have.
    edges: OnceLock<OpenEdges>,
}

struct OpenEdges {
    list: Vec<OpenEdge>,
    tree: BoxTree,
}

/// The distance of an edge, and its place in the list.
type Nearest = (f64, u32);

const NO_EDGE: Nearest = (f64::INFINITY, u32::MAX);

#[derive(Clone, Copy)]
struct OpenEdge {
    object: ObjectId,
    primitive: u32,
    ends: [DVec3; 2],
}

impl Gaps {
    /// Whether a point sees the sky in several directions, and not only through a crack.
    fn is_outdoors(&self, point: DVec3, margin: f64) -> bool {
        let gets_away = |direction: &DVec3| {
            self.probe.cast(point, *direction, [margin, f64::INFINITY], |_| false).is_none()
        };
        Probe::directions(DIRECTIONS).filter(gets_away).nth(1).is_some()
    }

    /// Leaves out an edge that the segment merely passes when it is outdoors already.
    fn until_outdoors(&self, edges: &OpenEdges, segment: RaySegment) -> RaySegment {
        let mut nearest = NO_EDGE;
        edges.search(&segment, &mut nearest);
        let Some(edge) = edges.list.get(nearest.1 as usize) else { return segment };
        let before = segment.origin.lerp(closest_to_edge(&segment, edge.ends), 0.9);
        let length = segment.origin.distance(before);
        if self.is_outdoors(before, 0.0) { RaySegment { length, ..segment } } else { segment }
    }

    /// Only the edges on the scene's outside: those of furniture let nothing out.
    fn build(&self) -> OpenEdges {
        let objects = (0..self.probe.bounds().len() as u32).map(ObjectId);
        let edges_of = |object| {
            self.probe.open_edges(object).into_iter().map(move |(primitive, ends)| OpenEdge {
                object,
                primitive,
                ends,
            })
        };
        let all: Vec<_> = objects.flat_map(edges_of).collect();
        let is_exposed = |edge: &OpenEdge| {
            let [from, to] = edge.ends;
            self.is_outdoors(from.midpoint(to), 1e-4 * from.distance(to))
        };
        let exposed: Vec<_> = all.iter().copied().filter(is_exposed).collect();
        let list = if exposed.is_empty() { all } else { exposed };
        OpenEdges { tree: BoxTree::new(list.iter().map(|edge| Bounds::around(edge.ends))), list }
    }

    fn find(&self, backwards: &mut dyn Iterator<Item = RaySegment>) -> Option<Gap> {
        let (mut nearest, mut indoors) = (NO_EDGE, 0);
        for segment in backwards {
            let margin = 1e-9 * segment.origin.abs().max_element().max(1e-30);
            let range = [margin, segment.length * (1.0 - 1e-6) - margin];
            if let Some(touch) =
                self.probe.cast(segment.origin, segment.direction, range, |_| false)
            {
                return Some(Gap { object: touch.object, primitive: touch.primitive, edge: None });
            }
            // A path may bounce about outside before it leaves, so go back to where it was indoors.
            // A nook outside can pass for that, so the nearest edge of a few such segments counts.
            let is_outdoors = self.is_outdoors(segment.origin + segment.direction * margin, 0.0);
            if indoors == 0 {
                nearest = NO_EDGE;
            }
            indoors += u32::from(!is_outdoors);
            let edges = self.edges.get_or_init(|| self.build());
            edges.search(&self.until_outdoors(edges, segment), &mut nearest);
            if indoors == INDOOR_SEGMENTS {
                break;
            }
        }
        let &OpenEdge { object, primitive, ends } =
            self.edges.get()?.list.get(nearest.1 as usize)?;
        Some(Gap { object, primitive, edge: Some(ends) })
    }
}

impl OpenEdges {
    fn search(&self, segment: &RaySegment, nearest: &mut Nearest) {
        let to_ball =
            |it: &Bounds| distance_to_point(segment, it.center()) - it.size().length() / 2.0;
        let to_edge = |index: u32| distance_to_edge(segment, self.list[index as usize].ends);
        self.tree.improve_nearest(nearest, &to_ball, &to_edge);
    }
}

fn closest_on(RaySegment { origin, direction, length }: &RaySegment, point: DVec3) -> DVec3 {
    origin + direction * (point - origin).dot(*direction).min(*length).max(0.0)
}

fn distance_to_point(segment: &RaySegment, point: DVec3) -> f64 {
    closest_on(segment, point).distance(point)
}

fn closest_to_edge(segment: &RaySegment, [from, to]: [DVec3; 2]) -> DVec3 {
    // The edge's point nearest to the whole line, and then the nearest to where the segment answers it.
    let [start, along] =
        [from - segment.origin, to - from].map(|v| v.reject_from_normalized(segment.direction));
    let share = (-start.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    closest_on(segment, from.lerp(to, share))
}

fn distance_to_edge(segment: &RaySegment, [from, to]: [DVec3; 2]) -> f64 {
    let answer = closest_to_edge(segment, [from, to]);
    let (direction, length) = (to - from).normalize_and_length();
    distance_to_point(&RaySegment { origin: from, direction, length }, answer)
}
