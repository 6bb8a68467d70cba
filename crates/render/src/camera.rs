//! Cameras, and the rays that they make.

use glam::{DAffine3, DMat3, DVec2, DVec3, DVec4};
use pathscope_events::MediumId;

use crate::geometry::{Ray, check_transform};
use crate::lanes::{Float, Lanes, Scalar, Vec3};
use crate::sampling::warp;

/// A camera. In its own space it looks along -z, with +x to the right and +y up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is and where it looks. It may mirror.
    pub to_world: DAffine3,
    /// How it sees.
    pub projection: Projection,
    /// The extent of the picture that the projection's angle or size applies to.
    pub fit: Fit,
    /// The radius of the lens. 0 is a pinhole.
    pub aperture: f64,
    /// The distance of the plane that is in focus.
    pub focus_distance: f64,
    /// Moves the view right and down, in widths and heights of the picture.
    pub shift: DVec2,
    /// Nothing nearer than this plane is seen.
    pub near: f64,
    /// Nothing beyond this plane is seen directly.
    pub far: f64,
    /// The medium around the camera. `None` is vacuum.
    pub medium: Option<MediumId>,
}

/// How a camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Projection {
    /// From a point, with this full angle of view in degrees.
    Perspective(f64),
    /// Along parallel rays, over this full length.
    Orthographic(f64),
}

/// An extent of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// Its width.
    Width,
    /// Its height.
    Height,
    /// Its diagonal.
    Diagonal,
    /// The shorter of its sides.
    Shorter,
    /// The longer of its sides.
    Longer,
}

impl Default for Camera {
    /// A pinhole at zero, with 40 degrees of view from top to bottom.
    fn default() -> Self {
        Self {
            to_world: DAffine3::IDENTITY,
            projection: Projection::Perspective(40.0),
            fit: Fit::Height,
            aperture: 0.0,
            focus_distance: 1.0,
            shift: DVec2::ZERO,
            near: 0.0,
            far: f64::INFINITY,
            medium: None,
        }
    }
}

impl Camera {
    /// The default camera, moved to look at a target and focused on it. Gives `None` if the target
    /// is at the camera, or straight along `up`.
    pub fn looking_at(position: DVec3, target: DVec3, up: DVec3) -> Option<Self> {
        let back = (position - target).try_normalize()?;
        let right = up.cross(back).try_normalize()?;
        let axes = DMat3::from_cols(right, back.cross(right), back);
        let to_world = DAffine3::from_mat3_translation(axes, position);
        Some(Self { to_world, focus_distance: position.distance(target), ..Self::default() })
    }

    /// Says what makes the camera unusable, if anything does.
    pub fn check(&self) -> Result<(), String> {
        let problem = match self.projection {
            Projection::Perspective(angle) if !(angle > 0.0 && angle < 180.0) => {
                "the field of view must be between 0 and 180 degrees"
            }
            Projection::Orthographic(size) if !(size > 0.0 && size.is_finite()) => {
                "the size of the view must be above 0"
            }
            _ if !(self.near >= 0.0 && self.near < self.far) => {
                "the near plane must be at 0 or beyond, and before the far plane"
            }
            _ if self.aperture != 0.0 && !(self.aperture > 0.0 && self.focus_distance > 0.0) => {
                "the aperture and the focus distance must be above 0"
            }
            _ => return check_transform(self.to_world),
        };
        Err(problem.into())
    }
}

/// A camera with a film of a known size.
#[derive(Debug)]
pub(crate) struct CameraView {
    camera: Camera,
    /// The size of a pixel on the plane at distance 1, with y running down.
    pixel: DVec2,
    /// The top left corner on that plane.
    corner: DVec2,
}

impl CameraView {
    pub fn new(camera: &Camera, width: u32, height: u32) -> Self {
        let size = DVec2::new(width.into(), height.into());
        let extent = match camera.projection {
            Projection::Perspective(degrees) => 2.0 * libm::tan(0.5 * degrees.to_radians()),
            Projection::Orthographic(length) => length,
        };
        let pixels = match camera.fit {
            Fit::Width => size.x,
            Fit::Height => size.y,
            Fit::Diagonal => size.length(),
            Fit::Shorter => size.min_element(),
            Fit::Longer => size.max_element(),
        };
        let pixel = DVec2::new(1.0, -1.0) * (extent / pixels);
        Self { camera: camera.clone(), pixel, corner: (camera.shift - 0.5) * size * pixel }
    }

    /// The point of the film that shows a point of the world, unless that is clipped.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let Camera { to_world, projection, near, far, .. } = &self.camera;
        let local = to_world.matrix3.inverse() * (point - to_world.translation);
        let on_plane = match projection {
            Projection::Perspective(_) => local.truncate() / -local.z,
            Projection::Orthographic(_) => local.truncate(),
        };
        (-local.z > *near && -local.z < *far).then(|| (on_plane - self.corner) / self.pixel)
    }

    /// The view whose film is moved right and down by some pixels.
    pub fn moved(self, offset: DVec2) -> Self {
        Self { corner: self.corner + offset * self.pixel, ..self }
    }

    /// From the world to `(x w, y w, depth, w)`, where `x` and `y` are on the film. Along a straight
    /// line these change linearly, even behind the camera.
    pub fn projection(&self) -> impl Fn(DVec3) -> DVec4 + use<> {
        let (to_world, corner, pixel) = (self.camera.to_world, self.corner, self.pixel);
        let inverse = to_world.matrix3.inverse();
        let is_parallel = matches!(self.camera.projection, Projection::Orthographic(_));
        move |point| {
            let local = inverse * (point - to_world.translation);
            let w = if is_parallel { 1.0 } else { -local.z };
            ((local.truncate() - corner * w) / pixel).extend(-local.z).extend(w)
        }
    }

    /// The width of a pixel where `w` is 1.
    pub fn pixel_width(&self) -> f64 {
        self.pixel.x
    }

    pub fn has_lens(&self) -> bool {
        self.camera.aperture > 0.0
    }

    /// The ray through a point of the film, in pixels from the top left, and how far it may go.
    pub fn ray(&self, film: DVec2) -> (Ray, f64) {
        let ([origin, direction], far) = self.rays::<Scalar>([film.x.into(), film.y.into()], None);
        (Ray { origin: origin.get(0), direction: direction.get(0) }, far.get(0))
    }

    /// The same in each lane, as an origin and a direction, through a random point of the lens.
    #[inline(always)]
    pub fn rays<L: Lanes>(
        &self,
        [x, y]: [Float<L>; 2],
        lens: Option<[Float<L>; 2]>,
    ) -> ([Vec3<L>; 2], Float<L>) {
        let Camera { to_world, projection, aperture, focus_distance, near, far, .. } = &self.camera;
        let [right, up, back] =
            [to_world.x_axis.into(), to_world.y_axis.into(), Vec3::from(to_world.z_axis)];
        let on_plane =
            right * (self.corner.x + x * self.pixel.x) + up * (self.corner.y + y * self.pixel.y);
        // One step is one unit of depth.
        let (mut start, mut step) = match projection {
            Projection::Perspective(_) => (Vec3::default(), on_plane - back),
            Projection::Orthographic(_) => (on_plane, -back),
        };
        if let Some(random) = lens {
            let on_disk = warp::by_cosine(random);
            let on_lens = right * (on_disk.x * *aperture) + up * (on_disk.y * *aperture);
            (start, step) = (start + on_lens, step - on_lens / Float::from(*focus_distance));
        }
        let (origin, length) =
            (start + Vec3::from(to_world.translation) + step * Float::from(*near), step.length());
        ([origin, step * (1.0 / length)], (far - near) * length)
    }
}
