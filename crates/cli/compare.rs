//! `pathscope compare`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pathscope_metrics::{Difference, Flip};
use serde_json::json;

use crate::frames::{self, RegionFlag};
use crate::limits::{self, Limits, Measure, Measures, figure};
use crate::parse;
use crate::{flags, maps, terminal};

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
    #[arg(long, value_name = "METRIC", default_value = "flip", requires = "map")]
    map_of: Shown,
    /// The kind of FLIP [default: hdr for two float images, or else ldr]
    #[arg(long, value_name = "KIND")]
    flip: Option<Range>,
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
    limits: Limits<Self>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Shown {
    Flip,
    Mad,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Range {
    Ldr,
    Hdr,
}

impl Measures for Args {
    const ALL: &[Measure] = &[
        Measure { name: "mad", meaning: "mean absolute difference, of 255", most: 255.0 },
        Measure { name: "rmse", meaning: "root mean squared error", most: f64::INFINITY },
        Measure { name: "rel-mse", meaning: "relative mean squared error", most: f64::INFINITY },
        Measure { name: "psnr", meaning: "PSNR, in decibels", most: f64::INFINITY },
        Measure { name: "flip", meaning: "mean FLIP error, from 0 to 1", most: 1.0 },
    ];
}

pub fn run(args: &Args) -> Result<ExitCode> {
    flags::start_threads(args.threads)?;
    args.map.iter().try_for_each(|path| maps::check_png(path))?;
    let (paths, mut both) = ([args.reference.clone(), args.test.clone()], Vec::new());
    let keep = |frame| {
        both.push(frame);
        Ok(())
    };
    frames::stream(&paths, args.region, |frame| frame, keep)?;
    let is_float = both.iter().all(|frame| frame.is_float());
    let is_hdr = args.flip.map_or(is_float, |range| range == Range::Hdr);
    let Difference { mad, rmse, rel_mse, psnr, non_finite, .. } =
        Difference::between(&both[0], &both[1])?;
    if both[0].is_float() != both[1].is_float() {
        terminal::note("only one image is linear, so both are compared as 8-bit sRGB");
        both = both.into_iter().map(|frame| frame.into_bytes()).collect();
    }
    let evaluate = if is_hdr { Flip::hdr } else { Flip::ldr };
    let kind = if is_hdr { "HDR" } else { "LDR" };
    let flip = evaluate(&both[0], &both[1], args.ppd.unwrap_or(Flip::PIXELS_PER_DEGREE))?;

    match (&args.map, args.map_of) {
        (None, _) => {}
        (Some(path), Shown::Flip) => maps::write_heat(path, &flip.map, 1.0)?,
        (Some(path), Shown::Mad) => {
            maps::write_heat(path, &Difference::mad_map(&both[0], &both[1])?, 64.0)?;
        }
    }
    for (path, count) in paths.iter().zip(non_finite).filter(|(_, count)| *count > 0) {
        let effect = "they count as 0, and no limit is met";
        terminal::warning(format!(
            "{}: {count} pixels are NaN or infinite; {effect}",
            path.display()
        ));
    }
    let values = Args::ALL.iter().zip([mad, rmse, rel_mse, psnr, flip.mean]);
    let value =
        |name: &str| values.clone().filter(|(m, _)| m.name == name).map(|(_, v)| v).collect();
    let misses = args.limits.check(value, |_, _| None)?;

    if args.json {
        terminal::print_json(&json!({
            "mad": mad, "rmse": rmse, "rel_mse": rel_mse, "psnr": psnr, "flip": flip.mean,
            "flip_kind": kind.to_lowercase(), "non_finite": non_finite,
            "missed": limits::to_json(&misses),
        }))?;
    } else {
        terminal::print(|out| {
            let scale = if is_float { "linear" } else { "sRGB, of 1" };
            writeln!(out, "mad      {} (of 255; 3 is invisible, 20 reads clearly)", figure(mad))?;
            writeln!(out, "rmse     {} ({scale})", figure(rmse))?;
            writeln!(out, "rel_mse  {}\npsnr     {} dB", figure(rel_mse), figure(psnr))?;
            writeln!(out, "flip     {} ({kind})", figure(flip.mean))?;
            limits::print(out, &misses)
        })?;
    }
    Ok(limits::status(misses.is_empty() && (args.limits.is_empty() || non_finite == [0, 0])))
}
