//! Observers of paths. They know events and no renderer, so any renderer's events can use them.

mod check;
mod detector;
pub mod detectors;
mod finding;
mod layers;
pub mod names;
mod pixel_map;
mod plan;
mod printer;
pub mod query;
mod segments;
mod story;
mod tally;

pub use check::{Check, CheckPart};
pub use detector::{Detector, Report};
pub use finding::{Example, Finding, Severity, Skipped, Summary};
pub use layers::{Layer, Layers, LayersPart};
pub use plan::Plan;
pub use printer::TracePrinter;
pub use segments::{Segment, SegmentKind, Segments};
