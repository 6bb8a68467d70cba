//! Notices that files were saved. It polls, which works on every file system and with every editor.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const PERIOD: Duration = Duration::from_millis(150);

/// A file's time and length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watch {
    stamps: BTreeMap<PathBuf, Stamp>,
    is_changing: bool,
}

impl Watch {
    /// A file that is watched already keeps its stamp, so that a save while it was read still counts.
    pub fn add(&mut self, files: &[PathBuf]) {
        for file in files {
            self.stamps.entry(file.clone()).or_insert_with_key(|file| stamp(file));
        }
    }

    /// Gives whether files changed and have since stayed the same, so that none is half written.
    pub fn wait_a_little(&mut self) -> bool {
        std::thread::sleep(PERIOD);
        let was_changing = std::mem::take(&mut self.is_changing);
        for (file, seen) in &mut self.stamps {
            let now = stamp(file);
            self.is_changing |= std::mem::replace(seen, now) != now;
        }
        was_changing && !self.is_changing
    }
}

fn stamp(file: &Path) -> Stamp {
    let facts = file.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}
