//! A scatter in a medium, by its phase function.

use glam::DVec3;
use pathscope_events::{Lobe, Rgb};

use super::vertex::Vertex;
use crate::geometry::Ray;
use crate::light::LightSampleContext;
use crate::material::{BsdfSample, LobeEval};
use crate::medium::Medium;
use crate::nesting::Surroundings;

pub(super) struct MediumVertex<'a> {
    pub medium: &'a Medium,
    pub position: DVec3,
    /// The direction in which the path arrived.
    pub travel: DVec3,
    pub albedo: Rgb,
}

impl Vertex for MediumVertex<'_> {
    fn light_context(&self) -> LightSampleContext {
        LightSampleContext::at(self.position)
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

    fn evaluate(&self, to_light: DVec3) -> [(Lobe, LobeEval); 2] {
        let phase = self.medium.phase(self.travel.dot(to_light));
        [
            (Lobe::Medium, LobeEval::new(self.albedo * phase, phase)),
            (Lobe::Glossy, LobeEval::default()),
        ]
    }

    fn pdf(&self, _: Lobe, to_light: DVec3) -> f64 {
        self.medium.phase(self.travel.dot(to_light))
    }

    fn sample(&self, random: DVec3) -> Option<BsdfSample> {
        let (direction, pdf) = self.medium.sample_phase(self.travel, random.truncate());
        Some(BsdfSample {
            direction,
            lobe: Lobe::Medium,
            weight: self.albedo,
            pdf,
            eta: 1.0,
            guide_ratio: 1.0,
        })
    }

    fn spawn_ray(&self, direction: DVec3, arrived_in: Surroundings) -> (Ray, Surroundings) {
        (Ray { origin: self.position, direction }, arrived_in)
    }
}
