//! Tests a ray against the boxes of a node and the triangles of a leaf.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x4, f64x8, mask32x8};
use glam::DVec3;

use super::layout::{LEAF_SIZE, Leaf, Node};
use crate::geometry::ray::Hit;
use crate::lanes::{Float, Lanes, Mask, Vec3};

/// Covers the rounding of both ends of a box's interval.
const WIDEN: f32 = 1.0 + 8.0 * f32::EPSILON;

/// The nearest hit so far, within a range of distances.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    /// Hits at this distance or nearer do not count.
    pub near: f64,
    /// Until something is found, `t` is the far end of the range.
    pub best: Hit,
}

impl Search {
    pub(super) const NOTHING: u32 = u32::MAX;
    pub(super) const REACH: f64 = (WIDEN * WIDEN) as f64;

    #[inline(always)]
    pub fn new(near: f64, far: f64) -> Self {
        Self { near, best: Hit { t: far, object: Self::NOTHING, primitive: 0, local: DVec3::ZERO } }
    }

    #[inline(always)]
    pub fn hit(&self) -> Option<&Hit> {
        (self.best.object != Self::NOTHING).then_some(&self.best)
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

    /// No box that is entered beyond this can hold a better hit.
    #[inline(always)]
    pub(super) fn reach(&self) -> f32 {
        (self.best.t * Self::REACH) as f32
    }
}

/// What the two tests need to know of rays, in columns, so that many are prepared at once.
#[repr(align(64))]
pub(super) struct RayTests<const N: usize> {
    /// The origin and the inverse direction, for boxes.
    narrow_origin: [[f32; N]; 3],
    inverse: [[f32; N]; 3],
    /// For triangles, with the axes turned so that the ray runs mostly along the last.
    origin: [[f64; N]; 3],
    shear: [[f64; N]; 3],
    axes: [[u8; N]; 3],
    /// For each axis, 1 if the ray meets the upper planes first.
    is_backwards: [[u8; N]; 3],
}

impl<const N: usize> RayTests<N> {
    pub const EMPTY: Self = Self {
        narrow_origin: [[0.0; N]; 3],
        inverse: [[0.0; N]; 3],
        origin: [[0.0; N]; 3],
        shear: [[0.0; N]; 3],
        axes: [[0; N]; 3],
        is_backwards: [[0; N]; 3],
    };

    /// Fills the rows from `first` on. It gives the lanes whose rays can be traced: instruction sets
    /// disagree about NaN, and it would make empty boxes look hit.
    #[inline(always)]
    pub fn prepare<L: Lanes>(
        &mut self,
        first: usize,
        origin: Vec3<L>,
        direction: Vec3<L>,
    ) -> Mask<L> {
        let size = direction.abs();
        let is_z = size.z.gt(size.x) & size.z.gt(size.y);
        let is_y = size.y.gt(size.x) & !is_z;
        let [x, y, z] = [(!is_y & !is_z).to_bytes(), is_y.to_bytes(), is_z.to_bytes()];
        let (axes, turned) = ([x + 2 * y, 2 * x + z, y + 2 * z], turn(direction, is_y, is_z));
        let scale = 1.0 / turned.z;
        turn(origin, is_y, is_z).store(&mut self.origin, first);
        (turned * scale).with_z(scale).store(&mut self.shear, first);
        for (axis, source) in axes.into_iter().enumerate() {
            // A finite inverse keeps 0 x infinity out of the test.
            let along = direction.to_array()[axis];
            let inverse = 1.0 / (along + Float::from(1e-30).times_sign(along));
            origin.to_array()[axis].store_narrow(&mut self.narrow_origin[axis], first);
            inverse.store_narrow(&mut self.inverse[axis], first);
            let rows = first..first + L::COUNT;
            self.is_backwards[axis][rows.clone()]
                .copy_from_slice(&inverse.lt(0.0).to_bytes().to_le_bytes()[..L::COUNT]);
            self.axes[axis][rows].copy_from_slice(&source.to_le_bytes()[..L::COUNT]);
        }
        (origin + direction).element_sum().abs().lt(f64::from(f32::MAX))
    }

    #[inline(always)]
    pub fn boxes(&self, ray: usize) -> BoxTest {
        BoxTest {
            origin: row(&self.narrow_origin, ray),
            inverse: row(&self.inverse, ray),
            is_backwards: row(&self.is_backwards, ray),
        }
    }

    #[inline(always)]
    pub fn triangles(&self, ray: usize) -> TriangleTest {
        TriangleTest {
            axes: row(&self.axes, ray),
            origin: row(&self.origin, ray),
            shear: row(&self.shear, ray),
        }
    }
}

#[inline(always)]
fn turn<L: Lanes>(it: Vec3<L>, is_y: Mask<L>, is_z: Mask<L>) -> Vec3<L> {
    is_z.select(it, is_y.select(Vec3::new(it.z, it.x, it.y), Vec3::new(it.y, it.z, it.x)))
}

#[inline(always)]
fn row<T: Copy, const N: usize>([x, y, z]: &[[T; N]; 3], ray: usize) -> [T; 3] {
    [x[ray], y[ray], z[ray]]
}

/// The slab test in `f32`. It never misses a box that the `f64` ray touches: the rounding of an
/// origin near the box is within the box's padding, and that of a far one within [`WIDEN`].
#[derive(Clone, Copy)]
pub(super) struct BoxTest {
    origin: [f32; 3],
    inverse: [f32; 3],
    is_backwards: [u8; 3],
}

impl BoxTest {
    /// The children that the ray enters within `reach`, and the distances of entry.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, node: &Node, reach: f32) -> (mask32x8<S>, f32x8<S>) {
        let [x, y, z] =
            [self.slab(simd, node, 0), self.slab(simd, node, 1), self.slab(simd, node, 2)];
        let entry = x[0].max(y[0]).max(z[0].max(0.0));
        let exit = x[1].min(y[1]).min(z[1]) * WIDEN;
        (entry.simd_le(exit.min(reach)), entry)
    }

    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, node: &Node, axis: usize) -> [f32x8<S>; 2] {
        let (planes, first) = (&node.planes[axis], usize::from(self.is_backwards[axis] & 1));
        [
            (f32x8::load_array_ref(simd, &planes[first]) - self.origin[axis]) * self.inverse[axis],
            (f32x8::load_array_ref(simd, &planes[first ^ 1]) - self.origin[axis])
                * self.inverse[axis],
        ]
    }
}

/// The watertight test of Woop, Benthin and Wald (2013). Two triangles that share an edge compute
/// the same number for it with opposite signs, as long as no multiply and add are ever fused.
#[derive(Clone, Copy)]
pub(super) struct TriangleTest {
    axes: [u8; 3],
    origin: [f64; 3],
    shear: [f64; 3],
}

/// The triangles of a leaf that a ray hits within its search.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct LeafHits {
    /// A bit for each.
    pub found: u32,
    t: [f64; LEAF_SIZE],
    /// The barycentric weights, and what to multiply them by.
    weights: [[f64; LEAF_SIZE]; 4],
}

impl TriangleTest {
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, leaf: &Leaf, [near, far]: [f64; 2]) -> LeafHits {
        // Two corners fill the widest registers.
        let ((x, cx), (y, cy), (z, cz)) = (
            self.relative(simd, leaf, 0),
            self.relative(simd, leaf, 1),
            self.relative(simd, leaf, 2),
        );
        // Into the space where the ray runs from the origin along z.
        let ((ax, bx), (ay, by)) =
            ((x - z * self.shear[0]).split(), (y - z * self.shear[1]).split());
        let (cx, cy, (az, bz)) = (cx - cz * self.shear[0], cy - cz * self.shear[1], z.split());
        let (u, v, w) = (cx * by - cy * bx, ax * cy - ay * cx, bx * ay - by * ax);
        let inside = u.min(v).min(w).simd_ge(0.0) | u.max(v).max(w).simd_le(0.0);
        let normalizer = f64x4::splat(simd, 1.0) / (u + v + w);
        let t = (u * az + v * bz + w * cz) * self.shear[2] * normalizer;
        LeafHits {
            found: (inside & t.simd_gt(near) & t.simd_le(far)).to_bitmask() as u32,
            t: t.to_array(),
            weights: [u.to_array(), v.to_array(), w.to_array(), normalizer.to_array()],
        }
    }

    /// One coordinate of the first two corners of each triangle, and of the third.
    #[inline(always)]
    fn relative<S: Simd>(&self, simd: S, leaf: &Leaf, axis: usize) -> (f64x8<S>, f64x4<S>) {
        let [[a, b, c, d], [e, f, g, h], [i, j, k, l]] =
            leaf.coordinates[usize::from(self.axes[axis]).min(2)];
        let two = [a.into(), b.into(), c.into(), d.into(), e.into(), f.into(), g.into(), h.into()];
        let third = [i.into(), j.into(), k.into(), l.into()];
        (
            f64x8::load_array(simd, two) - self.origin[axis],
            f64x4::load_array(simd, third) - self.origin[axis],
        )
    }
}

impl LeafHits {
    #[inline(always)]
    pub fn offer_to(&self, search: &mut Search, leaf: &Leaf) {
        let ([u, v, w, normalizer], mut left) = (&self.weights, self.found);
        while left != 0 {
            let lane = left.trailing_zeros() as usize % LEAF_SIZE;
            left &= left - 1;
            search.offer(Hit {
                t: self.t[lane],
                object: leaf.objects[lane],
                primitive: leaf.primitives[lane],
                local: DVec3::new(u[lane], v[lane], w[lane]) * normalizer[lane],
            });
        }
    }
}
