//! Shadow rays, which pass through invisible boundaries and cut-outs and are dimmed by media.

use glam::DVec3;
use pathscope_events::{MediumId, ObjectId, Rgb};

use super::{Integrator, STEP_LIMIT, Sink};
use crate::fault::Faults;
use crate::geometry::Ray;
use crate::sampling::Sampler;

/// How a shadow ray fared.
pub(super) struct Shadow {
    pub blocker: Option<ObjectId>,
    pub transmittance: Rgb,
    /// The medium in which it ended.
    pub medium: Option<MediumId>,
}

impl Shadow {
    #[inline]
    fn blocked(object: u32, medium: Option<MediumId>) -> Self {
        Self { blocker: Some(ObjectId(object)), transmittance: Rgb::ZERO, medium }
    }
}

impl<S: Sink, F: Faults> Integrator<'_, S, F> {
    /// Traces to `target`, or along the ray to infinity.
    #[inline(always)]
    pub(super) fn trace_shadow(
        &mut self,
        ray: Ray,
        medium: Option<MediumId>,
        target: Option<DVec3>,
        sampler: &mut Sampler,
    ) -> Shadow {
        let (ray, distance) = aim(ray, target);
        let Some(hit) = self.hooks.any(&mut self.tracer, &ray, distance) else {
            let transmittance = self.through(medium, &ray, distance, sampler);
            return Shadow { blocker: None, transmittance, medium };
        };
        if self.scene.material(ObjectId(hit.object)).traits().has_holes {
            return self.walk_shadow(ray, medium, target, Some(sampler));
        }
        if self.sink.extras().nearest_blockers {
            let rays = self.tracer.rays;
            let nearest = self.walk_shadow(ray, medium, target, None);
            self.tracer.rays = rays;
            if nearest.blocker.is_some() {
                return nearest;
            }
        }
        Shadow::blocked(hit.object, medium)
    }

    /// Goes from surface to surface. Without a sampler it only looks for the blocker.
    fn walk_shadow(
        &mut self,
        mut ray: Ray,
        mut medium: Option<MediumId>,
        target: Option<DVec3>,
        mut sampler: Option<&mut Sampler>,
    ) -> Shadow {
        let mut transmittance = Rgb::ONE;
        for _ in 0..STEP_LIMIT {
            let (aimed, distance) = aim(ray, target);
            let hit = self.hooks.nearest(&mut self.tracer, &aimed, distance);
            let surface = hit.map(|hit| self.scene.geometry.surface(&hit));
            if let Some(surface) = &surface {
                let share =
                    self.scene.material(surface.object).hole_share(surface, -aimed.direction);
                if share == 0.0 {
                    return Shadow::blocked(surface.object.0, medium);
                }
                transmittance *= share;
            }
            if let Some(sampler) = &mut sampler {
                transmittance *=
                    self.through(medium, &aimed, hit.map_or(distance, |hit| hit.t), sampler);
            }
            let Some(surface) = surface else {
                return Shadow { blocker: None, transmittance, medium };
            };
            medium = self.hooks.medium(self.scene, &surface, [aimed.direction; 2], medium);
            ray = surface.leave(aimed.direction);
            // A boundary flush with the light can put the new origin past the target.
            if target.is_some_and(|target| {
                (target - ray.origin).dot(surface.normal) * ray.direction.dot(surface.normal) <= 0.0
            }) {
                return Shadow { blocker: None, transmittance, medium };
            }
        }
        Shadow { blocker: None, transmittance: Rgb::ZERO, medium }
    }

    #[inline]
    fn through(
        &self,
        medium: Option<MediumId>,
        ray: &Ray,
        distance: f64,
        sampler: &mut Sampler,
    ) -> Rgb {
        medium.map_or(Rgb::ONE, |id| self.scene.medium(id).transmittance(ray, distance, sampler))
    }
}

/// The ray from the same origin straight to the target, and its length.
#[inline(always)]
fn aim(ray: Ray, target: Option<DVec3>) -> (Ray, f64) {
    let Some(target) = target else { return (ray, f64::INFINITY) };
    let (direction, distance) = (target - ray.origin).normalize_and_length();
    (Ray { direction, ..ray }, distance)
}
