//! What each patch of a scene has been found to see of each cluster of lights.

use crate::lanes::{Float, Lanes, MOST_LANES};

/// A factor is the top of an `f64`'s fraction and the bottom of its exponent: it runs from 2^-31 to
/// nearly 2, in steps of about a tenth.
const SHIFT: u32 = 49;
const LEAST: u64 = 992 << 52;

/// For each patch, a factor on each cluster's importance. Only their ratios matter.
#[derive(Debug, PartialEq)]
pub(crate) struct Visibility {
    /// The length of a patch's row.
    stride: usize,
    factors: Vec<[u8; 8]>,
}

impl Visibility {
    pub fn new(clusters: usize) -> Self {
        Self { stride: clusters.div_ceil(8), factors: Vec::new() }
    }

    pub fn add_patch(&mut self, factors: &[f64]) {
        let (first, largest) =
            (self.factors.len(), factors.iter().copied().fold(f64::MIN_POSITIVE, f64::max));
        self.factors.resize(first + self.stride, [0; 8]);
        for (byte, factor) in self.factors[first..].as_flattened_mut().iter_mut().zip(factors) {
            *byte = ((factor.max(0.0) / largest).to_bits().saturating_sub(LEAST) >> SHIFT) as u8;
        }
    }

    /// The factors of a cluster and of the others of its eight, for [`Self::unpack`].
    #[inline(always)]
    pub(super) fn fetch<L: Lanes>(&self, patches: &[u16; MOST_LANES], cluster: usize) -> Float<L> {
        let mut packed = Float::default();
        for (lane, &patch) in patches[..L::COUNT].iter().enumerate() {
            packed.set(
                lane,
                f64::from_le_bytes(self.factors[usize::from(patch) * self.stride + cluster / 8]),
            );
        }
        packed
    }

    #[inline(always)]
    pub(super) fn unpack<L: Lanes>(packed: Float<L>, cluster: usize) -> Float<L> {
        let byte = packed.to_bits() >> (8 * (cluster % 8) as u32) & L::longs(0xff);
        Float::from_bits(byte << SHIFT | L::longs(LEAST))
    }
}
