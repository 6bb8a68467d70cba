//! The training data of the guide.

use glam::DVec3;

use super::cdf::BinCdf;
use super::face::Face;
use super::octahedral::to_square;

/// Light that arrives at a surface.
#[derive(Clone, Copy)]
pub(crate) struct Deposit {
    pub(super) position: DVec3,
    pub(super) face: Face,
    /// The row and the column of the direction that it comes from, unless that is behind the face.
    pub(super) bin: Option<[u8; 2]>,
    pub(super) weight: f64,
}

impl Deposit {
    /// `normal` and `direction` point to the side that the light comes from.
    pub fn new(position: DVec3, normal: DVec3, direction: DVec3, weight: f64) -> Option<Self> {
        let face = Face::nearest(normal);
        let bin =
            to_square(face.local(direction)).map(|(place, _)| [place.y, place.x].map(BinCdf::bin));
        (weight > 0.0 && weight.is_finite()).then_some(Self { position, face, bin, weight })
    }
}
