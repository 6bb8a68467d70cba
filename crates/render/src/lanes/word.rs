//! A `u32` in each lane. Its arithmetic wraps.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shr};

use super::float::Float;
use super::width::Lanes;

#[derive(Clone, Copy)]
pub(crate) struct Word<L: Lanes>(L::Words);

impl<L: Lanes> From<u32> for Word<L> {
    #[inline(always)]
    fn from(value: u32) -> Self {
        Self(L::words(value))
    }
}

impl<L: Lanes> Default for Word<L> {
    #[inline(always)]
    fn default() -> Self {
        Self::from(0)
    }
}

impl<L: Lanes> Word<L> {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> u32 {
        L::each_word(&self.0)[lane % L::COUNT]
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: u32) {
        L::each_word_mut(&mut self.0)[lane % L::COUNT] = value;
    }

    #[inline(always)]
    pub fn reverse_bits(self) -> Self {
        Self(L::reverse_bits(self.0))
    }

    /// The middle of the cell of the unit interval that these bits stand for.
    #[inline(always)]
    pub fn fraction(self) -> Float<L> {
        // Every instruction set converts signed numbers at once.
        let (signed, mut float) = (self ^ (1 << 31), Float::default());
        for lane in 0..L::COUNT {
            float.set(lane, f64::from(signed.get(lane).cast_signed()));
        }
        (float + (2_147_483_648.0 + 0.5)) * (1.0 / 4_294_967_296.0)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident = $function:expr;)*) => {$(
        impl<L: Lanes> $trait for Word<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($function(self.0, other.0))
            }
        }

        impl<L: Lanes> $trait<u32> for Word<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                self.$method(Self::from(other))
            }
        }
    )*};
}

operators! {
    Add add = L::wrapping_add;
    Mul mul = L::wrapping_mul;
    BitAnd bitand = BitAnd::bitand;
    BitOr bitor = BitOr::bitor;
    BitXor bitxor = BitXor::bitxor;
}

impl<L: Lanes> Shr<u32> for Word<L> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}
