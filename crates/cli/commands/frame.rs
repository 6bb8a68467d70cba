//! `pathscope frame`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pathscope::jobs::{FrameInput, FrameRequest, Job, Measure};
use pathscope::metrics::Exposure;

use super::status;
use crate::flags::{LayerFlag, LimitFlags, Measures, OptionFlags, RegionFlag};
use crate::print::{frame, terminal};
use crate::process;

/// Measure dead black, clipping and NaN in frames, and the motion of a sequence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope frame shot.png --max-dead-black 0.3
  pathscope frame frames/ --min-motion 0.1 --plot motion.svg
  pathscope frame scene.toml --spp 16")]
pub struct Args {
    /// Images or folders of them; or one scene, to learn which objects are black
    #[arg(value_name = "IMAGE", required = true)]
    inputs: Vec<PathBuf>,
    /// A pixel is dead black if its 8-bit sRGB luma is below this
    #[arg(long, value_name = "LUMA", default_value_t = Exposure::THRESHOLD)]
    threshold: u8,
    #[command(flatten)]
    region: RegionFlag,
    #[command(flatten)]
    layer: LayerFlag,
    /// Draw the motion curve
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Take numbered files in the order given, instead of frame9 before frame10
    #[arg(long)]
    keep_order: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags<Self>,
    #[command(flatten)]
    options: OptionFlags,
}

impl Measures for Args {
    const ALL: &[Measure] = FrameRequest::MEASURES;
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut request, options) =
        (FrameRequest::new(FrameInput::new(args.inputs)), args.options.scene);
    match &mut request.input {
        FrameInput::Scene(scene) => scene.options = options,
        _ => ensure!(
            options.first_given().is_none() && !options.strict,
            "scene options do nothing for images; --region picks a part of them"
        ),
    }
    request.layer = args.layer.name;
    (request.threshold, request.region) = (args.threshold, args.region.fractions);
    (request.keep_order, request.limits, request.plot) =
        (args.keep_order, args.limits.given, args.plot);
    let result = request.run_with(&process::start(args.options.threads)?)?;
    terminal::print_result(&result, args.json, |out| frame::write(out, &result))?;
    Ok(status(result.passed()))
}
