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

use pathscope_events::Rgb;

use super::bxdf::{Bxdf, Choices, LobeValue, LobeValues, Proposal, flip};
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, Mask, Vec3};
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

#[derive(Default)]
pub(super) struct DiffuseBxdf<L: Lanes> {
    reflectance: Color<L>,
    transmittance: Color<L>,
    /// The chance of sampling the far side.
    through: Float<L>,
}

impl<L: Lanes> DiffuseBxdf<L> {
    #[inline(always)]
    pub fn load(&mut self, lane: usize, material: &Diffuse, surface: &SurfacePoint<'_>) {
        let (reflectance, mut transmittance, mut through) =
            (material.reflectance.color(surface), Rgb::ZERO, 0.0);
        if let Some(texture) = &material.transmittance {
            transmittance = texture.color(surface);
            through = transmittance.element_sum()
                / (reflectance + transmittance).element_sum().max(f64::MIN_POSITIVE);
        }
        self.reflectance.set(lane, reflectance);
        self.transmittance.set(lane, transmittance);
        self.through.set(lane, through);
    }
}

impl<L: Lanes> Bxdf<L> for DiffuseBxdf<L> {
    #[inline(always)]
    fn prepare(&mut self, _: Mask<L>, _: Float<L>) -> Choices<L> {
        Choices { diffuse: 1.0 - self.through, ..Choices::default() }
    }

    #[inline(always)]
    fn evaluate(&self, _: Mask<L>, _: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let is_above = to_light.z.gt(0.0);
        let color = is_above.select(self.reflectance, self.transmittance);
        let chance = is_above.select(1.0 - self.through, self.through);
        LobeValues {
            diffuse: LobeValue::lambertian(color, chance, to_light),
            ..LobeValues::default()
        }
    }

    #[inline(always)]
    fn propose(&self, _: Mask<L>, _: Vec3<L>, random: Vec3<L>) -> Proposal<L> {
        let direction = flip(warp::by_cosine([random.x, random.y]));
        Proposal { is_diffuse: Mask::ALL, ..Proposal::glossy((direction, Mask::ALL)) }
    }

    #[inline(always)]
    fn albedo(&self) -> Color<L> {
        self.reflectance + self.transmittance
    }
}
