//! Multiple importance sampling (MIS) of the two ways to find a light.

use crate::math::square;

/// The solid-angle densities with which BSDF sampling and light sampling find the same light.
#[derive(Clone, Copy)]
pub(super) struct MisPdfs {
    pub bsdf: f64,
    pub light: f64,
}

/// The share of that light which each of the two accounts for.
#[derive(Clone, Copy)]
pub(super) struct MisWeights {
    pub bsdf: f64,
    pub light: f64,
}

impl MisWeights {
    pub const BSDF_ONLY: Self = Self { bsdf: 1.0, light: 0.0 };
    pub const LIGHT_ONLY: Self = Self { bsdf: 0.0, light: 1.0 };

    /// The power heuristic, in a form that survives a density of zero or infinity.
    #[inline(always)]
    pub fn power_heuristic(MisPdfs { bsdf, light }: MisPdfs) -> Self {
        let weight = |other_over_own: f64| 1.0 / (1.0 + square(other_over_own));
        Self { bsdf: weight(light / bsdf), light: weight(bsdf / light) }
    }
}
