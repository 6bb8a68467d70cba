//! The objects of a node: one for each primitive and instance.

use std::sync::Arc;

use glam::{DAffine3, DVec3, DVec4};
use gltf::json::mesh::Semantic;
use pathscope_render::{Mesh, Object, Shape, check_transform};

use super::fields::Fields;
use super::hierarchy::compose;
use super::material::Appearance;
use super::primitive::attribute;
use super::{Reader, name};
use crate::diagnostic::Result;

impl Reader<'_> {
    /// Counts the objects of all nodes before any is made.
    pub(super) fn check_object_count(&mut self) -> Result<()> {
        let (root, mut count) = (&self.document.root, 0usize);
        for &node in &self.hierarchy.shown {
            let Some(mesh) = root.nodes[node].mesh.and_then(|mesh| root.get(mesh)) else {
                continue;
            };
            count += mesh.primitives.len().max(1).saturating_mul(self.instances(node)?.len());
            self.importer.check_room(count, &self.document.at)?;
        }
        Ok(())
    }

    pub(super) fn add_objects(&mut self, node_index: usize) -> Result<()> {
        let root = &self.document.root;
        let node = &root.nodes[node_index];
        let Some(mesh_index) = node.mesh.map(|mesh| mesh.value()) else { return Ok(()) };
        let source = self.document.get("mesh", &root.meshes, mesh_index)?;
        let name = name([node.name.as_deref(), source.name.as_deref()], "node", node_index);
        let instances = self.instances(node_index)?;
        for (index, primitive) in source.primitives.iter().enumerate() {
            let tinted = attribute(primitive, Semantic::Colors(0)).is_some();
            let appearance = self.appearance(primitive.material.map(|m| m.value()), tinted)?;
            let is_skinned = self.skin_of(node_index, primitive).is_some();
            let key = (!is_skinned && node.weights.is_none()).then_some((mesh_index, index));
            let mesh = match key.and_then(|key| self.meshes.get(&key)) {
                Some(shared) => shared.clone(),
                None => self.mesh(node_index, primitive, &appearance)?.map(Arc::new),
            };
            self.meshes.extend(key.map(|key| (key, mesh.clone())));
            let Some(mesh) = mesh else { continue };
            let to_world =
                if is_skinned { DAffine3::IDENTITY } else { self.hierarchy.to_world[node_index] };
            for instance in &instances {
                self.place(&name, &mesh, &appearance, to_world * *instance)?;
            }
        }
        Ok(())
    }

    fn place(
        &mut self,
        name: &str,
        mesh: &Arc<Mesh>,
        appearance: &Appearance,
        to_world: DAffine3,
    ) -> Result<()> {
        let at = &self.document.at;
        let (mesh, transform) = if !to_world.is_finite() || check_transform(to_world).is_ok() {
            (Arc::clone(mesh), to_world)
        } else if let Some(flat) = flattened(mesh, to_world) {
            (Arc::new(flat), DAffine3::IDENTITY)
        } else {
            self.importer.note(at, "nodes that are scaled to nothing are invisible");
            return Ok(());
        };
        let mut object = Object::new(name, Shape::Mesh(mesh), appearance.material.clone());
        object.transform = transform;
        object.emission.clone_from(&appearance.emission);
        object.interface = appearance.interface;
        self.importer.add_object(object, at)
    }

    /// The copies that `EXT_mesh_gpu_instancing` asks for, or else a single one.
    fn instances(&mut self, node: usize) -> Result<Vec<DAffine3>> {
        let (document, owner) = (self.document, format!("node {node}"));
        let extensions = document.root.nodes[node].extensions.as_ref().map(|e| &e.others);
        let extensions = Fields::new(extensions, &owner, &document.at);
        document.name_unknown_extensions(self.importer, extensions.keys());
        let attributes = extensions.child("EXT_mesh_gpu_instancing").child("attributes");
        for key in attributes
            .keys()
            .filter(|key| !["TRANSLATION", "ROTATION", "SCALE"].contains(&key.as_str()))
        {
            self.importer.unsupported(&document.at, format!("{key} of instances is ignored"));
        }
        let vectors =
            |key| attributes.index(key)?.map(|i| document.read(i, DVec3::from_array)).transpose();
        let (moves, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let turns = attributes
            .index("ROTATION")?
            .map(|i| document.read(i, DVec4::from_array))
            .transpose()?;
        let counts = [
            moves.as_ref().map(Vec::len),
            turns.as_ref().map(Vec::len),
            scales.as_ref().map(Vec::len),
        ];
        let count = counts.into_iter().flatten().next().unwrap_or(1);
        if counts.into_iter().flatten().any(|other| other != count) {
            return Err(attributes.must_be("attributes", "of one length"));
        }
        let instance = |i: usize| {
            compose(
                moves.as_ref().map_or(DVec3::ZERO, |moves| moves[i]),
                turns.as_ref().map_or(DVec4::W, |turns| turns[i]),
                scales.as_ref().map_or(DVec3::ONE, |scales| scales[i]),
            )
        };
        Ok((0..count).map(instance).collect())
    }
}

/// A mesh under a singular transform, if that leaves it a plane to lie in.
fn flattened(mesh: &Mesh, to_world: DAffine3) -> Option<Mesh> {
    let [x, y, z] = [to_world.x_axis, to_world.y_axis, to_world.z_axis];
    [x.cross(y), y.cross(z), z.cross(x)].into_iter().find(|area| *area != DVec3::ZERO)?;
    let mut flat = mesh.clone();
    (flat.normals, flat.tangents) = Default::default();
    flat.transform(to_world);
    Some(flat)
}
