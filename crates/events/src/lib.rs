//! The events in which a path tracer reports what happened to each sample.
//!
//! Every sample is one [`Path`], whose [`Event`]s come in this order:
//!
//! ```text
//! New ( Bounce CandidateHit? ( Boundary | Hit )? ( LightSample | Contribution )* Scatter? Roulette? )* Terminal
//! ```
//!
//! Events hold ids, and a [`Header`] holds the names. An [`Observer`] is handed each path whole.
//! This crate knows no renderer, so any renderer can use it.

mod color;
mod event;
mod field;
#[doc(hidden)]
pub mod flat;
mod header;
mod in_order;
mod names;
mod number;
mod observer;
mod path;
mod pixel;
mod random;
mod value;
pub mod wire;

pub use color::Rgb;
#[doc(hidden)]
pub use color::luminance;
pub use event::*;
pub use field::Field;
pub use glam::{DVec2, DVec3};
pub use header::{Header, LightId, MediumId, ObjectId, ObjectInfo, Precision};
pub use in_order::{OnPath, PathBuffer, on_event, on_path};
pub use observer::{Flow, Observer, Part};
pub use path::Path;
pub use pixel::Pixel;
pub use random::Random;
