//! One file a command: its flags, and the request that they make.

mod alias;
mod check;
mod compare;
mod completions;
mod conform;
mod detectors;
mod explain;
mod faults;
mod find;
mod frame;
mod lint;
mod merge;
mod names;
mod record;
mod render;
mod scenes;
mod trace;
mod verify;
mod view;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Render(render::Args),
    Check(check::Args),
    Lint(lint::Args),
    Trace(trace::Args),
    Explain(explain::Args),
    View(view::Args),
    Find(find::Args),
    Record(record::Args),
    Verify(verify::Args),
    Conform(conform::Args),
    Alias(alias::Args),
    Frame(frame::Args),
    Compare(compare::Args),
    Merge(merge::Args),
    Names(names::Args),
    Scenes(scenes::Args),
    Detectors(detectors::Args),
    Faults(faults::Args),
    Completions(completions::Args),
}

impl Command {
    /// `program` describes the whole command line.
    pub fn run(self, program: fn() -> clap::Command) -> Result<ExitCode> {
        match self {
            Self::Render(args) => render::run(args),
            Self::Check(args) => check::run(args),
            Self::Lint(args) => lint::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Explain(args) => explain::run(args),
            Self::View(args) => view::run(args),
            Self::Find(args) => find::run(args),
            Self::Record(args) => record::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Conform(args) => conform::run(args),
            Self::Alias(args) => alias::run(args),
            Self::Frame(args) => frame::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Names(args) => names::run(&args),
            Self::Scenes(args) => scenes::run(args),
            Self::Detectors(args) => detectors::run(args),
            Self::Faults(args) => faults::run(args),
            Self::Completions(args) => completions::run(&args, program()),
        }
    }
}

/// 0 for a pass, and 1 for a defect or a missed limit.
fn status(has_passed: bool) -> ExitCode {
    ExitCode::from(u8::from(!has_passed))
}
