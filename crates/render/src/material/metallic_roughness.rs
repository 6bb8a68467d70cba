//! The material of glTF 2.0.
//!
//! ```text
//! f          = mix(cloth, S(clearcoat_roughness), clearcoat F(0.04, cos(v)))
//! cloth      = sheen C + (1 - max(sheen) max(Ec(v), Ec(l))) base
//! base       = mix(dielectric, F(color, v.h) S(roughness), metallic)
//! dielectric = Fd S(roughness) + color mix(K / pi, (1 - max(Fd)) T(roughness), transmission)
//! K          = (1 - E(v)) (1 - E(l)) / (1 - mean(E))
//! Fd         = specular F(specular_color ((ior - 1) / (ior + 1))^2, v.h)
//! F(f0, cos) = f0 + (1 - f0) (1 - cos)^5
//! ```
//!
//! `v` and `l` are the directions to the viewer and the light, and `h` is their half vector. S and T are
//! the reflection and the transmission of height-correlated GGX [microfacets](super::microfacet) with
//! alpha = roughness^2, and are specular where that is next to nothing. T refracts if the material is
//! `solid`, and is otherwise S mirrored through the surface. C is the [sheen](Charlie), and Ec its albedo.
//!
//! Anisotropy widens alpha along one direction, towards 1 by the square of its strength. Iridescence
//! puts a [film](super::thin_film) in the place of F.
//!
//! E is the mean of max(Fd) over the facets that are seen from a direction. The specification has
//! 1 - max(Fd) in the place of K, with which a white surface returns more light than it gets.
//!
//! Sources: the specification's appendix on the BRDF, and its extensions for transmission, volume,
//! index of refraction, specular, clearcoat, sheen and anisotropy; Kelemen and Szirmay-Kalos 2001 for K.

use glam::DVec2;
use pathscope_events::Rgb;

use super::albedo;
use super::bxdf::{Bxdf, Choices, LobeValue, LobeValues, Proposal, chances, flip, per_total};
use super::fresnel::{self, schlick_weight};
use super::microfacet::{self, Facet, Facets, LEAST_ROUGHNESS, Microfacets};
use super::sheen::Charlie;
use super::thin_film::{Film, Iridescence};
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask, Vec3};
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
    /// The colour of the sheen under that layer. Black is none.
    pub sheen: Texture,
    /// How far the sheen reaches from the edges.
    pub sheen_roughness: Texture,
    /// Grooves, which stretch its highlights.
    pub anisotropy: Option<Anisotropy>,
    /// A film, which colours them.
    pub iridescence: Option<Iridescence>,
}

/// More roughness along one direction of the surface.
#[derive(Clone, Debug)]
pub struct Anisotropy {
    /// From 0 to 1.
    pub strength: Texture,
    /// Red and green give the direction along the tangent and the bitangent, as in a normal map.
    pub direction: Texture,
    /// A further turn of it, in radians.
    pub rotation: f64,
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
            sheen: 0.0.into(),
            sheen_roughness: 0.0.into(),
            anisotropy: None,
            iridescence: None,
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
    sheen: Color<L>,
    sheen_roughness: Float<L>,
    /// The square of the anisotropy's strength, and the cosine and the sine of its direction.
    stretch: Float<L>,
    grain: [Float<L>; 2],
    has_film: Mask<L>,
    films: [Film; MOST_LANES],
    f0: Color<L>,
    /// What the base is dimmed for. Under a film it is the film's most, so that no energy is gained.
    highest_f0: Float<L>,
    /// The sheen's albedo for this viewer, and the viewer's part of K.
    seen_sheen: Float<L>,
    seen_base: Float<L>,
    /// The clearcoat's reflectance for this viewer.
    coat: Float<L>,
    /// Of the diffuse base, the main facets and the clearcoat.
    chances: [Float<L>; 3],
}

impl<L: Lanes> MetallicRoughnessBxdf<L> {
    /// Gives whether it is anisotropic.
    pub fn load(
        &mut self,
        lane: usize,
        material: &MetallicRoughness,
        surface: &SurfacePoint<'_>,
        front: bool,
    ) -> bool {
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
        self.sheen.set(lane, material.sheen.color(surface));
        self.sheen_roughness.set(lane, material.sheen_roughness.share(surface));
        self.has_film.set(lane, material.iridescence.is_some());
        material.iridescence.iter().for_each(|it| self.films[lane] = it.at(surface));
        let (strength, grain) = material.anisotropy.as_ref().map_or((0.0, DVec2::X), |it| {
            let (sin, cos) = libm::sincos(it.rotation);
            let direction =
                (it.direction.color(surface) * 2.0 - 1.0).truncate().normalize_or(DVec2::X);
            (it.strength.share(surface), DVec2::new(cos, sin).rotate(direction))
        });
        self.stretch.set(lane, strength * strength);
        self.grain[0].set(lane, grain.x);
        self.grain[1].set(lane, grain.y);
        if strength > 0.0 {
            self.roughness[0].set(lane, self.roughness[0].get(lane).max(LEAST_ROUGHNESS));
        }
        strength > 0.0
    }

    #[inline(always)]
    fn facets(roughness: Float<L>, stretch: Float<L>) -> Microfacets<L> {
        let alpha = roughness.square().max(1e-3);
        Microfacets::new(Facets::CorrelatedGgx, [alpha + (1.0 - alpha) * stretch, alpha])
    }

    /// Turns a direction into the frame of the grain, or with a `way` of -1 back.
    #[inline(always)]
    fn turned(&self, direction: Vec3<L>, way: f64) -> Vec3<L> {
        let (Vec3 { x, y, z }, cos, sin) = (direction, self.grain[0], self.grain[1] * way);
        Vec3::new(x * cos + y * sin, y * cos - x * sin, z)
    }

    /// What a facet reflects, and the share that its dielectric part would transmit.
    #[inline(always)]
    fn split(&self, active: Mask<L>, cos: Float<L>) -> (Color<L>, Float<L>) {
        let (white, weight) = (Color::splat(1.0), schlick_weight(cos));
        let mut partial = self.f0.lerp(white, fresnel::schlick_weight_across(cos, self.eta));
        let (mut opaque, mut metal) = (self.f0.lerp(white, weight), self.color.lerp(white, weight));
        for lane in active & self.has_film {
            let (film, cos, eta) = (self.films[lane], cos.get(lane), self.eta.get(lane));
            let coat = |colors: &mut Color<L>, share: Float<L>, base: Color<L>, cos: f64| {
                if share.get(lane) > 0.0 {
                    let coated = film.reflectance(base.get(lane), cos);
                    colors.set(lane, colors.get(lane).lerp(coated, film.strength));
                }
            };
            // The film is on the thinner side.
            let outside = (1.0 - (1.0 - cos * cos) / (eta * eta).min(1.0)).max(0.0).sqrt();
            coat(&mut partial, self.transmission, self.f0, outside);
            coat(&mut opaque, self.diffuse, self.f0, cos);
            coat(&mut metal, self.metallic, self.color, cos);
        }
        let clear =
            fresnel::refracted_cos(cos, self.eta).gt(0.0).select(partial * self.specular, white);
        // What is opaque has no inside, and so no total internal reflection.
        let reflected = opaque * (self.specular * self.diffuse)
            + clear * self.transmission
            + metal * self.metallic;
        (reflected, (1.0 - clear.max_element()).max(0.0))
    }

    /// The chance that a path goes through a facet of the main lobe.
    #[inline(always)]
    fn through_chance(&self, (reflected, passed): (Color<L>, Float<L>)) -> Float<L> {
        let through = passed * self.transmission * self.color.max_element();
        through * per_total(through + reflected.max_element())
    }

    /// 1 - E for each lane's cosine, and its mean.
    #[inline(always)]
    fn passed_to_base(&self, active: Mask<L>, cos: Float<L>) -> [Float<L>; 2] {
        let [mut here, mut mean] = [Float::<L>::default(); 2];
        for lane in active & (self.diffuse * self.specular).gt(0.0) {
            let weights = albedo::of_mirrors(self.roughness[0].get(lane), cos.get(lane));
            here.set(lane, weights.here.y);
            mean.set(lane, weights.mean.y);
        }
        let f0 = self.highest_f0;
        [
            (1.0 - self.specular * f0.lerp(1.0, here)).max(0.0),
            (1.0 - self.specular * f0.lerp(1.0, mean)).max(0.0),
        ]
    }

    fn charlie(&self, lane: usize) -> Charlie {
        Charlie { roughness: self.sheen_roughness.get(lane) }
    }

    /// The share of the light from each lane's cosine that the sheen returns.
    #[inline(always)]
    fn sheen_albedo(&self, active: Mask<L>, cos: Float<L>) -> Float<L> {
        let mut albedo = Float::<L>::default();
        for lane in active & !self.sheen.is_zero() {
            albedo.set(lane, self.charlie(lane).albedo(cos.get(lane)));
        }
        albedo * self.sheen.max_element()
    }

    /// The share of the light between the viewer and this cosine that the clearcoat and the sheen pass on.
    #[inline(always)]
    fn uncovered(&self, active: Mask<L>, cos: Float<L>) -> Float<L> {
        (1.0 - self.coat) * (1.0 - self.seen_sheen.max(self.sheen_albedo(active, cos))).max(0.0)
    }
}

impl<L: Lanes> Bxdf<L> for MetallicRoughnessBxdf<L> {
    #[inline(always)]
    fn prepare(&mut self, active: Mask<L>, cos: Float<L>) -> Choices<L> {
        self.f0 = (self.specular_color * fresnel::f0(self.ior)).min(1.0.into());
        self.highest_f0 = self.f0.max_element();
        for lane in active & self.has_film {
            let (film, plain) = (self.films[lane], self.highest_f0.get(lane));
            self.highest_f0.set(lane, plain + (film.peak(plain) - plain).max(0.0) * film.strength);
        }
        self.coat = self.clearcoat * clearcoat_reflectance(cos);
        self.seen_sheen = self.sheen_albedo(active, cos);
        let [seen, mean] = self.passed_to_base(active, cos);
        self.seen_base = seen / mean.max(1e-9);
        // Facets tilt, so the estimate at the macroscopic angle gets a floor.
        let (reflected, passed) = self.split(active, cos);
        let (color, under_coat) = (self.color.max_element(), 1.0 - self.coat);
        let sheen = (!self.sheen.is_zero()).keep(self.seen_sheen + 0.05);
        self.chances = chances([
            under_coat * (color * seen.max(0.1) * self.diffuse + sheen),
            under_coat
                * (reflected.max_element() + 0.05 + color * passed.max(0.1) * self.transmission),
            2.0 * self.coat,
        ]);
        let is_rough = self.roughness[0].ge(LEAST_ROUGHNESS)
            | self.coat.gt(0.0) & self.roughness[1].ge(LEAST_ROUGHNESS);
        let is_specular = self.chances[0].is_zero() & !is_rough;
        Choices { diffuse: self.chances[0], is_specular, chooses_lobe: Mask::ALL }
    }

    #[inline(always)]
    fn evaluate(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let [diffuse_chance, main_chance, coat_chance] = self.chances;
        let (to_viewer, to_light) = (self.turned(to_viewer, 1.0), self.turned(to_light, 1.0));
        let (uncovered, is_through) = (self.uncovered(active, to_light.z), to_light.z.lt(0.0));
        let onward = (is_through & !self.refracts).select(flip(to_light), to_light);
        let facet =
            Facet::between(to_viewer, onward, active & is_through & self.refracts, self.eta);
        let (reflected, passed) = self.split(active, facet.cos);
        let through = self.through_chance((reflected, passed));
        let share = is_through.select(self.color * (passed * self.transmission), reflected);
        let chance = main_chance * is_through.select(through, 1.0 - through);
        let mut glossy = Self::facets(self.roughness[0], self.stretch).lobe(
            active & self.roughness[0].ge(LEAST_ROUGHNESS),
            &facet,
            [to_viewer, onward],
            (share * uncovered, chance),
        );
        let above = active & facet.is_valid & !is_through;
        let coated = above & self.coat.gt(0.0) & self.roughness[1].ge(LEAST_ROUGHNESS);
        if coated.any() {
            let coat = (Color::splat(self.coat), coat_chance);
            glossy = glossy
                + Self::facets(self.roughness[1], 0.0.into()).lobe(
                    coated,
                    &facet,
                    [to_viewer, onward],
                    coat,
                );
        }
        let [lit, _] = self.passed_to_base(above, to_light.z);
        let base = self.color * (self.diffuse * uncovered * self.seen_base * lit);
        let mut diffuse = LobeValue::lambertian(base, diffuse_chance, to_light);
        for lane in above & !self.sheen.is_zero() {
            let white = self.charlie(lane).value(to_viewer.get(lane), to_light.get(lane));
            let sheen = self.sheen.get(lane) * (white * (1.0 - self.coat.get(lane)));
            diffuse.value.set(lane, diffuse.value.get(lane) + sheen);
        }
        LobeValues { diffuse: above.keep(diffuse), glossy }
    }

    #[inline(always)]
    fn propose(&self, active: Mask<L>, to_viewer: Vec3<L>, mut random: Vec3<L>) -> Proposal<L> {
        let ([_, main_chance, coat_chance], to_viewer) =
            (self.chances, self.turned(to_viewer, 1.0));
        let is_coat = choose_in_lanes(coat_chance / (coat_chance + main_chance), &mut random.z);
        let roughness = is_coat.select(self.roughness[1], self.roughness[0]);
        let is_specular = active & roughness.lt(LEAST_ROUGHNESS);
        let normal = Self::facets(roughness, (!is_coat).keep(self.stretch))
            .sample_normal(active, to_viewer, random);
        let normal = is_specular.select(Vec3::new(0.0, 0.0, 1.0), normal);
        let (reflected, passed) = self.split(active, to_viewer.dot(normal));
        let through_chance = self.through_chance((reflected, passed));
        let through = active & !is_coat & random.z.lt(through_chance);
        let (direction, is_valid) =
            microfacet::scatter([to_viewer, normal], through & self.refracts, self.eta);
        let direction = (through & !self.refracts).select(flip(direction), direction);
        let direction = self.turned(direction, -1.0);
        let mut proposal =
            Proposal { is_specular, eta: self.eta, ..Proposal::glossy((direction, is_valid)) };
        if is_specular.any() {
            let transmitted = self.color * (passed * self.transmission / self.eta.square());
            let share =
                through.select(transmitted, reflected) * self.uncovered(is_specular, direction.z);
            let chance = main_chance * through.select(through_chance, 1.0 - through_chance);
            let chance = is_coat.select(coat_chance, chance);
            proposal.weight = is_coat.select(Color::splat(self.coat), share) * per_total(chance);
        }
        proposal
    }

    #[inline(always)]
    fn albedo(&self) -> Color<L> {
        self.color
    }
}
