//! RGB spaces, by the chromaticities of their primaries and their white.

use glam::{DMat3, DVec3};
use pathscope_events::Rgb;

/// CIE x and y.
pub(crate) type Chromaticity = [f64; 2];

pub(crate) const D65: Chromaticity = [0.3127, 0.3290];
pub(crate) const ACES_WHITE: Chromaticity = [0.32168, 0.33767];

/// From XYZ to the cone responses of the Bradford adaptation.
const BRADFORD: DMat3 = DMat3::from_cols_array(&[
    0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296,
]);

/// Red, green, blue and white.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ColorSpace(pub [Chromaticity; 4]);

impl Default for ColorSpace {
    fn default() -> Self {
        Self::SRGB
    }
}

impl ColorSpace {
    pub const SRGB: Self = Self([[0.64, 0.33], [0.3, 0.6], [0.15, 0.06], D65]);

    /// The spaces that pbrt knows.
    pub const NAMES: &[(&str, Self)] = &[
        ("srgb", Self::SRGB),
        ("dci-p3", Self([[0.68, 0.32], [0.265, 0.69], [0.15, 0.06], D65])),
        ("rec2020", Self([[0.708, 0.292], [0.17, 0.797], [0.131, 0.046], D65])),
        ("aces2065-1", Self([[0.7347, 0.2653], [0.0, 1.0], [0.0001, -0.077], ACES_WHITE])),
    ];

    /// Whether the two differ only by the rounding of a file's header.
    pub fn is_near(self, other: Self) -> bool {
        self.0.as_flattened().iter().zip(other.0.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-3)
    }

    /// The matrix to linear sRGB for light, which keeps its colour: a warm white stays warm.
    pub fn to_srgb(self) -> DMat3 {
        if self == Self::SRGB {
            return DMat3::IDENTITY;
        }
        Self::SRGB.to_xyz().inverse() * self.to_xyz()
    }

    /// The matrix to linear sRGB for a reflectance, whose white stays white.
    pub fn to_adapted_srgb(self) -> DMat3 {
        if self == Self::SRGB {
            return DMat3::IDENTITY;
        }
        let to_cones = |space: Self| {
            let cones = BRADFORD * space.to_xyz();
            DMat3::from_diagonal((cones * DVec3::ONE).recip()) * cones
        };
        to_cones(Self::SRGB).inverse() * to_cones(self)
    }

    /// The luminance of each primary.
    pub fn luminances(self) -> DVec3 {
        self.to_xyz().row(1)
    }

    fn to_xyz(self) -> DMat3 {
        // A primary may have no luminance, as two of XYZ's own do.
        let [red, green, blue, _] = self.0.map(|[x, y]| DVec3::new(x, y, 1.0 - x - y));
        let primaries = DMat3::from_cols(red, green, blue);
        primaries * DMat3::from_diagonal(primaries.inverse() * unit_xyz(self.0[3]))
    }
}

/// The colour of this chromaticity whose luminance is 1.
pub(crate) fn unit_xyz([x, y]: Chromaticity) -> DVec3 {
    DVec3::new(x, y, 1.0 - x - y) / y
}

pub(crate) fn xyz_to_srgb(xyz: DVec3) -> Rgb {
    ColorSpace::SRGB.to_xyz().inverse() * xyz
}
