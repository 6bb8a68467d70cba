//! An OBJ or PLY file as a scene of its own.

mod library;
mod map;
mod material;
mod mtl;

use std::path::Path;

use glam::DVec3;
use pathscope_render::{Material, Mesh, Object, Shape};

use crate::diagnostic::{Location, Result};
use crate::files;
use crate::importer::Importer;
use crate::mesh::{self, obj};
use library::Library;

const NO_FACES: &str = "it has no faces, and points and lines cannot be rendered";

/// For surfaces that have no material.
pub(crate) fn grey() -> Material {
    Material::diffuse(0.5).two_sided()
}

pub(crate) fn read_obj(importer: &mut Importer, path: &Path) -> Result<()> {
    let (at, text) = (Location::file(path), files::read_text(path)?);
    let file = importer.take_warnings(obj::parse(&text, &at, obj::Split::ByNameAndMaterial))?;
    if file.parts.is_empty() {
        return Err(at.error(NO_FACES));
    }
    let library = Library::read(importer, &file.libraries)?;
    let mut find = |(name, at): &(String, Location)| library.find(importer, name, at);
    let definitions: Vec<_> =
        file.parts.iter().map(|part| part.material.as_ref().and_then(&mut find)).collect();
    material::read_ahead(importer, definitions.iter().flatten().copied(), &at);
    for (mut part, definition) in file.parts.into_iter().zip(definitions) {
        prepare(importer, &mut part.mesh, &at);
        let (material, emission) = match definition {
            Some(definition) => material::convert(importer, definition, &mut part.mesh, &at)?,
            None => (importer.lints.defaulted(grey(), &at), None),
        };
        let name =
            part.name.or(part.material.map(|(name, _)| name)).unwrap_or_else(|| files::stem(path));
        let mut object = Object::new(name, part.mesh, material);
        object.emission = emission;
        importer.add_object(object, &at)?;
    }
    note_lack_of_area(importer, &at);
    Ok(())
}

pub(crate) fn read_ply(importer: &mut Importer, path: &Path) -> Result<()> {
    let (at, mut mesh) = (Location::file(path), importer.mesh(path)?);
    if mesh.triangles.is_empty() {
        return Err(at.error(NO_FACES));
    }
    prepare(importer, &mut mesh, &at);
    importer.add_object(Object::new(files::stem(path), mesh, grey()), &at)?;
    note_lack_of_area(importer, &at);
    Ok(())
}

/// Explains an empty picture.
fn note_lack_of_area(importer: &mut Importer, at: &Location) {
    let has_area = |mesh: &Mesh| {
        let mut corners = mesh.triangles.iter().map(|t| t.map(|i| mesh.positions[i as usize]));
        corners.any(|[a, b, c]| (b - a).cross(c - a) != DVec3::ZERO)
    };
    let objects = &importer.description.objects;
    if !objects.iter().any(|object| matches!(&object.shape, Shape::Mesh(mesh) if has_area(mesh))) {
        importer.note(at, "none of its faces has any area, so there is nothing to see");
    }
}

fn prepare(importer: &mut Importer, mesh: &mut Mesh, at: &Location) {
    mesh::flip_v(mesh);
    if !mesh.colors.is_empty() {
        importer.note(at, "vertex colours show only through a TOML \"vertex-color\" texture");
    }
}
