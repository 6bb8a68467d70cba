//! Sources of light, and choosing among them.

mod area;
mod definition;
mod environment;
mod infinite;
pub(crate) mod introspect;
mod punctual;
mod sample;
mod sampler;
mod tree;
mod triangle;

pub use area::Emission;
pub use definition::Light;
pub use punctual::{Beam, Falloff};
pub(crate) use sample::{LiSample, LightSampleContext};
pub(crate) use sampler::LightSampler;
