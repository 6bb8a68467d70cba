//! pbrt's meshes, and the change from its conventions to ours.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3};
use pathscope_render::Mesh;

use super::document::Entity;
use super::{Reader, subdivision, tuples};
use crate::diagnostic::{Location, Result, WarningKind};
use crate::lint::ImportLints;
use crate::mesh::{self, MeshFile};
use crate::node::Node;
use crate::{files, tessellate};

/// How many triangles subdivision may make of one mesh.
const MOST_TRIANGLES: f64 = (1 << 25) as f64;

impl<'a> Reader<'a> {
    /// Shapes that name the same file share one mesh.
    pub(super) fn ply_mesh(&mut self, entity: &'a Entity, is_textured: bool) -> Result<Arc<Mesh>> {
        let path = self.file(entity.required("filename")?)?;
        let key = (files::canonical(&path), is_textured);
        if let Some(mesh) = self.cache.meshes.get(&key) {
            return Ok(Arc::clone(mesh));
        }
        let (at, MeshFile { mut mesh, face_colors, unread, .. }) =
            (Location::file(&path), self.importer.mesh(&path)?);
        self.importer.report_unread(&unread, WarningKind::Note);
        if !mesh.colors.is_empty() || !face_colors.is_empty() {
            self.importer.note(&at, "the colours of a mesh are ignored, as in pbrt");
        }
        if mesh.triangles.is_empty() {
            self.importer.repaired(&at, "it has no faces");
        }
        mesh.colors = Vec::new();
        let mesh = to_our_conventions(mesh, is_textured, &mut self.importer.lints);
        self.cache.meshes.insert(key, Arc::clone(&mesh));
        Ok(mesh)
    }

    pub(super) fn triangle_mesh(&mut self, node: &Node) -> Result<Mesh> {
        let mut mesh = self.vertices(node)?;
        mesh.triangles = faces(node, mesh.positions.len())?;
        Ok(mesh)
    }

    pub(super) fn loop_mesh(&mut self, node: &Node) -> Result<Mesh> {
        let positions = tuples::<3>(Some(node.required("P")?))?.iter().copied().map(DVec3::from);
        let positions: Vec<_> = positions.collect();
        let triangles = faces(node, positions.len())?;
        node.ignore(&["scheme"]);
        let levels = node.or("levels", node.or("nlevels", 3u32)?)?;
        if triangles.len().max(1) as f64 * libm::pow(4.0, levels.into()) > MOST_TRIANGLES {
            return Err(node.at.error(format!(
                "{levels} levels make more than the limit of {MOST_TRIANGLES} triangles"
            )));
        }
        let mut mesh = subdivision::limit_surface(Mesh::new(positions, triangles), levels);
        // pbrt goes round a vertex clockwise, so its normals oppose the order of the corners.
        mesh.normals.iter_mut().for_each(|normal| *normal = -*normal);
        Ok(mesh)
    }

    /// Gives the triangles and the number of patches.
    pub(super) fn bilinear_mesh(&mut self, node: &Node) -> Result<(Mesh, usize)> {
        let source = self.vertices(node)?;
        let patches = faces::<4>(node, source.positions.len())?;
        let mut mesh = Mesh::default();
        for patch in &patches {
            let corners = patch.map(|index| index as usize);
            let points @ [a, b, c, d] = corners.map(|index| source.positions[index]);
            // Triangles are exact for a parallelogram, and their error falls with their area.
            let twist = (a - b - c + d).length() / (a.distance(d) + b.distance(c));
            let steps = ((16.0 * twist.sqrt()).round() as u32).clamp(1, 8);
            if twist > 1e-6 {
                self.approximated(node, "triangles");
            }
            let piece = tessellate::surface([steps; 2], |uv| {
                let normal = match &source.normals[..] {
                    [] => (b - a).lerp(d - c, uv.y).cross((c - a).lerp(d - b, uv.x)),
                    normals => bilerp(corners.map(|index| normals[index].as_dvec3()), uv),
                };
                (bilerp(points, uv), normal.normalize_or_zero())
            });
            let first = mesh.positions.len() as u32;
            mesh.triangles.extend(piece.triangles.iter().map(|it| it.map(|index| first + index)));
            mesh.positions.extend(piece.positions);
            mesh.normals.extend(piece.normals);
            mesh.uvs.extend(piece.uvs.into_iter().map(|uv| match &source.uvs[..] {
                [] => uv,
                uvs => {
                    let given = corners.map(|index| uvs[index].as_dvec2().extend(0.0));
                    bilerp(given, uv.as_dvec2()).truncate().as_vec2()
                }
            }));
        }
        Ok((mesh, patches.len()))
    }

    fn vertices(&mut self, node: &Node) -> Result<Mesh> {
        node.ignore(&["faceIndices"]);
        let vectors = |param| tuples::<3>(param).map(|list| list.iter().copied().map(DVec3::from));
        let mut mesh = Mesh::new(vectors(Some(node.required("P")?))?.collect(), Vec::new());
        mesh.normals = vectors(node.param("N"))?.map(|normal| normal.as_vec3()).collect();
        mesh.tangents = vectors(node.param("S"))?
            .map(|it| it.as_vec3().normalize_or_zero().extend(1.0))
            .collect();
        let uvs = tuples(node.param("uv").or(node.param("st")))?;
        mesh.uvs = uvs.iter().map(|uv| DVec2::from(*uv).as_vec2()).collect();
        self.importer.take_warnings(mesh::checked(mesh, &node.at))
    }
}

/// A mesh of a single face needs no indices.
fn faces<const N: usize>(node: &Node, vertices: usize) -> Result<Vec<[u32; N]>> {
    if vertices == N && node.param("indices").is_none() {
        return Ok(vec![std::array::from_fn(|corner| corner as u32)]);
    }
    let param = node.required("indices")?;
    let faces = tuples::<N>(Some(param))?;
    let is_vertex = |index: f64| f64::from(index as u32) == index && index < vertices as f64;
    match faces.as_flattened().iter().find(|index| !is_vertex(**index)) {
        Some(index) => Err(param
            .at
            .error(format!("a face uses vertex {index}, but the mesh has only {vertices}"))),
        None => Ok(faces.iter().map(|face| face.map(|index| index as u32)).collect()),
    }
}

fn bilerp([a, b, c, d]: [DVec3; 4], uv: DVec2) -> DVec3 {
    a.lerp(b, uv.x).lerp(c.lerp(d, uv.x), uv.y)
}

/// Turns a mesh in pbrt's conventions into one in ours.
pub(super) fn to_our_conventions(
    mut mesh: Mesh,
    is_textured: bool,
    lints: &mut ImportLints,
) -> Arc<Mesh> {
    let is_unmapped = is_textured && mesh.uvs.is_empty();
    if is_unmapped {
        mesh = with_default_uvs(&mesh);
    }
    mesh::flip_v(&mut mesh);
    if !mesh.normals.is_empty() {
        // In pbrt the vertex normals decide which side of a triangle is its front.
        for triangle in &mut mesh.triangles {
            let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
            let normal: Vec3 = triangle.iter().map(|&index| mesh.normals[index as usize]).sum();
            if (b - a).cross(c - a).dot(normal.as_dvec3()) < 0.0 {
                triangle.swap(1, 2);
            }
        }
    }
    let mesh = Arc::new(mesh);
    lints.unmapped_meshes.extend(is_unmapped.then(|| Arc::downgrade(&mesh)));
    mesh
}

/// pbrt gives every triangle the same UVs, so no two can share a vertex.
fn with_default_uvs(mesh: &Mesh) -> Mesh {
    let mut separate = mesh::unwelded(mesh);
    separate.uvs = [Vec2::ZERO, Vec2::X, Vec2::ONE].repeat(mesh.triangles.len());
    separate
}
