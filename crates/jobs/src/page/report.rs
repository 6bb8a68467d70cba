//! The HTML reports that several jobs write.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use pathscope_events::Pixel;
use pathscope_observe::{Check, Summary};
use pathscope_render::Film;
use pathscope_report::{AliasSummary, HtmlReport, MOST_EXAMPLES, PageTarget, ViewerModel};

use super::model::{PathCollector, model_of_scene, page_info};
use crate::findings::{Criteria, Pardons};
use crate::input::{LoadedScene, OpenSource, Readings};
use crate::monitor::Monitor;
use crate::run::Run;

pub fn declare(report: Option<&Path>, run: &mut Run<'_>) -> Result<()> {
    report.map_or(Ok(()), |path| run.will_write_as(path, &["html", "htm"]))
}

/// A report reads a recording again.
pub fn readings(report: Option<&Path>) -> Readings {
    if report.is_some() { Readings::Several } else { Readings::One }
}

/// Makes the report only if one is wanted.
pub fn write(
    report: Option<&Path>,
    run: &Run<'_>,
    make: impl FnOnce() -> Result<HtmlReport>,
) -> Result<()> {
    let Some(path) = report else { return Ok(()) };
    let report = make()?;
    run.write(path, |out| Ok(report.write(out)?))
}

/// That of a check. A film that stopped early would be black below that point, and is not used.
pub fn of_check(
    source: OpenSource<'_>,
    film: Option<&Film>,
    summary: Summary,
    (criteria, pardons): (&Criteria, &Pardons),
    monitor: &dyn Monitor,
) -> Result<HtmlReport> {
    let examples = summary.findings.iter().flat_map(|it| it.examples_to_show().take(MOST_EXAMPLES));
    let mut model = model(source, criteria, examples.map(|it| it.pixel).collect(), monitor)?;
    let was_stopped = film.is_some_and(Film::was_stopped);
    model.add_caveats(was_stopped.then(|| "The check stopped at its first buggy sample.".into()));
    let samples = summary.samples;
    model.set_findings(summary.into(), |finding| pardons.of_finding(finding, samples).is_some());
    Ok(HtmlReport::new(model, film.filter(|film| !film.was_stopped()))?)
}

/// One that opens on a pixel or a sample. Its findings are those of the frame, if that was checked.
pub fn of_pixel(
    mut source: OpenSource<'_>,
    (pixel, sample): (Pixel, Option<u32>),
    criteria: &Criteria,
    of_frame: Option<Arc<Summary>>,
    monitor: &dyn Monitor,
) -> Result<HtmlReport> {
    let caveat = of_frame.is_none().then(|| format!("Only pixel {pixel} was checked."));
    let summary =
        of_frame.map_or_else(|| check_pixel(&mut source, criteria, pixel).map(Arc::new), Ok)?;
    let mut model = model(source, criteria, [pixel].into(), monitor)?;
    model.add_caveats(caveat);
    model.set_findings(summary, |_| false);
    let mut report = HtmlReport::new(model, None)?;
    report.open_on(pixel, sample);
    Ok(report)
}

/// That of `alias`, with the paths of a scene if one was graded.
pub fn of_aliasing(
    title: &str,
    scene: Option<LoadedScene>,
    summary: AliasSummary,
    monitor: &dyn Monitor,
) -> Result<HtmlReport> {
    let model =
        scene.map(|it| model_of_scene(it, &Criteria::default(), PageTarget::Report, monitor));
    Ok(HtmlReport::of_aliasing(page_info(title, Vec::new(), monitor), model.transpose()?, summary))
}

/// What is certainly wrong with a pixel's paths. They are too few for statistics.
fn check_pixel(source: &mut OpenSource<'_>, criteria: &Criteria, pixel: Pixel) -> Result<Summary> {
    let (plan, configure) = (criteria.plan(), |check: Check| check.was_stopped(true));
    if let OpenSource::Recording(playback) = source {
        return playback.check(&plan, configure, |path| path.pixel() == pixel);
    }
    let mut check = configure(source.start_check(&plan)?);
    source.observe_pixel(pixel, None, &mut check)?;
    Ok(check.finish())
}

/// Of a recording it keeps the paths of these pixels.
fn model(
    source: OpenSource<'_>,
    criteria: &Criteria,
    pixels: HashSet<Pixel>,
    monitor: &dyn Monitor,
) -> Result<ViewerModel> {
    match source {
        OpenSource::Scene(loaded) => model_of_scene(*loaded, criteria, PageTarget::Report, monitor),
        OpenSource::Recording(mut playback) => {
            let mut collector = PathCollector::new()?;
            playback.for_each(|path| collector.add(path, pixels.contains(&path.pixel())))?;
            collector.into_model(*playback, None, criteria, PageTarget::Report)
        }
    }
}
