//! Lights that are infinitely far away: suns, skies and environment maps.

use std::f64::consts::FRAC_1_PI;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use pathscope_events::{LightId, Rgb};

use super::environment::EnvironmentMap;
use super::sample::LiSample;
use crate::math::Frame;
use crate::sampling::warp;

#[derive(Clone, Debug)]
pub(super) enum InfiniteLight {
    Directional { to_light: DVec3, irradiance: Rgb },
    Sky(Rgb),
    Environment(Arc<EnvironmentMap>),
}

impl InfiniteLight {
    pub fn is_black(&self) -> bool {
        match self {
            Self::Directional { irradiance: color, .. } | Self::Sky(color) => *color == Rgb::ZERO,
            Self::Environment(environment) => environment.is_black(),
        }
    }

    #[inline]
    pub fn sample(&self, light: LightId, normal: Option<DVec3>, random: DVec2) -> Option<LiSample> {
        let (direction, (radiance, pdf)) = match self {
            Self::Directional { to_light, irradiance } => (*to_light, (*irradiance, 1.0)),
            Self::Sky(radiance) => {
                let direction = match normal {
                    Some(normal) => Frame::around(normal).world(warp::cosine_hemisphere(random)),
                    None => warp::sphere(random),
                };
                (direction, (*radiance, sky_pdf(direction, normal)))
            }
            Self::Environment(environment) => environment.sample(normal, random)?,
        };
        let is_delta = matches!(self, Self::Directional { .. });
        Some(LiSample { light, direction, target: None, radiance, pdf, is_delta })
    }
}

/// A constant sky is sampled by the cosine, so that it lights an open matte surface with no noise.
#[inline]
pub(super) fn sky_pdf(direction: DVec3, normal: Option<DVec3>) -> f64 {
    normal.map_or(warp::SPHERE_PDF, |normal| normal.dot(direction).max(0.0) * FRAC_1_PI)
}
