//! Triangles for curved shapes that the renderer lacks.

use glam::{DVec2, DVec3};
use pathscope_render::Mesh;

/// A grid of quads over UVs from 0 to 1. `point` gives a position and a normal, and the front is
/// the side from which u turns counter-clockwise into v.
pub(crate) fn surface([columns, rows]: [u32; 2], point: impl Fn(DVec2) -> (DVec3, DVec3)) -> Mesh {
    let mut mesh = Mesh::default();
    for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
        let uv =
            DVec2::new(f64::from(column) / f64::from(columns), f64::from(row) / f64::from(rows));
        let (position, normal) = point(uv);
        let here = mesh.positions.len() as u32;
        mesh.positions.push(position);
        mesh.normals.push(normal.as_vec3());
        mesh.uvs.push(uv.as_vec2());
        if column < columns && row < rows {
            let above = here + columns + 1;
            mesh.triangles.extend([[here, here + 1, above + 1], [here, above + 1, above]]);
        }
    }
    mesh
}
