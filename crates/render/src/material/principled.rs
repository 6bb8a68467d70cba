//! The Disney BSDF.
//!
//! ```text
//! f = (1 - metallic) (1 - transmission) color diffuse(roughness, flatness) / pi
//!   + (1 - metallic) sheen mix(1, hue, sheen_tint) (1 - v.h)^5
//!   + mix(mix(F, Schlick(hue F0), specular_tint), Schlick(color), metallic) S
//!   + (1 - metallic) transmission sqrt(color) (1 - F) T
//!   + clearcoat Schlick(0.04) GTR1(clearcoat_gloss) G(0.25) / 4
//! ```
//!
//! `v` is the direction to the viewer and `h` the half vector. The diffuse term has retro-reflection,
//! and hue is `color` over its luminance. F is Fresnel's reflectance for `ior`, and F0 its value head-on.
//! S and T are the reflection and refraction of GGX [microfacets](super::microfacet) with
//! alpha = `roughness`^2, stretched by `anisotropy`. From inside, only the refracting part is there.
//!
//! Source: Burley 2012 and 2015, with the choices that Mitsuba 3 made for it.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use pathscope_events::{Lobe, Rgb, luminance};

use super::bxdf::{BsdfSample, Bxdf, LobeEval, Lobes, chances};
use super::fresnel::{self, schlick_weight};
use super::microfacet::{self, Facets, Microfacets};
use crate::geometry::SurfacePoint;
use crate::math::{lerp, safe_sqrt, square};
use crate::sampling::{choose, warp};
use crate::texture::Texture;

/// The Disney principled material. All but `color` and `ior` run from 0 to 1.
#[derive(Clone, Debug)]
pub struct Principled {
    /// The colour of the diffuse base, the metal and the transmission.
    pub color: Texture,
    /// Perceptual roughness: the square root of GGX's alpha.
    pub roughness: Texture,
    /// How much rougher it is along the tangent than across.
    pub anisotropy: Texture,
    /// 0 for a dielectric, 1 for a metal.
    pub metallic: Texture,
    /// The share of the dielectric's base that refracts rather than diffuses.
    pub transmission: Texture,
    /// The dielectric's index of refraction.
    pub ior: f64,
    /// How much the dielectric's reflection takes the hue of `color`.
    pub specular_tint: Texture,
    /// The strength of a glow at grazing angles, as on cloth.
    pub sheen: Texture,
    /// How much the sheen takes the hue of `color`.
    pub sheen_tint: Texture,
    /// How much the diffuse base is flattened, as by light under the surface.
    pub flatness: Texture,
    /// The strength of a clear layer on top.
    pub clearcoat: Texture,
    /// That layer's gloss.
    pub clearcoat_gloss: Texture,
}

impl Default for Principled {
    /// A grey, half-rough dielectric.
    fn default() -> Self {
        let none = || Texture::from(0.0);
        Self {
            color: 0.5.into(),
            roughness: 0.5.into(),
            anisotropy: none(),
            metallic: none(),
            transmission: none(),
            ior: 1.5,
            specular_tint: none(),
            sheen: none(),
            sheen_tint: none(),
            flatness: none(),
            clearcoat: none(),
            clearcoat_gloss: none(),
        }
    }
}

impl Principled {
    pub(super) fn transmits(&self) -> bool {
        self.transmission.constant() != Some(Rgb::ZERO)
    }

    pub(super) fn at(&self, surface: &SurfacePoint<'_>, front: bool, cos: f64) -> PrincipledBxdf {
        let (color, roughness) = (self.color.color(surface), self.roughness.share(surface));
        let (metallic, transmission) =
            (self.metallic.share(surface), self.transmission.share(surface));
        let hue = if luminance(color) > 0.0 { color / luminance(color) } else { Rgb::ONE };
        let aspect = (1.0 - 0.9 * self.anisotropy.share(surface)).sqrt();
        let alpha = DVec2::new(1.0 / aspect, aspect) * square(roughness);
        // From inside, only the refracting part is there.
        let outside = f64::from(front);
        let ior = self.ior * surface.ior_factor;
        let ior = if (ior - 1.0).abs() < 1e-3 { 1.001 } else { fresnel::bounded(ior) };
        let sheen = outside * (1.0 - metallic) * self.sheen.share(surface);
        let mut bxdf = PrincipledBxdf {
            color,
            hue,
            front,
            eta: if front { ior } else { 1.0 / ior },
            roughness,
            metallic,
            diffuse: outside * (1.0 - metallic) * (1.0 - transmission),
            transmission: (1.0 - metallic) * transmission,
            specular_tint: self.specular_tint.share(surface),
            sheen: Rgb::ONE.lerp(hue, self.sheen_tint.share(surface)) * sheen,
            flatness: self.flatness.share(surface),
            facets: Microfacets::new(Facets::Ggx, alpha.max(DVec2::splat(1e-3))),
            coat: outside * 0.25 * self.clearcoat.share(surface),
            coat_alpha: lerp(0.1, 0.001, self.clearcoat_gloss.share(surface)),
            chances: [0.0; 3],
        };
        bxdf.chances = chances([
            bxdf.diffuse * color.max_element() + 0.1 * sheen,
            bxdf.reflectance(cos).max_element() + 0.05 + bxdf.transmission,
            0.25 * bxdf.coat,
        ]);
        bxdf
    }
}

pub(super) struct PrincipledBxdf {
    color: Rgb,
    hue: Rgb,
    front: bool,
    eta: f64,
    roughness: f64,
    metallic: f64,
    diffuse: f64,
    transmission: f64,
    specular_tint: f64,
    sheen: Rgb,
    flatness: f64,
    pub facets: Microfacets,
    coat: f64,
    coat_alpha: f64,
    /// Of the diffuse base, the main facets and the clearcoat.
    chances: [f64; 3],
}

impl PrincipledBxdf {
    fn schlick(&self, f0: Rgb, cos: f64) -> Rgb {
        f0.lerp(Rgb::ONE, fresnel::schlick_weight_across(cos, self.eta))
    }

    fn reflectance(&self, cos: f64) -> Rgb {
        let exact = Rgb::splat(fresnel::dielectric(cos, self.eta));
        if !self.front {
            return exact * self.transmission;
        }
        let tinted = self.schlick(self.hue * fresnel::f0(self.eta), cos);
        exact.lerp(tinted, self.specular_tint).lerp(self.schlick(self.color, cos), self.metallic)
    }

    fn transmittance(&self, cos: f64) -> f64 {
        self.transmission * (1.0 - fresnel::dielectric(cos, self.eta))
    }

    /// The chance that a path goes through a facet of the main lobe.
    fn through_chance(&self, cos: f64) -> f64 {
        chances([self.transmittance(cos), self.reflectance(cos).max_element()])[0]
    }

    /// The diffuse base with its retro-reflection, flattening and sheen. `cos` is the half angle's.
    fn base(&self, to_viewer: DVec3, to_light: DVec3, cos: f64) -> LobeEval {
        let (a, b) = (schlick_weight(to_viewer.z), schlick_weight(to_light.z));
        let retro = 2.0 * self.roughness * cos * cos;
        let round = (1.0 - 0.5 * a) * (1.0 - 0.5 * b) + retro * (a + b + a * b * (retro - 1.0));
        let rim = lerp(1.0, 0.5 * retro, a) * lerp(1.0, 0.5 * retro, b);
        let flat = 1.25 * (rim * (1.0 / (to_viewer.z + to_light.z) - 0.5) + 0.5);
        let color = self.color * self.diffuse * lerp(round, flat, self.flatness);
        LobeEval::lambertian(
            color + self.sheen * (PI * schlick_weight(cos)),
            self.chances[0],
            to_light,
        )
    }

    fn clearcoat(&self, to_viewer: DVec3, to_light: DVec3, cos: f64) -> LobeEval {
        let (tilt, alpha2) = ((to_viewer + to_light).normalize().z, square(self.coat_alpha));
        let ndf = (alpha2 - 1.0) / (PI * libm::log(alpha2) * lerp(1.0, alpha2, tilt * tilt));
        let visible = |z: f64| 2.0 / (1.0 + (1.0 + 0.0625 * (1.0 - z * z) / (z * z)).sqrt());
        let value = self.coat * ndf * visible(to_viewer.z) * visible(to_light.z) * to_light.z;
        let pdf = self.chances[2] * ndf * tilt / (4.0 * cos);
        LobeEval::new(self.schlick(Rgb::splat(0.04), cos) * value, pdf)
    }
}

impl Bxdf for PrincipledBxdf {
    fn evaluate(&self, to_viewer: DVec3, to_light: DVec3) -> Lobes {
        let main_chance = self.chances[1];
        if let Some(facet) = self.facets.reflection(to_viewer, to_light) {
            let chance = main_chance * (1.0 - self.through_chance(facet.cos));
            let mut glossy = facet.lobe(self.reflectance(facet.cos), chance);
            if self.coat > 0.0 {
                glossy += self.clearcoat(to_viewer, to_light, facet.cos);
            }
            Lobes { diffuse: self.base(to_viewer, to_light, facet.cos), glossy }
        } else if let Some(facet) = self.facets.refraction(to_viewer, to_light, self.eta) {
            // The root, so that going in and out again gives the colour.
            let share = self.color.map(safe_sqrt) * self.transmittance(facet.cos);
            Lobes::glossy(facet.lobe(share, main_chance * self.through_chance(facet.cos)))
        } else {
            Lobes::default()
        }
    }

    fn sample(&self, to_viewer: DVec3, random: DVec3) -> Option<BsdfSample> {
        let [diffuse_chance, main_chance, coat_chance] = self.chances;
        let (mut pair, mut choice) = (random.truncate(), random.z);
        if choose(diffuse_chance, &mut pair.x) {
            return self.complete_sample(Lobe::Diffuse, to_viewer, warp::cosine_hemisphere(pair));
        }
        let (normal, through) = if choose(coat_chance / (coat_chance + main_chance), &mut choice) {
            let alpha2 = square(self.coat_alpha);
            let cos2 = (1.0 - libm::exp(libm::log(alpha2) * pair.x)) / (1.0 - alpha2);
            (warp::direction(cos2.sqrt(), pair.y), false)
        } else {
            let normal = self.facets.sample_normal(to_viewer, pair);
            (normal, choice < self.through_chance(to_viewer.dot(normal)))
        };
        let direction = microfacet::scatter(to_viewer, normal, through.then_some(self.eta))?;
        Some(self.complete_sample(Lobe::Glossy, to_viewer, direction)?.refracting(self.eta))
    }

    fn needs_tangent(&self) -> bool {
        self.facets.is_anisotropic()
    }

    fn diffuse_chance(&self) -> f64 {
        self.chances[0]
    }

    fn albedo(&self) -> Rgb {
        self.color
    }
}
