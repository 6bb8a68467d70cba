//! The two kinds of place where a path scatters, behind one interface. Directions are in the world.

use glam::DVec3;
use pathscope_events::{Lobe, MediumId, Rgb};

use super::Hooks;
use crate::fault::Faults;
use crate::geometry::{Ray, Surface};
use crate::material::Shading;
use crate::{Medium, Response, Sampled, Scene};

pub(super) trait Vertex {
    fn position(&self) -> DVec3;

    /// The direction around which scattering is sampled.
    fn axis(&self) -> DVec3;

    /// Whether sampling a light is useless here.
    fn is_specular(&self) -> bool;

    /// Whether [`Self::sample`] reads the third of its numbers.
    fn chooses_lobe(&self) -> bool;

    /// Whether a direction goes through a surface.
    fn is_through(&self, direction: DVec3) -> bool;

    /// The response of each kind of lobe.
    fn evaluate(&self, to_light: DVec3) -> [(Lobe, Response); 2];

    fn sample(&self, random: DVec3) -> Option<Sampled>;

    /// A ray from here, and the medium that it is in.
    fn leave(&self, direction: DVec3, arrived_in: Option<MediumId>) -> (Ray, Option<MediumId>);
}

pub(super) struct OnSurface<'a, F> {
    pub scene: &'a Scene,
    pub surface: &'a Surface<'a>,
    pub shading: &'a Shading<'a>,
    /// The direction in which the path arrived.
    pub travel: DVec3,
    pub hooks: Hooks<F>,
}

impl<F: Faults> Vertex for OnSurface<'_, F> {
    #[inline]
    fn position(&self) -> DVec3 {
        self.surface.position
    }

    fn axis(&self) -> DVec3 {
        self.shading.normal()
    }

    #[inline]
    fn is_specular(&self) -> bool {
        self.shading.is_specular()
    }

    #[inline]
    fn chooses_lobe(&self) -> bool {
        self.shading.chooses_lobe()
    }

    #[inline]
    fn is_through(&self, direction: DVec3) -> bool {
        self.shading.is_through(direction)
    }

    #[inline(always)]
    fn evaluate(&self, to_light: DVec3) -> [(Lobe, Response); 2] {
        let lobes = self.shading.evaluate(to_light);
        [(Lobe::Diffuse, lobes.diffuse), (Lobe::Glossy, lobes.glossy)]
    }

    #[inline(always)]
    fn sample(&self, random: DVec3) -> Option<Sampled> {
        self.shading.sample(random)
    }

    #[inline]
    fn leave(&self, direction: DVec3, arrived_in: Option<MediumId>) -> (Ray, Option<MediumId>) {
        let Self { scene, surface, travel, hooks, .. } = *self;
        (surface.leave(direction), hooks.medium(scene, surface, [travel, direction], arrived_in))
    }
}

pub(super) struct InMedium<'a> {
    pub medium: &'a Medium,
    pub position: DVec3,
    /// The direction in which the path arrived.
    pub travel: DVec3,
    pub albedo: Rgb,
}

impl Vertex for InMedium<'_> {
    fn position(&self) -> DVec3 {
        self.position
    }

    fn axis(&self) -> DVec3 {
        self.travel
    }

    fn is_specular(&self) -> bool {
        false
    }

    fn chooses_lobe(&self) -> bool {
        false
    }

    fn is_through(&self, _: DVec3) -> bool {
        false
    }

    fn evaluate(&self, to_light: DVec3) -> [(Lobe, Response); 2] {
        let phase = self.medium.phase(self.travel.dot(to_light));
        [
            (Lobe::Medium, Response::new(self.albedo * phase, phase)),
            (Lobe::Glossy, Response::default()),
        ]
    }

    fn sample(&self, random: DVec3) -> Option<Sampled> {
        let (direction, pdf) = self.medium.sample_phase(self.travel, random.truncate());
        Some(Sampled { direction, lobe: Lobe::Medium, weight: self.albedo, pdf, eta: 1.0 })
    }

    fn leave(&self, direction: DVec3, arrived_in: Option<MediumId>) -> (Ray, Option<MediumId>) {
        (Ray { origin: self.position, direction }, arrived_in)
    }
}
