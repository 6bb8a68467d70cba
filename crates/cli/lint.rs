//! `pathscope lint`

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<ExitCode> {
    anyhow::bail!("this command is not built yet")
}
