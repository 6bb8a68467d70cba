//! A watertight bounding volume hierarchy with eight children a node and four triangles a leaf.
//!
//! Boxes are tested in `f32`, conservatively. Triangles are tested in `f64`, four at a time, which
//! fills one AVX2 register. So a hit needs no refining, and it depends neither on the tree's shape
//! nor on the SIMD level.

mod build;
mod collapse;
mod intersect;
mod item;
mod layout;
mod stream;
mod traverse;

pub(crate) use intersect::Search;
pub(crate) use item::Item;
pub(crate) use layout::Bvh;
pub(crate) use stream::RayStream;
pub(crate) use traverse::Pending;
