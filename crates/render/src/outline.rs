//! The shapes of a built scene, for drawing it by other means.

use glam::{DAffine3, DVec3, Vec3};
use pathscope_events::ObjectId;

use crate::camera::Camera;
use crate::geometry::{Form, Quadric};
use crate::material::Material;
use crate::scene::Scene;

/// A shape in its own space.
#[derive(Clone, Copy, Debug)]
pub enum Figure<'a> {
    /// The sphere of radius 1 around zero.
    Sphere,
    /// The disk of radius 1 around zero, facing +z.
    Disk,
    /// Vertices, and triangles in the order of their primitive numbers. Instances share them.
    Mesh(&'a [Vec3], &'a [[u32; 3]]),
}

/// An object as the renderer holds it.
#[derive(Clone, Copy, Debug)]
pub struct Outline<'a> {
    /// Its shape.
    pub figure: Figure<'a>,
    /// Where that goes.
    pub to_world: DAffine3,
    /// Its material.
    pub material: &'a Material,
}

impl<'a> Outline<'a> {
    /// That of an object which the scene has.
    pub fn of(scene: &'a Scene, object: ObjectId) -> Self {
        let body = &scene.geometry.bodies()[object.0 as usize];
        let (figure, to_world) = match &body.form {
            Form::Quadric(Quadric::Sphere, placement) => (Figure::Sphere, placement.to_world),
            Form::Quadric(Quadric::Disk, placement) => (Figure::Disk, placement.to_world),
            Form::Baked(own) => (
                Figure::Mesh(&own.positions, &own.mesh.triangles),
                DAffine3::from_translation(own.origin),
            ),
            Form::Instance(shared, placement) => (
                Figure::Mesh(&shared.triangles.positions, &shared.triangles.mesh.triangles),
                placement.to_world,
            ),
        };
        Self { figure, to_world, material: scene.material(object) }
    }

    /// A triangle's corners in the world, if there is such a triangle.
    pub fn corners(&self, primitive: u32) -> Option<[DVec3; 3]> {
        let Figure::Mesh(positions, triangles) = self.figure else { return None };
        let place = |i: u32| self.to_world.transform_point3(positions[i as usize].as_dvec3());
        Some(triangles.get(primitive as usize)?.map(place))
    }
}

/// A scene's camera.
pub fn camera(scene: &Scene) -> &Camera {
    &scene.camera
}
