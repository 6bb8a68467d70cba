//! The random numbers of one sample.

use glam::{DVec2, DVec3};
use pathscope_events::Pixel;
use rand::distr::Open01;
use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;
use serde_derive::{Deserialize, Serialize};

use super::sobol::{self, LANES, Lanes};
use crate::math::ALMOST_ONE;

/// Where the random numbers come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SamplerKind {
    /// Owen-scrambled Sobol points: less noise, most of all at powers of two.
    Sobol,
    /// Independent numbers from PCG.
    Independent,
}

/// Stratification stops paying after a few segments, and PCG is cheaper.
const STRATIFIED_SEGMENTS: u32 = 8;

/// What a number is drawn for, and its lane. Each decision of each segment has its own Sobol
/// dimensions, so skipping a draw never shifts the others out of their strata.
#[derive(Clone, Copy)]
pub(crate) enum Decision {
    Light = 0,
    Direction = 2,
    Distance = 4,
    Material,
    Lobe,
    Roulette,
}

/// The numbers of one sample: a pure function of seed, pixel and sample index.
pub(crate) struct Sampler {
    generator: Pcg64Mcg,
    pixel_hash: u64,
    sample: u32,
    segment: u32,
    stratified_segments: u32,
    lanes: Lanes,
}

impl Sampler {
    #[inline(always)]
    pub fn new(kind: SamplerKind, seed: u64, pixel: Pixel, sample: u32) -> Self {
        let pixel_hash = hash(hash(seed) ^ (u64::from(pixel.y) << 32 | u64::from(pixel.x)));
        let sample_hash = hash(!pixel_hash ^ u64::from(sample));
        let mut sampler = Self {
            generator: Pcg64Mcg::new(u128::from(sample_hash) << 64 | u128::from(hash(sample_hash))),
            pixel_hash,
            sample,
            segment: 0,
            stratified_segments: match kind {
                SamplerKind::Sobol => STRATIFIED_SEGMENTS,
                SamplerKind::Independent => 0,
            },
            lanes: [0; LANES],
        };
        sampler.next_segment();
        sampler
    }

    /// A stream of independent numbers that belongs to no pixel.
    pub fn independent(seed: u64) -> Self {
        Self::new(SamplerKind::Independent, seed, Pixel::new(0, 0), 0)
    }

    /// Moves on to fresh dimensions. Until the next call, each decision gives the same number.
    #[inline(always)]
    pub fn next_segment(&mut self) {
        if self.segment < self.stratified_segments {
            self.lanes =
                sobol::points(hash(self.pixel_hash ^ u64::from(self.segment)), self.sample);
        } else {
            for pair in self.lanes.as_chunks_mut().0 {
                let bits = self.generator.next_u64();
                *pair = [bits as u32, (bits >> 32) as u32];
            }
        }
        self.segment += 1;
    }

    /// The points on the film and on the lens, which come before the first segment.
    #[inline(always)]
    pub fn camera(&self) -> [DVec2; 2] {
        [self.pair(Decision::Light), self.pair(Decision::Direction)]
    }

    /// The numbers of a scatter: two for its direction, and one for its lobe.
    #[inline(always)]
    pub fn scatter(&self) -> DVec3 {
        self.pair(Decision::Direction).extend(self.number(Decision::Lobe))
    }

    /// An independent number strictly between 0 and 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        self.generator.sample(Open01)
    }

    /// A number strictly between 0 and 1, stratified over the samples of the pixel.
    #[inline(always)]
    pub fn number(&self, decision: Decision) -> f64 {
        self.lane(decision as usize)
    }

    /// A point inside the unit square, stratified over the samples of the pixel.
    #[inline(always)]
    pub fn pair(&self, decision: Decision) -> DVec2 {
        DVec2::new(self.lane(decision as usize), self.lane(decision as usize + 1))
    }

    /// The same with random low bits in x, which can then make a long series of choices.
    #[inline(always)]
    pub fn fine_pair(&mut self, decision: Decision) -> DVec2 {
        let bits = u64::from(self.lanes[decision as usize]) << 32 | self.generator.next_u64() >> 32;
        self.pair(decision).with_x(to_unit(bits))
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> f64 {
        (f64::from(self.lanes[lane]) + 0.5) / (1u64 << 32) as f64
    }
}

/// The SplitMix64 step: every input bit affects every output bit.
#[inline]
fn hash(value: u64) -> u64 {
    let mut x = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// What [`Open01`] does, for bits that come from two sources: the top 52 go to the middle of their
/// cell, so that neither 0 nor 1 can occur.
#[inline]
fn to_unit(bits: u64) -> f64 {
    f64::from_bits(1.0f64.to_bits() | bits >> 12) - ALMOST_ONE
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sobol(pixel: u32, sample: u32) -> Sampler {
        Sampler::new(SamplerKind::Sobol, 7, Pixel::new(pixel, 3), sample)
    }

    #[test]
    fn numbers_stay_strictly_inside_the_unit_interval() {
        assert!(to_unit(0) > 0.0 && to_unit(u64::MAX) < 1.0);
    }

    /// Replay commands in old bug reports depend on these. A change must raise `ESTIMATOR_VERSION`.
    #[test]
    fn golden_values() {
        assert_eq!(Sampler::independent(1).uniform(), 0.7650035338485369);
        assert_eq!(sobol(2, 5).camera()[0].to_array(), [0.7966547542018816, 0.28276175691280514]);
    }

    #[test]
    fn each_aligned_run_of_samples_fills_every_elementary_interval() {
        for first in [0, 256, 1 << 20, u32::MAX - 255] {
            let points: Vec<_> =
                (first..=first + 255).map(|i| sobol(9, i).pair(Decision::Light)).collect();
            for columns in (0..=8).map(|bits| 1u32 << bits) {
                let cell = |p: &DVec2| {
                    ((p.x * f64::from(columns)) as u32, (p.y * f64::from(256 / columns)) as u32)
                };
                let cells: std::collections::HashSet<_> = points.iter().map(cell).collect();
                assert_eq!(cells.len(), 256, "{columns} columns from sample {first}");
            }
        }
    }

    /// Correlation between decisions would be bias, however well each is stratified.
    #[test]
    fn decisions_are_independent_of_each_other() {
        for kind in [SamplerKind::Sobol, SamplerKind::Independent] {
            let mut counts = vec![0.0; 4 * 4 * 4 * 4 * 4];
            for (pixel, sample) in (0..4096).flat_map(|p| (0..16).map(move |s| (p, s))) {
                let mut sampler = Sampler::new(kind, 0, Pixel::new(pixel % 64, pixel / 64), sample);
                let light = sampler.pair(Decision::Light);
                let (lobe, free) = (sampler.number(Decision::Lobe), sampler.uniform());
                sampler.next_segment();
                let numbers = [light.x, light.y, lobe, free, sampler.pair(Decision::Light).x];
                counts[numbers.iter().fold(0, |cell, u| cell * 4 + (u * 4.0) as usize)] += 1.0;
            }
            crate::validate::chi_square(&counts, &vec![64.0; counts.len()]).unwrap();
        }
    }
}
