//! The nodes and leaves as they lie in memory.

pub(super) const WIDTH: usize = 8;
pub(super) const LEAF_SIZE: usize = 4;

/// A tree over triangles, and over whole objects that intersect rays in their own way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    /// The root is first.
    pub(super) nodes: Vec<Node>,
    pub(super) leaves: Vec<Leaf>,
    pub(super) depth: usize,
}

impl Bvh {
    /// The most children that a traversal can have put aside at once.
    pub fn stack_size(&self) -> usize {
        self.depth * (WIDTH - 1) + 1
    }

    /// Whether it is well beyond the caches of one core, so that fetching ahead pays.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.leaves.len() > 8192
    }

    /// A copy in which each object has a new number, or is left out.
    pub fn renumbered(&self, ids: &[Option<u32>]) -> Self {
        let mut copy = self.clone();
        for leaf in &mut copy.leaves {
            for lane in 0..LEAF_SIZE {
                match ids.get(leaf.objects[lane] as usize) {
                    Some(Some(id)) => leaf.objects[lane] = *id,
                    _ => leaf.coordinates[0][0][lane] = f32::NAN,
                }
            }
        }
        for node in &mut copy.nodes {
            for (slot, child) in node.children.map(Child).into_iter().enumerate() {
                match (child.kind() == Child::OBJECT).then(|| ids[child.index()]) {
                    Some(Some(id)) => {
                        node.children[slot] = Child::new(Child::OBJECT, id as usize).0
                    }
                    Some(None) => {
                        node.set(slot, Child(0), [f32::INFINITY; 3], [f32::NEG_INFINITY; 3]);
                    }
                    None => {}
                }
            }
        }
        copy
    }
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// For each axis, the children's lower bounds and their upper bounds.
    pub(super) planes: [[[f32; WIDTH]; 2]; 3],
    /// The bits of each [`Child`].
    pub(super) children: [u32; WIDTH],
}

impl Node {
    /// Its boxes are inside out, so that no ray hits them.
    pub const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        Self { planes: [[low, high]; 3], children: [0; WIDTH] }
    };

    pub fn set(&mut self, slot: usize, child: Child, min: [f32; 3], max: [f32; 3]) {
        self.children[slot] = child.0;
        for (axis, [low, high]) in self.planes.iter_mut().enumerate() {
            (low[slot], high[slot]) = (min[axis], max[axis]);
        }
    }
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Leaf {
    /// By axis, corner and lane. Unused lanes are NaN, which fails every comparison.
    pub(super) coordinates: [[[f32; LEAF_SIZE]; 3]; 3],
    pub(super) objects: [u32; LEAF_SIZE],
    pub(super) primitives: [u32; LEAF_SIZE],
}

/// A kind in the top two bits, and an index in the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Child(pub u32);

impl Child {
    pub const NODE: u32 = 0;
    pub const LEAF: u32 = 1 << 30;
    pub const OBJECT: u32 = 2 << 30;
    /// It lies at the bottom of a ray's stack.
    pub const END: Self = Self(u32::MAX);
    const KIND_BITS: u32 = 3 << 30;

    pub fn new(kind: u32, index: usize) -> Self {
        Self(kind | index as u32)
    }

    #[inline(always)]
    pub fn kind(self) -> u32 {
        self.0 & Self::KIND_BITS
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Self::KIND_BITS) as usize
    }
}
