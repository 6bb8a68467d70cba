//! How a scene is rendered.

use glam::DVec2;
use serde_derive::{Deserialize, Serialize};

use crate::error::Error;
use crate::fault::Fault;
use crate::filter::Filter;
use crate::region::Region;
use crate::sampling::SamplerKind;

/// The most pixels that a side of the frame may have.
const LONGEST_SIDE: u32 = 1 << 16;
/// The most pixels that one run may render. Each takes 24 bytes.
const MOST_PIXELS: u64 = 1 << 28;

/// How a scene is rendered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The whole frame's width in pixels.
    pub width: u32,
    /// The whole frame's height in pixels.
    pub height: u32,
    /// Samples for each pixel.
    pub spp: u32,
    /// Different seeds give independent pictures.
    pub seed: u64,
    /// The most scattering events on a path. 0 shows emitters only, and `None` is no limit.
    pub max_depth: Option<u32>,
    /// Further limits, on the scattering events of each kind.
    pub lobe_limits: LobeLimits,
    /// The pixel filter.
    pub filter: Filter,
    /// Moves every sample point right and down, in pixels. The image plane moves, and the eye does not.
    pub offset: DVec2,
    /// Where the random numbers come from.
    pub sampler: SamplerKind,
    /// How lights are found.
    pub strategy: Strategy,
    /// Whether dim paths are ended at random, and the survivors made brighter.
    pub roulette: bool,
    /// Whether shadow rays and diffuse scatters may be steered towards light. Where that is depends on
    /// the whole scene, so turn this off to give two versions of a scene the same noise.
    pub guiding: bool,
    /// The part of the frame to render. It changes no pixel's value.
    pub crop: Option<Region>,
    /// A bug to commit on purpose.
    pub fault: Option<Fault>,
    /// The instructions that trace rays. It changes no pixel's value.
    pub simd: SimdLevel,
}

/// A path ends as at [`Settings::max_depth`] once it has scattered so often in one way. `None` is no
/// limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LobeLimits {
    /// Diffuse reflections.
    pub diffuse: Option<u32>,
    /// Glossy and specular reflections.
    pub glossy: Option<u32>,
    /// Scatters of any kind through a surface.
    pub transmission: Option<u32>,
    /// Scatters in a medium.
    pub medium: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: 640,
            height: 480,
            spp: 64,
            seed: 0,
            max_depth: None,
            lobe_limits: LobeLimits::default(),
            filter: Filter::GAUSSIAN,
            offset: DVec2::ZERO,
            sampler: SamplerKind::Sobol,
            strategy: Strategy::Mis,
            roulette: true,
            guiding: true,
            crop: None,
            fault: None,
            simd: SimdLevel::Best,
        }
    }
}

impl Settings {
    /// The pixels that are rendered: the crop, or else the whole frame.
    pub fn region(&self) -> Region {
        self.crop.unwrap_or(Region::new(0, 0, self.width, self.height))
    }

    /// The first sample of each pixel that is guided, if one before `end` is. A small frame goes without until
    /// it has cost as much as learning the guide does.
    #[doc(hidden)]
    pub fn first_guided_sample(&self, end: u32) -> Option<u32> {
        const COST_IN_SAMPLES: u32 = 1 << 17;
        let pixels = self.width.saturating_mul(self.height).max(1);
        // A power of two keeps the strata of the samples on both sides whole.
        let first = COST_IN_SAMPLES.div_ceil(pixels).next_power_of_two();
        let has_indirect_light = self.max_depth.is_none_or(|most| most > 1);
        (self.guiding && self.strategy == Strategy::Mis && has_indirect_light)
            .then_some(if first <= 8 { 0 } else { first })
            .filter(|first| *first < end)
    }

    /// The filter and the offset by which samples are really placed.
    pub(crate) fn footprint(&self) -> (Filter, DVec2) {
        match self.fault {
            Some(Fault::Snap) => (Filter::Point, DVec2::ZERO),
            _ => (self.filter, self.offset),
        }
    }

    /// Says what makes the settings unusable, if anything does.
    pub fn check(&self) -> Result<(), Error> {
        let (Self { width, height, .. }, region) = (self, self.region());
        let Region { x0, y0, x1, y1 } = region;
        let problem = if [width, height].iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
            format!("the frame is {width}x{height}, but each side must be from 1 to {LONGEST_SIDE}")
        } else if region.area() == 0 || x1 > *width || y1 > *height {
            format!(
                "the crop {x0},{y0},{x1},{y1} is empty or not inside the {width}x{height} frame"
            )
        } else if region.area() > MOST_PIXELS {
            format!("{} pixels are more than the limit of {MOST_PIXELS}", region.area())
        } else if self.spp == 0 {
            "a pixel needs at least 1 sample".into()
        } else if !self.filter.is_valid() {
            "the filter's radius and deviation must be above 0".into()
        } else if !self.offset.is_finite() {
            "the offset must be finite".into()
        } else {
            return Ok(());
        };
        Err(Error::Invalid(problem))
    }
}

/// How lights are found. All converge to one picture where each can reach the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Strategy {
    /// Both ways below, weighted by the power heuristic.
    Mis,
    /// Only by scattering into them. This never finds point, spot and directional lights.
    Bsdf,
    /// Only by shadow rays, except straight from the camera or after a specular scatter.
    Light,
}

/// The instructions that trace rays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SimdLevel {
    /// The widest that this processor has.
    Best,
    /// Those that every processor of this architecture has.
    Baseline,
    /// No explicit SIMD.
    Scalar,
    /// The widest that this processor has, but no wider than AVX2.
    Avx2,
}

impl SimdLevel {
    /// Every level that this processor has and that has code of its own.
    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = fearless_simd::Level> {
        [Self::Best, Self::Avx2, Self::Baseline, Self::Scalar].map(Self::detect).into_iter()
    }

    pub(crate) fn detect(self) -> fearless_simd::Level {
        let best = fearless_simd::Level::new();
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => best.as_avx2().map_or(best, fearless_simd::Level::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 => best,
            Self::Best => best,
            Self::Baseline => fearless_simd::Level::baseline(),
            Self::Scalar => fearless_simd::Level::fallback(),
        }
    }
}
