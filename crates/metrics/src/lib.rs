//! Measures pictures from any renderer. It does no I/O and knows nothing of scenes.
//!
//! Every result is the same on any number of threads. The stable interface is what
//! `pathscope::metrics` re-exports.

mod alias;
mod change;
mod convolve;
mod difference;
mod error;
mod exposure;
mod flip;
mod frame;
mod motion;
mod patch;
mod plane;
mod srgb;

pub use alias::{Alias, Hotspot, Phases, ReferenceFilter, Standard, Verdict};
pub use change::{Change, ChangeTest, ChangedRegion, Estimate, Sensitivity, Transform};
pub use difference::Difference;
pub use error::Error;
pub use exposure::Exposure;
pub use flip::Flip;
pub use frame::Frame;
pub use motion::{Motion, Peak, Trend};
pub use patch::{Patch, Rect};
pub use plane::Plane;
pub use srgb::srgb_byte;
