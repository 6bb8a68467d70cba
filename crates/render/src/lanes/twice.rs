//! Two registers as one width. Shading is long chains of steps that wait for each other, and the
//! processor works on the two chains at once.

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shl, Shr, Sub};

use super::width::{Lanes, inlined};

#[derive(Clone, Copy, Default)]
pub(super) struct Twice<L>(PhantomData<L>);

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Pair<T>(T, T);

impl<L: Lanes> Lanes for Twice<L> {
    const COUNT: usize = 2 * L::COUNT;

    type Floats = Pair<L::Floats>;
    type Longs = Pair<L::Longs>;
    type Words = Pair<L::Words>;

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        L::vectorize(work)
    }

    inlined! {
        fn floats(value: f64) -> Self::Floats = Pair(L::floats(value), L::floats(value));
        fn sqrt(a: Self::Floats) -> Self::Floats = Pair(L::sqrt(a.0), L::sqrt(a.1));
        fn floor(a: Self::Floats) -> Self::Floats = Pair(L::floor(a.0), L::floor(a.1));
        fn less(a: Self::Floats, b: Self::Floats) -> u16 = L::less(a.0, b.0) | L::less(a.1, b.1) << L::COUNT;
        fn at_most(a: Self::Floats, b: Self::Floats) -> u16 = L::at_most(a.0, b.0) | L::at_most(a.1, b.1) << L::COUNT;
        fn equal(a: Self::Floats, b: Self::Floats) -> u16 = L::equal(a.0, b.0) | L::equal(a.1, b.1) << L::COUNT;
        fn select(bits: u16, yes: Self::Floats, no: Self::Floats) -> Self::Floats =
            Pair(L::select(bits, yes.0, no.0), L::select(bits >> L::COUNT, yes.1, no.1));
        fn greater_of(a: Self::Floats, b: Self::Floats) -> Self::Floats =
            Pair(L::greater_of(a.0, b.0), L::greater_of(a.1, b.1));
        fn lesser_of(a: Self::Floats, b: Self::Floats) -> Self::Floats =
            Pair(L::lesser_of(a.0, b.0), L::lesser_of(a.1, b.1));
        fn longs(value: u64) -> Self::Longs = Pair(L::longs(value), L::longs(value));
        fn to_bits(a: Self::Floats) -> Self::Longs = Pair(L::to_bits(a.0), L::to_bits(a.1));
        fn from_bits(a: Self::Longs) -> Self::Floats = Pair(L::from_bits(a.0), L::from_bits(a.1));
        fn words(value: u32) -> Self::Words = Pair(L::words(value), L::words(value));
        fn wrapping_add(a: Self::Words, b: Self::Words) -> Self::Words =
            Pair(L::wrapping_add(a.0, b.0), L::wrapping_add(a.1, b.1));
        fn wrapping_mul(a: Self::Words, b: Self::Words) -> Self::Words =
            Pair(L::wrapping_mul(a.0, b.0), L::wrapping_mul(a.1, b.1));
        fn reverse_bits(a: Self::Words) -> Self::Words = Pair(L::reverse_bits(a.0), L::reverse_bits(a.1));
        fn each_float(floats: &Self::Floats) -> &[f64] = each(floats, Self::COUNT);
        fn each_float_mut(floats: &mut Self::Floats) -> &mut [f64] = each_mut(floats, Self::COUNT);
        fn each_word(words: &Self::Words) -> &[u32] = each(words, Self::COUNT);
        fn each_word_mut(words: &mut Self::Words) -> &mut [u32] = each_mut(words, Self::COUNT);
    }
}

#[inline(always)]
fn each<T, E>(pair: &Pair<T>, count: usize) -> &[E] {
    assert!(size_of::<Pair<T>>() == count * size_of::<E>() && align_of::<T>() >= align_of::<E>());
    // SAFETY: each half is its lanes of `E` and nothing else, as the sizes show, and `repr(C)` puts
    // the halves side by side.
    unsafe { std::slice::from_raw_parts(std::ptr::from_ref(pair).cast(), count) }
}

#[inline(always)]
fn each_mut<T, E>(pair: &mut Pair<T>, count: usize) -> &mut [E] {
    assert!(size_of::<Pair<T>>() == count * size_of::<E>() && align_of::<T>() >= align_of::<E>());
    // SAFETY: as in `each`, and any bits make a valid lane.
    unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(pair).cast(), count) }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*; $($shift:ident $shift_method:ident),*) => {
        $(impl<T: $trait<Output = T>> $trait for Pair<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        })*

        $(impl<T: $shift<u32, Output = T>> $shift<u32> for Pair<T> {
            type Output = Self;

            #[inline(always)]
            fn $shift_method(self, bits: u32) -> Self {
                Self(self.0.$shift_method(bits), self.1.$shift_method(bits))
            }
        })*
    };
}

operators!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor, BitXor bitxor; Shl shl, Shr shr);

impl<T: Neg<Output = T>> Neg for Pair<T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}
