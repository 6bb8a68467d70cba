//! The path loop: the steps that take a sample from the camera to its end.
//!
//! Each segment intersects the scene, samples a distance in the medium, and arrives at a collision, a
//! surface or the sky. There the path picks up light, scatters and plays Russian roulette. A
//! [wave](super::wave) of paths takes each step together:
//!
//! ```text
//! start, intersect, arrive, trace_shadows, leave, and again
//! ```

use glam::DVec2;
use pathscope_events::{Reason, Terminal};

use super::events;
use super::hooks::Hooks;
use super::paths::Paths;
use super::records::{self, Screen};
use super::segment::Segment;
use super::sink::{ExtraFields, Sink};
use super::vertex::Vertices;
use super::wave::{Sample, Start};
use crate::camera::CameraView;
use crate::filter::FilterSampler;
use crate::geometry::BatchTracer;
use crate::guide::Guide;
use crate::lanes::{Float, Lanes, Mask, Vec3};
use crate::light::LightSampler;
use crate::sampling::{Decision, Stream};
use crate::scene::Scene;
use crate::settings::{LobeLimits, Settings};
use crate::step_limit::MOST_SEGMENTS;

/// What the steps need, besides the paths.
pub(super) struct Stages<'a, L: Lanes> {
    pub scene: &'a Scene,
    pub settings: &'a Settings,
    /// Those of the settings, if there are any.
    lobe_limits: Option<&'a LobeLimits>,
    view: CameraView,
    filter: FilterSampler,
    pub hooks: Hooks,
    /// The guide, and the first sample that follows it.
    pub guide: Option<(&'a Guide, u32)>,
    pub tracer: BatchTracer<'a>,
    pub lights: LightSampler<'a, L>,
    /// Where the paths in hand have arrived.
    pub vertices: Vertices<'a, L>,
    pub sink: Sink,
}

impl<'a, L: Lanes> Stages<'a, L> {
    pub fn new(
        scene: &'a Scene,
        settings: &'a Settings,
        guide: Option<(&'a Guide, u32)>,
        observed: Option<(ExtraFields, usize)>,
    ) -> Self {
        let (filter, offset) = settings.footprint();
        let visibility = guide.map(|(guide, _)| &guide.visibility);
        Self {
            scene,
            settings,
            lobe_limits: Some(&settings.lobe_limits).filter(|it| **it != LobeLimits::default()),
            view: CameraView::new(&scene.camera, settings.width, settings.height).moved(offset),
            filter: FilterSampler::new(filter),
            hooks: Hooks(settings.fault),
            guide,
            tracer: BatchTracer::new(&scene.geometry, settings.simd.detect()),
            lights: LightSampler::new(&scene.lights, &scene.geometry, visibility, settings),
            vertices: Vertices::new(settings.fault),
            sink: Sink::new(observed),
        }
    }

    /// Gives free lanes the camera rays of waiting samples, and puts all rays in the batch.
    #[inline(always)]
    pub fn start(
        &mut self,
        paths: &mut Paths<L>,
        waiting: &mut impl Iterator<Item = (usize, Sample)>,
    ) {
        let (&Settings { sampler, seed, .. }, mut new) = (self.settings, Mask::NONE);
        let (mut center, mut from_camera) = ([Float::default(); 2], Mask::NONE);
        for (lane, (ticket, Sample { pixel, index, start })) in
            (!paths.is_alive).into_iter().zip(waiting)
        {
            let key =
                paths.sampler.start(lane, sampler, seed, (self.hooks.seed_pixel(pixel), index));
            if self.scene.has_surroundings() {
                (paths.surroundings[lane], paths.streams[lane]) =
                    (self.scene.around_camera(), Stream::of_sample(key, index));
            }
            match start {
                Start::Film(point) => {
                    from_camera.set(lane, true);
                    center[0].set(lane, point.x);
                    center[1].set(lane, point.y);
                }
                Start::Ray(ray) => paths.set_ray(lane, &ray),
            }
            (paths.tickets[lane], paths.samples[lane]) = (ticket, Some((pixel, index)));
            paths.is_guided.set(lane, self.guide.is_some_and(|(_, first)| index >= first));
            new.set(lane, true);
            self.sink.begin(ticket);
        }
        if new.any() {
            let film = paths.sampler.pair(Decision::FILM);
            let lens =
                if self.view.has_lens() { Some(paths.sampler.pair(Decision::LENS)) } else { None };
            let numbers = |[x, y]: &[Float<L>; 2], lane| DVec2::new(x.get(lane), y.get(lane));
            let [x, y] = [
                center[0] + self.filter.offsets(new, film[0]),
                center[1] + self.filter.offsets(new, film[1]),
            ];
            let ([origin, direction], t_max) = self.view.rays([x, y], lens);
            (paths.origin, paths.direction) = (
                from_camera.select(origin, paths.origin),
                from_camera.select(direction, paths.direction),
            );
            paths.t_max = from_camera.select(t_max, paths.t_max);
            paths.reset(new);
            self.sink.publish(paths, new, |lane| {
                events::new(
                    paths,
                    lane,
                    numbers(&film, lane),
                    lens.as_ref().map(|lens| numbers(lens, lane)),
                )
            });
        }
        paths.sampler.next_segment();
        paths.segments += 1.0.into();
        self.queue_rays(paths, [paths.origin, paths.direction], paths.is_alive.keep(paths.t_max));
    }

    /// Puts a ray for each lane in the batch. There is none where `far` is 0.
    #[inline(always)]
    pub fn queue_rays(
        &mut self,
        paths: &Paths<L>,
        [origin, direction]: [Vec3<L>; 2],
        far: Float<L>,
    ) {
        origin.store(&mut self.tracer.rays.origin, paths.row);
        direction.store(&mut self.tracer.rays.direction, paths.row);
        far.store(&mut self.tracer.rays.far, paths.row);
    }

    pub fn intersect(&mut self) {
        self.hooks.closest_hits(&mut self.tracer);
        self.tracer.prefetch_surfaces();
    }

    /// Follows each ray to whatever it meets first, and chooses a light and the way on from there.
    #[inline(always)]
    pub fn arrive(
        &mut self,
        paths: &mut Paths<L>,
        segment: &mut Segment<L>,
        screen: &mut Screen<'_>,
    ) {
        if !paths.is_alive.any() {
            return;
        }
        // Collide with the medium, meet a surface, or leave the scene.
        self.find_vertices(paths, segment, screen);

        // Add the light that the path has run into.
        self.add_emission(paths, screen);
        self.add_infinite_lights(paths, segment.escapes, screen);

        // Sample a light (next event estimation).
        let most = self.settings.max_depth.map_or(f64::INFINITY, f64::from);
        let mut is_too_deep = paths.depth.ge(most);
        if let Some(limits) = self.lobe_limits {
            is_too_deep |= paths.lobe_counts.have_reached(limits, paths.depth);
        }
        segment.is_at_depth_limit = self.vertices.scatters() & is_too_deep;
        let scatters = self.vertices.scatters() & !segment.is_at_depth_limit;
        self.vertices.locate(scatters, paths, self.guide.map(|(guide, _)| guide));
        let odds = self.sample_light(paths, segment, scatters);

        // Sample the next direction. A path that passes through a surface keeps its own.
        let [x, y] = paths.sampler.pair(Decision::Direction);
        segment.chooses_lobe = self.vertices.chooses_lobe();
        let z = if segment.chooses_lobe.any() { paths.sampler.number(Decision::Lobe) } else { x };
        segment.random = Vec3::new(x, y, z);
        let (scattered, guide_ratio) = self.vertices.sample(scatters, segment.random);
        segment.scattered = scattered;
        self.hooks.scatter(&mut segment.scattered, &self.vertices);
        segment.scattered.is_valid &= !(segment.scattered.weight * paths.throughput).is_zero();
        segment.scattered.weight =
            segment.passes.select(self.vertices.weight, segment.scattered.weight);
        segment.goes_through = self.vertices.is_through(segment.scattered.direction);
        if self.sink.extras.costly_fields || screen.is_some() {
            segment.evaluated_pdf = self.vertices.pdf(&segment.scattered);
        }

        // Spawn the next ray.
        let (scatters, scattered) = (segment.scattered.is_valid, &segment.scattered);
        paths.direction = scatters.select(scattered.direction, paths.direction);
        paths.origin = self.vertices.offset_origin(paths.direction);
        paths.t_max = scatters.select(f64::INFINITY.into(), paths.t_max - self.vertices.distance);
        self.cross(scatters | segment.passes, &paths.direction, &mut paths.surroundings);
        paths.guide_ratio *= scatters.select(guide_ratio, 1.0.into());
        paths.previous.update(scattered, &self.vertices.at, odds);
    }

    pub fn trace_shadows(&mut self) {
        self.hooks.any_hits(&mut self.tracer);
    }

    /// Completes a segment, now that its shadow ray is known. It gives the paths that have ended.
    #[inline(always)]
    pub fn leave(
        &mut self,
        paths: &mut Paths<L>,
        segment: &mut Segment<L>,
        screen: &mut Screen<'_>,
    ) -> Mask<L> {
        if !paths.is_alive.any() {
            return Mask::NONE;
        }
        // Add the light that was sampled.
        self.add_sampled_light(paths, segment, screen);

        // Take the way that was chosen.
        let scatters = segment.scattered.is_valid & !segment.is_truncated;
        let costly = self.sink.extras.costly_fields;
        self.sink.publish(paths, scatters, |lane| events::scatter(segment, lane, costly));
        let before = paths.throughput;
        paths.throughput *= segment.scattered.weight;
        if self.lobe_limits.is_some() {
            paths.lobe_counts.add(scatters, paths.depth, segment);
        }
        paths.depth += scatters.keep(Float::from(1.0));
        paths.eta *= scatters.select(segment.scattered.eta, 1.0.into());

        // Play Russian roulette.
        let survival = paths.survival();
        let plays = scatters & survival.lt(1.0) & Mask::splat(self.settings.roulette);
        let loses = plays & paths.sampler.number(Decision::Roulette).ge(survival);
        self.sink.publish(paths, plays & !loses, |lane| events::roulette(survival.get(lane)));
        paths.throughput =
            paths.throughput / plays.select(self.hooks.roulette_divisor(survival), 1.0.into());

        // End the paths that go no further.
        let goes_on = (scatters | segment.passes) & !loses;
        segment.is_truncated |= goes_on & paths.segments.ge(f64::from(MOST_SEGMENTS));
        let ends = paths.is_alive & (!goes_on | segment.is_truncated);
        self.sink.publish(paths, ends, |lane| {
            let lost = || Terminal::new(Reason::Roulette).survival(survival.get(lane));
            if loses.get(lane) { lost() } else { segment.end(lane) }
                .radiance(paths.radiance.get(lane))
        });
        records::departure(
            screen,
            paths,
            segment,
            (&before, &plays.select(survival, 1.0.into()), ends),
        );
        paths.is_alive &= !ends;
        ends
    }
}
