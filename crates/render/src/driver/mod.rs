//! Runs the path tracer over pixels and samples on all cores, and hands the paths to observers.

mod interrupt;
mod job;
mod observers;
mod progress;
mod queue;
mod render;

pub use interrupt::Interrupt;
pub use progress::Progress;
pub use render::Render;
