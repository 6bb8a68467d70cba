//! Mitsuba's mesh files.
//!
//! Mitsuba moves a mesh's vertices first, so mirrored triangles turn over, and it smooths normals
//! after that. Shapes that name one file share a mesh wherever that gives the same surface.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine3, DMat3, Vec3};
use pathscope_render::Mesh;
use rustc_hash::FxHashMap;

use super::Reader;
use crate::diagnostic::{Location, Result, WarningKind};
use crate::files;
use crate::mesh::{self, serialized};
use crate::node::Node;
use crate::transform::keeps_angles;

/// So many meshes may be made of one file to give each stretch of it normals of its own.
const MOST_STRETCHES: usize = 4;

/// A file by its canonical path, and the index of a shape in it.
type Source = (PathBuf, u32);

/// A mesh, and the matrix that has been applied to it.
type StretchedMesh = (Arc<Mesh>, DMat3);

/// What two shapes must agree in to share a mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Style {
    flips_v: bool,
    is_flat: bool,
    mirrors: bool,
}

#[derive(Default)]
pub(super) struct Meshes {
    uses: FxHashMap<Source, usize>,
    /// The bytes of each `.serialized` file, which may hold many meshes.
    archives: FxHashMap<PathBuf, Vec<u8>>,
    repeated: FxHashMap<Source, Rc<Repeated>>,
    shared: FxHashMap<(Source, Style), Vec<StretchedMesh>>,
}

/// A mesh that several shapes name, as its file has it.
struct Repeated {
    mesh: Mesh,
    is_copied: bool,
    lacks_normals: bool,
}

impl Meshes {
    pub fn count_use(&mut self, path: &Path, node: &Node) {
        if let Ok(source) = source(path, node) {
            *self.uses.entry(source).or_default() += 1;
        }
    }
}

fn source(path: &Path, node: &Node) -> Result<Source> {
    let index = if node.kind == "serialized" { node.or("shape_index", 0)? } else { 0 };
    Ok((files::canonical(path), index))
}

impl Reader<'_> {
    /// The mesh of a shape that names a file, and the transform that is left for its object.
    pub(super) fn mesh_file(
        &mut self,
        node: &Node,
        to_world: DAffine3,
    ) -> Result<(Arc<Mesh>, DAffine3)> {
        let path = self.file(node)?;
        let source = source(&path, node)?;
        let style = Style {
            flips_v: node.or("flip_tex_coords", node.kind == "obj")?,
            is_flat: node.or("face_normals", false)?,
            mirrors: to_world.matrix3.determinant() < 0.0,
        };
        let uses = self.meshes.uses.get(&source).copied().unwrap_or(1);
        if uses == 1 {
            let mesh = self.read_mesh(node, &path, &source)?;
            return Ok((style.apply(mesh, to_world), DAffine3::IDENTITY));
        }
        if !self.meshes.repeated.contains_key(&source) {
            let mesh = self.read_mesh(node, &path, &source)?;
            let is_copied = self.importer.may_copy(&mesh, uses - 1);
            let lacks_normals = mesh.normals.is_empty() || mesh.normals.contains(&Vec3::ZERO);
            self.meshes
                .repeated
                .insert(source.clone(), Rc::new(Repeated { mesh, is_copied, lacks_normals }));
        }
        let file = Rc::clone(&self.meshes.repeated[&source]);
        if file.is_copied {
            return Ok((style.apply(file.mesh.clone(), to_world), DAffine3::IDENTITY));
        }

        let meshes = self.meshes.shared.entry((source, style)).or_default();
        let is_smoothed = file.lacks_normals && !style.is_flat;
        let fits =
            |applied: DMat3| !is_smoothed || keeps_angles(to_world.matrix3 * applied.inverse());
        let index = match meshes.iter().position(|(_, applied)| fits(*applied)) {
            Some(index) => index,
            None if meshes.len() < MOST_STRETCHES => {
                let mesh = style.apply(file.mesh.clone(), DAffine3::from_mat3(to_world.matrix3));
                meshes.push((mesh, to_world.matrix3));
                meshes.len() - 1
            }
            None => {
                let message = format!(
                    "{path:?} is stretched in many ways, so its normals are smoothed \
                    before the stretch and not after; give the file normals"
                );
                self.importer.unsupported(&node.at, message);
                0
            }
        };
        let (mesh, applied) = &meshes[index];
        Ok((Arc::clone(mesh), to_world * DAffine3::from_mat3(applied.inverse())))
    }

    fn read_mesh(&mut self, node: &Node, path: &Path, (canonical, index): &Source) -> Result<Mesh> {
        let at = Location::file(path);
        let mesh = if node.kind == "serialized" {
            if !self.meshes.archives.contains_key(canonical) {
                self.meshes.archives.insert(canonical.clone(), files::read(path)?);
            }
            self.importer.take_warnings(serialized::parse(
                &self.meshes.archives[canonical],
                *index,
                &at,
            ))?
        } else {
            let file = self.importer.mesh(path)?;
            self.importer.report_unread(&file.unread, WarningKind::Note);
            if !file.face_colors.is_empty() {
                self.importer.note(&at, "the colours of faces are ignored");
            }
            if file.has_integer_colors {
                self.quirks.integer_colors.get_or_insert_with(|| at.clone());
            }
            file.mesh
        };
        if mesh.triangles.is_empty() {
            self.importer.repaired(&at, "it has no faces");
        }
        Ok(mesh)
    }
}

impl Style {
    fn apply(self, mut mesh: Mesh, transform: DAffine3) -> Arc<Mesh> {
        if self.flips_v {
            mesh::flip_v(&mut mesh);
        }
        mesh.transform(transform);
        if self.is_flat {
            mesh.normals = Vec::new();
        } else {
            mesh::fill_normals(&mut mesh);
        }
        Arc::new(mesh)
    }
}
