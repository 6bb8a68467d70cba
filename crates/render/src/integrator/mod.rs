//! The volumetric path tracer.

mod direct_light;
mod events;
mod guide_trainer;
mod hooks;
mod medium_vertex;
mod mis;
mod path_loop;
mod path_state;
mod points;
mod shadow;
mod sink;
mod surface_vertex;
mod vertex;
mod worker;

pub use points::{fold_paths, radiance_at};
pub(crate) use sink::{BufferSink, ExtraFields, NullSink, Sink};
pub(crate) use worker::Integrator;
