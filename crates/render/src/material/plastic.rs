//! A diffuse base under a clear coat, with the light that bounces between them.
//!
//! ```text
//! f = specular f_coat + color T(v) T(l) / (pi ior^2 (1 - a R))
//! ```
//!
//! `v` and `l` are the directions to the viewer and the light. f_coat is the reflection of a smooth or
//! rough [dielectric](super::dielectric) with this `ior` and `roughness`. T is the share of the light
//! that gets through the coat, and R the share of the base's light that the coat sends back down. The
//! base returns a = `color` of that if the plastic is `nonlinear`, and otherwise all of it.
//!
//! Source: Weidlich and Wilkie 2007, with the choices that Mitsuba 3 made for it.

use std::sync::Arc;

use glam::DVec2;

use super::bxdf::{Bxdf, Choices, LobeValue, LobeValues, Proposal, mirror, per_total};
use super::coat::{Coat, Integrals};
use super::fresnel;
use super::microfacet::{self, Facet, Facets, Microfacets};
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask, Vec3};
use crate::texture::Texture;

/// Paint, varnished wood or plastic. It is black from behind.
#[derive(Clone, Debug)]
pub struct Plastic {
    /// The reflectance of the base.
    pub color: Texture,
    /// A factor on the coat's reflection.
    pub specular: Texture,
    /// The coat's index of refraction over that outside.
    pub ior: f64,
    /// The coat's facets and their alpha. `None` is smooth.
    pub roughness: Option<(Facets, f64)>,
    /// Whether bounces under the coat deepen the colour, as they do in reality.
    pub nonlinear: bool,
}

/// A plastic with the integrals over its coat.
#[derive(Debug)]
pub(super) struct PreparedPlastic {
    pub plastic: Plastic,
    coat: Arc<Coat>,
}

impl PreparedPlastic {
    pub fn new(plastic: Plastic) -> Self {
        Self { coat: Coat::shared(plastic.ior, plastic.roughness), plastic }
    }
}

#[derive(Default)]
pub(super) struct PlasticBxdf<'a, L: Lanes> {
    is_rough: Mask<L>,
    is_nonlinear: Mask<L>,
    integrals: [Option<&'a Integrals>; MOST_LANES],
    facets: Microfacets<L>,
    ior: Float<L>,
    internal_reflectance: Float<L>,
    escape: Float<L>,
    color: Color<L>,
    specular: Color<L>,
    /// The base's colour, with every factor that does not depend on the direction to the light.
    base: Color<L>,
    coat_chance: Float<L>,
    base_chance: Float<L>,
}

impl<'a, L: Lanes> PlasticBxdf<'a, L> {
    #[inline]
    pub fn load(&mut self, lane: usize, material: &'a PreparedPlastic, surface: &SurfacePoint<'_>) {
        let PreparedPlastic { plastic, coat } = material;
        let integrals = coat.integrals();
        self.is_rough.set(lane, coat.rough.is_some());
        self.is_nonlinear.set(lane, plastic.nonlinear);
        self.integrals[lane] = Some(integrals);
        if let Some((facets, alpha)) = coat.rough {
            self.facets.set(lane, facets, DVec2::splat(alpha));
        }
        self.ior.set(lane, coat.ior);
        self.internal_reflectance.set(lane, integrals.internal_reflectance);
        self.escape.set(lane, integrals.escape);
        self.color.set(lane, plastic.color.color(surface));
        self.specular.set(lane, plastic.specular.color(surface));
    }

    /// The share of the light from this cosine that gets in through the coat.
    #[inline(always)]
    fn transmittance(&self, active: Mask<L>, cos: Float<L>) -> Float<L> {
        let mut share = Float::default();
        if (active & !self.is_rough).any() {
            share = 1.0 - fresnel::dielectric(cos, self.ior);
        }
        for lane in active & self.is_rough {
            share.set(lane, self.integrals[lane].map_or(0.0, |it| it.transmittance(cos.get(lane))));
        }
        share
    }
}

impl<L: Lanes> Bxdf<L> for PlasticBxdf<'_, L> {
    #[inline(always)]
    fn prepare(&mut self, active: Mask<L>, cos: Float<L>) -> Choices<L> {
        let white = Color::splat(1.0);
        let returned = self.is_nonlinear.select(self.color.min(1.0.into()), white);
        let entering = self.transmittance(active, cos);
        let base =
            self.color * entering / (white - returned * self.internal_reflectance).max(self.escape);
        // Highlights are few and bright, so the coat gets more samples than its energy would earn.
        let coat = 2.0 * (1.0 - entering) * self.specular.max_element();
        let scale = per_total(coat + self.escape * base.max_element());
        (self.coat_chance, self.base_chance) =
            (coat * scale, self.escape * base.max_element() * scale);
        self.base = base * (1.0 / self.ior.square());
        Choices { diffuse: self.base_chance, ..Choices::default() }
    }

    #[inline(always)]
    fn evaluate(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let base = self.base * self.transmittance(active, to_light.z);
        let facet = Facet::reflecting(to_viewer, to_light);
        let coat = (self.specular * fresnel::dielectric(facet.cos, self.ior), self.coat_chance);
        LobeValues {
            diffuse: to_light.z.gt(0.0).keep(LobeValue::lambertian(
                base,
                self.base_chance,
                to_light,
            )),
            glossy: self.facets.lobe(active & self.is_rough, &facet, [to_viewer, to_light], coat),
        }
    }

    #[inline(always)]
    fn propose(&self, active: Mask<L>, to_viewer: Vec3<L>, random: Vec3<L>) -> Proposal<L> {
        let normal = self.facets.sample_normal(active & self.is_rough, to_viewer, random);
        let weight =
            self.specular * (fresnel::dielectric(to_viewer.z, self.ior) / self.coat_chance);
        let proposal = self.is_rough.select(
            Proposal::glossy(microfacet::reflect([to_viewer, normal])),
            Proposal::specular(mirror(to_viewer), weight),
        );
        Proposal { is_valid: proposal.is_valid & self.coat_chance.gt(0.0), ..proposal }
    }

    #[inline(always)]
    fn albedo(&self) -> Color<L> {
        self.color
    }
}
