//! Triangle meshes as scenes describe them.

use glam::{DAffine3, DVec3, Vec2, Vec3, Vec4};

use super::placement::Placement;

/// Triangles whose front is the side from which their corners run counter-clockwise.
///
/// Each list of attributes is empty or has one entry for each position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The vertices.
    pub positions: Vec<DVec3>,
    /// Three indices of vertices for each triangle.
    pub triangles: Vec<[u32; 3]>,
    /// Shading normals. Without them the mesh is flat-shaded.
    pub normals: Vec<Vec3>,
    /// Texture coordinates. `(0, 0)` is an image's top left corner.
    pub uvs: Vec<Vec2>,
    /// A second set of texture coordinates.
    pub second_uvs: Vec<Vec2>,
    /// Linear colours with alpha.
    pub colors: Vec<Vec4>,
    /// Tangents, with the sign of the bitangent in `w`. Without them they follow `uvs`.
    pub tangents: Vec<Vec4>,
}

impl Mesh {
    /// A flat-shaded mesh with no attributes.
    pub fn new(positions: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self { positions, triangles, ..Self::default() }
    }

    /// The square from -1 to 1 in x and y, facing +z. An image on it is upright with +y up.
    pub fn quad() -> Self {
        let mut mesh = Self::default();
        mesh.add_quad(DVec3::ZERO, DVec3::X, DVec3::NEG_Y);
        mesh
    }

    /// The cube from -1 to 1, facing outwards. Each side has the whole of a texture.
    pub fn cube() -> Self {
        let (x, y, z) = (DVec3::X, DVec3::Y, DVec3::Z);
        let mut mesh = Self::default();
        for (normal, u, v) in
            [(-y, z, x), (y, -x, -z), (x, y, -z), (z, y, x), (-x, y, z), (-z, -y, x)]
        {
            mesh.add_quad(normal, u, v);
        }
        mesh
    }

    fn add_quad(&mut self, center: DVec3, u: DVec3, v: DVec3) {
        let first = self.positions.len() as u32;
        for uv in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            let offset = uv.as_dvec2() * 2.0 - 1.0;
            self.positions.push(center + u * offset.x + v * offset.y);
            self.uvs.push(uv);
        }
        self.triangles.extend([[0, 2, 1], [0, 3, 2]].map(|corners| corners.map(|i| first + i)));
    }

    /// Moves the vertices. The order of corners stays, so a mirroring turns the triangles over.
    pub fn transform(&mut self, transform: DAffine3) {
        if transform == DAffine3::IDENTITY {
            return;
        }
        let placement = Placement::new(transform);
        for position in &mut self.positions {
            *position = transform.transform_point3(*position);
        }
        for normal in &mut self.normals {
            *normal = placement.normal(normal.as_dvec3()).normalize_or_zero().as_vec3();
        }
        for tangent in &mut self.tangents {
            *tangent = placement.tangent(tangent.as_dvec4()).as_vec4();
        }
    }

    /// For each vertex, the mean normal of its triangles, weighted by their angles there.
    pub fn smooth_normals(&self) -> Vec<Vec3> {
        let mut sums = vec![DVec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let corners = triangle.map(|index| self.positions[index as usize]);
            let cross = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            let Some(normal) = cross.try_normalize() else { continue };
            for (i, &index) in triangle.iter().enumerate() {
                let dot =
                    (corners[(i + 1) % 3] - corners[i]).dot(corners[(i + 2) % 3] - corners[i]);
                sums[index as usize] += normal * libm::atan2(cross.length(), dot);
            }
        }
        sums.into_iter().map(|sum| sum.normalize_or_zero().as_vec3()).collect()
    }

    /// Says what makes the mesh unusable, if anything does.
    pub fn check(&self) -> Result<(), String> {
        let count = self.positions.len();
        let attributes = [
            ("normals", self.normals.len()),
            ("texture coordinates", self.uvs.len()),
            ("second texture coordinates", self.second_uvs.len()),
            ("colours", self.colors.len()),
            ("tangents", self.tangents.len()),
        ];
        if let Some((name, len)) = attributes.iter().find(|(_, len)| ![0, count].contains(len)) {
            return Err(format!("the mesh has {count} vertices but {len} {name}"));
        }
        if let Some(index) = self.triangles.as_flattened().iter().find(|&&i| i as usize >= count) {
            return Err(format!("a triangle uses vertex {index}, but the mesh has only {count}"));
        }
        match self.positions.iter().position(|position| !position.is_finite()) {
            Some(index) => Err(format!("vertex {index} has a position that is not finite")),
            None => Ok(()),
        }
    }
}
