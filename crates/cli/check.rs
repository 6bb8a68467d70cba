//! `pathscope check`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pathscope::observe::{Check, Summary};
use pathscope::{Diagnosis, Pixel, Render};
use pathscope_inspect::expect::{self, Picture};

use crate::detector_flags::DetectorFlags;
use crate::expect_flags::ExpectFlags;
use crate::findings::FindingFlags;
use crate::flags::SceneFlags;
use crate::heatmap::Backdrop;
use crate::picture::Format;
use crate::playback::{Passes, Playback};
use crate::source::SourceFlags;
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
    expect: ExpectFlags,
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
    let (checked, replay): (_, Box<dyn Fn(Pixel, u32) -> String>) = match args.source.scene() {
        Some(flags) => {
            (args.check_scene(&flags)?, Box::new(move |pixel, sample| flags.replay(pixel, sample)))
        }
        None => {
            let mut playback = args.source.recording(Passes::One)?;
            let checked = args.check_recording(&mut playback)?;
            (checked, Box::new(move |pixel, sample| playback.replay(pixel, sample)))
        }
    };
    let status = args.findings.report_with(&checked.summary, &replay, &checked.unsupported)?;
    if let Some((path, picture)) = args.heatmap.as_ref().zip(checked.picture) {
        atomic::write(path, |out| heatmap::write(out, &picture, &checked.summary))?;
    }
    Ok(status)
}

struct Checked {
    summary: Summary,
    /// Only for a heat map.
    picture: Option<Backdrop>,
    unsupported: Vec<String>,
}

impl Args {
    fn check_scene(&self, flags: &SceneFlags) -> Result<Checked> {
        let (file, unsupported) = flags.import()?;
        let expectations = self.expect.gather(&flags.path, &file)?;
        let mut expectations =
            expectations.stop_at_first(self.first).map_pixels(self.heatmap.is_some());
        let (scene, settings) = (flags.build(file.description)?, file.settings);

        // Expectations are a default detector, but one that is not in a plan.
        let mut plan = self.detectors.plan();
        let is_named = plan.names(expect::NAME);
        let is_held = is_named || plan.detectors.is_empty() || !self.expect.files.is_empty();
        plan.detectors.retain(|(name, object)| name != expect::NAME || object.is_some());
        let is_alone = is_named && plan.detectors.is_empty() && !plan.sealed;
        let mut diagnosis = Diagnosis::new(&scene, &settings, &plan)?
            .configure(|check| self.configure(if is_alone { Check::new() } else { check }));

        let mut render =
            Render::new(&scene, &settings).on_progress(terminal::progress_bar("Checking"));
        if is_held && expectations.needs_paths() {
            render = render.observe(&mut expectations);
        }
        let film = render.observe(diagnosis.observer()).run()?;
        let mut summary =
            diagnosis.configure(|check| check.was_stopped(film.was_stopped())).finish()?;
        if is_held {
            expectations.look_at(Picture { scene: &scene, settings: &settings, film: &film });
            expectations.finish().add_to(&mut summary);
        }
        let picture = self.heatmap.is_some().then(|| Backdrop::of(&film));
        Ok(Checked { summary, picture, unsupported })
    }

    fn check_recording(&self, playback: &mut Playback) -> Result<Checked> {
        ensure!(self.expect.files.is_empty(), "--expect needs a scene, not a recording");
        let frame = self.heatmap.is_some().then(|| playback.frame()).transpose()?;
        let mut picture = frame.map(Backdrop::new);
        let summary = playback.check(
            &self.detectors.plan(),
            |check| self.configure(check),
            |path| {
                picture.iter_mut().for_each(|picture| picture.add(path));
                true
            },
        )?;
        Ok(Checked { summary, picture, unsupported: Vec::new() })
    }

    fn configure(&self, check: Check) -> Check {
        let check = check.stop_at_first(self.first).map_pixels(self.heatmap.is_some());
        if self.findings.verbose { check.keep_examples(usize::MAX) } else { check }
    }
}
