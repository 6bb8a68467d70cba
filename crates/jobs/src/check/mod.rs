//! Running detectors on every sample.

mod pictures;
mod shard;

use std::path::PathBuf;

use anyhow::Result;
use pathscope_observe::Summary;

pub(crate) use pictures::Pictures;
pub(crate) use shard::merge_shards;
pub use shard::{CheckShardRequest, CheckShardResult};

use crate::batches::BatchReader;
use crate::findings::{CheckResult, Criteria, Detail, Pardons, with_junit};
use crate::input::{OpenSource, Playback, Readings, RecordingRequest, SceneRequest, Source};
use crate::job::Job;
use crate::output::heatmap::Backdrop;
use crate::page;
use crate::run::Run;

/// Runs detectors on a scene or a recording, as `pathscope check` does.
///
/// A recording that is empty or cut off gives an error, whose
/// [`findings`](crate::Error::findings) are those of the intact part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckRequest {
    /// What to check.
    pub source: Source,
    /// What to look for, and what to let pass.
    pub criteria: Criteria,
    /// Whether to stop at the first buggy sample.
    pub first: bool,
    /// A PNG to write, of where the findings fall.
    pub heatmap: Option<PathBuf>,
    /// An HTML page to write, with the picture, the findings and their paths.
    pub report: Option<PathBuf>,
    /// A JUnit XML file to write, with a case for each finding.
    pub junit: Option<PathBuf>,
    /// Further detectors, which read many paths at once.
    #[doc(hidden)]
    pub reader: Option<BatchReader>,
}

impl CheckRequest {
    /// A request to run the default detectors and the scene's own expectations.
    pub fn new(source: impl Into<Source>) -> Self {
        let (source, criteria) = (source.into(), Criteria::default());
        Self {
            source,
            criteria,
            first: false,
            heatmap: None,
            report: None,
            junit: None,
            reader: None,
        }
    }

    fn pardons(&self, run: &mut Run<'_>) -> Result<Pardons> {
        // A rate would be that of the few samples before the stop.
        let Criteria { allowances, baseline, write_baseline, .. } = &self.criteria;
        anyhow::ensure!(!self.first || allowances.is_empty(), "--first cannot go with --allow");
        let has_baseline = baseline.is_some() || write_baseline.is_some();
        anyhow::ensure!(!(self.first && has_baseline), "--first cannot go with a baseline");
        if self.first { Ok(Pardons::none()) } else { Pardons::of(&self.criteria, run) }
    }

    fn pictures(&self) -> Pictures<'_> {
        Pictures { heatmap: self.heatmap.as_deref(), report: self.report.as_deref() }
    }

    fn detail(&self) -> Detail {
        Detail { stops_at_first: self.first, maps_pixels: self.pictures().are_wanted() }
    }

    fn check_scene(
        &self,
        scene: &SceneRequest,
        pardons: &Pardons,
        run: &mut Run<'_>,
    ) -> Result<CheckResult> {
        let (loaded, expectations) = self.criteria.build(self.criteria.import(scene, run)?, run)?;
        let diagnosis = self.criteria.diagnosis(&loaded, expectations, self.detail())?;
        let (summary, film) = loaded.check_with(diagnosis, self.reader.as_ref(), run.monitor)?;
        let mut result = CheckResult::new(&summary, &self.criteria, pardons, &scene.replay());
        result.unsupported.clone_from(&loaded.unsupported);
        let baseline = Pardons::write_baseline(&self.criteria, &summary, run);
        result.unless_failed(baseline.and(self.pictures().write_of_scene(
            loaded,
            &film,
            summary,
            (&self.criteria, pardons),
            run,
        )))
    }

    fn check_recording(
        &self,
        request: &RecordingRequest,
        pardons: &Pardons,
        run: &mut Run<'_>,
    ) -> Result<CheckResult> {
        let (plan, pictures) = (self.criteria.plan_for_recording()?, self.pictures());
        // A renderer at the other end of a pipe saves its picture last, so the pipe is read first.
        let readings = if self.criteria.image.is_some() {
            Readings::Several
        } else {
            page::readings(pictures.report)
        };
        let mut playback = request.open(readings, run)?;
        let mut backdrop =
            pictures.heatmap.map(|_| playback.frame()).transpose()?.map(Backdrop::new);
        let paint = |path: &pathscope_events::Path<'_>| {
            backdrop.iter_mut().for_each(|backdrop| backdrop.add(path));
            true
        };
        let witnesses = self.criteria.read_witnesses(run)?;
        witnesses.check_size(playback.recording.header())?;
        let configure = |check| witnesses.join(self.criteria.configure(check, self.detail()));
        let summary = playback.check_with(&plan, self.reader.as_ref(), configure, paint)?;
        let result = self.judge_recording(&summary, pardons, &playback);
        // A cut recording would leave defects out of it.
        let is_whole = result.incomplete.is_none();
        let baseline =
            if is_whole { Pardons::write_baseline(&self.criteria, &summary, run) } else { Ok(()) };
        let source = OpenSource::Recording(playback.into());
        let heatmap = backdrop.map_or(Ok(()), |it| pictures.write_heatmap(&it, &summary, run));
        result.unless_failed(baseline.and(heatmap).and(pictures.write_report(
            source,
            None,
            summary,
            (&self.criteria, pardons),
            run,
        )))
    }

    fn judge_recording(
        &self,
        summary: &Summary,
        pardons: &Pardons,
        playback: &Playback<'_>,
    ) -> CheckResult {
        let found = playback.recording.completeness();
        CheckResult {
            incomplete: playback.incompleteness(),
            missing_pixels: found.missing_pixels,
            missing_samples: found.missing_samples,
            ..CheckResult::new(summary, &self.criteria, pardons, &playback.replay)
        }
    }
}

impl Job for CheckRequest {
    type Output = CheckResult;

    fn work(&self, run: &mut Run<'_>) -> Result<CheckResult> {
        let subject = match &self.source {
            Source::Scene(scene) => scene.name(),
            Source::Recording(recording) => recording.path.display().to_string(),
        };
        with_junit(self.junit.as_deref(), ("check", &subject), run, |run| {
            let pardons = &self.pardons(run)?;
            self.pictures().declare(run)?;
            match &self.source {
                Source::Scene(scene) => self.check_scene(scene, pardons, run),
                Source::Recording(recording) => self.check_recording(recording, pardons, run),
            }
        })
    }
}
