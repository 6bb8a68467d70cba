//! The Henyey-Greenstein phase function. `cos` is between the path's old and new directions, so a
//! positive `g` scatters forwards.

use crate::math::square;
use crate::sampling::warp::SPHERE_PDF;

/// The phase function, which is also the solid-angle density of [`sample_cos`].
#[inline]
pub(super) fn value(g: f64, cos: f64) -> f64 {
    let base = 1.0 + g * g - 2.0 * g * cos;
    SPHERE_PDF * (1.0 - g * g) / (base * base.sqrt())
}

/// The usual inverse, rearranged so that it does not divide by `g`.
#[inline]
pub(super) fn sample_cos(g: f64, random: f64) -> f64 {
    let s = 2.0 * random - 1.0;
    let numerator = s * (1.0 + g * g) + 0.5 * g * (s * s + 3.0 + g * g * (s * s - 1.0));
    (numerator / square(1.0 + g * s)).clamp(-1.0, 1.0)
}
