//! Changing, adding and leaving out objects.

use std::collections::hash_map::Entry;

use glam::DAffine3;
use pathscope_render::introspect::identity;
use pathscope_render::{Bounds, Emission, Interface, Mesh, Object, Shape, check_transform};
use rustc_hash::FxHashMap;

use super::retain;
use crate::definition::covers;
use crate::diagnostic::Result;
use crate::images::Meaning;
use crate::mesh::fill_normals;
use crate::native::object::spread;
use crate::native::{Reader, matrix, mend, placement, point};
use crate::node::Node;

impl<'a> Reader<'a> {
    pub(super) fn edit_objects(&mut self, names: &[String]) -> Result<()> {
        let mut are_kept = vec![true; names.len()];
        for entry in self.section("objects")? {
            let node: &Node = entry.get()?;
            let is_new = node.peek("type").is_some();
            let mut objects = std::mem::take(&mut self.importer.description.objects);
            let mut chosen = Vec::new();
            for ((object, name), is_kept) in objects.iter_mut().zip(names).zip(&mut are_kept) {
                if covers(&entry.name, name) {
                    *is_kept = !is_new && node.or("enabled", *is_kept)?;
                    chosen.push(object);
                }
            }
            if !is_new && !chosen.is_empty() {
                entry.mark_used();
                self.edit_appearance(&mut chosen, node)?;
                place(&mut chosen, node)?;
                mend::apply(node, &mut chosen)?;
            }
            self.importer.description.objects = objects;
            if is_new {
                entry.mark_used();
                self.add_objects(&entry.name, node)?;
            }
        }
        retain(&mut self.importer.description.objects, &are_kept);
        Ok(())
    }

    fn edit_appearance(&mut self, objects: &mut [&mut Object], node: &'a Node) -> Result<()> {
        let radiance = self.texture(node, "emission", Meaning::Color)?;
        let (inside, outside) = (node.param("inside"), node.param("outside"));
        // Each old material is held, so that no new one can get its identity.
        let mut edited = FxHashMap::default();
        for object in objects.iter_mut() {
            if let Some(param) = node.param("material") {
                let old = object.material.clone();
                if let Entry::Vacant(entry) = edited.entry(identity(&old)) {
                    entry.insert((self.edited_material(&old, param)?, old.clone()));
                }
                object.material = edited[&identity(&old)].0.clone();
            }
            if let Some(radiance) = &radiance {
                object.emission.get_or_insert_with(|| Emission::new(0.0)).radiance =
                    radiance.clone();
            }
            if let Some(emission) = &mut object.emission {
                emission.two_sided = node.or("emit_both_sides", emission.two_sided)?;
                emission.profile = spread(node)?.unwrap_or(emission.profile);
            }
            if inside.or(outside).is_some() {
                let old = object
                    .interface
                    .unwrap_or(Interface { inside: None, outside: self.atmosphere });
                let (inside, outside) =
                    (self.medium(inside, old.inside)?, self.medium(outside, old.outside)?);
                object.interface = Some(Interface { inside, outside });
            }
            object.flipped = node.or("flip", object.flipped)?;
            object.is_hidden_from_camera =
                node.or("hide_from_camera", object.is_hidden_from_camera)?;
        }
        let has_mesh = objects.iter().any(|object| matches!(object.shape, Shape::Mesh(_)));
        if let Some(is_smooth) = has_mesh.then(|| node.get("smooth")).transpose()?.flatten() {
            mend::change_meshes(objects, |mesh, _| shaded(mesh.clone(), is_smooth));
        }
        Ok(())
    }
}

fn shaded(mut mesh: Mesh, is_smooth: bool) -> Mesh {
    if is_smooth {
        fill_normals(&mut mesh)
    } else {
        mesh.normals = Vec::new()
    }
    mesh
}

/// They are scaled and turned about the middle of their box, from where they are.
fn place(objects: &mut [&mut Object], node: &Node) -> Result<()> {
    let keys = ["scale", "rotate", "translate", "matrix", "center"];
    if keys.map(|key| node.param(key)).iter().all(Option::is_none) {
        return Ok(());
    }
    let middle = objects.iter().map(|it| it.bounds()).fold(Bounds::EMPTY, Bounds::union).center();
    let (matrix, center) =
        (matrix(node)?, DAffine3::from_translation(point(node, "center", middle)?));
    let about_middle = matrix.inverse() * placement(node)? * DAffine3::from_translation(-middle);
    for object in objects {
        object.transform = matrix * center * about_middle * object.transform;
        check_transform(object.transform).map_err(|cause| node.at.error(cause))?;
    }
    Ok(())
}
