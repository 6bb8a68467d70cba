//! The path tracer behind Pathscope. It does no I/O and knows no detector.
//!
//! A [`Description`] becomes a [`Scene`], and a [`Render`] traces it into a [`Film`]. The path loop is
//! `integrator/path_loop.rs`, and `docs/renderer.md` explains the methods.
//!
//! ```
//! use pathscope_render::{Description, Light, Render, Scene, Settings};
//!
//! let mut description = Description::default();
//! description.lights.push(("sky".into(), Light::sky([0.5; 3].into())));
//! let mut settings = Settings::default();
//! (settings.width, settings.height, settings.spp) = (4, 4, 1);
//! let film = Render::new(&Scene::new(description)?, &settings).run()?;
//! assert!(film.pixels().all(|pixel| pixel.x == 0.5));
//! # Ok::<(), pathscope_render::Error>(())
//! ```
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
pub mod introspect;
mod lanes;
mod light;
mod material;
mod math;
mod medium;
mod nesting;
mod outline;
mod prefetch;
mod preview;
mod probe;
mod region;
mod sampling;
mod scene;
mod settings;
mod shard;
mod step_limit;
mod texture;
pub mod validate;

pub use camera::{Camera, Fit, Projection};
pub use description::{Description, Interface, Object};
pub use driver::{Interrupt, Progress, Render};
pub use error::Error;
pub use fault::Fault;
pub use film::Film;
pub use filter::Filter;
pub use geometry::{Mesh, Shape, check_transform};
pub use image::{Image, srgb_to_linear};
pub use integrator::{fold_paths, radiance_at};
pub use light::{Beam, Emission, Falloff, Light, Profile};
pub use material::{
    Anisotropy, BsdfSample, Conductor, CustomMaterial, Dielectric, Diffuse, Facets, Finish,
    Indices, Iridescence, Layered, LobeEval, Lobes, Material, MaterialPart, MaterialPoint,
    MetallicRoughness, Plastic, Principled, Relief, ReliefMap, Roughness,
};
pub use math::Bounds;
pub use medium::{Coefficients, CustomMedium, Grid, GridMedium, Medium, Volume};
pub use pathscope_events::luminance;
pub use preview::{Preview, PreviewSample, Projector};
pub use probe::{Probe, ProbeHit, ProbeRay};
pub use region::Region;
pub use sampling::SamplerKind;
pub use sampling::warp::cosine_hemisphere;
pub use scene::Scene;
pub use settings::{LobeLimits, Settings, SimdLevel, Strategy};
pub use shard::Shard;
pub use texture::{Bitmap, Channel, Pattern, Texture, Wrap};

/// Raise this with any change, here or in an importer, that changes the value of a sample.
/// Checkpoints and shards keep it, to tell whether they still give the same bits.
pub const ESTIMATOR_VERSION: u32 = 4;

/// The old name of [`LobeEval`].
#[deprecated(note = "renamed to `LobeEval`")]
pub type Response = LobeEval;

/// The old name of [`BsdfSample`].
#[deprecated(note = "renamed to `BsdfSample`")]
pub type Sampled = BsdfSample;
