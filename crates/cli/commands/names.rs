//! `pathscope names`

use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::{Job, NamesRequest};

use crate::flags::SceneFlags;
use crate::print::{catalog, terminal};
use crate::process;

/// List the objects, materials, lights and media of a scene, which -D can change by name
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope names cornell
  pathscope names model.glb --json")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let request = NamesRequest::new(args.scene.request());
    let result = request.run_with(&process::start(args.scene.options.threads)?)?;
    terminal::print_result(&result, args.json, |out| catalog::write_names(out, &result))?;
    Ok(ExitCode::SUCCESS)
}
