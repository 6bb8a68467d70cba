//! Grading aliasing.

mod folders;
mod page;
mod result;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pathscope_inspect::alias::{Error, Options, grade};
use pathscope_inspect::look::{DrawMode, Shading};
use pathscope_inspect::subjects::Subjects;
use pathscope_metrics::{Alias, Phases, ReferenceFilter, Standard, Verdict};

use folders::Capture;
pub use folders::PhaseFolders;
pub use result::{AliasResult, CrawlingRegion, FloorSource, OffsetsResult, SnappedRegion};

use crate::input::images::Window;
use crate::input::{Panic, SceneRequest};
use crate::job::Job;
use crate::output::maps::{self, ALIAS_FILES};
use crate::run::Run;
use crate::subjects::ObjectShare;

/// Path tracing starts with so many samples in each phase, since it renders up to 96 frames.
const FIRST_SPP: u32 = 4;
const MOST_PREVIEW_SPP: u32 = 64;

/// Grades the aliasing and snapping of a scene, or of frames from any renderer, as
/// `pathscope alias` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AliasRequest {
    /// What to grade.
    pub input: AliasInput,
    /// The offsets along each axis, from 2 to 16. Without it, 4, or as many as a folder has.
    pub phases: Option<usize>,
    /// A score passes up to this times that of a well anti-aliased frame.
    pub tolerance: f64,
    /// The smoothing of the point-sampled reference. Without it, a box.
    pub reference_filter: Option<ReferenceFilter>,
    /// Only this part: its left, top, right and bottom as fractions of the frame.
    pub region: Option<[f64; 4]>,
    /// A folder to write maps of the flicker to.
    pub maps: Option<PathBuf>,
    /// An HTML page to write.
    pub report: Option<PathBuf>,
}

/// Where phases come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AliasInput {
    /// They are drawn in this way.
    Scene(SceneRequest, DrawMode),
    /// They are read.
    Folders(PhaseFolders),
}

impl Job for AliasRequest {
    type Output = AliasResult;

    fn work(&self, run: &mut Run<'_>) -> Result<AliasResult> {
        ensure!(self.phases.is_none_or(|n| (2..=16).contains(&n)), "--phases must be from 2 to 16");
        crate::page::declare(self.report.as_deref(), run)?;
        if let Some(folder) = &self.maps {
            let failure = || format!("cannot make the folder {}", folder.display());
            std::fs::create_dir_all(folder).with_context(failure)?;
            ALIAS_FILES.iter().try_for_each(|name| run.will_write(&folder.join(name)))?;
        }
        let (result, alias, phases, is_linear) = match &self.input {
            AliasInput::Scene(scene, mode) => self.grade_scene(scene, *mode, run)?,
            AliasInput::Folders(folders) => self.grade_folders(folders, run)?,
        };
        if !self.wants_maps() {
            return Ok(result);
        }
        let maps = maps::alias(&alias, &phases, is_linear)?;
        for (folder, (name, bytes)) in self.maps.iter().cycle().zip(ALIAS_FILES.iter().zip(&maps)) {
            run.write(&folder.join(name), |out| Ok(out.write_all(bytes)?))?;
        }
        if let Some(path) = &self.report {
            // The scene is loaded again, so that its paths are those of `trace`, whatever was graded.
            let (title, scene, is_preview) = match &self.input {
                AliasInput::Scene(scene, mode) => {
                    (scene.name(), Some(scene.load(run)?), mode.shading == Shading::Preview)
                }
                AliasInput::Folders(it) => (it.frames.to_string_lossy().into(), None, false),
            };
            let summary = page::summary(&result, maps, is_preview)?;
            let report = crate::page::of_aliasing(&title, scene, summary, run.monitor)?;
            crate::page::write(Some(path), run, || Ok(report))?;
        }
        Ok(result)
    }
}

/// With the grade and the phases that it is of, and whether those are linear.
type Graded = (AliasResult, Alias, Phases, bool);

impl AliasRequest {
    /// A request with the usual tolerance.
    pub fn new(input: AliasInput) -> Self {
        let tolerance = Options::default().tolerance;
        Self {
            input,
            phases: None,
            tolerance,
            reference_filter: None,
            region: None,
            maps: None,
            report: None,
        }
    }

    fn wants_maps(&self) -> bool {
        self.maps.is_some() || self.report.is_some()
    }

    fn grade_scene(
        &self,
        scene: &SceneRequest,
        mode: DrawMode,
        run: &mut Run<'_>,
    ) -> Result<Graded> {
        let (prepared, mut settings) = scene.import(run)?.prepare(mode, run)?;
        let rect = Window(self.region).crop(&mut settings)?;
        if self.wants_maps() {
            maps::gif_size(rect.size())?;
        }
        let most_spp = settings.spp;
        let first_spp = if mode.shading == Shading::Preview { MOST_PREVIEW_SPP } else { FIRST_SPP };
        settings.spp = scene.options.spp.unwrap_or(most_spp.min(first_spp));
        let mut options = Options::default();
        options.n = self.phases.unwrap_or(options.n);
        (options.filter, options.tolerance) =
            (self.reference_filter.unwrap_or_default(), self.tolerance);
        // Each phase has a seed and an offset of its own, so `trace` cannot replay a panic.
        let failure = |error| match error {
            Error::Render(error) => Panic::of_render(error, |_, _| None).context(scene.name()),
            other => anyhow::Error::from(other).context(scene.name()),
        };
        let (alias, phases) = loop {
            let progress = run.monitor.progress("Rendering phases");
            let graded = grade(&prepared, &settings, options, progress).map_err(failure)?;
            if graded.0.verdict != Verdict::Noisy || settings.spp >= most_spp {
                break graded;
            }
            settings.spp = settings.spp.saturating_mul(4).min(most_spp);
            run.monitor.note(format_args!("too noisy to tell; trying {} spp", settings.spp));
        };
        let mut subjects = Subjects::new(prepared.scene(), &settings);
        let look = |rect| Some(ObjectShare::list(subjects.in_rect(rect)));
        let result = AliasResult::new((&alias, &phases), rect, FloorSource::Render, look);
        Ok((AliasResult { spp: Some(settings.spp), ..result }, alias, phases, true))
    }

    fn grade_folders(&self, folders: &PhaseFolders, run: &mut Run<'_>) -> Result<Graded> {
        if self.reference_filter.is_some() && folders.reference.is_none() {
            run.monitor.warn("--reference-filter does nothing without --reference");
        }
        let standard = (
            Standard::default().tolerance(self.tolerance),
            self.reference_filter.unwrap_or_default(),
        );
        let (alias, Capture { phases, rect, is_linear }) =
            folders.grade((self.phases, Window(self.region)), standard, run)?;
        let floor =
            if folders.baseline.is_some() { FloorSource::Baseline } else { FloorSource::Disc };
        Ok((AliasResult::new((&alias, &phases), rect, floor, |_| None), alias, phases, is_linear))
    }
}
