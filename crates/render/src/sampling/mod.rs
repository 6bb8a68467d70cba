//! Random numbers, and the ways to turn them into choices and directions.

mod distribution;
mod sampler;
mod sobol;
pub(crate) mod warp;

pub(crate) use distribution::{DiscreteDistribution, choose, choose_in_lanes};
pub use sampler::SamplerKind;
pub(crate) use sampler::{Decision, Sampler, Stream};
