//! A watertight bounding volume hierarchy with eight children a node and four triangles a leaf.
//!
//! Boxes are tested in `f32`, conservatively. Triangles are tested in `f64`, four at a time, which
//! fills one AVX2 register. So a hit needs no refining, and it depends neither on the tree's shape
//! nor on the SIMD level.

mod build;
mod collapse;
mod traverse;

pub(crate) use build::Item;
pub(crate) use traverse::{Pending, Search};

const WIDTH: usize = 8;
const LEAF_SIZE: usize = 4;

/// A tree over triangles, and over whole objects that intersect rays in their own way.
#[derive(Debug, Default)]
pub(crate) struct Bvh {
    /// The root is first.
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    depth: usize,
}

impl Bvh {
    /// The most children that a traversal can have put aside at once.
    pub fn stack_size(&self) -> usize {
        self.depth * (WIDTH - 1) + 1
    }
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Node {
    /// The children's lower bounds on x, y and z, then their upper bounds.
    planes: [[f32; WIDTH]; 6],
    children: [Child; WIDTH],
}

impl Node {
    /// Its boxes are inside out, so that no ray hits them.
    const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        Self { planes: [low, low, low, high, high, high], children: [Child(0); WIDTH] }
    };

    fn set(&mut self, slot: usize, child: Child, min: [f32; 3], max: [f32; 3]) {
        self.children[slot] = child;
        for (plane, bound) in self.planes.iter_mut().zip(min.into_iter().chain(max)) {
            plane[slot] = bound;
        }
    }
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Leaf {
    /// By axis, corner and lane. Unused lanes are NaN, which fails every comparison.
    coordinates: [[[f32; LEAF_SIZE]; 3]; 3],
    objects: [u32; LEAF_SIZE],
    primitives: [u32; LEAF_SIZE],
}

/// A kind in the top two bits, and an index in the rest.
#[derive(Clone, Copy, Debug, Default)]
struct Child(u32);

impl Child {
    const NODE: u32 = 0;
    const LEAF: u32 = 1 << 30;
    const OBJECT: u32 = 2 << 30;
    const KIND_BITS: u32 = 3 << 30;

    fn new(kind: u32, index: usize) -> Self {
        Self(kind | index as u32)
    }

    #[inline(always)]
    fn kind(self) -> u32 {
        self.0 & Self::KIND_BITS
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0 & !Self::KIND_BITS) as usize
    }
}
