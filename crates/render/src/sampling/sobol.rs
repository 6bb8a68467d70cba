//! The first two Sobol dimensions, Owen-scrambled and shuffled by hashing (Burley 2020).
//!
//! Each decision shuffles the sample index with its own seed, which makes decisions independent
//! without more dimensions or any table. The sequence has 2^32 points.

use crate::lanes::{Lanes, Word};

/// A sample's place in the sequence of one decision, from its index with the bits reversed.
#[inline(always)]
pub(super) fn shuffle<L: Lanes>(reversed: Word<L>, seed: Word<L>) -> Word<L> {
    scramble(reversed, seed).reverse_bits()
}

/// The first coordinate of the point at a place, as a binary fraction.
#[inline(always)]
pub(super) fn first<L: Lanes>(place: Word<L>, seed: Word<L>) -> Word<L> {
    scramble(place, seed).reverse_bits()
}

/// The second coordinate. Its generator is Pascal's triangle modulo 2.
#[inline(always)]
pub(super) fn second<L: Lanes>(mut place: Word<L>, seed: Word<L>) -> Word<L> {
    place = place ^ place >> 16;
    place = place ^ (place & 0xff00_ff00) >> 8;
    place = place ^ (place & 0xf0f0_f0f0) >> 4;
    place = place ^ (place & 0xcccc_cccc) >> 2;
    first(place ^ (place & 0xaaaa_aaaa) >> 1, seed)
}

/// A permutation in which each bit depends only on the bits below it (Laine and Karras 2011, with
/// Vegdahl's constants).
#[inline(always)]
fn scramble<L: Lanes>(mut x: Word<L>, seed: Word<L>) -> Word<L> {
    x = x ^ (x * 0x3d20_adea);
    x = (x + seed) * (seed >> 16 | 1);
    x = x ^ (x * 0x0552_6c56);
    x ^ (x * 0x53a2_2864)
}
