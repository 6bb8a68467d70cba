//! The widths that there are, and the instructions behind each.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shl, Shr, Sub};

use fearless_simd::Level;
use fearless_simd::prelude::*;

#[cfg(target_arch = "x86_64")]
use super::twice::Twice;

pub(crate) const MOST_LANES: usize = pathscope_events::flat::LANES;

pub(crate) trait Bits:
    Copy
    + Send
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<T> Bits for T where
    T: Copy
        + Send
        + BitAnd<Output = T>
        + BitOr<Output = T>
        + BitXor<Output = T>
        + Shl<u32, Output = T>
        + Shr<u32, Output = T>
{
}

/// A number of lanes. Comparisons give one bit for each.
pub(crate) trait Lanes: Copy + Default + Send + 'static {
    const COUNT: usize;

    type Floats: Copy
        + Send
        + Add<Output = Self::Floats>
        + Sub<Output = Self::Floats>
        + Mul<Output = Self::Floats>
        + Div<Output = Self::Floats>
        + Neg<Output = Self::Floats>;
    type Longs: Bits;
    type Words: Bits;

    /// Runs `work` with the instructions of this width.
    fn vectorize<R>(work: impl FnOnce() -> R) -> R;

    fn floats(value: f64) -> Self::Floats;
    fn each_float(floats: &Self::Floats) -> &[f64];
    fn each_float_mut(floats: &mut Self::Floats) -> &mut [f64];
    fn sqrt(a: Self::Floats) -> Self::Floats;
    fn floor(a: Self::Floats) -> Self::Floats;
    fn less(a: Self::Floats, b: Self::Floats) -> u16;
    fn at_most(a: Self::Floats, b: Self::Floats) -> u16;
    fn equal(a: Self::Floats, b: Self::Floats) -> u16;
    fn select(bits: u16, yes: Self::Floats, no: Self::Floats) -> Self::Floats;
    /// `a` where it is greater than `b`, and otherwise `b`.
    fn greater_of(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// `a` where it is less than `b`, and otherwise `b`.
    fn lesser_of(a: Self::Floats, b: Self::Floats) -> Self::Floats;

    fn longs(value: u64) -> Self::Longs;
    fn to_bits(a: Self::Floats) -> Self::Longs;
    fn from_bits(a: Self::Longs) -> Self::Floats;

    fn words(value: u32) -> Self::Words;
    fn each_word(words: &Self::Words) -> &[u32];
    fn each_word_mut(words: &mut Self::Words) -> &mut [u32];
    fn wrapping_add(a: Self::Words, b: Self::Words) -> Self::Words;
    fn wrapping_mul(a: Self::Words, b: Self::Words) -> Self::Words;
    fn reverse_bits(a: Self::Words) -> Self::Words;
}

/// Runs a block with the instructions of a width. It is the body of a function that is not inlined.
macro_rules! vectorized {
    ($lanes:ty, $body:expr) => {
        <$lanes>::vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;

/// Work that can be done at any width.
pub(crate) trait WithLanes {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Does some work at the widest width that a level has.
pub(crate) fn with_lanes<W: WithLanes>(level: Level, work: W) -> W::Output {
    // Unoptimised, each inlined vector has a place of its own on the stack, which overflows.
    if cfg!(unoptimized) {
        return work.run::<Scalar>();
    }
    match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => work.run::<Twice<Avx512>>(),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) => work.run::<Twice<Avx2>>(),
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => work.run::<Neon>(),
        _ => work.run::<Scalar>(),
    }
}

/// Writes methods of one line each.
macro_rules! inlined {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name($($argument: $type),*) -> $result { $body })*
    };
}
pub(super) use inlined;

/// One lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scalar;

impl Lanes for Scalar {
    const COUNT: usize = 1;

    type Floats = f64;
    type Longs = u64;
    type Words = u32;

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inlined! {
        fn floats(value: f64) -> f64 = value;
        fn each_float(floats: &f64) -> &[f64] = std::slice::from_ref(floats);
        fn each_float_mut(floats: &mut f64) -> &mut [f64] = std::slice::from_mut(floats);
        fn sqrt(a: f64) -> f64 = a.sqrt();
        fn floor(a: f64) -> f64 = a.floor();
        fn less(a: f64, b: f64) -> u16 = (a < b).into();
        fn at_most(a: f64, b: f64) -> u16 = (a <= b).into();
        fn equal(a: f64, b: f64) -> u16 = (a == b).into();
        fn select(bits: u16, yes: f64, no: f64) -> f64 = if bits != 0 { yes } else { no };
        fn greater_of(a: f64, b: f64) -> f64 = if a > b { a } else { b };
        fn lesser_of(a: f64, b: f64) -> f64 = if a < b { a } else { b };
        fn longs(value: u64) -> u64 = value;
        fn to_bits(a: f64) -> u64 = a.to_bits();
        fn from_bits(a: u64) -> f64 = f64::from_bits(a);
        fn words(value: u32) -> u32 = value;
        fn each_word(words: &u32) -> &[u32] = std::slice::from_ref(words);
        fn each_word_mut(words: &mut u32) -> &mut [u32] = std::slice::from_mut(words);
        fn wrapping_add(a: u32, b: u32) -> u32 = a.wrapping_add(b);
        fn wrapping_mul(a: u32, b: u32) -> u32 = a.wrapping_mul(b);
        fn reverse_bits(a: u32) -> u32 = a.reverse_bits();
    }
}

macro_rules! vector_width {
    ($arch:literal, $name:ident, $count:literal, $floats:ident, $mask:ident, $longs:ident, $words:ident) => {
        #[cfg(target_arch = $arch)]
        #[derive(Clone, Copy, Default)]
        struct $name;

        #[cfg(target_arch = $arch)]
        impl $name {
            #[inline(always)]
            fn token() -> fearless_simd::$name {
                // SAFETY: this type is private, and only `with_lanes` hands it out, for a level that
                // proves that the processor has these instructions.
                unsafe { fearless_simd::$name::assume_supported() }
            }
        }

        #[cfg(target_arch = $arch)]
        impl Lanes for $name {
            const COUNT: usize = $count;

            type Floats = fearless_simd::$floats<fearless_simd::$name>;
            type Longs = fearless_simd::$longs<fearless_simd::$name>;
            type Words = fearless_simd::$words<fearless_simd::$name>;

            #[inline(always)]
            fn vectorize<R>(work: impl FnOnce() -> R) -> R {
                Self::token().vectorize(work)
            }

            inlined! {
                fn floats(value: f64) -> Self::Floats = SimdBase::load_array(Self::token(), [value; $count]);
                fn each_float(floats: &Self::Floats) -> &[f64] = floats.as_slice();
                fn each_float_mut(floats: &mut Self::Floats) -> &mut [f64] = floats.as_mut_slice();
                fn sqrt(a: Self::Floats) -> Self::Floats = a.sqrt();
                fn floor(a: Self::Floats) -> Self::Floats = a.floor();
                fn less(a: Self::Floats, b: Self::Floats) -> u16 = a.simd_lt(b).to_bitmask() as u16;
                fn at_most(a: Self::Floats, b: Self::Floats) -> u16 = a.simd_le(b).to_bitmask() as u16;
                fn equal(a: Self::Floats, b: Self::Floats) -> u16 = a.simd_eq(b).to_bitmask() as u16;
                fn select(bits: u16, yes: Self::Floats, no: Self::Floats) -> Self::Floats =
                    fearless_simd::$mask::from_bitmask(Self::token(), bits.into()).select(yes, no);
                // Only x86 gives its second operand for a NaN and for zeros of either sign.
                fn greater_of(a: Self::Floats, b: Self::Floats) -> Self::Floats =
                    if cfg!(target_arch = "x86_64") { a.max(b) } else { a.simd_gt(b).select(a, b) };
                fn lesser_of(a: Self::Floats, b: Self::Floats) -> Self::Floats =
                    if cfg!(target_arch = "x86_64") { a.min(b) } else { a.simd_lt(b).select(a, b) };
                fn longs(value: u64) -> Self::Longs = SimdBase::load_array(Self::token(), [value; $count]);
                fn to_bits(a: Self::Floats) -> Self::Longs = a.bitcast();
                fn from_bits(a: Self::Longs) -> Self::Floats = a.bitcast();
                fn words(value: u32) -> Self::Words = SimdBase::load_array(Self::token(), [value; $count]);
                fn each_word(words: &Self::Words) -> &[u32] = words.as_slice();
                fn each_word_mut(words: &mut Self::Words) -> &mut [u32] = words.as_mut_slice();
                fn wrapping_add(a: Self::Words, b: Self::Words) -> Self::Words = a + b;
                fn wrapping_mul(a: Self::Words, b: Self::Words) -> Self::Words = a * b;
                fn reverse_bits(a: Self::Words) -> Self::Words = a.reverse_bits();
            }
        }
    };
}

vector_width!("x86_64", Avx512, 8, f64x8, mask64x8, u64x8, u32x8);
vector_width!("x86_64", Avx2, 4, f64x4, mask64x4, u64x4, u32x4);
vector_width!("aarch64", Neon, 4, f64x4, mask64x4, u64x4, u32x4);
