//! Numbers of several paths at once, one in each lane of a vector register.
//!
//! Code that is generic over [`Lanes`] is the one source for every width. No lane's result depends on
//! another lane, and nothing is fused or approximated by the processor, so all widths give the same
//! bits. Such code is `#[inline(always)]` up to a `vectorized!`, or it would not get the wider
//! instructions. That holds for closures too.

mod float;
mod functions;
mod mask;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod twice;
mod vector;
mod width;
mod word;

pub(crate) use float::Float;
pub(crate) use mask::{Mask, Select, select_by_field};
pub(crate) use vector::{Basis, Color, Vec3};
pub(crate) use width::{Lanes, MOST_LANES, Scalar, WithLanes, vectorized, with_lanes};
pub(crate) use word::Word;
