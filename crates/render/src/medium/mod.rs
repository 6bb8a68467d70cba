//! What fills the space between surfaces.

mod coefficients;
mod custom;
mod dda;
mod definition;
mod distance;
mod equiangular;
mod grid;
mod homogeneous;
pub(crate) mod introspect;
mod majorant;
mod phase;
#[cfg(test)]
mod tests;
mod tracking;

pub use coefficients::Coefficients;
pub use custom::CustomMedium;
pub use definition::Medium;
pub(crate) use distance::{Collision, DistanceSample};
pub use grid::{Grid, GridMedium, Volume};
pub(crate) use phase::Phases;
