//! Finding numbered boxes by where they are, with an R-tree.

use glam::DVec3;
use pathscope_render::Bounds;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{
    AABB, ParentNode, RStarInsertionStrategy, RTree, RTreeNode, RTreeObject, RTreeParams,
    SelectionFunction,
};

type Item = GeomWithData<Rectangle<[f64; 3]>, u32>;

/// Fuller nodes than the default's halve the memory.
struct FullNodes;

impl RTreeParams for FullNodes {
    const MIN_SIZE: usize = 4;
    const MAX_SIZE: usize = 16;
    const REINSERTION_COUNT: usize = 2;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

/// The renderer's builder is not used: it rounds to `f32`, and is quadratic on a stack of equal boxes.
pub(crate) struct BoxTree(RTree<Item, FullNodes>);

impl BoxTree {
    /// The boxes are numbered in order. Empty ones are left out.
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let boxes = boxes.zip(0..).filter(|(it, _)| it.min.is_finite() && it.max.is_finite());
        let item = |(Bounds { min, max }, index)| {
            Item::new(Rectangle::from_corners(min.into(), max.into()), index)
        };
        Self(RTree::bulk_load_with_params(boxes.map(item).collect()))
    }

    pub fn bounds(&self) -> Bounds {
        if self.0.size() == 0 { Bounds::EMPTY } else { bounds(&self.0.root().envelope()) }
    }

    /// The boxes that meet this one.
    pub fn meeting(&self, other: Bounds) -> impl Iterator<Item = u32> {
        self.passing(move |bounds| meet(bounds, &other))
    }

    /// The boxes that meet the line from `from` to `from + step * far`.
    pub fn on_line(&self, from: DVec3, step: DVec3, far: f64) -> impl Iterator<Item = u32> {
        let step = step.map(|part| if part == 0.0 { 1e-200 } else { part });
        self.passing(move |bounds| {
            let (a, b) = ((bounds.min - from) / step, (bounds.max - from) / step);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(far) * (1.0 + 1e-12)
        })
    }

    fn passing(&self, test: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = u32> {
        self.0.locate_with_selection_function(Passing(test)).map(|item| item.data)
    }

    /// Replaces `best` by the least `distance` and its box, if that is less. Nothing in a box may be
    /// nearer than `at_least` says. Of equals, the lowest number wins.
    pub fn improve_nearest(
        &self,
        best: &mut (f64, u32),
        at_least: &impl Fn(&Bounds) -> f64,
        distance: &impl Fn(u32) -> f64,
    ) {
        descend(self.0.root(), best, at_least, distance);
    }
}

fn descend(
    parent: &ParentNode<Item>,
    best: &mut (f64, u32),
    at_least: &impl Fn(&Bounds) -> f64,
    distance: &impl Fn(u32) -> f64,
) {
    let children = parent.children().iter();
    let mut children: Vec<_> = children.map(|it| (at_least(&bounds(&it.envelope())), it)).collect();
    children.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (least, child) in children {
        match child {
            _ if least > best.0 => return,
            RTreeNode::Parent(parent) => descend(parent, best, at_least, distance),
            RTreeNode::Leaf(item) => {
                let found = (distance(item.data), item.data);
                *best = if found < *best { found } else { *best };
            }
        }
    }
}

struct Passing<F>(F);

impl<F: Fn(&Bounds) -> bool> SelectionFunction<Item> for Passing<F> {
    fn should_unpack_parent(&self, envelope: &AABB<[f64; 3]>) -> bool {
        self.0(&bounds(envelope))
    }

    fn should_unpack_leaf(&self, leaf: &Item) -> bool {
        self.0(&bounds(&leaf.envelope()))
    }
}

#[inline]
fn bounds(envelope: &AABB<[f64; 3]>) -> Bounds {
    Bounds { min: envelope.lower().into(), max: envelope.upper().into() }
}

pub(crate) fn grown(bounds: Bounds, margin: DVec3) -> Bounds {
    Bounds { min: bounds.min - margin, max: bounds.max + margin }
}

#[inline]
pub(crate) fn meet(a: &Bounds, b: &Bounds) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}
