//! The two kinds of test that laws make: that a value is the same in each event, and that two sums
//! agree.

/// Fewer events than this show no rule.
pub(super) const FEWEST: usize = 12;
/// A run makes hundreds of tests, and none may fail by chance.
const SIGMAS: f64 = 5.5;

/// The value that this share of the finite ones lie below.
pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<_> = values.into_iter().filter(|it| it.is_finite()).collect();
    let rank = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}

/// The value that nine in ten have, to within 1%.
pub(super) fn constant(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let values = Vec::from_iter(values);
    let middle = median(values.iter().copied()).filter(|_| values.len() >= FEWEST)?;
    (share(&values, |value| is_near(*value, middle, 0.01)) >= 0.9).then_some(middle)
}

pub(super) fn is_near(value: f32, target: f32, tolerance: f32) -> bool {
    (value - target).abs() <= tolerance * target.abs()
}

pub(super) fn share<T>(items: &[T], holds: impl Fn(&T) -> bool) -> f32 {
    items.iter().filter(|item| holds(item)).count() as f32 / items.len().max(1) as f32
}

/// The sum of what was found over the sum of what was due, in independent trials.
#[derive(Clone, Copy, Default)]
pub(super) struct Ratio {
    found: Sums,
    due: Sums,
    products: f64,
    /// The sum of each due term times the size of the found one that would match it.
    matches: f64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    values: f64,
    sizes: f64,
    squares: f64,
}

impl Sums {
    fn add(&mut self, value: f64) {
        self.values += value;
        self.sizes += value.abs();
        self.squares += value * value;
    }

    /// The size of the terms that make up most of it. With none, they may be of any size.
    fn grain(&self) -> f64 {
        if self.sizes > 0.0 { self.squares / self.sizes } else { f64::INFINITY }
    }
}

impl Ratio {
    pub fn add(&mut self, found: f32, due: f32) {
        if found.is_finite() && due.is_finite() {
            self.found.add(found.into());
            self.due.add(due.into());
            self.products += f64::from(found) * f64::from(due);
        }
    }

    /// Says that what a trial was due is found in terms of this size, though none may have come yet.
    pub fn allow_for(&mut self, term: f32, due: f32) {
        if term.is_finite() && due.is_finite() {
            self.matches += f64::from(term) * f64::from(due);
        }
    }

    pub fn value(&self) -> f32 {
        (self.found.values / self.due.values) as f32
    }

    /// How many standard errors it lies above a value.
    ///
    /// A sum of rare, large terms shows too little variance while it is short of them. So the
    /// variance also counts those that would close the gap.
    pub fn sigmas_above(&self, target: f32) -> f64 {
        let (Self { found, due, products, matches }, target) = (self, f64::from(target));
        let gap = found.values - target * due.values;
        let grain = match gap < 0.0 || target == 0.0 {
            true => found.grain().max(matches / due.sizes),
            false => target * due.grain(),
        };
        let variance = found.squares - 2.0 * target * products + target * target * due.squares;
        let sigmas = gap / (variance.max(0.0) + gap.abs() * grain).sqrt();
        if sigmas.is_nan() { 0.0 } else { sigmas }
    }

    /// Whether it is surely not the target, and seems further from it than the tolerance.
    pub fn differs_from(&self, target: f32, tolerance: f32) -> bool {
        (self.value() - target).abs() > tolerance && self.sigmas_above(target).abs() > SIGMAS
    }

    /// Whether it is within a quarter of 1, with little doubt.
    pub fn is_about_one(&self) -> bool {
        self.sigmas_above(0.8) > 2.0 && self.sigmas_above(1.25) < -2.0
    }
}

impl FromIterator<(f32, f32)> for Ratio {
    fn from_iter<I: IntoIterator<Item = (f32, f32)>>(trials: I) -> Self {
        let mut ratio = Self::default();
        trials.into_iter().for_each(|(found, due)| ratio.add(found, due));
        ratio
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Trials in which each hundredth finds a hundred times what each is due.
    fn rare(trials: usize, hits: usize) -> Ratio {
        (0..trials).map(|trial| (if trial < hits { 100.0 } else { 0.0 }, 1.0)).collect()
    }

    #[test]
    fn a_few_missing_rare_terms_are_no_difference() {
        assert!(!rare(1000, 0).differs_from(1.0, 0.1));
        assert!(!rare(1000, 1).differs_from(1.0, 0.1));
        assert!(rare(100_000, 500).differs_from(1.0, 0.1));
        assert!(rare(100_000, 1500).differs_from(1.0, 0.1));
        assert!(rare(100_000, 1000).is_about_one() && !rare(1000, 10).is_about_one());
    }

    #[test]
    fn many_small_terms_do_not_rule_out_the_large_ones_that_are_known_to_exist() {
        let mut ratio: Ratio = [(0.01, 1.0); 1000].into_iter().collect();
        assert!(ratio.differs_from(1.0, 0.1));
        (0..1000).for_each(|_| ratio.allow_for(500.0, 1.0));
        assert!(!ratio.differs_from(1.0, 0.1));
    }

    #[test]
    fn a_constant_forgives_a_few_strays_and_needs_enough_values() {
        let values = |strays| (0..100).map(move |index| if index < strays { 7.0 } else { 2.0 });
        assert_eq!((constant(values(5)), constant(values(20))), (Some(2.0), None));
        assert_eq!(constant([2.0; 3]), None);
    }
}
