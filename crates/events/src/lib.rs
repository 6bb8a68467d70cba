//! The vocabulary in which a path tracer tells the story of each sample.
//!
//! Every sample is one [`Path`], whose [`Event`]s come in this order:
//!
//! ```text
//! New ( Bounce CandidateHit? ( Boundary | Hit )? ( LightSample | Contribution )* Scatter? Roulette? )* Terminal
//! ```
//!
//! Events hold ids, and a [`Header`] holds the names. An [`Observer`] is handed each path whole.
//! This crate knows no renderer, so any renderer can speak it.

mod event;
mod field;
mod header;
mod in_order;
mod observer;
mod path;
pub mod wire;

pub use event::*;
pub use field::Field;
pub use glam::{DVec2, DVec3};
pub use header::{Header, LightId, MediumId, ObjectId, ObjectInfo, Precision};
pub use in_order::{OnPath, PathBuffer, on_event, on_path};
pub use observer::{Flow, Observer, Part};
pub use path::{Path, Pixel};

/// A linear RGB triple: a radiance, a throughput or a weight.
pub type Rgb = DVec3;
