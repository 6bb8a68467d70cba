//! A medium that is the same everywhere.

use pathscope_events::Rgb;

use super::coefficients::Coefficients;
use super::distance::{Collision, DistanceSample};
use super::equiangular::Equiangular;
use crate::math::lerp;
use crate::sampling::choose;

pub(super) fn transmittance(extinction: Rgb, distance: f64) -> Rgb {
    // A clear channel stays clear over an infinite distance.
    let depth = extinction * distance.min(f64::MAX);
    if is_grey(depth) { Rgb::splat(libm::exp(-depth.x)) } else { (-depth).map(libm::exp) }
}

/// Samples the distance equiangularly or in one channel, chosen in proportion to the throughput, and
/// weighs it against all these ways (Chiang et al. 2016). Without the first, the throughput's sum
/// never grows.
#[inline]
pub(super) fn sample_distance(
    medium: &Coefficients,
    limit: f64,
    throughput: Rgb,
    equiangular: Option<Equiangular>,
    mut random: f64,
) -> DistanceSample {
    let Coefficients { extinction, albedo } = *medium;
    if extinction * albedo == Rgb::ZERO {
        return DistanceSample::pass(transmittance(extinction, limit));
    }
    let chances = throughput * (1.0 / throughput.element_sum());
    let towards_light =
        equiangular.as_ref().filter(|equiangular| choose(equiangular.chance, &mut random));
    let distance = match towards_light {
        Some(equiangular) => equiangular.sample(random).min(limit.next_down()),
        None => {
            let channel = if is_grey(extinction) || choose(chances.x, &mut random) {
                0
            } else {
                2 - usize::from(choose(chances.y / (chances.y + chances.z), &mut random))
            };
            -libm::log(1.0 - random) / extinction[channel]
        }
    };
    let collision = (distance < limit).then_some(Collision { distance, albedo });
    if is_grey(extinction) && equiangular.is_none() {
        return DistanceSample { weight: Rgb::ONE, collision };
    }
    let densities = match collision {
        Some(_) => transmittance(extinction, distance) * extinction,
        None => transmittance(extinction, limit),
    };
    let mut density = densities.dot(chances);
    if let Some(equiangular) = equiangular {
        density =
            lerp(density, collision.map_or(0.0, |_| equiangular.pdf(distance)), equiangular.chance);
    }
    DistanceSample { weight: densities * (1.0 / density), collision }
}

fn is_grey(color: Rgb) -> bool {
    color.x == color.y && color.y == color.z
}
