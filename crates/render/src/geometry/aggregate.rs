//! All shapes of a scene under one tree. Building it decides which meshes are instanced.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pathscope_events::ObjectId;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::body::{Body, Form, Prototype};
use super::bvh::{Bvh, Item};
use super::mesh::Mesh;
use super::placement::Placement;
use super::quadric::Quadric;
use super::ray::Hit;
use super::shape::Shape;
use super::surface::SurfacePoint;
use super::triangles::Triangles;
use crate::description::Object;
use crate::math::Bounds;

/// A shared mesh is copied into the scene's tree, where rays are faster, while all its copies
/// together have at most this many triangles.
const MOST_COPIED_TRIANGLES: usize = 1024;

/// A shape and where it goes.
pub(crate) struct PlacedShape {
    pub shape: Shape,
    pub transform: DAffine3,
    pub flipped: bool,
}

/// All shapes of a scene, by object.
#[derive(Debug)]
pub(crate) struct Geometry {
    /// The point from which the tree's single-precision coordinates count.
    pub(super) origin: DVec3,
    pub(super) bodies: Vec<Body>,
    pub(super) bvh: Bvh,
    pub(super) stack_size: usize,
}

impl Geometry {
    /// The shapes must have been checked.
    pub fn new(shapes: Vec<PlacedShape>) -> Self {
        let mut meshes: FxHashMap<usize, (&Arc<Mesh>, usize)> = FxHashMap::default();
        for placed in &shapes {
            if let Shape::Mesh(mesh) = &placed.shape {
                meshes.entry(address(mesh)).or_insert((mesh, 0)).1 += 1;
            }
        }
        let prototypes: FxHashMap<_, _> = meshes
            .into_par_iter()
            .filter(|(_, (mesh, uses))| {
                *uses > 1 && uses * mesh.triangles.len() > MOST_COPIED_TRIANGLES
            })
            .map(|(key, (mesh, _))| (key, Arc::new(Prototype::new(Mesh::clone(mesh)))))
            .collect();
        let origin = choose_origin(&shapes);
        let bodies: Vec<_> =
            shapes.into_par_iter().map(|placed| place(placed, origin, &prototypes)).collect();

        let mut items = Vec::new();
        for (object, body) in (0..).zip(&bodies) {
            if let Form::Baked(triangles) = &body.form {
                items.reserve(triangles.mesh.triangles.len());
                items.extend(triangles.items(object));
            } else {
                let Bounds { min, max } = body.bounds();
                items.push(Item::whole(object, (min - origin).as_vec3(), (max - origin).as_vec3()));
            }
        }
        let bvh = Bvh::build(&mut items, &|object, primitive| {
            let baked = bodies[object as usize].triangles();
            baked.map(|(triangles, _)| triangles.stored_corners(primitive)).unwrap_or_default()
        });
        let deepest = prototypes.values().map(|prototype| prototype.bvh.stack_size()).max();
        Self { stack_size: bvh.stack_size() + deepest.unwrap_or(0), origin, bodies, bvh }
    }

    /// The same surfaces without some, and perhaps flipped or shaded anew, with no tree to build.
    /// Each shape comes with the index that it had, and with the object that it was.
    pub fn revised(&self, shapes: Vec<PlacedShape>, earlier: &[(usize, &Object)]) -> Self {
        let (mut ids, mut prototypes) = (vec![None; self.bodies.len()], FxHashMap::default());
        let mut bodies = Vec::new();
        for (placed, &(index, object)) in shapes.into_iter().zip(earlier) {
            let Body { form, normal_sign, smooth_sign } = &self.bodies[index];
            ids[index] = Some(bodies.len() as u32);
            bodies.push(match (&placed.shape, &object.shape) {
                (Shape::Mesh(mesh), Shape::Mesh(old)) if !Arc::ptr_eq(mesh, old) => {
                    if let Form::Instance(..) = form {
                        let make = || Arc::new(Prototype::new(Mesh::clone(mesh)));
                        prototypes.entry(address(mesh)).or_insert_with(make);
                        place(placed, self.origin, &prototypes)
                    } else {
                        place(placed, self.origin, &FxHashMap::default())
                    }
                }
                _ => {
                    let turn = if placed.flipped == object.flipped { 1.0 } else { -1.0 };
                    let (normal_sign, smooth_sign) = (normal_sign * turn, smooth_sign * turn);
                    Body { form: form.clone(), normal_sign, smooth_sign }
                }
            });
        }
        Self { bodies, bvh: self.bvh.renumbered(&ids), ..*self }
    }

    #[inline]
    pub fn body(&self, object: ObjectId) -> &Body {
        &self.bodies[object.0 as usize]
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    #[inline(always)]
    pub fn surface(&self, hit: &Hit) -> SurfacePoint<'_> {
        self.body(ObjectId(hit.object)).surface(ObjectId(hit.object), hit.primitive, hit.local)
    }

    /// How far short of a lamp's surface a shadow ray should end. It covers the rounding of
    /// single-precision vertices, so that a lamp flush with a ceiling is not hidden by it.
    #[inline]
    pub fn clearance(&self, lamp: &SurfacePoint<'_>) -> f64 {
        lamp.error
            + 2.0 * f64::from(f32::EPSILON) * (lamp.position - self.origin).abs().max_element()
    }
}

fn address(mesh: &Arc<Mesh>) -> usize {
    Arc::as_ptr(mesh).addr()
}

fn place(
    placed: PlacedShape,
    origin: DVec3,
    prototypes: &FxHashMap<usize, Arc<Prototype>>,
) -> Body {
    let PlacedShape { shape, transform, flipped } = placed;
    let smooth_sign = if flipped { -1.0 } else { 1.0 };
    let (form, winding) = match shape {
        Shape::Sphere => (Form::Quadric(Quadric::Sphere, Placement::new(transform)), 1.0),
        Shape::Disk => (Form::Quadric(Quadric::Disk, Placement::new(transform)), 1.0),
        Shape::Mesh(mesh) => {
            let form = if let Some(prototype) = prototypes.get(&address(&mesh)) {
                let to_world = transform * DAffine3::from_translation(prototype.triangles.origin);
                Form::Instance(Arc::clone(prototype), Placement::new(to_world))
            } else {
                Form::Baked(Arc::new(Triangles::new(Arc::unwrap_or_clone(mesh), transform, origin)))
            };
            // A mirroring reverses the winding, but the outside stays the outside.
            (form, transform.matrix3.determinant().signum())
        }
    };
    Body { form, normal_sign: smooth_sign * winding, smooth_sign }
}

/// A round point near most of the objects, from which single-precision coordinates count. It is
/// zero unless the scene is far from zero for its size. Medians keep a vast floor from moving it.
fn choose_origin(shapes: &[PlacedShape]) -> DVec3 {
    let few_points = |placed: &PlacedShape| match &placed.shape {
        Shape::Mesh(mesh) => {
            let step = mesh.positions.len() / 8 + 1;
            mesh.positions.iter().step_by(step).copied().collect()
        }
        _ => vec![DVec3::NEG_ONE, DVec3::ONE],
    };
    let points: Vec<DVec3> = shapes
        .iter()
        .flat_map(|placed| {
            few_points(placed).into_iter().map(|p| placed.transform.transform_point3(p))
        })
        .collect();
    let median = |of: &dyn Fn(&DVec3) -> f64| {
        let mut values: Vec<f64> = points.iter().map(of).collect();
        values.sort_unstable_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or(0.0)
    };
    let center = DVec3::from([0, 1, 2].map(|axis| median(&|point| point[axis])));
    let spread = median(&|point| point.distance(center));
    let grid = libm::exp2(libm::ceil(libm::log2(8.0 * spread)));
    if grid > 0.0 { (center / grid).round() * grid } else { center }
}
