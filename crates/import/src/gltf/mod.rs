//! Reads gltf scenes.

use std::path::Path;

use crate::diagnostic::{Location, Result};
use crate::importer::Importer;

pub(crate) fn read(_: &mut Importer, path: &Path) -> Result<()> {
    Err(Location::file(path).error("this format cannot be read yet"))
}
