//! The state of a path while it is being traced.

use pathscope_events::{Lobe, MediumId, Rgb};

use super::vertex::Vertex;
use crate::Sampled;
use crate::geometry::Ray;
use crate::light::Receiver;
use crate::math::square;
use crate::sampling::Sampler;

/// Roulette keeps a path's throughput from falling below this, plus so much for each scatter.
/// Early bounces carry most of the picture, so they may get dimmer before they are put at risk.
const LEAST_THROUGHPUT: [f64; 2] = [0.15, 0.05];
/// A path that has gone against the guide so often is left alone, which bounds its weight.
const LEAST_FAVOUR: f64 = 0.2;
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
    pub rival: Option<(Receiver, f64)>,
    /// The index of refraction here over the camera's.
    eta: f64,
    /// How many times likelier the guide has made the path, or 0 if this sample is not guided.
    favour: f64,
    pub sampler: Sampler,
}

impl Walk {
    #[inline(always)]
    pub fn new(
        ray: Ray,
        reach: f64,
        medium: Option<MediumId>,
        sampler: Sampler,
        is_guided: bool,
    ) -> Self {
        Self {
            ray,
            reach,
            medium,
            depth: 0,
            throughput: Rgb::ONE,
            radiance: Rgb::ZERO,
            rival: None,
            eta: 1.0,
            favour: f64::from(is_guided),
            sampler,
        }
    }

    /// Goes on straight through a boundary at distance `t`.
    #[inline(always)]
    pub fn cross(&mut self, ray: Ray, t: f64, medium: Option<MediumId>) {
        (self.ray, self.medium) = (ray, medium);
        self.reach -= t;
    }

    #[inline(always)]
    pub fn turn(&mut self, vertex: &impl Vertex, sampled: &Sampled) {
        (self.ray, self.medium) = vertex.leave(sampled.direction, self.medium);
        self.reach = f64::INFINITY;
        self.depth += 1;
        self.throughput *= sampled.weight;
        self.rival = (sampled.lobe != Lobe::Specular).then(|| (vertex.receiver(), sampled.pdf));
        self.eta *= sampled.eta;
        self.favour *= sampled.favour;
    }

    #[inline(always)]
    pub fn takes_guidance(&self) -> bool {
        self.favour > LEAST_FAVOUR
    }

    /// The chance of going on. It is 1 or more for a path that roulette leaves alone.
    #[inline(always)]
    pub fn survival(&self) -> f64 {
        let least = LEAST_THROUGHPUT[0] + LEAST_THROUGHPUT[1] * f64::from(self.depth);
        // What refraction takes on the way into glass, it gives back on the way out. And the guide
        // lowers a weight only where it expects that much more light.
        let excuse = square(self.eta) * self.favour.max(1.0);
        let worth = self.throughput.max_element() * excuse / least.min(1.0);
        if self.depth <= LONG_PATH_DEPTH {
            return worth;
        }
        // A constant cap would make weights grow exponentially in a white medium. With this one
        // they grow with the square of the depth, and the mean length is still finite.
        worth.min(square(1.0 - 1.0 / f64::from(self.depth)))
    }
}
