//! Pearson's test of whether samples follow the density that is claimed for them.

use glam::DVec3;

use super::cells::Cells;
use super::failure::Failure;
use super::random::{Generator, seeded};

pub(super) const SAMPLES: usize = 100_000;
/// A sound routine goes beyond this many standard deviations once in 3 million tests.
const MOST_DEVIATIONS: f64 = 5.0;
/// Cells that expect fewer samples are pooled, since the statistic does not hold for them.
const LEAST_EXPECTED: f64 = 8.0;

/// Compares counts with those expected.
pub(crate) fn chi_square(observed: &[f64], expected: &[f64]) -> Result<(), Failure> {
    let (mut statistic, mut cells) = (0.0, 0.0);
    let (mut pooled_observed, mut pooled_expected) = (0.0, 0.0);
    for (&observed, &expected) in observed.iter().zip(expected) {
        if expected < LEAST_EXPECTED {
            pooled_observed += observed;
            pooled_expected += expected;
        } else {
            statistic += (observed - expected).powi(2) / expected;
            cells += 1.0;
        }
    }
    statistic += (pooled_observed - pooled_expected).powi(2) / pooled_expected.max(LEAST_EXPECTED);
    // The cube root of the statistic is close to normal (Wilson and Hilferty 1931).
    let freedom = f64::max(cells, 1.0);
    let variance = 2.0 / (9.0 * freedom);
    let deviations = (libm::cbrt(statistic / freedom) - 1.0 + variance) / variance.sqrt();
    let [found, due] = [observed, expected].map(|counts| counts.iter().sum::<f64>());
    let cause = if deviations >= MOST_DEVIATIONS || deviations.is_nan() {
        format!("chi-square is {statistic:.0} on {freedom} degrees of freedom")
    } else if (found - due).abs() > MOST_DEVIATIONS * due.max(found).max(LEAST_EXPECTED).sqrt() {
        // A density that is off by one factor everywhere shows far sooner in the total.
        format!("there are {found} of them, where its integral expects {due:.0}")
    } else {
        return Ok(());
    };
    Err(Failure::new(format!("the samples do not follow the pdf: {cause}")))
}

/// Tests a routine that samples directions against its solid-angle density. `None` is a sample
/// that gave no direction, which must happen as often as the density falls short of 1.
pub(crate) fn directions(
    mut sample: impl FnMut(&mut Generator) -> Option<DVec3>,
    pdf: impl Fn(DVec3) -> f64,
) -> Result<(), Failure> {
    let mut rng = seeded(1);
    let samples: Vec<_> = (0..SAMPLES).filter_map(|_| sample(&mut rng)).collect();
    let pdf = |directions: &[DVec3]| directions.iter().copied().map(&pdf).collect();
    let [observed, expected] = histograms(Cells::EVEN, (&samples, SAMPLES), pdf)?;
    chi_square(&observed, &expected)
}

/// The samples that are observed and those that are expected in each cell, when so many were drawn.
pub(super) fn histograms(
    cells: Cells,
    (samples, drawn): (&[DVec3], usize),
    pdf: impl Fn(&[DVec3]) -> Vec<f64>,
) -> Result<[Vec<f64>; 2], Failure> {
    let expected = cells.expect((samples, drawn), pdf)?;
    let mut observed = vec![0.0; expected.len()];
    samples.iter().for_each(|direction| observed[cells.index(*direction)] += 1.0);
    Ok([observed, expected])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sampling::warp;
    use crate::validate::random::uniform;

    #[test]
    fn a_density_that_is_two_percent_off_fails() {
        let scaled = |factor: f64| {
            directions(|rng| Some(warp::sphere(uniform(rng))), |_| factor * warp::SPHERE_PDF)
        };
        assert!(scaled(1.0).is_ok() && scaled(1.02).is_err() && scaled(0.98).is_err());
    }
}
