//! The places where some paths scatter, on surfaces and in media, behind one interface.
//! Directions are in the world.

use glam::DVec3;
use pathscope_events::Rgb;

use super::paths::Paths;
use crate::fault::Fault;
use crate::geometry::{SurfacePoint, Surfaces};
use crate::guide::{Guide, Steering};
use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask, Vec3};
use crate::light::Receiver;
use crate::material::{Bsdfs, LobeValue, LobeValues, Scattered};
use crate::medium::{Medium, Phases};

#[derive(Default)]
pub(super) struct Vertices<'a, L: Lanes> {
    pub is_shaded: Mask<L>,
    pub in_medium: Mask<L>,
    /// Through a boundary or a cut-out.
    pub passes: Mask<L>,
    pub on_lamp: Mask<L>,
    /// The direction in which the path arrived.
    pub travel: Vec3<L>,
    /// What light sampling needs to know.
    pub at: Receiver<L>,
    /// A medium's albedo, or the weight of passing.
    pub weight: Color<L>,
    /// The length of a segment that ends on a surface.
    pub distance: Float<L>,
    pub shapes: Surfaces<'a, L>,
    pub surfaces: [Option<SurfacePoint<'a>>; MOST_LANES],
    pub bsdfs: Bsdfs<'a, L>,
    phases: Phases<'a, L>,
    /// It takes over a share of the diffuse lobe's directions.
    steering: Steering<'a, L>,
}

impl<'a, L: Lanes> Vertices<'a, L> {
    pub fn new(fault: Option<Fault>) -> Self {
        let mut vertices = Self::default();
        vertices.bsdfs.fault = fault;
        vertices
    }

    #[inline(always)]
    pub fn clear(&mut self, travel: Vec3<L>) {
        [self.is_shaded, self.in_medium, self.passes, self.on_lamp] = [Mask::NONE; 4];
        self.travel = travel;
    }

    #[inline(always)]
    pub fn collide(&mut self, lane: usize, medium: &'a Medium, position: DVec3, albedo: Rgb) {
        self.in_medium.set(lane, true);
        self.at.position.set(lane, position);
        self.weight.set(lane, albedo);
        self.phases.load(lane, medium);
    }

    #[inline(always)]
    pub fn scatters(&self) -> Mask<L> {
        self.is_shaded | self.in_medium
    }

    /// Completes the receivers, and asks the guide what it knows of their places.
    #[inline(always)]
    pub fn locate(&mut self, active: Mask<L>, paths: &Paths<L>, guide: Option<&'a Guide>) {
        self.at.sampling_chance = 1.0.into();
        (self.at.normal, self.at.is_one_sided) =
            (*self.bsdfs.normal(), self.is_shaded & self.bsdfs.is_opaque);
        if let Some(guide) = guide {
            guide.locate(active & paths.is_guided, paths.previous.sampled_lights, &mut self.at);
            self.steering.locate(guide, active & paths.takes_guidance(), &self.at);
        }
    }

    /// The lanes in which sampling a light is useless.
    #[inline(always)]
    pub fn is_specular(&self) -> Mask<L> {
        self.is_shaded & self.bsdfs.is_specular()
    }

    /// The lanes in which [`Self::sample`] reads the third of its numbers.
    #[inline(always)]
    pub fn chooses_lobe(&self) -> Mask<L> {
        self.is_shaded & self.bsdfs.chooses_lobe()
    }

    /// Whether a direction goes through a surface.
    #[inline(always)]
    pub fn is_through(&self, direction: Vec3<L>) -> Mask<L> {
        self.is_shaded & self.bsdfs.is_through(direction)
    }

    /// The direction around which scattering is sampled.
    #[inline(always)]
    pub fn axis(&self) -> Vec3<L> {
        self.in_medium.select(self.travel, *self.bsdfs.normal())
    }

    /// The value and density of each kind of lobe. A phase function is the diffuse one.
    #[inline(always)]
    pub fn evaluate(&self, active: Mask<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let mut lobes = self.bsdfs.evaluate(active & self.is_shaded, to_light);
        if (active & self.steering.is_active).any() {
            lobes.diffuse.pdf *=
                self.steering.ratio(active & lobes.diffuse.pdf.gt(0.0), to_light, self.at.normal);
        }
        let in_medium = active & self.in_medium;
        if in_medium.any() {
            let pdf = self.phases.value(in_medium, self.travel.dot(to_light));
            lobes.diffuse =
                in_medium.select(LobeValue { value: self.weight * pdf, pdf }, lobes.diffuse);
        }
        lobes
    }

    /// The density of a sampled direction, evaluated anew, for observers to hold it to.
    #[inline(always)]
    pub fn pdf(&self, scattered: &Scattered<L>) -> Float<L> {
        let lobes = self.evaluate(scattered.is_valid & !scattered.is_specular, scattered.direction);
        scattered.is_diffuse.select(lobes.diffuse.pdf, lobes.glossy.pdf)
    }

    /// A direction, and how many times likelier the guide made it.
    #[inline(always)]
    pub fn sample(&self, active: Mask<L>, random: Vec3<L>) -> (Scattered<L>, Float<L>) {
        let mut scattered = self.bsdfs.sample(
            active & self.is_shaded,
            random,
            #[inline(always)]
            |diffuse, pair| self.steering.sample(diffuse, pair),
        );
        let (steered, mut ratio) =
            (scattered.is_valid & scattered.is_diffuse & self.steering.is_active, Float::from(1.0));
        if steered.any() {
            ratio = self.steering.ratio(steered, scattered.direction, self.at.normal);
            (scattered.pdf, scattered.weight) =
                (scattered.pdf * ratio, scattered.weight * (1.0 / ratio));
        }
        let in_medium = active & self.in_medium;
        if in_medium.any() {
            let (direction, pdf) = self.phases.sample(in_medium, self.travel, [random.x, random.y]);
            let (is_valid, is_diffuse, is_specular, eta) =
                (Mask::ALL, Mask::ALL, Mask::NONE, 1.0.into());
            let collided = Scattered {
                is_valid,
                is_diffuse,
                is_specular,
                direction,
                weight: self.weight,
                pdf,
                eta,
            };
            scattered = in_medium.select(collided, scattered);
        }
        (scattered, ratio)
    }

    /// The nearest point that is surely on the side that a direction points to. A ray from there
    /// cannot hit the surface that it leaves, and so needs no minimum distance.
    #[inline(always)]
    pub fn offset_origin(&self, direction: Vec3<L>) -> Vec3<L> {
        let offset =
            self.shapes.normal * self.shapes.error.times_sign(direction.dot(self.shapes.normal));
        self.in_medium.select(self.at.position, self.at.position + offset)
    }
}
