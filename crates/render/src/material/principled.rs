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

use pathscope_events::{Rgb, luminance};

use super::bxdf::{Bxdf, Choices, LobeValue, LobeValues, Proposal, chances, per_total};
use super::fresnel::{self, schlick_weight};
use super::microfacet::{self, Facet, Facets, Microfacets};
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, Mask, Vec3};
use crate::math::lerp;
use crate::sampling::{choose_in_lanes, warp};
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
}

#[derive(Default)]
pub(super) struct PrincipledBxdf<L: Lanes> {
    front: Mask<L>,
    color: Color<L>,
    hue: Color<L>,
    eta: Float<L>,
    roughness: Float<L>,
    anisotropy: Float<L>,
    metallic: Float<L>,
    diffuse: Float<L>,
    transmission: Float<L>,
    specular_tint: Float<L>,
    sheen: Float<L>,
    sheen_tint: Float<L>,
    flatness: Float<L>,
    coat: Float<L>,
    coat_alpha: Float<L>,
    alpha: [Float<L>; 2],
    /// Of the diffuse base, the main facets and the clearcoat.
    chances: [Float<L>; 3],
}

impl<L: Lanes> PrincipledBxdf<L> {
    /// Gives whether it is anisotropic.
    pub fn load(
        &mut self,
        lane: usize,
        material: &Principled,
        surface: &SurfacePoint<'_>,
        front: bool,
    ) -> bool {
        let (color, anisotropy) =
            (material.color.color(surface), material.anisotropy.share(surface));
        let (metallic, transmission) =
            (material.metallic.share(surface), material.transmission.share(surface));
        // From inside, only the refracting part is there.
        let outside = f64::from(front);
        let ior = material.ior * surface.ior_factor;
        let ior = if (ior - 1.0).abs() < 1e-3 { 1.001 } else { fresnel::bounded(ior) };
        self.front.set(lane, front);
        self.color.set(lane, color);
        self.hue
            .set(lane, if luminance(color) > 0.0 { color / luminance(color) } else { Rgb::ONE });
        self.eta.set(lane, if front { ior } else { 1.0 / ior });
        self.roughness.set(lane, material.roughness.share(surface));
        self.anisotropy.set(lane, anisotropy);
        self.metallic.set(lane, metallic);
        self.diffuse.set(lane, outside * (1.0 - metallic) * (1.0 - transmission));
        self.transmission.set(lane, (1.0 - metallic) * transmission);
        self.specular_tint.set(lane, material.specular_tint.share(surface));
        self.sheen.set(lane, outside * (1.0 - metallic) * material.sheen.share(surface));
        self.sheen_tint.set(lane, material.sheen_tint.share(surface));
        self.flatness.set(lane, material.flatness.share(surface));
        self.coat.set(lane, outside * 0.25 * material.clearcoat.share(surface));
        self.coat_alpha.set(lane, lerp(0.1, 0.001, material.clearcoat_gloss.share(surface)));
        anisotropy > 0.0
    }

    #[inline(always)]
    fn schlick(&self, f0: Color<L>, cos: Float<L>) -> Color<L> {
        f0.lerp(Color::splat(1.0), fresnel::schlick_weight_across(cos, self.eta))
    }

    /// What a facet reflects, and the share that it transmits.
    #[inline(always)]
    fn split(&self, cos: Float<L>) -> (Color<L>, Float<L>) {
        let exact = fresnel::dielectric(cos, self.eta);
        let tinted = self.schlick(self.hue * fresnel::f0(self.eta), cos);
        let dielectric = Color::splat(exact).lerp(tinted, self.specular_tint);
        let outside = dielectric.lerp(self.schlick(self.color, cos), self.metallic);
        (
            self.front.select(outside, Color::splat(exact * self.transmission)),
            self.transmission * (1.0 - exact),
        )
    }

    /// The chance that a path goes through a facet of the main lobe.
    #[inline(always)]
    fn through_chance((reflected, passed): (Color<L>, Float<L>)) -> Float<L> {
        passed * per_total(passed + reflected.max_element())
    }

    /// The diffuse base with its retro-reflection, flattening and sheen. `cos` is the half angle's.
    #[inline(always)]
    fn base(&self, to_viewer: Vec3<L>, to_light: Vec3<L>, cos: Float<L>) -> LobeValue<L> {
        let (a, b, one) =
            (schlick_weight(to_viewer.z), schlick_weight(to_light.z), Float::from(1.0));
        let retro = 2.0 * self.roughness * cos * cos;
        let round = (1.0 - 0.5 * a) * (1.0 - 0.5 * b) + retro * (a + b + a * b * (retro - 1.0));
        let rim = one.lerp(0.5 * retro, a) * one.lerp(0.5 * retro, b);
        let flat = 1.25 * (rim * (1.0 / (to_viewer.z + to_light.z) - 0.5) + 0.5);
        let color = self.color * self.diffuse * round.lerp(flat, self.flatness);
        let sheen = Color::splat(1.0).lerp(self.hue, self.sheen_tint) * self.sheen;
        LobeValue::lambertian(color + sheen * (PI * schlick_weight(cos)), self.chances[0], to_light)
    }

    #[inline(always)]
    fn clearcoat(&self, to_viewer: Vec3<L>, to_light: Vec3<L>, facet: &Facet<L>) -> LobeValue<L> {
        #[inline(always)]
        fn visible<L: Lanes>(z: Float<L>) -> Float<L> {
            2.0 / (1.0 + (1.0 + 0.0625 * (1.0 - z * z) / (z * z)).sqrt())
        }
        let (tilt, alpha2) = (facet.normal.z, self.coat_alpha.square());
        let ndf = (alpha2 - 1.0) / (PI * alpha2.ln() * Float::from(1.0).lerp(alpha2, tilt * tilt));
        let value = self.coat * ndf * visible(to_viewer.z) * visible(to_light.z) * to_light.z;
        let pdf = self.chances[2] * ndf * tilt / (4.0 * facet.cos);
        LobeValue { value: self.schlick(Color::splat(0.04), facet.cos) * value, pdf }
    }
}

impl<L: Lanes> Bxdf<L> for PrincipledBxdf<L> {
    #[inline(always)]
    fn prepare(&mut self, _: Mask<L>, cos: Float<L>) -> Choices<L> {
        let (aspect, alpha) = ((1.0 - 0.9 * self.anisotropy).sqrt(), self.roughness.square());
        self.alpha = [(alpha / aspect).max(1e-3), (alpha * aspect).max(1e-3)];
        self.chances = chances([
            self.diffuse * self.color.max_element() + 0.1 * self.sheen,
            self.split(cos).0.max_element() + 0.05 + self.transmission,
            0.25 * self.coat,
        ]);
        Choices { diffuse: self.chances[0], chooses_lobe: Mask::ALL, ..Choices::default() }
    }

    #[inline(always)]
    fn evaluate(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let (refracts, color) = (active & to_light.z.lt(0.0), self.color);
        let facet = Facet::between(to_viewer, to_light, refracts, self.eta);
        let (mut share, passed) = self.split(facet.cos);
        let through = Self::through_chance((share, passed));
        if refracts.any() {
            // The root, so that going in and out again gives the colour.
            let root = Color::new(color.x.safe_sqrt(), color.y.safe_sqrt(), color.z.safe_sqrt());
            share = refracts.select(root * passed, share);
        }
        let chance = self.chances[1] * refracts.select(through, 1.0 - through);
        let facets = Microfacets::new(Facets::Ggx, self.alpha);
        let mut glossy = facets.lobe(active, &facet, [to_viewer, to_light], (share, chance));
        let reflects = active & facet.is_valid & !refracts;
        let coated = reflects & self.coat.gt(0.0);
        if coated.any() {
            glossy = glossy + coated.keep(self.clearcoat(to_viewer, to_light, &facet));
        }
        LobeValues { diffuse: reflects.keep(self.base(to_viewer, to_light, facet.cos)), glossy }
    }

    #[inline(always)]
    fn propose(&self, active: Mask<L>, to_viewer: Vec3<L>, mut random: Vec3<L>) -> Proposal<L> {
        let [_, main_chance, coat_chance] = self.chances;
        let is_coat =
            active & choose_in_lanes(coat_chance / (coat_chance + main_chance), &mut random.z);
        let mut normal =
            Microfacets::new(Facets::Ggx, self.alpha).sample_normal(active, to_viewer, random);
        let through = active
            & !is_coat
            & random.z.lt(Self::through_chance(self.split(to_viewer.dot(normal))));
        if is_coat.any() {
            let alpha2 = self.coat_alpha.square();
            let cos2 = (1.0 - (alpha2.ln() * random.x).exp()) / (1.0 - alpha2);
            normal = is_coat.select(warp::around_z(cos2.safe_sqrt().min(1.0), random.y), normal);
        }
        let scattered = microfacet::scatter([to_viewer, normal], through, self.eta);
        Proposal { eta: self.eta, ..Proposal::glossy(scattered) }
    }

    #[inline(always)]
    fn albedo(&self) -> Color<L> {
        self.color
    }
}
