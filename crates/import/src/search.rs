//! Finds the files that a scene names, and remembers what was found and what was not.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct FileSearch {
    /// The files that the scene is made of.
    pub used: BTreeSet<PathBuf>,
    /// The scene file, and those that were read ahead. Some of them are in `used` too.
    pub opened: BTreeSet<PathBuf>,
    /// Each place where a file that is nowhere was looked for.
    pub missing: BTreeSet<PathBuf>,
    /// The names in each folder that has been listed, by their lower case.
    listings: FxHashMap<PathBuf, BTreeMap<String, String>>,
}

pub(crate) struct Found {
    pub path: PathBuf,
    /// Whether the name had the wrong letter case.
    pub is_recased: bool,
}

impl FileSearch {
    /// The file that `name` means from the first folder that has it. A name may have backslashes
    /// and, if no folder has it as it is written, the wrong letter case.
    pub fn locate(&mut self, folders: &[&Path], name: &str) -> Option<Found> {
        let slashed = name.replace('\\', "/");
        let mut exact =
            folders.iter().flat_map(|folder| [name, &slashed].map(|it| folder.join(it)));
        if let Some(path) = exact.find(|path| path.is_file()) {
            return Some(Found { path, is_recased: false });
        }
        let path = folders.iter().find_map(|folder| self.in_any_case(folder, &slashed))?;
        Some(Found { path, is_recased: true })
    }

    pub fn exists(&mut self, folder: &Path, name: &str) -> bool {
        self.locate(&[folder], name).is_some()
    }

    fn in_any_case(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let mut path = folder.to_path_buf();
        for component in Path::new(name).components() {
            match component {
                Component::Normal(wanted) if !path.join(wanted).exists() => {
                    let wanted = wanted.to_string_lossy().to_lowercase();
                    path = path.join(self.listing(&path).get(&wanted)?);
                }
                other => path.push(other),
            }
        }
        path.is_file().then_some(path)
    }

    /// The names in a folder, by their lower case.
    pub fn listing(&mut self, folder: &Path) -> &BTreeMap<String, String> {
        self.listings.entry(folder.into()).or_insert_with(|| {
            let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let names: BTreeSet<_> = entries.flat_map(|it| it.file_name().into_string()).collect();
            // Of names that differ only in case, the first in order is inserted last, and stays.
            names.into_iter().rev().map(|name| (name.to_lowercase(), name)).collect()
        })
    }

    /// Every file that was read or looked for, sorted.
    pub fn all(&self) -> Vec<PathBuf> {
        (&(&self.used | &self.opened) | &self.missing).into_iter().collect()
    }
}
