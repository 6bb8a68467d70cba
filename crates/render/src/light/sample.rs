//! What light sampling is asked, and what it answers.

use glam::DVec3;
use pathscope_events::{LightId, Rgb};

use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask, Scalar, Vec3, select_by_field};

/// A point that light is sampled for, in each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Receiver<L: Lanes> {
    pub position: Vec3<L>,
    /// The side that light must come from, in the lanes that are one-sided.
    pub normal: Vec3<L>,
    pub is_one_sided: Mask<L>,
    /// The lanes in which a [`Visibility`](super::Visibility) applies, and the row of each.
    pub is_known: Mask<L>,
    pub patches: [u16; MOST_LANES],
    /// The lanes that see so little of a constant sky that it is sampled by its tiles.
    pub is_enclosed: Mask<L>,
    /// The chance that a light is sampled at all. It is low where little has been seen to arrive.
    pub sampling_chance: Float<L>,
}

select_by_field!(Receiver: position, normal, is_one_sided, is_known, patches, is_enclosed, sampling_chance;);

impl Receiver<Scalar> {
    pub fn new(position: DVec3, normal: Option<DVec3>) -> Self {
        let (is_one_sided, normal) =
            (Mask::splat(normal.is_some()), normal.unwrap_or_default().into());
        Self {
            position: position.into(),
            normal,
            is_one_sided,
            sampling_chance: 1.0.into(),
            ..Self::default()
        }
    }
}

impl<L: Lanes> Receiver<L> {
    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Receiver<Scalar> {
        Receiver {
            position: self.position.get(lane).into(),
            normal: self.normal.get(lane).into(),
            is_one_sided: Mask::splat(self.is_one_sided.get(lane)),
            is_known: Mask::splat(self.is_known.get(lane)),
            sampling_chance: self.sampling_chance.get(lane).into(),
            patches: [self.patches[lane]; MOST_LANES],
            is_enclosed: Mask::splat(self.is_enclosed.get(lane)),
        }
    }

    /// The cosine at which light from a direction arrives, or 1 where any direction will do.
    #[inline(always)]
    pub fn cos(&self, direction: Vec3<L>) -> Float<L> {
        self.is_one_sided.select(self.normal.dot(direction), 1.0.into())
    }
}

/// Light that could reach each lane's point, if nothing is in the way.
#[derive(Clone, Copy)]
pub(crate) struct Incoming<L: Lanes> {
    pub is_valid: Mask<L>,
    /// Where no scattered ray can ever find the light.
    pub is_delta: Mask<L>,
    /// Where it is infinitely far, and there is no `target`.
    pub is_far: Mask<L>,
    pub lights: [LightId; MOST_LANES],
    /// The unit direction to the light.
    pub direction: Vec3<L>,
    /// Where a shadow ray should end.
    pub target: Vec3<L>,
    /// The radiance, or for a delta light the irradiance.
    pub radiance: Color<L>,
    /// The solid-angle density, or for a delta light the chance of choosing it.
    pub pdf: Float<L>,
}

impl<L: Lanes> Default for Incoming<L> {
    #[inline(always)]
    fn default() -> Self {
        let ([is_valid, is_delta, is_far], [direction, target, radiance]) =
            ([Mask::NONE; 3], [Vec3::default(); 3]);
        let (lights, pdf) = ([LightId(0); MOST_LANES], Float::default());
        Self { is_valid, is_delta, is_far, lights, direction, target, radiance, pdf }
    }
}

impl<L: Lanes> Incoming<L> {
    /// Fills one lane. A delta light has no density.
    #[inline(always)]
    pub(super) fn set(
        &mut self,
        lane: usize,
        light: LightId,
        direction: DVec3,
        radiance: Rgb,
        pdf: Option<f64>,
    ) {
        self.is_delta.set(lane, pdf.is_none());
        self.lights[lane] = light;
        self.direction.set(lane, direction);
        self.radiance.set(lane, radiance);
        self.pdf.set(lane, pdf.unwrap_or(1.0));
    }

    pub fn target(&self, lane: usize) -> Option<DVec3> {
        (!self.is_far.get(lane)).then(|| self.target.get(lane))
    }

    /// The ray from an origin straight to the light, and its length.
    #[inline(always)]
    pub fn aim(&self, origin: Vec3<L>) -> (Vec3<L>, Float<L>) {
        let offset = self.target - origin;
        let distance = offset.length();
        (
            self.is_far.select(self.direction, offset * (1.0 / distance)),
            self.is_far.select(f64::INFINITY.into(), distance),
        )
    }
}
