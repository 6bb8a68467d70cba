//! The keys of an object that act once it is in its place.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use pathscope_render::{Mesh, Object, Shape};
use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::mesh::mend::{inflated, with_holes_filled};
use crate::node::Node;

pub(super) fn apply(node: &Node, objects: &mut [&mut Object]) -> Result<()> {
    if let Some(priority) = node.get("priority")? {
        objects.iter_mut().for_each(|object| object.priority = priority);
    }
    if node.or("fill_holes", false)? {
        change_meshes(objects, |mesh, _| with_holes_filled(mesh));
    }
    if let Some(length) = node.get::<f64>("inflate")? {
        let outwards = |object: &Object| if object.flipped { -length } else { length };
        change_meshes(objects, |mesh, it| inflated(mesh, it.transform, outwards(it)));
        for object in objects {
            let (DMat3 { x_axis, y_axis, z_axis }, length) =
                (object.transform.matrix3, outwards(object));
            let radii = DVec3::from([x_axis, y_axis, z_axis].map(DVec3::length));
            object.transform = match object.shape {
                Shape::Sphere => object.transform * DAffine3::from_scale(1.0 + length / radii),
                Shape::Disk => {
                    object.transform * DAffine3::from_translation(DVec3::Z * length / radii.z)
                }
                _ => object.transform,
            };
        }
    }
    Ok(())
}

/// Objects that share a mesh go on sharing it, as the first of them has it changed.
pub(super) fn change_meshes(objects: &mut [&mut Object], change: impl Fn(&Mesh, &Object) -> Mesh) {
    // Each old mesh is held, so that no new one can get its address.
    let mut changed = FxHashMap::default();
    for object in objects {
        if let Shape::Mesh(mesh) = &object.shape {
            let make = || (Arc::clone(mesh), Arc::new(change(mesh, object)));
            let (_, new) = changed.entry(Arc::as_ptr(mesh)).or_insert_with(make);
            object.shape = Shape::Mesh(Arc::clone(new));
        }
    }
}
