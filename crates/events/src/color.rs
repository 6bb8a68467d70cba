//! Colours.

use glam::DVec3;

/// A linear RGB triple: a radiance, a throughput or a weight.
pub type Rgb = DVec3;

/// The luminance of a colour with the primaries of Rec. 709, written so that a grey gives exactly
/// its level.
#[doc(hidden)]
#[inline]
pub fn luminance(color: Rgb) -> f64 {
    color.y + 0.2126 * (color.x - color.y) + 0.0722 * (color.z - color.y)
}
