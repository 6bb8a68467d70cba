//! `pathscope check`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pathscope::observe::Check;
use pathscope::{Diagnosis, Render};

use crate::detector_flags::DetectorFlags;
use crate::findings::FindingFlags;
use crate::flags::Loaded;
use crate::heatmap::Backdrop;
use crate::picture::Format;
use crate::playback::Passes;
use crate::source::{Source, SourceFlags};
use crate::{atomic, heatmap, terminal};

/// Run detectors on every sample, and name what is wrong and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope check scene.xml --heatmap where.png
  pathscope check room.toml --sealed --allow leak=door:0.1% --json
  pathscope check subsurface --detector go-through=floor --inject f32-distance --first
  ./my-renderer | pathscope check --events -")]
pub struct Args {
    #[command(flatten)]
    detectors: DetectorFlags,
    /// Stop at the first buggy sample, in row, column, sample order or that of a recording
    #[arg(long, conflicts_with = "allowances")]
    first: bool,
    /// Write a picture of where defects (red to yellow) and advice (blue) fall
    #[arg(long, value_name = "FILE.png")]
    heatmap: Option<PathBuf>,
    #[command(flatten)]
    findings: FindingFlags,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if let Some(path) = &args.heatmap {
        let is_png = matches!(Format::of(path), Ok(Format::Png));
        ensure!(is_png, "cannot write {}: a heat map's name must end in .png", path.display());
        atomic::check_writable(path)?;
    }
    let (mut source, plan) = (args.source.open(Passes::One)?, args.detectors.plan());
    let (summary, picture, unsupported) = match &mut source {
        Source::Scene(live) => {
            let Loaded { scene, settings, unsupported, .. } = &live.1;
            let mut diagnosis =
                Diagnosis::new(scene, settings, &plan)?.configure(|check| args.configure(check));
            let render =
                Render::new(scene, settings).on_progress(terminal::progress_bar("Checking"));
            let film = render.observe(diagnosis.observer()).run()?;
            let picture = args.heatmap.is_some().then(|| Backdrop::of(&film));
            (diagnosis.finish()?, picture, unsupported.clone())
        }
        Source::Recording(playback) => {
            let frame = args.heatmap.is_some().then(|| playback.frame()).transpose()?;
            let mut picture = frame.map(Backdrop::new);
            let summary = playback.check(
                &plan,
                |check| args.configure(check),
                |path| {
                    picture.iter_mut().for_each(|picture| picture.add(path));
                    true
                },
            )?;
            (summary, picture, Vec::new())
        }
    };

    let replay = |pixel, sample| source.replay(pixel, sample);
    let status = args.findings.report_with(&summary, &replay, &unsupported)?;
    if let Some((path, picture)) = args.heatmap.as_ref().zip(picture) {
        atomic::write(path, |out| heatmap::write(out, &picture, &summary))?;
    }
    Ok(status)
}

impl Args {
    fn configure(&self, check: Check) -> Check {
        let check = check.stop_at_first(self.first).map_pixels(self.heatmap.is_some());
        if self.findings.verbose { check.keep_examples(usize::MAX) } else { check }
    }
}
