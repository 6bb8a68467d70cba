//! What light sampling is asked, and what it answers.

use glam::DVec3;
use pathscope_events::{LightId, Rgb};

/// A point that light is sampled for.
#[derive(Clone, Copy)]
pub(crate) struct LightSampleContext {
    pub position: DVec3,
    /// The side that light must come from, if it cannot come from all.
    pub normal: Option<DVec3>,
}

impl LightSampleContext {
    #[inline(always)]
    pub fn at(position: DVec3) -> Self {
        Self { position, normal: None }
    }
}

/// Light that could reach a point, if nothing is in the way.
pub(crate) struct LiSample {
    pub light: LightId,
    /// The unit direction to the light.
    pub direction: DVec3,
    /// Where a shadow ray should end. An infinite light has no such point.
    pub target: Option<DVec3>,
    /// The radiance, or for a delta light the irradiance.
    pub radiance: Rgb,
    /// The solid-angle density, or for a delta light the chance of choosing it.
    pub pdf: f64,
    /// Whether no scattered ray can ever find this light.
    pub is_delta: bool,
}
