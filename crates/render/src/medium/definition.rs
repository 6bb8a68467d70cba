//! A medium as a scene describes it, and what the path loop asks of it.

use std::fmt::Debug;
use std::sync::Arc;

use glam::DVec3;
use pathscope_events::Rgb;

use super::coefficients::Coefficients;
use super::custom::CustomMedium;
use super::distance::DistanceSample;
use super::equiangular::Equiangular;
use super::grid::GridMedium;
use super::homogeneous;
use super::majorant::MajorantGrid;
use super::tracking::{self, HeterogeneousMedium};
use crate::geometry::Ray;
use crate::sampling::Stream;
use crate::step_limit::StepLimit;

/// Fog, smoke, milk or the inside of marble. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Medium {
    pub(super) kind: Kind,
    /// The mean cosine of the Henyey-Greenstein phase function.
    pub(super) g: f64,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Homogeneous(Coefficients),
    Grid(Arc<MajorantGrid>),
    Custom(Arc<dyn CustomMedium>),
}

impl Medium {
    /// The same everywhere. `g` is the mean cosine of scattering: positive is forwards.
    pub fn homogeneous(coefficients: Coefficients, g: f64) -> Self {
        Self { kind: Kind::Homogeneous(coefficients), g }
    }

    /// Stored on grids, with a mean cosine of `g`.
    #[doc(hidden)]
    pub fn grid(medium: GridMedium, g: f64) -> Self {
        Self { kind: Kind::Grid(Arc::new(MajorantGrid::new(medium))), g }
    }

    /// A medium of your own.
    pub fn custom(medium: impl CustomMedium) -> Self {
        Self { kind: Kind::Custom(Arc::new(medium)), g: 0.0 }
    }

    /// Its coefficients where its grids are 1, and its mean cosine. A custom one has none.
    #[doc(hidden)]
    pub fn parameters(&self) -> Option<(Coefficients, f64)> {
        match &self.kind {
            Kind::Homogeneous(coefficients) => Some((*coefficients, self.g)),
            Kind::Grid(grid) => Some((grid.medium.coefficients, self.g)),
            Kind::Custom(_) => None,
        }
    }

    /// The same grids, if it has any, with other [parameters](Self::parameters).
    #[doc(hidden)]
    #[must_use]
    pub fn with_parameters(&self, coefficients: Coefficients, g: f64) -> Self {
        match &self.kind {
            Kind::Grid(grid) => Self::grid(GridMedium { coefficients, ..grid.medium.clone() }, g),
            _ => Self::homogeneous(coefficients, g),
        }
    }

    /// Says what makes the medium unusable, if anything does.
    pub(crate) fn check(&self) -> Result<(), String> {
        let extinction = match &self.kind {
            Kind::Homogeneous(coefficients) => coefficients.extinction,
            Kind::Grid(grid) => grid.medium.coefficients.extinction,
            Kind::Custom(custom) => Rgb::splat(custom.max_extinction()),
        };
        if !(extinction.is_finite() && extinction.min_element() >= 0.0) {
            return Err(format!(
                "its extinction is {extinction}, but must be finite and not negative"
            ));
        }
        (self.g.abs() < 1.0)
            .then_some(())
            .ok_or(format!("g is {}, but must be between -1 and 1", self.g))
    }

    /// Decides whether a ray collides before `limit`, which may be infinite. `light` gives the
    /// centre and the squared radius of a light that collisions may be drawn towards.
    #[inline(always)]
    pub(crate) fn sample_distance(
        &self,
        ray: &Ray,
        limit: f64,
        throughput: Rgb,
        light: impl FnOnce() -> Option<(DVec3, f64)>,
        (random, stream): (f64, &mut Stream),
    ) -> Result<DistanceSample, StepLimit> {
        match &self.kind {
            Kind::Homogeneous(coefficients) => {
                let extinction = coefficients.extinction.max_element();
                let equiangular =
                    light().and_then(|light| Equiangular::new(ray, limit, extinction, light));
                Ok(homogeneous::sample_distance(
                    coefficients,
                    limit,
                    throughput,
                    equiangular,
                    random,
                ))
            }
            Kind::Grid(grid) => tracking::sample_distance(&**grid, ray, limit, throughput, stream),
            Kind::Custom(custom) => {
                tracking::sample_distance(&&**custom, ray, limit, throughput, stream)
            }
        }
    }

    /// An unbiased estimate of the share of the light that gets as far as `limit`.
    pub(crate) fn transmittance(
        &self,
        ray: &Ray,
        limit: f64,
        stream: &mut Stream,
    ) -> Result<Rgb, StepLimit> {
        match &self.kind {
            Kind::Homogeneous(coefficients) => {
                Ok(homogeneous::transmittance(coefficients.extinction, limit))
            }
            Kind::Grid(grid) => tracking::transmittance(&**grid, ray, limit, stream),
            Kind::Custom(custom) => tracking::transmittance(&&**custom, ray, limit, stream),
        }
    }

    pub(crate) fn coefficients(&self, position: DVec3) -> Coefficients {
        match &self.kind {
            Kind::Homogeneous(coefficients) => *coefficients,
            Kind::Grid(grid) => grid.at(position),
            Kind::Custom(custom) => custom.at(position),
        }
    }
}
