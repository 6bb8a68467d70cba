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

use pathscope_events::Rgb;

use super::bxdf::{Bxdf, Choices, LobeValue, LobeValues, Proposal, chances, flip, per_total};
use super::fresnel::{self, schlick_weight};
use super::microfacet::{self, Facet, Facets, Microfacets};
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, Mask, Vec3};
use crate::sampling::choose_in_lanes;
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
}

/// The share of the light that a full clearcoat reflects, and so keeps from what is under it.
#[inline(always)]
pub(crate) fn clearcoat_reflectance<L: Lanes>(cos: Float<L>) -> Float<L> {
    Float::from(0.04).lerp(1.0, schlick_weight(cos))
}

#[derive(Default)]
pub(super) struct MetallicRoughnessBxdf<L: Lanes> {
    /// Elsewhere it is a thin wall, and `eta` is 1.
    refracts: Mask<L>,
    eta: Float<L>,
    ior: Float<L>,
    color: Color<L>,
    metallic: Float<L>,
    diffuse: Float<L>,
    transmission: Float<L>,
    specular: Float<L>,
    specular_color: Color<L>,
    clearcoat: Float<L>,
    /// Of the main facets and the clearcoat's.
    roughness: [Float<L>; 2],
    f0: Color<L>,
    /// The clearcoat's reflectance for this viewer.
    coat: Float<L>,
    /// Of the diffuse base, the main facets and the clearcoat.
    chances: [Float<L>; 3],
}

impl<L: Lanes> MetallicRoughnessBxdf<L> {
    pub fn load(
        &mut self,
        lane: usize,
        material: &MetallicRoughness,
        surface: &SurfacePoint<'_>,
        front: bool,
    ) {
        let (metallic, transmission) =
            (material.metallic.share(surface), material.transmission.share(surface));
        let ior = material.ior * surface.ior_factor;
        let eta = if material.refracts() { fresnel::bounded(ior) } else { 1.0 };
        self.refracts.set(lane, material.refracts());
        self.eta.set(lane, if front { eta } else { 1.0 / eta });
        self.ior.set(lane, ior);
        self.color.set(lane, material.color.color(surface));
        self.metallic.set(lane, metallic);
        self.diffuse.set(lane, (1.0 - metallic) * (1.0 - transmission));
        self.transmission.set(lane, (1.0 - metallic) * transmission);
        self.specular.set(lane, material.specular.share(surface));
        self.specular_color.set(lane, material.specular_color.color(surface));
        self.clearcoat.set(lane, material.clearcoat.share(surface));
        self.roughness[0].set(lane, material.roughness.share(surface));
        self.roughness[1].set(lane, material.clearcoat_roughness.share(surface));
    }

    #[inline(always)]
    fn facets(roughness: Float<L>) -> Microfacets<L> {
        Microfacets::new(Facets::CorrelatedGgx, [roughness.square().max(1e-3); 2])
    }

    /// What a facet reflects, and the share that its dielectric part passes to the base.
    #[inline(always)]
    fn split(&self, cos: Float<L>) -> (Color<L>, Float<L>) {
        let white = Color::splat(1.0);
        let partial =
            self.f0.lerp(white, fresnel::schlick_weight_across(cos, self.eta)) * self.specular;
        let dielectric = fresnel::refracted_cos(cos, self.eta).gt(0.0).select(partial, white);
        let metal = self.color.lerp(white, schlick_weight(cos));
        (dielectric.lerp(metal, self.metallic), (1.0 - dielectric.max_element()).max(0.0))
    }

    /// The chance that a path goes through a facet of the main lobe.
    #[inline(always)]
    fn through_chance(&self, (reflected, passed): (Color<L>, Float<L>)) -> Float<L> {
        let through = passed * self.transmission * self.color.max_element();
        through * per_total(through + reflected.max_element())
    }
}

impl<L: Lanes> Bxdf<L> for MetallicRoughnessBxdf<L> {
    #[inline(always)]
    fn prepare(&mut self, _: Mask<L>, cos: Float<L>) -> Choices<L> {
        self.f0 = (self.specular_color * fresnel::f0(self.ior)).min(1.0.into());
        self.coat = self.clearcoat * clearcoat_reflectance(cos);
        // Facets tilt, so the estimate at the macroscopic angle gets a floor.
        let (reflected, passed) = self.split(cos);
        let (base, under_coat) = (self.color.max_element() * passed.max(0.1), 1.0 - self.coat);
        self.chances = chances([
            under_coat * base * self.diffuse,
            under_coat * (reflected.max_element() + 0.05 + base * self.transmission),
            2.0 * self.coat,
        ]);
        Choices { diffuse: self.chances[0], chooses_lobe: Mask::ALL, ..Choices::default() }
    }

    #[inline(always)]
    fn evaluate(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let [diffuse_chance, main_chance, coat_chance] = self.chances;
        let (under_coat, is_through) = (1.0 - self.coat, to_light.z.lt(0.0));
        let onward = (is_through & !self.refracts).select(flip(to_light), to_light);
        let facet =
            Facet::between(to_viewer, onward, active & is_through & self.refracts, self.eta);
        let (reflected, passed) = self.split(facet.cos);
        let (through, base) =
            (self.through_chance((reflected, passed)), self.color * (passed * under_coat));
        let share = is_through.select(base * self.transmission, reflected * under_coat);
        let chance = main_chance * is_through.select(through, 1.0 - through);
        let mut glossy = Self::facets(self.roughness[0]).lobe(
            active,
            &facet,
            [to_viewer, onward],
            (share, chance),
        );
        let coated = active & !is_through & self.coat.gt(0.0);
        if coated.any() {
            let coat = (Color::splat(self.coat), coat_chance);
            glossy = glossy
                + Self::facets(self.roughness[1]).lobe(coated, &facet, [to_viewer, onward], coat);
        }
        let diffuse = LobeValue::lambertian(base * self.diffuse, diffuse_chance, to_light);
        LobeValues { diffuse: (facet.is_valid & !is_through).keep(diffuse), glossy }
    }

    #[inline(always)]
    fn propose(&self, active: Mask<L>, to_viewer: Vec3<L>, mut random: Vec3<L>) -> Proposal<L> {
        let [_, main_chance, coat_chance] = self.chances;
        let is_coat = choose_in_lanes(coat_chance / (coat_chance + main_chance), &mut random.z);
        let facets = Self::facets(is_coat.select(self.roughness[1], self.roughness[0]));
        let normal = facets.sample_normal(active, to_viewer, random);
        let through =
            active & !is_coat & random.z.lt(self.through_chance(self.split(to_viewer.dot(normal))));
        let (direction, is_valid) =
            microfacet::scatter([to_viewer, normal], through & self.refracts, self.eta);
        let direction = (through & !self.refracts).select(flip(direction), direction);
        Proposal { eta: self.eta, ..Proposal::glossy((direction, is_valid)) }
    }

    #[inline(always)]
    fn albedo(&self) -> Color<L> {
        self.color
    }
}
