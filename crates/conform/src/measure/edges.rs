//! Measures how soft a picture's edges are in each direction, which shows its jitter.

use std::f64::consts::PI;

use glam::{DVec2, IVec2};
use pathscope_observe::causes::{NO_JITTER, REUSED_RANDOM, SHARED_SEED};

use super::verdict::Verdict;
use crate::picture::{Grid, Picture, pixels};

/// An edge belongs to a direction that it is within this angle of.
const SECTOR: f64 = 12.0 * PI / 180.0;
/// Of the softness that a box of one pixel gives.
const HARD: f64 = 0.35;

/// For a picture of two colours.
pub(crate) fn judge(got: &Picture, due: &Picture) -> Verdict {
    let bright = due.0.iter().fold(0.0, |most, it| it.y.max(most));
    let coverage = |picture: &Picture| Grid::from_fn(|it| (picture[it].y / bright).clamp(0.0, 1.0));
    let (found, right, smooth) =
        (coverage(got), coverage(due), coverage(&due.blurred(1).blurred(1)));
    let slope = |pixel: IVec2| {
        let along = |axis| Some(smooth.get(pixel + axis)? - smooth.get(pixel - axis)?);
        Some(DVec2::new(along(IVec2::X)?, along(IVec2::Y)?)).filter(|it| it.length() > 0.15)
    };
    let edge: Vec<_> = pixels().filter_map(|pixel| Some((pixel, slope(pixel)?))).collect();
    let misplaced = edge.iter().filter(|(it, _)| (found[*it] - right[*it]).abs() > 0.75).count();
    if 4 * misplaced > edge.len() {
        return Verdict::failed("The shapes are not where they should be.", None);
    }
    // The integral of c (1 - c) across an edge is half the mean distance of two samples across it.
    let [across_x, falling, across_y, rising] = [0.0, 0.25, 0.5, 0.75].map(|turn| {
        let normal = DVec2::from_angle(turn * PI);
        let own =
            edge.iter().filter(|(_, slope)| slope.normalize().dot(normal).abs() > SECTOR.cos());
        let softness =
            |it: &Grid<f64>| own.clone().map(|(at, _)| it[*at] * (1.0 - it[*at])).sum::<f64>();
        softness(&found) / softness(&right)
    });
    let is_hard = |own: f64, other: f64| own < HARD || own < HARD * other;
    if across_x.max(across_y) < HARD {
        // Samples at one place in each pixel, whichever it is, make a regular staircase.
        let is_ragged = !(0..25).any(|it| is_point_sampled(&found, &smooth, &edge, it));
        return Verdict::failed(
            format!("Edges are hard{}: no pixel is partly covered.", if is_ragged { " and ragged" } else { "" }),
            match is_ragged {
                true => SHARED_SEED.because("all samples of a pixel have the same jitter, as when it is drawn outside their loop"),
                false => NO_JITTER.because("each sample must go through a random point of its pixel"),
            },
        );
    }
    if is_hard(across_x, across_y) || is_hard(across_y, across_x) {
        let (edges, axis) = if across_x < across_y { ("Upright", "x") } else { ("Level", "y") };
        let fact = format!(
            "{edges} edges are hard and the others soft, so samples do not vary in {axis}."
        );
        return Verdict::failed(
            fact,
            NO_JITTER.because("one of the two coordinates has no jitter"),
        );
    }
    if is_hard(falling, rising) || is_hard(rising, falling) {
        return Verdict::failed(
            "Edges along one diagonal are hard, and those along the other soft.",
            REUSED_RANDOM.because("one random number is the jitter of both x and y"),
        );
    }
    Verdict::Passed
}

/// Whether the picture is the answer's outline at this one of 5 x 5 places in each pixel.
fn is_point_sampled(
    found: &Grid<f64>,
    smooth: &Grid<f64>,
    edge: &[(IVec2, DVec2)],
    place: i32,
) -> bool {
    /// Nearer the outline than this, the smoothed answer cannot tell the side.
    const DOUBT: f64 = 0.07;
    let offset = IVec2::new(place % 5 - 2, place / 5 - 2).as_dvec2() / 4.0;
    let is_wrong = |(pixel, slope): &&(IVec2, DVec2)| {
        let inside = smooth[*pixel] + slope.dot(offset) / 2.0 - 0.5;
        inside.abs() > DOUBT && (inside > 0.0) != (found[*pixel] > 0.5)
    };
    edge.iter().filter(is_wrong).count() < 4
}
