//! Draws a scene with no random numbers. Rays follow mirrors, and split at glass. A rough surface
//! ends them with the integral of the sky and the lamps, so it must see nothing else that is lit.

use glam::{DVec2, DVec3, IVec2};
use rayon::prelude::*;

use super::ggx::Ggx;
use super::lamps::arrivals;
use super::ray::{Hit, Ray};
use crate::picture::{Grid, Picture, pixels};
use crate::scene::{Material, Rgb, Scene, Sky};

const MOST_BOUNCES: usize = 14;
const FAINTEST: f64 = 3e-5;
/// The sizes and steps of Fibonacci lattices: for a pixel, for one with an edge, and for thin lamps.
const LATTICES: [(u32, u32); 3] = [(3, 2), (34, 21), (377, 233)];

/// What a renderer may choose, or get wrong, in ways that no scene can say.
#[derive(Clone, Copy, Default)]
pub(crate) struct Model {
    pub fresnel: Fresnel,
    pub lamps_have_two_sides: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Fresnel {
    #[default]
    Exact,
    Schlick,
    /// With the incoming ray's cosine, also where that is on the dense side.
    SchlickOfIncoming,
    /// Glass reflects only where it cannot refract.
    None,
}

impl Fresnel {
    /// `eta` is the index on the incoming side over that on the other.
    fn reflectance(self, eta: f64, incoming: f64, refracted: f64) -> f64 {
        let amplitude = |a: f64, b: f64| ((a - b) / (a + b)).powi(2);
        let schlick =
            |cos: f64| amplitude(eta, 1.0) + (1.0 - amplitude(eta, 1.0)) * (1.0 - cos).powi(5);
        match self {
            Self::Exact => {
                (amplitude(eta * incoming, refracted) + amplitude(incoming, eta * refracted)) / 2.0
            }
            Self::Schlick => schlick(incoming.min(refracted)),
            Self::SchlickOfIncoming => schlick(incoming),
            Self::None => 0.0,
        }
    }
}

/// The light of each bounce, and a number for the surface that each pixel shows, if it is only one.
pub(super) fn draw(
    scene: &Scene,
    model: Model,
    is_fine: bool,
) -> (Vec<Picture>, Grid<Option<u64>>) {
    let metal = scene.objects.iter().find_map(|object| match object.material {
        Material::Metal(_, alpha) => Some(Ggx::new(alpha)),
        _ => None,
    });
    let tracer = Tracer { scene, model, metal };
    let first = |&pixel: &IVec2| tracer.pixel(pixel, LATTICES[if is_fine { 2 } else { 0 }]);
    let rough = Grid(Vec::from_iter(pixels()).par_iter().map(first).collect());
    let refine = |&pixel: &IVec2| {
        let own: &Sample = &rough[pixel];
        let mut sides = IVec2::AXES.into_iter().flat_map(|axis| [pixel + axis, pixel - axis]);
        let is_edge = sides.any(|it| rough.get(it).is_some_and(|it| it.surface != own.surface));
        let is_plain = is_fine || own.surface.is_some() && !is_edge;
        if is_plain { *own } else { tracer.pixel(pixel, LATTICES[1]) }
    };
    let samples: Grid<Sample> = Grid(Vec::from_iter(pixels()).par_iter().map(refine).collect());
    let is_lit = |bounce: &usize| samples.0.iter().any(|it| it.light[*bounce] != Rgb::ZERO);
    let deepest = (0..=MOST_BOUNCES).rfind(is_lit).unwrap_or(0);
    let layer = |bounce: usize| Grid::from_fn(|pixel| samples[pixel].light[bounce]);
    ((0..=deepest).map(layer).collect(), Grid::from_fn(|pixel| samples[pixel].surface))
}

#[derive(Clone, Copy, Default)]
struct Sample {
    light: [Rgb; MOST_BOUNCES + 1],
    /// A hash of the objects that the ray met, and of the lamps that light the last.
    surface: Option<u64>,
}

#[derive(Clone, Copy)]
struct Path {
    ray: Ray,
    throughput: Rgb,
    bounces: usize,
    /// The index of the fog that it is in.
    fog: Option<usize>,
    /// Once it has split, what it meets no longer says which surface the pixel shows.
    has_split: bool,
}

impl Sample {
    fn note(&mut self, path: &Path, fact: u64) {
        if !path.has_split {
            self.surface = self.surface.map(|hash| hash.wrapping_mul(1021).wrapping_add(fact));
        }
    }

    fn add(&mut self, path: &Path, light: Rgb) {
        self.light[path.bounces.min(MOST_BOUNCES)] += path.throughput * light;
    }
}

struct Tracer<'a> {
    scene: &'a Scene,
    model: Model,
    /// No scene has two metals.
    metal: Option<Ggx>,
}

impl Tracer<'_> {
    fn pixel(&self, pixel: IVec2, (count, step): (u32, u32)) -> Sample {
        let (camera, mut sum) = (&self.scene.camera, Sample::default());
        // A lens blurs all edges, so that the picture is one region.
        let has_split = camera.lens.is_some();
        for index in 0..count {
            let offset =
                (DVec2::new(index.into(), (index * step % count).into()) + 0.5) / f64::from(count);
            let ray = Ray::towards(camera.eye, camera.point_at(pixel.as_dvec2() + offset, 1.0));
            let throughput = Rgb::ONE / f64::from(count);
            let earlier = sum.surface.replace(1);
            self.follow(Path { ray, throughput, bounces: 0, fog: None, has_split }, &mut sum);
            sum.surface = sum.surface.filter(|_| index == 0 || earlier == sum.surface);
        }
        sum
    }

    fn follow(&self, mut path: Path, sample: &mut Sample) {
        if path.bounces > 3 * MOST_BOUNCES || path.throughput.max_element() < FAINTEST {
            return;
        }
        let Some(hit) = path.ray.nearest_hit(self.scene) else {
            return sample.add(&path, self.sky().radiance(path.ray.direction.y));
        };
        // Exact for fog that only absorbs, and for fog that only scatters under an even sky.
        if let Some(Material::Fog { density, albedo, .. }) =
            path.fog.map(|fog| &self.scene.objects[fog].material)
        {
            path.throughput *= (-density * (1.0 - albedo) * hit.t).exp();
        }
        path.ray.origin += hit.t * path.ray.direction;
        sample.note(&path, 2 * hit.object as u64 + u64::from(hit.is_front) + 1);
        self.shade(&self.scene.objects[hit.object].material, &hit, path, sample);
    }

    fn sky(&self) -> Sky {
        self.scene.sky.unwrap_or(Sky::even(0.0))
    }

    fn shade(&self, material: &Material, hit: &Hit, path: Path, sample: &mut Sample) {
        let (incoming, normal) = (path.ray.direction, hit.normal);
        let bounced = |direction, weight: Rgb| Path {
            ray: Ray { direction, ..path.ray },
            throughput: path.throughput * weight,
            bounces: path.bounces + 1,
            ..path
        };
        match material {
            Material::Lamp(radiance) if hit.is_front || self.model.lamps_have_two_sides => {
                sample.add(&path, *radiance);
            }
            Material::Lamp(_) => {}
            Material::Diffuse(albedo) if *albedo == Rgb::ZERO => {}
            Material::Diffuse(albedo) => {
                // The mean cosine under a cosine's weight is 2/3.
                let sky = self.sky().radiance(normal.y * 2.0 / 3.0);
                let form_factor = |flux: DVec3| flux.dot(normal).max(0.0);
                self.gather(bounced(normal, *albedo), sky, form_factor, sample);
            }
            Material::Metal(color, _) => {
                let Some(metal) = &self.metal else { return };
                let (albedo, mean) = metal.albedo_and_direction(-incoming, normal);
                // Its lamps are small, so each has one direction.
                let of_lamp = |flux: DVec3| {
                    let solid_angle = std::f64::consts::PI * flux.length();
                    metal.reflect(-incoming, normal, flux.normalize_or(normal)) * solid_angle
                };
                let sky = albedo * self.sky().radiance(mean.y);
                self.gather(bounced(normal, *color), sky, of_lamp, sample);
            }
            Material::Mirror(color) => {
                self.follow(bounced(incoming.reflect(normal), *color), sample)
            }
            Material::Glass(index) => {
                let eta = if hit.is_front { index.recip() } else { *index };
                let refracted = incoming.refract(normal, eta);
                let [cos_in, cos_out] = [incoming, refracted].map(|it| -it.dot(normal));
                let reflectance = if cos_out > 0.0 {
                    self.model.fresnel.reflectance(eta, cos_in, cos_out)
                } else {
                    1.0
                };
                let ways =
                    [(incoming.reflect(normal), reflectance), (refracted, 1.0 - reflectance)];
                for (direction, share) in ways.into_iter().filter(|way| way.1 > 0.0) {
                    let onward = bounced(direction, Rgb::splat(share));
                    self.follow(Path { has_split: true, ..onward }, sample);
                }
            }
            Material::Mix(share, parts) => {
                for (part, share) in parts.iter().zip([*share, 1.0 - share]) {
                    self.shade(
                        part,
                        hit,
                        Path { throughput: path.throughput * share, ..path },
                        sample,
                    );
                }
            }
            Material::Fog { .. } => {
                let around = self.scene.objects[hit.object].within;
                let fog = if hit.is_front { Some(hit.object) } else { around };
                self.follow(Path { fog, ..path }, sample);
            }
        }
    }

    /// Adds the sky's light and that of each lamp, less the even sky that the lamp hides.
    fn gather(&self, path: Path, sky: Rgb, share: impl Fn(DVec3) -> f64, sample: &mut Sample) {
        sample.add(&path, sky);
        for it in arrivals(self.scene, path.ray.origin) {
            let share = share(it.flux);
            sample.add(&path, (it.radiance - self.sky().up) * share * it.visibility);
            sample.note(&path, u64::from(it.visibility == 1.0 || share == 0.0));
            if it.visibility.fract() > 0.0 && share > 0.0 {
                sample.surface = None;
            }
        }
    }
}
