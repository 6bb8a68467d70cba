//! What two pictures tell of their own noise.

use glam::{Vec2, Vec4};
use rayon::prelude::*;

use super::pair::{Pair, quantile};
use crate::Rect;

/// The farthest that a pixel filter is taken to tie two pixels together.
const LAGS: usize = 8;
/// The two noises differ once a measure of that is so many standard errors from 0.
const UNLIKE: f64 = 3.0;
/// From there on, that is worth telling.
const SURELY_UNLIKE: f64 = 5.0;

/// A reference is seldom rendered with more times the samples than this.
const MOST_EXCESS: f64 = 1024.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Noise {
    /// The variance of a sum of many pixels, over the sum of their variances. It is 1 unless a
    /// filter spreads each sample over several.
    pub correlation: f32,
    /// Whether the two could be draws from one distribution, but for their brightness.
    pub is_alike: bool,
    /// The second picture's over the first's, if they surely differ.
    pub ratio: Option<f64>,
    /// How many times the other's variance each picture has, at most.
    pub excess: [f32; 2],
}

impl Noise {
    pub fn of(pair: &Pair) -> Self {
        let tiles = pair.map_tiles(4, |tile| {
            let terms =
                |[a, b]: [f32; 2]| Vec4::new(a * (a - b), b * (b - a), b - a, rougher([a, b]));
            pair.indices(tile).map(|index| terms(roughness(pair, index))).sum::<Vec4>()
        });
        let total = |term: fn(Vec4) -> f32| {
            let terms = tiles.iter().map(|tile| f64::from(term(*tile)));
            let (sum, squares) =
                terms.fold((0.0, 0.0), |it, term| (it.0 + term, it.1 + term * term));
            (sum, squares.sqrt().max(1e-15))
        };
        // Two renders with one seed differ by next to nothing, but all in one direction.
        let floor = |size: f64| size * (pair.area() as f64).sqrt();
        let deviations = |(sum, error): (f64, f64), size| sum.abs() / error.max(floor(size));
        // The energy shows fireflies, the skew shows them under strong textures too, and the count
        // of rougher pixels shows the noise between them.
        let energy = deviations(total(|it| it.y - it.x), 1e-5);
        let (skew, count) = (deviations(total(|it| it.z), 1e-3), deviations(total(|it| it.w), 0.1));
        // What the pictures share is detail, and drops out of these.
        let variances = [total(|it| it.x), total(|it| it.y)];
        let [first, second] = variances.map(|(sum, error)| sum.max(error));
        let least = variances.map(|(sum, error)| (sum - 2.0 * error).max(1e-30));
        let local = local_excess(pair);
        Self {
            correlation: correlation(pair),
            excess: [(first / least[1]).max(local[0]), (second / least[0]).max(local[1])]
                .map(|it| it.clamp(1.0, MOST_EXCESS) as f32),
            is_alike: energy.max(skew).max(count) < UNLIKE,
            ratio: (energy > SURELY_UNLIKE).then(|| (second / first).sqrt()),
        }
    }

    /// How many pixels a filter carries a firefly beyond its own.
    pub fn reach(&self) -> usize {
        if self.correlation < 1.3 { 0 } else { (self.correlation.sqrt().ceil() as usize).min(LAGS) }
    }
}

/// How far a pixel stands out from its four neighbours in each picture, from -1 to 1. The
/// exposure does not change it.
#[inline(always)]
pub(super) fn roughness(pair: &Pair, index: usize) -> [f32; 2] {
    let width = pair.size[0];
    if index < width || index + width >= pair.area() {
        return [0.0; 2];
    }
    let of = |it: &[Vec4]| {
        let around =
            (it[index - 1].w + it[index + 1].w + it[index - width].w + it[index + width].w) / 4.0;
        (it[index].w - around) / (it[index].w.abs() + around.abs() + 0.01 * pair.dark)
    };
    [of(&pair.pixels[0]), of(&pair.pixels[1])]
}

/// How much of a pixel's luminance looks like noise in each picture. That leaves out what the other
/// picture shares, and an edge that runs along a row or a column.
#[inline(always)]
pub(super) fn grain(pair: &Pair, index: usize) -> [f32; 2] {
    let mut least = Vec2::INFINITY;
    for step in [1, pair.size[0]] {
        if index >= step && index + step < pair.area() {
            let [before, here, after] =
                [index - step, index, index + step].map(|it| Vec2::from(pair.levels(it)));
            let bend = here - (before + after) / 2.0;
            least = least.min(bend.abs()).min(Vec2::splat((bend.x - bend.y).abs()));
        }
    }
    if least.is_finite() { least.into() } else { [0.0; 2] }
}

/// How many times the other's roughness each picture has in its rougher tiles. The frame's sums
/// understate that if the better picture has fireflies that the other has too few samples for.
fn local_excess(pair: &Pair) -> [f64; 2] {
    let energy = |tile| {
        pair.indices(tile).map(|it| Vec2::from(roughness(pair, it).map(|it| it * it))).sum::<Vec2>()
    };
    let energies = pair.sample_tiles().map(energy);
    let noisy: Vec<Vec2> = energies.filter(|it| it.min_element() > 1e-7).collect();
    [0, 1].map(|side| {
        let ratios = noisy.iter().map(|it| it[side] / it[1 - side]).collect();
        quantile(ratios, 0.8).map_or(1.0, f64::from)
    })
}

/// 1 where only the second picture is rough, and -1 where only the first is.
#[inline]
pub(super) fn rougher([a, b]: [f32; 2]) -> f32 {
    (b * b - a * a) / (b * b + a * a + 1e-8)
}

/// From how the difference of two pixels grows with their distance, which a smooth change does not
/// affect. It is the median of many tiles, so that neither do the edges of one.
fn correlation(pair: &Pair) -> f32 {
    const MOST_TILES: usize = 256;
    const LEAST_TILES: usize = 4;
    /// Allows for filters that are flatter than a Gaussian.
    const OTHER_SHAPES: f32 = 1.4;
    let side = (pair.size[0].min(pair.size[1]) / 4).clamp(16, 24);
    let tiles = pair.frame().tiles(side).filter(|it| it.size().iter().all(|it| *it > LAGS + 2));
    let stride = (pair.area() / (side * side * MOST_TILES)) | 1;
    let tiles = Vec::from_iter(tiles.step_by(stride));
    let curves: Vec<_> = tiles.par_iter().filter_map(|it| autocorrelation(pair, *it)).collect();
    if curves.len() < LEAST_TILES {
        return 1.0;
    }
    let along = |axis: usize| {
        let at = |lag: usize| quantile(curves.iter().map(|it| it[axis][lag]).collect(), 0.5);
        let curve: Vec<f32> = (0..LAGS).filter_map(at).collect();
        let measured = 1.0 + 2.0 * curve.iter().take_while(|it| **it > 0.03).sum::<f32>();
        // A change lifts the curve at all lags, while a filter lifts the first most.
        measured.min(OTHER_SHAPES * gaussian_sum((1.0 - curve[1]) / (1.0 - curve[0])))
    };
    along(0) * along(1)
}

/// The sum over all lags of the Gaussian correlation whose mean squared difference grows by this
/// factor from lag 1 to lag 2. With a correlation of r at lag 1, that is 1 + r + r² + r³.
fn gaussian_sum(growth: f32) -> f32 {
    let mut all = (0..100).map(|percent| percent as f32 / 100.0);
    let first = all.find(|r| (1.0 + r) * (1.0 + r * r) >= growth).unwrap_or(1.0);
    1.0 + 2.0 * (1..=LAGS as i32).map(|lag| first.powi(lag * lag)).sum::<f32>()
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
    let [across, down] = [[1, 0], [0, 1]].map(|step| {
        let spreads: [f32; LAGS] = std::array::from_fn(|lag| spread(step.map(|it| it * (lag + 1))));
        let far = (spreads[LAGS - 1] + spreads[LAGS - 2]).max(f32::MIN_POSITIVE) / 2.0;
        // Noise levels off, and a slope does not.
        (far < 1.6 * spreads[LAGS / 2]).then(|| spreads.map(|spread| 1.0 - spread / far))
    });
    Some([across?, down?])
}
