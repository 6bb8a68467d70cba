//! Mesh files. Their readers change no convention: that is for the scene format that names them.

pub(crate) mod obj;
mod ply;
mod polygon;
pub(crate) mod serialized;
pub(crate) mod tangents;

use std::path::Path;

use glam::Vec3;
use pathscope_render::Mesh;

use crate::diagnostic::WithWarnings;
use crate::diagnostic::{Location, Warning, WarningKind};
use crate::files;

/// All triangles of an OBJ or PLY file as one mesh.
pub(crate) fn read(path: &Path) -> WithWarnings<Mesh> {
    let (at, bytes) = (Location::file(path), files::read(path)?);
    if files::extension(path) == "ply" || bytes.starts_with(b"ply") {
        return ply::parse(&bytes, &at);
    }
    let (mut file, warnings) = obj::parse(&files::decode(&bytes), &at, obj::Split::Never)?;
    Ok((file.parts.pop().map(|part| part.mesh).unwrap_or_default(), warnings))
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

/// Repairs the normals of a mesh from a binary file, and refuses it if it is unusable.
pub(crate) fn checked(mut mesh: Mesh, at: &Location) -> WithWarnings<Mesh> {
    mesh.check().map_err(|cause| at.error(cause))?;
    if let Some(index) = mesh.uvs.iter().position(|uv| !uv.is_finite()) {
        return Err(at.error(format!("vertex {index} has texture coordinates that are not finite")));
    }
    let warning = repair_normals(&mut mesh.normals, at);
    Ok((mesh, Vec::from_iter(warning)))
}
