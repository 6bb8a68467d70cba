//! Finds the gap through which a path left a sealed scene.

use std::sync::{Arc, OnceLock};

use glam::DVec3;
use pathscope_events::ObjectId;
use pathscope_observe::detectors::{Gap, LeakFinder, Stretch};
use pathscope_render::{Bounds, Probe};

const DIRECTIONS: u32 = 12;
const INDOOR_STRETCHES: u32 = 4;
const LEAF_SIZE: usize = 4;

pub(super) struct Gaps {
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
    pub fn new(probe: Arc<Probe>) -> Self {
        Self { probe, edges: OnceLock::new() }
    }

    /// Whether a point sees the sky in several directions, and not only through a crack.
    fn is_outdoors(&self, point: DVec3, margin: f64) -> bool {
        let gets_away = |direction: &DVec3| {
            self.probe.cast(point, *direction, [margin, f64::INFINITY], |_| false).is_none()
        };
        Probe::directions(DIRECTIONS).filter(gets_away).nth(1).is_some()
    }

    /// Leaves out an edge that the stretch merely passes when it is outdoors already.
    fn until_outdoors(&self, tree: &Tree, stretch: Stretch) -> Stretch {
        let mut nearest = (f64::INFINITY, None);
        tree.search(&stretch, &mut nearest);
        let Some(edge) = nearest.1 else { return stretch };
        let before = stretch.origin.lerp(closest_to_edge(&stretch, edge.ends), 0.9);
        let length = stretch.origin.distance(before);
        if self.is_outdoors(before, 0.0) { Stretch { length, ..stretch } } else { stretch }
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
}

impl LeakFinder for Gaps {
    fn find(&self, backwards: &mut dyn Iterator<Item = Stretch>) -> Option<Gap> {
        let (mut nearest, mut indoors) = ((f64::INFINITY, None), 0);
        for stretch in backwards {
            let margin = 1e-9 * stretch.origin.abs().max_element().max(1e-30);
            let range = [margin, stretch.length * (1.0 - 1e-6) - margin];
            if let Some(touch) =
                self.probe.cast(stretch.origin, stretch.direction, range, |_| false)
            {
                return Some(Gap { object: touch.object, primitive: touch.primitive, edge: None });
            }
            // A path may bounce about outside before it leaves, so go back to where it was indoors.
            // A nook outside can pass for that, so the nearest edge of a few such stretches counts.
            let is_outdoors = self.is_outdoors(stretch.origin + stretch.direction * margin, 0.0);
            if indoors == 0 {
                nearest = (f64::INFINITY, None);
            }
            indoors += u32::from(!is_outdoors);
            if let Some(tree) = self.edges.get_or_init(|| self.build()) {
                tree.search(&self.until_outdoors(tree, stretch), &mut nearest);
            }
            if indoors == INDOOR_STRETCHES {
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

    fn search(&self, stretch: &Stretch, nearest: &mut (f64, Option<Edge>)) {
        match &self.content {
            _ if distance_to_point(stretch, self.center) - self.radius >= nearest.0 => {}
            Content::Edges(edges) => {
                for edge in edges {
                    let distance = distance_to_edge(stretch, edge.ends);
                    if distance < nearest.0 {
                        *nearest = (distance, Some(*edge));
                    }
                }
            }
            Content::Halves(halves) => {
                let [a, b] = halves.each_ref().map(|half| distance_to_point(stretch, half.center));
                halves[usize::from(b < a)].search(stretch, nearest);
                halves[usize::from(b >= a)].search(stretch, nearest);
            }
        }
    }
}

fn closest_on(Stretch { origin, direction, length }: &Stretch, point: DVec3) -> DVec3 {
    origin + direction * (point - origin).dot(*direction).min(*length).max(0.0)
}

fn distance_to_point(stretch: &Stretch, point: DVec3) -> f64 {
    closest_on(stretch, point).distance(point)
}

fn closest_to_edge(stretch: &Stretch, [from, to]: [DVec3; 2]) -> DVec3 {
    // The edge's point nearest to the whole line, and then the nearest to where the stretch answers it.
    let [start, along] =
        [from - stretch.origin, to - from].map(|v| v.reject_from_normalized(stretch.direction));
    let share = (-start.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    closest_on(stretch, from.lerp(to, share))
}

fn distance_to_edge(stretch: &Stretch, [from, to]: [DVec3; 2]) -> f64 {
    let answer = closest_to_edge(stretch, [from, to]);
    let (direction, length) = (to - from).normalize_and_length();
    distance_to_point(&Stretch { origin: from, direction, length }, answer)
}
