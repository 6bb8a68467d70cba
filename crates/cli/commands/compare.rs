//! `pathscope compare`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::{CompareRequest, FlipKind, Job, MapMetric, Measure};

use super::status;
use crate::flags::parse::{self, named};
use crate::flags::{LimitFlags, Measures, RegionFlag};
use crate::print::{compare, terminal};
use crate::process;

/// Measure how far two images differ: MAD, RMSE, relative MSE, PSNR and FLIP
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope compare reference.exr test.exr --max-flip 0.05 --map error.png
  pathscope compare lamp-off.png lamp-on.png --min-mad 20 --region 0.4,0.2,0.6,0.5")]
pub struct Args {
    /// The reference: PNG, JPEG, EXR, HDR, PFM, TGA or BMP
    #[arg(value_name = "A")]
    reference: PathBuf,
    /// The image to hold against it
    #[arg(value_name = "B")]
    test: PathBuf,
    /// Write each pixel's error as a PNG heat map
    #[arg(long, value_name = "FILE.png")]
    map: Option<PathBuf>,
    /// The error that the map shows: FLIP from 0 to 1, or MAD from 0 to 64
    #[arg(long, value_name = "METRIC", default_value = "flip", requires = "map", value_parser = named([("flip", MapMetric::Flip), ("mad", MapMetric::Mad)]))]
    map_of: MapMetric,
    /// The kind of FLIP [default: hdr for two float images, or else ldr]
    #[arg(long, value_name = "KIND", value_parser = named([("ldr", FlipKind::Ldr), ("hdr", FlipKind::Hdr)]))]
    flip: Option<FlipKind>,
    /// Pixels in a degree of view, for FLIP [default: 67, a 4K screen from as far as it is wide]
    #[arg(long, value_name = "X", value_parser = parse::between(1.0, 1000.0))]
    ppd: Option<f64>,
    #[command(flatten)]
    region: RegionFlag,
    /// Threads to use [default: one for each core]; results do not depend on it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags<Self>,
}

impl Measures for Args {
    const ALL: &[Measure] = CompareRequest::MEASURES;
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut request = CompareRequest::new(args.reference, args.test);
    (request.map, request.map_of, request.flip) = (args.map, args.map_of, args.flip);
    request.pixels_per_degree = args.ppd.unwrap_or(request.pixels_per_degree);
    (request.region, request.limits) = (args.region.fractions, args.limits.given);
    let result = request.run_with(&process::start(args.threads)?)?;
    terminal::print_result(&result, args.json, |out| compare::write(out, &result))?;
    Ok(status(result.passed()))
}
