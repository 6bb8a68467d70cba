//! The state of some paths while they are being traced, one in each lane.

use pathscope_events::{Pixel, Rgb};

use super::lobe_counts::LobeCounts;
use super::segment::Segment;
use super::wave::Traced;
use crate::geometry::Ray;
use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask, Vec3};
use crate::light::{Odds, Receiver};
use crate::material::Scattered;
use crate::nesting::Surroundings;
use crate::sampling::{Sampler, Stream};

/// Roulette keeps a path's throughput from falling below this, plus so much for each scatter.
/// Early bounces carry most of the picture, so they may get dimmer before they are put at risk.
const LEAST_THROUGHPUT: [f64; 2] = [0.05, 0.04];
/// A path that has gone against the guide so often is left alone, which bounds its weight.
const LEAST_GUIDE_RATIO: f64 = 0.2;
/// Beyond this depth roulette also ends paths that have lost nothing.
const LONG_PATH_DEPTH: f64 = 256.0;

/// What MIS needs to know of a ray's origin, should the ray run into a light.
#[derive(Default)]
pub(super) struct PreviousScatter<L: Lanes> {
    /// No light was sampled at the camera, or at a specular scatter.
    pub sampled_lights: Mask<L>,
    pub at: Receiver<L>,
    pub odds: Odds<L>,
    pub pdf: Float<L>,
}

impl<L: Lanes> PreviousScatter<L> {
    /// Takes in the lanes that have scattered.
    #[inline(always)]
    pub fn update(&mut self, scattered: &Scattered<L>, at: &Receiver<L>, odds: Odds<L>) {
        let lanes = scattered.is_valid;
        self.sampled_lights = lanes.select(!scattered.is_specular, self.sampled_lights);
        self.at = lanes.select(*at, self.at);
        (self.odds, self.pdf) =
            (lanes.select(odds, self.odds), lanes.select(scattered.pdf, self.pdf));
    }
}

#[derive(Default)]
pub(super) struct Paths<L: Lanes> {
    /// The first lane's row in the batch of rays.
    pub row: usize,
    pub is_alive: Mask<L>,
    /// The lanes whose samples follow the guide.
    pub is_guided: Mask<L>,
    /// A bit for each lane whose events a skimmer has asked for.
    pub is_wanted: u16,
    pub origin: Vec3<L>,
    pub direction: Vec3<L>,
    /// How far the ray may go. Only the camera's far plane limits it.
    pub t_max: Float<L>,
    pub depth: Float<L>,
    /// They are kept only if the settings limit them.
    pub lobe_counts: LobeCounts<L>,
    pub throughput: Color<L>,
    pub radiance: Color<L>,
    /// The index of refraction here over the camera's.
    pub eta: Float<L>,
    /// How many times likelier the guide has made the path.
    pub guide_ratio: Float<L>,
    pub segments: Float<L>,
    /// Those besides one for each segment.
    pub rays: Float<L>,
    pub sampler: Sampler<L>,
    pub previous: PreviousScatter<L>,
    /// The index of each lane's sample among those that were asked for.
    pub tickets: [usize; MOST_LANES],
    pub samples: [Option<(Pixel, u32)>; MOST_LANES],
    pub surroundings: [Surroundings; MOST_LANES],
    pub streams: [Stream; MOST_LANES],
}

impl<L: Lanes> Paths<L> {
    pub fn new(row: usize) -> Self {
        Self { row, ..Self::default() }
    }

    /// Makes new paths of some lanes, but for their rays.
    #[inline(always)]
    pub fn reset(&mut self, new: Mask<L>) {
        let one = Float::from(1.0);
        self.is_alive |= new;
        self.previous.sampled_lights &= !new;
        self.previous.at.is_enclosed &= !new;
        (self.depth, self.radiance) = ((!new).keep(self.depth), (!new).keep(self.radiance));
        (self.segments, self.rays) = ((!new).keep(self.segments), (!new).keep(self.rays));
        self.throughput = new.select(Rgb::ONE.into(), self.throughput);
        (self.eta, self.guide_ratio) =
            (new.select(one, self.eta), new.select(one, self.guide_ratio));
    }

    #[inline(always)]
    pub fn ray(&self, lane: usize) -> Ray {
        Ray { origin: self.origin.get(lane), direction: self.direction.get(lane) }
    }

    #[inline(always)]
    pub fn set_ray(&mut self, lane: usize, ray: &Ray) {
        self.origin.set(lane, ray.origin);
        self.direction.set(lane, ray.direction);
        self.t_max.set(lane, f64::INFINITY);
    }

    #[inline(always)]
    pub fn takes_guidance(&self) -> Mask<L> {
        self.is_guided & self.guide_ratio.gt(LEAST_GUIDE_RATIO)
    }

    /// The chance of going on. It is 1 or more for a path that roulette leaves alone.
    #[inline(always)]
    pub fn survival(&self) -> Float<L> {
        let least = LEAST_THROUGHPUT[0] + LEAST_THROUGHPUT[1] * self.depth;
        // What refraction takes on the way into glass, it gives back on the way out. And the guide
        // lowers a weight only where it expects that much more light.
        let compensation = self.eta.square() * self.guide_ratio.max(1.0);
        let survival = self.throughput.max_element() * compensation / least.min(1.0);
        // A constant cap would make weights grow exponentially in a white medium. With this one
        // they grow with the square of the depth, and the mean length is still finite.
        self.depth
            .le(LONG_PATH_DEPTH)
            .select(survival, survival.min((1.0 - 1.0 / self.depth).square()))
    }

    #[inline(always)]
    pub fn result(&self, lane: usize, last: &Segment<L>) -> Traced {
        let rays = (self.segments.get(lane) + self.rays.get(lane)) as u32;
        Traced {
            radiance: self.radiance.get(lane),
            rays,
            is_truncated: last.is_truncated.get(lane),
            has_arrived: self.segments.get(lane) > 1.0 || !last.escapes.get(lane),
            is_wanted: self.is_wanted >> lane & 1 != 0,
        }
    }
}
