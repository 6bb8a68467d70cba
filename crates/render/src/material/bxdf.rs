//! The contract of a BxDF: a material's scattering at one point, in a local frame.
//!
//! Directions are unit vectors that point away from the surface, in a frame whose z axis is the
//! shading normal on the viewer's side. So `to_viewer.z > 0`, and a negative `to_light.z` means
//! transmission. Densities are per solid angle and include the chance of choosing the lobe.

use std::f64::consts::FRAC_1_PI;
use std::ops::AddAssign;

use glam::DVec3;
use pathscope_events::{Lobe, Rgb};

/// What one kind of lobe does with a pair of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LobeEval {
    /// The BSDF times the absolute cosine of the direction to the light.
    pub value: Rgb,
    /// The solid-angle density of choosing this lobe and then that direction.
    pub pdf: f64,
}

impl LobeEval {
    /// A lobe with this value and density.
    #[inline]
    pub fn new(value: Rgb, pdf: f64) -> Self {
        Self { value, pdf }
    }

    /// A lobe of this colour that is chosen with this chance and then sampled by the cosine.
    #[inline]
    pub(super) fn lambertian(color: Rgb, chance: f64, to_light: DVec3) -> Self {
        let density = to_light.z.abs() * FRAC_1_PI;
        Self::new(color * density, chance * density)
    }
}

impl AddAssign for LobeEval {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.pdf += other.pdf;
    }
}

/// A material's BSDF, lobe by lobe. Specular lobes have none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lobes {
    /// All diffuse lobes together.
    pub diffuse: LobeEval,
    /// All glossy lobes together.
    pub glossy: LobeEval,
}

impl Lobes {
    /// A diffuse lobe alone.
    #[inline]
    pub fn diffuse(diffuse: LobeEval) -> Self {
        Self { diffuse, ..Self::default() }
    }

    /// A glossy lobe alone.
    #[inline]
    pub fn glossy(glossy: LobeEval) -> Self {
        Self { glossy, ..Self::default() }
    }

    /// The value and density of one kind of lobe.
    #[inline]
    pub fn of(&self, lobe: Lobe) -> LobeEval {
        match lobe {
            Lobe::Diffuse => self.diffuse,
            Lobe::Glossy => self.glossy,
            _ => LobeEval::default(),
        }
    }
}

/// A sampled direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BsdfSample {
    /// The direction to the light.
    pub direction: DVec3,
    /// The kind of lobe that chose it.
    pub lobe: Lobe,
    /// That lobe's value over its density.
    pub weight: Rgb,
    /// That lobe's density, or 0 if it is specular.
    pub pdf: f64,
    /// The index of refraction on the light's side over that on the viewer's.
    pub eta: f64,
    /// How many times likelier the guide made it.
    pub(crate) guide_ratio: f64,
}

impl BsdfSample {
    /// A direction from a diffuse or glossy lobe, or `None` if the lobe cannot have chosen it.
    #[inline]
    pub fn new(lobe: Lobe, direction: DVec3, eval: LobeEval) -> Option<Self> {
        let LobeEval { value, pdf } = eval;
        // The inverse of a subnormal number is infinite.
        (pdf != 0.0 && !pdf.is_subnormal()).then(|| Self {
            direction,
            lobe,
            weight: value * (1.0 / pdf),
            pdf,
            eta: 1.0,
            guide_ratio: 1.0,
        })
    }

    /// The one direction of a specular lobe. `weight` includes the chance of choosing that lobe.
    #[inline]
    pub fn specular(direction: DVec3, weight: Rgb) -> Self {
        Self { direction, lobe: Lobe::Specular, weight, pdf: 0.0, eta: 1.0, guide_ratio: 1.0 }
    }

    /// Notes the relative index of refraction, if the direction is transmitted.
    #[inline]
    #[must_use]
    pub fn refracting(self, eta: f64) -> Self {
        Self { eta: if self.direction.z < 0.0 { eta } else { 1.0 }, ..self }
    }
}

/// A material with its textures looked up and its viewer known.
pub(super) trait Bxdf {
    fn evaluate(&self, to_viewer: DVec3, to_light: DVec3) -> Lobes;

    /// `random.z` is for choosing a lobe, and the other two for the direction.
    fn sample(&self, to_viewer: DVec3, random: DVec3) -> Option<BsdfSample>;

    /// Whether all lobes are specular, so that sampling a light is useless.
    fn is_specular(&self) -> bool {
        false
    }

    /// Whether `sample` reads `random.z`.
    fn chooses_lobe(&self) -> bool {
        true
    }

    /// The chance of a diffuse reflection that is sampled by the cosine. `sample` decides for it by
    /// `choose` on `random.x`, which keeps the directions of each lobe stratified.
    fn diffuse_chance(&self) -> f64 {
        0.0
    }

    #[inline(always)]
    fn evaluate_diffuse(&self, to_viewer: DVec3, to_light: DVec3) -> LobeEval {
        self.evaluate(to_viewer, to_light).diffuse
    }

    /// Whether it matters how the frame is turned about the normal.
    fn needs_tangent(&self) -> bool {
        false
    }

    /// The overall colour, for the albedo layer.
    fn albedo(&self) -> Rgb;

    /// Completes a sample whose direction one lobe has chosen.
    #[inline(always)]
    fn complete_sample(
        &self,
        lobe: Lobe,
        to_viewer: DVec3,
        direction: DVec3,
    ) -> Option<BsdfSample> {
        BsdfSample::new(lobe, direction, self.evaluate(to_viewer, direction).of(lobe))
    }
}

/// The direction of a mirror reflection.
#[inline]
pub(super) fn mirror(to_viewer: DVec3) -> DVec3 {
    DVec3::new(-to_viewer.x, -to_viewer.y, to_viewer.z)
}

/// The direction on the other side of the surface.
#[inline]
pub(super) fn flip(direction: DVec3) -> DVec3 {
    direction.with_z(-direction.z)
}

/// Scales weights so that they add up to 1. If they are too small to divide by, all are zero.
#[inline]
pub(super) fn chances<const N: usize>(weights: [f64; N]) -> [f64; N] {
    let total: f64 = weights.iter().sum();
    let scale = if total >= f64::MIN_POSITIVE { 1.0 / total } else { 0.0 };
    weights.map(|weight| weight * scale)
}
