//! A light as a scene describes it.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use pathscope_events::Rgb;

use super::environment::EnvironmentMap;
use super::infinite::InfiniteLight;
use super::punctual::{Beam, PunctualLight};
use crate::image::Image;
use crate::math::Frame;

/// A light that has no surface. A glowing object has an [`Emission`](crate::Emission) instead.
#[derive(Clone, Debug)]
pub struct Light(pub(super) Kind);

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Punctual(PunctualLight),
    Infinite(InfiniteLight),
}

impl Light {
    /// A point that sends this radiant intensity in all directions.
    pub fn point(position: DVec3, intensity: Rgb) -> Self {
        Self(Kind::Punctual(PunctualLight::new(position, intensity, None)))
    }

    /// A point that sends this radiant intensity along a beam.
    #[doc(hidden)]
    pub fn spot(position: DVec3, intensity: Rgb, beam: Beam) -> Self {
        Self(Kind::Punctual(PunctualLight::new(position, intensity, Some(beam))))
    }

    /// Parallel light that travels along `direction` and gives a surface facing it this irradiance.
    pub fn directional(direction: DVec3, irradiance: Rgb) -> Self {
        Self::sun(direction, irradiance, 0.0)
    }

    /// The same from a disk that is so many degrees across, up to 180. The camera does not see it.
    #[doc(hidden)]
    pub fn sun(direction: DVec3, irradiance: Rgb, diameter: f64) -> Self {
        let to_light = -direction.normalize_or(DVec3::NEG_Y);
        Self(Kind::Infinite(InfiniteLight::Directional { to_light, irradiance, diameter }))
    }

    /// The same radiance from all directions.
    pub fn sky(radiance: Rgb) -> Self {
        Self(Kind::Infinite(InfiniteLight::Sky(radiance)))
    }

    /// A latitude-longitude image times `scale`. Before `to_world` turns it, +y is up, the seam is
    /// at -z, columns go on towards +x, and the first and last rows are on the poles. Only the
    /// rotation and mirroring of `to_world` count.
    pub fn environment(image: Arc<Image>, scale: Rgb, to_world: DMat3) -> Self {
        let up = to_world.y_axis.normalize_or(DVec3::Y);
        let frame = Frame::with_tangent(up, to_world.z_axis);
        let turn = DMat3::from_cols(frame.y * to_world.determinant().signum(), up, frame.x);
        Self(Kind::Infinite(InfiniteLight::Environment(Arc::new(EnvironmentMap::new(
            image, scale, turn,
        )))))
    }

    /// The light as part of a model that is moved. Its brightness at the model's surfaces stays.
    #[must_use]
    pub fn transformed(&self, transform: DAffine3) -> Self {
        match &self.0 {
            Kind::Punctual(light) => Self(Kind::Punctual(light.transformed(transform))),
            Kind::Infinite(InfiniteLight::Directional { to_light, irradiance, diameter }) => {
                Self::sun(transform.transform_vector3(-*to_light), *irradiance, *diameter)
            }
            Kind::Infinite(InfiniteLight::Sky(_)) => self.clone(),
            Kind::Infinite(InfiniteLight::Environment(map)) => Self::environment(
                Arc::clone(&map.image),
                map.scale,
                transform.matrix3 * map.to_world,
            ),
        }
    }
}
