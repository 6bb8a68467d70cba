//! Shadow rays, which pass through invisible boundaries and cut-outs and are dimmed by media.

use glam::DVec3;
use pathscope_events::{MediumId, ObjectId, Rgb};

use super::events;
use super::hooks::Hooks;
use super::path_loop::Stages;
use super::paths::Paths;
use super::segment::Segment;
use crate::geometry::{BatchTracer, Ray};
use crate::lanes::{Color, Float, Lanes, Mask};
use crate::nesting::Surroundings;
use crate::sampling::Stream;
use crate::scene::Scene;
use crate::step_limit::{MOST_SEGMENTS, StepLimit};

/// How a shadow ray fared.
pub(crate) struct Outcome {
    pub blocker: Option<ObjectId>,
    pub transmittance: Rgb,
    /// The medium in which it ended.
    pub medium: Option<MediumId>,
}

impl Outcome {
    #[inline]
    fn blocked(object: u32, medium: Option<MediumId>) -> Self {
        Self { blocker: Some(ObjectId(object)), transmittance: Rgb::ZERO, medium }
    }
}

impl<L: Lanes> Stages<'_, L> {
    /// The lanes whose shadow rays arrived, and the share of the light that did.
    #[inline(always)]
    pub fn complete_shadows(
        &mut self,
        paths: &mut Paths<L>,
        segment: &mut Segment<L>,
    ) -> (Mask<L>, Color<L>) {
        let (scene, casts) = (self.scene, segment.incoming.is_valid);
        let (mut is_lit, mut transmittance) = (!self.tracer.has_hit(paths.row), Color::splat(1.0));
        paths.rays += casts.keep(Float::from(1.0));
        // Mostly there is nothing more to find out.
        let unsettled = match () {
            () if scene.has_surroundings() || self.sink.is_observed() => casts,
            () => casts & !is_lit & Mask::splat(scene.has_holes),
        };
        for lane in unsettled {
            let (row, target) = (paths.row + lane, segment.incoming.target(lane));
            let mut shadow =
                Shadow { scene, hooks: self.hooks, tracer: &mut self.tracer, row, target };
            let outcome = shadow.complete(segment.around_shadow[lane], &mut paths.streams[lane]);
            paths.rays.set(
                lane,
                paths.rays.get(lane) + std::mem::take(&mut shadow.tracer.single.rays) as f64,
            );
            is_lit.set(lane, outcome.as_ref().is_ok_and(|it| it.blocker.is_none()));
            let Ok(mut outcome) = outcome else {
                segment.is_truncated.set(lane, true);
                continue;
            };
            if self.sink.extras.nearest_blockers && outcome.blocker.is_some() {
                outcome = shadow.nearest_blocker(segment.around_shadow[lane]).unwrap_or(outcome);
            }
            transmittance.set(lane, outcome.transmittance);
            self.sink.publish(paths, Mask::only(lane), |_| {
                events::light_sample(segment, lane, &outcome)
            });
        }
        (casts & is_lit, transmittance)
    }
}

/// A shadow ray that has been traced in a batch, where any surface stopped it.
pub(crate) struct Shadow<'s, 'a> {
    scene: &'a Scene,
    hooks: Hooks,
    tracer: &'s mut BatchTracer<'a>,
    row: usize,
    /// Without one it runs to infinity.
    target: Option<DVec3>,
}

impl<'s, 'a> Shadow<'s, 'a> {
    pub fn new(
        scene: &'a Scene,
        tracer: &'s mut BatchTracer<'a>,
        row: usize,
        target: Option<DVec3>,
    ) -> Self {
        Self { scene, hooks: Hooks(None), tracer, row, target }
    }

    /// Takes media and see-through surfaces into account.
    #[inline]
    pub fn complete(
        &mut self,
        around: Surroundings,
        stream: &mut Stream,
    ) -> Result<Outcome, StepLimit> {
        let (rays, medium) = (&self.tracer.rays, around.medium);
        let Some(hit) = self.tracer.hit(self.row) else {
            let transmittance =
                self.medium_transmittance(medium, &rays.get(self.row), rays.far[self.row], stream)?;
            return Ok(Outcome { blocker: None, transmittance, medium });
        };
        let object = ObjectId(hit.object);
        if self.scene.material(object).flags().has_holes || self.scene.is_nested(object) {
            return self.trace_through_boundaries(around, Some(stream));
        }
        Ok(Outcome::blocked(hit.object, medium))
    }

    /// The rays that this takes are not counted, since only observers ask.
    fn nearest_blocker(&mut self, around: Surroundings) -> Option<Outcome> {
        let nearest = self.trace_through_boundaries(around, None);
        self.tracer.single.rays = 0;
        nearest.ok().filter(|nearest| nearest.blocker.is_some())
    }

    /// Goes from surface to surface. Without a stream it only looks for the blocker.
    fn trace_through_boundaries(
        &mut self,
        mut around: Surroundings,
        mut stream: Option<&mut Stream>,
    ) -> Result<Outcome, StepLimit> {
        let (mut ray, target) = (self.tracer.rays.get(self.row), self.target);
        let mut transmittance = Rgb::ONE;
        for _ in 0..MOST_SEGMENTS {
            let ((aimed, distance), medium) = (aim(ray, target), around.medium);
            let hit = self.hooks.closest_hit(&mut self.tracer.single, &aimed, distance);
            let surface = hit.map(|hit| self.scene.surface(&hit, &around));
            if let Some(surface) = &surface {
                let share = self
                    .scene
                    .material(surface.object)
                    .pass_through_share(surface, -aimed.direction);
                if share == Rgb::ZERO {
                    return Ok(Outcome::blocked(surface.object.0, medium));
                }
                transmittance *= share;
            }
            if let Some(stream) = &mut stream {
                transmittance *= self.medium_transmittance(
                    medium,
                    &aimed,
                    hit.map_or(distance, |hit| hit.t),
                    stream,
                )?;
            }
            let Some(surface) = surface else {
                return Ok(Outcome { blocker: None, transmittance, medium });
            };
            around = self.hooks.surroundings(self.scene, &surface, [aimed.direction; 2], around);
            ray = surface.spawn_ray(aimed.direction);
            // A boundary flush with the light can put the new origin past the target.
            if target.is_some_and(|target| {
                (target - ray.origin).dot(surface.normal) * ray.direction.dot(surface.normal) <= 0.0
            }) {
                return Ok(Outcome { blocker: None, transmittance, medium: around.medium });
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
        stream: &mut Stream,
    ) -> Result<Rgb, StepLimit> {
        medium.map_or(Ok(Rgb::ONE), |id| self.scene.medium(id).transmittance(ray, distance, stream))
    }
}

/// The ray from the same origin straight to the target, and its length.
#[inline(always)]
fn aim(ray: Ray, target: Option<DVec3>) -> (Ray, f64) {
    let Some(target) = target else { return (ray, f64::INFINITY) };
    let (direction, distance) = (target - ray.origin).normalize_and_length();
    (Ray { direction, ..ray }, distance)
}
