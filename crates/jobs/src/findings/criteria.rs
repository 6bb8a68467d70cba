//! What a check holds a scene or a recording to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use pathscope_events::Header;
use pathscope_import::expectation::{Expectation, load_expectations};
use pathscope_inspect::diagnose::Diagnosis;
use pathscope_inspect::expect::{self, Expectations};
use pathscope_inspect::model::SceneModel;
use pathscope_observe::detectors::{CATALOG, SavedPicture, When};
use pathscope_observe::{Check, Finding, Plan};
use serde_derive::{Deserialize, Serialize};

use super::allowance::Allowance;
use crate::input::{ImportedScene, LoadedScene, Replay, SceneRequest, images};
use crate::json::stored_name;
use crate::run::Run;
use crate::text::{quote, quote_file};

/// What to look for, and what to let pass. The default is that of a plain `pathscope check`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Criteria {
    /// The detectors to run in place of the default ones, each as `NAME` or `NAME=OBJECT`.
    pub detectors: Vec<String>,
    /// Whether no path may leave the scene.
    pub sealed: bool,
    /// Files of `[[expect]]` tables. Those in the scene, and in `NAME.expect.toml` beside it,
    /// always count.
    #[serde(serialize_with = "stored_name::serialize_all")]
    #[serde(deserialize_with = "stored_name::deserialize_all")]
    pub expectations: Vec<PathBuf>,
    /// A scene or a model with the true geometry of a recording, to trace its rays again in.
    #[serde(skip)]
    pub geometry: Option<PathBuf>,
    /// The picture that a recording's renderer saved of the same samples.
    #[serde(skip)]
    pub image: Option<PathBuf>,
    /// Its layer, if it is an EXR file in which the picture is not clear.
    #[serde(skip)]
    pub layer: Option<String>,
    /// The defects that may pass. A later one overrides an earlier one.
    pub allowances: Vec<Allowance>,
    /// Whether a defect that the scene's own geometry causes fails even if it is far too small to see.
    pub refuse_tiny: bool,
    /// A file of known defects, which may pass unless they have grown.
    #[serde(skip)]
    pub baseline: Option<PathBuf>,
    /// A file to write the defects to, as a later baseline. They then pass.
    #[serde(skip)]
    pub write_baseline: Option<PathBuf>,
    /// Whether to leave the causes of a scene's symptoms untested.
    pub no_experiments: bool,
    /// Whether to list every sample of a defect, and not only the first three.
    pub all_examples: bool,
}

/// How far a check goes, which changes no verdict.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    pub stops_at_first: bool,
    pub maps_pixels: bool,
}

/// What a recording is held to besides its own events.
pub struct Witnesses {
    model: Option<SceneModel>,
    picture: Option<SavedPicture>,
}

impl Witnesses {
    /// Refuses a picture of another frame than this, whose size may be 0 for unknown.
    pub fn check_size(&self, &Header { width, height, .. }: &Header) -> Result<()> {
        let Some(picture) = self.picture.as_ref().filter(|_| width > 0 && height > 0) else {
            return Ok(());
        };
        let size = (picture.width, picture.pixels.len() as u32 / picture.width);
        ensure!(
            size == (width, height),
            "--image is {}x{}, but the recording's frame is {width}x{height}",
            size.0,
            size.1
        );
        Ok(())
    }

    pub fn join(self, mut check: Check) -> Check {
        if let Some(model) = self.model {
            check = check.with_model(Arc::new(model));
        }
        self.picture.into_iter().fold(check, Check::with_picture)
    }
}

impl Criteria {
    pub(crate) fn plan(&self) -> Plan {
        let mut plan = Plan::of(self.detectors.iter().map(String::as_str));
        plan.sealed = self.sealed;
        plan
    }

    pub(crate) fn configure(&self, check: Check, detail: Detail) -> Check {
        let check = check.stop_at_first(detail.stops_at_first).map_pixels(detail.maps_pixels);
        if self.all_examples { check.keep_examples(usize::MAX) } else { check }
    }

    /// The plan for a recording, which has no scene to expect anything of.
    pub(crate) fn plan_for_recording(&self) -> Result<Plan> {
        ensure!(self.expectations.is_empty(), "--expect needs a scene, not a recording");
        Ok(self.plan())
    }

    /// Reads the files that a recording is held to, and gives what adds them to its check.
    pub(crate) fn read_witnesses(&self, run: &mut Run<'_>) -> Result<Witnesses> {
        let model =
            self.geometry.as_ref().map(|path| SceneRequest::new(path).load(run)).transpose()?;
        let model = model.map(|it| SceneModel::new(&it.scene, &it.settings));
        let picture = self
            .image
            .as_ref()
            .map(|path| images::saved_picture(path, self.layer.as_deref(), run))
            .transpose()?;
        Ok(Witnesses { model, picture })
    }

    /// The files of a scene's expectations, each once.
    pub(crate) fn expectation_files(&self, scene: &Path) -> Vec<PathBuf> {
        let beside = beside(scene);
        let beside = (scene.is_file() && beside.exists()).then_some(&beside);
        let mut seen = BTreeSet::new();
        let is_new = |path: &&PathBuf| seen.insert(path.canonicalize().unwrap_or(path.into()));
        beside.into_iter().chain(&self.expectations).filter(is_new).cloned().collect()
    }

    /// The scene's own expectations, those beside it, and those that are named here.
    pub(crate) fn read_expectations(
        &self,
        scene: &ImportedScene,
        run: &mut Run<'_>,
    ) -> Result<Vec<Expectation>> {
        let mut all = scene.file.expectations.clone();
        run.will_read(&beside(&scene.request.path))?;
        for path in self.expectation_files(&scene.request.path) {
            run.will_read(&path)?;
            all.extend(load_expectations(&path)?);
        }
        Ok(all)
    }

    /// Builds a scene, with its expectations ready to watch it.
    pub(crate) fn build(
        &self,
        scene: ImportedScene,
        run: &mut Run<'_>,
    ) -> Result<(LoadedScene, Expectations)> {
        let has_witnesses = self.geometry.is_some() || self.image.is_some();
        ensure!(!has_witnesses, "--geometry and --image are for a recording; a scene has its own");
        let listed = self.read_expectations(&scene, run)?;
        let expectations = self.bind(&listed, &scene)?;
        Ok((scene.build()?, expectations))
    }

    /// Looks up what expectations name. Those that were asked for count whatever the detectors.
    pub(crate) fn bind(
        &self,
        listed: &[Expectation],
        scene: &ImportedScene,
    ) -> Result<Expectations> {
        let expectations =
            Expectations::new(listed, &scene.file.description, &scene.file.settings)?;
        Ok(expectations.required(!self.expectations.is_empty()))
    }

    /// The one way in which every job sets detectors on a scene.
    pub(crate) fn diagnosis<'a>(
        &self,
        loaded: &'a LoadedScene,
        expectations: Expectations,
        detail: Detail,
    ) -> Result<Diagnosis<'a>> {
        let diagnosis = Diagnosis::new(&loaded.scene, &loaded.settings, &self.plan())?;
        Ok(diagnosis
            .with_lab(loaded.lab.as_deref())
            .expect(expectations)
            .configure(|check| self.configure(check, detail)))
    }

    /// Reads a scene so that its causes can be tested.
    pub(crate) fn import(&self, scene: &SceneRequest, run: &mut Run<'_>) -> Result<ImportedScene> {
        scene.import_for_lab(!self.no_experiments, run)
    }

    /// A replay with the flags that make `trace` mark these findings as the check did.
    pub(crate) fn replay_of(&self, findings: &[&Finding], replay: &Replay) -> Replay {
        let mut flags = BTreeSet::new();
        for Finding { detector, is_aggregate, .. } in findings {
            let is_lint = pathscope_inspect::lint::CHECKS.iter().any(|it| it.name == detector);
            let when = CATALOG.iter().find(|it| it.name == detector).map(|it| it.when);
            let is_own = |entry: &&String| entry.split('=').next() == Some(detector);
            let named: Vec<_> = self.detectors.iter().filter(is_own).collect();
            flags.extend(named.iter().map(|entry| format!(" --detector {}", quote(entry))));
            if self.sealed && when == Some(When::Sealed) {
                flags.insert(" --sealed".into());
            } else if *is_aggregate && named.is_empty() && !is_lint {
                flags.insert(format!(" --detector {}", quote(detector)));
            }
            if let Some(model) = self.geometry.as_ref().filter(|_| detector == "geometry") {
                flags.insert(format!(" --geometry {}", quote_file(model)));
            }
            if detector == expect::NAME {
                flags.extend(
                    self.expectations.iter().map(|it| format!(" --expect {}", quote_file(it))),
                );
            }
        }
        let replay = replay.with_flags(&String::from_iter(flags));
        let needs_frame = |it: &&Finding| it.is_aggregate || it.detector == expect::NAME;
        if findings.iter().any(needs_frame) { replay.with_whole_frame() } else { replay }
    }
}

fn beside(scene: &Path) -> PathBuf {
    scene.with_extension("expect.toml")
}
