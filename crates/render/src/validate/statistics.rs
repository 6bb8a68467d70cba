//! Monte Carlo estimates with their errors.

use std::convert::Infallible;

use pathscope_events::Rgb;

use crate::math::safe_sqrt;

/// The mean of many colours and its standard error.
pub(super) fn estimate(count: u32, mut sample: impl FnMut() -> Rgb) -> (Rgb, Rgb) {
    let Ok(estimate) = try_estimate(count, || Ok::<_, Infallible>(sample()));
    estimate
}

/// The same, unless a sample fails.
pub(super) fn try_estimate<E>(
    count: u32,
    mut sample: impl FnMut() -> Result<Rgb, E>,
) -> Result<(Rgb, Rgb), E> {
    let (mut sum, mut squares) = (Rgb::ZERO, Rgb::ZERO);
    for _ in 0..count {
        let value = sample()?;
        sum += value;
        squares += value * value;
    }
    let count = f64::from(count);
    let mean = sum / count;
    Ok((mean, ((squares / count - mean * mean) / count).map(safe_sqrt)))
}
