//! Finds the flip or the shift that brings two pictures closest.

use glam::DVec2;
use rayon::prelude::*;

use super::Transform;
use super::evidence::threshold;
use super::pair::Pair;
use super::slip::{LEAST_SHIFT, Slip};

/// The farthest shift that is looked for, in pixels.
const MOST_SHIFT: i32 = 16;
const STILL: Transform = Transform::Shift([0.0; 2]);

fn candidates(pair: &Pair) -> Vec<Transform> {
    let reach = |axis: usize| MOST_SHIFT.min(pair.size[axis] as i32 / 4);
    let shifts = (-reach(1)..=reach(1)).flat_map(|y| (-reach(0)..=reach(0)).map(move |x| [x, y]));
    [Transform::FlipVertical, Transform::FlipHorizontal, Transform::Rotate180]
        .into_iter()
        .chain(shifts.map(|it| Transform::Shift(it.map(f64::from))))
        .collect()
}

/// In whole pixels. It is no shift at all unless another fits far better.
pub(super) fn best(pair: &Pair) -> Transform {
    let all = candidates(pair);
    let fittest = |layouts: Vec<Transform>, probes: &[_]| {
        let misfits = layouts.into_par_iter().map(|it| (it, misfit(it, pair, probes)));
        misfits.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((STILL, 0.0))
    };
    let descend = |from: Transform, probes: &[_]| {
        let mut best = (from, f32::INFINITY);
        loop {
            let near = all.iter().copied().filter(|it| are_near(*it, best.0));
            match fittest(near.collect(), probes) {
                next if next.1 < best.1 => best = next,
                _ => return best,
            }
        }
    };
    // Few probes lie on the edges of a large picture, so a guess is checked with more of them.
    let (guess, _) = fittest(all.clone(), &probes(pair, 1 << 11));
    let more = probes(pair, 1 << 16);
    let (layout, least) = descend(fittest(vec![STILL, guess], &more).0, &more);
    match layout {
        _ if least >= 0.95 * misfit(STILL, pair, &more) => STILL,
        Transform::Shift(_) => descend(layout, &probes(pair, 1 << 20)).0,
        _ => layout,
    }
}

/// Whether they are the same, or shifts that are a pixel apart.
fn are_near(first: Transform, second: Transform) -> bool {
    match (first, second) {
        (Transform::Shift(a), Transform::Shift(b)) => DVec2::from(a).distance(b.into()) < 1.5,
        _ => first == second,
    }
}

/// Whether undoing it brings the pixels closer than luck could. If nothing has moved, the noise is
/// the same either way, and the scene's detail can only take them further apart.
pub(super) fn is_sure(pair: &Pair, layout: Transform, rate: f64) -> bool {
    if layout == STILL {
        return false;
    }
    let undone = layout.undone(pair);
    let distance = |pair: &Pair, index| {
        let [a, b] = pair.levels(index);
        f64::from((a - b) / (a.abs() + b.abs() + pair.dark)).powi(2)
    };
    // A tile is wider than a filter, so tiles are independent. The margin has no counterpart.
    let gains = pair.map_tiles(4, |tile| {
        let has_counterpart = |index: &usize| {
            let place = [index % pair.size[0], index / pair.size[0]].map(|it| it as f64);
            layout
                .place(place, pair.size)
                .iter()
                .zip(pair.size)
                .all(|(it, side)| (0.0..side as f64).contains(it))
        };
        let inner = pair.indices(tile).filter(has_counterpart);
        inner.map(|it| distance(pair, it) - distance(&undone, it)).sum::<f64>()
    });
    let (sum, squares) =
        gains.iter().fold((0.0, 0.0), |it, gain| (it.0 + gain, it.1 + gain * gain));
    sum > f64::from(threshold(2.0 * rate / candidates(pair).len() as f64)) * squares.sqrt()
}

/// The best one, to a fraction of a pixel, if anything has moved.
pub(super) fn refined(pair: &Pair, best: Transform, has_moved: bool) -> Option<Transform> {
    let Transform::Shift(whole) = best else { return Some(best) };
    if best == STILL && !has_moved {
        return None;
    }
    // Slopes are coarse at sharp edges, so a fraction of a pixel takes a few rounds.
    let mut shift = DVec2::from(whole);
    for round in 0..3 {
        let rest = Slip::of(&Transform::Shift(shift.into()).undone(pair), 1.0);
        if round == 0 && !rest.exceeds(4.0) {
            break;
        }
        shift += rest.pixels;
    }
    let tidy = |it: f64| {
        if (it - it.round()).abs() < LEAST_SHIFT { it.round() } else { (it * 10.0).round() / 10.0 }
    };
    Some(Transform::Shift(shift.to_array().map(|it| tidy(it) + 0.0))).filter(|it| *it != STILL)
}

/// How badly the pictures' logarithms are correlated at some probes, once it is undone.
fn misfit(layout: Transform, pair: &Pair, probes: &[([f64; 2], f64)]) -> f32 {
    let ([width, height], mut sums) = (pair.size, [0.0; 6]);
    for &(place, a) in probes {
        let [x, y] = layout.place(place, pair.size);
        if (0.0..width as f64).contains(&x) && (0.0..height as f64).contains(&y) {
            let b = logarithm(pair, 1, y as usize * width + x as usize);
            let [n, sa, sb, aa, bb, ab] = sums;
            sums = [n + 1.0, sa + a, sb + b, aa + a * a, bb + b * b, ab + a * b];
        }
    }
    let [n, a, b, aa, bb, ab] = sums;
    (1.0 - (n * ab - a * b) / ((n * aa - a * a) * (n * bb - b * b)).sqrt().max(1.0)) as f32
}

/// Pixels that are spread over the frame, each with the logarithm of the reference there.
fn probes(pair: &Pair, most: usize) -> Vec<([f64; 2], f64)> {
    const LARGE_PRIME: usize = 2_654_435_761;
    let mut indices =
        Vec::from_iter((0..most.min(pair.area())).map(|it| it * LARGE_PRIME % pair.area()));
    // Each candidate reads them all, which is faster in the order of memory.
    indices.sort_unstable();
    let place = |index: usize| [index % pair.size[0], index / pair.size[0]].map(|it| it as f64);
    indices.into_iter().map(|index| (place(index), logarithm(pair, 0, index))).collect()
}

/// A float's bits are close to its logarithm.
#[inline]
fn logarithm(pair: &Pair, side: usize, index: usize) -> f64 {
    let bits = (pair.pixels[side][index].w.abs() + pair.dark).to_bits();
    f64::from(bits) - f64::from(pair.dark.to_bits())
}
