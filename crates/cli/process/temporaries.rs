//! The temporary files of the running job, so that ending the process early leaves none.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps a file on the list until it is dropped.
pub struct Listed(PathBuf);

impl Listed {
    pub fn new(path: &Path) -> Self {
        let (listed, own) = (path.into(), path.into());
        FILES.lock().unwrap_or_else(PoisonError::into_inner).push(listed);
        Self(own)
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        FILES.lock().unwrap_or_else(PoisonError::into_inner).retain(|path| *path != self.0);
    }
}

/// Deletes them and ends the process. The list stays locked, so the job can make no more.
pub fn delete_and_exit(status: u8) -> ! {
    delete_then_exit(&FILES.lock().unwrap_or_else(PoisonError::into_inner), status)
}

/// The same for a thread that may itself hold the lock.
pub fn try_delete_and_exit(status: u8) -> ! {
    delete_then_exit(FILES.try_lock().as_deref().map_or(&[], |files| files), status)
}

fn delete_then_exit(files: &[PathBuf], status: u8) -> ! {
    files.iter().for_each(|path| _ = std::fs::remove_file(path));
    std::process::exit(status.into())
}
