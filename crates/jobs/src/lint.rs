//! Finding mistakes in a scene without rendering it.

use std::path::PathBuf;

use anyhow::{Context, Error, Result};
use pathscope_inspect::lint::lint;

use crate::findings::{Allowance, CheckResult, Criteria, Pardons, with_junit};
use crate::input::SceneRequest;
use crate::job::Job;
use crate::run::Run;

/// Checks a scene's geometry, materials and parameters, as `pathscope lint` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LintRequest {
    /// What to check.
    pub scene: SceneRequest,
    /// Further files of expectations, of which those about parameters are judged.
    pub expectations: Vec<PathBuf>,
    /// The defects that may pass.
    pub allowances: Vec<Allowance>,
    /// A file of known defects, which may pass unless they have grown.
    pub baseline: Option<PathBuf>,
    /// A file to write the defects to, as a later baseline. They then pass.
    pub write_baseline: Option<PathBuf>,
    /// A JUnit XML file to write, with a case for each finding.
    pub junit: Option<PathBuf>,
}

impl LintRequest {
    /// A request that lets no defect pass.
    pub fn new(scene: impl Into<SceneRequest>) -> Self {
        let (expectations, allowances, baseline, write_baseline) = Default::default();
        Self {
            scene: scene.into(),
            expectations,
            allowances,
            baseline,
            write_baseline,
            junit: None,
        }
    }

    fn lint(&self, run: &mut Run<'_>) -> Result<CheckResult> {
        let Self { scene, expectations, allowances, baseline, write_baseline, .. } = self.clone();
        let criteria =
            Criteria { expectations, allowances, baseline, write_baseline, ..Criteria::default() };
        let pardons = Pardons::of(&criteria, run)?;
        let imported = scene.import(run)?;
        let expectations =
            criteria.bind(&criteria.read_expectations(&imported, run)?, &imported)?;
        let mut summary = lint(&imported.file).map_err(Error::msg).with_context(|| scene.name())?;
        expectations.judge_without_render(&mut summary);
        let result = CheckResult::new(&summary, &criteria, &pardons, &scene.replay());
        let result = CheckResult { unsupported: imported.unsupported, ..result };
        result.unless_failed(Pardons::write_baseline(&criteria, &summary, run))
    }
}

impl Job for LintRequest {
    type Output = CheckResult;

    fn work(&self, run: &mut Run<'_>) -> Result<CheckResult> {
        with_junit(self.junit.as_deref(), ("lint", &self.scene.name()), run, |run| self.lint(run))
    }
}
