//! What a checkpoint or a shard is of: the content of the scene, and each setting that changes a sample.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pathscope_render::Settings;
use serde_derive::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::input::{SceneOptions, SceneRequest};

/// Starts the value of a fact that is the hash of a file.
const HASH: &str = "xxh64 ";

/// Facts by name. Stored files hold them, so no name or spelling may change, and a new fact must be
/// left out while it has its default.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct JobFingerprint(BTreeMap<String, String>);

impl JobFingerprint {
    /// `files` are those that the scene file names. Where the scene's folder is does not count.
    pub fn of(
        command: &str,
        scene: &SceneRequest,
        files: &[PathBuf],
        settings: &Settings,
    ) -> Result<Self> {
        let mut fingerprint = Self::default();
        fingerprint.add("the command", command);
        match scene.built_in() {
            Some(built_in) => fingerprint.add("the scene", hash(built_in.source.as_bytes())?),
            None => fingerprint.add_file("the scene", &scene.path)?,
        }
        let folder = scene.path.parent().unwrap_or(Path::new(""));
        for path in files {
            let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
            fingerprint.add_file(&format!("the file {}", name.replace('\\', "/")), path)?;
        }
        // Only the order of those that reach into one table can matter.
        let mut definitions = scene.options.definitions.clone();
        definitions.sort_by_key(|(key, _)| key.split('.').next().map(String::from));
        fingerprint.add_list("-D", definitions.iter().map(|(key, value)| format!("{key}={value}")));
        scene.options.choices().for_each(|(flag, _, word)| fingerprint.add(flag, word));
        for (flag, words) in SceneOptions::fingerprint(settings) {
            fingerprint.add_list(flag, words);
        }
        Ok(fingerprint)
    }

    fn add(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.into(), value.to_string());
    }

    /// An empty list is left out.
    pub fn add_list(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) {
        let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        if !values.is_empty() {
            self.add(name, values.join(" "));
        }
    }

    pub fn add_file(&mut self, name: &str, path: &Path) -> Result<()> {
        let hash = File::open(path).and_then(|file| hash(BufReader::with_capacity(1 << 20, file)));
        self.add(name, hash.with_context(|| format!("cannot read {}", path.display()))?);
        Ok(())
    }

    /// How this one differs from what is wanted, in words, unless it does not.
    pub fn difference(&self, wanted: &Self) -> Option<String> {
        let differing = self.0.keys().chain(wanted.0.keys());
        let differing = differing.filter(|name| self.0.get(*name) != wanted.0.get(*name));
        // Another scene explains other files and settings, and another size another crop.
        let causes = ["the command", "the scene", "-D", "--environment", "--camera", "--size"];
        let rank = |name: &&String| causes.iter().position(|it| it == name).unwrap_or(causes.len());
        let name = differing.min_by_key(rank)?;
        let [own, other] = [self, wanted].map(|it| it.0.get(name).map_or("none", String::as_str));
        Some(if own.starts_with(HASH) || other.starts_with(HASH) {
            format!("{name} is not the same")
        } else {
            format!("{name} is {own}, not {other}")
        })
    }
}

fn hash(mut content: impl BufRead) -> io::Result<String> {
    let mut hasher = XxHash64::default();
    loop {
        let bytes = content.fill_buf()?;
        if bytes.is_empty() {
            return Ok(format!("{HASH}{:016x}", hasher.finish()));
        }
        hasher.write(bytes);
        let count = bytes.len();
        content.consume(count);
    }
}
