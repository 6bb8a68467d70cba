//! Observers of paths. They know events and no renderer, so any renderer's events can use them.

mod cause;
pub mod causes;
mod check;
mod detector;
pub mod detectors;
mod example;
pub mod explain;
mod finding;
mod grid;
mod laws;
mod layers;
mod lowest;
pub mod names;
mod needs;
mod numbers;
mod pixel_map;
mod plan;
mod printer;
pub mod query;
mod sample_set;
mod screen;
mod segmented_path;
mod segments;
mod shell;
pub mod stored;
mod sum;
mod summary;
mod tally;
pub mod verify;
mod version_1;

pub use cause::{Cause, CauseCode, Message, Why};
pub use check::{Check, CheckPart};
pub use detector::{AnyDetector, Conclusion, Detector, FindingSink, StatefulDetector};
pub use example::Example;
pub use finding::{Finding, Severity, Skipped};
pub use grid::Grid;
pub use laws::{Model, ModelHit, ModelPoint};
pub use layers::{Layer, Layers, LayersPart};
pub use needs::Coverage;
pub use numbers::{JsonNumber, JsonRgb, Percent, rounded};
pub use plan::Plan;
pub use printer::{TracePrinter, describe, describe_fields, write_trace};
pub use sample_set::SampleSet;
pub use segmented_path::SegmentedPath;
pub use segments::{Segment, SegmentKind, Segments};
pub use shell::quote;
pub use stored::Statistics;
pub use sum::{Sum, add_count};
pub use summary::Summary;

/// The former name of [`FindingSink`].
#[deprecated(note = "renamed to `FindingSink`")]
pub type Report<'a> = FindingSink<'a>;
#[doc(hidden)]
pub use screen::Screen;
