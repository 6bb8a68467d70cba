//! The vertices of a primitive, or the changes that a morph target makes to them.

use glam::{DVec2, DVec3, DVec4};
use pathscope_render::Mesh;

use super::document::Document;
use super::fields::Fields;
use crate::diagnostic::Result;

/// The accessor of each attribute that a mesh can hold.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Attributes {
    positions: Option<usize>,
    normals: Option<usize>,
    tangents: Option<usize>,
    uvs: [Option<usize>; 2],
    colors: Option<usize>,
}

impl Attributes {
    pub fn new(fields: Fields<'_>) -> Result<Self> {
        // A texture that needs a further set says so itself.
        fields.ignore(fields.keys().filter(|key| key.starts_with("TEXCOORD_")));
        Ok(Self {
            positions: fields.index("POSITION")?,
            normals: fields.index("NORMAL")?,
            tangents: fields.index("TANGENT")?,
            uvs: [fields.index("TEXCOORD_0")?, fields.index("TEXCOORD_1")?],
            colors: fields.index("COLOR_0")?,
        })
    }

    /// A mesh with no triangles. `fourth` completes tangents and colours of three numbers.
    pub fn read(&self, document: &Document<'_>, fourth: f32) -> Result<Mesh> {
        let uv = |uv| DVec2::from_array(uv).as_vec2();
        let three = |numbers| DVec3::from_array(numbers).as_vec3();
        let fours =
            |accessor: Option<usize>| match accessor.map(|it| document.width(it)).transpose()? {
                Some(3) => document.read(accessor, |numbers| three(numbers).extend(fourth)),
                _ => document.read(accessor, |numbers| DVec4::from_array(numbers).as_vec4()),
            };
        let mut mesh = Mesh::default();
        mesh.positions = document.read(self.positions, DVec3::from_array)?;
        mesh.normals = document.read(self.normals, three)?;
        mesh.tangents = fours(self.tangents)?;
        mesh.uvs = document.read(self.uvs[0], uv)?;
        mesh.second_uvs = document.read(self.uvs[1], uv)?;
        mesh.colors = fours(self.colors)?;
        Ok(mesh)
    }
}
