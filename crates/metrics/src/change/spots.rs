//! Tests spots of a few pixels, which takes a known variance.
//!
//! A bright spot may be a firefly, so the variance must be that of the brighter picture. The darker
//! one's follows from it, since noise has no long tail towards black.

use glam::Vec4;

use super::evidence::{Judge, threshold};
use super::scan::Hit;
use crate::{Plane, Rect};

const SIDES: [usize; 2] = [2, 4];
/// A variance that is estimated from a few samples is now and then far too low.
const MARGIN: f32 = 1.5;

pub(super) fn find(judge: &Judge<'_>, rate: f64) -> Vec<Hit> {
    let (pair, mut hits) = (judge.pair, Vec::new());
    if pair.variance.iter().all(Option::is_none) {
        return hits;
    }
    for side in SIDES {
        let limit =
            MARGIN * threshold(rate / (SIDES.len() * pair.area() / (side * side)).max(1) as f64);
        let found =
            pair.map_tiles(side, |spot| test(judge, spot).filter(|it| it.deviations > limit));
        hits.extend(found.into_iter().flatten());
    }
    hits
}

fn test(judge: &Judge<'_>, bounds: Rect) -> Option<Hit> {
    let (pair, count) = (judge.pair, bounds.area() as f32);
    let mean =
        |side: usize| pair.indices(bounds).map(|it| pair.pixels[side][it]).sum::<Vec4>() / count;
    let [a, b] = [mean(0), mean(1)];
    let (brighter, level) = (usize::from(b.w > a.w), (a.abs() + b.abs()) / 2.0);
    let lack = (b.w - a.w).abs() - judge.tolerated * level.w - pair.rounding.slack(level).w;
    let largest = |variance: &Plane| {
        pair.indices(pair.around(bounds, 1)).map(|it| variance.values()[it]).fold(0.0, f32::max)
    };
    let own = largest(pair.variance[brighter].as_ref().filter(|_| lack > 0.0)?);
    let other = pair.variance[1 - brighter].as_ref().map_or(0.0, largest);
    let variance = (own + other).max(judge.variance_factors[brighter] * own);
    // Where all of a pixel's few samples agreed, its variance reads 0 but is not.
    let variance = variance + 0.1 * lack * level.w.max(pair.dark);
    let error = (variance * judge.noise.correlation.min(count) / count).sqrt();
    let before = a.w.abs().max(1e-6 * level.w);
    let change = [(b.w - a.w) / before, error / before].map(f64::from);
    Some(Hit { bounds, deviations: lack / error, change, reading: None })
}
