//! Sets of lanes.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use super::width::{Lanes, MOST_LANES};

/// The lanes in which something is true. Iterating gives their indices.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mask<L>(pub(super) u16, PhantomData<L>);

/// A value that has lanes.
pub(crate) trait Select<L> {
    fn select(mask: Mask<L>, yes: Self, no: Self) -> Self;
}

/// Gives structs lanes, if all their fields have them.
macro_rules! select_by_field {
    ($($type:ident: $($field:ident),*;)*) => {$(
        impl<L: $crate::lanes::Lanes> $crate::lanes::Select<L> for $type<L> {
            #[inline(always)]
            fn select(mask: $crate::lanes::Mask<L>, yes: Self, no: Self) -> Self {
                Self { $($field: mask.select(yes.$field, no.$field)),* }
            }
        }
    )*};
}
pub(crate) use select_by_field;

impl<L: Lanes> Mask<L> {
    pub const NONE: Self = Self(0, PhantomData);
    pub const ALL: Self = Self(u16::MAX >> (16 - L::COUNT), PhantomData);

    #[inline(always)]
    pub(super) fn from_bits(bits: u16) -> Self {
        Self(bits, PhantomData)
    }

    #[inline(always)]
    pub fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub fn splat(value: bool) -> Self {
        if value { Self::ALL } else { Self::NONE }
    }

    #[inline(always)]
    pub fn from_fn(test: impl Fn(usize) -> bool) -> Self {
        let mut bits = 0;
        for lane in 0..L::COUNT {
            bits |= u16::from(test(lane)) << lane;
        }
        Self::from_bits(bits)
    }

    #[inline(always)]
    pub fn only(lane: usize) -> Self {
        Self::from_bits(1 << (lane % L::COUNT))
    }

    /// A byte for each lane, from the lowest: 1 where it is set.
    #[inline(always)]
    pub fn to_bytes(self) -> u128 {
        let spread = |bits: u16| {
            let own = (u64::from(bits & 0xff) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            u128::from((own + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101)
        };
        spread(self.0) | spread(self.0 >> 8) << 64
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn get(self, lane: usize) -> bool {
        self.0 >> (lane % L::COUNT) & 1 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: bool) {
        let lane = lane % L::COUNT;
        self.0 = self.0 & !(1 << lane) | u16::from(value) << lane;
    }

    #[inline(always)]
    pub fn select<T: Select<L>>(self, yes: T, no: T) -> T {
        T::select(self, yes, no)
    }

    /// The value in these lanes, and zero in the others.
    #[inline(always)]
    pub fn keep<T: Select<L> + Default>(self, value: T) -> T {
        T::select(self, value, T::default())
    }
}

impl<L: Lanes> Select<L> for Mask<L> {
    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        mask & yes | !mask & no
    }
}

impl<L: Lanes> Select<L> for [u16; MOST_LANES] {
    #[inline(always)]
    fn select(mask: Mask<L>, yes: Self, mut no: Self) -> Self {
        for lane in 0..L::COUNT {
            no[lane] = std::hint::select_unpredictable(mask.get(lane), yes[lane], no[lane]);
        }
        no
    }
}

pub(crate) struct Indices<L>(u16, PhantomData<L>);

impl<L: Lanes> IntoIterator for Mask<L> {
    type Item = usize;
    type IntoIter = Indices<L>;

    #[inline(always)]
    fn into_iter(self) -> Indices<L> {
        Indices(self.0, PhantomData)
    }
}

impl<L: Lanes> Iterator for Indices<L> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % L::COUNT)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $(, $assign_trait:ident $assign:ident)?;)*) => {$(
        impl<L: Lanes> $trait for Mask<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_bits(self.0.$method(other.0))
            }
        }

        $(impl<L: Lanes> $assign_trait for Mask<L> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        })?
    )*};
}

operators! {
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor;
}

impl<L: Lanes> Not for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
