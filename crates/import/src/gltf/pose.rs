//! A pose: morph weights, then the skin's joints.

use std::ops::AddAssign;

use glam::{DAffine3, DMat3, Vec4};
use pathscope_render::Mesh;

use super::hierarchy::from_columns;
use super::reader::Reader;
use super::recipe::Pose;
use crate::diagnostic::Result;

impl Reader<'_> {
    pub(super) fn pose(&self, mesh: &mut Mesh, pose: &Pose) -> Result<()> {
        for (target, weight) in &pose.targets {
            let (shifts, weight) = (target.read(self.document, 0.0)?, f64::from_bits(*weight));
            self.morph(&mut mesh.positions, &shifts.positions, |it| it * weight)?;
            self.morph(&mut mesh.normals, &shifts.normals, |it| it * weight as f32)?;
            self.morph(&mut mesh.tangents, &shifts.tangents, |it| it * weight as f32)?;
            self.morph(&mut mesh.uvs, &shifts.uvs, |it| it * weight as f32)?;
            self.morph(&mut mesh.second_uvs, &shifts.second_uvs, |it| it * weight as f32)?;
            self.morph(&mut mesh.colors, &shifts.colors, |it| it * weight as f32)?;
        }
        // The specification clamps colours once all targets have been added.
        mesh.colors.iter_mut().for_each(|color| *color = color.clamp(Vec4::ZERO, Vec4::ONE));
        if let Some(skin) = pose.skin {
            deform(mesh, &self.vertex_transforms(skin, pose, mesh.positions.len())?);
        }
        Ok(())
    }

    fn morph<T: Copy + AddAssign>(
        &self,
        values: &mut [T],
        shifts: &[T],
        weighted: impl Fn(T) -> T,
    ) -> Result<()> {
        if !values.is_empty() && !shifts.is_empty() {
            self.check_count("a morph target", shifts.len(), values.len())?;
        }
        values.iter_mut().zip(shifts).for_each(|(value, shift)| *value += weighted(*shift));
        Ok(())
    }

    /// For each vertex, the weighted mean of its joints' transforms.
    fn vertex_transforms(&self, skin: usize, pose: &Pose, count: usize) -> Result<Vec<DAffine3>> {
        let joints = self.joint_transforms(skin)?;
        let mut sums = vec![([0.0; 12], 0.0); count];
        for (set, &[indices, weights]) in pose.influences.iter().enumerate() {
            let indices = self.document.read(indices, |four: [f64; 4]| four)?;
            let weights = self.document.read(weights, |four: [f64; 4]| four)?;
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
        let skin = document.entry("skin", index)?;
        skin.ignore(["skeleton"]);
        let joints = skin.indices("joints")?;
        let unbind = match skin.index("inverseBindMatrices")? {
            None => vec![DAffine3::IDENTITY; joints.len()],
            matrices => document.read(matrices, from_columns)?,
        };
        let transform = |(joint, node)| {
            let to_world = document.get("node", &self.hierarchy.to_world, node)?;
            Ok(*to_world * *document.get("inverse bind matrix", &unbind, joint)?)
        };
        joints.into_iter().enumerate().map(transform).collect()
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
