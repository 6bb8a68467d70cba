//! The colours of a film that is about as thick as light's wavelength, such as oil or nacre.
//!
//! Airy's sum of the waves that bounce within the film, as a series in their difference of phase d:
//!
//! ```text
//! R = 1 - (1 - R1) (1 - R2) / (1 - r^2) (1 + 2 sum over m of (-r)^m cos(m d))
//! d = 4 pi ior thickness cos(inside) / wavelength
//! ```
//!
//! R1 and R2 are Schlick's reflectances of the film's top and bottom. r is the root of their product,
//! and negative if just one of them turns the phase. Each channel sees a Gaussian band of wavenumbers,
//! which damps each cosine in closed form.
//!
//! Sources: Belcour and Barla 2017; glTF's KHR_materials_iridescence.

use std::f64::consts::TAU;

use pathscope_events::Rgb;

use crate::geometry::SurfacePoint;
use crate::math::square;
use crate::texture::Texture;

/// The middle and the standard deviation of each channel's band, in nanometres.
const BANDS: [[f64; 2]; 3] = [[610.0, 20.0], [542.0, 24.0], [450.0, 20.0]];
/// r is seldom above a half, so later terms would not show.
const TERMS: usize = 4;

/// A thin film on a material's facets.
#[derive(Clone, Debug)]
pub struct Iridescence {
    /// The share of the surface that has it.
    pub strength: Texture,
    /// The film's index of refraction.
    pub ior: f64,
    /// In nanometres.
    pub thickness: Texture,
}

/// The same at one point.
#[derive(Clone, Copy, Default)]
pub(super) struct Film {
    pub strength: f64,
    ior: f64,
    thickness: f64,
}

impl Iridescence {
    pub(super) fn at(&self, surface: &SurfacePoint<'_>) -> Film {
        let thickness = self.thickness.number(surface).clamp(0.0, 1e6);
        // A film of no thickness is not there.
        let strength = self.strength.share(surface) * (thickness / 10.0).min(1.0);
        Film { strength, ior: self.ior.clamp(1.0, 10.0), thickness }
    }
}

impl Film {
    /// Over a base with this head-on reflectance.
    pub fn reflectance(self, base: Rgb, cos: f64) -> Rgb {
        let inside = (1.0 - (1.0 - cos * cos).max(0.0) / square(self.ior)).max(0.0).sqrt();
        let path = 2.0 * self.ior * self.thickness * inside;
        let top = schlick(square(self.amplitudes(0.0)[0]), cos);
        Rgb::from([0, 1, 2].map(|channel| {
            let ([_, amplitude], [middle, width]) =
                (self.amplitudes(base[channel]), BANDS[channel]);
            let bottom = schlick(square(amplitude), inside);
            let r = (top * bottom).sqrt().copysign(amplitude);
            let phase = TAU * path / middle;
            let (turn, damping) =
                (libm::cos(phase), libm::exp(-0.5 * square(phase * width / middle)));
            // Term m has (-r)^m, cos(m phase) and damping^(m^2), each of which follows from the last.
            let (mut sum, mut size, mut step, mut cosines) = (0.0, 1.0, -r * damping, [turn, 1.0]);
            for _ in 0..TERMS {
                (size, step) = (size * step, step * square(damping));
                cosines = [cosines[1], 2.0 * turn * cosines[1] - cosines[0]];
                sum += size * cosines[1];
            }
            let passed = (1.0 - top) * (1.0 - bottom) / (1.0 - r * r).max(1e-9);
            (1.0 - passed * (1.0 + 2.0 * sum)).clamp(0.0, 1.0)
        }))
    }

    /// The most that it reflects head-on, at any thickness.
    pub fn peak(self, base: f64) -> f64 {
        let [top, bottom] = self.amplitudes(base).map(f64::abs);
        square((top + bottom) / (1.0 + top * bottom))
    }

    /// Of the top and of the bottom, head-on. Each is positive towards the denser side.
    fn amplitudes(self, base: f64) -> [f64; 2] {
        let root = base.clamp(0.0, 0.9999).sqrt();
        let base_ior = (1.0 + root) / (1.0 - root);
        [(self.ior - 1.0) / (self.ior + 1.0), (base_ior - self.ior) / (base_ior + self.ior)]
    }
}

fn schlick(f0: f64, cos: f64) -> f64 {
    let rest = (1.0 - cos).clamp(0.0, 1.0);
    f0 + (1.0 - f0) * square(square(rest)) * rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_wave_coating_cancels_its_colour_and_no_film_changes_nothing() {
        let (glass, ior) = (Rgb::splat(0.04), 1.5f64.sqrt());
        let film = |thickness| Film { strength: 1.0, ior, thickness }.reflectance(glass, 1.0);
        assert!(film(0.0).abs_diff_eq(glass, 1e-6));
        let coated = film(542.0 / (4.0 * ior));
        assert!(coated.y < 0.0005 && coated.x > 2.0 * coated.y && coated.z > 0.003, "{coated}");
        assert!((film(542.0 / (2.0 * ior)).y - 0.04).abs() < 0.001);
    }
}
