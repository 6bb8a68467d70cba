//! Sources of light, and choosing among them.

mod area;
mod choice;
mod definition;
mod environment;
mod importance;
mod infinite;
pub(crate) mod introspect;
mod lamps;
mod polygon;
mod profile;
mod punctual;
mod sample;
mod sampler;
mod tiles;
mod tree;
mod visibility;

pub use area::Emission;
pub(crate) use choice::Odds;
pub use definition::Light;
pub use profile::Profile;
pub use punctual::{Beam, Falloff};
pub(crate) use sample::{Incoming, Receiver};
pub(crate) use sampler::{LightSampler, Lights};
pub(crate) use visibility::Visibility;
