//! The objects of a node: one for each primitive and instance.

use std::sync::Arc;

use glam::{DAffine3, DVec3, DVec4};

use pathscope_render::{Mesh, Object, Shape, check_transform};

use super::compression::DRACO;
use super::hierarchy::compose;
use super::reader::{Reader, name};
use super::recipe::{Appearance, MeshRecipe};
use super::variant;
use crate::diagnostic::Result;

impl Reader<'_> {
    /// Counts the objects of all nodes before any is made.
    pub(super) fn check_object_count(&mut self) -> Result<()> {
        let mut count = 0usize;
        for &node in &self.hierarchy.shown {
            let Some(mesh) = self.hierarchy.nodes[node].index("mesh")? else { continue };
            let primitives = self.document.entry("mesh", mesh)?.list("primitives")?.len();
            count += primitives.max(1).saturating_mul(self.instances(node)?.len());
            self.importer.check_room(count, self.document.at)?;
        }
        Ok(())
    }

    pub(super) fn add_objects(&mut self, node_index: usize) -> Result<()> {
        let node = self.hierarchy.nodes[node_index];
        let Some(mesh_index) = node.index("mesh")? else { return Ok(()) };
        let source = self.document.entry("mesh", mesh_index)?;
        let name = name([node.name(), source.name()], "node", node_index);
        let instances = self.instances(node_index)?;
        let weights =
            node.number_list("weights")?.or(source.number_list("weights")?).unwrap_or_default();
        let keyed_weights = self.hierarchy.keyed.get(&(node_index, "weights"));
        let weights = keyed_weights.unwrap_or(&weights);
        for index in 0..source.list("primitives")?.len() {
            let primitive = source.entry("primitives", "primitive", index)?;
            let tinted = primitive.child("attributes").has("COLOR_0");
            primitive.child("extensions").ignore([DRACO]);
            let appearance =
                self.appearance(variant::material(primitive, self.variant)?, tinted)?;
            let recipe = MeshRecipe::new(primitive, weights, node.index("skin")?, &appearance)?;
            // A skinned primitive ignores its node's own transform.
            let to_world = if recipe.pose.is_skinned() {
                DAffine3::IDENTITY
            } else {
                self.hierarchy.to_world[node_index]
            };
            let is_deformed =
                recipe.pose.is_skinned() || node.has("weights") || keyed_weights.is_some();
            let key = (!is_deformed).then_some((mesh_index, index));
            let mesh = match key.and_then(|key| self.primitives.get(&key)) {
                Some(shared) => shared.clone(),
                None => self.mesh_for(recipe, &appearance, mesh_index)?,
            };
            self.primitives.extend(key.map(|key| (key, mesh.clone())));
            let Some(mesh) = mesh else { continue };
            for instance in &instances {
                self.place(&name, &mesh, &appearance, to_world * *instance)?;
            }
        }
        Ok(())
    }

    /// Reads a mesh only once, whichever primitives ask for it.
    fn mesh_for(
        &mut self,
        recipe: MeshRecipe,
        appearance: &Appearance,
        index: usize,
    ) -> Result<Option<Arc<Mesh>>> {
        Ok(match self.meshes.get(&recipe) {
            Some(Some(mesh)) if self.importer.may_copy(mesh, 1) => {
                Some(Arc::new(Mesh::clone(mesh)))
            }
            Some(shared) => shared.clone(),
            None => {
                let mesh = self.mesh(&recipe, appearance, index)?.map(Arc::new);
                self.meshes.entry(recipe).or_insert(mesh).clone()
            }
        })
    }

    fn place(
        &mut self,
        name: &str,
        mesh: &Arc<Mesh>,
        appearance: &Appearance,
        to_world: DAffine3,
    ) -> Result<()> {
        let at = self.document.at;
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
        object.is_back_culled = appearance.is_culled;
        self.importer.add_object(object, at)
    }

    /// The copies that `EXT_mesh_gpu_instancing` asks for, or else a single one.
    fn instances(&self, node: usize) -> Result<Vec<DAffine3>> {
        let document = self.document;
        let attributes =
            self.hierarchy.nodes[node].extension("EXT_mesh_gpu_instancing").child("attributes");
        let vectors = |key| {
            attributes.index(key)?.map(|i| document.read(Some(i), DVec3::from_array)).transpose()
        };
        let (moves, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let turns = attributes
            .index("ROTATION")?
            .map(|i| document.read(Some(i), DVec4::from_array))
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
