//! The two ways in which light reaches a path: it runs into a source, or it samples one.

use pathscope_events::{Contribution, LightId, Rgb, Via};

use super::{Integrator, Sink, Vertex, Walk, describe};
use crate::Strategy;
use crate::fault::Faults;
use crate::geometry::Surface;
use crate::math::square;
use crate::sampling::Decision;

impl<S: Sink, F: Faults> Integrator<'_, S, F> {
    #[inline(always)]
    pub(super) fn add_emission(&mut self, path: &mut Walk, surface: &Surface<'_>) {
        let lights = &self.scene.lights;
        let Some(lamp) = lights.lamp(surface.object) else { return };
        let direction = path.ray.direction;
        let light_pdf = path
            .rival
            .map_or(0.0, |(from, _)| lights.lamp_pdf(lamp, surface, from.position, direction));
        self.add_found(
            path,
            lamp.light,
            Via::Hit,
            lamp.emission.towards(surface, -direction),
            light_pdf,
        );
    }

    #[inline(always)]
    pub(super) fn add_distant_light(&mut self, path: &mut Walk) {
        let normal = path.rival.and_then(|(from, _)| from.normal);
        for (light, radiance, light_pdf) in self.scene.lights.beyond(path.ray.direction, normal) {
            self.add_found(path, light, Via::Environment, radiance, light_pdf);
        }
    }

    /// Adds light that the path ran into.
    #[inline(always)]
    fn add_found(
        &mut self,
        path: &mut Walk,
        light: LightId,
        via: Via,
        emitted: Rgb,
        light_pdf: f64,
    ) {
        let pdfs = path.rival.map(|(_, scatter_pdf)| [scatter_pdf, light_pdf]);
        let weights = pdfs.map_or([1.0, 0.0], |pdfs| self.weights(pdfs));
        let radiance = path.throughput * emitted * weights[0];
        if radiance != Rgb::ZERO {
            path.radiance += radiance;
            self.sink.publish(|| describe::contribution(radiance, light, via, weights, pdfs));
        }
    }

    /// Next event estimation. Each kind of lobe is weighed against the light on its own.
    #[inline(always)]
    pub(super) fn sample_light(&mut self, path: &mut Walk, vertex: &impl Vertex) {
        if vertex.is_specular() || self.settings.strategy == Strategy::Bsdf {
            return;
        }
        let (scene, random) = (self.scene, path.sampler.fine_pair(Decision::Light));
        let Some(incoming) = scene.lights.sample(&scene.geometry, vertex.receiver(), random) else {
            return;
        };
        let lobes = vertex.evaluate(incoming.direction);
        if lobes.iter().all(|(_, response)| response.value == Rgb::ZERO) {
            return;
        }
        let (ray, medium) = vertex.leave(incoming.direction, path.medium);
        let shadow = self.trace_shadow(ray, medium, incoming.target, &mut path.sampler);
        self.sink.publish(|| describe::light_sample(&incoming, &lobes, &shadow));
        if shadow.blocker.is_some() {
            return;
        }
        let arriving =
            path.throughput * shadow.transmittance * incoming.radiance * (1.0 / incoming.pdf);
        for (lobe, response) in lobes.into_iter().filter(|(_, r)| r.value * arriving != Rgb::ZERO) {
            let pdfs = (!incoming.is_delta).then_some([response.pdf, incoming.pdf]);
            let weights = pdfs.map_or([0.0, 1.0], |pdfs| self.weights(pdfs));
            let radiance = arriving * response.value * weights[1];
            path.radiance += radiance;
            self.sink.publish(|| -> Contribution {
                describe::contribution(radiance, incoming.light, Via::LightSample, weights, pdfs)
                    .lobe(lobe)
                    .refracted(vertex.is_through(incoming.direction))
            });
        }
    }

    /// The weights of scattering and of light sampling, for a path that they find with these densities.
    #[inline(always)]
    fn weights(&self, [scatter_pdf, light_pdf]: [f64; 2]) -> [f64; 2] {
        match self.settings.strategy {
            // The power heuristic, in a form that survives a density of zero or infinity.
            Strategy::Mis => self.hooks.mis_weights(
                [light_pdf / scatter_pdf, scatter_pdf / light_pdf].map(|r| 1.0 / (1.0 + square(r))),
            ),
            Strategy::Bsdf => [1.0, 0.0],
            Strategy::Light => [0.0, 1.0],
        }
    }
}
