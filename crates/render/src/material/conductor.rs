//! Mirrors and metals, smooth or rough.
//!
//! ```text
//! smooth:  tint F(v) of the light, in the mirror direction
//! rough:   f = tint F(v.h) D(h) G(v, l) / (4 cos(v) cos(l))
//! ```
//!
//! `v` and `l` are the directions to the viewer and the light, and `h` is their half vector.
//! F is Fresnel's reflectance for the complex index `ior` = eta + ik, or 1 without one. D and G are
//! the [microfacets](super::microfacet) that `roughness` gives.
//!
//! Source: Torrance and Sparrow 1967.

use pathscope_events::Rgb;

use super::albedo::{self, multiple_scattering};
use super::bxdf::{Bxdf, Choices, LobeValues, Proposal, mirror};
use super::fresnel;
use super::microfacet::{self, Facet, Microfacets, Roughness};
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, Mask, Vec3};
use crate::texture::Texture;

/// A metal. It is black from behind.
#[derive(Clone, Debug)]
pub struct Conductor {
    /// The real and imaginary parts of the index of refraction. A perfect mirror has none.
    pub ior: Option<(Rgb, Rgb)>,
    /// A factor on the reflection.
    pub tint: Texture,
    /// `None` is smooth.
    pub roughness: Option<Roughness>,
}

#[derive(Default)]
pub(super) struct ConductorBxdf<L: Lanes> {
    has_ior: Mask<L>,
    is_rough: Mask<L>,
    ior: [Color<L>; 2],
    tint: Color<L>,
    /// The factor for the light that meets several facets.
    gain: Color<L>,
    facets: Microfacets<L>,
}

impl<L: Lanes> ConductorBxdf<L> {
    /// Gives whether it is anisotropic.
    #[inline]
    pub fn load(&mut self, lane: usize, material: &Conductor, surface: &SurfacePoint<'_>) -> bool {
        let (eta, k) = material.ior.unwrap_or_default();
        self.has_ior.set(lane, material.ior.is_some());
        self.ior[0].set(lane, eta);
        self.ior[1].set(lane, k);
        self.tint.set(lane, material.tint.color(surface));
        self.is_rough.set(lane, material.roughness.is_some());
        material
            .roughness
            .as_ref()
            .is_some_and(|it| self.facets.set(lane, it.facets, it.at(surface)))
    }

    #[inline(always)]
    fn reflectance(&self, cos: Float<L>) -> Color<L> {
        self.has_ior
            .select(self.tint * fresnel::conductor(cos, self.ior[0], self.ior[1]), self.tint)
    }
}

impl<L: Lanes> Bxdf<L> for ConductorBxdf<L> {
    #[inline(always)]
    fn prepare(&mut self, active: Mask<L>, cos: Float<L>) -> Choices<L> {
        let lanes = active & self.is_rough & self.facets.is_multiscatter;
        self.gain = Color::splat(1.0);
        if lanes.any() {
            let head_on = self.albedo();
            for lane in lanes {
                let once = albedo::of_mirrors(self.facets.roughness(lane), cos.get(lane));
                self.gain.set(lane, multiple_scattering(once, head_on.get(lane)));
            }
        }
        Choices { is_specular: !self.is_rough, ..Choices::default() }
    }

    #[inline(always)]
    fn evaluate(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let facet = Facet::reflecting(to_viewer, to_light);
        let share = (self.reflectance(facet.cos) * self.gain, 1.0.into());
        LobeValues::glossy(self.facets.lobe(
            active & self.is_rough,
            &facet,
            [to_viewer, to_light],
            share,
        ))
    }

    #[inline(always)]
    fn propose(&self, active: Mask<L>, to_viewer: Vec3<L>, random: Vec3<L>) -> Proposal<L> {
        let normal = self.facets.sample_normal(active & self.is_rough, to_viewer, random);
        let rough = Proposal::glossy(microfacet::reflect([to_viewer, normal]));
        if !(active & !self.is_rough).any() {
            return rough;
        }
        self.is_rough
            .select(rough, Proposal::specular(mirror(to_viewer), self.reflectance(to_viewer.z)))
    }

    #[inline(always)]
    fn albedo(&self) -> Color<L> {
        self.reflectance(1.0.into())
    }
}
