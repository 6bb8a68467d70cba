//! How much light a smooth interface reflects. `cos` is on the viewer's side and not negative, and
//! `eta` is the index of refraction on the far side over that on the viewer's.

use crate::lanes::{Color, Float, Lanes, Mask, Vec3};

/// An index of refraction, held where refraction, which scales rounding by its square, is still
/// accurate. At these ends an interface is a mirror but for four parts in ten thousand.
#[inline]
pub(super) fn bounded(eta: f64) -> f64 {
    eta.clamp(1e-4, 1e4)
}

/// The cosine of the refracted direction, which is 0 for total internal reflection.
#[inline(always)]
pub(super) fn refracted_cos<L: Lanes>(cos: Float<L>, eta: Float<L>) -> Float<L> {
    (1.0 - (1.0 - cos * cos) / (eta * eta)).safe_sqrt()
}

/// The direction in which `to_viewer` continues through a facet, and the lanes in which it does.
#[inline(always)]
pub(super) fn refract<L: Lanes>(
    to_viewer: Vec3<L>,
    normal: Vec3<L>,
    eta: Float<L>,
) -> (Vec3<L>, Mask<L>) {
    let (cos, per_eta) = (to_viewer.dot(normal), 1.0 / eta);
    let inner = refracted_cos(cos, eta);
    (normal * (cos * per_eta - inner) - to_viewer * per_eta, inner.gt(0.0))
}

#[inline(always)]
pub(super) fn dielectric<L: Lanes>(cos: Float<L>, eta: Float<L>) -> Float<L> {
    let inner = refracted_cos(cos, eta);
    let perpendicular = (cos - eta * inner) / (cos + eta * inner);
    let parallel = (eta * cos - inner) / (eta * cos + inner);
    inner.gt(0.0).select(0.5 * (perpendicular.square() + parallel.square()), 1.0.into())
}

/// The reflectance of a dielectric seen head-on.
#[inline(always)]
pub(super) fn f0<L: Lanes>(eta: Float<L>) -> Float<L> {
    ((eta - 1.0) / (eta + 1.0)).square()
}

/// Where a dielectric's reflectance lies between its head-on value (0) and total reflection (1).
#[inline(always)]
pub(super) fn dielectric_weight<L: Lanes>(cos: Float<L>, eta: Float<L>) -> Float<L> {
    ((dielectric(cos, eta) - f0(eta)) / (1.0 - f0(eta))).clamp(0.0, 1.0)
}

/// For the complex index of refraction `eta + ik`.
#[inline(always)]
pub(super) fn conductor<L: Lanes>(cos: Float<L>, eta: Color<L>, k: Color<L>) -> Color<L> {
    Color::new(channel(cos, eta.x, k.x), channel(cos, eta.y, k.y), channel(cos, eta.z, k.z))
}

#[inline(always)]
fn channel<L: Lanes>(cos: Float<L>, eta: Float<L>, k: Float<L>) -> Float<L> {
    let (cos2, sin2) = (cos * cos, 1.0 - cos * cos);
    // Far beyond any metal, and low enough for their fourth powers.
    let (eta, k) = (eta.min(1e30), k.min(1e30));
    let real = eta.square() - k.square() - sin2;
    let modulus = (real.square() + (2.0 * eta * k).square()).sqrt();
    let cross = 2.0 * cos * (0.5 * (modulus + real)).safe_sqrt();
    0.5 * ratio(modulus + cos2, cross) * (1.0 + ratio(modulus * cos2 + sin2.square(), cross * sin2))
}

/// Where nothing is reflected, rounding can leave the difference below zero.
#[inline(always)]
fn ratio<L: Lanes>(sum: Float<L>, cross: Float<L>) -> Float<L> {
    sum.gt(0.0).select(((sum - cross) / (sum + cross)).max(0.0), 1.0.into())
}

/// The weight that Schlick's approximation gives to total reflection.
#[inline(always)]
pub(super) fn schlick_weight<L: Lanes>(cos: Float<L>) -> Float<L> {
    let rest = (1.0 - cos).clamp(0.0, 1.0);
    rest.square().square() * rest
}

/// [`schlick_weight`] by the angle on the thinner side of the interface.
#[inline(always)]
pub(super) fn schlick_weight_across<L: Lanes>(cos: Float<L>, eta: Float<L>) -> Float<L> {
    schlick_weight(eta.ge(1.0).select(cos, refracted_cos(cos, eta)))
}

#[cfg(test)]
mod tests {
    use pathscope_events::Rgb;

    use crate::lanes::Scalar;
    use crate::math::square;

    fn dielectric(cos: f64, eta: f64) -> f64 {
        super::dielectric::<Scalar>(cos.into(), eta.into()).get(0)
    }

    fn conductor(cos: f64, eta: Rgb, k: Rgb) -> Rgb {
        super::conductor::<Scalar>(cos.into(), eta.into(), k.into()).get(0)
    }

    #[test]
    fn glass_follows_the_closed_forms() {
        assert!((dielectric(1.0, 1.5) - 0.04).abs() < 1e-12);
        let brewster = 1.5f64.atan().cos();
        assert!((dielectric(brewster, 1.5) - 0.5 * square(1.25 / 3.25)).abs() < 1e-12);
        assert_eq!(dielectric(0.7, 1.0 / 1.5), 1.0);
    }

    #[test]
    fn a_conductor_without_absorption_is_a_dielectric() {
        for cos in [0.05, 0.4, 1.0] {
            let reflectance = conductor(cos, Rgb::splat(1.7), Rgb::ZERO);
            assert!(reflectance.abs_diff_eq(Rgb::splat(dielectric(cos, 1.7)), 1e-12));
        }
        let f0 = conductor(1.0, Rgb::splat(0.2), Rgb::splat(3.0)).x;
        assert!((f0 - (0.64 + 9.0) / (1.44 + 9.0)).abs() < 1e-12);
    }
}
