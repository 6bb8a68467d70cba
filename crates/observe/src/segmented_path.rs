//! A path sorted into its segments, which is how the built-in detectors read it.

use std::ops::Deref;

use pathscope_events::{
    Bounce, Boundary, CandidateHit, DVec3, Event, MediumHit, MediumId, ObjectId, Path, Reason, Rgb,
    Roulette, Scatter, SurfaceHit,
};

/// An event and its index in the path.
pub(crate) struct At<'a, T> {
    pub index: usize,
    event: &'a T,
}

impl<T> Clone for At<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for At<'_, T> {}

impl<T> Deref for At<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.event
    }
}

/// One segment, and what happened at its end. Whatever a renderer did not report is `None`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step<'a> {
    pub origin: Option<&'a DVec3>,
    pub direction: Option<&'a DVec3>,
    /// Whether the ray still comes straight from the camera.
    pub is_primary: bool,
    /// It is false after a scatter with no weight, where a path can do no more harm.
    pub carries_light: bool,
    pub bounce: Option<At<'a, Bounce>>,
    pub candidate: Option<&'a CandidateHit>,
    /// The index of the hit or the boundary, or else of the last event before where it would be.
    pub arrival: usize,
    pub surface: Option<&'a SurfaceHit>,
    pub boundary: Option<&'a Boundary>,
    pub collision: Option<&'a MediumHit>,
    /// The light samples and contributions, which follow the arrival.
    lighting: &'a [Event],
    pub scatter: Option<At<'a, Scatter>>,
    pub roulette: Option<At<'a, Roulette>>,
}

impl<'a> Step<'a> {
    pub fn has_arrived(&self) -> bool {
        self.surface.is_some() || self.boundary.is_some() || self.collision.is_some()
    }

    /// The object that was hit or crossed, and whether from the front.
    #[inline]
    pub fn contact(&self) -> Option<(ObjectId, bool)> {
        match (self.surface, self.boundary) {
            (Some(hit), _) => hit.object.zip(hit.front_face),
            (_, boundary) => boundary.and_then(|b| b.object.zip(b.front_face)),
        }
    }

    #[inline]
    pub fn object(&self) -> Option<ObjectId> {
        self.surface.map_or_else(|| self.boundary?.object, |hit| hit.object)
    }

    #[inline]
    pub fn position(&self) -> Option<&'a DVec3> {
        match (self.surface, self.boundary, self.collision) {
            (Some(hit), ..) => hit.position.as_ref(),
            (_, Some(boundary), _) => boundary.position.as_ref(),
            (.., collision) => collision?.position.as_ref(),
        }
    }

    #[inline]
    pub fn transmittance(&self) -> Option<Rgb> {
        match (self.surface, self.boundary, self.collision) {
            (Some(hit), ..) => hit.transmittance,
            (_, Some(boundary), _) => boundary.transmittance,
            (.., collision) => collision?.transmittance,
        }
    }

    /// The medium that the segment runs through. The inner `None` is vacuum.
    #[inline]
    pub fn medium(&self) -> Option<Option<MediumId>> {
        self.bounce.and_then(|bounce| bounce.medium).or_else(|| self.collision?.medium)
    }

    /// Whether the path went on to the other side of the surface.
    #[inline]
    pub fn crosses(&self) -> Option<bool> {
        if self.boundary.is_some() {
            return Some(true);
        }
        let (hit, scatter) = (self.surface?, self.scatter?);
        scatter.refracted.or_else(|| {
            let normal = hit.normal?;
            Some(self.direction?.dot(normal) * scatter.direction?.dot(normal) > 0.0)
        })
    }

    /// Whether a scatter that is no refraction left on the other side of its surface.
    #[inline]
    pub fn goes_below(&self) -> bool {
        let product = || {
            let (normal, scatter) =
                (self.surface?.normal?, self.scatter.filter(|it| it.refracted != Some(true))?);
            Some(self.direction?.dot(normal) * scatter.direction?.dot(normal))
        };
        product().is_some_and(|it| it > 0.0)
    }

    /// The light samples and contributions, each with its index.
    #[inline]
    pub fn lighting(&self) -> impl Iterator<Item = (usize, &'a Event)> + use<'a> {
        (self.arrival + 1..).zip(self.lighting)
    }

    /// The ray that leaves this step's end.
    fn successor(&self) -> Self {
        let direction = match self.scatter {
            Some(scatter) => scatter.event.direction.as_ref(),
            None => self.direction.filter(|_| self.boundary.is_some()),
        };
        let is_primary = self.is_primary && self.boundary.is_some();
        let is_spent = self.scatter.is_some_and(|scatter| scatter.weight == Some(Rgb::ZERO));
        let carries_light = self.carries_light && !is_spent;
        Self { origin: self.position(), direction, is_primary, carries_light, ..Self::default() }
    }
}

/// A path, with its events sorted into one step for each segment.
pub struct SegmentedPath<'a> {
    path: &'a Path<'a>,
    pub(crate) steps: Vec<Step<'a>>,
    /// How many samples it stands for in statistics. It is 0 for a path that a screen picked out.
    pub(crate) weight: u32,
}

impl<'a> Deref for SegmentedPath<'a> {
    type Target = Path<'a>;

    fn deref(&self) -> &Path<'a> {
        self.path
    }
}

/// The memory of a path's steps, kept from one path to the next.
#[derive(Default)]
pub(crate) struct StepBuffer(Vec<Step<'static>>);

impl<'a> SegmentedPath<'a> {
    pub(crate) fn new(path: &'a Path<'a>, buffer: StepBuffer) -> Self {
        let (events, mut steps): (_, Vec<Step<'a>>) = (path.events(), buffer.0);
        steps.push(Step { is_primary: true, carries_light: true, ..Step::default() });
        let mut step = &mut steps[0];
        for (index, event) in events.iter().enumerate() {
            // A renderer that reports no bounces starts a step with each arrival.
            let starts_step = match event {
                Event::Bounce(_) => step.bounce.is_some() || step.has_arrived(),
                Event::CandidateHit(_)
                | Event::SurfaceHit(_)
                | Event::Boundary(_)
                | Event::MediumHit(_) => step.has_arrived() || step.scatter.is_some(),
                Event::Scatter(_) => step.scatter.is_some(),
                Event::Terminal(end) => end.reason == Reason::NoHit && step.has_arrived(),
                _ => false,
            };
            if starts_step {
                let next = Step { arrival: index, ..step.successor() };
                steps.push(next);
                step = steps.last_mut().expect("one was just pushed");
            }
            match event {
                Event::New(new) => {
                    (step.origin, step.direction) = (new.origin.as_ref(), new.direction.as_ref());
                }
                Event::Bounce(event) => {
                    (step.arrival, step.bounce) = (index, Some(At { index, event }))
                }
                Event::CandidateHit(hit) => (step.arrival, step.candidate) = (index, Some(hit)),
                Event::SurfaceHit(hit) => (step.arrival, step.surface) = (index, Some(hit)),
                Event::Boundary(hit) => (step.arrival, step.boundary) = (index, Some(hit)),
                Event::MediumHit(hit) => (step.arrival, step.collision) = (index, Some(hit)),
                Event::LightSample(_) | Event::Contribution(_) => {
                    step.lighting = &events[step.arrival + 1..=index];
                }
                Event::Scatter(event) => step.scatter = Some(At { index, event }),
                Event::Roulette(event) => step.roulette = Some(At { index, event }),
                _ => {}
            }
        }
        Self { path, steps, weight: 1 }
    }

    /// Collecting in place keeps the allocation while the lifetime changes.
    pub(crate) fn into_buffer(mut self) -> StepBuffer {
        self.steps.clear();
        StepBuffer(self.steps.into_iter().map(|_| Step::default()).collect())
    }

    /// Its steps, or none if it has no weight.
    pub(crate) fn steps_in_statistics(&self) -> &[Step<'a>] {
        if self.weight > 0 { &self.steps } else { &[] }
    }

    /// The index of the last event.
    pub(crate) fn end(&self) -> usize {
        self.path.events().len() - 1
    }

    pub(crate) fn ended_by(&self, reason: Reason) -> bool {
        self.path.terminal().is_some_and(|end| end.reason == reason)
    }

    /// The last step, if it left the scene. A ray of NaN misses everything without going anywhere,
    /// and one that carries no light may go where it likes.
    pub(crate) fn escape(&self) -> Option<&Step<'a>> {
        let is_ray =
            |step: &&Step<'_>| step.carries_light && step.direction.is_none_or(|d| d.is_finite());
        self.steps.last().filter(|_| self.ended_by(Reason::NoHit)).filter(is_ray)
    }

    /// The sample's value.
    pub(crate) fn value_or_sum(&self) -> Rgb {
        self.path.terminal().and_then(|end| end.radiance).unwrap_or_else(|| self.path.radiance())
    }
}
