//! The state of a path while it is being traced.

use glam::DVec3;
use pathscope_events::{Lobe, MediumId, Rgb};

use super::vertex::Vertex;
use crate::Sampled;
use crate::geometry::Ray;
use crate::math::square;
use crate::sampling::Sampler;

/// Roulette leaves the first scatters alone, since they carry most of the picture.
const FIRST_ROULETTE_DEPTH: u32 = 3;
/// Beyond this depth roulette also ends paths that have lost nothing.
const LONG_PATH_DEPTH: u32 = 256;

pub(super) struct Walk {
    pub ray: Ray,
    /// How far the ray may go. Only the camera's far plane limits it.
    pub reach: f64,
    pub medium: Option<MediumId>,
    pub depth: u32,
    pub throughput: Rgb,
    pub radiance: Rgb,
    /// Where the ray was scattered and with what density, if a light sample there could have
    /// found the same light.
    pub rival: Option<(DVec3, f64)>,
    /// The index of refraction here over the camera's.
    eta: f64,
    pub sampler: Sampler,
}

impl Walk {
    #[inline]
    pub fn new(ray: Ray, reach: f64, medium: Option<MediumId>, sampler: Sampler) -> Self {
        Self {
            ray,
            reach,
            medium,
            depth: 0,
            throughput: Rgb::ONE,
            radiance: Rgb::ZERO,
            rival: None,
            eta: 1.0,
            sampler,
        }
    }

    /// Goes on straight through a boundary at distance `t`.
    #[inline]
    pub fn cross(&mut self, ray: Ray, t: f64, medium: Option<MediumId>) {
        (self.ray, self.medium) = (ray, medium);
        self.reach -= t;
    }

    #[inline]
    pub fn turn(&mut self, vertex: &impl Vertex, sampled: &Sampled) {
        (self.ray, self.medium) = vertex.leave(sampled.direction, self.medium);
        self.reach = f64::INFINITY;
        self.depth += 1;
        self.throughput *= sampled.weight;
        self.rival = (sampled.lobe != Lobe::Specular).then(|| (vertex.position(), sampled.pdf));
        self.eta *= sampled.eta;
    }

    /// The chance of going on. It is 1 or more for a path that roulette leaves alone.
    #[inline]
    pub fn survival(&self) -> f64 {
        if self.depth < FIRST_ROULETTE_DEPTH {
            return 1.0;
        }
        // What refraction takes on the way into glass, it gives back on the way out.
        let worth = self.throughput.max_element() * square(self.eta);
        if self.depth <= LONG_PATH_DEPTH {
            return worth;
        }
        // A constant cap would make weights grow exponentially in a white medium. With this one
        // they grow with the square of the depth, and the mean length is still finite.
        worth.min(square(1.0 - 1.0 / f64::from(self.depth)))
    }
}
