//! `pathscope explain`

use std::process::ExitCode;

use anyhow::Result;
use pathscope::Pixel;
use pathscope::jobs::{ExplainRequest, Job};

use crate::flags::{ExperimentFlag, ReportFlag, SourceFlags, parse};
use crate::print::explain::Text;
use crate::print::terminal;
use crate::process;

/// Say why a pixel has its value: by light, by class of path and by its heaviest samples
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true), after_help = "\
Examples:
  pathscope explain cornell --pixel 256,400
  pathscope explain gallery --brightest
  pathscope explain scene.xml --pixel 10,20 --spp 4096 --json
  pathscope explain --events run.jsonl --brightest")]
pub struct Args {
    /// The pixel, from the top left of the whole frame
    #[arg(long, group = "which", value_name = "X,Y", value_parser = parse::pixel)]
    pixel: Option<Pixel>,
    /// Search the frame, and explain the pixel with the worst firefly
    #[arg(long, group = "which")]
    brightest: bool,
    /// List this many of the heaviest samples
    #[arg(long, value_name = "N", default_value_t = 3)]
    top: usize,
    /// List every light, class and fate
    #[arg(short, long)]
    verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    report: ReportFlag,
    #[command(flatten)]
    experiments: ExperimentFlag,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut request = ExplainRequest::brightest(args.source.source()?);
    (request.pixel, request.top, request.report) = (args.pixel, args.top, args.report.path);
    request.no_experiments = args.experiments.no_experiments;
    let result = request.run_with(&process::start(args.source.options.threads)?)?;
    let replay_prefix = terminal::replay_prefix(&request.source);
    let text = Text { it: &result, verbose: args.verbose, replay_prefix };
    terminal::print_result(&result, args.json, |out| text.write(out))?;
    Ok(ExitCode::SUCCESS)
}
