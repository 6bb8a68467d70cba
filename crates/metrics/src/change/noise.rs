//! What two pictures tell of their own noise.

use super::pair::{Pair, quantile};
use crate::Rect;

/// The farthest that a pixel filter is taken to tie two pixels together.
const LAGS: usize = 8;
/// The two noises differ once a measure of that is so many standard errors from 0.
const UNLIKE: f64 = 3.0;
/// From there on, that is worth telling.
const SURELY_UNLIKE: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Noise {
    /// The variance of a sum of many pixels, over the sum of their variances. It is 1 unless a
    /// filter spreads each sample over several.
    pub correlation: f32,
    /// Whether the two could be draws from one distribution, but for their brightness.
    pub is_alike: bool,
    /// The second picture's over the first's, if they surely differ.
    pub ratio: Option<f64>,
}

impl Noise {
    pub fn of(pair: &Pair) -> Self {
        let tiles = pair.map_tiles(4, |tile| {
            let mut sums = [0.0; 3];
            for [a, b] in pair.indices(tile).map(|index| roughness(pair, index)) {
                // What the pictures share is detail, and drops out of each one's noise.
                sums = [sums[0] + a * (a - b), sums[1] + b * (b - a), sums[2] + (b - a)];
            }
            sums
        });
        let total = |term: fn(&[f32; 3]) -> f32| {
            let terms = tiles.iter().map(|tile| f64::from(term(tile)));
            let (sum, squares) =
                terms.fold((0.0, 1e-30), |it, term| (it.0 + term, it.1 + term * term));
            (sum, squares.sqrt())
        };
        let deviations = |(sum, error): (f64, f64)| (sum / error).abs();
        // Fireflies make a picture lopsided, which shows even under strong textures.
        let (growth, skew) = (total(|it| it[1] - it[0]), total(|it| it[2]));
        let [first, second] = [total(|it| it[0]), total(|it| it[1])].map(|it| it.0.max(it.1));
        Self {
            correlation: correlation(pair),
            is_alike: deviations(growth).max(deviations(skew)) < UNLIKE,
            ratio: (deviations(growth) > SURELY_UNLIKE).then(|| (second / first).sqrt()),
        }
    }

    /// How many pixels a filter carries a firefly beyond its own.
    pub fn reach(&self) -> usize {
        if self.correlation < 1.3 { 0 } else { (self.correlation.sqrt().ceil() as usize).min(LAGS) }
    }
}

/// How far a pixel stands out from its four neighbours in each picture, from -1 to 1. The
/// exposure does not change it.
#[inline]
pub(super) fn roughness(pair: &Pair, index: usize) -> [f32; 2] {
    let width = pair.size[0];
    if index < width || index + width >= pair.area() {
        return [0.0; 2];
    }
    pair.pixels.each_ref().map(|it| {
        let around =
            (it[index - 1].w + it[index + 1].w + it[index - width].w + it[index + width].w) / 4.0;
        (it[index].w - around) / (it[index].w.abs() + around.abs() + 0.01 * pair.dark)
    })
}

/// From how the difference of two pixels grows with their distance, which a smooth change does not
/// affect. It is the median of many tiles, so that neither do the edges of one.
fn correlation(pair: &Pair) -> f32 {
    const MOST_TILES: usize = 1024;
    const LEAST_TILES: usize = 4;
    let side = (pair.size[0].min(pair.size[1]) / 4).clamp(16, 24);
    let tiles = pair.frame().tiles(side).filter(|it| it.size().iter().all(|it| *it > LAGS + 2));
    let stride = (pair.area() / (side * side * MOST_TILES)) | 1;
    let curves: Vec<_> = tiles.step_by(stride).filter_map(|it| autocorrelation(pair, it)).collect();
    if curves.len() < LEAST_TILES {
        return 1.0;
    }
    let along = |axis: usize| {
        let at = |lag: usize| quantile(curves.iter().map(|it| it[axis][lag]).collect(), 0.5);
        1.0 + 2.0 * (0..LAGS).filter_map(at).take_while(|it| *it > 0.03).sum::<f32>()
    };
    along(0) * along(1)
}

/// For each axis and each lag from 1. A tile has none unless its difference looks like noise.
fn autocorrelation(pair: &Pair, tile: Rect) -> Option<[[f32; LAGS]; 2]> {
    let [width, height] = tile.size();
    let difference = |index| {
        let [a, b] = pair.levels(index);
        b - a
    };
    // A scale that holds for a whole neighbourhood keeps the shape of the filter.
    let scale = |index| {
        let near = pair.indices(pair.around(pair.pixel(index), 2)).map(|it| pair.levels(it));
        near.map(|[a, b]| a.abs() + b.abs()).fold(pair.dark, f32::max)
    };
    let values: Vec<f32> = pair.indices(tile).map(|it| difference(it) / scale(it)).collect();
    let count = |test: fn(&&f32) -> bool| values.iter().filter(test).count();
    let (above, below) = (count(|it| **it > 0.0), count(|it| **it < 0.0));
    if above.min(below) < (above + below).max(values.len() / 4) / 8 + 1 {
        return None;
    }
    let spread = |[right, down]: [usize; 2]| {
        let starts = (0..height - down).flat_map(|y| y * width..(y + 1) * width - right);
        let squares = starts.map(|it| (values[it + down * width + right] - values[it]).powi(2));
        squares.sum::<f32>() / ((width - right) * (height - down)) as f32
    };
    Some([[1, 0], [0, 1]].map(|step| {
        let spreads: [f32; LAGS] = std::array::from_fn(|lag| spread(step.map(|it| it * (lag + 1))));
        let far = (spreads[LAGS - 1] + spreads[LAGS - 2]).max(f32::MIN_POSITIVE) / 2.0;
        spreads.map(|spread| 1.0 - spread / far)
    }))
}
