//! Keeps two runs from working on one file.

use std::any::Any;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use twox_hash::XxHash64;

use super::atomic;
use crate::monitor::Monitor;

/// A lock that the system holds, so that it ends with its process. It is on an empty file beside
/// the one that it guards, because each save replaces that one.
pub struct Lock {
    path: PathBuf,
    notice: Option<Box<dyn Any + Send>>,
    _file: File,
}

impl Lock {
    /// Fails if another run holds it. Where locks are not to be had, it warns and gives none.
    pub fn take(guarded: &Path, monitor: &dyn Monitor) -> Result<Option<Self>> {
        let Some(place) = atomic::place(guarded)? else { return Ok(None) };
        // A name may be too long already for anything to be added to it.
        let hash = XxHash64::oneshot(0, place.file_name().unwrap_or_default().as_encoded_bytes());
        let path = place.with_file_name(format!(".pathscope-{hash:016x}.lock"));
        loop {
            let file = File::options().append(true).create(true).open(&path)?;
            let opened = same_file::Handle::from_file(file.try_clone()?)?;
            match file.try_lock() {
                // The run before may have deleted the file between our opening and our locking it.
                Ok(()) if same_file::Handle::from_path(&path).ok() != Some(opened) => {}
                Ok(()) => {
                    let notice = Some(monitor.temporary_file(&path));
                    return Ok(Some(Self { path, notice, _file: file }));
                }
                Err(TryLockError::WouldBlock) => bail!("another run is using it"),
                Err(TryLockError::Error(error)) => {
                    _ = std::fs::remove_file(&path);
                    let name = guarded.display();
                    monitor.warn(format!("{name} cannot be locked against other runs: {error}"));
                    return Ok(None);
                }
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Once the file is gone, one of that name is another run's.
        self.notice.take();
        _ = std::fs::remove_file(&self.path);
    }
}
