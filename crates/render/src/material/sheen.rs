//! Sheen: the soft light of fibres that stand up from cloth. Both kinds are wide, so they are part of
//! their material's diffuse lobe and are sampled by the cosine.

use std::f64::consts::{FRAC_1_PI, TAU};

use glam::{DVec2, DVec3};

use super::albedo::{Table, integral};
use crate::math::{lerp, safe_sqrt, square};
use crate::sampling::warp;

/// The sheen of glTF, for white fibres.
///
/// ```text
/// f = D(h) / (4 cos(v) cos(l) (1 + Lambda(v) + Lambda(l)))
/// D = (2 + 1 / alpha) sin(h)^(1 / alpha) / (2 pi)            alpha = roughness^2
/// ```
///
/// Sources: Conty Estevez and Kulla 2017; `KHR_materials_sheen`.
#[derive(Clone, Copy)]
pub(super) struct Charlie {
    pub roughness: f64,
}

impl Charlie {
    /// Below this the lobe is a line along the horizon.
    const LEAST_ROUGHNESS: f64 = 0.07;

    /// The BRDF times the light's cosine. The fit of Lambda returns too much near the horizon, and
    /// there it is scaled down.
    pub fn value(self, to_viewer: DVec3, to_light: DVec3) -> f64 {
        let most = self.unbounded_albedo(to_viewer.z).max(self.unbounded_albedo(to_light.z));
        self.unbounded_value(to_viewer, to_light) / most.max(1.0)
    }

    pub fn albedo(self, cos: f64) -> f64 {
        self.unbounded_albedo(cos).min(1.0)
    }

    fn unbounded_value(self, to_viewer: DVec3, to_light: DVec3) -> f64 {
        let alpha = square(self.roughness.max(Self::LEAST_ROUGHNESS));
        let sin_squared = (to_viewer + to_light).normalize_or(DVec3::Z).truncate().length_squared();
        let ndf = (2.0 + 1.0 / alpha) * libm::pow(sin_squared, 0.5 / alpha) / TAU;
        let fit = |low, high| lerp(low, high, square(1.0 - alpha));
        let exponent = |cos: f64| {
            let power = libm::pow(cos.max(0.0), fit(0.19823, 0.16801));
            fit(21.5473, 25.3245) / (1.0 + fit(3.82987, 3.32435) * power)
                + fit(-1.9776, -1.27393) * cos
                + fit(-4.32054, -4.85967)
        };
        let lambda = |cos: f64| {
            libm::exp(if cos < 0.5 {
                exponent(cos)
            } else {
                2.0 * exponent(0.5) - exponent(1.0 - cos)
            })
        };
        ndf / (4.0 * to_viewer.z * (1.0 + lambda(to_viewer.z) + lambda(to_light.z)))
    }

    fn unbounded_albedo(self, cos: f64) -> f64 {
        static TABLE: Table = Table::new();
        let integrate = |roughness, view| {
            // Most of the points are near the horizon, as most of the light is.
            let value = |point: DVec2| {
                let to_light = warp::direction(square(point.x), point.y);
                DVec3::X
                    * (Self { roughness }.unbounded_value(view, to_light) * 2.0 * TAU * point.x)
            };
            integral(value).truncate()
        };
        TABLE.get(self.roughness.max(Self::LEAST_ROUGHNESS), cos, integrate).here.x
    }
}

/// The sheen of Blender, for white fibres and one viewer: a linearly transformed cosine.
///
/// Sources: Zeltner, Burley and Chiang 2022. The coefficients are MaterialX's fits to their table.
#[derive(Clone, Copy, Default)]
pub(super) struct Fuzz {
    pub albedo: f64,
    stretch: f64,
    shear: f64,
}

impl Fuzz {
    pub fn new(roughness: f64, cos: f64) -> Self {
        let r = roughness.max(0.01);
        let width = r * (0.0206607 + 1.58491 * r) / (0.0379424 + r * (1.32227 + r));
        let peak =
            r * (-0.193854 + r * (-1.14885 + r * (1.7932 - 0.95943 * r * r))) / (0.046391 + r);
        let floor =
            r * (0.000654023 + r * (-0.0207818 + 0.119681 * r)) / (1.26264 + r * (r - 1.92021));
        let bell = libm::exp(-0.5 * square((cos - peak) / width)) / (width * TAU.sqrt());
        Self {
            albedo: (bell + floor).clamp(0.0, 1.0),
            stretch: r * (2.58126 * cos + 0.813703 * r)
                / (1.0 + cos * (0.310327 * cos + 2.60994 * r)),
            shear: safe_sqrt(1.0 - cos) * (r - 1.0) * r * r * r
                / (0.0000254053 + cos * (1.71228 - 1.71506 * r) + 1.34174 * r * r),
        }
    }

    /// The BRDF times the light's cosine.
    pub fn value(self, to_viewer: DVec3, to_light: DVec3) -> f64 {
        let forwards = to_viewer.truncate().normalize_or(DVec2::X);
        let across = to_light.truncate() * self.stretch + forwards * (self.shear * to_light.z);
        let length_squared = across.length_squared() + square(to_light.z);
        self.albedo * FRAC_1_PI * to_light.z * square(self.stretch / length_squared)
    }
}
