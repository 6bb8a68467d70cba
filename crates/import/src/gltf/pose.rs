//! The rest pose: default morph weights, then the skin's joints.

use glam::{DAffine3, DMat3, DVec3};
use gltf::json::mesh::{MorphTarget, Primitive, Semantic};
use pathscope_render::Mesh;

use super::Reader;
use super::hierarchy::from_columns;
use super::primitive::attribute;
use crate::diagnostic::Result;

impl Reader<'_> {
    /// The skin that moves a node's primitive. Such a primitive ignores the node's own transform.
    pub(super) fn skin_of(&self, node: usize, primitive: &Primitive) -> Option<usize> {
        attribute(primitive, Semantic::Joints(0))?;
        self.document.root.nodes[node].skin.map(|skin| skin.value())
    }

    pub(super) fn pose(&self, mesh: &mut Mesh, node: usize, primitive: &Primitive) -> Result<()> {
        let root = &self.document.root;
        let defaults = root.nodes[node].mesh.and_then(|mesh| root.get(mesh)?.weights.as_ref());
        let weights = root.nodes[node].weights.as_ref().or(defaults).into_iter().flatten();
        for (target, &weight) in primitive.targets.iter().flatten().zip(weights) {
            if weight != 0.0 {
                self.morph(mesh, target, weight.into())?;
            }
        }
        if let Some(skin) = self.skin_of(node, primitive) {
            deform(mesh, &self.vertex_transforms(skin, primitive, mesh.positions.len())?);
        }
        Ok(())
    }

    fn morph(&self, mesh: &mut Mesh, target: &MorphTarget, weight: f64) -> Result<()> {
        let count = mesh.positions.len();
        let shifts = |accessor: Option<gltf::json::Index<_>>| {
            let Some(accessor) = accessor else { return Ok(Vec::new()) };
            let shifts = self.document.read(accessor.value(), |s| DVec3::from_array(s) * weight)?;
            self.check_count("a morph target", shifts.len(), count).map(|()| shifts)
        };
        for (position, shift) in mesh.positions.iter_mut().zip(shifts(target.positions)?) {
            *position += shift;
        }
        for (normal, shift) in mesh.normals.iter_mut().zip(shifts(target.normals)?) {
            *normal += shift.as_vec3();
        }
        for (tangent, shift) in mesh.tangents.iter_mut().zip(shifts(target.tangents)?) {
            *tangent += shift.as_vec3().extend(0.0);
        }
        Ok(())
    }

    /// For each vertex, the weighted mean of its joints' transforms.
    fn vertex_transforms(
        &self,
        skin: usize,
        primitive: &Primitive,
        count: usize,
    ) -> Result<Vec<DAffine3>> {
        let joints = self.joint_transforms(skin)?;
        let mut sums = vec![([0.0; 12], 0.0); count];
        for set in (0..).take_while(|&set| attribute(primitive, Semantic::Joints(set)).is_some()) {
            let indices = self.values(primitive, Semantic::Joints(set), |four: [f64; 4]| four)?;
            let weights = self.values(primitive, Semantic::Weights(set), |four: [f64; 4]| four)?;
            self.check_count(&format!("JOINTS_{set}"), indices.len(), count)?;
            self.check_count(&format!("WEIGHTS_{set}"), weights.len(), count)?;
            for ((sum, total), (indices, weights)) in
                sums.iter_mut().zip(indices.iter().zip(weights))
            {
                for (&index, weight) in indices.iter().zip(weights).filter(|(_, w)| *w != 0.0) {
                    let joint =
                        self.document.get("joint", &joints, index as usize)?.to_cols_array();
                    *sum = std::array::from_fn(|i| sum[i] + weight * joint[i]);
                    *total += weight;
                }
            }
        }
        let mean = |(sum, total): ([f64; 12], f64)| match total {
            0.0 => DAffine3::IDENTITY,
            _ => DAffine3::from_cols_array(&sum.map(|number| number / total)),
        };
        Ok(sums.into_iter().map(mean).collect())
    }

    /// For each joint, from where the mesh was bound to the world.
    fn joint_transforms(&self, index: usize) -> Result<Vec<DAffine3>> {
        let document = self.document;
        let skin = document.get("skin", &document.root.skins, index)?;
        let unbind = match skin.inverse_bind_matrices {
            Some(matrices) => document.read(matrices.value(), from_columns)?,
            None => vec![DAffine3::IDENTITY; skin.joints.len()],
        };
        let transform = |(joint, node): (usize, &gltf::json::Index<_>)| {
            let to_world = document.get("node", &self.hierarchy.to_world, node.value())?;
            Ok(*to_world * *document.get("inverse bind matrix", &unbind, joint)?)
        };
        skin.joints.iter().enumerate().map(transform).collect()
    }

    fn check_count(&self, what: &str, count: usize, vertices: usize) -> Result<()> {
        if count == vertices {
            return Ok(());
        }
        Err(self.document.at.error(format!("{what} has {count} values for {vertices} vertices")))
    }
}

/// Moves each vertex by its own transform. The outside stays the outside under a mirroring.
fn deform(mesh: &mut Mesh, transforms: &[DAffine3]) {
    let side = |matrix: DMat3| matrix.determinant().signum();
    for (position, transform) in mesh.positions.iter_mut().zip(transforms) {
        *position = transform.transform_point3(*position);
    }
    for (normal, transform) in mesh.normals.iter_mut().zip(transforms) {
        let turned = transform.matrix3.inverse().transpose() * normal.as_dvec3();
        *normal = turned.normalize_or_zero().as_vec3();
    }
    for (tangent, &DAffine3 { matrix3, .. }) in mesh.tangents.iter_mut().zip(transforms) {
        let turned = (matrix3 * tangent.truncate().as_dvec3()).normalize_or_zero();
        *tangent = turned.as_vec3().extend(tangent.w * side(matrix3) as f32);
    }
    for triangle in &mut mesh.triangles {
        if side(transforms[triangle[0] as usize].matrix3) < 0.0 {
            triangle.swap(1, 2);
        }
    }
}
