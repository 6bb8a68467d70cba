//! Walks the tree with one ray.

use fearless_simd::prelude::*;

use super::intersect::{RayTests, Search};
use super::layout::{Bvh, Child, Node, WIDTH};
use crate::geometry::ray::Ray;
use crate::lanes::Scalar;

/// A child put aside for later, with the distance at which the ray enters it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pending {
    child: Child,
    entry: f32,
}

impl Bvh {
    /// Improves `search` to the nearest hit, or with `ANY` to the first one found.
    /// `whole` intersects the objects that are not triangles, and may use the rest of the stack.
    #[inline(always)]
    pub fn traverse<S: Simd, const ANY: bool>(
        &self,
        simd: S,
        ray: &Ray,
        search: &mut Search,
        stack: &mut [Pending],
        mut whole: impl FnMut(u32, &mut Search, &mut [Pending]),
    ) {
        let mut tests = RayTests::<1>::EMPTY;
        if !tests.prepare::<Scalar>(0, ray.origin.into(), ray.direction.into()).any() {
            return;
        }
        let (boxes, triangles) = (tests.boxes(0), tests.triangles(0));
        let mut reach = search.reach();
        let mut top = 0;
        let mut current = Child::new(Child::NODE, 0);
        loop {
            if current.kind() == Child::NODE {
                let node = &self.nodes[current.index()];
                let (entered, entries) = boxes.test(simd, node, reach);
                let (mut mask, entries) = (entered.to_bitmask(), entries.to_array());
                if mask != 0 {
                    let mut next = take_lowest(&mut mask, node, &entries);
                    let bottom = top;
                    while mask != 0 {
                        let mut other = take_lowest(&mut mask, node, &entries);
                        let mut place = top;
                        // For any hit, later slots go first: they hold the larger triangles.
                        if ANY || other.entry < next.entry {
                            std::mem::swap(&mut other, &mut next);
                        }
                        if !ANY {
                            while place > bottom && stack[place - 1].entry < other.entry {
                                stack[place] = stack[place - 1];
                                place -= 1;
                            }
                        }
                        stack[place] = other;
                        top += 1;
                    }
                    current = next.child;
                    continue;
                }
            } else {
                if current.kind() == Child::LEAF {
                    let leaf = &self.leaves[current.index()];
                    triangles.test(simd, leaf, [search.near, search.best.t]).offer_to(search, leaf);
                } else {
                    whole(current.index() as u32, search, &mut stack[top..]);
                }
                if ANY && search.hit().is_some() {
                    return;
                }
                reach = search.reach();
            }
            current = loop {
                if top == 0 {
                    return;
                }
                top -= 1;
                if ANY || stack[top].entry <= reach {
                    break stack[top].child;
                }
            };
        }
    }
}

#[inline(always)]
fn take_lowest(mask: &mut u64, node: &Node, entries: &[f32; WIDTH]) -> Pending {
    let slot = mask.trailing_zeros() as usize % WIDTH;
    *mask &= *mask - 1;
    Pending { child: Child(node.children[slot]), entry: entries[slot] }
}
