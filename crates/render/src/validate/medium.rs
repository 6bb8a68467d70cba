//! Tests of a medium along one line through it.

use glam::DVec3;
use pathscope_events::Rgb;

use super::chi_square::directions;
use super::failure::Failure;
use super::random::{Generator, uniform};
use super::statistics::try_estimate;
use crate::geometry::Ray;
use crate::medium::Medium;
use crate::sampling::Stream;
use crate::step_limit::StepLimit;

const SAMPLES: u32 = 50_000;

/// Checks that the phase function passes chi-square and integrates to 1. Along the line between two
/// points in the medium, it checks shadow rays and sampled distances against Beer's law by quadrature, and
/// that no light is made or lost: what passes and what collides add up to 1, as in a furnace.
pub fn medium(medium: &Medium, from: DVec3, to: DVec3) -> Result<(), Failure> {
    let (direction, length) = (to - from).normalize_and_length();
    let ray = Ray { origin: from, direction };
    let scattered = |rng: &mut Generator| Some(medium.sample_phase(direction, uniform(rng)).0);
    directions(scattered, |new| medium.phase(new.dot(direction)))
        .map_err(|f| f.at("phase function"))?;

    let mut stream = Stream::new(5);
    for distance in [0.25, 0.5, 1.0].map(|share| share * length) {
        let exact = transmittance_by_quadrature(medium, &ray, distance)?;
        let compare = |what: &str, estimate: Result<(Rgb, Rgb), StepLimit>, expected: Rgb| {
            let (mean, error) = estimate.map_err(|StepLimit| {
                Failure::new(
                    "a ray runs into the step limit: the bound on its extinction is far too high"
                        .into(),
                )
            })?;
            let agrees = (mean - expected).abs().cmple(5.0 * error + 1e-3).all();
            let failure = || {
                Failure::new(format!(
                    "{what} over {distance:.3} is {mean:.4}, but should be {expected:.4}"
                ))
            };
            agrees.then_some(()).ok_or_else(failure)
        };
        let shadow_rays =
            try_estimate(SAMPLES, || medium.transmittance(&ray, distance, &mut stream));
        compare("a shadow ray's transmittance", shadow_rays, exact)?;
        // Collisions may be drawn towards a light that is just beside the ray.
        let light =
            (ray.at(0.3 * length) + direction.any_orthonormal_vector() * (0.02 * length), 0.0);
        let mut distance_samples = |weigh: fn(Rgb, bool) -> Rgb| {
            try_estimate(SAMPLES, || {
                let light = (stream.uniform() < 0.5).then_some(light);
                let throughput = Rgb::new(0.9, 0.3, 0.6);
                let sample = medium.sample_distance(
                    &ray,
                    distance,
                    throughput,
                    || light,
                    (stream.uniform(), &mut stream),
                )?;
                Ok(weigh(sample.weight, sample.collision.is_some()))
            })
        };
        let passing = distance_samples(|weight, collided| weight * f64::from(!collided));
        compare("the light that passes", passing, exact)?;
        // A medium that only absorbs need not collide.
        if medium.coefficients(ray.at(0.5 * distance)).albedo != Rgb::ZERO {
            compare(
                "the light that passes or collides",
                distance_samples(|weight, _| weight),
                Rgb::ONE,
            )?;
        }
    }
    Ok(())
}

fn transmittance_by_quadrature(medium: &Medium, ray: &Ray, distance: f64) -> Result<Rgb, Failure> {
    const STEPS: u32 = 8192;
    let step = distance / f64::from(STEPS);
    let mut depth = Rgb::ZERO;
    for position in (0..STEPS).map(|index| ray.at((f64::from(index) + 0.5) * step)) {
        let here = medium.coefficients(position);
        if here.albedo.clamp(Rgb::ZERO, Rgb::ONE) != here.albedo {
            return Err(Failure::new(format!(
                "its albedo at {position:.3} is {}, outside 0 to 1",
                here.albedo
            )));
        }
        depth += here.extinction * step;
    }
    Ok((-depth).map(libm::exp))
}
