//! Decides which single-sided objects need their backs left out, once the camera is final.
//!
//! A ray sees what a viewer at its origin would, so it passes through a culled back. That costs
//! time, and is left out where no ray could meet a back.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use glam::DVec3;
use pathscope_render::introspect::MaterialFacts;
use pathscope_render::{Bounds, Description, Mesh, Object, Shape};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Open,
    Solid,
    /// Closed, with its faces turned inwards.
    Hull,
}

pub(crate) fn settle(description: &mut Description) {
    let (eye, mut forms) = (description.camera.to_world.translation, FxHashMap::default());
    for object in description.objects.iter_mut().filter(|it| it.is_back_culled) {
        let Shape::Mesh(mesh) = &object.shape else { continue };
        let eye = object.transform.inverse().transform_point3(eye);
        // The entry holds its mesh, so that no other can take its address.
        let &mut (_, form, Bounds { min, max }) =
            forms.entry(Arc::as_ptr(mesh)).or_insert_with(|| {
                (Arc::clone(mesh), form(mesh), Bounds::around(mesh.positions.iter().copied()))
            });
        if object.flipped || (min.cmple(eye) & eye.cmple(max)).all() {
            continue;
        }
        let MaterialFacts { has_holes, transmits, .. } = MaterialFacts::of(&object.material);
        match form {
            Form::Solid => object.is_back_culled = has_holes || transmits,
            Form::Hull => open_towards(object, eye),
            Form::Open => {}
        }
    }
}

/// An outline's hull, or a room that is seen from outside, would keep all light from what is in it.
/// Viewers cast no such shadow, so the faces that the camera does not see are taken away.
fn open_towards(object: &mut Object, eye: DVec3) {
    let Shape::Mesh(mesh) = &mut object.shape else { return };
    let Mesh { positions, triangles, .. } = Arc::make_mut(mesh);
    triangles.retain(|corners| {
        let [a, b, c] = corners.map(|index| positions[index as usize]);
        (b - a).cross(c - a).dot(eye - a) > 0.0
    });
}

fn form(mesh: &Mesh) -> Form {
    let origin = mesh.positions.first().copied().unwrap_or_default();
    // Each edge cancels the one that runs the other way. Seams repeat vertices, so they go by place.
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let places: Vec<u64> = mesh
        .positions
        .iter()
        .map(|it| hasher.hash_one((it + 0.0).to_array().map(f64::to_bits)))
        .collect();
    let (mut volume, mut edges) = (0.0, 0u64);
    for corners in &mesh.triangles {
        let [a, b, c] = corners.map(|index| mesh.positions[index as usize] - origin);
        volume += a.dot(b.cross(c));
        let [a, b, c] = corners.map(|index| places[index as usize]);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            edges = edges
                .wrapping_add(from.wrapping_mul(to.rotate_left(32)))
                .wrapping_sub(to.wrapping_mul(from.rotate_left(32)));
        }
    }
    match volume {
        _ if edges != 0 => Form::Open,
        0.0.. => Form::Solid,
        _ => Form::Hull,
    }
}
