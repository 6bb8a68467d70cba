//! One run of a job, and the files that it reads and writes.

mod atomic;
mod lock;
mod temporary;

use std::collections::HashMap;
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use file_id::FileId;

pub use lock::Lock;
pub use temporary::Temporary;

use crate::monitor::Monitor;

/// Every input and output is declared here before the work starts, in any order. That is how no
/// output can replace an input, and how none fails only after a long render.
pub struct Run<'a> {
    pub(crate) monitor: &'a dyn Monitor,
    /// Those that exist, by what a file is and not by its name, so that no link hides one.
    inputs: HashMap<FileId, PathBuf>,
    existing_outputs: HashMap<FileId, PathBuf>,
    /// Each output as it was named, by where it will be.
    outputs: HashMap<PathBuf, PathBuf>,
    /// Whether they exist or not.
    wanted: Vec<PathBuf>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(monitor: &'a dyn Monitor) -> Self {
        let (inputs, existing_outputs, outputs, wanted) = Default::default();
        Self { monitor, inputs, existing_outputs, outputs, wanted }
    }

    /// Declares an input.
    pub(crate) fn will_read(&mut self, path: &Path) -> Result<()> {
        self.wanted.push(path.into());
        let Some(id) = id_of(path) else { return Ok(()) };
        if let Some(output) = self.existing_outputs.get(&id) {
            return refuse_overwrite(output, path);
        }
        self.inputs.entry(id).or_insert_with(|| path.into());
        Ok(())
    }

    /// Notes files that a load wanted in vain.
    pub(crate) fn looked_for(&mut self, paths: &[PathBuf]) {
        self.wanted.extend_from_slice(paths);
    }

    /// The files that were read or looked for so far.
    pub(crate) fn inputs(&self) -> &[PathBuf] {
        &self.wanted
    }

    /// Declares an output, and fails now if it could not be written later.
    pub(crate) fn will_write(&mut self, path: &Path) -> Result<()> {
        self.will_change(path)?;
        let place =
            atomic::prove_writable(path, self.monitor).with_context(|| cannot_write(path))?;
        match place.and_then(|place| self.outputs.insert(place, path.into())) {
            Some(other) if other.extension() != path.extension() => {
                bail!("{}: it is the same file as {}", cannot_write(path), other.display())
            }
            _ => Ok(()),
        }
    }

    /// The same for an output that must have one of these extensions.
    pub(crate) fn will_write_as(&mut self, path: &Path, extensions: &[&str]) -> Result<()> {
        if !crate::text::has_extension(path, extensions) {
            bail!("{}: its name must end in .{}", cannot_write(path), extensions[0]);
        }
        self.will_write(path)
    }

    /// Declares an output that is open already.
    pub(crate) fn will_change(&mut self, path: &Path) -> Result<()> {
        let Some(id) = id_of(path) else { return Ok(()) };
        if let Some(input) = self.inputs.get(&id) {
            return refuse_overwrite(path, input);
        }
        self.existing_outputs.insert(id, path.into());
        Ok(())
    }

    /// Writes an output whole, or leaves it as it was.
    pub(crate) fn write(
        &self,
        path: &Path,
        content: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
    ) -> Result<()> {
        atomic::write(path, self.monitor, content).with_context(|| cannot_write(path))
    }
}

/// Whether writing one would replace the other.
pub fn is_same_place(a: &Path, b: &Path) -> bool {
    let place = |path| atomic::place(path).ok().flatten();
    place(a).is_some_and(|a| Some(a) == place(b))
}

/// Devices and pipes have none, since writing to one replaces nothing.
fn id_of(path: &Path) -> Option<FileId> {
    path.is_file().then(|| file_id::get_file_id(path).ok()).flatten()
}

fn refuse_overwrite(output: &Path, input: &Path) -> Result<()> {
    bail!("{}: that would overwrite the input {}", cannot_write(output), input.display())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
