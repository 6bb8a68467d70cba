//! Output files that are either written whole or left as they were.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

/// Fails now if the file could not be written later.
pub fn check_writable(path: &Path) -> Result<()> {
    let check = || match target(path)? {
        Some(target) => stand_in(&target).map(drop),
        None => Ok(()),
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes beside the file, and then takes its place in one step.
pub fn write(path: &Path, content: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        content(&mut out).and_then(|()| Ok(out.flush()?))
    };
    let attempt = || {
        let Some(target) = target(path)? else {
            return fill(&File::options().write(true).open(path)?);
        };
        let temporary = stand_in(&target)?;
        fill(temporary.as_file())?;
        if let Ok(old) = target.metadata() {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.as_file().sync_all()?;
        temporary.persist(&target)?;
        // So that the new name outlasts a power cut. Not every system can open a folder.
        _ = File::open(target.parent().unwrap_or(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Whether writing one would replace the other.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let place = |path| {
        let target = target(path).ok()??;
        Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
    };
    place(a).is_some_and(|a| Some(a) == place(b))
}

/// The file to replace, behind any link. A device or a pipe cannot be replaced, and gives `None`.
fn target(path: &Path) -> Result<Option<PathBuf>> {
    match path.metadata() {
        Ok(found) if found.is_dir() => bail!("it is a folder"),
        Ok(found) if found.is_file() => Ok(Some(path.canonicalize()?)),
        Ok(_) => Ok(None),
        Err(_) => Ok(Some(std::path::absolute(path)?)),
    }
}

fn stand_in(target: &Path) -> Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    if !folder.is_dir() {
        bail!("there is no folder {}", folder.display());
    }
    // Made like any new file, so that it gets the usual permissions rather than private ones.
    Ok(tempfile::Builder::new()
        .prefix(".pathscope-")
        .make_in(folder, |path| File::create_new(path))?)
}
