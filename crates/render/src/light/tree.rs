//! Chooses among many lights by what each could give a point (Conty Estevez and Kulla 2018).

use std::ops::Range;

use glam::DVec3;

use super::importance::Glow;
use super::sample::Receiver;
use crate::lanes::{Float, Lanes, MOST_LANES, Mask, Scalar};
use crate::math::{Bounds, safe_sqrt, square};
use crate::sampling::{choose, choose_in_lanes};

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

struct Node {
    glow: Glow<Scalar>,
    /// The emitters, in the tree's order.
    members: Range<usize>,
    below: Below,
}

enum Below {
    /// The index of the first of two children.
    Children(usize),
    /// The chance of the first of a leaf's one or two members, by intensity.
    Members(f64),
}

pub(super) struct LightTree {
    nodes: Vec<Node>,
    /// The emitter at each place of the tree's order, and the place of each emitter.
    emitters: Vec<u32>,
    places: Vec<u32>,
}

impl LightTree {
    /// There must be at least one emitter.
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

    /// Up to so many nodes that hold all emitters between them, in the tree's order.
    pub fn cut(&self, most: usize) -> Vec<usize> {
        let mut cut = vec![0];
        while cut.len() < most {
            let splittable = cut.iter().enumerate().filter_map(|(place, &node)| {
                let Node { glow, below: Below::Children(first), .. } = &self.nodes[node] else {
                    return None;
                };
                Some((glow.intensity.get(0).sqrt() * glow.radius.get(0), place, *first))
            });
            let Some((_, place, first)) = splittable.max_by(|a, b| a.0.total_cmp(&b.0)) else {
                break;
            };
            cut.splice(place..=place, [first, first + 1]);
        }
        cut
    }

    #[inline(always)]
    pub fn glow(&self, node: usize) -> &Glow<Scalar> {
        &self.nodes[node].glow
    }

    /// Goes down from each lane's node, and leaves an emitter in its place. It gives their chances,
    /// which are zero where no emitter lights the point. `random` is left uniform again.
    #[inline(always)]
    pub fn sample<L: Lanes>(
        &self,
        active: Mask<L>,
        nodes: &mut [usize; MOST_LANES],
        at: &Receiver<L>,
        random: &mut Float<L>,
    ) -> Float<L> {
        let (mut chance, mut descending) = (Float::from(1.0), active);
        while descending.any() {
            for lane in descending {
                let node = &self.nodes[nodes[lane]];
                match node.below {
                    Below::Children(first) => nodes[lane] = first,
                    Below::Members(first) => {
                        let mut second = false;
                        if node.members.len() > 1 {
                            let mut number = random.get(lane);
                            second = !choose(first, &mut number);
                            random.set(lane, number);
                            chance.set(
                                lane,
                                chance.get(lane) * if second { 1.0 - first } else { first },
                            );
                        }
                        nodes[lane] =
                            self.emitters[node.members.start + usize::from(second)] as usize;
                        descending.set(lane, false);
                    }
                }
            }
            if descending.any() {
                let mut pair = [Glow::default(); 2];
                for lane in descending {
                    pair[0].set(lane, self.glow(nodes[lane]));
                    pair[1].set(lane, self.glow(nodes[lane] + 1));
                }
                let ([left, right], mut number) = (chances([&pair[0], &pair[1]], at), *random);
                let goes_left = choose_in_lanes(left, &mut number);
                *random = descending.select(number, *random);
                chance = descending.select(chance * goes_left.select(left, right), chance);
                descending
                    .into_iter()
                    .for_each(|lane| nodes[lane] += usize::from(!goes_left.get(lane)));
            }
        }
        chance
    }

    /// The index of the node of a cut that holds an emitter.
    #[inline]
    pub fn find(&self, cut: &[usize], emitter: usize) -> usize {
        cut.partition_point(|&node| self.nodes[node].members.end <= self.places[emitter] as usize)
    }

    /// The chance that [`Self::sample`] gets from a node to an emitter that it holds.
    #[inline]
    pub fn pmf(&self, node: usize, at: &Receiver<Scalar>, emitter: usize) -> f64 {
        let place = self.places[emitter] as usize;
        let (mut node, mut chance) = (&self.nodes[node], 1.0);
        loop {
            match node.below {
                Below::Children(first) => {
                    let side = usize::from(place >= self.nodes[first].members.end);
                    chance *= chances([self.glow(first), self.glow(first + 1)], at)[side].get(0);
                    node = &self.nodes[first + side];
                }
                Below::Members(first) => {
                    return chance * [first, 1.0 - first][place - node.members.start];
                }
            }
        }
    }

    /// The centre and the squared radius of the leaf that the likelier choices lead to.
    #[inline]
    pub fn brightest_at(&self, point: DVec3) -> (DVec3, f64) {
        let sphere =
            |node: usize| (self.glow(node).center.get(0), square(self.glow(node).radius.get(0)));
        let mut node = 0;
        while let Below::Children(first) = self.nodes[node].below {
            // Which way they face does not count, since a ray may pass in front of them.
            let light = |node: usize| {
                let (center, radius_squared) = sphere(node);
                self.glow(node).intensity.get(0) / (point.distance_squared(center) + radius_squared)
            };
            node = first + usize::from(light(first + 1) > light(first));
        }
        sphere(node)
    }
}

/// The chances of two siblings. Both are zero if neither lights the point.
#[inline(always)]
fn chances<L: Lanes>([left, right]: [&Glow<L>; 2], at: &Receiver<L>) -> [Float<L>; 2] {
    let (left, right) = (left.importance(at), right.importance(at));
    let (is_lit, chance) = ((left + right).gt(0.0), left / (left + right));
    [is_lit.keep(chance), is_lit.keep(1.0 - chance)]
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
        let glow = Glow {
            center: bounds.center().into(),
            radius: (0.5 * bounds.size().length()).max(1e-150).into(),
            intensity: group.map(|one| one.intensity).sum::<f64>().into(),
            axis: axis.into(),
            spread: [spread, safe_sqrt(1.0 - spread * spread)].map(Float::from),
        };
        Self { glow, members, below }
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
