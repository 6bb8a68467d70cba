//! `pathscope verify`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::TypedValueParser;
use pathscope::Fault;
use pathscope::import::Definition;
use pathscope::jobs::words::Word;
use pathscope::jobs::{Job, VerifyRequest};

use super::status;
use crate::flags::{self, DetectorFlags, OptionFlags, PartialFlag, parse};
use crate::print::{terminal, verify};
use crate::process;

/// Prove a fix: check an old and a new scene, or two recordings, on the same samples
#[derive(clap::Args)]
#[command(after_help = "\
Verdicts:
  FIXED           the old side is buggy and the new side is clean; the only one with exit status 0
  IMPROVED        both are buggy, the new side less so
  UNCHANGED       both are buggy, and neither is clearly better
  REGRESSED       the new side has more buggy samples, or a bug that the old side lacks
  NOT_REPRODUCED  the old side is clean too, so nothing is proved

Examples:
  pathscope verify before.xml after.xml
  pathscope verify subsurface subsurface --inject-old f32-distance
  pathscope verify before.xml after.xml --detector why-black --json
  pathscope verify before.jsonl after.jsonl")]
pub struct Args {
    /// The scene with the bug: a file, the name of a built-in scene, or a recording (.jsonl, .parquet)
    old: PathBuf,
    /// The scene with the fix. It is run at the old one's size, samples, seed and sampler
    new: PathBuf,
    /// Both are recordings, whatever they are called; - is standard input
    #[arg(long, action = clap::ArgAction::Count)]
    events: u8,
    /// Make the renderer commit a classic bug on the old side
    #[arg(long, value_name = "FAULT", value_parser = fault(), conflicts_with = "inject")]
    inject_old: Option<Fault>,
    /// Make the renderer commit a classic bug on the new side
    #[arg(long, value_name = "FAULT", value_parser = fault(), conflicts_with = "inject")]
    inject_new: Option<Fault>,
    /// As -D, on the old side alone
    #[arg(long, value_name = "KEY=VALUE", value_parser = Definition::parse)]
    define_old: Vec<Definition>,
    /// As -D, on the new side alone
    #[arg(long, value_name = "KEY=VALUE", value_parser = Definition::parse)]
    define_new: Vec<Definition>,
    #[command(flatten)]
    detectors: DetectorFlags,
    /// List every finding
    #[arg(short, long)]
    verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    partial: PartialFlag,
    #[command(flatten)]
    options: OptionFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let side = |path: PathBuf, fault: Option<Fault>, definitions: Vec<Definition>| {
        let mut options = args.options.scene.clone();
        options.inject = fault.or(options.inject);
        options.definitions.extend(definitions);
        args.partial.apply(flags::source(path, args.events > 0, options)?)
    };
    let old = side(args.old, args.inject_old, args.define_old)?;
    let mut request = VerifyRequest::new(old, side(args.new, args.inject_new, args.define_new)?);
    (request.detectors, request.sealed) = (args.detectors.detectors, args.detectors.sealed);
    let result = request.run_with(&process::start(args.options.threads)?)?;
    terminal::print_result(&result, args.json, |out| verify::write(out, &result, args.verbose))?;
    Ok(status(result.passed()))
}

fn fault() -> impl TypedValueParser<Value = Fault> {
    parse::named(Fault::ALL.iter().map(|fault| (fault.name(), *fault)))
}
