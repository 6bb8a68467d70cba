//! Recordings: a [`Recorder`] writes the paths of a run to JSON Lines or Parquet, and a
//! [`Recording`] plays them back to any observer. Neither knows a renderer.

mod batch;
mod camera_inside;
mod completeness;
mod container;
mod gpu_dump;
mod parquet_file;
mod recorder;
mod recording;

pub use batch::{BatchPool, Column, ColumnCells, PathBatch, Vocabulary};
pub use completeness::Completeness;
pub use recorder::{Format, Recorded, Recorder, RecorderPart, Select};
pub use recording::{Error, Recording};
