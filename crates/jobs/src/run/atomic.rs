//! Output files that are either written whole or left as they were.

use std::fs::File;
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::temporary::Temporary;
use crate::monitor::Monitor;

/// Gives the file's [`place`], or fails if it could not be written.
pub fn prove_writable(path: &Path, monitor: &dyn Monitor) -> Result<Option<PathBuf>> {
    let place = place(path)?;
    match &place {
        Some(place) => drop(Temporary::in_folder(folder_of(place), monitor)?),
        None if is_pipe(path) => {}
        None => drop(File::options().write(true).open(path)?),
    }
    Ok(place)
}

/// Writes beside the file, and then takes its place in one step.
pub fn write(
    path: &Path,
    monitor: &dyn Monitor,
    content: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        content(&mut out).and_then(|()| Ok(out.flush()?))
    };
    let Some(place) = place(path)? else {
        return fill(&File::options().write(true).open(path)?);
    };
    let temporary = Temporary::in_folder(folder_of(&place), monitor)?;
    fill(temporary.file())?;
    if let Ok(old) = place.metadata() {
        temporary.file().set_permissions(old.permissions())?;
    }
    temporary.file().sync_all()?;
    temporary.replace(&place)?;
    // So that the new name outlasts a power cut. Not every system can open a folder.
    _ = File::open(folder_of(&place)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The file to make or replace, behind any links. A device or a pipe gives `None`.
pub fn place(path: &Path) -> Result<Option<PathBuf>> {
    match path.metadata() {
        Ok(found) if found.is_dir() => bail!("it is a folder"),
        Ok(found) if found.is_file() => return Ok(Some(path.canonicalize()?)),
        Ok(_) => return Ok(None),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        // Such as a name that is too long, or links that form a loop.
        Err(error) => bail!(error),
    }
    let absolute = std::path::absolute(path)?;
    let folder = folder_of(&absolute);
    if let Ok(target) = path.read_link() {
        return place(&folder.join(target));
    }
    // `Path` overlooks a slash or `/.` at the end, but the system does not.
    let ends_the_path = |name: &&std::ffi::OsStr| {
        let whole = path.as_os_str().as_encoded_bytes();
        whole.ends_with(name.as_encoded_bytes()) && !whole.ends_with(b"/.")
    };
    let name = path.file_name().filter(ends_the_path).context("it is the name of a folder")?;
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    Ok(Some(folder.canonicalize()?.join(name)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Opening one only to try it would wait for a reader, and then end that reader's input.
fn is_pipe(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|it| std::os::unix::fs::FileTypeExt::is_fifo(&it.file_type()));
    #[cfg(not(unix))]
    return path.starts_with(r"\\.\pipe");
}
