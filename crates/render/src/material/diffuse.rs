//! A matte surface, which may also let light through diffusely.
//!
//! ```text
//! f = reflectance / pi      for light on the viewer's side
//! f = transmittance / pi    for light from behind
//! ```
//!
//! Both parameters are colours whose sum should stay at or below 1. A side is chosen in proportion to
//! them, and a direction by the cosine.
//!
//! Source: Lambert's law.

use std::f64::consts::FRAC_1_PI;

use glam::DVec3;
use pathscope_events::{Lobe, Rgb};

use super::bxdf::{BsdfSample, Bxdf, LobeEval, Lobes, flip};
use crate::geometry::SurfacePoint;
use crate::sampling::warp;
use crate::texture::Texture;

/// A Lambertian surface. Without transmittance it is black from behind.
#[derive(Clone, Debug)]
pub struct Diffuse {
    /// The share of the light that is reflected.
    pub reflectance: Texture,
    /// The share that goes through, as with paper or a leaf.
    pub transmittance: Option<Texture>,
}

impl Diffuse {
    #[inline(always)]
    pub(super) fn at(&self, surface: &SurfacePoint<'_>) -> DiffuseBxdf {
        let reflectance = self.reflectance.color(surface);
        let Some(transmittance) = &self.transmittance else {
            return DiffuseBxdf { reflectance, transmittance: Rgb::ZERO, through: 0.0 };
        };
        let transmittance = transmittance.color(surface);
        let total = (reflectance + transmittance).element_sum().max(f64::MIN_POSITIVE);
        DiffuseBxdf { reflectance, transmittance, through: transmittance.element_sum() / total }
    }
}

pub(super) struct DiffuseBxdf {
    reflectance: Rgb,
    transmittance: Rgb,
    /// The chance of sampling the far side.
    through: f64,
}

impl Bxdf for DiffuseBxdf {
    #[inline(always)]
    fn evaluate(&self, _: DVec3, to_light: DVec3) -> Lobes {
        Lobes::diffuse(if to_light.z > 0.0 {
            LobeEval::lambertian(self.reflectance, 1.0 - self.through, to_light)
        } else {
            LobeEval::lambertian(self.transmittance, self.through, to_light)
        })
    }

    #[inline(always)]
    fn sample(&self, _: DVec3, random: DVec3) -> Option<BsdfSample> {
        let above = warp::cosine_hemisphere(random.truncate());
        let (direction, color, chance) = if random.z < self.through {
            (flip(above), self.transmittance, self.through)
        } else {
            (above, self.reflectance, 1.0 - self.through)
        };
        let (weight, pdf) = (color * (1.0 / chance), chance * above.z * FRAC_1_PI);
        Some(BsdfSample { direction, lobe: Lobe::Diffuse, weight, pdf, eta: 1.0, guide_ratio: 1.0 })
    }

    fn chooses_lobe(&self) -> bool {
        self.through > 0.0
    }

    fn diffuse_chance(&self) -> f64 {
        1.0 - self.through
    }

    fn albedo(&self) -> Rgb {
        self.reflectance + self.transmittance
    }
}
