//! All lights of a scene, and sampling one of them for a point.

use std::f64::consts::FRAC_1_PI;

use glam::{DVec2, DVec3};
use pathscope_events::{LightId, ObjectId, Rgb};

use super::facet::Facet;
use super::tree::{Cluster, LightTree};
use super::{Distant, Emission, Kind, Light, Punctual};
use crate::geometry::{Body, Geometry, Surface};
use crate::math::{ALMOST_ONE, Bounds, Frame};
use crate::sampling::warp;

/// A point that light is sampled for.
#[derive(Clone, Copy)]
pub(crate) struct Receiver {
    pub position: DVec3,
    /// The side that light must come from, if it cannot come from all.
    pub normal: Option<DVec3>,
}

impl Receiver {
    #[inline(always)]
    pub fn at(position: DVec3) -> Self {
        Self { position, normal: None }
    }
}

/// Light that could reach a point, if nothing is in the way.
pub(crate) struct Incoming {
    pub light: LightId,
    /// The unit direction to the light.
    pub direction: DVec3,
    /// Where a shadow ray should end. A distant light has no such point.
    pub target: Option<DVec3>,
    /// The radiance, or for a delta light the irradiance.
    pub radiance: Rgb,
    /// The solid-angle density, or for a delta light the chance of choosing it.
    pub pdf: f64,
    /// Whether no scattered ray can ever find this light.
    pub is_delta: bool,
}

/// An emitting object.
#[derive(Debug)]
pub(crate) struct Lamp {
    pub light: LightId,
    pub emission: Emission,
    /// The emitter of its first primitive. The others follow.
    first_emitter: usize,
}

/// What the tree chooses among.
#[derive(Debug)]
enum Emitter {
    Facet(Box<Facet>),
    Primitive(ObjectId, u32),
    Punctual(LightId, Box<Punctual>),
}

#[derive(Debug)]
pub(crate) struct Lights {
    /// By object.
    lamps: Vec<Option<Box<Lamp>>>,
    emitters: Vec<Emitter>,
    tree: Option<LightTree>,
    distant: Vec<(LightId, Distant)>,
    /// Each distant light has this chance, and so has the tree as a whole.
    share: f64,
}

impl Lights {
    /// The lights get the first ids, and the emitting objects the next ones, each in order.
    pub fn new(lights: Vec<Light>, emissions: Vec<Option<Emission>>, geometry: &Geometry) -> Self {
        let (mut emitters, mut clusters, mut distant) = (Vec::new(), Vec::new(), Vec::new());
        let mut ids = (0..).map(LightId);
        for (light, id) in lights.into_iter().zip(&mut ids) {
            match light.0 {
                Kind::Distant(light) if light.is_black() => {}
                Kind::Distant(light) => distant.push((id, light)),
                Kind::Punctual(light) => {
                    clusters.push(punctual_cluster(id, &light));
                    emitters.push(Emitter::Punctual(id, Box::new(light)));
                }
            }
        }
        let mut lamp = |object: ObjectId, emission: Emission| {
            let lamp = Lamp { light: ids.next()?, emission, first_emitter: emitters.len() };
            let body = geometry.body(object);
            for primitive in 0..body.primitive_count() {
                clusters.push(lamp.cluster(body, object, primitive));
                let facet = Facet::new(&lamp, geometry, object, primitive).map(Box::new);
                emitters.push(facet.map_or(Emitter::Primitive(object, primitive), Emitter::Facet));
            }
            Some(Box::new(lamp))
        };
        let lamps =
            (0..).zip(emissions).map(|(object, glow)| lamp(ObjectId(object), glow?)).collect();
        let tree =
            clusters.iter().any(|one| one.intensity > 0.0).then(|| LightTree::new(&clusters));
        let share = 1.0 / (distant.len() + usize::from(tree.is_some())).max(1) as f64;
        Self { lamps, emitters, tree, distant, share }
    }

    #[inline]
    pub fn lamp(&self, object: ObjectId) -> Option<&Lamp> {
        self.lamps[object.0 as usize].as_deref()
    }

    /// Chooses a light and a direction to it. `None` means that the choice gives no light.
    #[inline(always)]
    pub fn sample(
        &self,
        geometry: &Geometry,
        receiver: Receiver,
        mut random: DVec2,
    ) -> Option<Incoming> {
        let mut distant = None;
        if !self.distant.is_empty() {
            let place = random.x / self.share;
            let index = (place as u32).min(self.distant.len() as u32);
            random.x = (place - f64::from(index)).min(ALMOST_ONE);
            distant = self.distant.get(index as usize);
        }
        let (incoming, chance) = if let Some((id, light)) = distant {
            (light.sample(*id, receiver.normal, random)?, 1.0)
        } else {
            let from = receiver.position;
            let (emitter, chance) = self.tree.as_ref()?.pick(from, &mut random.x)?;
            (self.sample_emitter(geometry, &self.emitters[emitter], from, random)?, chance)
        };
        let pdf = incoming.pdf * chance * self.share;
        (pdf > 0.0 && pdf.is_finite() && incoming.radiance != Rgb::ZERO)
            .then_some(Incoming { pdf, ..incoming })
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
    ) -> Option<Incoming> {
        match *emitter {
            Emitter::Facet(ref facet) => facet.sample(from, random),
            Emitter::Punctual(light, ref punctual) => {
                let direction = (punctual.position - from).try_normalize()?;
                let radiance =
                    punctual.towards(-direction) / from.distance_squared(punctual.position);
                Some(Incoming {
                    light,
                    direction,
                    target: Some(punctual.position),
                    radiance,
                    pdf: 1.0,
                    is_delta: true,
                })
            }
            Emitter::Primitive(object, primitive) => {
                let lamp = self.lamp(object)?;
                let surface = geometry.body(object).sample(object, primitive, from, random);
                let direction = (surface.position - from).try_normalize()?;
                Some(Incoming {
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
    pub fn lamp_pdf(
        &self,
        lamp: &Lamp,
        surface: &Surface<'_>,
        from: DVec3,
        direction: DVec3,
    ) -> f64 {
        let emitter = lamp.first_emitter + surface.primitive as usize;
        match self.tree.as_ref().map_or(0.0, |tree| tree.chance(from, emitter)) {
            0.0 => 0.0,
            chance => self.share * chance * surface.pdf_from(from, direction),
        }
    }

    /// For a ray that leaves the scene: each light that it sees, the radiance and the density.
    /// `normal` is that of the [`Receiver`] that the ray left.
    #[inline]
    pub fn beyond(
        &self,
        direction: DVec3,
        normal: Option<DVec3>,
    ) -> impl Iterator<Item = (LightId, Rgb, f64)> {
        self.distant.iter().filter_map(move |(id, light)| {
            let (radiance, pdf) = match light {
                Distant::Directional { .. } => return None,
                Distant::Sky(radiance) => (*radiance, sky_pdf(direction, normal)),
                Distant::Environment(environment) => environment.look(direction),
            };
            Some((*id, radiance, pdf * self.share))
        })
    }
}

impl Distant {
    fn is_black(&self) -> bool {
        match self {
            Self::Directional { irradiance: color, .. } | Self::Sky(color) => *color == Rgb::ZERO,
            Self::Environment(environment) => environment.is_black(),
        }
    }

    #[inline]
    fn sample(&self, light: LightId, normal: Option<DVec3>, random: DVec2) -> Option<Incoming> {
        let (direction, (radiance, pdf)) = match self {
            Self::Directional { to_light, irradiance } => (*to_light, (*irradiance, 1.0)),
            Self::Sky(radiance) => {
                let direction = match normal {
                    Some(normal) => Frame::around(normal).world(warp::cosine_hemisphere(random)),
                    None => warp::sphere(random),
                };
                (direction, (*radiance, sky_pdf(direction, normal)))
            }
            Self::Environment(environment) => environment.sample(normal, random)?,
        };
        let is_delta = matches!(self, Self::Directional { .. });
        Some(Incoming { light, direction, target: None, radiance, pdf, is_delta })
    }
}

/// A constant sky is sampled by the cosine, so that it lights an open matte surface with no noise.
#[inline]
fn sky_pdf(direction: DVec3, normal: Option<DVec3>) -> f64 {
    normal.map_or(warp::SPHERE_PDF, |normal| normal.dot(direction).max(0.0) * FRAC_1_PI)
}

fn punctual_cluster(light: LightId, punctual: &Punctual) -> Cluster {
    let (axis, spread) = punctual.cone();
    let bounds = Bounds::around([punctual.position]);
    Cluster { bounds, intensity: brightness(punctual.intensity), axis, spread, light: light.0 }
}

impl Lamp {
    fn cluster(&self, body: &Body, object: ObjectId, primitive: u32) -> Cluster {
        const PROBES: [[f64; 2]; 4] =
            [[0.125, 0.375], [0.375, 0.875], [0.625, 0.125], [0.875, 0.625]];
        let probes = PROBES.map(|random| body.sample_area(object, primitive, random.into()));
        // Probes can miss the bright part of a texture, so the mean keeps every chance above zero.
        let floor = 0.05 * brightness(self.emission.radiance.mean());
        let power = |(surface, area): &(Surface<'_>, f64)| {
            area * (brightness(self.emission.radiance.color(surface)) + floor)
        };
        // The area that faces any one way is a quarter of a sphere's, and all of a flat shape's.
        let intensity =
            probes.iter().map(power).sum::<f64>() / if body.is_flat() { 4.0 } else { 16.0 };
        let axis = probes[0].0.front_normal();
        let one_way = !self.emission.two_sided && body.has_one_front(object, primitive);
        let is_sound = intensity > 0.0 && intensity.is_finite() && axis.is_finite();
        Cluster {
            bounds: body.primitive_bounds(primitive),
            intensity: if is_sound { intensity } else { 0.0 },
            axis: if is_sound { axis } else { DVec3::ZERO },
            spread: if one_way && is_sound { 1.0 } else { -1.0 },
            light: self.light.0,
        }
    }
}

fn brightness(color: Rgb) -> f64 {
    color.abs().element_sum()
}
