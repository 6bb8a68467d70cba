//! The opaque part of Blender's Principled BSDF: sheen, on a clear coat, on a metal or a dielectric.
//!
//! ```text
//! f              = over(sheen, over(clearcoat, tint base))
//! base           = mix(over(specular, diffuse), metal, metallic)
//! over(top, low) = top + (1 - max(albedo of top, as the viewer sees it)) low
//! tint           = mix(1, clearcoat_color^(1 / cos(v, refracted)), clearcoat)
//! ```
//!
//! A layer passes on just what it does not return, so white loses nothing. The viewer alone decides
//! that share, so the model is not reciprocal. The three glossy lobes are GGX
//! [microfacets](super::microfacet) with alpha = roughness^2. The dielectrics have Fresnel's own curve,
//! and the metal has Schlick's with `specular_color` as a tint at 82 degrees.
//!
//! Sources: Cycles of Blender 4; Kutz, Hasan and Edmondson 2021 for the metal.

use pathscope_events::Rgb;

use super::albedo::{self, multiple_scattering};
use super::bxdf::{Bxdf, Choices, LobeValue, LobeValues, Proposal, chances, mirror};
use super::fresnel::{self, schlick_weight};
use super::microfacet::{self, Facet, Facets, LEAST_ROUGHNESS, Microfacets};
use super::oren_nayar;
use super::sheen::Fuzz;
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask, Scalar, Vec3};
use crate::math::square;
use crate::sampling::choose_in_lanes;
use crate::texture::Texture;

/// The mean of Schlick's weight over a hemisphere.
const MEAN_SCHLICK_WEIGHT: f64 = 1.0 / 21.0;

/// Blender's Principled BSDF without transmission. It is black from behind.
#[derive(Clone, Debug)]
pub struct Layered {
    /// The colour of the diffuse base and the metal.
    pub color: Texture,
    /// 0 for a dielectric, 1 for a metal.
    pub metallic: Texture,
    /// Perceptual roughness: the square root of GGX's alpha.
    pub roughness: Texture,
    /// Whether the light that meets several facets of the base comes back, or is lost.
    pub multiscatter: bool,
    /// Oren and Nayar's roughness of the diffuse base.
    pub diffuse_roughness: Texture,
    /// The dielectric's index of refraction.
    pub ior: f64,
    /// A factor on the dielectric's reflectance, seen head-on.
    pub specular: Texture,
    /// The colour of that reflection, and of the metal's edge.
    pub specular_color: Texture,
    /// The strength of a clear layer on top.
    pub clearcoat: Texture,
    /// That layer's perceptual roughness.
    pub clearcoat_roughness: Texture,
    /// Its index of refraction.
    pub clearcoat_ior: f64,
    /// What it leaves of the light, seen head-on.
    pub clearcoat_color: Texture,
    /// The colour of the sheen. Black is none.
    pub sheen: Texture,
    /// How far the sheen reaches from the edges.
    pub sheen_roughness: Texture,
}

impl Default for Layered {
    /// A grey paint.
    fn default() -> Self {
        Self {
            color: 0.5.into(),
            metallic: 0.0.into(),
            roughness: 0.5.into(),
            multiscatter: true,
            diffuse_roughness: 0.0.into(),
            ior: 1.5,
            specular: 1.0.into(),
            specular_color: 1.0.into(),
            clearcoat: 0.0.into(),
            clearcoat_roughness: 0.0.into(),
            clearcoat_ior: 1.5,
            clearcoat_color: 1.0.into(),
            sheen: 0.0.into(),
            sheen_roughness: 0.5.into(),
        }
    }
}

/// The parameters at one point.
#[derive(Clone, Copy, Default)]
struct Point {
    color: Rgb,
    metallic: f64,
    multiscatter: bool,
    diffuse_roughness: f64,
    /// The index that gives the dielectric's reflectance, and that reflectance with its colour.
    eta: f64,
    f0: Rgb,
    clearcoat: f64,
    clearcoat_color: Rgb,
    sheen: Rgb,
    sheen_roughness: f64,
    /// It is known once the viewer is.
    fuzz: Fuzz,
}

#[derive(Default)]
pub(super) struct LayeredBxdf<L: Lanes> {
    points: [Point; MOST_LANES],
    has_sheen: Mask<L>,
    has_rough_base: Mask<L>,
    color: Color<L>,
    /// Of the main facets and the clearcoat's.
    roughness: [Float<L>; 2],
    eta: [Float<L>; 2],
    f0: Color<L>,
    /// What the metal's edge lacks of Schlick's curve, as a share.
    edge_loss: Color<L>,
    /// The factors on the lobes, for this viewer.
    diffuse: Color<L>,
    dielectric: Color<L>,
    metal: Color<L>,
    coat: Float<L>,
    /// Of the diffuse lobe, the main facets and the clearcoat.
    chances: [Float<L>; 3],
}

impl<L: Lanes> LayeredBxdf<L> {
    pub fn load(&mut self, lane: usize, material: &Layered, surface: &SurfacePoint<'_>) {
        let ior = fresnel::bounded(material.ior);
        let f0 = (f0(ior) * material.specular.number(surface)).clamp(0.0, 0.99);
        let eta = (1.0 + f0.sqrt()) / (1.0 - f0.sqrt());
        let specular_color = material.specular_color.color(surface);
        let point = Point {
            color: material.color.color(surface),
            metallic: material.metallic.share(surface),
            multiscatter: material.multiscatter,
            diffuse_roughness: material.diffuse_roughness.share(surface),
            eta: if ior < 1.0 { 1.0 / eta } else { eta },
            f0: (specular_color * f0).min(Rgb::ONE),
            clearcoat: material.clearcoat.share(surface),
            clearcoat_color: material.clearcoat_color.color(surface).min(Rgb::ONE),
            sheen: material.sheen.color(surface),
            sheen_roughness: material.sheen_roughness.share(surface),
            fuzz: Fuzz::default(),
        };
        self.has_sheen.set(lane, point.sheen != Rgb::ZERO);
        self.has_rough_base.set(lane, point.diffuse_roughness > 0.0);
        self.color.set(lane, point.color);
        self.roughness[0].set(lane, material.roughness.share(surface));
        self.roughness[1].set(lane, material.clearcoat_roughness.share(surface));
        self.eta[0].set(lane, point.eta);
        self.eta[1].set(lane, fresnel::bounded(material.clearcoat_ior).max(1.0));
        self.f0.set(lane, point.f0);
        self.edge_loss.set(lane, 1.0 - specular_color.min(Rgb::ONE));
        self.points[lane] = point;
    }

    /// Shares one lane's light out among the layers, from the top. It gives the albedos of the diffuse
    /// lobe, the main facets and the clearcoat.
    #[inline(never)]
    fn share_out(&mut self, lane: usize, cos: f64) -> [f64; 3] {
        let (point, mut left, mut coat) = (&mut self.points[lane], Rgb::ONE, [0.0; 2]);
        if self.has_sheen.get(lane) {
            point.fuzz = Fuzz::new(point.sheen_roughness, cos);
        }
        let sheen = point.sheen.max_element() * point.fuzz.albedo;
        left *= (1.0 - sheen).max(0.0);

        if point.clearcoat > 0.0 {
            let (eta, roughness) = (self.eta[1].get(lane), self.roughness[1].get(lane));
            let [gain, albedo] = gloss(Rgb::splat(f0(eta)), Some(eta), (roughness, true), cos);
            coat = [gain.x, albedo.x].map(|it| it * point.clearcoat * left.x);
            let inner = fresnel::refracted_cos::<Scalar>(cos.into(), eta.into()).get(0).max(1e-6);
            let tint = point.clearcoat_color.map(|it| libm::pow(it, 1.0 / inner));
            left = (left - coat[1]).max(Rgb::ZERO) * Rgb::ONE.lerp(tint, point.clearcoat);
        }

        let facets = (self.roughness[0].get(lane), point.multiscatter);
        let [mut metal, mut dielectric] = [[Rgb::ZERO; 2]; 2];
        if point.metallic > 0.0 {
            metal = gloss(point.color.min(Rgb::ONE), None, facets, cos);
        }
        if point.metallic < 1.0 && point.eta != 1.0 {
            dielectric = gloss(point.f0, Some(point.eta), facets, cos);
        }
        let (of_metal, of_dielectric) = (left * point.metallic, left * (1.0 - point.metallic));
        let diffuse = of_dielectric * point.color * (1.0 - dielectric[1].max_element()).max(0.0);
        self.diffuse.set(lane, diffuse);
        self.dielectric.set(lane, of_dielectric * dielectric[0]);
        self.metal.set(lane, of_metal * metal[0]);
        self.coat.set(lane, coat[0]);
        let main = of_metal * metal[1] + of_dielectric * dielectric[1];
        [diffuse.max_element() + sheen, main.max_element(), coat[1]]
    }

    #[inline(always)]
    fn facets(roughness: Float<L>) -> Microfacets<L> {
        Microfacets::new(Facets::CorrelatedGgx, [roughness.square(); 2])
    }

    /// What a facet of the base reflects.
    #[inline(always)]
    fn base_reflectance(&self, cos: Float<L>) -> Color<L> {
        // Schlick's weight at a cosine of 1/7, and the inverse of cos (1 - cos)^6 there.
        const AT_82_DEGREES: [f64; 2] = [0.462_664_366, 17.651_384_6];
        let (white, weight) = (Color::splat(1.0), schlick_weight(cos));
        let f0 = self.color.min(1.0.into());
        let dip = f0.lerp(white, AT_82_DEGREES[0].into())
            * self.edge_loss
            * (weight * cos * (1.0 - cos) * AT_82_DEGREES[1]);
        self.metal * (f0.lerp(white, weight) - dip).max(0.0.into())
            + self.dielectric * self.f0.lerp(white, fresnel::dielectric_weight(cos, self.eta[0]))
    }

    #[inline(always)]
    fn coat_reflectance(&self, cos: Float<L>) -> Color<L> {
        Color::splat(self.coat * fresnel::dielectric(cos, self.eta[1]))
    }
}

fn f0(eta: f64) -> f64 {
    square((eta - 1.0) / (eta + 1.0))
}

/// The factor on a glossy lobe, and its albedo with that. A metal has no `eta`.
fn gloss(f0: Rgb, eta: Option<f64>, (roughness, multiscatter): (f64, bool), cos: f64) -> [Rgb; 2] {
    let once = albedo::of_mirrors(roughness, cos);
    let weight = eta.map_or(once, |eta| albedo::of_glass(eta, roughness, cos)).here.y;
    let gain = match multiscatter {
        true => multiple_scattering(once, f0.lerp(Rgb::ONE, MEAN_SCHLICK_WEIGHT)),
        false => Rgb::ONE,
    };
    [gain, gain * once.here.x * f0.lerp(Rgb::ONE, weight)]
}

impl<L: Lanes> Bxdf<L> for LayeredBxdf<L> {
    #[inline(always)]
    fn prepare(&mut self, active: Mask<L>, cos: Float<L>) -> Choices<L> {
        let mut albedos = [Float::<L>::default(); 3];
        for lane in active {
            let own = self.share_out(lane, cos.get(lane));
            (0..3).for_each(|lobe| albedos[lobe].set(lane, own[lobe]));
        }
        // Highlights are bright for their albedo, so they get more than their share.
        let [diffuse, main, coat] = albedos;
        let (has_main, has_coat) = (!(self.metal + self.dielectric).is_zero(), self.coat.gt(0.0));
        self.chances = chances([diffuse, has_main.keep(main + 0.05), has_coat.keep(coat + 0.05)]);
        let is_rough = has_main & self.roughness[0].ge(LEAST_ROUGHNESS)
            | has_coat & self.roughness[1].ge(LEAST_ROUGHNESS);
        let is_specular = diffuse.is_zero() & !is_rough;
        Choices { diffuse: self.chances[0], is_specular, chooses_lobe: Mask::ALL }
    }

    #[inline(always)]
    fn evaluate(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let ([diffuse_chance, main_chance, coat_chance], pair) =
            (self.chances, [to_viewer, to_light]);
        let (active, facet) = (active & to_light.z.gt(0.0), Facet::reflecting(to_viewer, to_light));
        let rough = active & self.roughness[0].ge(LEAST_ROUGHNESS);
        let main = (self.base_reflectance(facet.cos), main_chance);
        let mut glossy = Self::facets(self.roughness[0]).lobe(rough, &facet, pair, main);
        let coated = active & self.coat.gt(0.0) & self.roughness[1].ge(LEAST_ROUGHNESS);
        if coated.any() {
            let coat = (self.coat_reflectance(facet.cos), coat_chance);
            glossy = glossy + Self::facets(self.roughness[1]).lobe(coated, &facet, pair, coat);
        }
        let mut diffuse = LobeValue::lambertian(self.diffuse, diffuse_chance, to_light);
        for lane in active & (self.has_rough_base | self.has_sheen) {
            let (point, mut value) = (&self.points[lane], diffuse.value.get(lane));
            let (to_viewer, to_light) = (to_viewer.get(lane), to_light.get(lane));
            if self.has_rough_base.get(lane) {
                value *=
                    oren_nayar::factor(point.color, point.diffuse_roughness, to_viewer, to_light);
            }
            if self.has_sheen.get(lane) {
                value += point.sheen * point.fuzz.value(to_viewer, to_light);
            }
            diffuse.value.set(lane, value);
        }
        LobeValues { diffuse: active.keep(diffuse), glossy }
    }

    #[inline(always)]
    fn propose(&self, active: Mask<L>, to_viewer: Vec3<L>, mut random: Vec3<L>) -> Proposal<L> {
        let [_, main_chance, coat_chance] = self.chances;
        let is_coat = choose_in_lanes(coat_chance / (coat_chance + main_chance), &mut random.z);
        let roughness = is_coat.select(self.roughness[1], self.roughness[0]);
        let normal = Self::facets(roughness).sample_normal(active, to_viewer, random);
        let mut proposal = Proposal::glossy(microfacet::reflect([to_viewer, normal]));
        let (is_smooth, chance) =
            (active & roughness.lt(LEAST_ROUGHNESS), is_coat.select(coat_chance, main_chance));
        if is_smooth.any() {
            let reflected = is_coat
                .select(self.coat_reflectance(to_viewer.z), self.base_reflectance(to_viewer.z));
            proposal = is_smooth
                .select(Proposal::specular(mirror(to_viewer), reflected / chance), proposal);
        }
        Proposal { is_valid: proposal.is_valid & chance.gt(0.0), ..proposal }
    }

    #[inline(always)]
    fn albedo(&self) -> Color<L> {
        self.color
    }
}
