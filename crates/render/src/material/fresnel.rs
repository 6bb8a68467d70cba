//! How much light a smooth interface reflects. `cos` is on the viewer's side and not negative, and
//! `eta` is the index of refraction on the far side over that on the viewer's.

use glam::DVec3;
use pathscope_events::Rgb;

use crate::math::{safe_sqrt, square};

/// An index of refraction, held where refraction, which scales rounding by its square, is still
/// accurate. At these ends an interface is a mirror but for four parts in ten thousand.
#[inline]
pub(super) fn bounded(eta: f64) -> f64 {
    eta.clamp(1e-4, 1e4)
}

/// The cosine of the refracted direction, or `None` for total internal reflection.
#[inline]
pub(super) fn refracted_cos(cos: f64, eta: f64) -> Option<f64> {
    let squared = 1.0 - (1.0 - cos * cos) / (eta * eta);
    (squared > 0.0).then(|| squared.sqrt())
}

/// The direction in which `to_viewer` continues through a facet.
#[inline]
pub(super) fn refract(to_viewer: DVec3, normal: DVec3, eta: f64) -> Option<DVec3> {
    let cos = to_viewer.dot(normal);
    Some(normal * (cos / eta - refracted_cos(cos, eta)?) - to_viewer / eta)
}

#[inline]
pub(super) fn dielectric(cos: f64, eta: f64) -> f64 {
    let Some(inner) = refracted_cos(cos, eta) else { return 1.0 };
    let perpendicular = (cos - eta * inner) / (cos + eta * inner);
    let parallel = (eta * cos - inner) / (eta * cos + inner);
    0.5 * (square(perpendicular) + square(parallel))
}

/// The reflectance of a dielectric seen head-on.
#[inline]
pub(super) fn f0(eta: f64) -> f64 {
    square((eta - 1.0) / (eta + 1.0))
}

/// For the complex index of refraction `eta + ik`.
pub(super) fn conductor(cos: f64, eta: Rgb, k: Rgb) -> Rgb {
    let (cos2, sin2) = (cos * cos, 1.0 - cos * cos);
    // Far beyond any metal, and low enough for their fourth powers.
    let [eta, k] = [eta, k].map(|part| part.min(Rgb::splat(1e30)));
    Rgb::from([0, 1, 2].map(|i| {
        let real = square(eta[i]) - square(k[i]) - sin2;
        let modulus = (square(real) + square(2.0 * eta[i] * k[i])).sqrt();
        let cross = 2.0 * cos * safe_sqrt(0.5 * (modulus + real));
        // Where nothing is reflected, rounding can leave the difference below zero.
        let ratio = |sum: f64, cross: f64| {
            if sum > 0.0 { ((sum - cross) / (sum + cross)).max(0.0) } else { 1.0 }
        };
        let perpendicular = ratio(modulus + cos2, cross);
        0.5 * perpendicular * (1.0 + ratio(modulus * cos2 + square(sin2), cross * sin2))
    }))
}

/// The weight that Schlick's approximation gives to total reflection.
#[inline]
pub(super) fn schlick_weight(cos: f64) -> f64 {
    let rest = (1.0 - cos).clamp(0.0, 1.0);
    square(square(rest)) * rest
}

/// [`schlick_weight`] by the angle on the thinner side of the interface.
#[inline]
pub(super) fn schlick_weight_across(cos: f64, eta: f64) -> f64 {
    schlick_weight(if eta >= 1.0 { cos } else { refracted_cos(cos, eta).unwrap_or(0.0) })
}

#[cfg(test)]
mod tests {
    use super::*;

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
