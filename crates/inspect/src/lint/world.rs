//! The objects of a scene in their places, and what lies along a line through them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use glam::DVec3;
use pathscope_render::introspect::{MaterialFacts, identity, unique_names};
use pathscope_render::{Bounds, Camera, Description, Object, Projection, Shape};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::body::Body;
use super::form::Form;
use super::shells::Shell;
use super::tree::{self, Tree};

/// Of the second and later copies of meshes, about this many triangles are examined in all.
const COPY_BUDGET: usize = 250_000;

/// How far apart two surfaces can be through rounding alone, relative to their coordinates. Files
/// and the renderer keep vertices in single precision.
const ROUNDING: f64 = 3.0 * f32::EPSILON as f64;

pub(super) struct World<'a> {
    pub bodies: Vec<Body<'a>>,
    pub tree: Tree,
    /// Where the camera's view starts.
    pub eye: DVec3,
    pub camera: &'a Camera,
    pub frame: Frame,
}

/// Where most of a scene is. A scene far from zero is rounded as if it were near it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    center: DVec3,
    spread: f64,
}

impl Frame {
    fn of(bodies: &[Body<'_>]) -> Self {
        let boxes = bodies.iter().map(|body| body.bounds).filter(|bounds| !bounds.is_empty());
        let median = |of: &dyn Fn(Bounds) -> f64| {
            let mut values: Vec<_> = boxes.clone().map(of).collect();
            values.sort_unstable_by(f64::total_cmp);
            values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
        };
        let center = DVec3::from([0, 1, 2].map(|axis| median(&|bounds| bounds.center()[axis])));
        Self { center, spread: median(&|it| it.center().distance(center) + it.size().length()) }
    }

    /// How far rounding may have moved the points of a box, along each axis.
    pub fn rounding(&self, bounds: Bounds) -> DVec3 {
        let reach = (bounds.min - self.center).abs().max((bounds.max - self.center).abs());
        let offset = self.center.abs();
        (reach + offset.min(DVec3::splat(self.spread))) * ROUNDING + offset * 8.0 * f64::EPSILON
    }

    /// A box with room for any rounding of what is in it.
    pub fn around(&self, bounds: Bounds) -> Bounds {
        if bounds.is_empty() {
            return bounds;
        }
        tree::grown(bounds, self.rounding(bounds) + ROUNDING * bounds.size().length())
    }
}

impl<'a> World<'a> {
    pub fn new(description: &'a Description) -> Self {
        let Description { camera, objects, lights, .. } = description;
        let eye = camera.to_world.transform_point3(DVec3::NEG_Z * camera.near);
        let names = objects.iter().map(|it| &it.name).chain(lights.iter().map(|it| &it.0));
        let (mut firsts, mut materials) = (FxHashMap::default(), FxHashMap::default());
        for (index, object) in objects.iter().enumerate() {
            firsts.entry(key(&object.shape)).or_insert(index);
            let facts = || Arc::new(MaterialFacts::of(&object.material));
            materials.entry(identity(&object.material)).or_insert_with(facts);
        }
        let make = |(_, &index): (_, &usize)| (index, Arc::new(Form::new(&objects[index].shape)));
        let forms: FxHashMap<_, _> = firsts.par_iter().map(make).collect();
        let form = |object: &Object| &forms[&firsts[&key(&object.shape)]];
        let copied = objects.iter().enumerate().filter(|(index, _)| !forms.contains_key(index));
        let stride =
            copied.map(|(_, it)| form(it).mesh.triangles.len()).sum::<usize>() / COPY_BUDGET;

        let body = |(index, (object, name)): (usize, (&'a Object, String))| {
            let form = Arc::clone(form(object));
            let is_copy = !forms.contains_key(&index);
            let (local, to_world) = (form.tree.bounds(), object.transform);
            let placed = local.corners().map(|corner| to_world.transform_point3(corner));
            let mut body = Body {
                index: index as u32,
                name,
                object,
                material: Arc::clone(&materials[&identity(&object.material)]),
                stride: if is_copy { 1 + stride.min(form.mesh.triangles.len() / 16) } else { 1 },
                inverse: to_world.matrix3.inverse(),
                bounds: if local.is_empty() { local } else { Bounds::around(placed) },
                rooms: Vec::new(),
                form,
            };
            body.rooms = rooms(&body, eye);
            body
        };
        let named = objects.par_iter().zip(unique_names(names.cloned()));
        let bodies: Vec<_> = named.enumerate().map(body).collect();
        let frame = Frame::of(&bodies);
        let tree = Tree::new(bodies.len(), |index| frame.around(bodies[index as usize].bounds));
        Self { bodies, tree, eye, camera, frame }
    }

    /// The area that a square picture takes in, as far from the camera as a point is.
    pub fn frame_area_at(&self, point: DVec3) -> f64 {
        let side = match self.camera.projection {
            Projection::Orthographic(length) => length * self.camera.to_world.y_axis.length(),
            Projection::Perspective(angle) => {
                2.0 * point.distance(self.eye) * libm::tan(0.5 * angle.to_radians())
            }
            _ => point.distance(self.eye),
        };
        side * side
    }

    /// For each body, how many more of its backs than of its fronts a line meets. Only the shells
    /// that pass the test count.
    pub fn exits(
        &self,
        (from, step, far): (DVec3, DVec3, f64),
        counts: impl Fn(&Body<'_>, u32) -> bool,
    ) -> impl Iterator<Item = (&Body<'a>, i32)> {
        let mut exits = BTreeMap::new();
        self.tree.search(
            |bounds| tree::is_on_line(bounds, from, step, far),
            |index| {
                let body = &self.bodies[index as usize];
                body.cross(from, step, far, |triangle, from_behind| {
                    if counts(body, body.shell_of(triangle)) {
                        *exits.entry(index).or_default() += if from_behind { 1 } else { -1 };
                    }
                });
                ControlFlow::Continue(())
            },
        );
        exits.into_iter().map(|(index, exits)| (&self.bodies[index as usize], exits))
    }

    /// The bodies that a point is in or under, by the shells that pass a test.
    pub fn containers(
        &self,
        point: DVec3,
        counts: impl Fn(&Body<'_>, u32) -> bool,
    ) -> impl Iterator<Item = &Body<'a>> {
        // It meets no ordinary edge, and it leads out of water whether y or z is up.
        const UPWARDS: DVec3 = DVec3::new(0.137_1, 0.791_9, 0.595_3);
        let exits = self.exits((point, UPWARDS, f64::INFINITY), counts);
        exits.filter(|(_, exits)| *exits > 0).map(|(body, _)| body)
    }
}

fn key(shape: &Shape) -> usize {
    match shape {
        Shape::Mesh(mesh) => Arc::as_ptr(mesh).addr(),
        Shape::Disk => 1,
        _ => 0,
    }
}

fn rooms(body: &Body<'_>, eye: DVec3) -> Vec<u32> {
    if !tree::meet(&body.bounds, &Bounds::around([eye])) {
        return Vec::new();
    }
    let eye = body.local(eye);
    let holds = |shell: &Shell| match body.is_sphere() {
        true => eye.length() < 1.0,
        false => !shell.is_sheet() && body.form.surrounds(shell, eye),
    };
    (0..).zip(&body.form.topology.shells).filter(|(_, it)| holds(it)).map(|it| it.0).collect()
}
