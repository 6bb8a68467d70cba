//! The sRGB encoding, and luminance.

use std::sync::LazyLock;

pub(crate) fn decode(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

pub(crate) fn encode(linear: f64) -> f64 {
    if linear <= 0.0031308 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// The linear value of each 16-bit code. A byte's code is 257 times the byte.
pub(crate) static LINEAR: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..=u16::MAX).map(|code| decode(f64::from(code) / 65535.0) as f32).collect());

/// The linear values at which each byte after 0 begins.
static STEPS: LazyLock<[f64; 255]> =
    LazyLock::new(|| std::array::from_fn(|byte| decode((byte as f64 + 0.5) / 255.0)));

/// A linear value, clamped and encoded as it is in a PNG file. NaN gives 0.
pub fn srgb_byte(linear: f64) -> u8 {
    STEPS.partition_point(|&step| step <= linear) as u8
}

/// That of a pixel in single precision.
#[inline]
pub(crate) fn luminance(pixel: [f32; 3]) -> f32 {
    pathscope_events::luminance(pixel.map(f64::from).into()) as f32
}
