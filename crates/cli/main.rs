//! The `pathscope` command.

mod alias;
mod alias_page;
mod alias_report;
mod allowance;
mod atomic;
mod canvas;
mod check;
mod checkpoint;
mod compare;
mod completions;
mod detector_flags;
mod detectors;
mod expect_flags;
mod explain;
mod faults;
mod find;
mod findings;
mod flags;
mod frame;
mod frame_report;
mod frames;
mod heatmap;
mod identity;
mod interrupt;
mod limits;
mod lint;
mod listing;
mod look_flags;
mod maps;
mod memory;
mod merge;
mod pairing;
mod parse;
mod passes;
mod picture;
mod playback;
mod plot;
mod query_flags;
mod record;
mod render;
mod report_flag;
mod saved;
mod scenes;
mod sequence;
mod shards;
mod source;
mod studies;
mod terminal;
mod trace;
mod verdict;
mod verify;
mod view;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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

#[derive(Subcommand)]
enum Command {
    Render(render::Args),
    Check(check::Args),
    Lint(lint::Args),
    Trace(trace::Args),
    Explain(explain::Args),
    View(view::Args),
    Find(find::Args),
    Record(record::Args),
    Verify(verify::Args),
    Alias(alias::Args),
    Frame(frame::Args),
    Compare(compare::Args),
    Merge(merge::Args),
    Scenes(scenes::Args),
    Detectors(detectors::Args),
    Faults(faults::Args),
    Completions(completions::Args),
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
    let result = match parse_arguments().command {
        Command::Render(args) => render::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Trace(args) => trace::run(&args),
        Command::Lint(args) => lint::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::View(args) => view::run(&args),
        Command::Find(args) => find::run(&args),
        Command::Record(args) => record::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Alias(args) => alias::run(&args),
        Command::Frame(args) => frame::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Scenes(args) => scenes::run(&args),
        Command::Detectors(args) => detectors::run(&args),
        Command::Faults(args) => faults::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    };
    result.unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        ExitCode::from(2)
    })
}
