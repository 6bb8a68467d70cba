//! The flags that judge findings, for `check`, `merge` and `lint`.

use std::process::ExitCode;

use anyhow::Result;
use pathscope::Pixel;
use pathscope::observe::{Finding, Severity, Summary};
use serde_json::Value;

use crate::allowance::{self, Allowance};
use crate::flags::SceneFlags;
use crate::listing::Listing;
use crate::terminal;

/// How findings are judged and printed.
#[derive(clap::Args)]
pub struct FindingFlags {
    /// Let a defect pass, on one object or on each, up to a share of the samples such as 1e-5 or 0.1%
    #[arg(long = "allow", value_name = "DETECTOR[=OBJECT][:RATE]", value_parser = Allowance::parse)]
    allowances: Vec<Allowance>,
    /// List every finding, and every sample of a defect
    #[arg(short, long)]
    pub verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl FindingFlags {
    /// Adds the flags of `merge` to those that the shards were given.
    pub fn extend(&mut self, later: &Self) {
        self.allowances.extend_from_slice(&later.allowances);
        (self.verbose, self.json) = (self.verbose || later.verbose, later.json);
    }

    /// What `--json` prints.
    pub fn to_json(
        &self,
        summary: &Summary,
        replay: &dyn Fn(Pixel, u32) -> String,
        unsupported: &[String],
    ) -> Value {
        Listing { summary, flags: self, replay }.json(unsupported)
    }

    /// Prints a summary and gives the exit status. A summary of no samples is a lint's.
    pub fn report(
        &self,
        summary: &Summary,
        scene: &SceneFlags,
        unsupported: &[String],
    ) -> Result<ExitCode> {
        self.report_with(summary, &|pixel, sample| scene.replay(pixel, sample), unsupported)
    }

    /// Whether `--allow` lets a finding among so many samples pass.
    pub fn allows(&self, finding: &Finding, samples: u64) -> bool {
        finding.severity == Severity::Defect
            && allowance::allows(&self.allowances, finding, samples)
    }

    /// Like `report`, with another way to replay a sample.
    pub fn report_with(
        &self,
        summary: &Summary,
        replay: &dyn Fn(Pixel, u32) -> String,
        unsupported: &[String],
    ) -> Result<ExitCode> {
        let listing = Listing { summary, flags: self, replay };
        if self.json {
            terminal::print_json(&listing.json(unsupported))?;
        } else {
            terminal::print(|out| listing.write(out))?;
        }
        Ok(ExitCode::from(u8::from(listing.has_defects())))
    }
}
