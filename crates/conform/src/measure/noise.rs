//! The noise of a picture in which all pixels show the same thing. It needs no answer, so a wrong
//! material does not upset it.

use glam::IVec2;
use pathscope_observe::causes::SHARED_SEED;

use super::verdict::Verdict;
use crate::picture::{Grid, HEIGHT, WIDTH, pixels};
use crate::transfer::Decoded;

/// Low-discrepancy samplers relate pixels on purpose, but less than this.
const MOST_CORRELATION: f64 = 0.7;
/// No method has so little relative noise at 4 samples.
const STILL: f64 = 0.004;

/// Each pixel's relative distance from the mean, unless the picture is black or white.
fn noise(got: &Decoded) -> Result<Grid<f64>, Verdict> {
    let mean = got.light.mean().x;
    if mean < 0.01 || got.clipped_share() > 0.2 {
        return Err(Verdict::Undecided(
            "The picture is black or white, so it shows no noise.".into(),
        ));
    }
    Ok(Grid::from_fn(|pixel| got.light[pixel].x / mean - 1.0))
}

fn deviation(noise: &Grid<f64>) -> f64 {
    (noise.0.iter().map(|it| it * it).sum::<f64>() / noise.0.len() as f64).sqrt()
}

pub(crate) fn is_independent(got: &Decoded) -> Verdict {
    let noise = match noise(got) {
        Ok(noise) => noise,
        Err(verdict) => return verdict,
    };
    if deviation(&noise) < STILL {
        let why = SHARED_SEED.because("every pixel draws the same random numbers");
        return Verdict::failed("At 4 samples all pixels have the same value, with no noise.", why);
    }
    let correlation = |lag: IVec2| {
        let pairs = pixels().filter_map(|pixel| Some((noise[pixel], noise.get(pixel + lag)?)));
        let add =
            |[ab, aa, bb]: [f64; 3], (a, b): (f64, &f64)| [ab + a * b, aa + a * a, bb + b * b];
        let [product, first, second] = pairs.fold([1e-12; 3], add);
        (product / (first * second).sqrt(), lag)
    };
    let [across, down] = [WIDTH, HEIGHT].map(|side| side as i32 / 2);
    let lags = (0..=down).flat_map(|y| (-across..=across).map(move |x| IVec2::new(x, y)));
    // A filter relates nearer pixels. Seeds repeat along rows, columns and short steps.
    let is_tried = |lag: &IVec2| {
        let steps = lag.abs();
        steps.max_element() >= 4 && (steps.min_element() == 0 || steps.max_element() <= 8)
    };
    match lags.filter(is_tried).map(correlation).find(|it| it.0 > MOST_CORRELATION) {
        Some((share, IVec2 { x, y })) => Verdict::failed(
            format!(
                "The noise repeats {} pixels across and {y} down, with a correlation of {share:.2}.",
                x.abs()
            ),
            SHARED_SEED.because("different pixels get the same seed, or seeds that are not hashed"),
        ),
        None => Verdict::Passed,
    }
}

/// `many` has 16 times the samples of `few`, and so a quarter of the noise.
pub(crate) fn falls(few: &Decoded, many: &Decoded) -> Verdict {
    let (before, after) = match (noise(few), noise(many)) {
        (Ok(few), Ok(many)) => (deviation(&few), deviation(&many)),
        (Err(verdict), _) | (_, Err(verdict)) => return verdict,
    };
    let quantisation = many.slack.0[0].x / many.light.mean().x;
    if after <= 0.42 * before + quantisation.min(0.02) {
        return Verdict::Passed;
    }
    Verdict::failed(
        format!("With 16 times the samples the noise is {:.2} times as large, and not 0.25.", after / before),
        SHARED_SEED.because("the samples of a pixel repeat their random numbers, or their number is not the one asked for"),
    )
}
