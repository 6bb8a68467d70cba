//! How a detector does without the events of most paths.
//!
//! A rule that counts buggy samples looks at the [flat record](pathscope_events::flat) of every path,
//! and asks for the events of those that it might flag. It may ask for too many, but never for too
//! few. A statistic is taken of a fixed share of the samples, whose events are always there.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, f64x8, mask64x8};
use pathscope_events::Header;
use pathscope_events::flat::{
    Arrival, Column, Departure, LANES, Lanes, Light, ROWS, Skimmed, Triples, each,
};

/// Each of the first three methods gives the lanes whose events it wants. `row` is that of the first lane.
pub trait Screen {
    /// Sees where rays ended.
    fn arrival(&mut self, _header: &Header, _row: usize, _arrival: &Arrival<'_>) -> Lanes {
        0
    }

    /// Sees light that reached pixels.
    fn light(&mut self, _row: usize, _light: &Light<'_>) -> Lanes {
        0
    }

    /// Sees how paths went on.
    fn departure(&mut self, _row: usize, _departure: &Departure<'_>) -> Lanes {
        0
    }

    /// Sees all samples of a block, and may want more of them.
    fn choose(&self, _samples: &mut [Skimmed]) {}

    /// Takes in a run of one pixel's samples that came without events.
    fn skim(&mut self, _samples: &[Skimmed]) {}
}

/// Gives a detector that is its own screen the method that says so.
macro_rules! screens_itself {
    () => {
        #[inline(always)]
        fn screen(&mut self) -> Option<&mut dyn $crate::screen::Screen> {
            Some(self)
        }
    };
}
pub(crate) use screens_itself;

/// Something of each path that is under way. It takes no memory unless a screen is used.
#[derive(Clone, Default)]
pub(crate) struct ByRow<T>(Vec<T>);

impl<T: Clone + Default> ByRow<T> {
    /// Those of the lanes of a record.
    #[inline(always)]
    pub fn lanes(&mut self, row: usize) -> &mut [T; LANES] {
        if self.0.is_empty() {
            self.fill();
        }
        self.0[row..].first_chunk_mut().expect("a row is below the limit")
    }

    #[cold]
    fn fill(&mut self) {
        self.0 = vec![T::default(); ROWS + LANES];
    }
}

/// Those of some lanes that pass a test.
#[inline(always)]
pub(crate) fn among(lanes: Lanes, mut test: impl FnMut(usize) -> bool) -> Lanes {
    each(lanes).fold(0, |found, lane| found | Lanes::from(test(lane)) << lane)
}

#[inline(always)]
pub(crate) fn has(lanes: Lanes, lane: usize) -> bool {
    lanes >> lane & 1 != 0
}

/// Eight neighbouring lanes of a record, to be worked on at once.
#[derive(Clone, Copy)]
pub(crate) struct Eight<S> {
    pub simd: S,
    pub first: usize,
}

impl<S: Simd> Eight<S> {
    /// Lanes that the record lacks are 0.
    #[inline(always)]
    pub fn load(self, column: Column<'_>) -> f64x8<S> {
        #[cold]
        fn padded(column: Column<'_>) -> [f64; 8] {
            std::array::from_fn(|lane| column.get(lane).copied().unwrap_or(0.0))
        }
        let own = &column[self.first..];
        match own.first_chunk() {
            Some(numbers) => f64x8::load_array(self.simd, *numbers),
            None => f64x8::load_array(self.simd, padded(own)),
        }
    }

    /// It leaves all but these `lanes` as they are, since others may be of another record.
    #[inline(always)]
    pub fn store(self, lanes: Lanes, numbers: f64x8<S>, into: &mut [f64; LANES]) {
        let mask = mask64x8::from_bitmask(self.simd, u64::from(lanes >> self.first & 0xff));
        let numbers = mask.select(numbers, self.load(into));
        into[self.first..][..8].copy_from_slice(numbers.as_slice());
    }

    #[inline(always)]
    pub fn all(self, number: f64) -> f64x8<S> {
        f64x8::load_array(self.simd, [number; 8])
    }

    #[inline(always)]
    pub fn less(self, a: f64x8<S>, b: f64x8<S>) -> Lanes {
        (a.simd_lt(b).to_bitmask() as Lanes) << self.first
    }

    /// A NaN is unequal to everything.
    #[inline(always)]
    pub fn unequal(self, a: f64x8<S>, b: f64x8<S>) -> Lanes {
        (!a.simd_eq(b).to_bitmask() as Lanes & 0xff) << self.first
    }

    /// The lanes in which `a` is not below `b`, if only for a NaN.
    #[inline(always)]
    pub fn not_less(self, a: f64x8<S>, b: f64x8<S>) -> Lanes {
        self.less(a, b) ^ 0xff << self.first
    }

    #[inline(always)]
    pub fn dot(self, [a, b]: [Triples<'_>; 2]) -> f64x8<S> {
        self.load(a[0]) * self.load(b[0])
            + self.load(a[1]) * self.load(b[1])
            + self.load(a[2]) * self.load(b[2])
    }
}

/// A vector for each path that is under way.
#[derive(Clone, Default)]
pub(crate) struct VectorByRow([ByRow<f64>; 3]);

impl VectorByRow {
    #[inline(always)]
    pub fn get(&mut self, row: usize) -> Triples<'_> {
        let [x, y, z] = &mut self.0;
        [x.lanes(row), y.lanes(row), z.lanes(row)]
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, (row, at): (usize, Eight<S>), lanes: Lanes, to: Triples<'_>) {
        for (kept, column) in self.0.iter_mut().zip(to) {
            at.store(lanes, at.load(column), kept.lanes(row));
        }
    }
}

pub(crate) static WIDEST: LazyLock<Level> = LazyLock::new(Level::new);

/// Joins the lanes that an expression gives for each [`Eight`] of a record with this column.
macro_rules! by_eight {
    ($at:ident in $column:expr => $body:expr) => {
        fearless_simd::dispatch!(*$crate::screen::WIDEST, simd => {
            let mut found = 0;
            for first in (0..$column.len().min(pathscope_events::flat::LANES)).step_by(8) {
                let $at = $crate::screen::Eight { simd, first };
                found |= $body;
            }
            found
        })
    };
}
pub(crate) use by_eight;
