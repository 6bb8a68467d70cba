//! Walks the tree with a ray.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f64x4};
use glam::DVec3;

use super::layout::{Bvh, Child, Leaf, Node, WIDTH};
use crate::geometry::ray::{Hit, Ray};

/// Covers the rounding of both ends of a box's interval.
const WIDEN: f32 = 1.0 + 6.0 * f32::EPSILON;

/// The nearest hit so far, within a range of distances.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    /// Hits at this distance or nearer do not count.
    pub near: f64,
    /// Until something is found, `t` is the far end of the range.
    pub best: Hit,
}

impl Search {
    const NOTHING: u32 = u32::MAX;

    #[inline(always)]
    pub fn new(near: f64, far: f64) -> Self {
        Self { near, best: Hit { t: far, object: Self::NOTHING, primitive: 0, local: DVec3::ZERO } }
    }

    #[inline(always)]
    pub fn hit(&self) -> Option<Hit> {
        (self.best.object != Self::NOTHING).then_some(self.best)
    }

    /// Ties go to the lowest ids, so that the order of the offers does not matter.
    #[inline(always)]
    pub fn offer(&mut self, hit: Hit) {
        let best = &self.best;
        let wins_tie = || (hit.object, hit.primitive) < (best.object, best.primitive);
        if hit.t < best.t || (hit.t == best.t && wins_tie()) {
            self.best = hit;
        }
    }
}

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
        // Instruction sets disagree about NaN, and it would make empty slots look hit.
        let is_valid = (ray.origin + ray.direction).element_sum().abs() < f64::from(f32::MAX);
        if !is_valid {
            return;
        }
        let boxes = BoxTest::new(simd, ray);
        let triangles = TriangleTest::new(ray);
        let mut reach = search.best.t as f32 * WIDEN;
        let mut top = 0;
        let mut current = Child::new(Child::NODE, 0);
        loop {
            if current.kind() == Child::NODE {
                let node = &self.nodes[current.index()];
                let (mut mask, entries) = boxes.test(simd, node, reach);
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
                            self.prefetch(other.child);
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
                    triangles.test(simd, &self.leaves[current.index()], search);
                } else {
                    whole(current.index() as u32, search, &mut stack[top..]);
                }
                if ANY && search.hit().is_some() {
                    return;
                }
                reach = search.best.t as f32 * WIDEN;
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

    #[inline(always)]
    fn prefetch(&self, child: Child) {
        let address: *const i8 = match child.kind() {
            Child::NODE => self.nodes.as_ptr().wrapping_add(child.index()).cast(),
            _ => self.leaves.as_ptr().wrapping_add(child.index()).cast(),
        };
        #[cfg(target_arch = "x86_64")]
        for line in 0..4 {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has SSE.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.wrapping_add(64 * line)) };
        }
        let _ = address;
    }
}

#[inline(always)]
fn take_lowest(mask: &mut u64, node: &Node, entries: &[f32; WIDTH]) -> Pending {
    let slot = mask.trailing_zeros() as usize % WIDTH;
    *mask &= *mask - 1;
    Pending { child: node.children[slot], entry: entries[slot] }
}

/// The slab test in `f32`. It never misses a box that the `f64` ray touches.
struct BoxTest<S: Simd> {
    /// For each axis, the plane of a node that the ray meets first, and the one it meets last.
    planes: [[usize; 2]; 3],
    /// The origin rounded forwards for the first planes, and backwards for the last.
    origins: [[f32x8<S>; 2]; 3],
    inverse: [f32x8<S>; 3],
}

impl<S: Simd> BoxTest<S> {
    #[inline(always)]
    fn new(simd: S, ray: &Ray) -> Self {
        let narrow = |v: DVec3| f32x4::load_array(simd, v.extend(1.0).as_vec4().to_array());
        let (origin, direction) = (narrow(ray.origin), narrow(ray.direction));
        let slack = (origin * f32::EPSILON).copysign(direction);
        let (ahead, behind) = ((origin + slack).to_array(), (origin - slack).to_array());
        // A finite inverse keeps 0 x infinity out of the test.
        let least = f32x4::splat(simd, 1e-30).copysign(direction);
        let inverse = (f32x4::splat(simd, 1.0) / (direction + least)).to_array();
        let zero = f32x8::splat(simd, 0.0);
        let mut test = Self { planes: [[0; 2]; 3], origins: [[zero; 2]; 3], inverse: [zero; 3] };
        for axis in 0..3 {
            let backwards = 3 * usize::from(ray.direction[axis].is_sign_negative());
            test.planes[axis] = [axis + backwards, axis + 3 - backwards];
            test.origins[axis] =
                [f32x8::splat(simd, ahead[axis]), f32x8::splat(simd, behind[axis])];
            test.inverse[axis] = f32x8::splat(simd, inverse[axis]);
        }
        test
    }

    /// A bit for each child that the ray enters within `reach`, and the distances of entry.
    #[inline(always)]
    fn test(&self, simd: S, node: &Node, reach: f32) -> (u64, [f32; WIDTH]) {
        let entry = self.distance(simd, node, 0, 0).max(self.distance(simd, node, 1, 0));
        let entry = entry.max(self.distance(simd, node, 2, 0).max(0.0));
        let exit = self.distance(simd, node, 0, 1).min(self.distance(simd, node, 1, 1));
        let exit = exit.min(self.distance(simd, node, 2, 1).min(reach));
        (entry.simd_le(exit * WIDEN).to_bitmask(), entry.to_array())
    }

    #[inline(always)]
    fn distance(&self, simd: S, node: &Node, axis: usize, end: usize) -> f32x8<S> {
        let plane = f32x8::load_array_ref(simd, &node.planes[self.planes[axis][end]]);
        (plane - self.origins[axis][end]) * self.inverse[axis]
    }
}

/// The watertight test of Woop, Benthin and Wald (2013). Two triangles that share an edge compute
/// the same number for it with opposite signs, as long as no multiply and add are ever fused.
struct TriangleTest {
    /// The axes, turned so that the ray runs mostly along the last.
    axes: [usize; 3],
    origin: [f64; 3],
    shear: [f64; 3],
}

impl TriangleTest {
    #[inline(always)]
    fn new(ray: &Ray) -> Self {
        let size = ray.direction.abs();
        let beats_x = usize::from(size.y > size.x);
        let along = if size.z > size.x && size.z > size.y { 2 } else { beats_x };
        let after = |axis: usize| if axis >= 2 { 0 } else { axis + 1 };
        let axes = [after(along), after(after(along)), along];
        let (origin, direction) = (ray.origin.to_array(), ray.direction.to_array());
        let scale = 1.0 / direction[axes[2]];
        Self {
            axes,
            origin: [origin[axes[0]], origin[axes[1]], origin[axes[2]]],
            shear: [direction[axes[0]] * scale, direction[axes[1]] * scale, scale],
        }
    }

    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, leaf: &Leaf, search: &mut Search) {
        let [ax, ay, az] = self.sheared(simd, leaf, 0);
        let [bx, by, bz] = self.sheared(simd, leaf, 1);
        let [cx, cy, cz] = self.sheared(simd, leaf, 2);
        let (u, v, w) = (cx * by - cy * bx, ax * cy - ay * cx, bx * ay - by * ax);
        let inside = u.min(v).min(w).simd_ge(0.0) | u.max(v).max(w).simd_le(0.0);
        if inside.to_bitmask() == 0 {
            return;
        }
        let normalizer = f64x4::splat(simd, 1.0) / (u + v + w);
        let t = (u * az + v * bz + w * cz) * self.shear[2] * normalizer;
        let mut mask = (inside & t.simd_gt(search.near) & t.simd_le(search.best.t)).to_bitmask();
        while mask != 0 {
            let lane = mask.trailing_zeros() as usize % 4;
            mask &= mask - 1;
            search.offer(Hit {
                t: t[lane],
                object: leaf.objects[lane],
                primitive: leaf.primitives[lane],
                local: DVec3::new(u[lane], v[lane], w[lane]) * normalizer[lane],
            });
        }
    }

    /// A corner of each triangle, in the space where the ray runs from the origin along z.
    #[inline(always)]
    fn sheared<S: Simd>(&self, simd: S, leaf: &Leaf, corner: usize) -> [f64x4<S>; 3] {
        let z = self.relative(simd, leaf, corner, 2);
        let x = self.relative(simd, leaf, corner, 0) - z * self.shear[0];
        let y = self.relative(simd, leaf, corner, 1) - z * self.shear[1];
        [x, y, z]
    }

    #[inline(always)]
    fn relative<S: Simd>(&self, simd: S, leaf: &Leaf, corner: usize, axis: usize) -> f64x4<S> {
        let [a, b, c, d] = leaf.coordinates[self.axes[axis]][corner];
        f64x4::load_array(simd, [a.into(), b.into(), c.into(), d.into()]) - self.origin[axis]
    }
}
