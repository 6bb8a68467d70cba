//! MikkTSpace tangents, which normal maps are baked against.

use bevy_mikktspace::{Geometry, Ops, TangentSpace};
use glam::{DAffine2, Mat2, Vec2, Vec4};
use pathscope_render::{Bitmap, Mesh};
use rustc_hash::FxHashMap;

/// The texture coordinates that a normal map is laid out by.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct UvLayout {
    pub second_uvs: bool,
    /// From the mesh's coordinates to the image's.
    pub transform: DAffine2,
}

impl UvLayout {
    pub fn of(bitmap: &Bitmap) -> Self {
        Self { second_uvs: bitmap.second_uvs, transform: bitmap.transform }
    }
}

/// Gives a mesh tangents for a normal map whose green points to the image's top. Vertices are split
/// where their triangles disagree. A mesh without texture coordinates stays as it is.
pub(crate) fn generate(mesh: &mut Mesh, layout: UvLayout) {
    let is_second = layout.second_uvs && !mesh.second_uvs.is_empty();
    let uvs = if is_second { &mesh.second_uvs } else { &mesh.uvs };
    if uvs.is_empty() {
        return;
    }
    // Moving an image, or scaling it evenly, turns no tangent.
    let matrix = layout.transform.matrix2;
    let turn = (matrix / matrix.x_axis.length().max(f64::MIN_POSITIVE)).as_mat2();
    let mut corners =
        Corners { mesh, uvs, turn, tangents: vec![[Vec4::W; 3]; mesh.triangles.len()] };
    if bevy_mikktspace::generate_tangents::<_, Portable>(&mut corners).is_ok() {
        let tangents = corners.tangents;
        attach(mesh, tangents.as_flattened());
    }
}

/// Makes one vertex for each pair of an old vertex and a corner's tangent.
fn attach(mesh: &mut Mesh, tangents: &[Vec4]) {
    fn gather<T: Copy>(list: &mut Vec<T>, sources: &[usize]) {
        *list = sources.iter().filter_map(|&source| list.get(source).copied()).collect();
    }
    let (mut vertices, mut sources) = (FxHashMap::default(), Vec::new());
    mesh.tangents.clear();
    for (vertex, tangent) in mesh.triangles.as_flattened_mut().iter_mut().zip(tangents) {
        let key = (*vertex, tangent.to_array().map(f32::to_bits));
        *vertex = *vertices.entry(key).or_insert_with(|| {
            sources.push(key.0 as usize);
            mesh.tangents.push(*tangent);
            sources.len() as u32 - 1
        });
    }
    gather(&mut mesh.positions, &sources);
    gather(&mut mesh.normals, &sources);
    gather(&mut mesh.uvs, &sources);
    gather(&mut mesh.second_uvs, &sources);
    gather(&mut mesh.colors, &sources);
}

/// Arithmetic that gives the same bits on every machine.
struct Portable;

impl Ops for Portable {
    fn sqrt(x: f32) -> f32 {
        x.sqrt()
    }

    fn acos(x: f32) -> f32 {
        libm::acosf(x)
    }
}

struct Corners<'a> {
    mesh: &'a Mesh,
    uvs: &'a [Vec2],
    turn: Mat2,
    tangents: Vec<[Vec4; 3]>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.mesh.triangles[face][corner] as usize
    }
}

impl Geometry<Portable> for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(face, corner)].as_vec3().into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        let flat = || {
            let [a, b, c] = [0, 1, 2].map(|corner| self.mesh.positions[self.vertex(face, corner)]);
            (b - a).cross(c - a).normalize_or_zero().as_vec3()
        };
        let stored = self.mesh.normals.get(self.vertex(face, corner));
        stored.and_then(|normal| normal.try_normalize()).unwrap_or_else(flat).into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // The bitangent follows this v, which must therefore run up the image.
        let uv = self.turn * self.uvs[self.vertex(face, corner)];
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = Vec4::from(space.unwrap_or_default().tangent_encoded());
        self.tangents[face][corner] = if tangent.is_finite() { tangent } else { Vec4::W };
    }
}
