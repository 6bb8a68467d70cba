//! Pixel filters. They are importance-sampled, so that a sample belongs to one pixel.

use glam::DVec2;
use serde_derive::{Deserialize, Serialize};

use crate::lanes::{Float, Lanes, Mask, Scalar};
use crate::sampling::DiscreteDistribution;

/// How the light around a pixel's centre is weighted. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Filter {
    /// The centre alone, as a rasteriser without anti-aliasing has it.
    Point,
    /// Evenly, out to this radius.
    Box(f64),
    /// Falling linearly to zero at this radius.
    Tent(f64),
    /// A Gaussian that is lowered to reach zero at its radius.
    Gaussian {
        /// Its standard deviation.
        sigma: f64,
        /// Where it ends.
        radius: f64,
    },
}

impl Filter {
    /// Exactly the pixel.
    pub const BOX: Self = Self::Box(0.5);
    /// A tent that ends at the centres of the neighbours.
    pub const TENT: Self = Self::Tent(1.0);
    /// A Gaussian of half a pixel.
    pub const GAUSSIAN: Self = Self::Gaussian { sigma: 0.5, radius: 2.0 };

    pub(crate) fn is_valid(self) -> bool {
        let is_length = |length: f64| length > 0.0 && length.is_finite();
        match self {
            Self::Point => true,
            Self::Box(radius) | Self::Tent(radius) => is_length(radius),
            Self::Gaussian { sigma, radius } => is_length(sigma) && is_length(radius),
        }
    }
}

#[derive(Debug)]
pub(crate) enum FilterSampler {
    Box(f64),
    Tent(f64),
    Table(f64, DiscreteDistribution),
}

impl FilterSampler {
    const BINS: u32 = 128;

    pub fn new(filter: Filter) -> Self {
        match filter {
            Filter::Point => Self::Box(0.0),
            Filter::Box(radius) => Self::Box(radius),
            Filter::Tent(radius) => Self::Tent(radius),
            Filter::Gaussian { sigma, radius } => {
                let bell = |x: f64| libm::exp(-0.5 * x * x / (sigma * sigma));
                let center =
                    |bin| radius * ((f64::from(bin) + 0.5) * 2.0 / f64::from(Self::BINS) - 1.0);
                let weights = (0..Self::BINS).map(|bin| bell(center(bin)) - bell(radius));
                Self::Table(radius, DiscreteDistribution::new(weights))
            }
        }
    }

    /// An offset from the pixel's centre.
    pub fn offset(&self, random: DVec2) -> DVec2 {
        random.map(|number| self.offsets::<Scalar>(Mask::ALL, number.into()).get(0))
    }

    /// The same along one axis, in each lane.
    #[inline(always)]
    pub fn offsets<L: Lanes>(&self, active: Mask<L>, mut random: Float<L>) -> Float<L> {
        let centered = 2.0 * random - 1.0;
        match self {
            Self::Box(radius) => *radius * centered,
            Self::Tent(radius) => {
                *radius * (1.0 - (1.0 - centered.abs()).sqrt()).times_sign(centered)
            }
            Self::Table(radius, bins) => {
                for lane in active {
                    let mut within = random.get(lane);
                    let bin = bins.sample(&mut within) as u32;
                    random.set(lane, f64::from(bin) + within);
                }
                *radius * (random * (2.0 / f64::from(Self::BINS)) - 1.0)
            }
        }
    }
}
