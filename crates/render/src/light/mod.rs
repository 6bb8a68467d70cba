//! Sources of light, and choosing among them.

mod environment;
mod facet;
mod punctual;
mod set;
pub(crate) mod survey;
mod tree;

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use pathscope_events::Rgb;

use environment::Environment;
use punctual::Punctual;
pub use punctual::{Beam, Falloff};
pub(crate) use set::{Incoming, Lights, Receiver};

use crate::geometry::Surface;
use crate::{Image, Texture};

/// A light that has no surface. A glowing object has an [`Emission`] instead.
#[derive(Clone, Debug)]
pub struct Light(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Punctual(Punctual),
    Distant(Distant),
}

#[derive(Clone, Debug)]
enum Distant {
    Directional { to_light: DVec3, irradiance: Rgb },
    Sky(Rgb),
    Environment(Arc<Environment>),
}

impl Light {
    /// A point that sends this radiant intensity in all directions.
    pub fn point(position: DVec3, intensity: Rgb) -> Self {
        Self(Kind::Punctual(Punctual::new(position, intensity, None)))
    }

    /// A point that sends this radiant intensity along a beam.
    #[doc(hidden)]
    pub fn spot(position: DVec3, intensity: Rgb, beam: Beam) -> Self {
        Self(Kind::Punctual(Punctual::new(position, intensity, Some(beam))))
    }

    /// Parallel light that travels along `direction` and gives a surface facing it this irradiance.
    pub fn directional(direction: DVec3, irradiance: Rgb) -> Self {
        let to_light = -direction.normalize_or(DVec3::NEG_Y);
        Self(Kind::Distant(Distant::Directional { to_light, irradiance }))
    }

    /// The same radiance from all directions.
    pub fn sky(radiance: Rgb) -> Self {
        Self(Kind::Distant(Distant::Sky(radiance)))
    }

    /// A latitude-longitude image times `scale`. Before `to_world` turns it, +y is up, the seam is
    /// at -z, columns go on towards +x, and the first and last rows are on the poles. Only the
    /// rotation and mirroring of `to_world` count.
    pub fn environment(image: Arc<Image>, scale: Rgb, to_world: DMat3) -> Self {
        let up = to_world.y_axis.normalize_or(DVec3::Y);
        let frame = crate::math::Frame::with_tangent(up, to_world.z_axis);
        let turn = DMat3::from_cols(frame.y * to_world.determinant().signum(), up, frame.x);
        Self(Kind::Distant(Distant::Environment(Arc::new(Environment::new(image, scale, turn)))))
    }

    /// The light as part of a model that is moved. Its brightness at the model's surfaces stays.
    #[must_use]
    pub fn transformed(&self, transform: DAffine3) -> Self {
        match &self.0 {
            Kind::Punctual(light) => Self(Kind::Punctual(light.transformed(transform))),
            Kind::Distant(Distant::Directional { to_light, irradiance }) => {
                Self::directional(transform.transform_vector3(-*to_light), *irradiance)
            }
            Kind::Distant(Distant::Sky(_)) => self.clone(),
            Kind::Distant(Distant::Environment(map)) => Self::environment(
                Arc::clone(&map.image),
                map.scale,
                transform.matrix3 * map.to_world,
            ),
        }
    }
}

/// The light that an object's surface gives off.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Emission {
    /// The radiance, the same in all directions.
    pub radiance: Texture,
    /// Whether the back glows too.
    pub two_sided: bool,
}

impl Emission {
    /// Light from the front alone.
    pub fn new(radiance: impl Into<Texture>) -> Self {
        Self { radiance: radiance.into(), two_sided: false }
    }

    #[inline]
    pub(crate) fn towards(&self, surface: &Surface<'_>, direction: DVec3) -> Rgb {
        if self.two_sided || surface.front_normal().dot(direction) > 0.0 {
            self.radiance.color(surface)
        } else {
            Rgb::ZERO
        }
    }
}
