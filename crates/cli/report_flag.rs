//! `--report`, which several commands take.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use pathscope::observe::{Check, Plan, Summary};
use pathscope::{Film, Pixel};
use pathscope_report::{AliasSummary, HtmlReport, MOST_EXAMPLES, PageTarget, ViewerModel};

use crate::findings::FindingFlags;
use crate::flags::SceneFlags;
use crate::playback::Passes;
use crate::source::Source;
use crate::studies::{self, Gathering};
use crate::{atomic, frames};

#[derive(clap::Args, Clone)]
pub struct ReportFlag {
    /// Also write one page with the picture, paths in 3D and traces, which works offline
    #[arg(long = "report", id = "report", value_name = "FILE.html")]
    pub path: Option<PathBuf>,
}

impl ReportFlag {
    /// Fails now if the report could not be written later.
    pub fn check(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let is_html = frames::has_extension(path, &["html", "htm"]);
        ensure!(is_html, "cannot write {}: a report's name must end in .html", path.display());
        atomic::check_writable(path)
    }

    /// A report reads a recording again.
    pub fn passes(&self) -> Passes {
        if self.path.is_some() { Passes::Several } else { Passes::One }
    }

    /// For `trace` and `explain`.
    pub fn write_pixel(&self, mut source: Source, pixel: Pixel, sample: Option<u32>) -> Result<()> {
        self.write(|| {
            let summary = check_pixel(&mut source, pixel, sample)?;
            if let Source::Scene(live) = &mut source {
                live.1.settings.crop = None;
            }
            let study = study(source, &Plan::default(), [pixel].into())?;
            study.set_findings(summary, |_| false);
            let mut report = HtmlReport::new(study, None)?;
            report.open_on(pixel, sample);
            Ok(report)
        })
    }

    /// For `check`. A film that stopped early would be black below that point, and is not used.
    pub fn write_check(
        &self,
        (source, film): (Source, Option<Film>),
        plan: &Plan,
        summary: Summary,
        flags: &FindingFlags,
    ) -> Result<()> {
        self.write(|| {
            let examples =
                summary.findings.iter().flat_map(|it| it.examples.iter().take(MOST_EXAMPLES));
            let (study, samples) =
                (study(source, plan, examples.map(|it| it.pixel).collect())?, summary.samples);
            study.set_findings(summary, |finding| flags.allows(finding, samples));
            Ok(HtmlReport::new(study, film.filter(|film| !film.was_stopped()).as_ref())?)
        })
    }

    /// For `alias`, of a scene or else of frames with this name. The scene is loaded again, so that
    /// its paths are those of `trace`, whatever the shading that was graded.
    pub fn write_verdict(
        &self,
        scene: Option<SceneFlags>,
        name: &Path,
        verdict: impl FnOnce() -> Result<AliasSummary>,
    ) -> Result<()> {
        self.write(|| {
            let mut report = match scene {
                Some(flags) => {
                    let loaded = flags.load()?;
                    HtmlReport::without_picture(studies::of_scene(
                        flags,
                        loaded,
                        &Plan::default(),
                        PageTarget::Report,
                    )?)
                }
                None => HtmlReport::bare(&studies::about(&name.to_string_lossy(), Vec::new())),
            };
            report.add_verdict(&verdict()?);
            Ok(report)
        })
    }

    fn write(&self, make: impl FnOnce() -> Result<HtmlReport>) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let report = make()?;
        atomic::write(path, |out| Ok(report.write(out)?))
    }
}

/// What is certainly wrong with a pixel's paths. They are too few for statistics.
fn check_pixel(source: &mut Source, pixel: Pixel, sample: Option<u32>) -> Result<Summary> {
    let (plan, configure) = (Plan::default(), |check: Check| check.was_stopped(true));
    if let Source::Recording(playback) = source {
        return playback.check(&plan, configure, |path| {
            path.pixel() == pixel && sample.is_none_or(|it| it == path.sample())
        });
    }
    let mut check = configure(plan.check(&source.header()).map_err(Error::msg)?);
    source.observe_pixel(pixel, sample, &mut check)?;
    Ok(check.finish())
}

/// Of a recording it keeps the paths of these pixels.
fn study(source: Source, plan: &Plan, pixels: HashSet<Pixel>) -> Result<ViewerModel> {
    match source {
        Source::Scene(live) => studies::of_scene(live.0, live.1, plan, PageTarget::Report),
        Source::Recording(mut playback) => {
            let mut gathering = Gathering::new()?;
            playback.for_each(|path| gathering.add(path, pixels.contains(&path.pixel())))?;
            gathering.into_study(*playback, None, plan, PageTarget::Report)
        }
    }
}
