//! `pathscope completions`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap_complete::Shell;

use crate::print::terminal;

/// Print the script with which a shell completes commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope completions bash > ~/.local/share/bash-completion/completions/pathscope
  pathscope completions zsh > ~/.zfunc/_pathscope
  pathscope completions fish > ~/.config/fish/completions/pathscope.fish")]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: &Args, mut program: clap::Command) -> Result<ExitCode> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "pathscope", &mut script);
    terminal::print(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
