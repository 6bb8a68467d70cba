//! The built-in detectors.

mod go_through;

pub use go_through::GoThrough;
