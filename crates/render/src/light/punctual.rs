//! Lights at a single point.

use glam::{DAffine3, DVec3};
use pathscope_events::Rgb;

use crate::math::square;

/// The cone of a spot light.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The axis of the cone.
    pub direction: DVec3,
    /// The angle from the axis at which the light starts to fade, in degrees.
    pub inner_angle: f64,
    /// The angle from the axis at which it is gone, in degrees.
    pub outer_angle: f64,
    /// How it fades.
    pub falloff: Falloff,
}

impl Beam {
    /// Those of its inner and outer angles.
    pub(super) fn cosines(&self) -> [f64; 2] {
        [self.inner_angle, self.outer_angle].map(|angle| libm::cos(angle.to_radians()))
    }

    /// The share of the light that it lets through in a direction. That and its axis are unit vectors.
    pub(super) fn share(&self, direction: DVec3, [inner, outer]: [f64; 2]) -> f64 {
        let cos = direction.dot(self.direction);
        let share = (cos - outer) / (inner - outer);
        match self.falloff {
            _ if cos <= outer => 0.0,
            _ if cos >= inner => 1.0,
            Falloff::Linear => {
                (self.outer_angle - libm::acos(cos).to_degrees())
                    / (self.outer_angle - self.inner_angle)
            }
            Falloff::Smooth => square(share) * (3.0 - 2.0 * share),
            Falloff::Quadratic => square(share),
        }
    }
}

/// How a spot light fades between its two angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Falloff {
    /// Linearly in the angle, as in Mitsuba.
    Linear,
    /// By a smoothstep in the cosine, as in pbrt.
    Smooth,
    /// By a square in the cosine, as in glTF.
    Quadratic,
}

#[derive(Clone, Debug)]
pub(super) struct PunctualLight {
    pub position: DVec3,
    pub intensity: Rgb,
    /// With the cosines of its inner and outer angles.
    beam: Option<(Beam, [f64; 2])>,
}

impl PunctualLight {
    pub fn new(position: DVec3, intensity: Rgb, beam: Option<Beam>) -> Self {
        let beam = beam.map(|beam| {
            (Beam { direction: beam.direction.normalize_or(DVec3::NEG_Y), ..beam }, beam.cosines())
        });
        Self { position, intensity, beam }
    }

    pub fn beam(&self) -> Option<Beam> {
        self.beam.map(|(beam, _)| beam)
    }

    pub fn transformed(&self, transform: DAffine3) -> Self {
        let turn = |(beam, _): (Beam, _)| Beam {
            direction: transform.transform_vector3(beam.direction),
            ..beam
        };
        let stretch = libm::cbrt(transform.matrix3.determinant());
        Self::new(
            transform.transform_point3(self.position),
            self.intensity * square(stretch),
            self.beam.map(turn),
        )
    }

    /// The intensity sent in a unit direction.
    pub fn towards(&self, direction: DVec3) -> Rgb {
        self.beam.map_or(self.intensity, |(beam, cosines)| {
            self.intensity * beam.share(direction, cosines)
        })
    }

    /// The axis of the directions that it lights, and the cosine of their widest angle from it.
    pub fn cone(&self) -> (DVec3, f64) {
        self.beam.map_or((DVec3::Z, -1.0), |(beam, [_, outer])| (beam.direction, outer))
    }
}
