//! Rough matte surfaces, such as clay, which look flatter than Lambert's.
//!
//! ```text
//! f = color (A (1 + roughness s / t) + M (1 - E(v)) (1 - E(l))) / pi
//! s = v.l - cos(v) cos(l)          t = max(cos(v), cos(l)) if s > 0, and else 1
//! ```
//!
//! E is the albedo of the first term, and the second gives back what that loses. M is as in Cycles,
//! where that light takes on the colour once more than in the source.
//!
//! Source: Portsmouth, Kutz and Hill 2024.

use std::f64::consts::{FRAC_1_PI, PI};

use glam::DVec3;
use pathscope_events::Rgb;

use crate::math::{safe_sqrt, square};

/// What multiplies a Lambertian lobe of this colour.
pub(super) fn factor(color: Rgb, roughness: f64, to_viewer: DVec3, to_light: DVec3) -> Rgb {
    let a = 1.0 / (1.0 + roughness * (0.5 - 2.0 / (3.0 * PI)));
    let s = to_viewer.truncate().dot(to_light.truncate());
    let t = if s > 0.0 { to_viewer.z.max(to_light.z) } else { 1.0 };
    let lost = |cos: f64| {
        let sin = safe_sqrt(1.0 - square(cos));
        // This is tan (1 - sin^3), in a form that holds at the horizon.
        let rest = sin * cos * (1.0 + square(sin) / (1.0 + sin));
        let g = sin * (libm::acos(cos.min(1.0)) - sin * cos) + 2.0 / 3.0 * (rest - sin);
        (1.0 - a * (1.0 + roughness * g * FRAC_1_PI)).max(0.0)
    };
    let (mean, color) =
        (a * (1.0 + roughness * (2.0 / 3.0 - 28.0 / (15.0 * PI))), color.min(Rgb::ONE));
    let returned = color * color * mean / ((1.0 - mean).max(1e-7) * (1.0 - color * (1.0 - mean)));
    (a * (1.0 + roughness * s / t)).max(0.0) + returned * (lost(to_viewer.z) * lost(to_light.z))
}
