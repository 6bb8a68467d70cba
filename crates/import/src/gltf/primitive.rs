//! A primitive's vertices and triangles.

use glam::Vec2;
use pathscope_render::Mesh;

use super::reader::Reader;
use super::recipe::{Appearance, MeshRecipe, TRIANGLE_FAN, TRIANGLE_STRIP, TRIANGLES};
use crate::diagnostic::Result;
use crate::mesh::{self, tangents};

impl Reader<'_> {
    /// A primitive of the mesh with this index as a node poses it, or `None` if it has no triangles.
    pub(super) fn mesh(
        &mut self,
        recipe: &MeshRecipe,
        appearance: &Appearance,
        index: usize,
    ) -> Result<Option<Mesh>> {
        let at = self.document.at;
        let mut mesh = recipe.attributes.read(self.document, 1.0)?;
        mesh.triangles = self.triangles(recipe, mesh.positions.len())?;
        if mesh.triangles.is_empty() {
            return Ok(None);
        }
        let in_mesh = |cause: String| at.error(format!("mesh {index}: {cause}"));
        mesh.check().map_err(in_mesh)?;
        if !mesh.colors.iter().all(|color| color.is_finite()) {
            return Err(in_mesh("COLOR_0 has a number that is not finite".into()));
        }
        self.pose(&mut mesh, &recipe.pose)?;
        let checked = mesh::checked(mesh, at).map_err(|error| in_mesh(error.message));
        let mut mesh = self.importer.take_warnings(checked)?;
        if recipe.needs_uvs {
            self.importer.repaired(at, "a textured mesh has no TEXCOORD_0; it is taken as 0, 0");
            mesh.uvs = vec![Vec2::ZERO; mesh.positions.len()];
        }
        // Tangents mean nothing without the normals that they were made for.
        if mesh.normals.is_empty() || mesh.tangents.iter().any(|tangent| !tangent.is_finite()) {
            mesh.tangents.clear();
        }
        if let Some(layout) = appearance.normal_map.filter(|_| mesh.tangents.is_empty()) {
            tangents::generate(&mut mesh, layout);
        }
        Ok(Some(mesh))
    }

    fn triangles(&mut self, recipe: &MeshRecipe, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
        let at = self.document.at;
        if vertex_count == 0 {
            self.importer.unsupported(at, "primitives with no positions are left out");
            return Ok(Vec::new());
        }
        let indices: Vec<u32> = match recipe.indices {
            None => (0..vertex_count as u32).collect(),
            accessor => self.document.read(accessor, |[index]| index as u32)?,
        };
        let threes = indices.windows(3);
        Ok(match recipe.mode {
            TRIANGLES => {
                let (triangles, rest) = indices.as_chunks();
                if !rest.is_empty() {
                    self.importer.repaired(at, "a mesh's incomplete last triangle is left out");
                }
                triangles.to_vec()
            }
            TRIANGLE_STRIP => threes
                .enumerate()
                .map(|(i, three)| [three[0], three[1 + i % 2], three[2 - i % 2]])
                .collect(),
            TRIANGLE_FAN => threes.map(|three| [three[1], three[2], indices[0]]).collect(),
            0..TRIANGLES => {
                self.importer.unsupported(at, "points and lines are left out");
                Vec::new()
            }
            _ => return Err(at.error("a primitive has an unknown \"mode\"")),
        })
    }
}
