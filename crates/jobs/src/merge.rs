//! Joining shards.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use pathscope_render::ESTIMATOR_VERSION;
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::check::{Pictures, merge_shards};
use crate::findings::{Allowance, CheckResult};
use crate::job::Job;
use crate::json;
use crate::output::picture::ImageFormat;
use crate::render::Accumulator;
use crate::run::Run;
use crate::store::{PictureRecipe, ShardSet, StoredCheck, StoredJob};
use crate::text::has_extension;

/// Joins shards into what one machine would have made, as `pathscope merge` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MergeRequest {
    /// All shards of a render or of a check, in any order, or one checkpoint.
    pub parts: Vec<PathBuf>,
    /// The files to write: the pictures of a render, or the findings of a check as JSON.
    pub outputs: Vec<PathBuf>,
    /// Of a render: brightens PNG and JPEG by this many stops, whatever the shards were told.
    pub exposure: Option<f64>,
    /// Of a check: where its scene is, if no longer where the shards found it.
    pub scene: Option<PathBuf>,
    /// Of a check: defects that may pass, besides those that the shards were told of.
    pub allowances: Vec<Allowance>,
    /// Of a check: whether tiny defects fail, even if the shards were not told so.
    pub refuse_tiny: bool,
    /// Of a check: a file of known defects, which may pass unless they have grown.
    pub baseline: Option<PathBuf>,
    /// Of a check: a file to write the defects to, as a later baseline.
    pub write_baseline: Option<PathBuf>,
    /// Of a check: whether to leave causes untested, even if the shards were not told so.
    pub no_experiments: bool,
    /// Of a check: a PNG to write, of where the findings fall.
    pub heatmap: Option<PathBuf>,
    /// Of a check: an HTML page to write.
    pub report: Option<PathBuf>,
}

/// What the shards add up to.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum MergeResult {
    /// They were of a render.
    Render(MergedPicture),
    /// They were of a check.
    Check(CheckResult),
}

/// The picture of a render's shards.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MergedPicture {
    /// The samples in it.
    pub samples: u64,
    /// The rays that they took.
    pub rays: u64,
    /// What the scene's importer dropped or approximated.
    pub unsupported: Vec<String>,
    /// Its width in pixels.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// The fewest samples that a pixel has.
    pub spp: u32,
    /// The most, which differs only if the shards were given a time.
    pub max_spp: u32,
    /// The share of the light that `--clamp` removed.
    pub clamped_share: Option<f64>,
    /// The number of shards.
    pub shards: usize,
    /// The files that were written.
    #[serde(serialize_with = "json::files")]
    pub outputs: Vec<PathBuf>,
}

impl MergeRequest {
    /// A request that writes nothing yet.
    pub fn new(parts: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { parts: parts.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    fn pictures(&self) -> Pictures<'_> {
        Pictures { heatmap: self.heatmap.as_deref(), report: self.report.as_deref() }
    }

    fn merge_render(
        &self,
        shards: &ShardSet,
        mut recipe: PictureRecipe,
        run: &Run<'_>,
    ) -> Result<MergedPicture> {
        ensure!(!self.outputs.is_empty(), "these are of a render, so name a picture with -o FILE");
        let is_for_a_check = self.scene.is_some()
            || self.baseline.is_some()
            || self.write_baseline.is_some()
            || self.pictures().are_wanted();
        ensure!(!is_for_a_check, "these are of a render, but a flag is for those of a check");
        let region = shards.whole.header.region;
        self.outputs.iter().try_for_each(|path| ImageFormat::check_size(path, region))?;
        let has_layers = !recipe.layers.is_empty() || !recipe.expressions.is_empty();
        if has_layers && !self.outputs.iter().any(|path| has_extension(path, &["exr"])) {
            run.monitor.note("the layers are left out, since no output ends in .exr");
        }
        let (spp, max_spp) = shards.spp().into_inner();
        if spp < max_spp {
            run.monitor.note(format_args!(
                "the shards reached from {spp} to {max_spp} samples a pixel in their time. Each \
                 pixel is the mean of all its own, so the noise is uneven"
            ));
        }
        recipe.exposure = self.exposure.unwrap_or(recipe.exposure);
        recipe.finish.validate(&self.outputs)?;
        let mut sums = Accumulator::restore(&shards.whole, recipe)?;
        sums.finish()?;
        sums.write(&self.outputs, run)?;
        Ok(MergedPicture {
            samples: shards.samples(),
            rays: sums.film.rays(),
            unsupported: sums.recipe.unsupported,
            width: region.width(),
            height: region.height(),
            spp,
            max_spp,
            clamped_share: sums.finished.clamped_share,
            shards: shards.count(),
            outputs: self.outputs.clone(),
        })
    }

    fn merge_check(
        &self,
        shards: &ShardSet,
        mut asked: StoredCheck,
        run: &mut Run<'_>,
    ) -> Result<CheckResult> {
        for path in &self.outputs {
            let is_other = ImageFormat::of(path).is_ok() || has_extension(path, &["html"]);
            let name = path.display();
            ensure!(
                !is_other,
                "cannot write {name}: -o is for JSON here; use --heatmap or --report"
            );
        }
        if shards.whole.header.estimators.iter().any(|version| *version != ESTIMATOR_VERSION) {
            run.monitor.note("this release samples differently, so a replay may show another path");
        }
        asked.criteria.allowances.extend_from_slice(&self.allowances);
        asked.criteria.refuse_tiny |= self.refuse_tiny;
        asked.criteria.no_experiments |= self.no_experiments;
        asked.criteria.baseline.clone_from(&self.baseline);
        asked.criteria.write_baseline.clone_from(&self.write_baseline);
        if let Some((path, absolute)) = self.scene.as_ref().zip(asked.absolute_paths.first_mut()) {
            (asked.scene.path, *absolute) = (path.clone(), path.clone());
        }
        let (result, pictures) = merge_shards(shards, &asked, self.pictures(), run)?;
        let json = serde_json::to_string(&result)?;
        let write = |path: &PathBuf| run.write(path, |out| Ok(writeln!(out, "{json}")?));
        result.unless_failed(self.outputs.iter().try_for_each(write).and(pictures))
    }
}

impl Job for MergeRequest {
    type Output = MergeResult;

    fn work(&self, run: &mut Run<'_>) -> Result<MergeResult> {
        self.outputs.iter().try_for_each(|path| run.will_write(path))?;
        self.pictures().declare(run)?;
        let shards = ShardSet::join(&self.parts, run)?;
        if shards.whole.header.estimators.len() > 1 {
            run.monitor.note(
                "the samples are from releases that sample differently. They count in full, but the \
                 result is not bit for bit that of one run",
            );
        }
        match shards.whole.header.job.clone() {
            StoredJob::Render(it) => {
                self.merge_render(&shards, it.picture, run).map(MergeResult::Render)
            }
            StoredJob::Check(asked) => {
                self.merge_check(&shards, asked, run).map(MergeResult::Check)
            }
        }
    }
}
