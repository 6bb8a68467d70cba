//! A scene as it is asked for, as it is read, and as it is traced.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use pathscope_events::Pixel;
use pathscope_import::{Imported, Variants, WarningKind};
use pathscope_inspect::diagnose::Diagnosis;
use pathscope_inspect::lab::Lab;
use pathscope_inspect::look::{DrawMode, PreparedScene};
use pathscope_observe::Summary;
use pathscope_render::{Film, Render, Scene, Settings};
use serde_derive::{Deserialize, Serialize};

use super::built_in::{BuiltIn, built_in_scenes, load};
use super::options::SceneOptions;
use super::replay::{Panic, Replay};
use crate::batches::BatchReader;
use crate::json;
use crate::monitor::Monitor;
use crate::run::Run;
use crate::text::find_name;

/// A scene, and what overrides its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneRequest {
    /// A scene file of any format, or the name of a built-in scene.
    #[serde(with = "json::stored_name")]
    pub path: PathBuf,
    /// What overrides its settings.
    pub options: SceneOptions,
}

/// A scene file that has been read, with the options applied to its settings.
pub struct ImportedScene {
    pub request: SceneRequest,
    pub file: Imported,
    /// What was dropped or approximated, each with its file and line.
    pub unsupported: Vec<String>,
    /// The means to load it again, if its causes are to be tested, and whether to run experiments.
    variants: Option<(Variants, bool)>,
}

/// A scene that is ready to be traced.
pub struct LoadedScene {
    pub request: SceneRequest,
    pub scene: Arc<Scene>,
    pub lab: Option<Arc<Lab>>,
    pub settings: Settings,
    pub unsupported: Vec<String>,
}

impl SceneRequest {
    /// A scene file, or a built-in scene, with its own settings.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), options: SceneOptions::default() }
    }

    pub(crate) fn replay(&self) -> Replay {
        Replay::of_scene(&self.path, &self.options)
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub(crate) fn built_in(&self) -> Option<&'static BuiltIn> {
        BuiltIn::named(&self.path)
    }

    pub(crate) fn load(&self, run: &mut Run<'_>) -> Result<LoadedScene> {
        self.import(run)?.build()
    }

    /// Reads the file, and passes its warnings on.
    pub(crate) fn import(&self, run: &mut Run<'_>) -> Result<ImportedScene> {
        self.read(None, run)
    }

    /// The same for a job that looks for causes. Its scene keeps its meshes as they were read.
    pub(crate) fn import_for_lab(
        &self,
        runs_experiments: bool,
        run: &mut Run<'_>,
    ) -> Result<ImportedScene> {
        self.read(Some(runs_experiments), run)
    }

    fn read(&self, runs_experiments: Option<bool>, run: &mut Run<'_>) -> Result<ImportedScene> {
        if self.built_in().is_none() {
            check_name(&self.path)?;
            run.will_read(&self.path)?;
        }
        run.monitor.loading(&self.path);
        let (path, definitions) = (&self.path, &self.options.all_definitions());
        let loaded = match runs_experiments {
            None => load(path, definitions).map(|file| (file, None)),
            Some(runs) => Variants::load(path, self.built_in().map(|it| it.source), definitions)
                .map(|(file, variants)| (file, Some((variants, runs)))),
        };
        let (mut file, variants) = loaded.inspect_err(|error| run.looked_for(error.files()))?;
        file.all_files().try_for_each(|path| run.will_read(path))?;
        run.looked_for(&file.missing_files);

        let mut unsupported = Vec::new();
        for warning in &file.warnings {
            match warning.kind {
                WarningKind::Note => run.monitor.note(warning),
                _ => run.monitor.warn(warning),
            }
            if warning.kind == WarningKind::Unsupported {
                unsupported.push(warning.to_string());
            }
        }
        if let Some(first) = unsupported.first().filter(|_| self.options.strict) {
            bail!("--strict refuses what is not supported ({} in all): {first}", unsupported.len());
        }
        self.options.apply(&mut file.settings);
        file.settings.check().with_context(|| self.name())?;
        Ok(ImportedScene { request: self.clone(), file, unsupported, variants })
    }
}

impl From<&str> for SceneRequest {
    fn from(path: &str) -> Self {
        Self::new(path)
    }
}

impl ImportedScene {
    pub fn build(self) -> Result<LoadedScene> {
        let Self { request, mut file, unsupported, variants } = self;
        let description = match variants {
            Some(_) => file.description.clone(),
            None => std::mem::take(&mut file.description),
        };
        let scene = Arc::new(Scene::new(description).with_context(|| request.name())?);
        let settings = file.settings.clone();
        let lab = variants.map(|(variants, runs_experiments)| {
            let lab = Lab::new(Arc::clone(&scene), file, variants);
            Arc::new(lab.configured(runs_experiments, request.options.max_depth.is_some()))
        });
        Ok(LoadedScene { request, scene, lab, settings, unsupported })
    }

    /// Builds it for one way of drawing, and gives the settings of that way.
    pub fn prepare(self, mode: DrawMode, run: &Run<'_>) -> Result<(PreparedScene, Settings)> {
        let Imported { description, mut settings, .. } = self.file;
        if !mode.is_traced() && description.camera.aperture > 0.0 {
            run.monitor
                .note("preview shading and fins see through a pinhole, so the lens is ignored");
        }
        settings.filter = mode.filter(settings.filter);
        let prepared = PreparedScene::new(description, &settings, mode);
        Ok((prepared.with_context(|| self.request.name())?, settings))
    }
}

impl LoadedScene {
    pub fn render(&self) -> Render<'_> {
        Render::new(&self.scene, &self.settings)
    }

    pub fn check_pixel(&self, pixel: Pixel) -> Result<()> {
        let Settings { width, height, .. } = self.settings;
        ensure!(
            pixel.x < width && pixel.y < height,
            "the pixel {pixel} is outside the {width}x{height} frame"
        );
        Ok(())
    }

    /// Runs a render of this scene. A panic comes back with its replay.
    pub fn trace(&self, render: Render<'_>) -> Result<Film> {
        render.run().map_err(|error| self.request.replay().explain(error))
    }

    /// Shows a diagnosis every sample.
    pub fn check(
        &self,
        diagnosis: Diagnosis<'_>,
        monitor: &dyn Monitor,
    ) -> Result<(Summary, Film)> {
        self.check_with(diagnosis, None, monitor)
    }

    /// The same with the detectors of a reader, if there is one.
    pub fn check_with(
        &self,
        mut diagnosis: Diagnosis<'_>,
        reader: Option<&BatchReader>,
        monitor: &dyn Monitor,
    ) -> Result<(Summary, Film)> {
        let render = || self.render().on_progress(monitor.render_progress("Checking"));
        let film = match reader {
            None => self.trace(render().observe(diagnosis.observer()))?,
            Some(reader) => {
                diagnosis = diagnosis.configure(|check| reader.join(check));
                self.trace(render().observe(&mut reader.around(diagnosis.observer())))?
            }
        };
        let summary = diagnosis.finish_with(&film);
        Ok((summary.map_err(|error| Panic::of_render(error, |_, _| None))?, film))
    }
}

/// A scene with no extension can only be a built-in one.
fn check_name(scene: &Path) -> Result<()> {
    if scene.is_dir() {
        bail!("{} is a folder; name the scene file in it", scene.display());
    }
    if scene.extension().is_none() && !scene.exists() {
        let names = built_in_scenes().iter().map(|built_in| built_in.name);
        find_name("built-in scene", &scene.to_string_lossy(), names)?;
    }
    Ok(())
}
