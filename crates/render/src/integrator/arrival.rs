//! Where each path's segment ends: in a medium, on a surface, or nowhere.

use glam::DVec2;
use pathscope_events::ObjectId;

use super::events;
use super::path_loop::Stages;
use super::paths::Paths;
use super::records::{self, Screen};
use super::segment::Segment;
use super::vertex::Vertices;
use crate::geometry::Hit;
use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask, Vec3};
use crate::material::Interaction;
use crate::medium::{Collision, DistanceSample};
use crate::nesting::Surroundings;
use crate::sampling::Decision;

impl<L: Lanes> Stages<'_, L> {
    /// Fills `self.vertices`, and sorts the lanes by what they have met.
    #[inline(always)]
    pub fn find_vertices(
        &mut self,
        paths: &mut Paths<L>,
        segment: &mut Segment<L>,
        screen: &mut Screen<'_>,
    ) {
        let has_hit = self.tracer.has_hit(paths.row);
        self.sink.publish(paths, paths.is_alive, |lane| events::bounce(paths, lane));
        self.sink.publish(paths, has_hit, |lane| {
            events::candidate_hit(self.tracer.hit(paths.row + lane))
        });

        self.vertices.clear(paths.direction);
        (segment.is_truncated, segment.passes) = (Mask::NONE, Mask::NONE);
        let mut transmittance = Color::splat(1.0);
        if self.scene.has_surroundings() {
            transmittance = self.sample_distances(paths, segment);
            paths.throughput *= transmittance;
        }
        segment.collides = self.vertices.in_medium;
        let reaches = paths.is_alive & !segment.collides & !segment.is_truncated;
        segment.escapes = reaches & !has_hit;

        self.meet_surfaces(paths, reaches & has_hit);
        if self.sink.is_observed() {
            let (vertices, extras) = (&self.vertices, self.sink.extras);
            let albedo = if extras.costly_fields { Some(vertices.bsdfs.albedo()) } else { None };
            self.sink.publish(paths, reaches & has_hit, |lane| {
                events::arrival(
                    vertices,
                    lane,
                    transmittance.get(lane),
                    (albedo.as_ref(), extras.uvs),
                )
            });
        }
        records::arrival(screen, paths, reaches & has_hit, &self.vertices);
        segment.passes =
            self.vertices.passes & !(paths.throughput * self.vertices.weight).is_zero();
    }

    /// Decides for each path in a medium whether it collides first, and gives the weights of that.
    #[inline(always)]
    fn sample_distances(&mut self, paths: &mut Paths<L>, segment: &mut Segment<L>) -> Color<L> {
        let (random, mut weights) = (paths.sampler.number(Decision::Distance), Color::splat(1.0));
        for lane in paths.is_alive {
            let Some(medium) = paths.surroundings[lane].medium.map(|id| self.scene.medium(id))
            else {
                continue;
            };
            let (ray, throughput) = (paths.ray(lane), paths.throughput.get(lane));
            let limit =
                self.tracer.hit(paths.row + lane).map_or(paths.t_max.get(lane), |hit| hit.t);
            let (light, random) = (
                || self.scene.lights.brightest_at(ray.origin),
                (random.get(lane), &mut paths.streams[lane]),
            );
            let Ok(sample) = medium.sample_distance(&ray, limit, throughput, light, random) else {
                segment.is_truncated.set(lane, true);
                continue;
            };
            let albedo_at = |distance| medium.coefficients(ray.at(distance)).albedo;
            let DistanceSample { weight, collision } =
                self.hooks.distance_sample(sample, limit, albedo_at);
            weights.set(lane, weight);
            if let Some(Collision { distance, albedo }) = collision {
                self.vertices.collide(lane, medium, ray.at(distance), albedo);
                self.sink.publish(paths, Mask::only(lane), |_| {
                    events::medium_hit(paths, lane, [distance, limit], weight)
                });
            }
        }
        weights
    }

    /// Looks up the surfaces and their materials.
    #[inline(always)]
    fn meet_surfaces(&mut self, paths: &Paths<L>, lanes: Mask<L>) {
        let (scene, vertices) = (self.scene, &mut self.vertices);
        let random = if scene.has_blends {
            paths.sampler.number(Decision::Material)
        } else {
            Float::default()
        };
        let hits = || {
            lanes.into_iter().filter_map(|lane| Some((lane, self.tracer.hit(paths.row + lane)?)))
        };
        let mut is_textured = Mask::<L>::NONE;
        for (lane, hit) in hits() {
            let object = ObjectId(hit.object);
            vertices.shapes.load(
                lane,
                (scene.geometry.body(object), object, hit.primitive),
                hit.local,
            );
            vertices.distance.set(lane, hit.t);
            vertices.on_lamp.set(lane, scene.lights.area_light(object).is_some());
            is_textured.set(lane, scene.material(object).has_bitmaps());
        }
        // Texels are seldom in the cache, so all lanes ask for theirs before any waits.
        let mut uvs = [DVec2::ZERO; MOST_LANES];
        for lane in is_textured {
            let Some(Hit { object, primitive, local, .. }) = self.tracer.hit(paths.row + lane)
            else {
                continue;
            };
            uvs[lane] = scene.geometry.body(ObjectId(object)).uv(primitive, local);
            scene.material(ObjectId(object)).prefetch(uvs[lane]);
        }
        let Vertices { shapes, bsdfs, surfaces, .. } = vertices;
        shapes.solve();
        shapes.error = self.hooks.offset(shapes.error);
        vertices.at.position = lanes.select(shapes.position, vertices.at.position);
        bsdfs.clear(shapes.shading_normal);
        let cos = -shapes.shading_normal.dot(paths.direction);
        for lane in lanes {
            let surface = surfaces[lane].insert(shapes.get(lane));
            surface.uv = is_textured.get(lane).then_some(uvs[lane]);
            scene
                .nesting
                .iter()
                .for_each(|nesting| nesting.meet(&paths.surroundings[lane], surface));
            if scene.is_hidden(surface.object) && paths.depth.get(lane) == 0.0 {
                surface.is_overruled = true;
                vertices.on_lamp.set(lane, false);
            }
            let viewer = (|| -paths.direction.get(lane), cos.get(lane));
            match scene.material(surface.object).resolve(surface, viewer, || random.get(lane)) {
                Interaction::Shaded(shading) => {
                    vertices.is_shaded.set(lane, true);
                    bsdfs.load(lane, &shading, surface);
                }
                Interaction::PassThrough(weight) => {
                    vertices.passes.set(lane, true);
                    vertices.weight.set(lane, weight);
                }
                Interaction::Black => {}
            }
        }
        bsdfs.prepare(-paths.direction, shapes.normal);
    }

    /// Takes some lanes' surroundings across their surfaces, for rays that leave in these directions.
    #[inline(always)]
    pub fn cross(&self, lanes: Mask<L>, direction: &Vec3<L>, all: &mut [Surroundings; MOST_LANES]) {
        for lane in lanes & !self.vertices.in_medium & Mask::splat(self.scene.has_surroundings()) {
            let (Some(surface), travel) =
                (&self.vertices.surfaces[lane], self.vertices.travel.get(lane))
            else {
                continue;
            };
            all[lane] = self.hooks.surroundings(
                self.scene,
                surface,
                [travel, direction.get(lane)],
                all[lane],
            );
        }
    }
}
