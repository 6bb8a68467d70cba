//! The two kinds of place where a path scatters, behind one interface. Directions are in the world.

use glam::DVec3;
use pathscope_events::{Lobe, MediumId, Rgb};

use super::Hooks;
use crate::fault::Faults;
use crate::geometry::{Ray, Surface};
use crate::guide::Histogram;
use crate::light::Receiver;
use crate::material::Shading;
use crate::sampling::choose;
use crate::{Medium, Response, Sampled, Scene};

pub(super) trait Vertex {
    /// What light sampling needs to know of it.
    fn receiver(&self) -> Receiver;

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

    /// The density of one kind of lobe, for observers to hold a sample to.
    fn pdf(&self, lobe: Lobe, to_light: DVec3) -> f64;

    fn sample(&self, random: DVec3) -> Option<Sampled>;

    /// A ray from here, and the medium that it is in.
    fn leave(&self, direction: DVec3, arrived_in: Option<MediumId>) -> (Ray, Option<MediumId>);
}

pub(super) struct OnSurface<'a, F> {
    pub scene: &'a Scene,
    pub surface: &'a Surface<'a>,
    pub shading: &'a Shading<'a>,
    /// It takes over a share of the diffuse lobe's directions.
    pub guide: Option<&'a Histogram>,
    /// The direction in which the path arrived.
    pub travel: DVec3,
    pub hooks: Hooks<F>,
}

impl<F> OnSurface<'_, F> {
    /// What the guide makes of the diffuse lobe's own density.
    #[inline(always)]
    fn guided(&self, pdf: f64, to_light: DVec3) -> f64 {
        match self.guide {
            Some(guide) if pdf > 0.0 => {
                pdf * Histogram::favour(
                    guide.density(to_light),
                    to_light.dot(self.shading.normal()),
                )
            }
            _ => pdf,
        }
    }
}

impl<F: Faults> Vertex for OnSurface<'_, F> {
    #[inline(always)]
    fn receiver(&self) -> Receiver {
        Receiver { position: self.surface.position, normal: self.shading.lit_side() }
    }

    fn axis(&self) -> DVec3 {
        self.shading.normal()
    }

    #[inline(always)]
    fn is_specular(&self) -> bool {
        self.shading.is_specular()
    }

    #[inline(always)]
    fn chooses_lobe(&self) -> bool {
        self.shading.chooses_lobe()
    }

    #[inline(always)]
    fn is_through(&self, direction: DVec3) -> bool {
        self.shading.is_through(direction)
    }

    #[inline(always)]
    fn evaluate(&self, to_light: DVec3) -> [(Lobe, Response); 2] {
        let mut lobes = self.shading.evaluate(to_light);
        lobes.diffuse.pdf = self.guided(lobes.diffuse.pdf, to_light);
        [(Lobe::Diffuse, lobes.diffuse), (Lobe::Glossy, lobes.glossy)]
    }

    #[inline(always)]
    fn pdf(&self, lobe: Lobe, to_light: DVec3) -> f64 {
        let pdf = match lobe {
            Lobe::Diffuse if !self.is_through(to_light) => {
                self.shading.evaluate_diffuse(to_light).unwrap_or_default().pdf
            }
            _ => self.shading.evaluate(to_light).of(lobe).pdf,
        };
        if lobe == Lobe::Diffuse { self.guided(pdf, to_light) } else { pdf }
    }

    #[inline(always)]
    fn sample(&self, random: DVec3) -> Option<Sampled> {
        let (shading, mut pair) = (self.shading, random.truncate());
        let Some(guide) = self.guide.filter(|_| choose(shading.diffuse_chance(), &mut pair.x))
        else {
            return shading.sample(random);
        };
        let (direction, density) = guide.sample(pair, |pair| shading.cosine_direction(pair));
        let Response { value, pdf, .. } = shading.evaluate_diffuse(direction)?;
        let favour = Histogram::favour(density, direction.dot(shading.normal()));
        Some(Sampled {
            favour,
            ..Sampled::new(Lobe::Diffuse, direction, Response::new(value, pdf * favour))?
        })
    }

    #[inline(always)]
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
    fn receiver(&self) -> Receiver {
        Receiver::at(self.position)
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

    fn pdf(&self, _: Lobe, to_light: DVec3) -> f64 {
        self.medium.phase(self.travel.dot(to_light))
    }

    fn sample(&self, random: DVec3) -> Option<Sampled> {
        let (direction, pdf) = self.medium.sample_phase(self.travel, random.truncate());
        Some(Sampled {
            direction,
            lobe: Lobe::Medium,
            weight: self.albedo,
            pdf,
            eta: 1.0,
            favour: 1.0,
        })
    }

    fn leave(&self, direction: DVec3, arrived_in: Option<MediumId>) -> (Ray, Option<MediumId>) {
        (Ray { origin: self.position, direction }, arrived_in)
    }
}
