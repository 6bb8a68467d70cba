//! A scene as its author, or an importer, puts it together.

use glam::{DAffine3, DVec3};
use pathscope_events::MediumId;

use crate::camera::Camera;
use crate::geometry::Shape;
use crate::light::{Emission, Light};
use crate::material::Material;
use crate::math::Bounds;
use crate::medium::Medium;

/// The parts of a scene. [`Scene::new`](crate::Scene::new) makes it ready to render.
///
/// Names need not be unique: repeats get `#2`, `#3` and so on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Description {
    /// The camera.
    pub camera: Camera,
    /// Everything that has a surface.
    pub objects: Vec<Object>,
    /// The lights that have no surface, with their names.
    pub lights: Vec<(String, Light)>,
    /// The media with their names, by [`MediumId`].
    pub media: Vec<(String, Medium)>,
}

impl Description {
    /// Adds a medium, and gives the id by which objects and the camera refer to it.
    pub fn add_medium(&mut self, name: impl Into<String>, medium: Medium) -> MediumId {
        self.media.push((name.into(), medium));
        MediumId(self.media.len() as u32 - 1)
    }
}

/// A shape with a material, placed in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// What events and findings call it.
    pub name: String,
    /// Its shape.
    pub shape: Shape,
    /// Where the shape goes. The outside stays the outside, even under a mirroring.
    pub transform: DAffine3,
    /// Whether front and back are swapped.
    pub flipped: bool,
    /// What its surface does with light.
    pub material: Material,
    /// The light that it gives off.
    pub emission: Option<Emission>,
    /// The media on its two sides. With `None`, a path keeps its medium when it meets the object.
    pub interface: Option<Interface>,
}

impl Object {
    /// An object that is not moved, gives off no light and bounds no medium.
    pub fn new(name: impl Into<String>, shape: impl Into<Shape>, material: Material) -> Self {
        Self {
            name: name.into(),
            shape: shape.into(),
            transform: DAffine3::IDENTITY,
            flipped: false,
            material,
            emission: None,
            interface: None,
        }
    }

    /// A sphere.
    pub fn sphere(name: impl Into<String>, center: DVec3, radius: f64, material: Material) -> Self {
        let transform =
            DAffine3::from_translation(center) * DAffine3::from_scale(DVec3::splat(radius));
        Self { transform, ..Self::new(name, Shape::Sphere, material) }
    }

    /// A box in the world that holds the object.
    #[doc(hidden)]
    pub fn bounds(&self) -> Bounds {
        let place = |point| self.transform.transform_point3(point);
        let cube = |extent: DVec3| {
            Bounds::around(Bounds { min: -extent, max: extent }.corners().map(place))
        };
        match &self.shape {
            Shape::Sphere => cube(DVec3::ONE),
            Shape::Disk => cube(DVec3::new(1.0, 1.0, 0.0)),
            Shape::Mesh(mesh) => Bounds::around(mesh.positions.iter().copied().map(place)),
        }
    }
}

/// The media on the two sides of a surface. `None` is vacuum.
///
/// A path that leaves the surface is in the medium of the side that it leaves on, by the geometric
/// normal. Nothing is toggled, so one missed crossing cannot spoil the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interface {
    /// Behind the surface.
    pub inside: Option<MediumId>,
    /// In front of it.
    pub outside: Option<MediumId>,
}
