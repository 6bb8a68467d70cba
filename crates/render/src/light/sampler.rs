//! All lights of a scene, and sampling one of them for a point.

use glam::{DVec2, DVec3};
use pathscope_events::{LightId, ObjectId, Rgb};

use super::area::{AreaLight, Emission};
use super::definition::{Kind, Light};
use super::infinite::{InfiniteLight, sky_pdf};
use super::punctual::PunctualLight;
use super::sample::{LiSample, LightSampleContext};
use super::tree::{LightBounds, LightTree, scalar_power};
use super::triangle::TriangleLight;
use crate::fault::{Fault, FaultSwitch};
use crate::geometry::{Geometry, SurfacePoint};
use crate::math::{ALMOST_ONE, Bounds};

/// What the tree chooses among.
#[derive(Debug)]
enum Emitter {
    Triangle(Box<TriangleLight>),
    Primitive(ObjectId, u32),
    Punctual(LightId, Box<PunctualLight>),
}

#[derive(Debug)]
pub(crate) struct LightSampler {
    /// By object.
    lamps: Vec<Option<Box<AreaLight>>>,
    emitters: Vec<Emitter>,
    tree: Option<LightTree>,
    infinite: Vec<(LightId, InfiniteLight)>,
    /// Each infinite light has this chance, and so has the tree as a whole.
    share: f64,
}

impl LightSampler {
    /// The lights get the first ids, and the emitting objects the next ones, each in order.
    pub fn new(lights: Vec<Light>, emissions: Vec<Option<Emission>>, geometry: &Geometry) -> Self {
        let (mut emitters, mut emitter_bounds, mut infinite) = (Vec::new(), Vec::new(), Vec::new());
        let mut ids = (0..).map(LightId);
        for (light, id) in lights.into_iter().zip(&mut ids) {
            match light.0 {
                Kind::Infinite(light) if light.is_black() => {}
                Kind::Infinite(light) => infinite.push((id, light)),
                Kind::Punctual(light) => {
                    emitter_bounds.push(punctual_bounds(id, &light));
                    emitters.push(Emitter::Punctual(id, Box::new(light)));
                }
            }
        }
        let mut lamp = |object: ObjectId, emission: Emission| {
            let lamp = AreaLight { light: ids.next()?, emission, first_emitter: emitters.len() };
            let body = geometry.body(object);
            for primitive in 0..body.primitive_count() {
                emitter_bounds.push(lamp.light_bounds(body, object, primitive));
                let triangle = TriangleLight::new(&lamp, geometry, object, primitive).map(Box::new);
                emitters.push(
                    triangle.map_or(Emitter::Primitive(object, primitive), Emitter::Triangle),
                );
            }
            Some(Box::new(lamp))
        };
        let lamps =
            (0..).zip(emissions).map(|(object, glow)| lamp(ObjectId(object), glow?)).collect();
        let tree = emitter_bounds
            .iter()
            .any(|one| one.intensity > 0.0)
            .then(|| LightTree::new(&emitter_bounds));
        let share = 1.0 / (infinite.len() + usize::from(tree.is_some())).max(1) as f64;
        Self { lamps, emitters, tree, infinite, share }
    }

    #[inline]
    pub fn area_light(&self, object: ObjectId) -> Option<&AreaLight> {
        self.lamps[object.0 as usize].as_deref()
    }

    /// Chooses a light and a direction to it. `None` means that the choice gives no light.
    #[inline(always)]
    pub fn sample(
        &self,
        geometry: &Geometry,
        context: LightSampleContext,
        mut random: DVec2,
        faults: impl FaultSwitch,
    ) -> Option<LiSample> {
        let mut infinite = None;
        if !self.infinite.is_empty() {
            let place = random.x / self.share;
            let index = (place as u32).min(self.infinite.len() as u32);
            random.x = (place - f64::from(index)).min(ALMOST_ONE);
            infinite = self.infinite.get(index as usize);
        }
        let (incoming, chance) = if let Some((id, light)) = infinite {
            (light.sample(*id, context.normal, random)?, 1.0)
        } else {
            let from = context.position;
            let (emitter, chance) = self.tree.as_ref()?.sample(from, &mut random.x)?;
            let incoming = self.sample_emitter(geometry, &self.emitters[emitter], from, random)?;
            let is_halved = faults.has(Fault::LightArea) && !incoming.is_delta;
            (incoming, if is_halved { chance / 2.0 } else { chance })
        };
        let pdf = incoming.pdf * chance * self.share;
        (pdf > 0.0 && pdf.is_finite() && incoming.radiance != Rgb::ZERO)
            .then_some(LiSample { pdf, ..incoming })
    }

    /// The centre and the squared radius of the lamp or point light that gives a point the most.
    #[inline]
    pub fn brightest_at(&self, point: DVec3) -> Option<(DVec3, f64)> {
        self.tree.as_ref().map(|tree| tree.brightest_at(point))
    }

    #[inline(always)]
    fn sample_emitter(
        &self,
        geometry: &Geometry,
        emitter: &Emitter,
        from: DVec3,
        random: DVec2,
    ) -> Option<LiSample> {
        match *emitter {
            Emitter::Triangle(ref triangle) => triangle.sample(from, random),
            Emitter::Punctual(light, ref punctual) => {
                let direction = (punctual.position - from).try_normalize()?;
                let radiance =
                    punctual.towards(-direction) / from.distance_squared(punctual.position);
                Some(LiSample {
                    light,
                    direction,
                    target: Some(punctual.position),
                    radiance,
                    pdf: 1.0,
                    is_delta: true,
                })
            }
            Emitter::Primitive(object, primitive) => {
                let lamp = self.area_light(object)?;
                let surface = geometry.body(object).sample(object, primitive, from, random);
                let direction = (surface.position - from).try_normalize()?;
                Some(LiSample {
                    light: lamp.light,
                    direction,
                    target: Some(
                        surface.position
                            + surface.normal
                                * geometry
                                    .clearance(&surface)
                                    .copysign(-direction.dot(surface.normal)),
                    ),
                    radiance: lamp.emission.towards(&surface, -direction),
                    pdf: surface.pdf_from(from, direction),
                    is_delta: false,
                })
            }
        }
    }

    /// The solid-angle density with which [`Self::sample`] finds this point of a lamp.
    #[inline]
    pub fn area_light_pdf(
        &self,
        lamp: &AreaLight,
        surface: &SurfacePoint<'_>,
        from: DVec3,
        direction: DVec3,
        faults: impl FaultSwitch,
    ) -> f64 {
        let emitter = lamp.first_emitter + surface.primitive as usize;
        match self.tree.as_ref().map_or(0.0, |tree| tree.pmf(from, emitter)) {
            0.0 => 0.0,
            chance if faults.has(Fault::LightPdfOnHit) => self.share * chance * surface.density(),
            chance if faults.has(Fault::LightArea) => {
                self.share * chance / 2.0 * surface.pdf_from(from, direction)
            }
            chance => self.share * chance * surface.pdf_from(from, direction),
        }
    }

    /// For a ray that leaves the scene: each light that it sees, the radiance and the density.
    /// `normal` is that of the [`LightSampleContext`] that the ray left.
    #[inline]
    pub fn escaped_radiance(
        &self,
        direction: DVec3,
        normal: Option<DVec3>,
    ) -> impl Iterator<Item = (LightId, Rgb, f64)> {
        self.infinite.iter().filter_map(move |(id, light)| {
            let (radiance, pdf) = match light {
                InfiniteLight::Directional { .. } => return None,
                InfiniteLight::Sky(radiance) => (*radiance, sky_pdf(direction, normal)),
                InfiniteLight::Environment(environment) => environment.evaluate(direction),
            };
            Some((*id, radiance, pdf * self.share))
        })
    }
}

fn punctual_bounds(light: LightId, punctual: &PunctualLight) -> LightBounds {
    let (axis, spread) = punctual.cone();
    let bounds = Bounds::around([punctual.position]);
    LightBounds {
        bounds,
        intensity: scalar_power(punctual.intensity),
        axis,
        spread,
        light: light.0,
    }
}
