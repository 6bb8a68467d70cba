//! `pathscope check`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pathscope::observe::{Check, Summary};
use pathscope::{Diagnosis, Film, Render};
use pathscope_inspect::expect::{self, Picture};

use crate::detector_flags::DetectorFlags;
use crate::expect_flags::ExpectFlags;
use crate::findings::FindingFlags;
use crate::flags::{Loaded, SceneFlags};
use crate::heatmap::Backdrop;
use crate::picture::Format;
use crate::playback::Playback;
use crate::report_flag::ReportFlag;
use crate::source::{Source, SourceFlags};
use crate::{atomic, heatmap, terminal};

/// Run detectors on every sample, and name what is wrong and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope check scene.xml --heatmap where.png --report bug.html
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
    report: ReportFlag,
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
    args.report.check()?;
    let checked = match args.source.scene() {
        Some(flags) => args.check_scene(&flags)?,
        None => args.check_recording(args.source.recording(args.report.passes())?)?,
    };
    let replay = |pixel, sample| checked.seen.0.replay(pixel, sample);
    let status = args.findings.report_with(&checked.summary, &replay, &checked.unsupported)?;
    if let Some((path, picture)) = args.heatmap.as_ref().zip(checked.picture) {
        atomic::write(path, |out| heatmap::write(out, &picture, &checked.summary))?;
    }
    args.report.write_check(
        checked.seen,
        &args.detectors.plan(),
        checked.summary,
        &args.findings,
    )?;
    Ok(status)
}

struct Checked {
    summary: Summary,
    /// Only for a heat map.
    picture: Option<Backdrop>,
    unsupported: Vec<String>,
    /// What was checked, and a scene's film.
    seen: (Source, Option<Film>),
}

impl Args {
    fn check_scene(&self, flags: &SceneFlags) -> Result<Checked> {
        let (file, unsupported) = flags.import()?;
        let expectations = self.expect.gather(&flags.path, &file)?;
        let mut expectations =
            expectations.stop_at_first(self.first).map_pixels(self.maps_pixels());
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
        let loaded = Loaded { scene, settings, unsupported: unsupported.clone() };
        let seen = (Source::Scene((flags.clone(), loaded).into()), Some(film));
        Ok(Checked { summary, picture, unsupported, seen })
    }

    fn check_recording(&self, mut playback: Playback) -> Result<Checked> {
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
        let seen = (Source::Recording(playback.into()), None);
        Ok(Checked { summary, picture, unsupported: Vec::new(), seen })
    }

    fn maps_pixels(&self) -> bool {
        self.heatmap.is_some() || self.report.path.is_some()
    }

    fn configure(&self, check: Check) -> Check {
        let check = check.stop_at_first(self.first).map_pixels(self.maps_pixels());
        if self.findings.verbose { check.keep_examples(usize::MAX) } else { check }
    }
}
