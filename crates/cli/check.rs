//! `pathscope check`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pathscope::{Diagnosis, Render};

use crate::detector_flags::DetectorFlags;
use crate::findings::FindingFlags;
use crate::flags::{Loaded, SceneFlags};
use crate::picture::Format;
use crate::{atomic, heatmap, terminal};

/// Run detectors on every sample, and name what is wrong and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope check scene.xml --heatmap where.png
  pathscope check room.toml --sealed --allow leak=door:0.1% --json
  pathscope check subsurface --detector go-through=floor --inject f32-distance --first")]
pub struct Args {
    #[command(flatten)]
    detectors: DetectorFlags,
    /// Stop at the first buggy sample, in row, column, sample order
    #[arg(long, conflicts_with = "allowances")]
    first: bool,
    /// Write a picture of where defects (red to yellow) and advice (blue) fall
    #[arg(long, value_name = "FILE.png")]
    heatmap: Option<PathBuf>,
    #[command(flatten)]
    findings: FindingFlags,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if let Some(path) = &args.heatmap {
        let is_png = matches!(Format::of(path), Ok(Format::Png));
        ensure!(is_png, "cannot write {}: a heat map's name must end in .png", path.display());
        atomic::check_writable(path)?;
    }
    let Loaded { scene, settings, unsupported, .. } = args.scene.load()?;
    let mut diagnosis =
        Diagnosis::new(&scene, &settings, &args.detectors.plan())?.configure(|check| {
            let check = check.stop_at_first(args.first).map_pixels(args.heatmap.is_some());
            if args.findings.verbose { check.keep_examples(usize::MAX) } else { check }
        });
    let render = Render::new(&scene, &settings).on_progress(terminal::progress_bar("Checking"));
    let film = render.observe(diagnosis.observer()).run()?;
    let summary = diagnosis.finish()?;

    let status = args.findings.report(&summary, &args.scene, &unsupported)?;
    if let Some(path) = &args.heatmap {
        atomic::write(path, |out| heatmap::write(out, &film, &summary))?;
    }
    Ok(status)
}
