//! `pathscope trace`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pathscope::Pixel;
use pathscope::events::{Flow, Header, wire};
use pathscope::jobs::{Job, TraceRequest, TraceResult, TracedSample};
use pathscope_observe::write_trace;

use crate::flags::{DetectorFlags, ExpectFlags, ReportFlag, SourceFlags, parse};
use crate::print::terminal::{self, Out};
use crate::process;

/// Print the events of one pixel's paths
#[derive(clap::Args)]
#[command(mut_arg("detectors", |flag| flag.help("Mark what this detector finds too; may be repeated")), after_help = "\
Examples:
  pathscope trace cornell --pixel 256,400 --sample 0 --verbose
  pathscope trace subsurface --pixel 200,200 --segments paths.glb --report paths.html
  pathscope trace subsurface --pixel 200,200 --jsonl > events.jsonl
  pathscope trace --events events.jsonl --pixel 200,200 --sample 0")]
pub struct Args {
    /// The pixel, from the top left of the whole frame
    #[arg(long, value_name = "X,Y", value_parser = parse::pixel)]
    pixel: Pixel,
    /// Only this sample, counted from 0
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..i64::from(u32::MAX)))]
    sample: Option<u32>,
    /// Add every field of every event
    #[arg(short, long)]
    verbose: bool,
    /// Print the wire format: a header, then one JSON event a line
    #[arg(long, conflicts_with = "json")]
    jsonl: bool,
    /// Print one JSON object, with the pixel's value and each sample's events
    #[arg(long)]
    json: bool,
    /// Also write the paths as coloured lines: .obj, or .gltf or .glb for Blender
    #[arg(long, value_name = "FILE")]
    segments: Option<PathBuf>,
    /// Check the whole frame first, to mark what only many paths can show. It takes as long as `check`
    #[arg(long)]
    whole_frame: bool,
    /// With --whole-frame, trace a recording's rays again in this scene or model, as `check` does
    #[arg(long, value_name = "MODEL")]
    geometry: Option<PathBuf>,
    #[command(flatten)]
    detectors: DetectorFlags,
    #[command(flatten)]
    expect: ExpectFlags,
    #[command(flatten)]
    report: ReportFlag,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut request = TraceRequest::new(args.source.source()?, args.pixel);
    (request.sample, request.whole_frame) = (args.sample, args.whole_frame);
    request.criteria = args.detectors.criteria(args.expect);
    request.criteria.geometry = args.geometry;
    (request.segments, request.report) = (args.segments, args.report.path);
    let console = process::start(args.source.options.threads)?;
    if args.json {
        let result = request.run_with(&console)?;
        terminal::print_result(&result, true, |out| {
            result.samples.iter().try_for_each(|sample| write_text(out, sample, args.verbose))?;
            write_value(out, &result, args.sample, result.samples.len() as u64)
        })?;
        return Ok(ExitCode::SUCCESS);
    }

    // Each path is printed as it comes, so that those before a panic or a flaw in the file show.
    let mut outcome = Ok(());
    terminal::print(|out| {
        let (mut count, mut written) = (0, Ok(()));
        let traced = request.stream(&console, |sample| {
            written = match args.jsonl {
                true => write_wire(out, &sample, count == 0),
                false => write_text(out, &sample, args.verbose),
            };
            count += 1;
            if written.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
        });
        let result = traced.map_err(|error| outcome = Err(error)).ok().filter(|_| !args.jsonl);
        written?;
        result.map_or(Ok(()), |result| write_value(out, &result, args.sample, count))
    })?;
    Ok(outcome.map(|()| ExitCode::SUCCESS)?)
}

fn write_text(out: &mut Out, sample: &TracedSample, verbose: bool) -> io::Result<()> {
    let marks = sample.marks.iter().map(|it| (it.event, &*it.detector, &*it.message));
    write_trace(out, &sample.path(), verbose, &Vec::from_iter(marks))
}

fn write_wire(out: &mut Out, sample: &TracedSample, is_first: bool) -> io::Result<()> {
    if is_first {
        let mut header = Header::clone(sample.path().header());
        header.cropped = true;
        wire::write_header(out, &header)?;
    }
    wire::write_path(out, &sample.path())
}

fn write_value(
    out: &mut Out,
    result: &TraceResult,
    sample: Option<u32>,
    count: u64,
) -> io::Result<()> {
    let (Some(value), pixel) = (result.value, result.pixel) else { return Ok(()) };
    let [r, g, b] = value.0.to_array().map(|channel| channel as f32);
    match sample {
        Some(sample) => writeln!(out, "Sample {sample} of pixel {pixel} is ({r}, {g}, {b})"),
        None => writeln!(out, "Pixel {pixel} is ({r}, {g}, {b}), the mean of {count} samples"),
    }
}
