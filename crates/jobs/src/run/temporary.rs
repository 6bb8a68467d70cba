//! Files that must not outlast the job.

use std::any::Any;
use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::monitor::Monitor;

/// A file that is deleted when this is dropped. The monitor knows of it meanwhile.
pub struct Temporary(NamedTempFile<(File, Box<dyn Any + Send>)>);

impl Temporary {
    /// One with the usual permissions, to take the place of an output in this folder.
    pub fn in_folder(folder: &Path, monitor: &dyn Monitor) -> io::Result<Self> {
        let create = |path: &Path| {
            let notice = monitor.temporary_file(path);
            Ok((File::create_new(path)?, notice))
        };
        tempfile::Builder::new().prefix(".pathscope-").make_in(folder, create).map(Self)
    }

    /// One in the system's folder for them, which only its owner can read.
    pub fn private(monitor: &dyn Monitor) -> io::Result<Self> {
        let (file, path) = NamedTempFile::with_prefix("pathscope-")?.into_parts();
        let notice = monitor.temporary_file(&path);
        Ok(Self(NamedTempFile::from_parts((file, notice), path)))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self) -> &File {
        &self.0.as_file().0
    }

    /// Takes the place of a file in one step.
    pub fn replace(self, target: &Path) -> io::Result<()> {
        self.0.persist(target).map(drop).map_err(|failure| failure.error)
    }
}
