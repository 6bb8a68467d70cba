//! The built-in detectors. Each skips a rule where a path lacks the fields for it.

mod catalog;
mod encoding;
mod energy;
mod firefly;
mod go_through;
mod invalid_number;
mod leak;
mod max_depth;
mod mean;
mod medium_state;
mod parity;
mod pdf;
mod picture;
mod sampler;
mod self_hit;
mod shading_normal;

mod throughput;
mod unseen;
mod why_black;

pub use catalog::{CATALOG, DetectorInfo, Needs, When};
pub(crate) use firefly::Firefly;
pub use leak::{Gap, Leak, RaySegment};

pub(crate) use picture::PictureCheck;
pub use picture::SavedPicture;
pub use unseen::Unseen;
#[doc(hidden)]
pub use why_black::darkening_event;

pub use crate::numbers::Percent;
#[doc(hidden)]
pub use encoding::{Encoding, ToneCurve};
pub use pathscope_events::luminance;
