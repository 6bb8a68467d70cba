//! A scene as its author, or an importer, puts it together.

use std::sync::Arc;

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

    /// For each object, the index of the one that it was in an earlier version of the scene. There
    /// are none if a surface was added or moved.
    #[doc(hidden)]
    pub fn objects_kept_from(&self, earlier: &Self) -> Option<Vec<usize>> {
        let mut rest = earlier.objects.iter().enumerate();
        let find = |object: &Object| {
            Some(rest.find(|(_, it)| it.name == object.name && it.has_surface_of(object))?.0)
        };
        self.objects.iter().map(find).collect()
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
    /// Where clear solids overlap, the one with the highest priority fills the space. While all have
    /// 0, each surface is taken as it stands.
    pub priority: u32,
    /// Whether rays that come straight from the camera pass through it. All others find it.
    pub is_hidden_from_camera: bool,
    /// Whether rays that meet its back pass through, as in a rasteriser.
    pub is_back_culled: bool,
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
            priority: 0,
            is_hidden_from_camera: false,
            is_back_culled: false,
        }
    }

    /// A sphere.
    pub fn sphere(name: impl Into<String>, center: DVec3, radius: f64, material: Material) -> Self {
        let transform =
            DAffine3::from_translation(center) * DAffine3::from_scale(DVec3::splat(radius));
        Self { transform, ..Self::new(name, Shape::Sphere, material) }
    }

    /// Whether the two have the same surface in the same place, however it is shaded.
    pub(crate) fn has_surface_of(&self, other: &Self) -> bool {
        self.transform == other.transform
            && match (&self.shape, &other.shape) {
                (Shape::Sphere, Shape::Sphere) | (Shape::Disk, Shape::Disk) => true,
                (Shape::Mesh(a), Shape::Mesh(b)) => {
                    Arc::ptr_eq(a, b) || (a.positions == b.positions && a.triangles == b.triangles)
                }
                _ => false,
            }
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
