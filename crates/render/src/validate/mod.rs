//! The tests that the built-in materials and media must pass, for use on your own too.
//!
//! All are seeded, so they give the same answer each time.

#[doc(hidden)]
pub mod cells;
mod chi_square;
mod failure;
#[doc(hidden)]
pub mod harness;
mod material;
mod medium;
pub(crate) mod random;
mod statistics;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use chi_square::{chi_square, directions};
pub use failure::Failure;
pub use material::{furnace, material, reciprocity, sampling};
pub use medium::medium;
