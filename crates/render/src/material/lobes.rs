//! What a material does with one pair of directions, as a user's own material says it.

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
        })
    }

    /// The one direction of a specular lobe. `weight` includes the chance of choosing that lobe.
    #[inline]
    pub fn specular(direction: DVec3, weight: Rgb) -> Self {
        Self { direction, lobe: Lobe::Specular, weight, pdf: 0.0, eta: 1.0 }
    }

    /// Notes the relative index of refraction, if the direction is transmitted.
    #[inline]
    #[must_use]
    pub fn refracting(self, eta: f64) -> Self {
        Self { eta: if self.direction.z < 0.0 { eta } else { 1.0 }, ..self }
    }
}
