//! `pathscope merge`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::{Job, MergeRequest, MergeResult, MergedPicture};

use super::status;
use crate::flags::{ExperimentFlag, FindingFlags, PictureFlags, TinyFlag, parse};
use crate::print::findings::Style;
use crate::print::numbers::write_clamped;
use crate::print::terminal;
use crate::process;

/// Join the shards of a render or a check into what one machine would have made
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope merge part-*.shard -o out.exr out.png
  pathscope merge check-*.shard --json --heatmap where.png
  pathscope merge night.checkpoint -o so-far.png")]
pub struct Args {
    /// The files of `render --shard` or `check --shard`, in any order, or one checkpoint
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// The files to write. Of a render: .png, .jpg or .exr. Of a check: the findings as .json
    #[arg(short, long = "output", value_name = "FILE", num_args = 1..)]
    outputs: Vec<PathBuf>,
    /// Brighten PNG and JPEG by this many stops [default: as the shards were told]
    #[arg(long, value_name = "STOPS", allow_negative_numbers = true, value_parser = parse::between(-100.0, 100.0))]
    exposure: Option<f64>,
    /// Where the scene of a check is, if it is no longer where the shards found it
    #[arg(long, value_name = "SCENE")]
    scene: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureFlags,
    #[command(flatten)]
    findings: FindingFlags,
    #[command(flatten)]
    tiny: TinyFlag,
    #[command(flatten)]
    experiments: ExperimentFlag,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let FindingFlags { allowances, baseline, write_baseline, verbose, json } = args.findings;
    let mut request = MergeRequest::new(args.parts);
    (request.outputs, request.exposure) = (args.outputs, args.exposure);
    (request.scene, request.allowances) = (args.scene, allowances);
    (request.baseline, request.write_baseline) = (baseline, write_baseline);
    (request.refuse_tiny, request.no_experiments) =
        (args.tiny.refuse_tiny, args.experiments.no_experiments);
    (request.heatmap, request.report) = (args.pictures.heatmap, args.pictures.report.path);

    let style = Style { json, verbose, replay_prefix: "" };
    match request.run_with(&process::start(None)?) {
        Ok(MergeResult::Check(result)) => {
            if verbose && !result.has_all_examples {
                terminal::note(
                    "the shards kept three examples of each finding; with --verbose they keep all",
                );
            }
            style.print(Ok(result)).map(status)
        }
        Ok(result) => terminal::print_result(&result, json, |out| match &result {
            MergeResult::Render(MergedPicture {
                width,
                height,
                spp,
                max_spp,
                outputs,
                clamped_share,
                ..
            }) => {
                let most = if spp < max_spp { format!(" to {max_spp}") } else { String::new() };
                writeln!(
                    out,
                    "Wrote {}: {width}x{height} at {spp}{most} spp",
                    terminal::file_names(outputs)
                )?;
                write_clamped(out, *clamped_share)
            }
            _ => Ok(()),
        })
        .map(|()| ExitCode::SUCCESS),
        Err(error) => style.print(Err(error)).map(status),
    }
}
