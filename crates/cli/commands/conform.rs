//! `pathscope conform`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use pathscope::jobs::{
    ConformInput, ConformRequest, ConformWriteRequest, Job, RendererCommand, SceneFormat, Shapes,
    TestStatus,
};

use super::status;
use crate::flags::parse::{self, named};
use crate::flags::{JunitFlag, LayerFlag};
use crate::print::{conform, terminal};
use crate::process;

/// Find the bug in any renderer from its pictures of small scenes with known answers
#[derive(clap::Args)]
#[command(
    flatten_help = true,
    after_help = "\
Exit status: 0 if some tests ran and none failed, 1 if one failed, and else 2.

Examples:
  pathscope conform run -- ./my-renderer {scene} {out}.ppm
  pathscope conform run --format mitsuba --report conform.html -- mitsuba {scene} -o {out}.exr
  pathscope conform write scenes --format pbrt
  pathscope conform grade scenes --junit conform.xml"
)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Run a renderer on each scene, and judge its pictures
    Run {
        #[command(flatten)]
        scenes: SceneFlags,
        /// How long one picture may take, such as 10, 90s or 5m
        #[arg(long, value_name = "DURATION", default_value = "60", value_parser = parse::duration)]
        timeout: Duration,
        /// Leave the scenes and the pictures in this folder
        #[arg(long, value_name = "DIR")]
        keep: Option<PathBuf>,
        #[command(flatten)]
        judging: JudgeFlags,
        /// The renderer, run with no shell. {scene} is the scene's file, which is also its standard
        /// input, and {out} is the picture's path without an extension. There are also {width},
        /// {height} and {spp}. It may print a PPM instead, or exit with 3 if it lacks a feature
        #[arg(required = true, last = true)]
        command: Vec<OsString>,
    },
    /// Write the scenes, to render them yourself. Save each picture beside its scene, under its name
    Write {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        scenes: SceneFlags,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Judge the pictures in a folder that `write` made
    Grade {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        judging: JudgeFlags,
    },
}

#[derive(clap::Args)]
struct SceneFlags {
    /// The format of the scenes
    #[arg(long, default_value = "plain", value_parser = named(SceneFormat::ALL.map(|it| (it.name(), it))))]
    format: SceneFormat,
    /// The shapes that the renderer has
    #[arg(long, default_value = "both", value_parser = named(Shapes::ALL.map(|it| (it.name(), it))))]
    shapes: Shapes,
}

#[derive(clap::Args)]
struct JudgeFlags {
    /// Only these tests, by their names or the start of them
    #[arg(long, value_name = "TEST", value_delimiter = ',', num_args = 1..)]
    only: Vec<String>,
    /// Leave out these tests, which then block no others
    #[arg(long, value_name = "TEST", value_delimiter = ',', num_args = 1..)]
    skip: Vec<String>,
    /// Write a page with each test's expected picture, yours, and their ratio
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    junit: JunitFlag,
    #[command(flatten)]
    layer: LayerFlag,
    /// List every test
    #[arg(short, long)]
    verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::Run { scenes, timeout, keep, judging, command } => {
            let mut command = RendererCommand::new(command);
            (command.format, command.shapes) = (scenes.format, scenes.shapes);
            (command.timeout, command.keep) = (timeout, keep);
            judge(ConformInput::Command(command), judging)
        }
        Action::Grade { folder, judging } => judge(ConformInput::Folder(folder), judging),
        Action::Write { folder, scenes, json } => {
            let mut request = ConformWriteRequest::new(&folder);
            (request.format, request.shapes) = (scenes.format, scenes.shapes);
            let result = request.run_with(&process::start(None)?)?;
            terminal::print_result(&result, json, |out| conform::written(out, &result, &folder))?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn judge(input: ConformInput, flags: JudgeFlags) -> Result<ExitCode> {
    let mut request = ConformRequest::new(input);
    (request.only, request.skip) = (flags.only, flags.skip);
    (request.report, request.junit, request.layer) =
        (flags.report, flags.junit.path, flags.layer.name);
    process::host::complete(&mut request)?;
    let result = request.run_with(&process::start(None)?)?;
    terminal::print_result(&result, flags.json, |out| conform::write(out, &result, flags.verbose))?;
    ensure!(result.count(TestStatus::Skipped) < result.tests.len(), "no test ran");
    Ok(status(result.passed()))
}
