//! Sums that come out the same however the blocks of a frame are shared among machines.

use std::ops::AddAssign;

use crate::stored;

/// Adding a number rounds as usual, and is for within a block. Merging does not round, so its
/// order does not matter.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    added: f64,
    /// Numbers whose bits do not overlap, the smallest first (Shewchuk 1997).
    merged: Vec<f64>,
}

impl AddAssign<f64> for Sum {
    #[inline]
    fn add_assign(&mut self, value: f64) {
        self.added += value;
    }
}

impl Sum {
    /// Takes in another sum, exactly.
    pub fn merge(&mut self, other: &Self) {
        for &term in other.merged.iter().chain([&other.added]) {
            self.grow(term);
        }
    }

    /// The nearest number to the sum.
    pub fn value(&self) -> f64 {
        let mut all = Self::default();
        all.merge(self);
        if !all.added.is_finite() {
            return all.added;
        }
        let mut total = all.merged.pop().unwrap_or(0.0);
        while let Some(part) = all.merged.pop() {
            let error;
            (total, error) = two_sum(total, part);
            if error != 0.0 {
                // What looks like a tie is none if smaller parts lean the same way.
                let leans = all.merged.last().is_some_and(|rest| (*rest > 0.0) == (error > 0.0));
                let (beyond, rest) = two_sum(total, 2.0 * error);
                return if leans && rest == 0.0 { beyond } else { total };
            }
        }
        total
    }

    fn grow(&mut self, mut term: f64) {
        self.merged.retain_mut(|part| {
            (term, *part) = two_sum(term, *part);
            *part != 0.0
        });
        if term.is_finite() {
            self.merged.extend((term != 0.0).then_some(term));
        } else {
            self.merged.clear();
            self.added += term;
        }
    }
}

impl From<&Sum> for stored::Sum {
    fn from(sum: &Sum) -> Self {
        Self { added: sum.added, merged: sum.merged.clone() }
    }
}

impl From<stored::Sum> for Sum {
    fn from(stored: stored::Sum) -> Self {
        let mut sum = Self::default();
        stored.merged.into_iter().chain([stored.added]).for_each(|term| sum.grow(term));
        sum
    }
}

/// Adds to a count. One from a damaged shard may be as large as its type allows.
pub fn add_count(count: &mut u64, more: u64) {
    *count = count.saturating_add(more);
}

/// The rounded sum, and what the rounding lost.
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_share = sum - a;
    (sum, (a - (sum - b_share)) + (b - b_share))
}

#[cfg(test)]
mod tests {
    use super::Sum;

    fn merged(terms: impl IntoIterator<Item = f64>) -> Sum {
        let mut sum = Sum::default();
        terms.into_iter().for_each(|added| sum.merge(&Sum { added, merged: Vec::new() }));
        sum
    }

    #[test]
    fn merging_rounds_once() {
        assert_eq!(merged([1e100, 1.0, -1e100]).value(), 1.0);
        assert_eq!(merged([0.1; 10]).value(), 1.0);
        assert_eq!(merged([1.0, f64::EPSILON / 2.0, 1e-80]).value(), 1.0 + f64::EPSILON);
        assert_eq!(merged([1.0, f64::EPSILON / 2.0, -1e-80]).value(), 1.0);
        assert_eq!(merged([1.0, f64::INFINITY, 2.0]).value(), f64::INFINITY);
        assert!(merged([1.0, f64::NAN, 2.0]).value().is_nan());
    }

    #[test]
    fn the_order_of_merging_does_not_matter() {
        let terms = || (1..500).map(|n| f64::from(n).sin() * 2f64.powi(n * 7 % 90));
        let mut shards = Sum::default();
        (0..7).for_each(|shard| shards.merge(&merged(terms().skip(shard).step_by(7))));
        assert_eq!(shards.value(), merged(terms()).value());
        assert_eq!(shards.value(), merged(terms().rev()).value());
    }
}
