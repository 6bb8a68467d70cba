//! Turns spectra into linear sRGB.

use std::sync::LazyLock;

use glam::{DMat3, DVec3};
use pathscope_events::Rgb;

use crate::diagnostic::{Location, Result};

const XYZ_TO_RGB: DMat3 = DMat3::from_cols_array(&[
    3.240479, -0.969256, 0.055648, -1.537150, 1.875991, -0.204043, -0.498535, 0.041556, 1.057311,
]);

/// The observer's x, y and z and the power of daylight, each as a spectrum.
static CIE: LazyLock<[Spectrum; 4]> = LazyLock::new(|| {
    let lines = include_str!("cie.txt").lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<Vec<f64>> =
        lines.map(|line| line.split(' ').flat_map(str::parse).collect()).collect();
    [1, 2, 3, 4].map(|column| Spectrum(rows.iter().map(|row| [row[0], row[column]]).collect()))
});

/// Pairs of a wavelength in nanometres and a value, joined by straight lines, and zero outside them.
#[derive(Clone, Debug)]
pub(crate) struct Spectrum(Vec<[f64; 2]>);

impl Spectrum {
    /// From wavelengths and values in turn, in any order of wavelength.
    pub fn new(numbers: &[f64], at: &Location) -> Result<Self> {
        match numbers.as_chunks::<2>() {
            (pairs @ [_, ..], []) => {
                let mut pairs = pairs.to_vec();
                pairs.sort_by(|a, b| a[0].total_cmp(&b[0]));
                Ok(Self(pairs))
            }
            _ => Err(at.error("a spectrum needs pairs of a wavelength and a value")),
        }
    }

    /// From the text of an `.spd` file.
    pub fn parse(text: &str, at: &Location) -> Result<Self> {
        let mut numbers = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            for word in line.split('#').next().unwrap_or("").split_whitespace() {
                numbers.push(crate::node::parse_number(word, &at.line(number))?);
            }
        }
        Self::new(&numbers, at)
    }

    /// Refuses a single sample, which is black unless its value is held.
    pub fn check_extent(&self, at: &Location) -> Result<()> {
        let problem = "a spectrum needs two or more pairs of a wavelength and a value";
        if self.0.len() < 2 { Err(at.error(problem)) } else { Ok(()) }
    }

    /// The value, with the first and the last held beyond them.
    pub fn held_at(&self, wavelength: f64) -> f64 {
        self.at(wavelength.clamp(self.0[0][0], self.0[self.0.len() - 1][0]))
    }

    pub fn at(&self, wavelength: f64) -> f64 {
        let next = self.0.partition_point(|[known, _]| *known < wavelength);
        match (next.checked_sub(1).map(|index| self.0[index]), self.0.get(next)) {
            (_, Some(&[known, value])) if known == wavelength => value,
            (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * (wavelength - x0) / (x1 - x0),
            _ => 0.0,
        }
    }
}

/// The colour of light with this spectrum. A spectrum of 1 has a luminance of 1.
pub(crate) fn radiance(spectrum: impl Fn(f64) -> f64) -> Rgb {
    (XYZ_TO_RGB * tristimulus(spectrum) / tristimulus(|_| 1.0).y).max(Rgb::ZERO)
}

/// The colour under daylight of a surface with this reflectance. A spectrum of 1 is white.
pub(crate) fn reflectance(spectrum: impl Fn(f64) -> f64) -> Rgb {
    radiance(|wavelength| spectrum(wavelength) * daylight(wavelength)) / radiance(daylight)
}

/// The relative power of illuminant D65.
pub(crate) fn daylight(wavelength: f64) -> f64 {
    CIE[3].at(wavelength)
}

/// Planck's law, in watts per square metre, steradian and nanometre.
pub(crate) fn blackbody(kelvin: f64) -> impl Fn(f64) -> f64 {
    move |wavelength| {
        1.191_042_97e20
            / (libm::pow(wavelength, 5.0) * libm::expm1(1.438_776_88e7 / (wavelength * kelvin)))
    }
}

fn tristimulus(spectrum: impl Fn(f64) -> f64) -> DVec3 {
    let seen = |wavelength: f64| {
        DVec3::from([0, 1, 2].map(|i| CIE[i].at(wavelength))) * spectrum(wavelength)
    };
    (360..830).map(|start| seen(f64::from(start) + 0.5)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_illuminants_have_their_colours() {
        assert!(radiance(|_| 1.0).abs_diff_eq(Rgb::new(1.2048, 0.9483, 0.9089), 1e-3));
        let white = radiance(daylight);
        assert!((white / white.y).abs_diff_eq(Rgb::ONE, 1e-3));
        // Illuminant A is a black body at 2856 K.
        let lamp = tristimulus(blackbody(2856.0));
        assert!((lamp / lamp.y).abs_diff_eq(DVec3::new(1.0985, 1.0, 0.3558), 1e-3));
    }

    #[test]
    fn a_flat_reflectance_is_grey() {
        assert!(reflectance(|_| 0.25).abs_diff_eq(Rgb::splat(0.25), 1e-12));
    }
}
