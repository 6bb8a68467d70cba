//! `pathscope lint`

use std::process::ExitCode;

use anyhow::{Context, Error, Result};
use pathscope_inspect::lint::lint;

use crate::expect_flags::ExpectFlags;
use crate::findings::FindingFlags;
use crate::flags::SceneFlags;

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
    scene: SceneFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (file, unsupported) = args.scene.import()?;
    let expectations = args.expect.gather(&args.scene.path, &file)?;
    let path = || args.scene.path.display().to_string();
    let mut summary = lint(&file).map_err(Error::msg).with_context(path)?;
    expectations.judge_without_render(&mut summary);
    args.findings.report(&summary, &args.scene, &unsupported)
}
