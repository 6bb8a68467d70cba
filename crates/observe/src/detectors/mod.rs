//! The built-in detectors. Each skips a rule where a path lacks the fields for it.

mod catalog;
mod energy;
mod firefly;
mod go_through;
mod invalid_number;
mod leak;
mod max_depth;
mod medium_state;
mod parity;
mod pdf;
mod sampler;
mod self_hit;
mod shading_normal;
mod statistics;
mod throughput;
mod unseen;
mod why_black;

pub(crate) use catalog::Request;
pub use catalog::{CATALOG, Kind, Needs, When};
pub use leak::{Gap, LeakFinder, Stretch};
pub use statistics::{Percent, luminance};
pub use unseen::UNTOUCHED;
