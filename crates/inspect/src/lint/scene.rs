//! The objects of a scene in their places, and what lies along a line through them.

use std::sync::Arc;

use glam::DVec3;
use pathscope_render::introspect::{MaterialFacts, identity, unique_names};
use pathscope_render::{Bounds, Camera, Description, Object, Projection, Shape};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::placed_object::PlacedObject;
use super::shape::LintShape;
use super::shells::Shell;
use crate::box_tree::{BoxTree, grown, meet};

/// Of the second and later copies of meshes, about this many triangles are examined in all.
const COPY_BUDGET: usize = 250_000;

/// So many objects are asked whether they hold a point. Only in a stack or a heap are there more, and
/// giving up there adds a finding but never hides one.
const MOST_ASKED: usize = 64;

/// How far apart two surfaces can be through rounding alone, relative to their coordinates. Files
/// and the renderer keep vertices in single precision.
const ROUNDING: f64 = 3.0 * f32::EPSILON as f64;

pub(super) struct LintScene<'a> {
    pub objects: Vec<PlacedObject<'a>>,
    pub tree: BoxTree,
    /// Where the camera's view starts.
    pub eye: DVec3,
    pub camera: &'a Camera,
    pub extent: SceneExtent,
}

/// Where most of a scene is. A scene far from zero is rounded as if it were near it.
#[derive(Clone, Copy)]
pub(super) struct SceneExtent {
    pub center: DVec3,
    /// How far from that a typical object reaches.
    pub spread: f64,
}

impl SceneExtent {
    fn of(objects: &[PlacedObject<'_>]) -> Self {
        let boxes = objects.iter().map(|object| object.bounds).filter(|bounds| !bounds.is_empty());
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
        grown(bounds, self.rounding(bounds) + ROUNDING * bounds.size().length())
    }
}

impl<'a> LintScene<'a> {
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
        let make =
            |(_, &index): (_, &usize)| (index, Arc::new(LintShape::new(&objects[index].shape)));
        let shapes: FxHashMap<_, _> = firsts.par_iter().map(make).collect();
        let shape = |object: &Object| &shapes[&firsts[&key(&object.shape)]];
        let copied = objects.iter().enumerate().filter(|(index, _)| !shapes.contains_key(index));
        let stride =
            copied.map(|(_, it)| shape(it).mesh.triangles.len()).sum::<usize>() / COPY_BUDGET;

        let place = |(index, (object, name)): (usize, (&'a Object, String))| {
            let shape = Arc::clone(shape(object));
            let is_copy = !shapes.contains_key(&index);
            let (local, to_world) = (shape.tree.bounds(), object.transform);
            let corners = local.corners().map(|corner| to_world.transform_point3(corner));
            let mut placed = PlacedObject {
                index: index as u32,
                name,
                source: object,
                material: Arc::clone(&materials[&identity(&object.material)]),
                stride: if is_copy { 1 + stride.min(shape.mesh.triangles.len() / 16) } else { 1 },
                inverse: to_world.matrix3.inverse(),
                bounds: if local.is_empty() { local } else { Bounds::around(corners) },
                rooms: Vec::new(),
                shape,
            };
            placed.rooms = rooms(&placed, eye);
            placed
        };
        let named = objects.par_iter().zip(unique_names(names.cloned()));
        let objects: Vec<_> = named.enumerate().map(place).collect();
        let extent = SceneExtent::of(&objects);
        let tree = BoxTree::new(objects.iter().map(|object| extent.around(object.bounds)));
        Self { objects, tree, eye, camera, extent }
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

    /// The objects whose boxes meet the line from `from` to `from + step * far`.
    pub fn on_line(
        &self,
        from: DVec3,
        step: DVec3,
        far: f64,
    ) -> impl Iterator<Item = &PlacedObject<'a>> {
        self.tree.on_line(from, step, far).take(MOST_ASKED).map(|it| &self.objects[it as usize])
    }

    /// Whether a point is in or under an object, by the shells that pass a test.
    pub fn contains(&self, point: DVec3, counts: impl Fn(&PlacedObject<'_>, u32) -> bool) -> bool {
        // It meets no ordinary edge, and it leads out of water whether y or z is up.
        const UPWARDS: DVec3 = DVec3::new(0.137_1, 0.791_9, 0.595_3);
        let spot = Bounds::around([point]);
        let around = self.tree.meeting(spot).take(MOST_ASKED).map(|it| &self.objects[it as usize]);
        let above = self.on_line(point, UPWARDS, f64::INFINITY);
        // Only an open shell can be above a point that is outside its box.
        let above = above.filter(|it| it.shape.has_open_shells && !meet(&it.bounds, &spot));
        let mut asked = around.filter(|it| meet(&it.bounds, &spot)).chain(above);
        asked.any(|it| it.exits(point, UPWARDS, f64::INFINITY, |shell| counts(it, shell)) > 0)
    }
}

fn key(shape: &Shape) -> usize {
    match shape {
        Shape::Mesh(mesh) => Arc::as_ptr(mesh).addr(),
        Shape::Disk => 1,
        _ => 0,
    }
}

fn rooms(placed: &PlacedObject<'_>, eye: DVec3) -> Vec<u32> {
    if !meet(&placed.bounds, &Bounds::around([eye])) {
        return Vec::new();
    }
    let eye = placed.local(eye);
    let holds = |shell: &Shell| match placed.is_sphere() {
        true => eye.length() < 1.0,
        false => !shell.is_sheet() && placed.shape.surrounds(shell, eye),
    };
    (0..).zip(&placed.shape.topology.shells).filter(|(_, it)| holds(it)).map(|it| it.0).collect()
}
