//! What fills the space between surfaces.

mod focus;
mod grid;
mod homogeneous;
mod phase;
pub(crate) mod survey;
mod tracking;

use std::fmt::Debug;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use pathscope_events::Rgb;

pub use grid::{Grid, GridMedium, Volume};
use tracking::{Field, Stretch};

use crate::geometry::Ray;
use crate::math::Frame;
use crate::sampling::{Decision, Sampler, warp};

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

/// A medium of your own. Test it with [`validate::medium`](crate::validate::medium).
pub trait CustomMedium: Debug + Send + Sync + 'static {
    /// The coefficients at a position in the world.
    fn at(&self, position: DVec3) -> Coefficients;

    /// A bound on the extinction of every channel, everywhere. A tight one is faster.
    fn max_extinction(&self) -> f64;

    /// The phase function per solid angle, for the cosine between a path's old and new directions.
    fn phase(&self, _cos: f64) -> f64 {
        warp::SPHERE_PDF
    }

    /// That cosine, from a number between 0 and 1, in exact proportion to [`Self::phase`].
    fn sample_phase(&self, random: f64) -> f64 {
        2.0 * random - 1.0
    }
}

impl Field for &dyn CustomMedium {
    fn at(&self, position: DVec3) -> Coefficients {
        CustomMedium::at(*self, position)
    }

    fn stretches(&self, _: &Ray, limit: f64) -> impl Iterator<Item = Stretch> {
        std::iter::once(Stretch { start: 0.0, end: limit, majorant: self.max_extinction() })
    }
}

/// Fog, smoke, milk or the inside of marble. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Medium {
    kind: Kind,
    /// The mean cosine of the Henyey-Greenstein phase function.
    g: f64,
}

#[derive(Clone, Debug)]
enum Kind {
    Homogeneous(Coefficients),
    Grid(Arc<grid::Majorized>),
    Custom(Arc<dyn CustomMedium>),
}

/// A medium's decision about one segment.
pub(crate) struct Flight {
    /// The segment's whole Monte Carlo weight.
    pub weight: Rgb,
    /// `None` if the ray reaches its limit.
    pub collision: Option<Collision>,
}

impl Flight {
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

impl Medium {
    /// The same everywhere. `g` is the mean cosine of scattering: positive is forwards.
    pub fn homogeneous(coefficients: Coefficients, g: f64) -> Self {
        Self { kind: Kind::Homogeneous(coefficients), g }
    }

    /// Stored on grids, with a mean cosine of `g`.
    #[doc(hidden)]
    pub fn grid(medium: GridMedium, g: f64) -> Self {
        Self { kind: Kind::Grid(Arc::new(grid::Majorized::new(medium))), g }
    }

    /// A medium of your own.
    pub fn custom(medium: impl CustomMedium) -> Self {
        Self { kind: Kind::Custom(Arc::new(medium)), g: 0.0 }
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
    pub(crate) fn fly(
        &self,
        ray: &Ray,
        limit: f64,
        throughput: Rgb,
        light: impl FnOnce() -> Option<(DVec3, f64)>,
        sampler: &mut Sampler,
    ) -> Flight {
        match &self.kind {
            Kind::Homogeneous(coefficients) => {
                let extinction = coefficients.extinction.max_element();
                let focus =
                    light().and_then(|light| focus::Focus::new(ray, limit, extinction, light));
                homogeneous::fly(
                    coefficients,
                    limit,
                    throughput,
                    focus,
                    sampler.number(Decision::Flight),
                )
            }
            Kind::Grid(grid) => tracking::fly(&**grid, ray, limit, throughput, sampler),
            Kind::Custom(custom) => tracking::fly(&&**custom, ray, limit, throughput, sampler),
        }
    }

    /// An unbiased estimate of the share of the light that gets as far as `limit`.
    pub(crate) fn transmittance(&self, ray: &Ray, limit: f64, sampler: &mut Sampler) -> Rgb {
        match &self.kind {
            Kind::Homogeneous(coefficients) => {
                homogeneous::transmittance(coefficients.extinction, limit)
            }
            Kind::Grid(grid) => tracking::transmittance(&**grid, ray, limit, sampler),
            Kind::Custom(custom) => tracking::transmittance(&&**custom, ray, limit, sampler),
        }
    }

    pub(crate) fn coefficients(&self, position: DVec3) -> Coefficients {
        match &self.kind {
            Kind::Homogeneous(coefficients) => *coefficients,
            Kind::Grid(grid) => grid.at(position),
            Kind::Custom(custom) => custom.at(position),
        }
    }

    /// The phase function, for the cosine between a path's old and new directions.
    #[inline]
    pub(crate) fn phase(&self, cos: f64) -> f64 {
        match &self.kind {
            Kind::Custom(custom) => custom.phase(cos),
            _ => phase::value(self.g, cos),
        }
    }

    /// A new direction, whose solid-angle density is the phase function, and that density.
    #[inline]
    pub(crate) fn sample_phase(&self, travel: DVec3, random: DVec2) -> (DVec3, f64) {
        let cos = match &self.kind {
            Kind::Custom(custom) => custom.sample_phase(random.x),
            _ => phase::sample_cos(self.g, random.x),
        };
        // Normalising keeps rounding from adding up over thousands of collisions.
        let direction = Frame::around(travel).world(warp::direction(cos, random.y)).normalize();
        (direction, self.phase(cos))
    }
}
