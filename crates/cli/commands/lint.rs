//! `pathscope lint`

use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::{Job, LintRequest};

use super::status;
use crate::flags::{ExpectFlags, FindingFlags, JunitFlag, SceneFlags};
use crate::print::findings::Style;
use crate::process;

/// Find mistakes in a scene's geometry, materials and parameters, without rendering it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope lint cornell
  pathscope lint scene.xml --verbose
  pathscope lint model.glb --json")]
pub struct Args {
    #[command(flatten)]
    expect: ExpectFlags,
    #[command(flatten)]
    findings: FindingFlags,
    #[command(flatten)]
    junit: JunitFlag,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let FindingFlags { allowances, baseline, write_baseline, verbose, json } = args.findings;
    let mut request = LintRequest::new(args.scene.request());
    (request.expectations, request.allowances) = (args.expect.files, allowances);
    (request.baseline, request.write_baseline) = (baseline, write_baseline);
    request.junit = args.junit.path;
    let outcome = request.run_with(&process::start(args.scene.options.threads)?);
    Style { json, verbose, replay_prefix: "" }.print(outcome).map(status)
}
