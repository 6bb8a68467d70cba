//! The material of glTF 2.0.
//!
//! ```text
//! f          = mix(base, S(clearcoat_roughness), clearcoat F(0.04, cos(v)))
//! base       = mix(dielectric, F(color, v.h) S(roughness), metallic)
//! dielectric = Fd S(roughness) + (1 - max(Fd)) color mix(1 / pi, T(roughness), transmission)
//! Fd         = specular F(specular_color ((ior - 1) / (ior + 1))^2, v.h)
//! F(f0, cos) = f0 + (1 - f0) (1 - cos)^5
//! ```
//!
//! `v` is the direction to the viewer and `h` the half vector. S and T are the reflection and the
//! transmission of height-correlated GGX [microfacets](super::microfacet) with alpha = roughness^2. T
//! refracts if the material is `solid`, and is otherwise S mirrored through the surface.
//!
//! Source: the specification's appendix on the BRDF, and its extensions for transmission, volume,
//! index of refraction, specular and clearcoat.

use glam::{DVec2, DVec3};
use pathscope_events::{Lobe, Rgb};

use super::bxdf::{BsdfSample, Bxdf, LobeEval, Lobes, chances, flip};
use super::fresnel::{self, schlick_weight};
use super::microfacet::{self, Facets, Microfacets};
use crate::geometry::SurfacePoint;
use crate::math::{lerp, square};
use crate::sampling::{choose, warp};
use crate::texture::Texture;

/// glTF's metallic-roughness material. Unless it transmits, it is black from behind.
#[derive(Clone, Debug)]
pub struct MetallicRoughness {
    /// The colour of the diffuse base, the metal and the transmission.
    pub color: Texture,
    /// 0 for a dielectric, 1 for a metal.
    pub metallic: Texture,
    /// Perceptual roughness: the square root of GGX's alpha.
    pub roughness: Texture,
    /// The share of the dielectric's base that transmits rather than diffuses.
    pub transmission: Texture,
    /// Whether the surface bounds a volume and refracts, rather than being a thin wall.
    pub solid: bool,
    /// The dielectric's index of refraction.
    pub ior: f64,
    /// The strength of the dielectric's reflection.
    pub specular: Texture,
    /// The colour of the dielectric's reflection, seen head-on.
    pub specular_color: Texture,
    /// The strength of a clear layer on top.
    pub clearcoat: Texture,
    /// That layer's perceptual roughness.
    pub clearcoat_roughness: Texture,
}

impl Default for MetallicRoughness {
    /// The specification's defaults: a rough white metal.
    fn default() -> Self {
        Self {
            color: 1.0.into(),
            metallic: 1.0.into(),
            roughness: 1.0.into(),
            transmission: 0.0.into(),
            solid: false,
            ior: 1.5,
            specular: 1.0.into(),
            specular_color: 1.0.into(),
            clearcoat: 0.0.into(),
            clearcoat_roughness: 0.0.into(),
        }
    }
}

impl MetallicRoughness {
    pub(super) fn transmits(&self) -> bool {
        self.transmission.constant() != Some(Rgb::ZERO)
    }

    pub(super) fn refracts(&self) -> bool {
        self.solid && self.transmits() && self.ior > 0.0 && (self.ior - 1.0).abs() > 1e-6
    }

    pub(super) fn at(
        &self,
        surface: &SurfacePoint<'_>,
        front: bool,
        cos: f64,
    ) -> MetallicRoughnessBxdf {
        let facets = |roughness: &Texture| {
            let alpha = square(roughness.share(surface)).max(1e-3);
            Microfacets::new(Facets::CorrelatedGgx, DVec2::splat(alpha))
        };
        let (metallic, transmission) =
            (self.metallic.share(surface), self.transmission.share(surface));
        let ior = fresnel::bounded(self.ior * surface.ior_factor);
        let mut bxdf = MetallicRoughnessBxdf {
            color: self.color.color(surface),
            metallic,
            diffuse: (1.0 - metallic) * (1.0 - transmission),
            transmission: (1.0 - metallic) * transmission,
            eta: self.refracts().then(|| if front { ior } else { 1.0 / ior }),
            f0: (self.specular_color.color(surface) * fresnel::f0(self.ior * surface.ior_factor))
                .min(Rgb::ONE),
            specular: self.specular.share(surface),
            facets: facets(&self.roughness),
            coat: self.clearcoat.share(surface) * clearcoat_reflectance(cos),
            coat_facets: facets(&self.clearcoat_roughness),
            chances: [0.0; 3],
        };
        // Facets tilt, so the estimate at the macroscopic angle gets a floor.
        let (reflected, passed) = bxdf.split(cos);
        let base = bxdf.color.max_element() * passed.max(0.1);
        let under_coat = 1.0 - bxdf.coat;
        bxdf.chances = chances([
            under_coat * base * bxdf.diffuse,
            under_coat * (reflected.max_element() + 0.05 + base * bxdf.transmission),
            2.0 * bxdf.coat,
        ]);
        bxdf
    }
}

/// The share of the light that a full clearcoat reflects, and so keeps from what is under it.
#[inline]
pub(crate) fn clearcoat_reflectance(cos: f64) -> f64 {
    lerp(0.04, 1.0, schlick_weight(cos))
}

pub(super) struct MetallicRoughnessBxdf {
    color: Rgb,
    metallic: f64,
    diffuse: f64,
    transmission: f64,
    /// `None` for a thin wall.
    eta: Option<f64>,
    f0: Rgb,
    specular: f64,
    facets: Microfacets,
    /// The clearcoat's reflectance for this viewer.
    coat: f64,
    coat_facets: Microfacets,
    /// Of the diffuse base, the main facets and the clearcoat.
    chances: [f64; 3],
}

impl MetallicRoughnessBxdf {
    /// What a facet reflects, and the share that its dielectric part passes to the base.
    fn split(&self, cos: f64) -> (Rgb, f64) {
        let eta = self.eta.unwrap_or(1.0);
        let dielectric = if fresnel::refracted_cos(cos, eta).is_some() {
            self.f0.lerp(Rgb::ONE, fresnel::schlick_weight_across(cos, eta)) * self.specular
        } else {
            Rgb::ONE
        };
        let metal = self.color.lerp(Rgb::ONE, schlick_weight(cos));
        (dielectric.lerp(metal, self.metallic), (1.0 - dielectric.max_element()).max(0.0))
    }

    /// The chance that a path goes through a facet of the main lobe.
    fn through_chance(&self, (reflected, passed): (Rgb, f64)) -> f64 {
        chances([passed * self.transmission * self.color.max_element(), reflected.max_element()])[0]
    }
}

impl Bxdf for MetallicRoughnessBxdf {
    fn evaluate(&self, to_viewer: DVec3, to_light: DVec3) -> Lobes {
        let [diffuse_chance, main_chance, coat_chance] = self.chances;
        let under_coat = 1.0 - self.coat;
        let mut lobes = Lobes::default();
        let facet = match self.eta {
            _ if to_light.z > 0.0 => self.facets.reflection(to_viewer, to_light),
            Some(eta) => self.facets.refraction(to_viewer, to_light, eta),
            None => self.facets.reflection(to_viewer, flip(to_light)),
        };
        let Some(facet) = facet else { return lobes };
        let (reflected, passed) = self.split(facet.cos);
        let through = self.through_chance((reflected, passed));
        let base = self.color * (passed * under_coat);
        if to_light.z < 0.0 {
            return Lobes::glossy(facet.lobe(base * self.transmission, main_chance * through));
        }
        lobes.diffuse = LobeEval::lambertian(base * self.diffuse, diffuse_chance, to_light);
        lobes.glossy = facet.lobe(reflected * under_coat, main_chance * (1.0 - through));
        if self.coat > 0.0
            && let Some(facet) = self.coat_facets.reflection(to_viewer, to_light)
        {
            lobes.glossy += facet.lobe(Rgb::splat(self.coat), coat_chance);
        }
        lobes
    }

    fn sample(&self, to_viewer: DVec3, random: DVec3) -> Option<BsdfSample> {
        let [diffuse_chance, main_chance, coat_chance] = self.chances;
        let (mut pair, mut choice) = (random.truncate(), random.z);
        if choose(diffuse_chance, &mut pair.x) {
            return self.complete_sample(Lobe::Diffuse, to_viewer, warp::cosine_hemisphere(pair));
        }
        let direction = if choose(coat_chance / (coat_chance + main_chance), &mut choice) {
            self.coat_facets.sample_reflection(to_viewer, pair)?
        } else {
            let normal = self.facets.sample_normal(to_viewer, pair);
            let through = choice < self.through_chance(self.split(to_viewer.dot(normal)));
            let direction = microfacet::scatter(to_viewer, normal, self.eta.filter(|_| through))?;
            if through && self.eta.is_none() { flip(direction) } else { direction }
        };
        Some(
            self.complete_sample(Lobe::Glossy, to_viewer, direction)?
                .refracting(self.eta.unwrap_or(1.0)),
        )
    }

    fn diffuse_chance(&self) -> f64 {
        self.chances[0]
    }

    fn albedo(&self) -> Rgb {
        self.color
    }
}
