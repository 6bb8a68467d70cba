//! The first two Sobol dimensions, Owen-scrambled and shuffled by hashing (Burley 2020).
//!
//! Each decision shuffles the sample index with its own seed, which makes decisions independent
//! without more dimensions or any table. The sequence has 2^32 points.

pub(super) const LANES: usize = 8;

/// The numbers of one segment, as binary fractions.
pub(super) type Lanes = [u32; LANES];

/// The decision that each lane belongs to. The first four lanes are two pairs.
const DECISIONS: Lanes = [0, 0, 1, 1, 2, 3, 4, 5];
/// The lanes that hold the second dimension.
const SECOND: Lanes = [0, u32::MAX, 0, u32::MAX, 0, 0, 0, 0];

/// Binary fractions for one sample of one sequence. All lanes take the same steps, so that the
/// compiler can do them at once.
#[inline(always)]
pub(super) fn points(sequence: u64, sample: u32) -> Lanes {
    let reversed = sample.reverse_bits();
    let mut points = [0; LANES];
    for (lane, point) in points.iter_mut().enumerate() {
        let index = scramble(reversed, seed(sequence as u32, DECISIONS[lane])).reverse_bits();
        let digits = index ^ (index ^ pascal(index)) & SECOND[lane];
        *point = scramble(digits, seed((sequence >> 32) as u32, lane as u32)).reverse_bits();
    }
    points
}

/// One of several unrelated seeds, by MurmurHash3's last step.
#[inline(always)]
fn seed(base: u32, which: u32) -> u32 {
    let mut x = base ^ which.wrapping_mul(0x9e37_79b9);
    x = (x ^ x >> 16).wrapping_mul(0x85eb_ca6b);
    x = (x ^ x >> 13).wrapping_mul(0xc2b2_ae35);
    x ^ x >> 16
}

/// Multiplies by the second dimension's generator: Pascal's triangle modulo 2.
#[inline(always)]
fn pascal(mut x: u32) -> u32 {
    x ^= x >> 16;
    x ^= (x & 0xff00_ff00) >> 8;
    x ^= (x & 0xf0f0_f0f0) >> 4;
    x ^= (x & 0xcccc_cccc) >> 2;
    x ^ (x & 0xaaaa_aaaa) >> 1
}

/// A permutation in which each bit depends only on the bits below it (Laine and Karras 2011, with
/// Vegdahl's constants).
#[inline(always)]
fn scramble(mut x: u32, seed: u32) -> u32 {
    x ^= x.wrapping_mul(0x3d20_adea);
    x = x.wrapping_add(seed).wrapping_mul(seed >> 16 | 1);
    x ^= x.wrapping_mul(0x0552_6c56);
    x ^ x.wrapping_mul(0x53a2_2864)
}
