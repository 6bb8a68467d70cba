//! `pathscope check`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use pathscope::jobs::{CheckRequest, CheckShardRequest, Job, ShardNumber, Source};

use super::status;
use crate::flags::{
    DetectorFlags, ExpectFlags, ExperimentFlag, FindingFlags, JunitFlag, PartialFlag, PictureFlags,
    SourceFlags, TinyFlag,
};
use crate::print::{findings, terminal};
use crate::process;

/// Run detectors on every sample, and name what is wrong and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope check scene.xml --heatmap where.png --report bug.html
  pathscope check scene.xml --baseline known.json
  pathscope check room.toml --sealed --allow leak=door:0.1% --json
  pathscope check subsurface --detector go-through=floor --inject f32-distance --first
  pathscope check scene.xml --shard 2/16 -o check-2.shard
  ./my-renderer | pathscope check --events -
  pathscope check events.jsonl --image out.ppm --geometry scene.obj")]
pub struct Args {
    #[command(flatten)]
    detectors: DetectorFlags,
    /// Stop at the first buggy sample, in row, column, sample order or that of a recording
    #[arg(long, conflicts_with = "allowances")]
    first: bool,
    /// Check only the Kth of N shares of the pixels, from 1, and leave the verdict to `pathscope merge`
    #[arg(long, value_name = "K/N", requires = "output", conflicts_with_all = ["first", "events", "heatmap", "report", "junit"])]
    shard: Option<ShardNumber>,
    /// The file to write that shard to
    #[arg(short, long, value_name = "FILE", requires = "shard")]
    output: Option<PathBuf>,
    /// Hold the picture that a recording's renderer saved to the mean of its samples
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// The layer to read of that picture, if it is an EXR file
    #[arg(long, value_name = "NAME", requires = "image")]
    layer: Option<String>,
    /// Trace a recording's rays again in this scene or model, whose objects are matched by name
    #[arg(long, value_name = "MODEL")]
    geometry: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureFlags,
    #[command(flatten)]
    junit: JunitFlag,
    #[command(flatten)]
    expect: ExpectFlags,
    #[command(flatten)]
    findings: FindingFlags,
    #[command(flatten)]
    tiny: TinyFlag,
    #[command(flatten)]
    experiments: ExperimentFlag,
    #[command(flatten)]
    partial: PartialFlag,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let FindingFlags { allowances, baseline, write_baseline, verbose, json } = args.findings;
    let mut criteria = args.detectors.criteria(args.expect);
    (criteria.allowances, criteria.all_examples) = (allowances, verbose);
    (criteria.baseline, criteria.write_baseline) = (baseline, write_baseline);
    (criteria.refuse_tiny, criteria.no_experiments) =
        (args.tiny.refuse_tiny, args.experiments.no_experiments);
    (criteria.image, criteria.layer, criteria.geometry) = (args.image, args.layer, args.geometry);
    let source = args.partial.apply(args.source.source()?)?;
    let console = process::start(args.source.options.threads)?;

    if let Some((shard, output)) = args.shard.zip(args.output) {
        let Source::Scene(scene) = source else { bail!("--shard needs a scene, not a recording") };
        let mut request = CheckShardRequest::new(scene, shard, output);
        request.criteria = criteria;
        let result = request.run_with(&console)?;
        let (name, samples) = (terminal::file_names(&result.outputs), result.samples);
        terminal::print_result(&result, json, |out| {
            writeln!(out, "Wrote {name}: {samples} samples, for `pathscope merge`")
        })?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut request = CheckRequest::new(source);
    (request.criteria, request.first, request.junit) = (criteria, args.first, args.junit.path);
    process::host::complete(&mut request)?;
    (request.heatmap, request.report) = (args.pictures.heatmap, args.pictures.report.path);
    let style =
        findings::Style { json, verbose, replay_prefix: terminal::replay_prefix(&request.source) };
    style.print(request.run_with(&console)).map(status)
}
