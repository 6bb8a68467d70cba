//! A medium that is the same everywhere.

use pathscope_events::Rgb;

use super::{Coefficients, Collision, Flight};
use crate::sampling::choose;

pub(super) fn transmittance(extinction: Rgb, distance: f64) -> Rgb {
    // A clear channel stays clear over an infinite distance.
    let depth = extinction * distance.min(f64::MAX);
    if is_grey(depth) { Rgb::splat(libm::exp(-depth.x)) } else { (-depth).map(libm::exp) }
}

/// Samples the distance in one channel, chosen in proportion to the throughput, and weighs it
/// against all three (Chiang et al. 2016). The throughput's sum then never grows.
pub(super) fn fly(medium: &Coefficients, limit: f64, throughput: Rgb, mut random: f64) -> Flight {
    let Coefficients { extinction, albedo } = *medium;
    if extinction * albedo == Rgb::ZERO {
        return Flight::pass(transmittance(extinction, limit));
    }
    let chances = throughput / throughput.element_sum();
    let channel = if is_grey(extinction) || choose(chances.x, &mut random) {
        0
    } else {
        2 - usize::from(choose(chances.y / (chances.y + chances.z), &mut random))
    };
    let distance = -libm::log(1.0 - random) / extinction[channel];
    let collision = (distance < limit).then_some(Collision { distance, albedo });
    if is_grey(extinction) {
        return Flight { weight: Rgb::ONE, collision };
    }
    let densities = match collision {
        Some(_) => transmittance(extinction, distance) * extinction,
        None => transmittance(extinction, limit),
    };
    Flight { weight: densities / densities.dot(chances), collision }
}

fn is_grey(color: Rgb) -> bool {
    color.x == color.y && color.y == color.z
}
