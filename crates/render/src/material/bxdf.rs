//! The contract of a BxDF: a model's scattering at a point in each lane, in a local frame.
//!
//! Directions are unit vectors that point away from the surface, in a frame whose z axis is the
//! shading normal on the viewer's side. So `to_viewer.z > 0`, and a negative `to_light.z` means
//! transmission. Densities are per solid angle and include the chance of choosing the lobe.
//!
//! Only the `active` lanes matter. A model may skip work that none of them needs.

use std::f64::consts::FRAC_1_PI;
use std::ops::Add;

use super::lobes::{LobeEval, Lobes};
use crate::lanes::{Color, Float, Lanes, Mask, Vec3, select_by_field};

/// A model with its textures looked up.
pub(super) trait Bxdf<L: Lanes> {
    /// Works out what depends only on the viewer's cosine. It comes first, and once.
    fn prepare(&mut self, active: Mask<L>, cos: Float<L>) -> Choices<L>;

    fn evaluate(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L>;

    /// A direction from the lobes other than the diffuse reflection. `random.z` is for choosing among
    /// them, and the other two for the direction.
    fn propose(&self, active: Mask<L>, to_viewer: Vec3<L>, random: Vec3<L>) -> Proposal<L>;

    /// The overall colour, for the albedo layer.
    fn albedo(&self) -> Color<L>;
}

/// How a model is sampled.
#[derive(Clone, Copy, Default)]
pub(super) struct Choices<L: Lanes> {
    /// The chance of the diffuse reflection, which is sampled by the cosine.
    pub diffuse: Float<L>,
    /// Where all lobes are specular, so that sampling a light is useless.
    pub is_specular: Mask<L>,
    /// Where [`Bxdf::propose`] reads its third number.
    pub chooses_lobe: Mask<L>,
}

/// A direction. Its value and density come from [`Bxdf::evaluate`], unless it is specular.
#[derive(Clone, Copy, Default)]
pub(super) struct Proposal<L: Lanes> {
    pub is_valid: Mask<L>,
    pub is_diffuse: Mask<L>,
    pub is_specular: Mask<L>,
    pub direction: Vec3<L>,
    /// Of a specular lobe, with the chance of choosing it.
    pub weight: Color<L>,
    /// The index of refraction behind the surface over that on the viewer's side.
    pub eta: Float<L>,
}

impl<L: Lanes> Proposal<L> {
    #[inline(always)]
    pub fn glossy((direction, is_valid): (Vec3<L>, Mask<L>)) -> Self {
        Self { is_valid, direction, eta: 1.0.into(), ..Self::default() }
    }

    #[inline(always)]
    pub fn specular(direction: Vec3<L>, weight: Color<L>) -> Self {
        Self { is_specular: Mask::ALL, weight, ..Self::glossy((direction, Mask::ALL)) }
    }
}

/// What one kind of lobe does with a pair of directions.
#[derive(Clone, Copy, Default)]
pub(crate) struct LobeValue<L: Lanes> {
    /// The BSDF times the absolute cosine of the direction to the light.
    pub value: Color<L>,
    pub pdf: Float<L>,
}

impl<L: Lanes> LobeValue<L> {
    /// A lobe of this colour that is chosen with this chance and then sampled by the cosine.
    #[inline(always)]
    pub(super) fn lambertian(color: Color<L>, chance: Float<L>, to_light: Vec3<L>) -> Self {
        let density = to_light.z.abs() * FRAC_1_PI;
        Self { value: color * density, pdf: chance * density }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> LobeEval {
        LobeEval::new(self.value.get(lane), self.pdf.get(lane))
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, eval: LobeEval) {
        self.value.set(lane, eval.value);
        self.pdf.set(lane, eval.pdf);
    }
}

impl<L: Lanes> Add for LobeValue<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, pdf: self.pdf + other.pdf }
    }
}

/// A BSDF, lobe by lobe. Specular lobes have none.
#[derive(Clone, Copy, Default)]
pub(crate) struct LobeValues<L: Lanes> {
    pub diffuse: LobeValue<L>,
    pub glossy: LobeValue<L>,
}

impl<L: Lanes> LobeValues<L> {
    #[inline(always)]
    pub(super) fn glossy(glossy: LobeValue<L>) -> Self {
        Self { glossy, ..Self::default() }
    }

    pub fn get(&self, lane: usize) -> Lobes {
        Lobes { diffuse: self.diffuse.get(lane), glossy: self.glossy.get(lane) }
    }
}

select_by_field! {
    Choices: diffuse, is_specular, chooses_lobe;
    Proposal: is_valid, is_diffuse, is_specular, direction, weight, eta;
    LobeValue: value, pdf;
    LobeValues: diffuse, glossy;
}

/// The direction of a mirror reflection.
#[inline(always)]
pub(super) fn mirror<L: Lanes>(to_viewer: Vec3<L>) -> Vec3<L> {
    (-to_viewer).with_z(to_viewer.z)
}

/// The direction on the other side of the surface.
#[inline(always)]
pub(super) fn flip<L: Lanes>(direction: Vec3<L>) -> Vec3<L> {
    direction.with_z(-direction.z)
}

/// What scales weights with this sum to chances. It is zero if they are too small to divide by.
#[inline(always)]
pub(super) fn per_total<L: Lanes>(total: Float<L>) -> Float<L> {
    total.ge(f64::MIN_POSITIVE).keep(1.0 / total)
}

/// The chances of three lobes with these weights.
#[inline(always)]
pub(super) fn chances<L: Lanes>([a, b, c]: [Float<L>; 3]) -> [Float<L>; 3] {
    let scale = per_total(a + b + c);
    [a * scale, b * scale, c * scale]
}
