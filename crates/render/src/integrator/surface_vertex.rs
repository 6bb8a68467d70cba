//! A scatter on a surface, by its BSDF or by the guide.

use glam::DVec3;
use pathscope_events::Lobe;

use super::hooks::Hooks;
use super::vertex::Vertex;
use crate::fault::FaultSwitch;
use crate::geometry::{Ray, SurfacePoint};
use crate::guide::Histogram;
use crate::light::LightSampleContext;
use crate::material::{Bsdf, BsdfSample, LobeEval};
use crate::nesting::Surroundings;
use crate::sampling::choose;
use crate::scene::Scene;

pub(super) struct SurfaceVertex<'a, F> {
    pub scene: &'a Scene,
    pub surface: &'a SurfacePoint<'a>,
    pub bsdf: &'a Bsdf<'a>,
    /// It takes over a share of the diffuse lobe's directions.
    pub guide: Option<&'a Histogram>,
    /// The direction in which the path arrived.
    pub travel: DVec3,
    pub hooks: Hooks<F>,
}

impl<F> SurfaceVertex<'_, F> {
    /// What the guide makes of the diffuse lobe's own density.
    #[inline(always)]
    fn guided(&self, pdf: f64, to_light: DVec3) -> f64 {
        match self.guide {
            Some(guide) if pdf > 0.0 => {
                pdf * Histogram::guide_ratio(
                    guide.density(to_light),
                    to_light.dot(self.bsdf.normal()),
                )
            }
            _ => pdf,
        }
    }
}

impl<F: FaultSwitch> Vertex for SurfaceVertex<'_, F> {
    #[inline(always)]
    fn light_context(&self) -> LightSampleContext {
        LightSampleContext { position: self.surface.position, normal: self.bsdf.lit_side() }
    }

    fn axis(&self) -> DVec3 {
        self.bsdf.normal()
    }

    #[inline(always)]
    fn is_specular(&self) -> bool {
        self.bsdf.is_specular()
    }

    #[inline(always)]
    fn chooses_lobe(&self) -> bool {
        self.bsdf.chooses_lobe()
    }

    #[inline(always)]
    fn is_through(&self, direction: DVec3) -> bool {
        self.bsdf.is_through(direction)
    }

    #[inline(always)]
    fn evaluate(&self, to_light: DVec3) -> [(Lobe, LobeEval); 2] {
        let mut lobes = self.bsdf.evaluate(to_light, self.hooks.0);
        lobes.diffuse.pdf = self.guided(lobes.diffuse.pdf, to_light);
        [(Lobe::Diffuse, lobes.diffuse), (Lobe::Glossy, lobes.glossy)]
    }

    #[inline(always)]
    fn pdf(&self, lobe: Lobe, to_light: DVec3) -> f64 {
        let pdf = match lobe {
            Lobe::Diffuse if !self.is_through(to_light) => {
                self.bsdf.evaluate_diffuse(to_light).unwrap_or_default().pdf
            }
            _ => self.bsdf.evaluate(to_light, self.hooks.0).of(lobe).pdf,
        };
        if lobe == Lobe::Diffuse { self.guided(pdf, to_light) } else { pdf }
    }

    #[inline(always)]
    fn sample(&self, random: DVec3) -> Option<BsdfSample> {
        let (bsdf, mut pair) = (self.bsdf, random.truncate());
        let Some(guide) = self.guide.filter(|_| choose(bsdf.diffuse_chance(), &mut pair.x)) else {
            return bsdf.sample(random, self.hooks.0);
        };
        let (direction, density) = guide.sample(pair, |pair| bsdf.cosine_direction(pair));
        let LobeEval { value, pdf, .. } = bsdf.evaluate_diffuse(direction)?;
        let guide_ratio = Histogram::guide_ratio(density, direction.dot(bsdf.normal()));
        Some(BsdfSample {
            guide_ratio,
            ..BsdfSample::new(Lobe::Diffuse, direction, LobeEval::new(value, pdf * guide_ratio))?
        })
    }

    #[inline(always)]
    fn spawn_ray(&self, direction: DVec3, arrived_in: Surroundings) -> (Ray, Surroundings) {
        let Self { scene, surface, travel, hooks, .. } = *self;
        (
            surface.spawn_ray(direction),
            hooks.surroundings(scene, surface, [travel, direction], arrived_in),
        )
    }
}
