//! How a medium treats light at one point.

use std::fmt::Debug;

use pathscope_events::Rgb;

/// How a medium treats light at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coefficients {
    /// Collisions per unit of length: absorption and scattering together.
    pub extinction: Rgb,
    /// The share of the collisions that scatter.
    pub albedo: Rgb,
}

impl Coefficients {
    /// From the extinction and the share of it that scatters.
    pub fn new(extinction: Rgb, albedo: Rgb) -> Self {
        Self { extinction, albedo }
    }

    /// From the coefficients of absorption and scattering.
    pub fn from_parts(absorption: Rgb, scattering: Rgb) -> Self {
        let extinction = absorption + scattering;
        Self::new(extinction, scattering / extinction.max(Rgb::splat(f64::MIN_POSITIVE)))
    }
}
