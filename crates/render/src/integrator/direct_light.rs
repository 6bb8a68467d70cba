//! The two ways in which light reaches a path: it runs into a source, or it samples one.

use pathscope_events::{Contribution, LightId, Rgb, Via};

use super::events;
use super::mis::{MisPdfs, MisWeights};
use super::path_state::PathState;
use super::sink::Sink;
use super::vertex::Vertex;
use super::worker::Integrator;
use crate::fault::FaultSwitch;
use crate::geometry::SurfacePoint;
use crate::sampling::Decision;
use crate::settings::Strategy;
use crate::step_limit::StepLimit;

impl<S: Sink, F: FaultSwitch> Integrator<'_, S, F> {
    #[inline(always)]
    pub(super) fn add_emission(&mut self, path: &mut PathState, surface: &SurfacePoint<'_>) {
        let lights = &self.scene.lights;
        let Some(lamp) = lights.area_light(surface.object) else { return };
        let direction = path.ray.direction;
        let light_pdf = path.previous_scatter.map_or(0.0, |previous| {
            lights.area_light_pdf(lamp, surface, previous.context.position, direction, self.hooks.0)
        });
        self.add_found_light(
            path,
            lamp.light,
            Via::Hit,
            lamp.emission.towards(surface, -direction),
            light_pdf,
        );
    }

    #[inline(always)]
    pub(super) fn add_infinite_lights(&mut self, path: &mut PathState) {
        let normal = path.previous_scatter.and_then(|previous| previous.context.normal);
        for (light, radiance, light_pdf) in
            self.scene.lights.escaped_radiance(path.ray.direction, normal)
        {
            self.add_found_light(path, light, Via::Environment, radiance, light_pdf);
        }
    }

    /// Adds light that the path ran into.
    #[inline(always)]
    fn add_found_light(
        &mut self,
        path: &mut PathState,
        light: LightId,
        via: Via,
        emitted: Rgb,
        light_pdf: f64,
    ) {
        let pdfs =
            path.previous_scatter.map(|previous| MisPdfs { bsdf: previous.pdf, light: light_pdf });
        let weights = pdfs.map_or(MisWeights::BSDF_ONLY, |pdfs| self.mis_weights(pdfs));
        let radiance = path.throughput * emitted * weights.bsdf;
        if radiance != Rgb::ZERO {
            path.radiance += radiance;
            self.sink.publish(|| events::contribution(radiance, light, via, weights, pdfs));
        }
    }

    /// Next event estimation. Each kind of lobe is weighed against the light on its own.
    #[inline(always)]
    pub(super) fn sample_light(
        &mut self,
        path: &mut PathState,
        vertex: &impl Vertex,
    ) -> Result<(), StepLimit> {
        if vertex.is_specular() || self.settings.strategy == Strategy::Bsdf {
            return Ok(());
        }
        let (scene, random) = (self.scene, path.sampler.fine_pair(Decision::Light));
        let Some(incoming) =
            scene.lights.sample(&scene.geometry, vertex.light_context(), random, self.hooks.0)
        else {
            return Ok(());
        };
        let lobes = vertex.evaluate(incoming.direction);
        if lobes.iter().all(|(_, eval)| eval.value == Rgb::ZERO) {
            return Ok(());
        }
        let (ray, around) = vertex.spawn_ray(incoming.direction, path.surroundings);
        let shadow = self.trace_shadow(ray, around, incoming.target, &mut path.sampler)?;
        self.sink.publish(|| events::light_sample(&incoming, &lobes, &shadow));
        if shadow.blocker.is_some() {
            return Ok(());
        }
        let arriving =
            path.throughput * shadow.transmittance * incoming.radiance * (1.0 / incoming.pdf);
        for (lobe, eval) in lobes.into_iter().filter(|(_, r)| r.value * arriving != Rgb::ZERO) {
            let pdfs =
                (!incoming.is_delta).then_some(MisPdfs { bsdf: eval.pdf, light: incoming.pdf });
            let weights = pdfs.map_or(MisWeights::LIGHT_ONLY, |pdfs| self.mis_weights(pdfs));
            let radiance = arriving * eval.value * weights.light;
            path.radiance += radiance;
            self.sink.publish(|| -> Contribution {
                events::contribution(radiance, incoming.light, Via::LightSample, weights, pdfs)
                    .lobe(lobe)
                    .refracted(vertex.is_through(incoming.direction))
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn mis_weights(&self, pdfs: MisPdfs) -> MisWeights {
        match self.settings.strategy {
            Strategy::Mis => self.hooks.mis_weights(MisWeights::power_heuristic(pdfs)),
            Strategy::Bsdf => MisWeights::BSDF_ONLY,
            Strategy::Light => MisWeights::LIGHT_ONLY,
        }
    }
}
