//! Turns a binary tree into the eight-wide one of least surface area cost (Ylitie et al. 2017).

use glam::Vec3;
use obvhs::bvh2::Bvh2;

use super::item::Item;
use super::layout::{Bvh, Child, LEAF_SIZE, Leaf, Node, WIDTH};

/// The cost of testing a leaf, where testing a node costs 1.
const LEAF_COST: f32 = 1.3;

/// The cheapest ways to store a binary subtree.
#[derive(Clone, Copy, Default)]
struct Plan {
    /// The cost when it may take 1, 2, ... slots of a parent.
    costs: [f32; WIDTH - 1],
    /// The area of the box of its largest item.
    largest: f32,
    /// Its triangles, or more than a leaf holds if there is a whole object among them.
    size: u8,
    /// Whether, given one slot, it is best as a leaf.
    is_leaf: bool,
}

struct Planner<'a> {
    binary: &'a Bvh2,
    plans: Vec<Plan>,
}

impl<'a> Planner<'a> {
    fn new<'b>(binary: &'a Bvh2, item_of: impl Fn(u32) -> &'b Item) -> Self {
        let mut planner = Self { binary, plans: vec![Plan::default(); binary.nodes.len()] };
        for node in planner.subtree(0).into_iter().rev() {
            let area = binary.nodes[node].aabb().half_area();
            let Some([left, right]) = planner.children(node) else {
                let item = item_of(planner.item(node));
                let size = if item.is_triangle() { 1 } else { u8::MAX };
                let costs = [area * LEAF_COST; WIDTH - 1];
                planner.plans[node] =
                    Plan { costs, largest: item.aabb().half_area(), size, is_leaf: true };
                continue;
            };
            let size = planner.plans[left].size.saturating_add(planner.plans[right].size);
            let as_node = area + planner.share([left, right], WIDTH).1;
            let is_leaf = usize::from(size) <= LEAF_SIZE && area * LEAF_COST <= as_node;
            let mut costs = [if is_leaf { area * LEAF_COST } else { as_node }; WIDTH - 1];
            for slots in 2..WIDTH {
                costs[slots - 1] = costs[slots - 2].min(planner.share([left, right], slots).1);
            }
            let largest = planner.plans[left].largest.max(planner.plans[right].largest);
            planner.plans[node] = Plan { costs, largest, size, is_leaf };
        }
        planner
    }

    fn children(&self, node: usize) -> Option<[usize; 2]> {
        let node = &self.binary.nodes[node];
        (!node.is_leaf()).then(|| [node.first_index as usize, node.first_index as usize + 1])
    }

    fn item(&self, leaf: usize) -> u32 {
        self.binary.primitive_indices[self.binary.nodes[leaf].first_index as usize]
    }

    /// All nodes from `root` down, parents first. It does not recurse, since trees can be deep.
    fn subtree(&self, root: usize) -> Vec<usize> {
        let mut nodes = vec![root];
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            nodes.extend(self.children(node).into_iter().flatten());
            next += 1;
        }
        nodes
    }

    /// How many of `slots` the left sibling should get, and what both then cost.
    fn share(&self, [left, right]: [usize; 2], slots: usize) -> (usize, f32) {
        let cost =
            |n: usize| self.plans[left].costs[n - 1] + self.plans[right].costs[slots - n - 1];
        (1..slots).map(|n| (n, cost(n))).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// Collects the subtrees that stand for `node` in up to `slots` slots.
    fn spread(&self, node: usize, slots: usize, into: &mut Vec<usize>) {
        let costs = &self.plans[node].costs;
        match self.children(node) {
            Some(pair) if slots == WIDTH || costs[slots - 1] < costs[0] => {
                let (for_left, _) = self.share(pair, slots);
                self.spread(pair[0], for_left, into);
                self.spread(pair[1], slots - for_left, into);
            }
            _ => into.push(node),
        }
    }
}

pub(super) fn collapse<'a>(
    binary: &Bvh2,
    item_of: impl Fn(u32) -> &'a Item,
    corners: &impl Fn(u32, u32) -> [Vec3; 3],
) -> Bvh {
    let planner = Planner::new(binary, &item_of);
    let mut wide = Bvh { nodes: vec![Node::EMPTY], leaves: Vec::new(), depth: 1 };
    let mut unfilled = vec![(0, 0, 1)];
    let mut members = Vec::new();
    while let Some((source, target, depth)) = unfilled.pop() {
        wide.depth = wide.depth.max(depth);
        planner.spread(source, WIDTH, &mut members);
        // Shadow rays try the last slots first, and large triangles are the likeliest to stop them.
        members.sort_by(|&a, &b| planner.plans[a].largest.total_cmp(&planner.plans[b].largest));
        for (slot, member) in members.drain(..).enumerate() {
            let plan = &planner.plans[member];
            let child = if !plan.is_leaf {
                unfilled.push((member, wide.nodes.len(), depth + 1));
                wide.nodes.push(Node::EMPTY);
                Child::new(Child::NODE, wide.nodes.len() - 1)
            } else if usize::from(plan.size) > LEAF_SIZE {
                Child::new(Child::OBJECT, item_of(planner.item(member)).object as usize)
            } else {
                let nodes = planner.subtree(member).into_iter();
                let ends = nodes.filter(|&node| planner.children(node).is_none());
                wide.leaves.push(pack(ends.map(|node| item_of(planner.item(node))), corners));
                Child::new(Child::LEAF, wide.leaves.len() - 1)
            };
            let aabb = binary.nodes[member].aabb();
            wide.nodes[target].set(slot, child, aabb.min.to_array(), aabb.max.to_array());
        }
    }
    wide.nodes.shrink_to_fit();
    wide.leaves.shrink_to_fit();
    wide
}

fn pack<'a>(
    triangles: impl Iterator<Item = &'a Item>,
    corners: &impl Fn(u32, u32) -> [Vec3; 3],
) -> Leaf {
    let mut leaf = Leaf {
        coordinates: [[[f32::NAN; LEAF_SIZE]; 3]; 3],
        objects: [0; LEAF_SIZE],
        primitives: [0; LEAF_SIZE],
    };
    for (lane, item) in triangles.enumerate() {
        leaf.objects[lane] = item.object;
        leaf.primitives[lane] = item.primitive;
        for (corner, position) in corners(item.object, item.primitive).into_iter().enumerate() {
            for axis in 0..3 {
                leaf.coordinates[axis][corner][lane] = position[axis];
            }
        }
    }
    leaf
}
