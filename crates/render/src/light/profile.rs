//! How the radiance of a lamp depends on where it is seen from.

use glam::DVec3;

use super::punctual::Beam;
use crate::geometry::SurfacePoint;
use crate::math::{safe_sqrt, square};

/// The ways in which Blender's lamps differ from a glowing surface.
#[derive(Clone, Copy, Debug, Default)]
pub enum Profile {
    /// It looks the same from all directions.
    #[default]
    Even,
    /// The grid of a soft box narrows its light to a cone of this full angle in degrees. It gives as
    /// much light in all as without.
    Spread(f64),
    /// A sphere that stands for a point light, and so also lights what is inside it.
    Bulb {
        /// The cone of a spot, in the sphere's own space.
        beam: Option<Beam>,
        /// Whether each point sees only as much of it as of a disk through its centre. Its light then
        /// falls off more gently near it.
        is_soft: bool,
    },
}

impl Profile {
    /// The factor on the radiance that goes in a direction, to a point at some distance.
    pub(super) fn factor(
        &self,
        surface: &SurfacePoint<'_>,
        direction: DVec3,
        distance: f64,
    ) -> f64 {
        let cos = surface.front_normal().dot(direction);
        match *self {
            Self::Even => 1.0,
            Self::Spread(degrees) => {
                let half = 0.5 * degrees.to_radians();
                let (widest, tan) = (libm::tan(half), safe_sqrt(1.0 - square(cos)) / cos.abs());
                (widest - tan).max(0.0) / (widest - half)
            }
            Self::Bulb { beam, is_soft } => {
                let Some([point, step]) = surface.on_unit_shape(direction) else { return 1.0 };
                let (lit, travel) = (point + step * distance, step.normalize());
                // From outside, only the near side counts.
                let is_far_side = cos <= 0.0 && lit.length_squared() > 1.0;
                let misses_disk = point.cross(travel).length() * lit.length() > lit.dot(travel);
                if is_far_side || is_soft && misses_disk {
                    return 0.0;
                }
                beam.map_or(1.0, |beam| beam.share(travel, beam.cosines()))
            }
        }
    }
}
