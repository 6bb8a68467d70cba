//! What surfaces do with light.

mod bsdf;
mod bxdf;
mod coat;
mod conductor;
mod custom;
mod definition;
mod dielectric;
mod diffuse;
mod fresnel;
pub(crate) mod introspect;
mod metallic_roughness;
mod microfacet;
mod parts;
mod plastic;
mod principled;
mod relief;
#[cfg(test)]
mod tests;

pub(crate) use bsdf::{Bsdf, Interaction};
pub use bxdf::{BsdfSample, LobeEval, Lobes};
pub use conductor::Conductor;
pub use custom::{CustomMaterial, MaterialPoint};
pub use definition::Material;
pub use dielectric::{Dielectric, Finish};
pub use diffuse::Diffuse;
pub use metallic_roughness::MetallicRoughness;
pub(crate) use metallic_roughness::clearcoat_reflectance;
pub use microfacet::{Facets, Roughness};
pub use parts::{Indices, MaterialPart};
pub use plastic::Plastic;
pub use principled::Principled;
pub use relief::{Relief, ReliefMap};
