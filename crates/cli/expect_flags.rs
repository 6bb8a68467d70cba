//! Where a scene's expectations come from, for `check` and `lint`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use pathscope::import::Imported;
use pathscope_import::expectation::load_expectations;
use pathscope_inspect::expect::Expectations;

#[derive(clap::Args)]
pub struct ExpectFlags {
    /// Hold the scene to this file's [[expect]] tables too; may be repeated. Those of the scene
    /// itself, and of NAME.expect.toml beside it, always count
    #[arg(long = "expect", value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl ExpectFlags {
    /// The scene's own expectations, those beside it, and those that the flags name.
    pub fn gather(&self, scene: &Path, file: &Imported) -> Result<Expectations> {
        let mut all = file.expectations.clone();
        for path in self.paths(scene) {
            all.extend(load_expectations(&path)?);
        }
        Ok(Expectations::new(&all, &file.description, &file.settings)?
            .required(!self.files.is_empty()))
    }

    /// The files of expectations, each once.
    pub fn paths(&self, scene: &Path) -> Vec<PathBuf> {
        let beside = scene.with_extension("expect.toml");
        let beside = (scene.is_file() && beside.exists()).then_some(&beside);
        let mut seen = BTreeSet::new();
        let is_new = |path: &&PathBuf| seen.insert(path.canonicalize().unwrap_or(path.into()));
        beside.into_iter().chain(&self.files).filter(is_new).cloned().collect()
    }
}
