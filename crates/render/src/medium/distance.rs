//! The outcome of sampling how far a ray gets in a medium.

use pathscope_events::Rgb;

/// A medium's decision about one segment.
pub(crate) struct DistanceSample {
    /// The segment's whole Monte Carlo weight.
    pub weight: Rgb,
    /// `None` if the ray reaches its limit.
    pub collision: Option<Collision>,
}

impl DistanceSample {
    #[inline]
    pub fn pass(weight: Rgb) -> Self {
        Self { weight, collision: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Collision {
    pub distance: f64,
    pub albedo: Rgb,
}
