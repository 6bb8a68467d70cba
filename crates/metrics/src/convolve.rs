//! The inner loop of every separable filter.

/// So many sums stay in registers while the terms go by.
const BLOCK: usize = 32;

/// Sets `out` to the sum of some rows, each times its weight. No row may be shorter than `out`.
pub(crate) fn weighted_sum<'a>(out: &mut [f32], terms: impl IntoIterator<Item = (f32, &'a [f32])>) {
    let terms: Vec<_> = terms.into_iter().collect();
    let (blocks, rest) = out.as_chunks_mut::<BLOCK>();
    for (index, block) in blocks.iter_mut().enumerate() {
        let mut sums = [0.0; BLOCK];
        for (weight, row) in &terms {
            for (sum, value) in sums.iter_mut().zip(&row.as_chunks::<BLOCK>().0[index]) {
                *sum += weight * value;
            }
        }
        *block = sums;
    }
    for (out, x) in rest.iter_mut().zip(blocks.len() * BLOCK..) {
        *out = terms.iter().fold(0.0, |sum, (weight, row)| sum + weight * row[x]);
    }
}

/// The weights of a filter, from `-radius` to `radius`.
#[derive(Clone, Debug)]
pub(crate) struct Kernel(pub Vec<f32>);

impl Kernel {
    /// Samples a shape at whole distances, and scales the weights to add up to 1.
    pub fn smoothing(radius: usize, shape: impl Fn(f64) -> f64) -> Self {
        let weights = Self::sample(radius, shape);
        let total: f64 = weights.iter().sum();
        Self(weights.iter().map(|weight| (weight / total) as f32).collect())
    }

    /// Scales the positive weights to add up to 1, and the negative ones to -1.
    pub fn balanced(radius: usize, shape: impl Fn(f64) -> f64) -> Self {
        let weights = Self::sample(radius, shape);
        let total = |sign: f64| weights.iter().map(|weight| (weight * sign).max(0.0)).sum::<f64>();
        Self(weights.iter().map(|weight| (weight / total(weight.signum())) as f32).collect())
    }

    fn sample(radius: usize, shape: impl Fn(f64) -> f64) -> Vec<f64> {
        (0..=2 * radius).map(|tap| shape(tap as f64 - radius as f64)).collect()
    }

    pub fn radius(&self) -> usize {
        self.0.len() / 2
    }

    /// Each weight with its place in `0..length`, around `center`. The ends repeat outwards.
    pub fn around(&self, center: usize, length: usize) -> impl Iterator<Item = (f32, usize)> {
        let place = move |tap: usize| (center + tap).saturating_sub(self.radius()).min(length - 1);
        self.taps().map(move |(weight, tap)| (weight, place(tap)))
    }

    /// Each weight with its index, but for those too small to change a sum.
    pub fn taps(&self) -> impl Iterator<Item = (f32, usize)> {
        self.0.iter().copied().zip(0..).filter(|(weight, _)| weight.abs() > 1e-8)
    }
}
