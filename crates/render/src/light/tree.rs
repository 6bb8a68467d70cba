//! Chooses among many lights by what each could give a point (Conty Estevez and Kulla 2018).

use std::ops::Range;

use glam::DVec3;
use pathscope_events::Rgb;

use crate::math::{Bounds, safe_sqrt};
use crate::sampling::choose;

/// Splits below this depth are at the median, which bounds the depth of the tree.
const FREELY_SPLIT_DEPTH: u32 = 24;

/// Where some emitters are, which way they face and how bright they are.
#[derive(Clone, Copy, Debug)]
pub(super) struct LightBounds {
    pub bounds: Bounds,
    /// The largest radiant intensity of each emitter, summed.
    pub intensity: f64,
    /// Every emitter's normal is within the angle whose cosine is `spread` of this axis, and no
    /// emitter lights more than the hemisphere around its normal.
    pub axis: DVec3,
    pub spread: f64,
    /// Emitters of one light that are few enough share a leaf.
    pub light: u32,
}

#[derive(Debug)]
struct Node {
    center: DVec3,
    radius_squared: f64,
    intensity: f64,
    axis: DVec3,
    /// The cosine and the sine of the spread.
    spread: [f64; 2],
    /// The emitters, in the tree's order.
    members: Range<usize>,
    below: Below,
}

#[derive(Debug)]
enum Below {
    /// The index of the first of two children.
    Children(usize),
    /// The chance of the first of a leaf's one or two members, by intensity.
    Members(f64),
}

#[derive(Debug)]
pub(super) struct LightTree {
    nodes: Vec<Node>,
    /// The emitter at each place of the tree's order, and the place of each emitter.
    emitters: Vec<u32>,
    places: Vec<u32>,
}

impl LightTree {
    /// There must be at least one cluster, each a single emitter.
    pub fn new(emitter_bounds: &[LightBounds]) -> Self {
        let mut emitters: Vec<u32> = (0..emitter_bounds.len() as u32).collect();
        let mut nodes = Vec::new();
        let mut ranges = vec![(0..emitter_bounds.len(), 0)];
        while let Some((members, depth)) = ranges.get(nodes.len()).cloned() {
            let group = &mut emitters[members.clone()];
            let bounds_of = |emitter: &u32| &emitter_bounds[*emitter as usize];
            let below = if group.len() <= 2
                && bounds_of(&group[0]).light == bounds_of(&group[group.len() - 1]).light
            {
                let total: f64 = group.iter().map(|emitter| bounds_of(emitter).intensity).sum();
                let first = bounds_of(&group[0]).intensity / total;
                Below::Members(if first.is_nan() { 1.0 / group.len() as f64 } else { first })
            } else {
                let middle =
                    members.start + split(group, emitter_bounds, depth < FREELY_SPLIT_DEPTH);
                ranges
                    .extend([(members.start..middle, depth + 1), (middle..members.end, depth + 1)]);
                Below::Children(ranges.len() - 2)
            };
            nodes.push(Node::new(group.iter().map(bounds_of), members, below));
        }
        let mut places = vec![0; emitters.len()];
        for (place, &emitter) in (0..).zip(&emitters) {
            places[emitter as usize] = place;
        }
        Self { nodes, emitters, places }
    }

    /// An emitter for a point and its chance. `random` is left uniform again.
    #[inline(always)]
    pub fn sample(&self, point: DVec3, random: &mut f64) -> Option<(usize, f64)> {
        let (mut node, mut chance) = (&self.nodes[0], 1.0);
        loop {
            match &node.below {
                Below::Children(first) => {
                    let left = self.left_chance(*first, point)?;
                    let goes_left = choose(left, random);
                    chance *= if goes_left { left } else { 1.0 - left };
                    node = &self.nodes[first + usize::from(!goes_left)];
                }
                Below::Members(first) => {
                    let index = usize::from(!choose(*first, random));
                    let emitter = self.emitters[node.members.start + index];
                    return Some((emitter as usize, chance * [*first, 1.0 - first][index]));
                }
            }
        }
    }

    /// The chance that [`Self::sample`] gives this emitter.
    #[inline]
    pub fn pmf(&self, point: DVec3, emitter: usize) -> f64 {
        let place = self.places[emitter] as usize;
        let (mut node, mut chance) = (&self.nodes[0], 1.0);
        loop {
            match &node.below {
                Below::Children(first) => {
                    let Some(left) = self.left_chance(*first, point) else { return 0.0 };
                    let goes_left = place < self.nodes[*first].members.end;
                    chance *= if goes_left { left } else { 1.0 - left };
                    node = &self.nodes[first + usize::from(!goes_left)];
                }
                Below::Members(first) => {
                    return chance * [*first, 1.0 - first][place - node.members.start];
                }
            }
        }
    }

    /// The centre and the squared radius of the leaf that the likelier choices lead to.
    #[inline]
    pub fn brightest_at(&self, point: DVec3) -> (DVec3, f64) {
        let mut node = &self.nodes[0];
        while let Below::Children(first) = node.below {
            // Which way they face does not count, since a ray may pass in front of them.
            let glow = |node: &Node| {
                node.intensity / (point.distance_squared(node.center) + node.radius_squared)
            };
            node = &self.nodes
                [first + usize::from(glow(&self.nodes[first + 1]) > glow(&self.nodes[first]))];
        }
        (node.center, node.radius_squared)
    }

    #[inline]
    fn left_chance(&self, first: usize, point: DVec3) -> Option<f64> {
        let (left, right) =
            (self.nodes[first].importance(point), self.nodes[first + 1].importance(point));

        (left + right > 0.0).then(|| left / (left + right))
    }
}

impl Node {
    fn new<'a>(
        group: impl Iterator<Item = &'a LightBounds> + Clone,
        members: Range<usize>,
        below: Below,
    ) -> Self {
        let bounds = group.clone().fold(Bounds::EMPTY, |all, one| all.union(one.bounds));
        let axis = group.clone().map(|one| one.axis).sum::<DVec3>().normalize_or(DVec3::Z);
        // The cosine of the angle to an emitter's axis plus that emitter's own spread.
        let reach = |one: &LightBounds| {
            let cos = one.axis.dot(axis);
            let sines = safe_sqrt((1.0 - cos * cos) * (1.0 - one.spread * one.spread));
            if cos < -one.spread { -1.0 } else { cos * one.spread - sines }
        };
        let spread = group.clone().map(reach).fold(1.0, f64::min);
        Self {
            center: bounds.center(),
            radius_squared: (0.25 * bounds.size().length_squared()).max(f64::MIN_POSITIVE),
            intensity: group.map(|one| one.intensity).sum(),
            axis,
            spread: [spread, safe_sqrt(1.0 - spread * spread)],
            members,
            below,
        }
    }

    /// Roughly the most light that the members can give a point. It is zero only if they give none.
    #[inline]
    fn importance(&self, point: DVec3) -> f64 {
        let offset = point - self.center;
        let distance_squared = offset.length_squared();
        if distance_squared <= self.radius_squared {
            return self.intensity / self.radius_squared.max(1e-200);
        }
        // The angle from the axis, less the spread and less the angle that the bounds fill.
        let per_distance_squared = 1.0 / distance_squared;
        let cos = offset.dot(self.axis) * per_distance_squared.sqrt();
        let mut facing = 1.0;
        if cos < self.spread[0] {
            let sin = safe_sqrt(1.0 - cos * cos);
            let beyond_cos = cos * self.spread[0] + sin * self.spread[1];
            let beyond_sin = sin * self.spread[0] - cos * self.spread[1];
            let filled = self.radius_squared * per_distance_squared;
            let filled_cos = (1.0 - filled).sqrt();
            if beyond_cos < filled_cos {
                facing = (beyond_cos * filled_cos + beyond_sin * filled.sqrt()).max(0.0);
            }
        }
        self.intensity * facing * per_distance_squared
    }
}

/// Sorts emitters along their widest axis, and finds the cut with the least intensity times size.
fn split(group: &mut [u32], emitter_bounds: &[LightBounds], freely: bool) -> usize {
    let center = |emitter: &u32| emitter_bounds[*emitter as usize].bounds.center();
    let axis = Bounds::around(group.iter().map(center)).size().max_position();
    group.sort_by(|a, b| center(a)[axis].total_cmp(&center(b)[axis]));
    let middle = group.len() / 2;
    if !freely {
        return middle;
    }
    let grow = |(bounds, intensity): &mut (Bounds, f64), emitter: &u32| {
        *bounds = bounds.union(emitter_bounds[*emitter as usize].bounds);
        *intensity += emitter_bounds[*emitter as usize].intensity;
        Some(*intensity * bounds.size().length_squared())
    };
    let before: Vec<f64> = group.iter().scan((Bounds::EMPTY, 0.0), grow).collect();
    let after: Vec<f64> = group.iter().rev().scan((Bounds::EMPTY, 0.0), grow).collect();
    let cost = |cut: usize| before[cut - 1] + after[group.len() - cut - 1];
    (1..group.len()).fold(middle, |best, cut| if cost(cut) < cost(best) { cut } else { best })
}

pub(super) fn scalar_power(color: Rgb) -> f64 {
    color.abs().element_sum()
}
