//! The `pathscope` command. It turns flags into a request of [`crate::jobs`], runs it, and prints
//! the result. It is here so that the Python package has the same flags, results and texts.

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::print::terminal;
use crate::process;
pub use crate::process::host::Host;
pub use crate::process::memory::Allocator;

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
fn parse(mut arguments: Vec<OsString>) -> Cli {
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        let lacks_scene = error.kind() == clap::error::ErrorKind::MissingRequiredArgument;
        arguments.insert(arguments.len().saturating_sub(1), "--".into());
        let retried = lacks_scene.then(|| Cli::try_parse_from(&arguments).ok()).flatten();
        retried.unwrap_or_else(|| error.exit())
    })
}

/// Runs a command line, which starts with the program's name. It takes over the whole process.
pub fn main(arguments: Vec<OsString>) -> ExitCode {
    process::remember(&arguments);
    let command = parse(arguments).command;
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

/// The commands and their flags, for a host. Its renders need no file, since it takes their pixels.
pub fn hosted_commands() -> clap::Command {
    let optional = |render: clap::Command| render.mut_arg("outputs", |it| it.required(false));
    Cli::command().mut_subcommand("render", optional)
}

/// Runs what [`hosted_commands`] has parsed, and gives whether it would exit with 0. The thread is
/// the host's from then on.
pub fn run_hosted(matches: &ArgMatches, host: Arc<dyn Host>) -> anyhow::Result<bool> {
    process::host::install(host);
    Ok(Cli::from_arg_matches(matches)?.command.run(Cli::command)? == ExitCode::SUCCESS)
}
