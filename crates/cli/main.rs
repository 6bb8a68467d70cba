//! The `pathscope` command. It turns flags into a request of [`pathscope::jobs`], runs it, and
//! prints the result.

mod commands;
mod flags;
mod print;
mod process;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use commands::Command;
use print::terminal;

/// A physically correct path tracer that can explain any pixel.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Exit status: 0 fine, 1 a defect was found, 2 bad usage or bad input.

Examples:
  pathscope render subsurface -o out.png
  pathscope check subsurface --inject f32-distance
  pathscope trace subsurface --pixel 200,200 --sample 0"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// A flag with many values takes the scene for one in `render -o out.png SCENE`, so that is retried.
fn parse_arguments() -> Cli {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        let lacks_scene = error.kind() == clap::error::ErrorKind::MissingRequiredArgument;
        arguments.insert(arguments.len().saturating_sub(1), "--".into());
        let retried = lacks_scene.then(|| Cli::try_parse_from(&arguments).ok()).flatten();
        retried.unwrap_or_else(|| error.exit())
    })
}

fn main() -> ExitCode {
    let command = parse_arguments().command;
    process::signals::listen();
    let status = command.run(Cli::command).unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        let is_unplaced_panic =
            |it: &pathscope::jobs::Error| it.is_panic() && it.replay().is_none();
        if error.downcast_ref().is_some_and(is_unplaced_panic) {
            terminal::note(format_args!("replay it with: {}", process::command_line()));
        }
        ExitCode::from(2)
    });
    if process::signals::was_interrupted() { process::signals::EXIT_STATUS.into() } else { status }
}
