//! An `f64` in each lane.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::mask::{Mask, Select};
use super::width::Lanes;

const SIGN: u64 = 1 << 63;

#[derive(Clone, Copy)]
pub(crate) struct Float<L: Lanes>(L::Floats);

impl<L: Lanes> From<f64> for Float<L> {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self(L::floats(value))
    }
}

impl<L: Lanes> Default for Float<L> {
    #[inline(always)]
    fn default() -> Self {
        Self::from(0.0)
    }
}

impl<L: Lanes> Select<L> for Float<L> {
    #[inline(always)]
    fn select(mask: Mask<L>, yes: Self, no: Self) -> Self {
        Self(L::select(mask.0, yes.0, no.0))
    }
}

impl<L: Lanes> Float<L> {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> f64 {
        L::each_float(&self.0)[lane % L::COUNT]
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: f64) {
        L::each_float_mut(&mut self.0)[lane % L::COUNT] = value;
    }

    #[inline(always)]
    pub fn column(&self) -> &[f64] {
        L::each_float(&self.0)
    }

    /// Writes its lanes to a column, from the row `first` on.
    #[inline(always)]
    pub fn store(&self, column: &mut [f64], first: usize) {
        column[first..first + L::COUNT].copy_from_slice(L::each_float(&self.0));
    }

    /// Reads its lanes from a column, from the row `first` on.
    #[inline(always)]
    pub fn load(column: &[f64], first: usize) -> Self {
        let mut float = Self::default();
        L::each_float_mut(&mut float.0).copy_from_slice(&column[first..first + L::COUNT]);
        float
    }

    /// Writes its lanes to a column in single precision.
    #[inline(always)]
    pub fn store_narrow(&self, column: &mut [f32], first: usize) {
        for (narrow, wide) in column[first..first + L::COUNT].iter_mut().zip(L::each_float(&self.0))
        {
            *narrow = *wide as f32;
        }
    }

    #[inline(always)]
    pub fn to_bits(self) -> L::Longs {
        L::to_bits(self.0)
    }

    #[inline(always)]
    pub fn from_bits(bits: L::Longs) -> Self {
        Self(L::from_bits(bits))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(L::sqrt(self.0))
    }

    /// The square root of a value that rounding may have pushed below zero.
    #[inline(always)]
    pub fn safe_sqrt(self) -> Self {
        self.max(0.0).sqrt()
    }

    #[inline(always)]
    pub fn square(self) -> Self {
        self * self
    }

    #[inline(always)]
    pub fn floor(self) -> Self {
        Self(L::floor(self.0))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::from_bits(self.to_bits() & L::longs(!SIGN))
    }

    /// Negated where `sign` is negative.
    #[inline(always)]
    pub fn times_sign(self, sign: Self) -> Self {
        Self::from_bits(self.to_bits() ^ (sign.to_bits() & L::longs(SIGN)))
    }

    /// Where either is NaN, this gives `other`.
    #[inline(always)]
    pub fn max(self, other: impl Into<Self>) -> Self {
        Self(L::greater_of(self.0, other.into().0))
    }

    /// Where either is NaN, this gives `other`.
    #[inline(always)]
    pub fn min(self, other: impl Into<Self>) -> Self {
        Self(L::lesser_of(self.0, other.into().0))
    }

    #[inline(always)]
    pub fn clamp(self, least: f64, most: f64) -> Self {
        self.max(least).min(most)
    }

    #[inline(always)]
    pub fn lerp(self, to: impl Into<Self>, share: Self) -> Self {
        self + (to.into() - self) * share
    }

    #[inline(always)]
    pub fn lt(self, other: impl Into<Self>) -> Mask<L> {
        Mask::from_bits(L::less(self.0, other.into().0))
    }

    #[inline(always)]
    pub fn le(self, other: impl Into<Self>) -> Mask<L> {
        Mask::from_bits(L::at_most(self.0, other.into().0))
    }

    #[inline(always)]
    pub fn gt(self, other: impl Into<Self>) -> Mask<L> {
        other.into().lt(self)
    }

    #[inline(always)]
    pub fn ge(self, other: impl Into<Self>) -> Mask<L> {
        other.into().le(self)
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask<L> {
        Mask::from_bits(L::equal(self.0, L::floats(0.0)))
    }

    /// The polynomial with these coefficients, from the constant up.
    #[inline(always)]
    pub fn polynomial<const N: usize>(self, coefficients: [f64; N]) -> Self {
        // Even and odd terms apart, which halves the chain of steps that wait for each other.
        const { assert!(N.is_multiple_of(2)) };
        let (mut even, mut odd) =
            (Self::from(coefficients[N - 2]), Self::from(coefficients[N - 1]));
        for pair in (0..N / 2 - 1).rev() {
            even = even * self.square() + coefficients[2 * pair];
            odd = odd * self.square() + coefficients[2 * pair + 1];
        }
        even + self * odd
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident, $assign_trait:ident $assign:ident;)*) => {$(
        impl<L: Lanes> $trait for Float<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<L: Lanes> $trait<f64> for Float<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(Self::from(other))
            }
        }

        impl<L: Lanes> $trait<Float<L>> for f64 {
            type Output = Float<L>;

            #[inline(always)]
            fn $method(self, other: Float<L>) -> Float<L> {
                Float::from(self).$method(other)
            }
        }

        impl<L: Lanes> $assign_trait for Float<L> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = (*self).$method(other);
            }
        }
    )*};
}

operators! {
    Add add, AddAssign add_assign;
    Sub sub, SubAssign sub_assign;
    Mul mul, MulAssign mul_assign;
    Div div, DivAssign div_assign;
}

impl<L: Lanes> Neg for Float<L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
