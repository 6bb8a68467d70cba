//! The two kinds of place where a path scatters, behind one interface. Directions are in the world.

use glam::DVec3;
use pathscope_events::Lobe;

use crate::geometry::Ray;
use crate::light::LightSampleContext;
use crate::material::{BsdfSample, LobeEval};
use crate::nesting::Surroundings;

pub(super) trait Vertex {
    /// What light sampling needs to know of it.
    fn light_context(&self) -> LightSampleContext;

    /// The direction around which scattering is sampled.
    fn axis(&self) -> DVec3;

    /// Whether sampling a light is useless here.
    fn is_specular(&self) -> bool;

    /// Whether [`Self::sample`] reads the third of its numbers.
    fn chooses_lobe(&self) -> bool;

    /// Whether a direction goes through a surface.
    fn is_through(&self, direction: DVec3) -> bool;

    /// The value and density of each kind of lobe.
    fn evaluate(&self, to_light: DVec3) -> [(Lobe, LobeEval); 2];

    /// The density of one kind of lobe, for observers to hold a sample to.
    fn pdf(&self, lobe: Lobe, to_light: DVec3) -> f64;

    fn sample(&self, random: DVec3) -> Option<BsdfSample>;

    /// A ray from here, and what it runs through.
    fn spawn_ray(&self, direction: DVec3, arrived_in: Surroundings) -> (Ray, Surroundings);
}
