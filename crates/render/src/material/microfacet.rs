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

use glam::DVec2;

use super::bxdf::LobeValue;
use super::fresnel;
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, Mask, Vec3, select_by_field, vectorized};
use crate::sampling::warp;
use crate::texture::Texture;

/// Below this a lobe is too narrow to tell from a mirror.
const LEAST_ALPHA: f64 = 1e-4;
/// The same as a perceptual roughness. A material that varies is specular where it is below this.
pub(super) const LEAST_ROUGHNESS: f64 = 1e-2;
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
    /// The same, and a conductor or a dielectric gets back the light that meets several facets.
    MultiscatterGgx,
}

impl Facets {
    #[inline(always)]
    fn is_correlated(self) -> bool {
        matches!(self, Self::CorrelatedGgx | Self::MultiscatterGgx)
    }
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

    /// The widths at a point.
    #[inline]
    pub(super) fn at(&self, surface: &SurfacePoint<'_>) -> DVec2 {
        let raise = |alpha: &Texture| match (alpha.number(surface).max(0.0), self.exponent) {
            (value, 1.0) => value,
            (value, 2.0) => value * value,
            (value, 0.5) => value.sqrt(),
            (value, exponent) => libm::pow(value, exponent),
        };
        DVec2::new(raise(&self.alpha[0]), raise(&self.alpha[1]))
    }
}

/// The facet that turns one direction into another, before Fresnel's factor.
#[derive(Clone, Copy)]
pub(super) struct Facet<L: Lanes> {
    /// The lanes in which there is one.
    pub is_valid: Mask<L>,
    pub normal: Vec3<L>,
    /// The cosine between its normal and the viewer.
    pub cos: Float<L>,
    /// It turns a density of normals into one of directions to the light.
    jacobian: Float<L>,
    /// The 1 / eta^2 by which refraction scales radiance.
    squeeze: Float<L>,
}

select_by_field!(Facet: is_valid, normal, cos, jacobian, squeeze;);

impl<L: Lanes> Facet<L> {
    #[inline(always)]
    pub fn reflecting(to_viewer: Vec3<L>, to_light: Vec3<L>) -> Self {
        let normal = (to_viewer + to_light).normalize();
        // Between opposite grazing directions the half vector is rounding, and may face away.
        let cos = to_viewer.dot(normal);
        let is_valid = to_light.z.gt(0.0) & cos.gt(0.0);
        Self { is_valid, normal, cos, jacobian: 0.25 / cos, squeeze: 1.0.into() }
    }

    /// It refracts in the lanes of `refracts`, and reflects in the others (Walter et al. 2007).
    #[inline(always)]
    pub fn between(
        to_viewer: Vec3<L>,
        to_light: Vec3<L>,
        refracts: Mask<L>,
        eta: Float<L>,
    ) -> Self {
        let reflecting = Self::reflecting(to_viewer, to_light);
        if !refracts.any() {
            return reflecting;
        }
        let normal = (to_viewer + to_light * eta).normalize();
        let normal = normal.times_sign(normal.z);
        let (cos, inner) = (to_viewer.dot(normal), to_light.dot(normal));
        let is_valid = cos.gt(0.0) & inner.lt(0.0) & cos.lt(2.0);
        let jacobian = -inner * (eta / (cos + eta * inner)).square();
        refracts.select(
            Self { is_valid, normal, cos, jacobian, squeeze: 1.0 / eta.square() },
            reflecting,
        )
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Microfacets<L: Lanes> {
    is_beckmann: Mask<L>,
    is_correlated: Mask<L>,
    pub is_multiscatter: Mask<L>,
    /// Along x and y.
    alpha: [Float<L>; 2],
}

impl<L: Lanes> Microfacets<L> {
    #[inline(always)]
    pub fn new(facets: Facets, [x, y]: [Float<L>; 2]) -> Self {
        Self {
            is_beckmann: Mask::splat(facets == Facets::Beckmann),
            is_correlated: Mask::splat(facets.is_correlated()),
            is_multiscatter: Mask::splat(facets == Facets::MultiscatterGgx),
            alpha: [x.clamp(LEAST_ALPHA, MOST_ALPHA), y.clamp(LEAST_ALPHA, MOST_ALPHA)],
        }
    }

    /// Sets one lane, and gives whether its widths differ.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, facets: Facets, alpha: DVec2) -> bool {
        let alpha = alpha.max(DVec2::splat(LEAST_ALPHA)).min(DVec2::splat(MOST_ALPHA));
        self.is_beckmann.set(lane, facets == Facets::Beckmann);
        self.is_correlated.set(lane, facets.is_correlated());
        self.is_multiscatter.set(lane, facets == Facets::MultiscatterGgx);
        self.alpha[0].set(lane, alpha.x);
        self.alpha[1].set(lane, alpha.y);
        alpha.x != alpha.y
    }

    /// The perceptual roughness of isotropic facets that are about as rough as one lane's.
    pub fn roughness(&self, lane: usize) -> f64 {
        (self.alpha[0].get(lane) * self.alpha[1].get(lane)).sqrt().sqrt()
    }

    /// D: the density of normals, per solid angle and projected area.
    #[inline(always)]
    fn ndf(&self, active: Mask<L>, normal: Vec3<L>) -> Float<L> {
        let [ax, ay] = self.alpha;
        let (slope, cos2) =
            ((normal.x / ax).square() + (normal.y / ay).square(), normal.z.square());
        let (mut bell, mut spread) = (Float::from(1.0), slope + cos2);
        if (active & self.is_beckmann).any() {
            let is_near = slope.le(700.0 * cos2);
            bell = self.is_beckmann.select(is_near.keep((-slope / cos2).exp()), bell);
            spread = (self.is_beckmann & is_near).select(cos2, spread);
        }
        bell / (PI * ax * ay * spread.square())
    }

    /// Smith's Lambda: the ratio of hidden to visible facet area.
    #[inline(always)]
    fn smith_lambda(&self, active: Mask<L>, direction: Vec3<L>) -> Float<L> {
        let [ax, ay] = self.alpha;
        let tan2 =
            ((direction.x * ax).square() + (direction.y * ay).square()) / direction.z.square();
        let ggx = 0.5 * ((1.0 + tan2).sqrt() - 1.0);
        if !(active & self.is_beckmann).any() {
            return ggx;
        }
        let tan = tan2.sqrt();
        let cot = 1.0 / tan;
        let lambda = 0.5 * (-cot * cot).exp() * (0.5 * FRAC_2_SQRT_PI * tan - cot.scaled_erfc());
        self.is_beckmann.select(cot.le(5.0).keep(lambda), ggx)
    }

    /// G / G1: the share of the facets that the viewer sees which the light reaches too.
    #[inline(always)]
    pub fn shadowing(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> Float<L> {
        let masked = 1.0 + self.is_correlated.keep(self.smith_lambda(Mask::NONE, to_viewer));
        masked / (masked + self.smith_lambda(active, to_light))
    }

    /// The lobe when a facet passes on `share` of the light, and is chosen with `chance`.
    #[inline(always)]
    pub fn lobe(
        &self,
        active: Mask<L>,
        facet: &Facet<L>,
        [to_viewer, to_light]: [Vec3<L>; 2],
        (share, chance): (Color<L>, Float<L>),
    ) -> LobeValue<L> {
        let pdf = self.ndf(active, facet.normal) * facet.cos * facet.jacobian
            / ((1.0 + self.smith_lambda(active, to_viewer)) * to_viewer.z);
        let value = pdf * self.shadowing(active, to_viewer, to_light) * facet.squeeze;
        (active & facet.is_valid).keep(LobeValue { value: share * value, pdf: chance * pdf })
    }

    /// A normal, in proportion to its area as the viewer sees it. It reads two random numbers.
    #[inline(always)]
    pub fn sample_normal(&self, active: Mask<L>, to_viewer: Vec3<L>, random: Vec3<L>) -> Vec3<L> {
        let stretch = Vec3::new(self.alpha[0], self.alpha[1], 1.0);
        let view = (to_viewer * stretch).normalize();
        // A spherical cap (Dupuy and Benyoub 2023).
        let mut normal =
            view + warp::around_z((1.0 - random.x) * (1.0 + view.z) - view.z, random.y);
        let gaussian = active & self.is_beckmann;
        if gaussian.any() {
            normal = gaussian.select(visible_gaussian_normal(gaussian, view, random), normal);
        }
        (normal * stretch).normalize()
    }
}

/// Reflects at a facet, or refracts in the lanes of `refracts`. It also gives the lanes in which that
/// ends up on the right side.
#[inline(always)]
pub(super) fn scatter<L: Lanes>(
    [to_viewer, normal]: [Vec3<L>; 2],
    refracts: Mask<L>,
    eta: Float<L>,
) -> (Vec3<L>, Mask<L>) {
    let (reflected, is_above) = reflect([to_viewer, normal]);
    if !refracts.any() {
        return (reflected, is_above);
    }
    let (refracted, passes) = fresnel::refract(to_viewer, normal, eta);
    (refracts.select(refracted, reflected), refracts.select(passes & refracted.z.lt(0.0), is_above))
}

#[inline(always)]
pub(super) fn reflect<L: Lanes>([to_viewer, normal]: [Vec3<L>; 2]) -> (Vec3<L>, Mask<L>) {
    let direction = normal * (2.0 * to_viewer.dot(normal)) - to_viewer;
    (direction, direction.z.gt(0.0))
}

/// A visible normal of the Beckmann distribution with an alpha of 1, not normalised.
#[inline(always)]
fn visible_gaussian_normal<L: Lanes>(active: Mask<L>, view: Vec3<L>, random: Vec3<L>) -> Vec3<L> {
    let sin = (view.x.square() + view.y.square()).sqrt();
    let is_tilted = sin.gt(0.0);
    let (x, y) = (is_tilted.select(view.x / sin, 1.0.into()), is_tilted.keep(view.y / sin));
    let along = visible_slope(active, sin / view.z, random.x);
    let across = visible_slope(active, Float::default(), random.y);
    Vec3::new(y * across - x * along, -(y * along + x * across), 1.0)
}

/// Inverts the distribution of slopes x whose density is exp(-x^2) (1 - x tan), by Newton's method
/// inside a shrinking bracket.
#[inline(never)]
fn visible_slope<L: Lanes>(mut active: Mask<L>, tan: Float<L>, random: Float<L>) -> Float<L> {
    const FARTHEST: f64 = 6.0;

    #[inline(always)]
    fn cumulative<L: Lanes>(x: Float<L>, bell: Float<L>, tan: Float<L>) -> Float<L> {
        let tail = bell * x.abs().scaled_erfc();
        x.lt(0.0).select(tail, 2.0 - tail) * (1.0 / FRAC_2_SQRT_PI) + 0.5 * tan * bell
    }

    vectorized!(L, {
        let (mut low, mut high) = (Float::from(-FARTHEST), (1.0 / tan).min(FARTHEST));
        let target = random * cumulative(high, (-high * high).exp(), tan);
        // The logistic distribution is close to the Gaussian, and the tilt mostly shifts it.
        let shift = tan / (1.0 + tan);
        let guess = (0.42 - 0.14 * shift) * (random / (1.0 - random)).ln() - 0.85 * shift;
        let mut x = guess.max(0.9 * low).min(high - 0.01);
        for _ in 0..40 {
            let bell = (-x * x).exp();
            let excess = cumulative(x, bell, tan) - target;
            (low, high) = (excess.gt(0.0).select(low, x), excess.gt(0.0).select(x, high));
            let next = x - excess / (bell * (1.0 - x * tan));
            let is_done = (next - x).abs().lt(1e-3) & next.le(high);
            let is_good = is_done | low.lt(next) & next.lt(high);
            x = active.select(is_good.select(next, 0.5 * (low + high)), x);
            active &= !is_done;
            if !active.any() {
                break;
            }
        }
        x
    })
}
