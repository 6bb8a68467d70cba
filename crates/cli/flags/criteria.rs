//! The flags that say what to look for, and what to let pass.

use std::path::PathBuf;

use pathscope::jobs::{Allowance, Criteria};

#[derive(clap::Args)]
pub struct DetectorFlags {
    /// Run this detector, not the default ones; may be repeated. `pathscope detectors` lists them
    #[arg(long = "detector", value_name = "NAME[=OBJECT]")]
    pub detectors: Vec<String>,
    /// Declare that no path may leave the scene
    #[arg(long)]
    pub sealed: bool,
}

#[derive(clap::Args)]
pub struct ExpectFlags {
    /// Hold the scene to this file's [[expect]] tables too; may be repeated. Those of the scene
    /// itself, and of NAME.expect.toml beside it, always count
    #[arg(long = "expect", value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

/// How findings are judged and printed.
#[derive(clap::Args)]
pub struct FindingFlags {
    /// Let a defect pass, on one object or on each, up to a share of the samples such as 1e-5 or 0.1%
    #[arg(long = "allow", value_name = "DETECTOR[=OBJECT][:RATE]")]
    pub allowances: Vec<Allowance>,
    /// Let the defects in this file pass, unless they have grown
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Write the defects to this JSON file for a later --baseline, and let them pass
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    pub write_baseline: Option<PathBuf>,
    /// List every finding, and every sample of a defect
    #[arg(short, long)]
    pub verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct TinyFlag {
    /// Fail even for a defect of the scene's geometry that is far too small to see
    #[arg(long)]
    pub refuse_tiny: bool,
}

#[derive(clap::Args)]
pub struct ExperimentFlag {
    /// Do not test causes by tracing pixels again with a change to the scene
    #[arg(long)]
    pub no_experiments: bool,
}

impl DetectorFlags {
    pub fn criteria(self, expect: ExpectFlags) -> Criteria {
        let mut criteria = Criteria::default();
        (criteria.detectors, criteria.sealed) = (self.detectors, self.sealed);
        criteria.expectations = expect.files;
        criteria
    }
}
