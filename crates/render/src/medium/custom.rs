//! A user's own medium.

use std::fmt::Debug;
use std::ops::ControlFlow;

use glam::DVec3;

use super::coefficients::Coefficients;
use super::tracking::{HeterogeneousMedium, MajorantSegment};
use crate::geometry::Ray;
use crate::sampling::warp;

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

impl HeterogeneousMedium for &dyn CustomMedium {
    fn at(&self, position: DVec3) -> Coefficients {
        CustomMedium::at(*self, position)
    }

    fn for_each_segment<B>(
        &self,
        _: &Ray,
        limit: f64,
        mut visit: impl FnMut(MajorantSegment) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        visit(MajorantSegment { start: 0.0, end: limit, majorant: self.max_extinction() })
    }
}
