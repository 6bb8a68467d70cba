//! What the scenes of several parts have in common.

use glam::{DVec3, dvec2, dvec3};

use crate::scene::Material::{self, Diffuse, Lamp};
use crate::scene::{Camera, Object, Rgb, Scene, Sky};
use crate::shapes::Shapes;

pub const BLACK: Material = Diffuse(Rgb::ZERO);
/// It has three albedos, so that a mistake which goes with the albedo shows as a tint.
pub const CLAY: Material = Diffuse(dvec3(0.8, 0.5, 0.25));
pub const PALE: Material = Diffuse(Rgb::splat(0.8));
/// Dim enough that pi times its light is not clipped.
pub const FURNACE: Sky = Sky::even(0.35);
/// Its colour tells the y of the direction that light came from.
pub const SLOPED: Sky = Sky { down: dvec3(0.02, 0.62, 0.2), up: dvec3(0.62, 0.02, 0.4) };

/// Something small that is out of view, for the renderers that cannot take an empty scene.
pub fn aside(shapes: Shapes) -> Object {
    shapes.patch(dvec3(30.0, 0.0, 4.0), DVec3::X, 0.1).of(BLACK)
}

/// A lamp that faces the camera, with its centre and its radius in pixels.
pub fn marker(
    shapes: Shapes,
    camera: &Camera,
    [x, y, radius]: [f64; 3],
    depth: f64,
    color: Rgb,
) -> Object {
    let (center, radius) =
        (camera.point_at(dvec2(x, y), depth), radius * depth * camera.pixel_size());
    shapes.patch(center, camera.eye - center, radius).of(Lamp(color))
}

/// A floor from straight above. Nothing that is higher than 1.2 is in view.
pub fn floor_under(
    shapes: Shapes,
    floor: Material,
    things: impl IntoIterator<Item = Object>,
) -> Scene {
    let camera = Camera::new(dvec3(0.0, 1.2, 0.0), DVec3::ZERO, 90.0).with_up(-DVec3::Z);
    Scene::new(
        camera,
        [shapes.panel(DVec3::ZERO, DVec3::Y, 4.0).of(floor)].into_iter().chain(things),
    )
}

/// A lamp that gives a white surface at the origin, which faces it, about this radiance. About one
/// scatter in a thousand hits it.
pub fn small_lamp(shapes: Shapes, center: DVec3, normal: DVec3, light: Rgb) -> Object {
    const SINE: f64 = 0.033;
    shapes.patch(center, normal, SINE * center.length()).of(Lamp(light / (SINE * SINE)))
}
