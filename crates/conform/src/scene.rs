//! A test's scene, with what the plain format can say.

use glam::{DVec2, DVec3, dvec3};

use crate::picture::{HEIGHT, WIDTH};

pub(crate) type Rgb = DVec3;
pub(crate) type Triangle = [DVec3; 3];

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub camera: Camera,
    pub samples: u32,
    pub sky: Option<Sky>,
    pub objects: Vec<Object>,
    pub point_light: Option<PointLight>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub eye: DVec3,
    pub target: DVec3,
    pub up: DVec3,
    /// The full vertical angle, in degrees.
    pub fov: f64,
    pub lens: Option<Lens>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub radius: f64,
    pub focus: f64,
}

/// Linear in a direction's y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sky {
    pub down: Rgb,
    pub up: Rgb,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PointLight {
    pub position: DVec3,
    pub intensity: Rgb,
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub shape: Shape,
    pub material: Material,
    /// The index of the fog that it lies in.
    pub within: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Sphere {
        center: DVec3,
        radius: f64,
    },
    /// It has no normals, or some for each triangle.
    Mesh {
        triangles: Vec<Triangle>,
        normals: Vec<Triangle>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Material {
    Diffuse(Rgb),
    Lamp(Rgb),
    Mirror(Rgb),
    Glass(f64),
    /// Its reflectance, and GGX's alpha.
    Metal(Rgb, f64),
    /// The share of the first, and the two.
    Mix(f64, Box<[Material; 2]>),
    /// An invisible surface around a homogeneous medium.
    Fog {
        density: f64,
        albedo: Rgb,
        g: f64,
    },
}

impl Scene {
    pub fn new(camera: Camera, objects: impl IntoIterator<Item = Object>) -> Self {
        let objects = Vec::from_iter(objects);
        Self { camera, samples: 64, sky: None, objects, point_light: None }
    }

    pub fn under(self, sky: Sky) -> Self {
        Self { sky: Some(sky), ..self }
    }

    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    pub fn has(&self, is_it: impl Fn(&Material) -> bool) -> bool {
        self.objects.iter().any(|object| match &object.material {
            Material::Mix(_, parts) if parts.iter().any(&is_it) => true,
            material => is_it(material),
        })
    }

    /// Changes each material, and each part of a mix.
    pub fn with_materials(mut self, change: impl Fn(&mut Material)) -> Self {
        for object in &mut self.objects {
            match &mut object.material {
                Material::Mix(_, parts) => parts.iter_mut().for_each(&change),
                material => change(material),
            }
        }
        self
    }

    /// The same picture at another scale and place, unless it has a lens, fog or a point light.
    pub fn moved(mut self, scale: f64, shift: DVec3) -> Self {
        let place = |point: &mut DVec3| *point = *point * scale + shift;
        [&mut self.camera.eye, &mut self.camera.target].into_iter().for_each(place);
        for object in &mut self.objects {
            match &mut object.shape {
                Shape::Sphere { center, radius } => {
                    place(center);
                    *radius *= scale;
                }
                Shape::Mesh { triangles, .. } => triangles.iter_mut().flatten().for_each(place),
            }
        }
        self
    }
}

impl Camera {
    pub fn new(eye: DVec3, target: DVec3, fov: f64) -> Self {
        Self { eye, target, up: DVec3::Y, fov, lens: None }
    }

    /// From 4 along z, where a pixel at the origin is 0.06 wide.
    pub fn front() -> Self {
        Self::new(dvec3(0.0, 0.0, 4.0), DVec3::ZERO, 40.0)
    }

    pub fn with_up(self, up: DVec3) -> Self {
        Self { up, ..self }
    }

    /// Right, up and forward.
    pub fn axes(&self) -> [DVec3; 3] {
        let forward = (self.target - self.eye).normalize();
        let right = forward.cross(self.up).normalize();
        [right, right.cross(forward), forward]
    }

    /// A pixel's side, at a distance of 1.
    pub fn pixel_size(&self) -> f64 {
        2.0 * (self.fov / 2.0).to_radians().tan() / HEIGHT as f64
    }

    /// What a point of the film shows at this depth. The film is in pixels from its top left corner.
    pub fn point_at(&self, film: DVec2, depth: f64) -> DVec3 {
        let [right, up, forward] = self.axes();
        let offset = (film - DVec2::new(WIDTH as f64, HEIGHT as f64) / 2.0) * self.pixel_size();
        self.eye + (forward + right * offset.x - up * offset.y) * depth
    }

    /// Clipping planes that cut nothing, for the formats that have them.
    pub fn clip_range(&self) -> [f64; 2] {
        [1e-3, 1e4].map(|factor| factor * self.eye.distance(self.target))
    }
}

impl Sky {
    pub const fn even(radiance: f64) -> Self {
        Self { down: Rgb::splat(radiance), up: Rgb::splat(radiance) }
    }

    pub fn is_even(&self) -> bool {
        self.down == self.up
    }

    /// Towards a direction with this y, or the mean over directions whose mean y is this.
    pub fn radiance(&self, y: f64) -> Rgb {
        self.down.lerp(self.up, 0.5 + 0.5 * y)
    }
}

impl Shape {
    pub fn of(self, material: Material) -> Object {
        Object { shape: self, material, within: None }
    }
}
