//! Pearson's test of whether samples follow the density that is claimed for them.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::failure::Failure;
use super::random::{Generator, seeded};
use crate::sampling::warp;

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
    if deviations < MOST_DEVIATIONS {
        return Ok(());
    }
    Err(Failure::new(format!(
        "the samples do not follow the pdf: chi-square is {statistic:.0} on {freedom} degrees of freedom"
    )))
}

/// Tests a routine that samples directions against its solid-angle density. `None` is a sample
/// that gave no direction, which must happen as often as the density falls short of 1.
pub(crate) fn directions(
    mut sample: impl FnMut(&mut Generator) -> Option<DVec3>,
    pdf: impl Fn(DVec3) -> f64,
) -> Result<(), Failure> {
    const SAMPLES: u32 = 100_000;
    // Cells of equal area. The equator, where many densities jump, is a border between them.
    const ROWS: usize = 16;
    const COLUMNS: usize = 24;
    let size = DVec2::new(ROWS as f64, COLUMNS as f64);

    let mut observed = vec![0.0; ROWS * COLUMNS];
    let mut rng = seeded(1);
    for direction in (0..SAMPLES).filter_map(|_| sample(&mut rng)) {
        let turns = (libm::atan2(direction.y, direction.x) / TAU).rem_euclid(1.0);
        let cell = DVec2::new(0.5 * (1.0 - direction.z), turns) * size;
        observed[(cell.x as usize).min(ROWS - 1) * COLUMNS + (cell.y as usize).min(COLUMNS - 1)] +=
            1.0;
    }
    let density = |point: DVec2| f64::from(SAMPLES) * pdf(warp::sphere(point)) / warp::SPHERE_PDF;
    let expected = (0..ROWS * COLUMNS).map(|cell| {
        let corner = DVec2::new((cell / COLUMNS) as f64, (cell % COLUMNS) as f64);
        integrate(&density, corner / size, 1.0 / size, 0)
    });
    chi_square(&observed, &expected.collect::<Vec<_>>())
}

/// Adaptive quadrature over a rectangle, to a small part of one sample.
fn integrate(density: &impl Fn(DVec2) -> f64, corner: DVec2, size: DVec2, depth: u32) -> f64 {
    let quarters = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
    if depth >= 2 {
        // Two rules that disagree where the density bends or jumps.
        let values = |inset: f64| {
            quarters.map(|quarter| density(corner + size * (inset + quarter * (1.0 - 2.0 * inset))))
        };
        let rule = |values: [f64; 4]| 0.25 * size.element_product() * values.iter().sum::<f64>();
        let (gauss, corners) = (rule(values(0.5 - 0.5 / 3f64.sqrt())), values(0.001));
        // The edge of an even density can cut both rules in half.
        let has_edge = corners.contains(&0.0) && rule(corners) >= 0.05;
        if depth == 8 || !has_edge && (gauss - rule(corners)).abs() < 0.05 {
            return gauss;
        }
    }
    quarters
        .iter()
        .map(|quarter| integrate(density, corner + size * 0.5 * quarter, size * 0.5, depth + 1))
        .sum()
}
