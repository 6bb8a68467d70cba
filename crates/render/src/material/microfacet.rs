//! Rough surfaces as distributions of tiny mirrors, sampled by their visible normals.
//!
//! ```text
//! GGX:       D(h) = 1 / (pi ax ay (s + hz^2)^2)              s = (hx / ax)^2 + (hy / ay)^2
//! Beckmann:  D(h) = exp(-s / hz^2) / (pi ax ay hz^4)
//! G(v, l) = 1 / ((1 + Lambda(v)) (1 + Lambda(l)))            independent
//! G(v, l) = 1 / (1 + Lambda(v) + Lambda(l))                  correlated by height
//! ```
//!
//! D is the normal distribution function (NDF) with the widths `alpha` = (ax, ay), and G is Smith's
//! masking and shadowing.
//!
//! Sources: Walter et al. 2007; Heitz 2014.

use std::f64::consts::{FRAC_2_SQRT_PI, PI};

use glam::{DVec2, DVec3};

use super::bxdf::LobeEval;
use super::fresnel;
use crate::geometry::SurfacePoint;
use crate::math::{reflect, square};
use crate::sampling::warp;
use crate::texture::Texture;

/// Below this a lobe is too narrow to tell from a mirror.
const LEAST_ALPHA: f64 = 1e-4;
/// Above this the facets hide each other so well that the surface is black.
const MOST_ALPHA: f64 = 1e4;

/// The shape of a distribution of microfacets, and how they hide each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facets {
    /// Gaussian slopes, with masking and shadowing independent of each other.
    Beckmann,
    /// GGX, with masking and shadowing independent of each other.
    Ggx,
    /// GGX, with masking and shadowing correlated by height.
    CorrelatedGgx,
}

/// How rough a surface is.
#[derive(Clone, Debug)]
pub struct Roughness {
    /// The distribution of microfacets.
    pub facets: Facets,
    /// Its width along the tangent and across it.
    pub alpha: [Texture; 2],
    /// Raises `alpha` to this power: 2 for perceptual roughness, 0.5 for pbrt's, else 1.
    pub exponent: f64,
}

impl Roughness {
    /// The same width in all directions.
    pub fn isotropic(facets: Facets, alpha: impl Into<Texture>) -> Self {
        let alpha = alpha.into();
        Self { facets, alpha: [alpha.clone(), alpha], exponent: 1.0 }
    }

    pub(super) fn at(&self, surface: &SurfacePoint<'_>) -> Microfacets {
        let raise = |alpha: &Texture| match (alpha.number(surface).max(0.0), self.exponent) {
            (value, 1.0) => value,
            (value, 2.0) => value * value,
            (value, 0.5) => value.sqrt(),
            (value, exponent) => libm::pow(value, exponent),
        };
        Microfacets::new(self.facets, DVec2::new(raise(&self.alpha[0]), raise(&self.alpha[1])))
    }
}

/// The facet that turns one direction into another, before Fresnel's factor.
pub(super) struct MicrofacetEval {
    /// The cosine between its normal and the viewer.
    pub cos: f64,
    value: f64,
    pdf: f64,
}

impl MicrofacetEval {
    /// The lobe when the facet passes on `share` of the light, and is chosen with `chance`.
    #[inline]
    pub fn lobe(&self, share: DVec3, chance: f64) -> LobeEval {
        LobeEval::new(share * self.value, chance * self.pdf)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Microfacets {
    facets: Facets,
    alpha: DVec2,
}

impl Microfacets {
    #[inline]
    pub fn new(facets: Facets, alpha: DVec2) -> Self {
        Self { facets, alpha: alpha.max(DVec2::splat(LEAST_ALPHA)).min(DVec2::splat(MOST_ALPHA)) }
    }

    pub fn is_anisotropic(&self) -> bool {
        self.alpha.x != self.alpha.y
    }

    /// D: the density of normals, per solid angle and projected area.
    #[inline]
    fn ndf(&self, normal: DVec3) -> f64 {
        let (slope, cos2) = ((normal.truncate() / self.alpha).length_squared(), square(normal.z));
        let scale = PI * self.alpha.x * self.alpha.y;
        match self.facets {
            Facets::Beckmann if slope > 700.0 * cos2 => 0.0,
            Facets::Beckmann => libm::exp(-slope / cos2) / (scale * square(cos2)),
            _ => 1.0 / (scale * square(slope + cos2)),
        }
    }

    /// Smith's Lambda: the ratio of hidden to visible facet area.
    #[inline]
    fn smith_lambda(&self, direction: DVec3) -> f64 {
        let tan2 = (direction.truncate() * self.alpha).length_squared() / square(direction.z);
        if self.facets != Facets::Beckmann {
            return 0.5 * ((1.0 + tan2).sqrt() - 1.0);
        }
        let cot = tan2.sqrt().recip();
        if cot > 5.0 {
            return 0.0;
        }
        0.5 * (0.5 * FRAC_2_SQRT_PI * libm::exp(-cot * cot) / cot - libm::erfc(cot))
    }

    /// G / G1: the share of the facets that the viewer sees which the light reaches too.
    #[inline]
    pub fn shadowing(&self, to_viewer: DVec3, to_light: DVec3) -> f64 {
        let masked =
            if self.facets == Facets::CorrelatedGgx { self.smith_lambda(to_viewer) } else { 0.0 };
        (1.0 + masked) / (1.0 + masked + self.smith_lambda(to_light))
    }

    /// `jacobian` turns a density of normals into one of directions to the light.
    #[inline]
    fn facet(
        &self,
        to_viewer: DVec3,
        to_light: DVec3,
        normal: DVec3,
        jacobian: f64,
    ) -> MicrofacetEval {
        let cos = to_viewer.dot(normal);
        let pdf = self.ndf(normal) * cos * jacobian
            / ((1.0 + self.smith_lambda(to_viewer)) * to_viewer.z);
        MicrofacetEval { cos, value: pdf * self.shadowing(to_viewer, to_light), pdf }
    }

    #[inline]
    pub fn reflection(&self, to_viewer: DVec3, to_light: DVec3) -> Option<MicrofacetEval> {
        let normal = (to_light.z > 0.0).then(|| (to_viewer + to_light).normalize())?;
        // Between opposite grazing directions the half vector is rounding, and may face away.
        let cos = to_viewer.dot(normal);
        (cos > 0.0).then(|| self.facet(to_viewer, to_light, normal, 0.25 / cos))
    }

    /// Walter et al. 2007. The value includes the 1 / eta^2 by which refraction scales radiance.
    pub fn refraction(
        &self,
        to_viewer: DVec3,
        to_light: DVec3,
        eta: f64,
    ) -> Option<MicrofacetEval> {
        let normal = (to_viewer + to_light * eta).try_normalize()?;
        let normal = normal * normal.z.signum();
        let (outer, inner) = (to_viewer.dot(normal), to_light.dot(normal));
        (to_light.z < 0.0 && outer > 0.0 && inner < 0.0).then(|| {
            let jacobian = -inner * square(eta / (outer + eta * inner));
            let facet = self.facet(to_viewer, to_light, normal, jacobian);
            MicrofacetEval { value: facet.value / square(eta), ..facet }
        })
    }

    /// A normal, in proportion to its area as the viewer sees it.
    #[inline]
    pub fn sample_normal(&self, to_viewer: DVec3, random: DVec2) -> DVec3 {
        self.sample_normal_with(to_viewer, random, || gaussian_slope(random.y))
    }

    /// The same, for a caller that already knows the [`gaussian_slope`] of `random.y`.
    #[inline(always)]
    pub fn sample_normal_with(
        &self,
        to_viewer: DVec3,
        random: DVec2,
        slope_across: impl FnOnce() -> f64,
    ) -> DVec3 {
        let stretch = self.alpha.extend(1.0);
        let view = (to_viewer * stretch).normalize();
        let normal = match self.facets {
            Facets::Beckmann => visible_gaussian_normal(view, random.x, slope_across()),
            // A spherical cap (Dupuy and Benyoub 2023).
            _ => view + warp::direction((1.0 - random.x) * (1.0 + view.z) - view.z, random.y),
        };
        (normal * stretch).normalize()
    }

    /// A direction reflected by a visible facet, unless it goes into the surface.
    #[inline]
    pub fn sample_reflection(&self, to_viewer: DVec3, random: DVec2) -> Option<DVec3> {
        scatter(to_viewer, self.sample_normal(to_viewer, random), None)
    }
}

/// Reflects at a facet, or refracts with this `eta`, unless that ends up on the wrong side.
#[inline]
pub(super) fn scatter(to_viewer: DVec3, normal: DVec3, eta: Option<f64>) -> Option<DVec3> {
    match eta {
        None => Some(reflect(to_viewer, normal)).filter(|direction| direction.z > 0.0),
        Some(eta) => fresnel::refract(to_viewer, normal, eta).filter(|direction| direction.z < 0.0),
    }
}

/// A visible normal of the Beckmann distribution with an alpha of 1, not normalised.
fn visible_gaussian_normal(view: DVec3, random: f64, slope_across: f64) -> DVec3 {
    let along = view.truncate().normalize_or(DVec2::X);
    let tan = view.truncate().length() / view.z;
    let slope = along * visible_slope(tan, random) + along.perp() * slope_across;
    (-slope).extend(1.0)
}

/// A slope of that distribution across the view, where the viewer's angle does not matter.
pub(super) fn gaussian_slope(random: f64) -> f64 {
    visible_slope(0.0, random)
}

/// Inverts the distribution of slopes x whose density is exp(-x^2) (1 - x tan), by Newton's method
/// inside a shrinking bracket.
fn visible_slope(tan: f64, random: f64) -> f64 {
    const FARTHEST: f64 = 6.0;
    let cumulative = |x: f64, bell: f64| libm::erfc(-x) / FRAC_2_SQRT_PI + 0.5 * tan * bell;
    let (mut low, mut high) = (-FARTHEST, tan.recip().min(FARTHEST));
    let target = random * cumulative(high, libm::exp(-high * high));
    // The logistic distribution is close to the Gaussian, and the tilt mostly shifts it.
    let shift = tan / (1.0 + tan);
    let guess = (0.42 - 0.14 * shift) * libm::log(random / (1.0 - random)) - 0.85 * shift;
    let mut x = guess.clamp(0.9 * low, high - 0.01);
    for _ in 0..40 {
        let bell = libm::exp(-x * x);
        let excess = cumulative(x, bell) - target;
        *(if excess > 0.0 { &mut high } else { &mut low }) = x;
        let next = x - excess / (bell * (1.0 - x * tan));
        if (next - x).abs() < 1e-3 && next <= high {
            return next;
        }
        x = if low < next && next < high { next } else { 0.5 * (low + high) };
    }
    x
}
