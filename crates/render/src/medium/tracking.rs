//! Null-collision tracking through a medium that varies.

use std::ops::ControlFlow::{self, Break, Continue};

use glam::DVec3;
use pathscope_events::Rgb;

use super::{Coefficients, Collision, Flight};
use crate::geometry::Ray;
use crate::sampling::Sampler;

/// A ray that needs more tentative collisions than this is taken as absorbed, so that no medium
/// can hold it forever.
const MOST_STEPS: u32 = 1 << 20;

/// A stretch of a ray over which no channel's extinction exceeds `majorant`.
pub(super) struct Stretch {
    pub start: f64,
    pub end: f64,
    pub majorant: f64,
}

/// A medium that can be tracked through.
pub(super) trait Field {
    fn at(&self, position: DVec3) -> Coefficients;

    /// The stretches of a ray up to `limit`, in order. Empty space may be left out.
    fn stretches(&self, ray: &Ray, limit: f64) -> impl Iterator<Item = Stretch>;
}

/// Spectral tracking, with chances in proportion to the throughput (Kutz et al. 2017).
pub(super) fn fly(
    field: &impl Field,
    ray: &Ray,
    limit: f64,
    throughput: Rgb,
    sampler: &mut Sampler,
) -> Flight {
    let (mut weight, mut collision) = (Rgb::ONE, None);
    let finished = walk(field, ray, limit, sampler, |distance, real, albedo, sampler| {
        let carried = throughput * weight;
        let chance = carried.dot(real) / carried.element_sum();
        if sampler.uniform() < chance {
            weight *= real / chance;
            collision = Some(Collision { distance, albedo });
            return Break(());
        }
        weight *= (1.0 - real) / (1.0 - chance);
        Continue(())
    });
    Flight { weight: if finished { weight } else { Rgb::ZERO }, collision }
}

/// Ratio tracking (Novak et al. 2014), with roulette once little light is left.
pub(super) fn transmittance(
    field: &impl Field,
    ray: &Ray,
    limit: f64,
    sampler: &mut Sampler,
) -> Rgb {
    let mut left = Rgb::ONE;
    let finished = walk(field, ray, limit, sampler, |_, real, _, sampler| {
        left *= 1.0 - real;
        let survival = 10.0 * left.max_element();
        if survival < 1.0 {
            left = if sampler.uniform() < survival { left / survival } else { Rgb::ZERO };
        }
        if left == Rgb::ZERO { Break(()) } else { Continue(()) }
    });
    if finished { left } else { Rgb::ZERO }
}

/// Visits each tentative collision with its distance, the share of it that is real, and the albedo.
/// Gives `false` if it ran out of steps.
fn walk(
    field: &impl Field,
    ray: &Ray,
    limit: f64,
    sampler: &mut Sampler,
    mut visit: impl FnMut(f64, Rgb, Rgb, &mut Sampler) -> ControlFlow<()>,
) -> bool {
    let mut steps = 0;
    // The optical depth to the next collision, carried from one stretch into the next.
    let mut depth = -libm::log(sampler.uniform());
    for Stretch { mut start, end, majorant } in
        field.stretches(ray, limit).filter(|s| s.majorant > 0.0)
    {
        while depth < (end - start) * majorant {
            start += depth / majorant;
            let Coefficients { extinction, albedo } = field.at(ray.at(start));
            if visit(start, (extinction / majorant).min(Rgb::ONE), albedo, sampler).is_break() {
                return true;
            }
            steps += 1;
            if steps == MOST_STEPS {
                return false;
            }
            depth = -libm::log(sampler.uniform());
        }
        depth -= (end - start) * majorant;
    }
    true
}
