//! Roughly how much light a group of sources can give a point. It is zero only if they give none.
//!
//! Source: Conty Estevez and Kulla 2018.

use glam::DVec3;
use pathscope_events::Rgb;

use super::sample::Receiver;
use crate::lanes::{Float, Lanes, Scalar, Vec3};

/// Nothing is taken to be narrower than this sine, so that rounding never rules out a source.
const NARROWEST: f64 = 1e-3;

pub(super) fn scalar_power(color: Rgb) -> f64 {
    color.abs().element_sum()
}

/// Lamps within a sphere.
#[derive(Clone, Copy, Default)]
pub(super) struct Glow<L: Lanes> {
    pub center: Vec3<L>,
    pub radius: Float<L>,
    /// The largest radiant intensity of each, summed.
    pub intensity: Float<L>,
    /// Each lights no more than the hemisphere around a normal that is within an angle of this axis.
    pub axis: Vec3<L>,
    /// The cosine and the sine of that angle.
    pub spread: [Float<L>; 2],
}

impl<L: Lanes> Glow<L> {
    #[inline(always)]
    pub fn splat(one: &Glow<Scalar>) -> Self {
        Self {
            center: one.center.get(0).into(),
            radius: one.radius.get(0).into(),
            intensity: one.intensity.get(0).into(),
            axis: one.axis.get(0).into(),
            spread: [one.spread[0].get(0).into(), one.spread[1].get(0).into()],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, one: &Glow<Scalar>) {
        self.center.set(lane, one.center.get(0));
        self.radius.set(lane, one.radius.get(0));
        self.intensity.set(lane, one.intensity.get(0));
        self.axis.set(lane, one.axis.get(0));
        self.spread[0].set(lane, one.spread[0].get(0));
        self.spread[1].set(lane, one.spread[1].get(0));
    }

    #[inline(always)]
    pub fn importance(&self, at: &Receiver<L>) -> Float<L> {
        let offset = self.center - at.position;
        let per_distance = 1.0 / offset.length().max(self.radius).max(1e-100);
        let (direction, filled) =
            (offset * per_distance, (self.radius * per_distance).max(NARROWEST));
        // The cosine of the angle from the axis, less the spread.
        let cos = -direction.dot(self.axis);
        let beyond = cos * self.spread[0] + (1.0 - cos * cos).safe_sqrt() * self.spread[1];
        let (facing, scale) = (cos.lt(self.spread[0]).select(beyond, 1.0.into()), 0.25 / filled);
        let cosines = mean_cos(facing, filled, scale) * mean_cos(at.cos(direction), filled, scale);
        self.intensity * cosines * per_distance.square()
    }
}

/// Light from far away, within a cone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    /// It is zero for a cone that is wider than a hemisphere.
    axis: DVec3,
    sin: f64,
    scale: f64,
    /// The radiance times the solid angle.
    irradiance: f64,
}

impl Cone {
    /// The light comes from within an angle of a unit axis.
    pub fn new(axis: DVec3, angle: f64, irradiance: f64) -> Self {
        let (axis, sin) =
            if angle < 1.5 { (axis, libm::sin(angle).max(NARROWEST)) } else { (DVec3::ZERO, 1.0) };
        Self { axis, sin, scale: 0.25 / sin, irradiance }
    }

    pub fn everywhere(irradiance: f64) -> Self {
        Self::new(DVec3::ZERO, f64::INFINITY, irradiance)
    }

    #[inline(always)]
    pub fn importance<L: Lanes>(&self, at: &Receiver<L>) -> Float<L> {
        self.irradiance * mean_cos(at.cos(self.axis.into()), self.sin.into(), self.scale.into())
    }
}

/// The mean positive part of cosines that are spread evenly within `width` of `cos`. `scale` is a
/// quarter of the inverse of that width.
#[inline(always)]
fn mean_cos<L: Lanes>(cos: Float<L>, width: Float<L>, scale: Float<L>) -> Float<L> {
    cos.gt(width).select(cos, (cos + width).max(0.0).square() * scale)
}
