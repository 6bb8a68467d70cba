//! A balanced tree of boxes in double precision.

use std::ops::ControlFlow;

use glam::DVec3;
use pathscope_render::Bounds;

const LEAF_SIZE: usize = 4;

/// Node `n` has the children `2n + 1` and `2n + 2`, and each has half of its items.
pub(super) struct Tree {
    nodes: Vec<Bounds>,
    items: Vec<u32>,
}

impl Tree {
    pub fn new(count: usize, bounds: impl Fn(u32) -> Bounds) -> Self {
        let mut items: Vec<_> =
            (0..count as u32).map(|item| (bounds(item).center(), item)).collect();
        arrange(&mut items);
        let items: Vec<_> = items.into_iter().map(|(_, item)| item).collect();
        let mut nodes = vec![Bounds::EMPTY; 2 * count.div_ceil(LEAF_SIZE).next_power_of_two()];
        enclose(&mut nodes, 0, &items, &bounds);
        Self { nodes, items }
    }

    pub fn bounds(&self) -> Bounds {
        self.nodes[0]
    }

    /// Visits the items of the leaves whose boxes pass a test.
    pub fn search(
        &self,
        test: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) {
        _ = self.descend(0, &self.items, &test, &mut visit);
    }

    fn descend(
        &self,
        node: usize,
        items: &[u32],
        test: &impl Fn(&Bounds) -> bool,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !test(&self.nodes[node]) {
            return ControlFlow::Continue(());
        }
        if items.len() <= LEAF_SIZE {
            return items.iter().try_for_each(|&item| visit(item));
        }
        let (low, high) = items.split_at(items.len() / 2);
        self.descend(2 * node + 1, low, test, visit)?;
        self.descend(2 * node + 2, high, test, visit)
    }
}

fn arrange(items: &mut [(DVec3, u32)]) {
    if items.len() <= LEAF_SIZE {
        return;
    }
    let axis = Bounds::around(items.iter().map(|item| item.0)).size().max_position();
    let half = items.len() / 2;
    items.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = items.split_at_mut(half);
    if half > 4096 {
        rayon::join(|| arrange(low), || arrange(high));
    } else {
        [low, high].into_iter().for_each(arrange);
    }
}

fn enclose(
    nodes: &mut [Bounds],
    node: usize,
    items: &[u32],
    of: &impl Fn(u32) -> Bounds,
) -> Bounds {
    nodes[node] = if items.len() <= LEAF_SIZE {
        items.iter().map(|&item| of(item)).fold(Bounds::EMPTY, Bounds::union)
    } else {
        let (low, high) = items.split_at(items.len() / 2);
        enclose(nodes, 2 * node + 1, low, of).union(enclose(nodes, 2 * node + 2, high, of))
    };
    nodes[node]
}

pub(super) fn grown(bounds: Bounds, margin: DVec3) -> Bounds {
    Bounds { min: bounds.min - margin, max: bounds.max + margin }
}

#[inline]
pub(super) fn meet(a: &Bounds, b: &Bounds) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

/// Whether a box meets the line from `from` to `from + step * far`.
pub(super) fn is_on_line(bounds: &Bounds, from: DVec3, step: DVec3, far: f64) -> bool {
    let step = step.map(|part| if part == 0.0 { 1e-200 } else { part });
    let (a, b) = ((bounds.min - from) / step, (bounds.max - from) / step);
    let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(far));
    !bounds.is_empty() && enters <= leaves * (1.0 + 1e-12)
}
