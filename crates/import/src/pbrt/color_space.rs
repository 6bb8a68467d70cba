//! The RGB spaces that pbrt knows, by the chromaticities of their primaries and their white.

use glam::{DMat3, DVec3};
use pathscope_events::Rgb;

/// CIE x and y.
pub(super) type Chromaticity = [f64; 2];

pub(super) const D65: Chromaticity = [0.3127, 0.3290];
pub(super) const ACES_WHITE: Chromaticity = [0.32168, 0.33767];

/// From XYZ to the cone responses of the Bradford adaptation.
const BRADFORD: DMat3 = DMat3::from_cols_array(&[
    0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296,
]);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ColorSpace {
    #[default]
    Srgb,
    DciP3,
    Rec2020,
    Aces,
}

impl ColorSpace {
    pub const NAMES: &[(&str, Self)] = &[
        ("srgb", Self::Srgb),
        ("dci-p3", Self::DciP3),
        ("rec2020", Self::Rec2020),
        ("aces2065-1", Self::Aces),
    ];

    /// The matrix to linear sRGB. White stays white.
    pub fn to_srgb(self) -> DMat3 {
        if self == Self::Srgb {
            return DMat3::IDENTITY;
        }
        let to_cones = |space: Self| {
            let cones = BRADFORD * space.to_xyz();
            DMat3::from_diagonal((cones * DVec3::ONE).recip()) * cones
        };
        to_cones(Self::Srgb).inverse() * to_cones(self)
    }

    fn to_xyz(self) -> DMat3 {
        let [red, green, blue, white] = match self {
            Self::Srgb => [[0.64, 0.33], [0.3, 0.6], [0.15, 0.06], D65],
            Self::DciP3 => [[0.68, 0.32], [0.265, 0.69], [0.15, 0.06], D65],
            Self::Rec2020 => [[0.708, 0.292], [0.17, 0.797], [0.131, 0.046], D65],
            Self::Aces => [[0.7347, 0.2653], [0.0, 1.0], [0.0001, -0.077], ACES_WHITE],
        }
        .map(unit_xyz);
        let primaries = DMat3::from_cols(red, green, blue);
        primaries * DMat3::from_diagonal(primaries.inverse() * white)
    }
}

/// The colour of this chromaticity whose luminance is 1.
pub(super) fn unit_xyz([x, y]: Chromaticity) -> DVec3 {
    DVec3::new(x, y, 1.0 - x - y) / y
}

pub(super) fn xyz_to_srgb(xyz: DVec3) -> Rgb {
    ColorSpace::Srgb.to_xyz().inverse() * xyz
}
