//! The random numbers of each sample.

use pathscope_events::Pixel;
use rand::RngExt;
use rand::distr::Open01;
use rand_pcg::Pcg64Mcg;
use serde_derive::{Deserialize, Serialize};

use super::sobol;
use crate::lanes::{Float, Lanes, Word};
use crate::math::ALMOST_ONE;

/// Where the random numbers come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SamplerKind {
    /// Owen-scrambled Sobol points: less noise, most of all at powers of two.
    Sobol,
    /// Independent numbers.
    Independent,
}

/// What a number is drawn for, and its first dimension. Each decision of each segment has its own,
/// so skipping a draw never shifts the others out of their strata.
#[derive(Clone, Copy)]
pub(crate) enum Decision {
    Light = 0,
    Direction = 2,
    Distance = 4,
    Material,
    Lobe,
    Roulette,
    /// The low bits of the light's first number.
    FineLight,
}

impl Decision {
    /// These two come before the first segment.
    pub const FILM: Self = Self::Light;
    pub const LENS: Self = Self::Direction;
    const DIMENSIONS: u32 = 9;
}

/// The numbers of a sample in each lane: a pure function of seed, pixel, sample index and segment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sampler<L: Lanes> {
    is_independent: bool,
    /// The halves of the hash that stands for the sequence.
    keys: [Word<L>; 2],
    /// The sample's index, with its bits reversed.
    reversed: Word<L>,
    /// The camera's is 0.
    segment: Word<L>,
}

impl<L: Lanes> Sampler<L> {
    /// Puts a new sample in a lane, and gives the key of its sequence.
    #[inline(always)]
    pub fn start(
        &mut self,
        lane: usize,
        kind: SamplerKind,
        seed: u64,
        (pixel, sample): (Pixel, u32),
    ) -> u64 {
        let mut key = hash(hash(seed) ^ (u64::from(pixel.y) << 32 | u64::from(pixel.x)));
        self.is_independent = kind == SamplerKind::Independent;
        if self.is_independent {
            key = hash(key ^ u64::from(sample));
        }
        self.keys[0].set(lane, key as u32);
        self.keys[1].set(lane, (key >> 32) as u32);
        self.reversed.set(lane, sample.reverse_bits());
        self.segment.set(lane, 0);
        key
    }

    /// Moves on to fresh dimensions. Until the next call, each decision gives the same number.
    #[inline(always)]
    pub fn next_segment(&mut self) {
        self.segment = self.segment + 1;
    }

    /// A number strictly between 0 and 1, stratified over the samples of the pixel.
    #[inline(always)]
    pub fn number(&self, decision: Decision) -> Float<L> {
        self.pair(decision)[0]
    }

    /// A point inside the unit square, stratified over the samples of the pixel.
    #[inline(always)]
    pub fn pair(&self, decision: Decision) -> [Float<L>; 2] {
        let dimension = self.segment * Decision::DIMENSIONS + decision as u32;
        let shuffle = seed(self.keys[0], dimension);
        if self.is_independent {
            let key = shuffle + self.keys[1];
            return [seed(key, dimension).fraction(), seed(key, dimension + 1).fraction()];
        }
        let place = sobol::shuffle(self.reversed, shuffle);
        [
            sobol::first(place, seed(self.keys[1], dimension)).fraction(),
            sobol::second(place, seed(self.keys[1], dimension + 1)).fraction(),
        ]
    }

    /// Gives a number of this segment random low bits, so that it can make a long series of choices.
    #[inline(always)]
    pub fn refine(&self, number: Float<L>) -> Float<L> {
        let dimension = self.segment * Decision::DIMENSIONS + Decision::FineLight as u32;
        let low = seed(self.keys[0] ^ self.reversed, dimension).fraction() - 0.5;
        (number + low * (1.0 / 4_294_967_296.0)).min(ALMOST_ONE)
    }
}

/// Independent numbers, for loops of unknown length.
#[derive(Clone)]
pub(crate) struct Stream(Pcg64Mcg);

impl Stream {
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::new(u128::from(seed) << 64 | u128::from(hash(seed))))
    }

    #[inline(always)]
    pub fn of_sample(key: u64, sample: u32) -> Self {
        Self::new(hash(!key ^ u64::from(sample)))
    }

    /// A number strictly between 0 and 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        self.0.sample(Open01)
    }
}

impl Default for Stream {
    fn default() -> Self {
        Self::new(0)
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

/// One of many unrelated seeds, by MurmurHash3's last step.
#[inline(always)]
fn seed<L: Lanes>(key: Word<L>, which: Word<L>) -> Word<L> {
    let mut x = key ^ (which * 0x9e37_79b9);
    x = (x ^ x >> 16) * 0x85eb_ca6b;
    x = (x ^ x >> 13) * 0xc2b2_ae35;
    x ^ x >> 16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Scalar;

    fn sampler(
        kind: SamplerKind,
        seed: u64,
        pixel: Pixel,
        sample: u32,
    ) -> (Sampler<Scalar>, Stream) {
        let mut sampler = Sampler::default();
        let key = sampler.start(0, kind, seed, (pixel, sample));
        (sampler, Stream::of_sample(key, sample))
    }

    fn sobol(pixel: u32, sample: u32) -> [f64; 2] {
        let (sampler, _) = sampler(SamplerKind::Sobol, 7, Pixel::new(pixel, 3), sample);
        sampler.pair(Decision::Light).map(|it| it.get(0))
    }

    #[test]
    fn numbers_stay_strictly_inside_the_unit_interval() {
        for (bits, sample) in
            [0, u32::MAX].into_iter().flat_map(|bits| (0..999).map(move |it| (bits, it)))
        {
            let (sampler, _) = sampler(SamplerKind::Sobol, 0, Pixel::new(0, 0), sample);
            let number = sampler.refine(Word::from(bits).fraction()).get(0);
            assert!(number > 0.0 && number < 1.0);
        }
    }

    /// Replay commands in old bug reports depend on these. A change must raise `ESTIMATOR_VERSION`.
    #[test]
    fn golden_values() {
        assert_eq!(
            sampler(SamplerKind::Independent, 1, Pixel::new(0, 0), 0).1.uniform(),
            0.9466278342437867
        );
        assert_eq!(sobol(2, 5), [0.46813544689211994, 0.35491777455899864]);
    }

    #[test]
    fn each_aligned_run_of_samples_fills_every_elementary_interval() {
        for first in [0, 256, 1 << 20, u32::MAX - 255] {
            let points: Vec<_> = (first..=first + 255).map(|i| sobol(9, i)).collect();
            for columns in (0..=8).map(|bits| 1u32 << bits) {
                let cell = |[x, y]: &[f64; 2]| {
                    ((x * f64::from(columns)) as u32, (y * f64::from(256 / columns)) as u32)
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
                let (mut sampler, mut stream) =
                    sampler(kind, 0, Pixel::new(pixel % 64, pixel / 64), sample);
                let [x, y] = sampler.pair(Decision::Light);
                let (lobe, free) = (sampler.number(Decision::Lobe), stream.uniform());
                sampler.next_segment();
                let numbers = [x, y, lobe, free.into(), sampler.number(Decision::Light)];
                counts[numbers.iter().fold(0, |cell, u| cell * 4 + (u.get(0) * 4.0) as usize)] +=
                    1.0;
            }
            crate::validate::chi_square(&counts, &vec![64.0; counts.len()]).unwrap();
        }
    }
}
