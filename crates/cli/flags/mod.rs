//! The flags that several commands share.

mod criteria;
mod draw;
mod limits;
pub mod parse;
mod query;
mod scene;
mod source;

use std::path::PathBuf;

pub use criteria::{DetectorFlags, ExpectFlags, ExperimentFlag, FindingFlags, TinyFlag};
pub use draw::DrawFlags;
pub use limits::{LimitFlags, Measures};
pub use query::{QueryFlags, lpe};
pub use scene::{OptionFlags, SceneFlags};
pub use source::{PartialFlag, SourceFlags, source};

#[derive(clap::Args)]
pub struct ReportFlag {
    /// Also write one page with the picture, paths in 3D and traces, which works offline
    #[arg(long = "report", id = "report", value_name = "FILE.html")]
    pub path: Option<PathBuf>,
}

/// What a check writes besides its findings.
#[derive(clap::Args)]
pub struct PictureFlags {
    /// Write a picture of where defects (red to yellow) and advice (blue) fall
    #[arg(long, value_name = "FILE.png")]
    pub heatmap: Option<PathBuf>,
    #[command(flatten)]
    pub report: ReportFlag,
}

#[derive(clap::Args)]
pub struct LayerFlag {
    /// The layer to read of EXR files, such as Combined or albedo [default: the finished picture]
    #[arg(long = "layer", id = "layer", value_name = "NAME")]
    pub name: Option<String>,
}

#[derive(clap::Args)]
pub struct JunitFlag {
    /// Also write the results as JUnit XML
    #[arg(long = "junit", id = "junit", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct RegionFlag {
    /// Measure only this part, in fractions of the frame from the top left
    #[arg(long = "region", id = "region", value_name = "X0,Y0,X1,Y1", value_parser = parse::fractions)]
    pub fractions: Option<[f64; 4]>,
}
