//! An OBJ, PLY or STL file as a scene of its own.

mod library;
mod map;
mod material;
mod mtl;

use std::collections::hash_map::Entry;
use std::path::Path;

use glam::DVec3;
use pathscope_render::{Channel, Material, Mesh, Object, Pattern, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Location, Result, WarningKind};
use crate::files;
use crate::importer::Importer;
use crate::mesh::{self, MeshFile, obj};
use library::Library;
use material::Converted;

const NO_FACES: &str = "it has no faces, and points and lines cannot be rendered";

pub(crate) const SMOOTHING_IGNORED: &str = "smoothing groups are ignored, so faces without normals are flat; a TOML mesh takes smooth = true";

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
    let mut seen = FxHashSet::default();
    let used =
        definitions.iter().flatten().copied().filter(|it| seen.insert(std::ptr::from_ref(*it)));
    material::read_ahead(importer, used, &at);
    importer.report_unread(&file.unread, WarningKind::Unsupported);
    if let Some(at) = &file.smoothing {
        importer.unsupported(at, SMOOTHING_IGNORED);
    }
    let mut converted = FxHashMap::default();
    for (mut part, definition) in file.parts.into_iter().zip(definitions) {
        prepare(importer, &mut part.mesh, &at);
        let (material, emission) = match definition {
            Some(definition) => {
                let converted = match converted.entry(std::ptr::from_ref(definition)) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        entry.insert(Converted::new(importer, definition, &at)?)
                    }
                };
                let material = converted.dress(importer, &mut part.mesh, &at);
                importer.materials.push((definition.name.clone(), material.clone()));
                (material, converted.emission.clone())
            }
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

pub(crate) fn read_mesh(importer: &mut Importer, path: &Path) -> Result<()> {
    let (at, MeshFile { mut mesh, face_colors, unread, .. }) =
        (Location::file(path), importer.mesh(path)?);
    if mesh.triangles.is_empty() {
        return Err(at.error(NO_FACES));
    }
    importer.report_unread(&unread, WarningKind::Unsupported);
    prepare(importer, &mut mesh, &at);
    mesh::paint_faces(&mut mesh, &face_colors);
    let painted = || Material::diffuse(Pattern::VertexColor(Channel::Color)).two_sided();
    let material = if face_colors.is_empty() { grey() } else { painted() };
    importer.add_object(Object::new(files::stem(path), mesh, material), &at)?;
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
        importer.unsupported(
            at,
            "vertex colours are ignored; they show through a TOML \"vertex-color\" texture",
        );
    }
}
