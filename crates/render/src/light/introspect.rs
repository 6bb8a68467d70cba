//! What a light was given.

use std::sync::Arc;

use glam::{DMat3, DVec3};
use pathscope_events::Rgb;

use super::definition::{Kind, Light};
use super::infinite::InfiniteLight;
use super::punctual::Beam;
use crate::image::Image;

/// The arguments that made a light.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "they are those of the constructors of Light")]
pub enum LightParameters {
    Punctual { position: DVec3, intensity: Rgb, beam: Option<Beam> },
    Directional { direction: DVec3, irradiance: Rgb, diameter: f64 },
    Sky { radiance: Rgb },
    Environment { image: Arc<Image>, scale: Rgb, to_world: DMat3 },
}

impl LightParameters {
    /// Those of a light.
    pub fn of(light: &Light) -> Self {
        match &light.0 {
            Kind::Punctual(it) => {
                Self::Punctual { position: it.position, intensity: it.intensity, beam: it.beam() }
            }
            &Kind::Infinite(InfiniteLight::Directional { to_light, irradiance, diameter }) => {
                Self::Directional { direction: -to_light, irradiance, diameter }
            }
            &Kind::Infinite(InfiniteLight::Sky(radiance)) => Self::Sky { radiance },
            Kind::Infinite(InfiniteLight::Environment(map)) => Self::Environment {
                image: Arc::clone(&map.image),
                scale: map.scale,
                to_world: map.to_world,
            },
        }
    }
}

/// The name of the quantity that a light's brightness is given in, and its value. That of an
/// environment is the mean of its texels.
pub fn brightness(light: &Light) -> (&'static str, Rgb) {
    match &light.0 {
        Kind::Punctual(light) => ("intensity", light.intensity),
        Kind::Infinite(InfiniteLight::Directional { irradiance, .. }) => {
            ("irradiance", *irradiance)
        }
        Kind::Infinite(InfiniteLight::Sky(radiance)) => ("radiance", *radiance),
        Kind::Infinite(InfiniteLight::Environment(map)) => {
            ("radiance", map.image.mean().truncate() * map.scale)
        }
    }
}
