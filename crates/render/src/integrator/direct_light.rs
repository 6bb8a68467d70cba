//! The two ways in which light reaches a path: it runs into a source, or it samples one.

use pathscope_events::{LightId, Lobe, Via};

use super::events;
use super::mis::Mis;
use super::path_loop::Stages;
use super::paths::Paths;
use super::records::{self, Screen};
use super::segment::Segment;
use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask};
use crate::light::Odds;
use crate::sampling::Decision;
use crate::settings::Strategy;

impl<L: Lanes> Stages<'_, L> {
    #[inline(always)]
    pub fn add_emission(&mut self, paths: &mut Paths<L>, screen: &mut Screen<'_>) {
        if !self.vertices.on_lamp.any() {
            return;
        }
        let (mut lights, mut emitted, mut pdf) =
            ([LightId(0); MOST_LANES], Color::default(), Float::default());
        for lane in self.vertices.on_lamp {
            let Some(surface) = &self.vertices.surfaces[lane] else { continue };
            let Some(lamp) = self.scene.lights.area_light(surface.object) else { continue };
            let (direction, previous) = (paths.direction.get(lane), &paths.previous);
            lights[lane] = lamp.light;
            let is_direct = paths.depth.get(lane) == 0.0;
            let lit = if is_direct {
                self.scene.camera.to_world.translation
            } else {
                previous.at.position.get(lane)
            };
            emitted.set(lane, lamp.emission.towards(surface, -direction, lit));
            if previous.sampled_lights.get(lane) {
                pdf.set(
                    lane,
                    self.lights.lamp_pdf(
                        (lamp, surface),
                        (&previous.at, &previous.odds, lane),
                        direction,
                    ),
                );
            }
        }
        self.add_found_light(
            paths,
            self.vertices.on_lamp,
            (&lights, Via::Hit),
            (emitted, pdf),
            screen,
        );
    }

    #[inline(always)]
    pub fn add_infinite_lights(
        &mut self,
        paths: &mut Paths<L>,
        escapes: Mask<L>,
        screen: &mut Screen<'_>,
    ) {
        for source in 0..self.lights.far_source_count() {
            let previous = &paths.previous;
            let escapes =
                escapes & (Mask::splat(self.lights.is_backdrop(source)) | paths.depth.gt(0.0));
            let found = self.lights.escaped(
                source,
                (escapes, previous.sampled_lights),
                (&previous.at, &previous.odds),
                paths.direction,
            );
            if let Some((lanes, found)) = found {
                self.add_found_light(
                    paths,
                    lanes,
                    (&[found.light; MOST_LANES], Via::Environment),
                    (found.radiance, found.pdf),
                    screen,
                );
            }
        }
    }

    /// Adds light that paths ran into.
    #[inline(always)]
    fn add_found_light(
        &mut self,
        paths: &mut Paths<L>,
        lanes: Mask<L>,
        (lights, via): (&[LightId; MOST_LANES], Via),
        (emitted, light_pdf): (Color<L>, Float<L>),
        screen: &mut Screen<'_>,
    ) {
        let mis = Mis::new(
            self.settings,
            Strategy::Bsdf,
            paths.previous.sampled_lights,
            [paths.previous.pdf, light_pdf],
        );
        let radiance = paths.throughput * emitted * mis.weights[0];
        let lanes = lanes & !radiance.is_zero();
        paths.radiance += lanes.keep(radiance);
        self.sink.publish(paths, lanes, |lane| {
            events::contribution(radiance.get(lane), lights[lane], via, &mis, lane)
        });
        records::light(screen, paths, (lanes, false), (lights, &radiance, &mis));
    }

    /// Chooses a light for each vertex, and puts the shadow rays in the batch.
    #[inline(always)]
    pub fn sample_light(
        &mut self,
        paths: &Paths<L>,
        segment: &mut Segment<L>,
        scatters: Mask<L>,
    ) -> Odds<L> {
        let [x, y] = paths.sampler.pair(Decision::Light);
        let active = scatters
            & !self.vertices.is_specular()
            & Mask::splat(self.settings.strategy != Strategy::Bsdf);
        let Segment { incoming, lobes, .. } = segment;
        let odds =
            self.lights.sample(active, (&self.vertices.at, [paths.sampler.refine(x), y]), incoming);
        let casts = incoming.is_valid;
        *lobes = self.vertices.evaluate(casts, incoming.direction);
        let casts = casts & !(lobes.diffuse.value.is_zero() & lobes.glossy.value.is_zero());
        incoming.is_valid = casts;
        segment.is_lit_from_behind = self.vertices.is_through(incoming.direction);
        if self.scene.has_surroundings() {
            segment.around_shadow = paths.surroundings;
            self.cross(casts, &incoming.direction, &mut segment.around_shadow);
        }

        let origin = self.vertices.offset_origin(incoming.direction);
        let (direction, distance) = incoming.aim(origin);
        self.queue_rays(paths, [origin, direction], casts.keep(distance));
        odds
    }

    /// Each kind of lobe is weighed against the light on its own.
    #[inline(always)]
    pub fn add_sampled_light(
        &mut self,
        paths: &mut Paths<L>,
        segment: &mut Segment<L>,
        screen: &mut Screen<'_>,
    ) {
        let (is_lit, transmittance) = self.complete_shadows(paths, segment);
        let incoming = &segment.incoming;
        let arriving = paths.throughput * transmittance * incoming.radiance * (1.0 / incoming.pdf);
        for (lobe, eval) in
            [(Lobe::Diffuse, &segment.lobes.diffuse), (Lobe::Glossy, &segment.lobes.glossy)]
        {
            let lanes = is_lit & !(eval.value * arriving).is_zero();
            if lanes.any() {
                let mis = Mis::new(
                    self.settings,
                    Strategy::Light,
                    !incoming.is_delta,
                    [incoming.pdf, eval.pdf],
                );
                let radiance = arriving * eval.value * mis.weights[0];
                paths.radiance += lanes.keep(radiance);
                self.sink.publish(paths, lanes, |lane| {
                    events::contribution(
                        radiance.get(lane),
                        incoming.lights[lane],
                        Via::LightSample,
                        &mis,
                        lane,
                    )
                    .lobe(if segment.collides.get(lane) { Lobe::Medium } else { lobe })
                    .refracted(segment.is_lit_from_behind.get(lane))
                });
                records::light(screen, paths, (lanes, true), (&incoming.lights, &radiance, &mis));
            }
        }
    }
}
