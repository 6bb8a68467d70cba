//! Rough surfaces as distributions of tiny mirrors, sampled by their visible normals.

use std::f64::consts::{FRAC_2_SQRT_PI, PI};

use glam::{DVec2, DVec3};

use super::bsdf::Response;
use super::fresnel;
use crate::Texture;
use crate::geometry::Surface;
use crate::math::{reflect, square};
use crate::sampling::warp;

/// Below this a lobe is too narrow to tell from a mirror.
const LEAST_ALPHA: f64 = 1e-4;

/// The shape of a distribution of microfacets, and how they hide each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(super) fn at(&self, surface: &Surface<'_>) -> Microfacets {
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
pub(super) struct Facet {
    /// The cosine between its normal and the viewer.
    pub cos: f64,
    value: f64,
    pdf: f64,
}

impl Facet {
    /// The response when the facet passes on `share` of the light, and is chosen with `chance`.
    #[inline]
    pub fn response(&self, share: DVec3, chance: f64) -> Response {
        Response::new(share * self.value, chance * self.pdf)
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
        Self { facets, alpha: alpha.max(DVec2::splat(LEAST_ALPHA)) }
    }

    pub fn is_anisotropic(&self) -> bool {
        self.alpha.x != self.alpha.y
    }

    /// The density of normals, per solid angle and projected area.
    #[inline]
    fn density(&self, normal: DVec3) -> f64 {
        let (slope, cos2) = ((normal.truncate() / self.alpha).length_squared(), square(normal.z));
        let scale = PI * self.alpha.x * self.alpha.y;
        match self.facets {
            Facets::Beckmann if slope > 700.0 * cos2 => 0.0,
            Facets::Beckmann => libm::exp(-slope / cos2) / (scale * square(cos2)),
            _ => 1.0 / (scale * square(slope + cos2)),
        }
    }

    /// Smith's ratio of hidden to visible facet area.
    #[inline]
    fn hidden(&self, direction: DVec3) -> f64 {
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

    /// The share of the facets that the viewer sees which the light reaches too.
    #[inline]
    pub fn lit(&self, to_viewer: DVec3, to_light: DVec3) -> f64 {
        let masked =
            if self.facets == Facets::CorrelatedGgx { self.hidden(to_viewer) } else { 0.0 };
        (1.0 + masked) / (1.0 + masked + self.hidden(to_light))
    }

    /// `jacobian` turns a density of normals into one of directions to the light.
    #[inline]
    fn facet(&self, to_viewer: DVec3, to_light: DVec3, normal: DVec3, jacobian: f64) -> Facet {
        let cos = to_viewer.dot(normal);
        let pdf =
            self.density(normal) * cos * jacobian / ((1.0 + self.hidden(to_viewer)) * to_viewer.z);
        Facet { cos, value: pdf * self.lit(to_viewer, to_light), pdf }
    }

    #[inline]
    pub fn reflection(&self, to_viewer: DVec3, to_light: DVec3) -> Option<Facet> {
        (to_light.z > 0.0).then(|| {
            let normal = (to_viewer + to_light).normalize();
            self.facet(to_viewer, to_light, normal, 0.25 / to_viewer.dot(normal))
        })
    }

    /// Walter et al. 2007. The value includes the 1 / eta^2 by which refraction scales radiance.
    pub fn refraction(&self, to_viewer: DVec3, to_light: DVec3, eta: f64) -> Option<Facet> {
        let normal = (to_viewer + to_light * eta).try_normalize()?;
        let normal = normal * normal.z.signum();
        let (outer, inner) = (to_viewer.dot(normal), to_light.dot(normal));
        (to_light.z < 0.0 && outer > 0.0 && inner < 0.0).then(|| {
            let jacobian = -inner * square(eta / (outer + eta * inner));
            let facet = self.facet(to_viewer, to_light, normal, jacobian);
            Facet { value: facet.value / square(eta), ..facet }
        })
    }

    /// A normal, in proportion to its area as the viewer sees it.
    #[inline]
    pub fn sample_normal(&self, to_viewer: DVec3, random: DVec2) -> DVec3 {
        let stretch = self.alpha.extend(1.0);
        let view = (to_viewer * stretch).normalize();
        let normal = match self.facets {
            Facets::Beckmann => visible_gaussian_normal(view, random),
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
fn visible_gaussian_normal(view: DVec3, random: DVec2) -> DVec3 {
    let along = view.truncate().normalize_or(DVec2::X);
    let tan = view.truncate().length() / view.z;
    let slope = along * visible_slope(tan, random.x) + along.perp() * visible_slope(0.0, random.y);
    (-slope).extend(1.0)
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
