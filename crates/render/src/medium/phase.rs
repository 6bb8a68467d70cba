//! The phase functions at the collisions of several paths, one in each lane.
//!
//! The built-in one is Henyey and Greenstein's. A cosine is between a path's old and new directions,
//! so a positive `g` scatters forwards.

use glam::{DVec2, DVec3};

use super::custom::CustomMedium;
use super::definition::{Kind, Medium};
use crate::lanes::{Basis, Float, Lanes, MOST_LANES, Mask, Scalar, Vec3};
use crate::sampling::warp::{self, SPHERE_PDF};

#[derive(Default)]
pub(crate) struct Phases<'a, L: Lanes> {
    g: Float<L>,
    /// A user's media run lane by lane.
    is_custom: Mask<L>,
    customs: [Option<&'a dyn CustomMedium>; MOST_LANES],
}

impl<'a, L: Lanes> Phases<'a, L> {
    #[inline(always)]
    pub fn load(&mut self, lane: usize, medium: &'a Medium) {
        self.g.set(lane, medium.g);
        self.customs[lane] =
            if let Kind::Custom(custom) = &medium.kind { Some(&**custom) } else { None };
        self.is_custom.set(lane, self.customs[lane].is_some());
    }

    /// The phase function, which is also the solid-angle density of [`Self::sample`].
    #[inline(always)]
    pub fn value(&self, active: Mask<L>, cos: Float<L>) -> Float<L> {
        let g = self.g;
        let base = 1.0 + g * g - 2.0 * g * cos;
        let mut value = SPHERE_PDF * (1.0 - g * g) / (base * base.sqrt());
        for lane in active & self.is_custom {
            value.set(lane, self.customs[lane].map_or(0.0, |it| it.phase(cos.get(lane))));
        }
        value
    }

    /// A new direction, and its density.
    #[inline(always)]
    pub fn sample(
        &self,
        active: Mask<L>,
        travel: Vec3<L>,
        [x, y]: [Float<L>; 2],
    ) -> (Vec3<L>, Float<L>) {
        // The usual inverse, rearranged so that it does not divide by `g`.
        let (g, s) = (self.g, 2.0 * x - 1.0);
        let numerator = s * (1.0 + g * g) + 0.5 * g * (s * s + 3.0 + g * g * (s * s - 1.0));
        let mut cos = (numerator / (1.0 + g * s).square()).clamp(-1.0, 1.0);
        for lane in active & self.is_custom {
            cos.set(lane, self.customs[lane].map_or(0.0, |it| it.sample_phase(x.get(lane))));
        }
        // Normalising keeps rounding from adding up over thousands of collisions.
        (Basis::around(travel).world(warp::around_z(cos, y)).normalize(), self.value(active, cos))
    }
}

impl Medium {
    fn phases(&self) -> Phases<'_, Scalar> {
        let mut phases = Phases::default();
        phases.load(0, self);
        phases
    }

    /// The phase function for one cosine.
    pub(crate) fn phase(&self, cos: f64) -> f64 {
        self.phases().value(Mask::ALL, cos.into()).get(0)
    }

    /// One new direction, and its density.
    pub(crate) fn sample_phase(&self, travel: DVec3, random: DVec2) -> (DVec3, f64) {
        let (direction, pdf) =
            self.phases().sample(Mask::ALL, travel.into(), random.to_array().map(Float::from));
        (direction.get(0), pdf.get(0))
    }
}
