//! Notices Monte Carlo noise in phases that have no second run to cancel it.
//!
//! An aliased edge differs between neighbouring phases only along the edge, and a fine texture
//! changes smoothly from one to the next. Noise differs everywhere, and as much at any distance.
//! With one seed for all phases it stays with the pixels instead, and would pass for snapping.

use rayon::prelude::*;

use super::phases::Phases;
use crate::Plane;

/// The side of a tile, in samples.
const TILE: usize = 12;
const MOST_TILES: usize = 4096;
/// Less noise than this share of a tile's level is dithering or rounding.
const FAINT: f32 = 0.01;
/// The frame is noisy once this share of its lit tiles is.
const NOISY_SHARE: f64 = 0.15;

/// Whether the noise changes from phase to phase.
pub(super) fn flickers(phases: &Phases) -> bool {
    let n = phases.n();
    let at = |x: usize, y: usize| phases.frames[y % n * n + x % n].row(y / n)[x / n];
    is_widespread(phases.size().map(|side| side * n), at, |_, _| true)
}

/// Whether the mean of the phases has noise that most of its pixels keep in all of them.
pub(super) fn sticks(filtered: &Plane, variance: &Plane) -> bool {
    let is_still = |corner: [usize; 2], grain: f32| {
        let crawls = places(0).map(|(x, y)| variance.row(corner[1] + y)[corner[0] + x]);
        median(crawls).sqrt() < 0.5 * grain
    };
    is_widespread(filtered.size(), |x, y| filtered.row(y)[x], is_still)
}

/// `counts` gets a noisy tile's corner and the size of its noise.
fn is_widespread(
    size: [usize; 2],
    at: impl Fn(usize, usize) -> f32 + Sync,
    counts: impl Fn([usize; 2], f32) -> bool + Sync,
) -> bool {
    let [across, down] = size.map(|side| side / TILE);
    let is_noisy = |tile: usize| {
        let corner = [tile % across * TILE, tile / across * TILE];
        let at = |x, y| at(corner[0] + x, corner[1] + y);
        // The mixed difference is 0 on a slope, and its median ignores an edge.
        let [fine, coarse] = [1, 2].map(|step| {
            median(places(step).map(|(x, y)| {
                (at(x, y) - at(x + step, y) - at(x, y + step) + at(x + step, y + step)).abs()
            }))
        });
        let level = places(0).map(|(x, y)| at(x, y).abs()).sum::<f32>() / (TILE * TILE) as f32;
        let is_plain = fine <= FAINT * level.max(0.5 * level.sqrt().min(1.0));
        (level > 0.0).then(|| !is_plain && coarse < 2.0 * fine && counts(corner, fine))
    };
    let tiles = (0..across * down).into_par_iter().step_by((across * down / MOST_TILES) | 1);
    let lit: Vec<bool> = tiles.filter_map(is_noisy).collect();
    lit.iter().filter(|it| **it).count() as f64 > NOISY_SHARE * lit.len() as f64
}

/// Those of a tile that are at least so far from its right and bottom.
fn places(margin: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..TILE - margin).flat_map(move |y| (0..TILE - margin).map(move |x| (x, y)))
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}
