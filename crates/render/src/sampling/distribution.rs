//! Choosing among weighted items.

use crate::lanes::{Float, Lanes, Mask, Scalar};
use crate::math::ALMOST_ONE;
use crate::prefetch::prefetch;

/// Decides an event of this chance, and stretches `random` so that it is uniform again.
#[inline(always)]
pub(crate) fn choose_in_lanes<L: Lanes>(chance: Float<L>, random: &mut Float<L>) -> Mask<L> {
    let chosen = random.lt(chance);
    let within = *random - (!chosen).keep(chance);
    *random = (within / chosen.select(chance, 1.0 - chance)).min(ALMOST_ONE);
    chosen
}

/// The same for one number.
#[inline(always)]
pub(crate) fn choose(chance: f64, random: &mut f64) -> bool {
    let mut number = Float::<Scalar>::from(*random);
    let chosen = choose_in_lanes(chance.into(), &mut number);
    *random = number.get(0);
    chosen.any()
}

/// Items with chances in proportion to their weights. Sampling keeps strata intact.
#[derive(Clone, Debug)]
pub(crate) struct DiscreteDistribution {
    /// From 0 to 1, one entry more than there are items.
    cumulative: Vec<f64>,
    /// The item at each of some evenly spaced numbers from 0 to 1, which narrows the search.
    index_table: Vec<u32>,
    total: f64,
}

impl DiscreteDistribution {
    /// There must be at least one weight. If all are zero, all items are equally likely.
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let mut total = 0.0;
        let sums = weights.into_iter().map(|weight| {
            total += weight;
            total
        });
        let mut cumulative: Vec<f64> = [0.0].into_iter().chain(sums).collect();
        let count = (cumulative.len() - 1) as f64;
        for (index, sum) in cumulative.iter_mut().enumerate() {
            *sum = if total > 0.0 { *sum / total } else { index as f64 / count };
        }
        // A power of two, so that multiplying by it is exact.
        let steps = cumulative.len().div_ceil(4).next_power_of_two();
        let inner = &cumulative[1..cumulative.len() - 1];
        let item_at = |step| inner.partition_point(|sum| sum * steps as f64 <= step as f64) as u32;
        Self { index_table: (0..=steps).map(item_at).collect(), cumulative, total }
    }

    pub fn total(&self) -> f64 {
        self.total
    }

    #[inline]
    pub fn pmf(&self, index: usize) -> f64 {
        self.cumulative[index + 1] - self.cumulative[index]
    }

    /// The chance of the items before this one.
    #[inline]
    pub fn cdf(&self, index: usize) -> f64 {
        self.cumulative[index]
    }

    /// Starts to fetch the first thing that sampling with this number reads.
    #[inline(always)]
    pub fn prefetch(&self, random: f64) {
        prefetch(
            self.index_table
                .as_ptr()
                .wrapping_add((random * f64::from(self.index_table.len() as u32)) as u32 as usize),
        );
    }

    /// Picks an item, and stretches `random` so that it is uniform again.
    #[inline(always)]
    pub fn sample(&self, random: &mut f64) -> usize {
        const WINDOW: usize = 16;
        let steps = self.index_table.len() as u32 - 1;
        let step = ((*random * f64::from(steps)) as u32).min(steps - 1) as usize;
        let (first, last) = (self.index_table[step] as usize, self.index_table[step + 1] as usize);
        // Counting within a fixed window takes no branch. Beyond `last` nothing is counted.
        let index = first
            + match self.cumulative[first + 1..].first_chunk::<WINDOW>() {
                Some(window) if last - first <= WINDOW => {
                    window.iter().map(|sum| usize::from(sum <= random)).sum()
                }
                _ => self.cumulative[first + 1..last + 1].partition_point(|sum| sum <= random),
            };
        *random = ((*random - self.cumulative[index]) / self.pmf(index)).min(ALMOST_ONE);
        index
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::validate::random::seeded;

    #[test]
    fn picks_follow_the_weights_and_leave_a_uniform_number() {
        let weights = [0.0, 1.0, 0.0, 5.0, 2.0, 0.0];
        let distribution = DiscreteDistribution::new(weights);
        let mut rng = seeded(0);
        let mut counts = [0.0; 24];
        for _ in 0..32_000 {
            let mut random = rng.random();
            let index = distribution.sample(&mut random);
            counts[index * 4 + (random * 4.0) as usize] += 1.0;
        }
        let expected: Vec<_> = weights.iter().flat_map(|w| [w * 1000.0; 4]).collect();
        crate::validate::chi_square(&counts, &expected).unwrap();
    }
}
