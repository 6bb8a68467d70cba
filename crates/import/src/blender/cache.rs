//! Keeps the exports of each `.blend` file in a folder of its own, for as long as they are right.
//!
//! Each choice of frame and camera has a scene and a stamp there. They share meshes and images, which
//! are named after their content.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use flate2::{Crc, CrcWriter};
use serde_json::{Value, json};

use super::program::{EXPORTER, Program};
use crate::diagnostic::{Location, Result};
use crate::files;

const VARIABLE: &str = "PATHSCOPE_CACHE";
/// The folder of a file that has not been read for so long is removed.
const LONGEST_IDLE: Duration = Duration::from_secs(30 * 24 * 3600);

/// The folder of one `.blend` file, which no other process uses meanwhile.
pub(super) struct Cache {
    blend: PathBuf,
    at: Location,
    folder: PathBuf,
    _lock: File,
}

pub(super) struct Export {
    /// A TOML file.
    pub scene: PathBuf,
    /// What the exporter says of it.
    pub report: Value,
}

impl Export {
    /// One of the report's lists.
    pub fn texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.report[key].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    fn sources(&self) -> Value {
        self.texts("sources").map(|source| checksum(source.as_ref()).ok()).collect()
    }
}

impl Cache {
    /// Waits for any other process that has it open.
    pub fn open(blend: &Path) -> Result<Self> {
        let at = Location::file(blend);
        let unreadable = |error| at.error(format!("cannot read it: {error}"));
        // Its links are not followed, since Blender starts relative paths beside the name it is given.
        let blend =
            blend.metadata().and_then(|_| std::path::absolute(blend)).map_err(unreadable)?;
        let root = std::env::var_os(VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from);
        let root = root.or_else(|| Some(dirs::cache_dir()?.join("pathscope")));
        let root = root.and_then(|root| std::path::absolute(root.join("blender")).ok());
        let root =
            root.ok_or_else(|| at.error(format!("set {VARIABLE} to a folder for its export")))?;

        let stem = files::stem(&blend);
        let stem: String = stem.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
        let folder = root.join(format!("{stem}-{:08x}", crc(blend.as_os_str().as_encoded_bytes())));
        let lock = || {
            fs::create_dir_all(&root)?;
            let file = File::create(folder.with_extension("lock"))?;
            file.lock()?;
            file.set_modified(SystemTime::now()).map(|()| file)
        };
        let _lock = lock().map_err(|error| unwritable(&at, &root, error))?;
        Ok(Self { blend, at, folder, _lock })
    }

    pub fn holds(&self, file: &Path) -> bool {
        file.starts_with(&self.folder)
    }

    /// Runs Blender unless all that the last such export was made of is still the same.
    pub fn export(&self, choices: &Value) -> Result<Export> {
        let started = SystemTime::now();
        let blend = checksum(&self.blend);
        let blend = blend.map_err(|error| self.at.error(format!("cannot read it: {error}")))?;
        let exporter: Vec<_> = EXPORTER.iter().map(|(_, text)| crc(text.as_bytes())).collect();
        let inputs = json!([self.blend.to_string_lossy(), blend, exporter, choices]);
        let scene = self.folder.join(format!("{:08x}.toml", crc(choices.to_string().as_bytes())));
        let (program, stamp_file) = (Program::find(), scene.with_extension("json"));

        let stamp =
            fs::read(&stamp_file).ok().and_then(|it| serde_json::from_slice::<Value>(&it).ok());
        let is_replaced = stamp.is_some();
        if let Some(mut stamp) = stamp {
            let kept = Export { scene: scene.clone(), report: stamp["report"].take() };
            // An export still serves where there is no Blender.
            if stamp["inputs"] == inputs
                && program.as_ref().map_or(true, |it| stamp["program"] == it.identity(&kept.report))
                && stamp["sources"] == kept.sources()
                // A run that was interrupted may have replaced the scene.
                && checksum(&scene).is_ok_and(|it| stamp["scene"] == it)
                && kept.texts("written").all(|name| self.folder.join(name).is_file())
            {
                return Ok(kept);
            }
        }

        let program = program.map_err(|cause| self.at.error(cause))?;
        self.remove_idle_neighbours();
        let report = program.export(&self.blend, &scene, choices);
        let export = Export { scene, report: report.map_err(|cause| self.at.error(cause))? };
        if is_replaced {
            self.remove_all_but(&export);
        }
        let stamp = json!({
            "inputs": inputs,
            "program": program.identity(&export.report),
            "scene": checksum(&export.scene).ok(),
            "sources": export.sources(),
            "report": export.report,
        });
        // Blender may have read another version of a file that was saved meanwhile.
        let meanwhile = started..=SystemTime::now();
        let was_saved = |file: &Path| modified(file).is_some_and(|time| meanwhile.contains(&time));
        if !export.texts("sources").map(Path::new).chain([&*self.blend]).any(was_saved) {
            let written = fs::write(&stamp_file, stamp.to_string());
            written.map_err(|error| unwritable(&self.at, &self.folder, error))?;
        }
        Ok(export)
    }

    /// What has outdated one export has outdated those of the other frames and cameras.
    fn remove_all_but(&self, export: &Export) {
        let kept: BTreeSet<_> = export.texts("written").map(|it| self.folder.join(it)).collect();
        let files = entries(&self.folder).chain(entries(&self.folder.join("files")));
        for file in files.filter(|it| it.is_file() && !kept.contains(it)) {
            fs::remove_file(file).ok();
        }
    }

    /// Their empty lock files stay, since another process may be waiting for one.
    fn remove_idle_neighbours(&self) {
        for folder in self.folder.parent().into_iter().flat_map(entries) {
            let lock = folder.with_extension("lock");
            let idle = modified(&lock).and_then(|time| time.elapsed().ok());
            if folder.is_dir()
                && idle.is_some_and(|idle| idle > LONGEST_IDLE)
                && let Ok(lock) = File::open(lock)
                && lock.try_lock().is_ok()
            {
                fs::remove_dir_all(folder).ok();
            }
        }
    }
}

fn unwritable(at: &Location, folder: &Path, error: io::Error) -> crate::Error {
    at.error(format!(
        "cannot keep its export in {folder:?}: {error}; set {VARIABLE} to another folder"
    ))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|it| it.modified()).ok()
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// Of a file's content, since a checkout or a copy can change that and keep its date.
fn checksum(file: &Path) -> io::Result<String> {
    let mut sink = CrcWriter::new(io::sink());
    let length = io::copy(&mut File::open(file)?, &mut sink)?;
    Ok(format!("{length} {:08x}", sink.crc().sum()))
}
