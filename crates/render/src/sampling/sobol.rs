//! The first two Sobol dimensions, Owen-scrambled and shuffled by hashing (Burley 2020).
//!
//! Each decision shuffles the sample index with its own seed, which makes decisions independent
//! without more dimensions or any table. The sequence has 2^32 points.

/// A sample index with its bits reversed, which is the order that the scramble works in.
#[derive(Clone, Copy)]
pub(super) struct Index(u32);

impl Index {
    #[inline]
    pub fn new(sample: u32) -> Self {
        Self(sample.reverse_bits())
    }

    /// A point of the first dimension, as a binary fraction.
    #[inline]
    pub fn number(self, seed: u64) -> u32 {
        scramble(self.shuffled(seed), (seed >> 32) as u32).reverse_bits()
    }

    /// A point of the first two dimensions, as binary fractions.
    #[inline]
    pub fn pair(self, seed: u64) -> (u32, u32) {
        let index = self.shuffled(seed);
        let second_seed = (seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        (
            scramble(index, (seed >> 32) as u32).reverse_bits(),
            scramble(pascal(index), second_seed).reverse_bits(),
        )
    }

    #[inline]
    fn shuffled(self, seed: u64) -> u32 {
        scramble(self.0, seed as u32).reverse_bits()
    }
}

/// Multiplies by the second dimension's generator: Pascal's triangle modulo 2.
#[inline]
fn pascal(mut x: u32) -> u32 {
    x ^= x >> 16;
    x ^= (x & 0xff00_ff00) >> 8;
    x ^= (x & 0xf0f0_f0f0) >> 4;
    x ^= (x & 0xcccc_cccc) >> 2;
    x ^ (x & 0xaaaa_aaaa) >> 1
}

/// A permutation in which each bit depends only on the bits below it (Laine and Karras 2011, with
/// Vegdahl's constants).
#[inline]
fn scramble(mut x: u32, seed: u32) -> u32 {
    x ^= x.wrapping_mul(0x3d20_adea);
    x = x.wrapping_add(seed).wrapping_mul(seed >> 16 | 1);
    x ^= x.wrapping_mul(0x0552_6c56);
    x ^ x.wrapping_mul(0x53a2_2864)
}
