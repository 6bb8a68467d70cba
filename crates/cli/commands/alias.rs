//! `pathscope alias`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgGroup, value_parser};
use pathscope::jobs::{AliasInput, AliasRequest, Job, OffsetsResult, PhaseFolders, SCENE_OPTIONS};
use pathscope::look::AliasOptions;
use pathscope::metrics::ReferenceFilter;

use super::status;
use crate::flags::parse::{self, named};
use crate::flags::{DrawFlags, OptionFlags, RegionFlag, ReportFlag};
use crate::print::{alias, terminal};
use crate::process;

const FILTERS: [(&str, ReferenceFilter); 3] = [
    ("box", ReferenceFilter::Box),
    ("gaussian", ReferenceFilter::Gaussian),
    ("lanczos", ReferenceFilter::Lanczos),
];

/// Grade the aliasing and snapping of a scene, or of frames from any renderer
#[derive(clap::Args)]
#[command(group = ArgGroup::new("input").required(true), after_help = "\
The verdict is PASS, ALIASED, SNAP, FLAT or NOISY, and only PASS exits with 0.
A scene is path-traced at 4 samples a phase, and at more while the verdict is NOISY, unless
--spp is given.

Examples:
  pathscope alias shapes --shading preview --aa point --maps maps
  pathscope alias --offsets --phases 4
  pathscope alias --frames capture --baseline known-good")]
pub struct Args {
    /// A scene file or the name of a built-in scene
    #[arg(group = "input")]
    scene: Option<PathBuf>,
    /// Grade the N x N images of a folder instead, in natural name order, i fastest
    #[arg(long, value_name = "DIR", group = "input", conflicts_with_all = of_scenes())]
    frames: Option<PathBuf>,
    /// Print the offsets to render, in pixels right and down
    #[arg(long, group = "input", conflicts_with_all = of_scenes(), conflicts_with_all = ["maps", "report"])]
    offsets: bool,
    /// Offsets along each axis [default: 4, or as many as the folder has]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=16))]
    phases: Option<u8>,
    /// A score passes up to this times that of a well anti-aliased frame
    #[arg(long, value_name = "X", default_value_t = 1.15, value_parser = parse::between(0.1, 1000.0))]
    tolerance: f64,
    /// The smoothing of the reference, for the independent score [default: box]
    #[arg(long, value_name = "FILTER", value_parser = named(FILTERS))]
    reference_filter: Option<ReferenceFilter>,
    #[command(flatten)]
    region: RegionFlag,
    /// Write filtered.png, crawl.png, snap.png and the looping crawl.gif there
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folders: FolderFlags,
    #[command(flatten)]
    draw: DrawFlags,
    #[command(flatten)]
    options: OptionFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "With --frames")]
#[group(conflicts_with_all = ["scene", "offsets"])]
struct FolderFlags {
    /// Known-good frames, whose score the others are held against [default: an anti-aliased disc]
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// The same frames point-sampled, for the independent score and the verdict
    #[arg(long, value_name = "DIR")]
    reference: Option<PathBuf>,
    /// The same frames with other seeds, so that noise is not taken for flicker
    #[arg(long, value_name = "DIR")]
    paired: Option<PathBuf>,
    /// Decode 8- and 16-bit sRGB to linear values first
    #[arg(long)]
    linear: bool,
    /// The layer to read of EXR files [default: the finished picture]
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
}

/// The flags that mean nothing without a scene.
fn of_scenes() -> impl Iterator<Item = &'static str> {
    SCENE_OPTIONS.iter().map(|option| option.id).chain(["DrawFlags", "scene"])
}

pub fn run(args: Args) -> Result<ExitCode> {
    let phases = args.phases.map(usize::from);
    let input = match (args.scene, args.frames) {
        (Some(path), _) => AliasInput::Scene(args.options.request(path), args.draw.mode()?),
        (_, Some(folder)) => {
            let mut it = PhaseFolders::new(folder);
            FolderFlags {
                baseline: it.baseline,
                reference: it.reference,
                paired: it.paired,
                linear: it.linear,
                layer: it.layer,
            } = args.folders;
            AliasInput::Folders(it)
        }
        _ => return print_offsets(phases.unwrap_or(AliasOptions::default().n), args.json),
    };
    let mut request = AliasRequest::new(input);
    (request.phases, request.tolerance) = (phases, args.tolerance);
    (request.reference_filter, request.region) = (args.reference_filter, args.region.fractions);
    (request.maps, request.report) = (args.maps, args.report.path);
    let result = request.run_with(&process::start(args.options.threads)?)?;
    terminal::print_result(&result, args.json, |out| alias::write(out, &result))?;
    Ok(status(result.passed()))
}

fn print_offsets(phases: usize, as_json: bool) -> Result<ExitCode> {
    let result = OffsetsResult::new(phases);
    terminal::print_result(&result, as_json, |out| {
        terminal::note(
            "each line is a frame: move every sample point so far right and down, in pixels",
        );
        result.offsets.iter().try_for_each(|[x, y]| writeln!(out, "{x} {y}"))
    })?;
    Ok(ExitCode::SUCCESS)
}
