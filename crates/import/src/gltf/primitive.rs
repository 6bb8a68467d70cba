//! A primitive's vertices and triangles.

use glam::{DVec2, DVec3, DVec4, Vec2};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use pathscope_render::Mesh;

use super::Reader;
use super::material::Appearance;
use crate::diagnostic::Result;
use crate::mesh::{self, tangents};

/// The accessor of an attribute.
pub(super) fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<usize> {
    primitive.attributes.get(&Valid(semantic)).map(|accessor| accessor.value())
}

impl Reader<'_> {
    /// A primitive as a node poses it, or `None` if it has no triangles.
    pub(super) fn mesh(
        &mut self,
        node: usize,
        primitive: &Primitive,
        appearance: &Appearance,
    ) -> Result<Option<Mesh>> {
        let at = &self.document.at;
        let mut mesh = self.vertices(primitive)?;
        mesh.triangles = self.triangles(primitive, mesh.positions.len())?;
        if mesh.triangles.is_empty() {
            return Ok(None);
        }
        let index = self.document.root.nodes[node].mesh.map_or(0, |mesh| mesh.value());
        let in_mesh = |cause: String| at.error(format!("mesh {index}: {cause}"));
        mesh.check().map_err(in_mesh)?;
        let finite = mesh.second_uvs.iter().all(|uv| uv.is_finite())
            && mesh.colors.iter().all(|color| color.is_finite());
        if !finite {
            return Err(in_mesh("TEXCOORD_1 or COLOR_0 has a number that is not finite".into()));
        }
        self.pose(&mut mesh, node, primitive)?;
        let checked = mesh::checked(mesh, at).map_err(|error| in_mesh(error.message));
        let mut mesh = self.importer.take_warnings(checked)?;
        if appearance.is_textured && mesh.uvs.is_empty() && mesh.second_uvs.is_empty() {
            self.importer.repaired(at, "a textured mesh has no TEXCOORD_0; it is taken as 0, 0");
            mesh.uvs = vec![Vec2::ZERO; mesh.positions.len()];
        }
        // Tangents mean nothing without the normals that they were made for.
        if mesh.normals.is_empty() || mesh.tangents.iter().any(|tangent| !tangent.is_finite()) {
            mesh.tangents.clear();
        }
        if let Some(set) = appearance.normal_map.filter(|_| mesh.tangents.is_empty()) {
            tangents::generate(&mut mesh, set);
        }
        Ok(Some(mesh))
    }

    fn vertices(&self, primitive: &Primitive) -> Result<Mesh> {
        let uv = |uv| DVec2::from_array(uv).as_vec2();
        let four = |numbers| DVec4::from_array(numbers).as_vec4();
        let three = |numbers| DVec3::from_array(numbers).as_vec3();
        let mut mesh = Mesh::default();
        mesh.positions = self.values(primitive, Semantic::Positions, DVec3::from_array)?;
        mesh.normals = self.values(primitive, Semantic::Normals, three)?;
        mesh.tangents = self.values(primitive, Semantic::Tangents, four)?;
        mesh.uvs = self.values(primitive, Semantic::TexCoords(0), uv)?;
        mesh.second_uvs = self.values(primitive, Semantic::TexCoords(1), uv)?;
        mesh.colors = match attribute(primitive, Semantic::Colors(0)) {
            Some(colors) if self.document.width(colors)? == 3 => {
                self.document.read(colors, |color| three(color).extend(1.0))?
            }
            _ => self.values(primitive, Semantic::Colors(0), four)?,
        };
        Ok(mesh)
    }

    /// An attribute's value at each vertex, or nothing if the primitive lacks it.
    pub(super) fn values<const N: usize, T: Clone>(
        &self,
        primitive: &Primitive,
        semantic: Semantic,
        make: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>> {
        attribute(primitive, semantic)
            .map_or(Ok(Vec::new()), |index| self.document.read(index, make))
    }

    fn triangles(&mut self, primitive: &Primitive, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
        let at = &self.document.at;
        if vertex_count == 0 {
            self.importer.unsupported(at, "primitives with no positions are left out");
            return Ok(Vec::new());
        }
        let indices: Vec<u32> = match primitive.indices {
            Some(indices) => self.document.read(indices.value(), |[index]| index as u32)?,
            None => (0..vertex_count as u32).collect(),
        };
        let threes = indices.windows(3);
        Ok(match primitive.mode {
            Valid(Mode::Triangles) => {
                let (triangles, rest) = indices.as_chunks();
                if !rest.is_empty() {
                    self.importer.repaired(at, "a mesh's incomplete last triangle is left out");
                }
                triangles.to_vec()
            }
            Valid(Mode::TriangleStrip) => threes
                .enumerate()
                .map(|(i, three)| [three[0], three[1 + i % 2], three[2 - i % 2]])
                .collect(),
            Valid(Mode::TriangleFan) => {
                threes.map(|three| [three[1], three[2], indices[0]]).collect()
            }
            Valid(_) => {
                self.importer.unsupported(at, "points and lines are left out");
                Vec::new()
            }
            _ => return Err(at.error("a primitive has an unknown \"mode\"")),
        })
    }
}
