//! The path tracer behind Pathscope. It does no I/O and knows no detector.
//!
//! The stable interface is what the `pathscope` crate re-exports. The rest serves its importers.

mod camera;
mod description;
mod driver;
mod error;
mod fault;
mod film;
mod filter;
mod geometry;
mod guide;
mod image;
mod integrator;
mod light;
mod material;
mod math;
mod medium;
mod preview;
mod probe;
mod sampling;
mod scene;
mod settings;
mod shard;
pub mod survey;
mod texture;
pub mod validate;

pub use camera::{Camera, Fit, Projection};
pub use description::{Description, Interface, Object, check_transform};
pub use driver::{Progress, Render};
pub use error::Error;
pub use fault::Fault;
pub use film::Film;
pub use filter::Filter;
pub use geometry::{Mesh, Shape};
pub use image::{Image, srgb_to_linear};
pub use integrator::radiance_at;
pub use light::{Beam, Emission, Falloff, Light};
pub use material::{
    Conductor, CustomMaterial, Dielectric, Diffuse, Facets, Finish, Lobes, Material, MaterialPoint,
    MetallicRoughness, Plastic, Principled, Relief, ReliefMap, Response, Roughness, Sampled,
};
pub use math::{Bounds, luminance};
pub use medium::{Coefficients, CustomMedium, Grid, GridMedium, Medium, Volume};
pub use preview::{Preview, Projector, Sight};
pub use probe::{Probe, Segment, Touch};
pub use sampling::warp::cosine_hemisphere;
pub use scene::Scene;
pub use settings::{Region, SamplerKind, Settings, SimdLevel, Strategy};
pub use shard::Shard;
pub use texture::{Bitmap, Channel, Pattern, Texture, Wrap};

/// Raise this with any change, here or in an importer, that changes the value of a sample.
/// Checkpoints and shards keep it, to tell whether they still give the same bits.
pub const ESTIMATOR_VERSION: u32 = 2;
