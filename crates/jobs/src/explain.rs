//! Saying why a pixel has its value.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pathscope_events::Pixel;
use pathscope_inspect::explain::grid;
use pathscope_observe::explain::{Brightest, Explainer, ExplanationReport};
use pathscope_observe::query::Filter;

use crate::findings::Criteria;
use crate::input::{OpenSource, Readings, Source};
use crate::job::Job;
use crate::page;
use crate::run::Run;

/// Explains a pixel by light, by class of path and by its heaviest samples, as `pathscope explain`
/// does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainRequest {
    /// Where its paths come from.
    pub source: Source,
    /// The pixel. Without one, the frame is searched for the pixel with the worst firefly.
    pub pixel: Option<Pixel>,
    /// How many of the heaviest samples to list.
    pub top: usize,
    /// An HTML page to write, with the pixel's paths.
    pub report: Option<PathBuf>,
    /// Whether to leave the cause of a black pixel untested.
    pub no_experiments: bool,
}

impl ExplainRequest {
    /// A request for one pixel.
    pub fn new(source: impl Into<Source>, pixel: Pixel) -> Self {
        Self { pixel: Some(pixel), ..Self::brightest(source) }
    }

    /// A request for the pixel with the worst firefly.
    pub fn brightest(source: impl Into<Source>) -> Self {
        Self { source: source.into(), pixel: None, top: 3, report: None, no_experiments: false }
    }
}

impl Job for ExplainRequest {
    type Output = ExplanationReport;

    fn work(&self, run: &mut Run<'_>) -> Result<ExplanationReport> {
        let report = self.report.as_deref();
        page::declare(report, run)?;
        let readings =
            if self.pixel.is_none() { Readings::Several } else { page::readings(report) };
        let mut source = match &self.source {
            Source::Scene(scene) => {
                OpenSource::Scene(scene.import_for_lab(!self.no_experiments, run)?.build()?.into())
            }
            recording => recording.open(readings, run)?,
        };
        let pixel = self.pixel.map_or_else(|| brightest(&mut source, run), Ok)?;
        let mut explainer = Explainer::new(pixel, self.top);
        source.observe_pixel(pixel, None, &mut explainer)?;
        if let OpenSource::Recording(playback) = &source {
            ensure!(
                playback.has_any(&["contribution.radiance", "terminal.radiance"]),
                "{} has no light to explain; add contribution.radiance or terminal.radiance",
                playback.recording.name()
            );
        }
        let replay = source.replay();
        let mut result =
            ExplanationReport::new(&explainer.finish(), |sample| replay.command(pixel, sample));
        if let OpenSource::Scene(loaded) = &source {
            let value = result.value.0.max_element();
            result.cause = loaded.lab.as_ref().and_then(|lab| lab.cause_of_dark(pixel, value));
        }
        let criteria = Criteria::default();
        page::write(report, run, || {
            page::of_pixel(source, (pixel, None), &criteria, None, run.monitor)
        })?;
        Ok(result)
    }
}

fn brightest(source: &mut OpenSource<'_>, run: &Run<'_>) -> Result<Pixel> {
    let region = match source {
        OpenSource::Scene(loaded) => loaded.settings.region(),
        OpenSource::Recording(playback) => playback.frame()?,
    };
    let mut brightest = Brightest::new(grid(region));
    source.observe(&mut brightest, &Filter::default(), (run.monitor, "Searching"))?;
    brightest.finish().context("there is no sample to explain")
}
