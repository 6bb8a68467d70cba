//! Null-collision tracking through a medium that varies.

use std::ops::ControlFlow::{self, Break, Continue};

use glam::DVec3;
use pathscope_events::Rgb;

use super::coefficients::Coefficients;
use super::distance::{Collision, DistanceSample};
use crate::geometry::Ray;
use crate::sampling::Stream;
use crate::step_limit::{MOST_TENTATIVE_COLLISIONS, StepLimit};

/// A part of a ray over which no channel's extinction exceeds `majorant`.
pub(super) struct MajorantSegment {
    pub start: f64,
    pub end: f64,
    pub majorant: f64,
}

/// A medium that can be tracked through.
pub(super) trait HeterogeneousMedium {
    fn at(&self, position: DVec3) -> Coefficients;

    /// Visits the segments of a ray up to `limit`, in order. Empty space may be left out.
    fn for_each_segment<B>(
        &self,
        ray: &Ray,
        limit: f64,
        visit: impl FnMut(MajorantSegment) -> ControlFlow<B>,
    ) -> ControlFlow<B>;
}

/// Spectral tracking, with chances in proportion to the throughput (Kutz et al. 2017).
pub(super) fn sample_distance(
    medium: &impl HeterogeneousMedium,
    ray: &Ray,
    limit: f64,
    throughput: Rgb,
    stream: &mut Stream,
) -> Result<DistanceSample, StepLimit> {
    let (mut weight, mut collision) = (Rgb::ONE, None);
    for_each_collision(medium, ray, limit, stream, |distance, real, albedo, stream| {
        let carried = throughput * weight;
        let chance = carried.dot(real) / carried.element_sum();
        if stream.uniform() < chance {
            weight *= real / chance;
            collision = Some(Collision { distance, albedo });
            return Break(());
        }
        weight *= (1.0 - real) / (1.0 - chance);
        Continue(())
    })?;
    Ok(DistanceSample { weight, collision })
}

/// Ratio tracking (Novak et al. 2014), with roulette once little light is left.
pub(super) fn transmittance(
    medium: &impl HeterogeneousMedium,
    ray: &Ray,
    limit: f64,
    stream: &mut Stream,
) -> Result<Rgb, StepLimit> {
    let mut left = Rgb::ONE;
    for_each_collision(medium, ray, limit, stream, |_, real, _, stream| {
        left *= 1.0 - real;
        let survival = 10.0 * left.max_element();
        if survival < 1.0 {
            left = if stream.uniform() < survival { left / survival } else { Rgb::ZERO };
        }
        if left == Rgb::ZERO { Break(()) } else { Continue(()) }
    })?;
    Ok(left)
}

/// Visits each tentative collision with its distance, the share of it that is real, and the albedo.
fn for_each_collision(
    medium: &impl HeterogeneousMedium,
    ray: &Ray,
    limit: f64,
    stream: &mut Stream,
    mut visit: impl FnMut(f64, Rgb, Rgb, &mut Stream) -> ControlFlow<()>,
) -> Result<(), StepLimit> {
    let mut steps = 0;
    // The optical depth to the next collision, carried from one segment into the next.
    let mut depth = -libm::log(stream.uniform());
    let outcome =
        medium.for_each_segment(ray, limit, |MajorantSegment { mut start, end, majorant }| {
            if majorant <= 0.0 {
                return Continue(());
            }
            while depth < (end - start) * majorant {
                // Where the medium is so dense that a step rounds to nothing, the ray must still move.
                let next = start + depth / majorant;
                start = if next > start { next } else { start.next_up().min(end) };
                let Coefficients { extinction, albedo } = medium.at(ray.at(start));
                if visit(start, (extinction / majorant).min(Rgb::ONE), albedo, stream).is_break() {
                    return Break(Ok(()));
                }
                steps += 1;
                if steps == MOST_TENTATIVE_COLLISIONS {
                    return Break(Err(StepLimit));
                }
                depth = -libm::log(stream.uniform());
            }
            depth -= (end - start) * majorant;
            Continue(())
        });
    outcome.break_value().unwrap_or(Ok(()))
}
