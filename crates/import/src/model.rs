//! An OBJ or PLY file as a scene of its own.

use std::path::Path;

use pathscope_render::{Material, Object};

use crate::diagnostic::{Location, Result};
use crate::files;
use crate::importer::Importer;
use crate::mesh::{self, obj};

/// For surfaces that have no material.
pub(crate) fn grey() -> Material {
    Material::diffuse(0.5).two_sided()
}

pub(crate) fn read_obj(importer: &mut Importer, path: &Path) -> Result<()> {
    let at = Location::file(path);
    let file = importer.take_warnings(obj::parse(
        &files::read_text(path)?,
        &at,
        obj::Split::ByNameAndMaterial,
    ))?;
    if file.parts.is_empty() {
        return Err(at.error("it has no faces"));
    }
    for (name, at) in &file.libraries {
        importer.unsupported(at, format!("the materials of {name:?} are replaced by grey"));
    }
    for mut part in file.parts {
        mesh::flip_v(&mut part.mesh);
        let name =
            part.name.or(part.material.map(|(name, _)| name)).unwrap_or_else(|| files::stem(path));
        importer.add_object(Object::new(name, part.mesh, grey()), &at)?;
    }
    Ok(())
}

pub(crate) fn read_ply(importer: &mut Importer, path: &Path) -> Result<()> {
    let (at, mut mesh) = (Location::file(path), importer.mesh(path)?);
    if mesh.triangles.is_empty() {
        return Err(at.error("it has no faces"));
    }
    mesh::flip_v(&mut mesh);
    importer.add_object(Object::new(files::stem(path), mesh, grey()), &at)
}
