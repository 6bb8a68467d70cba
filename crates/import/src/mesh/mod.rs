//! Mesh files. Their readers change no convention: that is for the scene format that names them.

pub(crate) mod mend;
pub(crate) mod obj;
mod ply;
mod ply_syntax;
mod polygon;
pub(crate) mod serialized;
mod stl;
pub(crate) mod tangents;

use std::path::Path;

use glam::{Vec2, Vec3, Vec4};
use pathscope_render::Mesh;

use crate::diagnostic::WithWarnings;
use crate::diagnostic::{Location, Warning, WarningKind};
use crate::files;

/// All triangles of an OBJ, PLY or STL file as one mesh, and what else the file holds.
#[derive(Default)]
pub(crate) struct MeshFile {
    pub mesh: Mesh,
    /// Empty, or one for each triangle.
    pub face_colors: Vec<Vec4>,
    /// Whether the vertex colours were whole numbers, and have been scaled to 1.
    pub has_integer_colors: bool,
    /// Where an OBJ file first asks for smooth shading of a face that has no normals.
    pub smoothing: Option<Location>,
    /// For the properties and statements that were not read.
    pub unread: Vec<Warning>,
}

pub(crate) fn read(path: &Path) -> WithWarnings<MeshFile> {
    let (at, bytes) = (Location::file(path), files::read(path)?);
    if files::extension(path) == "stl" {
        return stl::parse(&bytes, &at);
    }
    if files::extension(path) == "ply" || bytes.starts_with(b"ply") {
        return ply::parse(&bytes, &at);
    }
    let (file, warnings) = obj::parse(&files::decode(&bytes), &at, obj::Split::Never)?;
    let obj::ObjFile { mut parts, smoothing, unread, .. } = file;
    let mesh = parts.pop().map(|part| part.mesh).unwrap_or_default();
    Ok((MeshFile { mesh, smoothing, unread, ..MeshFile::default() }, warnings))
}

/// The same triangles with no vertex shared between them.
pub(crate) fn unwelded(mesh: &Mesh) -> Mesh {
    fn per_corner<T: Copy>(values: &[T], mesh: &Mesh) -> Vec<T> {
        let corners = mesh.triangles.as_flattened().iter();
        corners.filter_map(|&i| values.get(i as usize).copied()).collect()
    }
    let triangles =
        (0..mesh.triangles.len() as u32).map(|i| [0, 1, 2].map(|corner| 3 * i + corner));
    let mut separate = Mesh::new(per_corner(&mesh.positions, mesh), triangles.collect());
    separate.normals = per_corner(&mesh.normals, mesh);
    separate.tangents = per_corner(&mesh.tangents, mesh);
    separate.uvs = per_corner(&mesh.uvs, mesh);
    separate
}

/// Gives the corners of each triangle its colour, if the triangles have any.
pub(crate) fn paint_faces(mesh: &mut Mesh, colors: &[Vec4]) {
    if !colors.is_empty() {
        *mesh = unwelded(mesh);
        mesh.colors = colors.iter().flat_map(|color| [*color; 3]).collect();
    }
}

/// Exporters write NaN for faces that were never unwrapped. Such coordinates become 0, 0.
pub(crate) fn repair_uvs(uvs: &mut [Vec2], at: &Location) -> Option<Warning> {
    let bad = uvs.iter_mut().filter(|uv| !uv.is_finite()).map(|uv| *uv = Vec2::ZERO).count();
    let message = format!(
        "{bad} of {} texture coordinates are not finite; they are taken as 0, 0",
        uvs.len()
    );
    (bad > 0).then(|| at.warning(WarningKind::Repaired, message))
}

/// Moves v = 0 from the bottom of an image to its top, or back.
pub(crate) fn flip_v(mesh: &mut Mesh) {
    for uv in &mut mesh.uvs {
        uv.y = 1.0 - uv.y;
    }
}

/// Normalises normals. Those that are zero or not finite become zero, which leaves the shading to
/// the triangle's other corners, or else to the triangle itself.
pub(crate) fn repair_normals(normals: &mut [Vec3], at: &Location) -> Option<Warning> {
    for normal in normals.iter_mut() {
        *normal = normal.normalize_or_zero();
    }
    let bad = normals.iter().filter(|normal| **normal == Vec3::ZERO).count();
    let message = format!(
        "{bad} of {} normals are zero or not finite; the surface's own are used",
        normals.len()
    );
    (bad > 0).then(|| at.warning(WarningKind::Repaired, message))
}

/// Gives smooth normals to the vertices that have none.
pub(crate) fn fill_normals(mesh: &mut Mesh) {
    if mesh.normals.is_empty() {
        mesh.normals = mesh.smooth_normals();
    } else if mesh.normals.contains(&Vec3::ZERO) {
        let smooth = mesh.smooth_normals();
        for (normal, smooth) in
            mesh.normals.iter_mut().zip(smooth).filter(|(n, _)| **n == Vec3::ZERO)
        {
            *normal = smooth;
        }
    }
}

/// Repairs the normals and texture coordinates of a mesh, and refuses it if it is unusable.
pub(crate) fn checked(mut mesh: Mesh, at: &Location) -> WithWarnings<Mesh> {
    mesh.check().map_err(|cause| at.error(cause))?;
    let warnings = [
        repair_normals(&mut mesh.normals, at),
        repair_uvs(&mut mesh.uvs, at),
        repair_uvs(&mut mesh.second_uvs, at),
    ];
    Ok((mesh, warnings.into_iter().flatten().collect()))
}
