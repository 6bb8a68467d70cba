//! Observers of paths. They know events and no renderer, so any renderer's events can use them.

mod check;
mod detector;
pub mod detectors;
pub mod explain;
mod finding;
mod grid;
mod layers;
mod lowest;
pub mod names;
mod needs;
mod pixel_map;
mod plan;
mod printer;
pub mod query;
mod sample_set;
mod segments;
mod stored;
mod story;
mod sum;
mod tally;
pub mod verify;

pub use check::{Check, CheckPart};
pub use detector::{Detector, Report};
pub use finding::{Example, Finding, Severity, Skipped, Summary};
pub use grid::Grid;
pub use layers::{Layer, Layers, LayersPart};
pub use plan::Plan;
pub use printer::{TracePrinter, describe, describe_fields, rounded};
pub use sample_set::SampleSet;
pub use segments::{Segment, SegmentKind, Segments};
pub use stored::Stored;
pub use sum::Sum;
