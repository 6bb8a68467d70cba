//! What surfaces do with light.

mod albedo;
mod bsdf;
mod bsdfs;
mod bxdf;
mod coat;
mod conductor;
mod custom;
mod definition;
mod dielectric;
mod diffuse;
mod fresnel;
mod interaction;
pub(crate) mod introspect;
mod layered;
mod lobes;
mod metallic_roughness;
mod microfacet;
mod oren_nayar;
mod parts;
mod plastic;
mod principled;
mod relief;
mod sheen;
#[cfg(test)]
mod tests;
mod thin_film;

pub(crate) use bsdf::Bsdf;
pub(crate) use bsdfs::{Bsdfs, Scattered};
pub(crate) use bxdf::{LobeValue, LobeValues};
pub use conductor::Conductor;
pub use custom::{CustomMaterial, MaterialPoint};
pub use definition::Material;
pub use dielectric::{Dielectric, Finish};
pub use diffuse::Diffuse;
pub(crate) use interaction::Interaction;
pub use layered::Layered;
pub use lobes::{BsdfSample, LobeEval, Lobes};
pub(crate) use metallic_roughness::clearcoat_reflectance;
pub use metallic_roughness::{Anisotropy, MetallicRoughness};
pub use microfacet::{Facets, Roughness};
pub use parts::{Indices, MaterialPart};
pub use plastic::Plastic;
pub use principled::Principled;
pub use relief::{Relief, ReliefMap};
pub use thin_film::Iridescence;
