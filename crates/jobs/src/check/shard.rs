//! A check that is shared among machines.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pathscope_import::expectation::Expectation;
use pathscope_render::Film;
use schemars::JsonSchema;
use serde_derive::Serialize;

use super::pictures::Pictures;
use crate::findings::{CheckResult, Criteria, Detail, Pardons};
use crate::input::{ImportedScene, Panic, SceneRequest};
use crate::job::Job;
use crate::json;
use crate::render::will_write_shard;
use crate::run::Run;
use crate::store::{
    JobFingerprint, ShardNumber, ShardSet, StoredCheck, StoredJob, Sums, SumsHeader,
};

/// A shard cannot know whether a heat map will be wanted.
const DETAIL: Detail = Detail { stops_at_first: false, maps_pixels: true };

/// Checks a share of a scene's pixels, and leaves the verdict to a
/// [`MergeRequest`](crate::MergeRequest), as `pathscope check --shard` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckShardRequest {
    /// What to check.
    pub scene: SceneRequest,
    /// What to look for, and what to let pass. All shards need the same.
    pub criteria: Criteria,
    /// The share.
    pub shard: ShardNumber,
    /// The file to write it to.
    pub output: PathBuf,
}

/// What a shard of a check took.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckShardResult {
    /// The samples that were inspected.
    pub samples: u64,
    /// The shard's file.
    #[serde(serialize_with = "json::files")]
    pub outputs: Vec<PathBuf>,
}

impl CheckShardRequest {
    /// A request to run the default detectors and the scene's own expectations.
    pub fn new(
        scene: impl Into<SceneRequest>,
        shard: ShardNumber,
        output: impl Into<PathBuf>,
    ) -> Self {
        Self { scene: scene.into(), criteria: Criteria::default(), shard, output: output.into() }
    }
}

impl Job for CheckShardRequest {
    type Output = CheckShardResult;

    fn work(&self, run: &mut Run<'_>) -> Result<CheckShardResult> {
        let has_baseline =
            self.criteria.baseline.is_some() || self.criteria.write_baseline.is_some();
        anyhow::ensure!(
            !has_baseline,
            "a shard gives no verdict, so give the baseline to `pathscope merge`"
        );
        will_write_shard(&self.output, run)?;
        let imported = self.scene.import(run)?;
        let fingerprint = fingerprint(&imported, &self.criteria)?;
        let (loaded, expectations) = self.criteria.build(imported, run)?;
        let mut diagnosis = self.criteria.diagnosis(&loaded, expectations, DETAIL)?;
        let shard = self.shard.0.in_whole_blocks(loaded.settings.spp);
        let render = loaded.render().resume(Film::blank(loaded.settings.region(), shard));
        let render = render.on_progress(run.monitor.render_progress("Checking"));
        let film = loaded.trace(render.observe(diagnosis.observer()))?;

        let absolute = |path: &PathBuf| std::path::absolute(path).unwrap_or(path.clone());
        let job =
            StoredJob::Check(StoredCheck::new(self.scene.clone(), self.criteria.clone(), absolute));
        let rows = film.sums().iter().flat_map(|sum| sum.to_array()).collect();
        let sums = Sums::new(SumsHeader::new(fingerprint, &film, job)?, rows);
        let sums = sums.with_statistics(&diagnosis.statistics())?;
        run.write(&self.output, |out| sums.write(out))?;
        Ok(CheckShardResult { samples: film.samples(), outputs: vec![self.output.clone()] })
    }
}

/// Finishes the check of which these are the shards.
pub fn merge_shards(
    shards: &ShardSet,
    asked: &StoredCheck,
    pictures: Pictures<'_>,
    run: &mut Run<'_>,
) -> Result<(CheckResult, Result<()>)> {
    let (scene, criteria) = locate(asked);
    let pardons = &Pardons::of(&criteria, run)?;
    let open = |run: &mut Run<'_>| {
        let imported = criteria.import(&scene, run)?;
        shards.check_fingerprint(&fingerprint(&imported, &criteria)?)?;
        let mut listed = criteria.read_expectations(&imported, run)?;
        listed.iter_mut().for_each(|expectation| rename_as_asked(expectation, asked));
        let expectations = criteria.bind(&listed, &imported)?;
        anyhow::Ok((imported.build()?, expectations))
    };
    let (loaded, expectations) =
        open(run).context("a check is merged with its scene, which --scene can name")?;
    let mut diagnosis = criteria.diagnosis(&loaded, expectations, DETAIL)?;
    shards.add_statistics_to(&mut diagnosis)?;
    let film = shards.whole.film();
    let summary =
        diagnosis.finish_with(&film).map_err(|error| Panic::of_render(error, |_, _| None))?;

    let mut result = CheckResult::new(&summary, &asked.criteria, pardons, &asked.scene.replay());
    result.unsupported.clone_from(&loaded.unsupported);
    let baseline = Pardons::write_baseline(&criteria, &summary, run);
    Ok((
        result,
        baseline.and(pictures.write_of_scene(loaded, &film, summary, (&criteria, pardons), run)),
    ))
}

/// The request, with the full path of each file that is not here under the name that it was given.
fn locate(asked: &StoredCheck) -> (SceneRequest, Criteria) {
    let (mut scene, mut criteria) = (asked.scene.clone(), asked.criteria.clone());
    let is_built_in = scene.built_in().is_some();
    let paths = [&mut scene.path].into_iter().chain(&mut criteria.expectations);
    for (path, absolute) in paths.zip(&asked.absolute_paths).skip(is_built_in.into()) {
        if !path.exists() && absolute.exists() {
            path.clone_from(absolute);
        }
    }
    (scene, criteria)
}

/// Findings name an expectation by its file, and must read the same wherever they are merged.
fn rename_as_asked(Expectation { location, .. }: &mut Expectation, asked: &StoredCheck) {
    let given = [&asked.scene.path].into_iter().chain(&asked.criteria.expectations);
    let is_beside = |(_, absolute): &(_, &PathBuf)| absolute.parent() == location.file.parent();
    if let Some((given, _)) = given.zip(&asked.absolute_paths).find(is_beside) {
        let renamed = given.with_file_name(location.file.file_name().unwrap_or_default());
        location.file = Path::new(&renamed).into();
    }
}

/// What the statistics of a shard depend on.
fn fingerprint(
    ImportedScene { request, file, .. }: &ImportedScene,
    criteria: &Criteria,
) -> Result<JobFingerprint> {
    let mut fingerprint = JobFingerprint::of("check", request, &file.files, &file.settings)?;
    fingerprint.add_list("--detector", BTreeSet::from_iter(&criteria.detectors));
    fingerprint.add_list("--sealed", criteria.sealed.then_some("on"));
    for (index, path) in criteria.expectation_files(&request.path).iter().enumerate() {
        fingerprint.add_file(&format!("file {} of expectations", index + 1), path)?;
    }
    Ok(fingerprint)
}
