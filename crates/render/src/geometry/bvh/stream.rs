//! Walks the tree with many rays in turn.
//!
//! One ray waits for each node's memory and for each guess of a branch that went wrong. Here every
//! ray takes one step and joins the queue for its next. The steps of a queue do not branch and do not
//! depend on each other, so the processor overlaps them.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::DVec3;

use super::intersect::{LeafHits, RayTests, Search};
use super::layout::{Bvh, Child, LEAF_SIZE, Leaf, Node, WIDTH};
use crate::geometry::ray::{BATCH, Hit, RayBatch};
use crate::lanes::{Float, Lanes, Mask, Vec3, vectorized};
use crate::prefetch::prefetch;

/// What each ray of a batch needs on its way, and what it has found.
pub(crate) struct RayStream {
    tests: RayTests<BATCH>,
    reaches: [f32; BATCH],
    searches: Searches,
    queues: Queues,
    stacks: Stacks,
    /// What each visit to a leaf met, and the visits that met something with their places in that list.
    hits: [LeafHits; BATCH],
    finds: [(Visit, usize); BATCH],
}

/// The [`Search`] of each ray, in columns.
struct Searches {
    near: f64,
    t: [f64; BATCH],
    objects: [u32; BATCH],
    places: [(u32, DVec3); BATCH],
}

impl Searches {
    #[inline(always)]
    fn get(&self, ray: usize) -> Search {
        let (primitive, local) = self.places[ray];
        Search {
            near: self.near,
            best: Hit { t: self.t[ray], object: self.objects[ray], primitive, local },
        }
    }

    #[inline(always)]
    fn set(&mut self, ray: usize, Hit { t, object, primitive, local }: Hit) {
        (self.t[ray], self.objects[ray], self.places[ray]) = (t, object, (primitive, local));
    }
}

/// A ray and the child that it goes to next, in one word.
#[derive(Clone, Copy, Default)]
struct Visit(u64);

impl Visit {
    #[inline(always)]
    fn new(ray: usize, child: Child) -> Self {
        Self(u64::from(child.0) << 32 | ray as u64)
    }

    #[inline(always)]
    fn ray(self) -> usize {
        self.0 as usize % BATCH
    }

    #[inline(always)]
    fn child(self) -> Child {
        Child((self.0 >> 32) as u32)
    }
}

struct Queues {
    nodes: [Visit; BATCH],
    /// Leaves and whole objects.
    leaves: [Visit; BATCH],
}

/// How long the two queues are.
#[derive(Clone, Copy, Default)]
struct Lengths {
    nodes: usize,
    leaves: usize,
}

/// The children that each ray has put aside, and the distances at which it enters them.
struct Stacks {
    /// The index of each ray's topmost child.
    tops: [u32; BATCH],
    children: Vec<u32>,
    entries: Vec<f32>,
    stride: usize,
}

impl RayStream {
    pub fn new(bvh: &Bvh) -> Box<Self> {
        // A push writes a whole vector. An odd count of cache lines spreads the tops over the cache.
        let stride = 16 * ((1 + bvh.stack_size() + WIDTH).div_ceil(16) | 1);
        Box::new(Self {
            tests: RayTests::EMPTY,
            reaches: [0.0; BATCH],
            searches: Searches {
                near: 0.0,
                t: [0.0; BATCH],
                objects: [Search::NOTHING; BATCH],
                places: [Default::default(); BATCH],
            },
            queues: Queues { nodes: [Visit::default(); BATCH], leaves: [Visit::default(); BATCH] },
            stacks: Stacks {
                tops: [0; BATCH],
                children: vec![Child::END.0; stride * BATCH],
                entries: vec![0.0; stride * BATCH],
                stride,
            },
            hits: [LeafHits::default(); BATCH],
            finds: [Default::default(); BATCH],
        })
    }

    /// What a ray has found.
    #[inline(always)]
    pub fn hit(&self, ray: usize) -> Option<Hit> {
        self.searches.get(ray).hit().copied()
    }

    pub fn replace_hit(&mut self, ray: usize, hit: Option<Hit>) {
        self.searches.set(ray, hit.unwrap_or(Search::new(0.0, 0.0).best));
    }

    /// The lanes whose rays have found something, where the first is in this row.
    #[inline(always)]
    pub fn has_hit<L: Lanes>(&self, first: usize) -> Mask<L> {
        let objects = &self.searches.objects[first..first + L::COUNT];
        Mask::from_fn(|lane| objects[lane] != Search::NOTHING)
    }

    /// Readies the rays for a search beyond `near`, in a tree that counts from `origin`. It gives
    /// how many there are.
    pub fn start<L: Lanes>(&mut self, rays: &RayBatch, origin: DVec3, near: f64) -> usize {
        let mut count = 0;
        vectorized!(L, {
            (self.searches.near, self.searches.t, self.searches.objects) =
                (near, rays.far, [Search::NOTHING; BATCH]);
            let stride = self.stacks.stride as u32;
            (0..).zip(&mut self.stacks.tops).for_each(|(ray, top)| *top = stride.wrapping_mul(ray));
            for first in (0..rays.count.min(BATCH)).step_by(L::COUNT) {
                let (start, far) = (
                    Vec3::load(&rays.origin, first) - Vec3::from(origin),
                    Float::<L>::load(&rays.far, first),
                );
                let is_wanted =
                    self.tests.prepare(first, start, Vec3::load(&rays.direction, first))
                        & far.gt(0.0);
                (far * Search::REACH).store_narrow(&mut self.reaches, first);
                for ray in (first..first + L::COUNT).map(|ray| ray % BATCH) {
                    self.queues.nodes[count % BATCH] = Visit::new(ray, Child(Child::NODE));
                    count += usize::from(is_wanted.get(ray) & (ray < rays.count));
                }
            }
        });
        count
    }

    /// Finds the nearest hit of each of the rays that were started, or with `ANY` the first object met.
    /// `whole` intersects a ray with an object that is no triangle.
    #[inline(always)]
    pub fn trace<S: Simd, const ANY: bool>(
        &mut self,
        simd: S,
        bvh: &Bvh,
        started: usize,
        mut whole: impl FnMut(u32, usize, &mut Search),
    ) {
        let mut lengths = Lengths { nodes: started, leaves: 0 };
        while lengths.nodes + lengths.leaves > 0 {
            // The longer queue goes first, since each pass ends with a wrong guess.
            lengths = if lengths.nodes >= lengths.leaves {
                self.visit_nodes::<S, ANY>(simd, bvh, lengths)
            } else {
                self.visit_leaves::<S, ANY>(simd, bvh, lengths, &mut whole)
            };
        }
    }

    #[inline(always)]
    fn visit_nodes<S: Simd, const ANY: bool>(
        &mut self,
        simd: S,
        bvh: &Bvh,
        before: Lengths,
    ) -> Lengths {
        let Self { tests, reaches, queues, stacks: Stacks { tops, children, entries, .. }, .. } =
            self;
        let (nodes, children, entries) = (&bvh.nodes[..], &mut children[..], &mut entries[..]);
        let (memory, mut lengths) = (memory_of(bvh), Lengths { nodes: 0, ..before });
        for place in 0..before.nodes.min(BATCH) {
            let (index, node) =
                (queues.nodes[place].ray(), &nodes[queues.nodes[place].child().0 as usize]);
            let (entered, entry) = tests.boxes(index).test(simd, node, reaches[index]);
            let slots = u32x8::load_array_ref(simd, &node.children);
            let (top, count) = (tops[index] as usize, entered.to_bitmask().count_ones() as usize);
            let stack = &mut children[top..top + 1 + WIDTH];
            let next = if ANY {
                // Later slots end up on top: they hold the larger triangles.
                slots.compress(entered).store_slice(&mut stack[1..]);
                stack[count.min(WIDTH)]
            } else {
                // Distances are not negative, so their bits sort as they do. The lowest name the slot.
                let keys = entry.to_bits() & !7 | u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
                let nearest = entered.select(keys, u32x8::splat(simd, u32::MAX)).reduce_min();
                let (others, below) = (entered & keys.simd_ne(nearest), stack[0]);
                slots.compress(others).store_slice(&mut stack[1..]);
                entry.compress(others).store_slice(&mut entries[top + 1..top + 1 + WIDTH]);
                select_unpredictable(count > 0, node.children[nearest as usize % WIDTH], below)
            };
            tops[index] = (top + count).wrapping_sub(1) as u32;
            queues.push(&mut lengths, memory, index, Child(next));
        }
        lengths
    }

    #[inline(always)]
    fn visit_leaves<S: Simd, const ANY: bool>(
        &mut self,
        simd: S,
        bvh: &Bvh,
        before: Lengths,
        whole: &mut impl FnMut(u32, usize, &mut Search),
    ) -> Lengths {
        let Self { tests, reaches, searches, queues, stacks, hits, finds } = self;
        let (leaves, mut lengths, mut found) =
            (&bvh.leaves[..], Lengths { leaves: 0, ..before }, 0);
        let memory = memory_of(bvh);
        #[expect(clippy::needless_range_loop, reason = "the queue is rewritten as it is read")]
        for place in 0..before.leaves.min(BATCH) {
            let visit = queues.leaves[place];
            let index = visit.ray();
            let is_hit = if visit.child().kind() == Child::LEAF {
                let met = tests.triangles(index).test(
                    simd,
                    &leaves[visit.child().index()],
                    [searches.near, searches.t[index]],
                );
                // Where this goes is known long before whether it counts.
                if ANY {
                    hits[place].found = met.found
                } else {
                    hits[place] = met
                };
                finds[found % BATCH] = (visit, place);
                found += usize::from(met.found != 0);
                met.found != 0
            } else {
                let mut search = searches.get(index);
                whole(visit.child().index() as u32, index, &mut search);
                searches.set(index, search.best);
                reaches[index] = search.reach();
                ANY && search.hit().is_some()
            };
            let next = stacks.pop_unless(index, is_hit);
            queues.push(&mut lengths, memory, index, next);
        }
        for &(visit, place) in &finds[..found.min(BATCH)] {
            let (index, met, leaf) =
                (visit.ray(), &hits[place % BATCH], &leaves[visit.child().index()]);
            if ANY {
                searches.objects[index] =
                    leaf.objects[met.found.trailing_zeros() as usize % LEAF_SIZE];
            } else {
                let mut search = searches.get(index);
                met.offer_to(&mut search, leaf);
                searches.set(index, search.best);
                reaches[index] = search.reach();
                queues.push(
                    &mut lengths,
                    memory,
                    index,
                    stacks.pop_within(simd, index, reaches[index]),
                );
            }
        }
        lengths
    }
}

/// Where a tree's nodes and leaves start.
type Memory = (*const Node, *const Leaf);

#[inline(always)]
fn memory_of(bvh: &Bvh) -> Option<Memory> {
    bvh.is_large().then_some((bvh.nodes.as_ptr(), bvh.leaves.as_ptr()))
}

impl Queues {
    /// Writes to both, and keeps what belongs. A ray is in one at most, so there is always room.
    #[inline(always)]
    fn push(&mut self, lengths: &mut Lengths, memory: Option<Memory>, ray: usize, child: Child) {
        if let Some((nodes, leaves)) = memory {
            let (node, leaf) =
                (nodes.wrapping_add(child.index()), leaves.wrapping_add(child.index()));
            // A leaf is a line shorter. For a whole object or the end, it fetches something useless.
            prefetch(select_unpredictable(
                child.kind() == Child::NODE,
                node,
                select_unpredictable(child == Child::END, nodes, leaf.cast()),
            ));
        }
        self.nodes[lengths.nodes % BATCH] = Visit::new(ray, child);
        self.leaves[lengths.leaves % BATCH] = Visit::new(ray, child);
        lengths.nodes += usize::from(child.kind() == Child::NODE);
        lengths.leaves += usize::from((Child::LEAF..Child::END.0).contains(&child.0));
    }
}

impl Stacks {
    /// A ray's next child, or the end if it `waits`.
    #[inline(always)]
    fn pop_unless(&mut self, ray: usize, waits: bool) -> Child {
        let top = self.tops[ray];
        self.tops[ray] = top.wrapping_sub(u32::from(!waits));
        select_unpredictable(waits, Child::END, Child(self.children[top as usize]))
    }

    /// Takes the children that a ray enters beyond its reach off its stack, and then the next one.
    #[inline(always)]
    fn pop_within<S: Simd>(&mut self, simd: S, ray: usize, reach: f32) -> Child {
        let (first, end) = (ray * self.stride + 1, self.tops[ray] as usize + 1);
        let (mut from, mut to) = (first, first);
        loop {
            let children = u32x8::from_slice(simd, &self.children[from..from + WIDTH]);
            let entries = f32x8::from_slice(simd, &self.entries[from..from + WIDTH]);
            let is_used =
                u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt((end - from) as u32);
            let kept = is_used & entries.simd_le(reach);
            children.compress(kept).store_slice(&mut self.children[to..to + WIDTH]);
            entries.compress(kept).store_slice(&mut self.entries[to..to + WIDTH]);
            (from, to) = (from + WIDTH, to + kept.to_bitmask().count_ones() as usize);
            if from >= end {
                self.tops[ray] = (to as u32).wrapping_sub(2);
                return Child(self.children[to - 1]);
            }
        }
    }
}
