//! Finds the gap through which a path left a sealed scene.

use std::sync::{Arc, OnceLock};

use glam::DVec3;
use pathscope_events::ObjectId;
use pathscope_observe::AnyDetector;
use pathscope_observe::detectors::{Gap, Leak, RaySegment};
use pathscope_render::{Bounds, Probe};

use crate::scene_detector::{CheckedScene, SceneDetector};

const DIRECTIONS: u32 = 12;
const INDOOR_SEGMENTS: u32 = 4;
const LEAF_SIZE: usize = 4;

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
    edges: OnceLock<Option<Tree>>,
}

/// Balls around open edges.
struct Tree {
    center: DVec3,
    radius: f64,
    content: Content,
}

enum Content {
    Edges(Vec<Edge>),
    Halves(Box<[Tree; 2]>),
}

#[derive(Clone, Copy)]
struct Edge {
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
    fn until_outdoors(&self, tree: &Tree, segment: RaySegment) -> RaySegment {
        let mut nearest = (f64::INFINITY, None);
        tree.search(&segment, &mut nearest);
        let Some(edge) = nearest.1 else { return segment };
        let before = segment.origin.lerp(closest_to_edge(&segment, edge.ends), 0.9);
        let length = segment.origin.distance(before);
        if self.is_outdoors(before, 0.0) { RaySegment { length, ..segment } } else { segment }
    }

    /// Only the edges on the scene's outside: those of furniture let nothing out.
    fn build(&self) -> Option<Tree> {
        let objects = (0..self.probe.bounds().len() as u32).map(ObjectId);
        let edges_of = |object| {
            self.probe.open_edges(object).into_iter().map(move |(primitive, ends)| Edge {
                object,
                primitive,
                ends,
            })
        };
        let all: Vec<_> = objects.flat_map(edges_of).collect();
        let is_exposed = |edge: &Edge| {
            let [from, to] = edge.ends;
            self.is_outdoors(from.midpoint(to), 1e-4 * from.distance(to))
        };
        let exposed: Vec<_> = all.iter().copied().filter(is_exposed).collect();
        let mut edges = if exposed.is_empty() { all } else { exposed };
        (!edges.is_empty()).then(|| Tree::new(&mut edges))
    }

    fn find(&self, backwards: &mut dyn Iterator<Item = RaySegment>) -> Option<Gap> {
        let (mut nearest, mut indoors) = ((f64::INFINITY, None), 0);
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
                nearest = (f64::INFINITY, None);
            }
            indoors += u32::from(!is_outdoors);
            if let Some(tree) = self.edges.get_or_init(|| self.build()) {
                tree.search(&self.until_outdoors(tree, segment), &mut nearest);
            }
            if indoors == INDOOR_SEGMENTS {
                break;
            }
        }
        nearest.1.map(|Edge { object, primitive, ends }| Gap {
            object,
            primitive,
            edge: Some(ends),
        })
    }
}

impl Tree {
    fn new(edges: &mut [Edge]) -> Self {
        let bounds = Bounds::around(edges.iter().flat_map(|edge| edge.ends));
        let content = if edges.len() <= LEAF_SIZE {
            Content::Edges(edges.into())
        } else {
            let (axis, half) = (bounds.size().max_position(), edges.len() / 2);
            let place = |edge: &Edge| (edge.ends[0] + edge.ends[1])[axis];
            edges.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
            Content::Halves(Box::new(<[_; 2]>::from(edges.split_at_mut(half)).map(Self::new)))
        };
        Self { center: bounds.center(), radius: bounds.size().length() / 2.0, content }
    }

    fn search(&self, segment: &RaySegment, nearest: &mut (f64, Option<Edge>)) {
        match &self.content {
            _ if distance_to_point(segment, self.center) - self.radius >= nearest.0 => {}
            Content::Edges(edges) => {
                for edge in edges {
                    let distance = distance_to_edge(segment, edge.ends);
                    if distance < nearest.0 {
                        *nearest = (distance, Some(*edge));
                    }
                }
            }
            Content::Halves(halves) => {
                let [a, b] = halves.each_ref().map(|half| distance_to_point(segment, half.center));
                halves[usize::from(b < a)].search(segment, nearest);
                halves[usize::from(b >= a)].search(segment, nearest);
            }
        }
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
