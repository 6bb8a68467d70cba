//! What a light was given.

use pathscope_events::Rgb;

use super::definition::{Kind, Light};
use super::infinite::InfiniteLight;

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
