//! The volumetric path tracer.

mod arrival;
mod direct_light;
mod events;
mod hooks;
mod lobe_counts;
mod mis;
mod path_loop;
mod paths;
mod points;
mod records;
mod segment;
mod shadow;
mod sink;
mod vertex;
mod wave;

pub(crate) use points::fold;
pub use points::{fold_paths, radiance_at};
pub(crate) use shadow::Shadow;
pub(crate) use sink::ExtraFields;
pub(crate) use wave::{Integrator, Sample, Start, Traced, integrator};
