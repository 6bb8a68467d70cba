//! Random numbers, and the ways to turn them into choices and directions.

mod distribution;
mod sampler;
mod sobol;
pub(crate) mod warp;

pub(crate) use distribution::{DiscreteDistribution, choose};
pub use sampler::SamplerKind;
pub(crate) use sampler::{Decision, Sampler};
