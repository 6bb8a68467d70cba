//! Notices Monte Carlo noise in phases that have no second run to cancel it.
//!
//! An aliased edge differs between neighbouring phases only along the edge, and a fine texture
//! changes smoothly from one to the next. Noise differs everywhere, and as much at any distance.

use rayon::prelude::*;

use super::phases::Phases;
use crate::Plane;

/// The side of a tile, in samples of the supersample.
const TILE: usize = 12;
/// Less noise than this share of a tile's level is dithering or rounding.
const FAINT: f32 = 0.01;
/// The frame is noisy once this share of its lit tiles is.
const NOISY_SHARE: f64 = 0.15;

pub(super) fn is_noisy(phases: &Phases) -> bool {
    const MOST_TILES: usize = 4096;
    let [across, down] = phases.size().map(|side| side * phases.n() / TILE);
    let tiles = (0..across * down).into_par_iter().step_by((across * down / MOST_TILES) | 1);
    let noisy: Vec<bool> =
        tiles.filter_map(|it| is_tile_noisy(phases, [it % across, it / across])).collect();
    noisy.iter().filter(|it| **it).count() as f64 > NOISY_SHARE * noisy.len() as f64
}

/// `None` for a black tile.
fn is_tile_noisy(phases: &Phases, [column, row]: [usize; 2]) -> Option<bool> {
    let n = phases.n();
    let at = |x: usize, y: usize| {
        let (x, y) = (column * TILE + x, row * TILE + y);
        Plane::row(&phases.frames[y % n * n + x % n], y / n)[x / n]
    };
    let places =
        |step: usize| (0..TILE - step).flat_map(move |y| (0..TILE - step).map(move |x| (x, y)));
    // The mixed difference is 0 on a slope, and its median ignores an edge.
    let detail = |step: usize| {
        let mixed =
            |(x, y)| (at(x, y) - at(x + step, y) - at(x, y + step) + at(x + step, y + step)).abs();
        let mut sizes: Vec<f32> = places(step).map(mixed).collect();
        let middle = sizes.len() / 2;
        *sizes.select_nth_unstable_by(middle, f32::total_cmp).1
    };
    let level = places(0).map(|(x, y)| at(x, y).abs()).sum::<f32>() / (TILE * TILE) as f32;
    (level > 0.0).then(|| {
        detail(1) > FAINT * level.max(0.5 * level.sqrt().min(1.0)) && detail(2) < 2.0 * detail(1)
    })
}
