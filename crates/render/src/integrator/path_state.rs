//! The state of a path while it is being traced.

use pathscope_events::{Lobe, Rgb};

use super::vertex::Vertex;
use crate::geometry::Ray;
use crate::light::LightSampleContext;
use crate::material::BsdfSample;
use crate::math::square;
use crate::nesting::Surroundings;
use crate::sampling::Sampler;

/// Roulette keeps a path's throughput from falling below this, plus so much for each scatter.
/// Early bounces carry most of the picture, so they may get dimmer before they are put at risk.
const LEAST_THROUGHPUT: [f64; 2] = [0.15, 0.05];
/// A path that has gone against the guide so often is left alone, which bounds its weight.
const LEAST_GUIDE_RATIO: f64 = 0.2;
/// Beyond this depth roulette also ends paths that have lost nothing.
const LONG_PATH_DEPTH: u32 = 256;

/// What MIS needs to know of a ray's origin, should the ray run into a light.
#[derive(Clone, Copy)]
pub(super) struct PreviousScatter {
    pub context: LightSampleContext,
    pub pdf: f64,
}

pub(super) struct PathState {
    pub ray: Ray,
    /// How far the ray may go. Only the camera's far plane limits it.
    pub t_max: f64,
    pub surroundings: Surroundings,
    pub depth: u32,
    pub throughput: Rgb,
    pub radiance: Rgb,
    /// `None` from the camera or after a specular scatter, where no light was sampled.
    pub previous_scatter: Option<PreviousScatter>,
    /// The index of refraction here over the camera's.
    eta: f64,
    /// How many times likelier the guide has made the path, or 0 if this sample is not guided.
    guide_ratio: f64,
    pub sampler: Sampler,
}

impl PathState {
    #[inline(always)]
    pub fn new(
        ray: Ray,
        t_max: f64,
        surroundings: Surroundings,
        sampler: Sampler,
        is_guided: bool,
    ) -> Self {
        Self {
            ray,
            t_max,
            surroundings,
            depth: 0,
            throughput: Rgb::ONE,
            radiance: Rgb::ZERO,
            previous_scatter: None,
            eta: 1.0,
            guide_ratio: f64::from(is_guided),
            sampler,
        }
    }

    /// Goes on straight through a boundary at distance `t`.
    #[inline(always)]
    pub fn pass_through(&mut self, ray: Ray, t: f64, surroundings: Surroundings) {
        (self.ray, self.surroundings) = (ray, surroundings);
        self.t_max -= t;
    }

    #[inline(always)]
    pub fn scatter(&mut self, vertex: &impl Vertex, sampled: &BsdfSample) {
        (self.ray, self.surroundings) = vertex.spawn_ray(sampled.direction, self.surroundings);
        self.t_max = f64::INFINITY;
        self.depth += 1;
        self.throughput *= sampled.weight;
        self.previous_scatter = (sampled.lobe != Lobe::Specular)
            .then(|| PreviousScatter { context: vertex.light_context(), pdf: sampled.pdf });
        self.eta *= sampled.eta;
        self.guide_ratio *= sampled.guide_ratio;
    }

    #[inline(always)]
    pub fn takes_guidance(&self) -> bool {
        self.guide_ratio > LEAST_GUIDE_RATIO
    }

    /// The chance of going on. It is 1 or more for a path that roulette leaves alone.
    #[inline(always)]
    pub fn survival(&self) -> f64 {
        let least = LEAST_THROUGHPUT[0] + LEAST_THROUGHPUT[1] * f64::from(self.depth);
        // What refraction takes on the way into glass, it gives back on the way out. And the guide
        // lowers a weight only where it expects that much more light.
        let compensation = square(self.eta) * self.guide_ratio.max(1.0);
        let survival = self.throughput.max_element() * compensation / least.min(1.0);
        if self.depth <= LONG_PATH_DEPTH {
            return survival;
        }
        // A constant cap would make weights grow exponentially in a white medium. With this one
        // they grow with the square of the depth, and the mean length is still finite.
        survival.min(square(1.0 - 1.0 / f64::from(self.depth)))
    }
}
