//! `pathscope record`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pathscope::jobs::{Job, RecordRequest, RecordResult};

use crate::flags::{QueryFlags, SourceFlags};
use crate::print::terminal;
use crate::process;

/// Write the events of all paths, or of some, for `--events` and for other tools
#[derive(clap::Args)]
#[command(after_help = "\
A path is kept if it passes each of --lpe, --where and --detector that is given.

Examples:
  pathscope record cornell --size 64x64 --spp 4 -o all.parquet
  pathscope record gallery --lpe 'CDS+L' --where 'radiance > 10' -o caustics.jsonl
  pathscope record subsurface --inject f32-distance --detector go-through -o buggy.jsonl
  pathscope record --events mine.jsonl -o mine.parquet")]
pub struct Args {
    /// The file to write, .jsonl or .parquet; - is JSON Lines on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    query: QueryFlags,
    /// Only paths in which this detector finds a defect; may be repeated
    #[arg(long = "detector", value_name = "NAME[=OBJECT]")]
    detectors: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let is_piped = args.output.as_os_str() == "-";
    ensure!(!(is_piped && args.json), "--json and -o - cannot share standard output");
    let mut request = RecordRequest::new(args.source.source()?, args.output);
    (request.query, request.detectors) = (args.query.query(), args.detectors);
    process::host::complete(&mut request)?;
    let result = request.run_with(&process::start(args.source.options.threads)?)?;
    if !is_piped {
        let RecordResult { samples, paths, events, .. } = result;
        let name = terminal::plain(&result.output.to_string_lossy());
        terminal::print_result(&result, args.json, |out| {
            writeln!(out, "Wrote {paths} of {samples} paths, with {events} events, to {name}")
        })?;
    }
    Ok(ExitCode::SUCCESS)
}
