//! Means and their errors.

use pathscope_events::DVec3;

use crate::stored;
use crate::sum::Sum;

/// A mean is off only if it is so by this many standard errors.
pub(super) const SIGMAS: f64 = 5.0;

/// The mean of values in three channels.
#[derive(Clone, Default)]
pub(super) struct Mean {
    pub count: f64,
    sums: [Sum; 3],
    squares: [Sum; 3],
}

impl Mean {
    #[inline]
    pub fn add(&mut self, value: DVec3) {
        self.count += 1.0;
        for channel in 0..3 {
            self.sums[channel] += value[channel];
            self.squares[channel] += value[channel] * value[channel];
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        for channel in 0..3 {
            self.sums[channel].merge(&other.sums[channel]);
            self.squares[channel].merge(&other.squares[channel]);
        }
    }

    pub fn value(&self) -> DVec3 {
        self.value_and_error(self.count).0
    }

    /// The least that the true mean can be. A few zeros are counted in, because a run of equal
    /// values shows no variance, though the rare low value that balances them may be yet to come.
    pub fn at_least(&self) -> DVec3 {
        let (value, error) = self.value_and_error(self.count + 4.0);
        value - SIGMAS * error
    }

    /// The most that the true mean can be.
    pub fn at_most(&self) -> DVec3 {
        let (value, error) = self.value_and_error(self.count);
        value + SIGMAS * (error + 4.0 / self.count)
    }

    fn value_and_error(&self, count: f64) -> (DVec3, DVec3) {
        let mean = |sums: &[Sum; 3]| DVec3::from(sums.each_ref().map(Sum::value)) / count;
        let value = mean(&self.sums);
        let variance = mean(&self.squares) - value * value;
        (value, (variance.max(DVec3::ZERO) / count).map(f64::sqrt))
    }
}

impl From<&Mean> for stored::Mean {
    fn from(mean: &Mean) -> Self {
        let [sums, squares] = [&mean.sums, &mean.squares].map(|it| it.each_ref().map(Into::into));
        Self { count: mean.count, sums, squares }
    }
}

impl From<stored::Mean> for Mean {
    fn from(stored::Mean { count, sums, squares }: stored::Mean) -> Self {
        Self { count, sums: sums.map(Sum::from), squares: squares.map(Sum::from) }
    }
}
