//! What decides a primitive's look and its mesh, so that equal ones are made once.

use pathscope_render::{Emission, Interface, Material};

use super::attributes::Attributes;
use super::fields::Fields;
use crate::diagnostic::Result;
use crate::mesh::tangents::UvLayout;

pub(super) const TRIANGLES: usize = 4;
pub(super) const TRIANGLE_STRIP: usize = 5;
pub(super) const TRIANGLE_FAN: usize = 6;

/// All that decides a primitive's mesh.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct MeshRecipe {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub mode: usize,
    pub pose: Pose,
    /// Whether it must be given texture coordinates that it lacks.
    pub needs_uvs: bool,
    /// The set of coordinates and the bits of the matrix that tangents are made for, if any are.
    pub tangents: Option<(bool, [u64; 4])>,
}

impl MeshRecipe {
    pub fn new(
        primitive: Fields<'_>,
        weights: &[f64],
        skin: Option<usize>,
        appearance: &Appearance,
    ) -> Result<Self> {
        let attributes = primitive.child("attributes");
        let layout = appearance.normal_map;
        Ok(Self {
            attributes: Attributes::new(attributes)?,
            indices: primitive.index("indices")?,
            mode: primitive.index("mode")?.unwrap_or(TRIANGLES),
            pose: Pose::new(primitive, weights, skin)?,
            needs_uvs: appearance.is_textured
                && !attributes.has("TEXCOORD_0")
                && !attributes.has("TEXCOORD_1"),
            tangents: layout
                .map(|it| (it.second_uvs, it.transform.matrix2.to_cols_array().map(f64::to_bits))),
        })
    }
}

/// How a node deforms a primitive.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Pose {
    /// The morph targets that have a weight, each with the bits of that.
    pub targets: Vec<(Attributes, u64)>,
    pub skin: Option<usize>,
    /// The accessors of each set of joints, and of their weights.
    pub influences: Vec<[Option<usize>; 2]>,
}

impl Pose {
    pub fn new(primitive: Fields<'_>, weights: &[f64], skin: Option<usize>) -> Result<Self> {
        let mut targets = Vec::new();
        for (index, weight) in
            (0..primitive.list("targets")?.len()).zip(weights).filter(|(_, it)| **it != 0.0)
        {
            targets.push((
                Attributes::new(primitive.entry("targets", "morph target", index)?)?,
                weight.to_bits(),
            ));
        }
        let (attributes, mut influences) = (primitive.child("attributes"), Vec::new());
        while let Some(joints) = attributes.index(&format!("JOINTS_{}", influences.len()))? {
            influences
                .push([Some(joints), attributes.index(&format!("WEIGHTS_{}", influences.len()))?]);
        }
        Ok(Self { targets, skin: skin.filter(|_| !influences.is_empty()), influences })
    }

    pub fn is_skinned(&self) -> bool {
        self.skin.is_some()
    }
}

/// All that a glTF material says about an object.
#[derive(Clone)]
pub(super) struct Appearance {
    pub material: Material,
    pub emission: Option<Emission>,
    pub interface: Option<Interface>,
    pub is_culled: bool,
    pub is_textured: bool,
    /// The coordinates of its normal map or its anisotropy's, which need tangents.
    pub normal_map: Option<UvLayout>,
}
