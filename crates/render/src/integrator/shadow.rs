//! Shadow rays, which pass through invisible boundaries and cut-outs and are dimmed by media.

use glam::DVec3;
use pathscope_events::{MediumId, ObjectId, Rgb};

use super::sink::Sink;
use super::worker::Integrator;
use crate::fault::FaultSwitch;
use crate::geometry::Ray;
use crate::nesting::Surroundings;
use crate::sampling::Sampler;
use crate::step_limit::{MOST_SEGMENTS, StepLimit};

/// How a shadow ray fared.
pub(super) struct Visibility {
    pub blocker: Option<ObjectId>,
    pub transmittance: Rgb,
    /// The medium in which it ended.
    pub medium: Option<MediumId>,
}

impl Visibility {
    #[inline]
    fn blocked(object: u32, medium: Option<MediumId>) -> Self {
        Self { blocker: Some(ObjectId(object)), transmittance: Rgb::ZERO, medium }
    }
}

impl<S: Sink, F: FaultSwitch> Integrator<'_, S, F> {
    /// Traces to `target`, or along the ray to infinity.
    #[inline(always)]
    pub(super) fn trace_shadow(
        &mut self,
        ray: Ray,
        around: Surroundings,
        target: Option<DVec3>,
        sampler: &mut Sampler,
    ) -> Result<Visibility, StepLimit> {
        let ((ray, distance), medium) = (aim(ray, target), around.medium);
        let Some(hit) = self.hooks.any_hit(&mut self.tracer, &ray, distance) else {
            let transmittance = self.medium_transmittance(medium, &ray, distance, sampler)?;
            return Ok(Visibility { blocker: None, transmittance, medium });
        };
        let object = ObjectId(hit.object);
        if self.scene.material(object).flags().has_holes || self.scene.is_nested(object) {
            return self.trace_shadow_through_boundaries(ray, around, target, Some(sampler));
        }
        if self.sink.extras().nearest_blockers {
            let rays = self.tracer.rays;
            let nearest = self.trace_shadow_through_boundaries(ray, around, target, None);
            self.tracer.rays = rays;
            if nearest.as_ref().is_ok_and(|nearest| nearest.blocker.is_some()) {
                return nearest;
            }
        }
        Ok(Visibility::blocked(hit.object, medium))
    }

    /// Goes from surface to surface. Without a sampler it only looks for the blocker.
    fn trace_shadow_through_boundaries(
        &mut self,
        mut ray: Ray,
        mut around: Surroundings,
        target: Option<DVec3>,
        mut sampler: Option<&mut Sampler>,
    ) -> Result<Visibility, StepLimit> {
        let mut transmittance = Rgb::ONE;
        for _ in 0..MOST_SEGMENTS {
            let ((aimed, distance), medium) = (aim(ray, target), around.medium);
            let hit = self.hooks.closest_hit(&mut self.tracer, &aimed, distance);
            let surface = hit.map(|hit| self.scene.surface(&hit, &around));
            if let Some(surface) = &surface {
                let share = self
                    .scene
                    .material(surface.object)
                    .pass_through_share(surface, -aimed.direction);
                if share == Rgb::ZERO {
                    return Ok(Visibility::blocked(surface.object.0, medium));
                }
                transmittance *= share;
            }
            if let Some(sampler) = &mut sampler {
                transmittance *= self.medium_transmittance(
                    medium,
                    &aimed,
                    hit.map_or(distance, |hit| hit.t),
                    sampler,
                )?;
            }
            let Some(surface) = surface else {
                return Ok(Visibility { blocker: None, transmittance, medium });
            };
            around = self.hooks.surroundings(self.scene, &surface, [aimed.direction; 2], around);
            ray = surface.spawn_ray(aimed.direction);
            // A boundary flush with the light can put the new origin past the target.
            if target.is_some_and(|target| {
                (target - ray.origin).dot(surface.normal) * ray.direction.dot(surface.normal) <= 0.0
            }) {
                return Ok(Visibility { blocker: None, transmittance, medium: around.medium });
            }
        }
        Err(StepLimit)
    }

    #[inline]
    fn medium_transmittance(
        &self,
        medium: Option<MediumId>,
        ray: &Ray,
        distance: f64,
        sampler: &mut Sampler,
    ) -> Result<Rgb, StepLimit> {
        medium
            .map_or(Ok(Rgb::ONE), |id| self.scene.medium(id).transmittance(ray, distance, sampler))
    }
}

/// The ray from the same origin straight to the target, and its length.
#[inline(always)]
fn aim(ray: Ray, target: Option<DVec3>) -> (Ray, f64) {
    let Some(target) = target else { return (ray, f64::INFINITY) };
    let (direction, distance) = (target - ray.origin).normalize_and_length();
    (Ray { direction, ..ray }, distance)
}
