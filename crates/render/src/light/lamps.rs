//! The lights that have a place: glowing objects, points and spots.

use glam::{DVec2, DVec3};
use pathscope_events::{LightId, ObjectId};

use super::area::{AreaLight, Emission};
use super::importance::{Glow, scalar_power};
use super::polygon::Polygon;
use super::punctual::PunctualLight;
use super::sample::{Incoming, Receiver};
use super::tree::{LightBounds, LightTree};
use crate::geometry::{Geometry, SurfacePoint};
use crate::lanes::{Float, Lanes, MOST_LANES, Mask, Scalar};
use crate::math::Bounds;

/// The lamps are chosen among as so many clusters, and then by the tree within one.
const MOST_CLUSTERS: usize = 16;

/// What the tree chooses among.
enum Emitter {
    Polygon(LightId, Box<Polygon<Scalar>>),
    Primitive(ObjectId, u32),
    Punctual(LightId, Box<PunctualLight>),
}

pub(super) struct Lamps {
    by_object: Vec<Option<Box<AreaLight>>>,
    emitters: Vec<Emitter>,
    /// There is none if all are black.
    tree: Option<LightTree>,
    /// The tree's node of each cluster.
    clusters: Vec<usize>,
}

impl Lamps {
    /// The emitting objects get their ids in order, from `first`.
    pub fn new(
        points: Vec<(LightId, PunctualLight)>,
        (emissions, first): (Vec<Option<Emission>>, u32),
        geometry: &Geometry,
    ) -> Self {
        let mut bounds: Vec<_> =
            points.iter().map(|(id, light)| punctual_bounds(*id, light)).collect();
        let mut emitters: Vec<_> =
            points.into_iter().map(|(id, light)| Emitter::Punctual(id, Box::new(light))).collect();
        let mut ids = (first..).map(LightId);
        let mut lamp = |object: ObjectId, emission: Emission| {
            let (mut lamp, body) = (
                AreaLight { light: ids.next()?, emission, emitters: Vec::new() },
                geometry.body(object),
            );
            let mut unpaired: Option<Polygon<Scalar>> = None;
            for primitive in 0..body.primitive_count() {
                let (mut own, mut polygon) = (
                    lamp.light_bounds(body, object, primitive),
                    Polygon::triangle(&lamp, geometry, object, primitive),
                );
                // Files list the two triangles of a quad one after the other.
                let joined =
                    unpaired.zip(polygon).and_then(|(earlier, later)| earlier.join(&later));
                unpaired = polygon.filter(|_| joined.is_none());
                if joined.is_some() {
                    let (earlier, _) = bounds.pop().zip(emitters.pop())?;
                    (own.bounds, own.intensity) =
                        (own.bounds.union(earlier.bounds), own.intensity + earlier.intensity);
                    polygon = joined;
                }
                lamp.emitters.push(emitters.len() as u32);
                bounds.push(own);
                emitters.push(polygon.map_or(Emitter::Primitive(object, primitive), |it| {
                    Emitter::Polygon(lamp.light, Box::new(it))
                }));
            }
            Some(Box::new(lamp))
        };
        let by_object =
            (0..).zip(emissions).map(|(object, glow)| lamp(ObjectId(object), glow?)).collect();
        let tree = bounds.iter().any(|one| one.intensity > 0.0).then(|| LightTree::new(&bounds));
        let clusters = tree.as_ref().map_or(Vec::new(), |tree| tree.cut(MOST_CLUSTERS));
        Self { by_object, emitters, tree, clusters }
    }

    #[inline(always)]
    pub fn of_object(&self, object: ObjectId) -> Option<&AreaLight> {
        self.by_object[object.0 as usize].as_deref()
    }

    pub fn clusters(&self) -> Vec<Glow<Scalar>> {
        self.tree
            .iter()
            .flat_map(|tree| self.clusters.iter().map(|&node| *tree.glow(node)))
            .collect()
    }

    #[inline]
    pub fn brightest_at(&self, point: DVec3) -> Option<(DVec3, f64)> {
        self.tree.as_ref().map(|tree| tree.brightest_at(point))
    }

    /// Fills the `active` lanes with light from their clusters.
    #[inline(always)]
    pub fn sample<L: Lanes>(
        &self,
        geometry: &Geometry,
        (active, mut chosen): (Mask<L>, [usize; MOST_LANES]),
        (at, mut random): (&Receiver<L>, [Float<L>; 2]),
        into: &mut Incoming<L>,
    ) {
        let Some(tree) = &self.tree else { return };
        if let [Emitter::Polygon(light, only)] = &self.emitters[..] {
            active.into_iter().for_each(|lane| into.lights[lane] = *light);
            return Polygon::splat(only).sample(active, at.position, random, into);
        }
        active.into_iter().for_each(|lane| chosen[lane] = self.clusters[chosen[lane]]);
        let chance = tree.sample(active, &mut chosen, at, &mut random[0]);
        let (mut polygons, mut is_polygon) = (Polygon::default(), Mask::NONE);
        for lane in active {
            match &self.emitters[chosen[lane]] {
                Emitter::Polygon(light, polygon) => {
                    into.lights[lane] = *light;
                    polygons.set(lane, polygon);
                    is_polygon.set(lane, true);
                }
                other => {
                    let random = DVec2::new(random[0].get(lane), random[1].get(lane));
                    self.sample_one(geometry, other, (at.position.get(lane), random), (lane, into));
                }
            }
        }
        if is_polygon.any() {
            polygons.sample(is_polygon, at.position, random, into);
        }
        into.pdf = active.select(into.pdf * chance, into.pdf);
    }

    /// Fills a lane with light from an emitter that is no polygon.
    #[inline(never)]
    fn sample_one<L: Lanes>(
        &self,
        geometry: &Geometry,
        emitter: &Emitter,
        (from, random): (DVec3, DVec2),
        (lane, into): (usize, &mut Incoming<L>),
    ) -> Option<()> {
        match *emitter {
            Emitter::Punctual(light, ref punctual) => {
                let direction = (punctual.position - from).try_normalize()?;
                let irradiance =
                    punctual.towards(-direction) / from.distance_squared(punctual.position);
                into.set(lane, light, direction, irradiance, None);
                into.target.set(lane, punctual.position);
            }
            Emitter::Primitive(object, primitive) => {
                let lamp = self.of_object(object)?;
                let surface = geometry.body(object).sample(object, primitive, from, random);
                let direction = (surface.position - from).try_normalize()?;
                let (radiance, pdf) = (
                    lamp.emission.towards(&surface, -direction, from),
                    surface.pdf_from(from, direction),
                );
                let short = geometry.clearance(&surface).copysign(-direction.dot(surface.normal));
                into.set(lane, lamp.light, direction, radiance, Some(pdf));
                into.target.set(lane, surface.position + surface.normal * short);
            }
            Emitter::Polygon(..) => {}
        }
        Some(())
    }

    /// The cluster that a point of a lamp is in, and the density with which [`Self::sample`] finds
    /// that point from it: by solid angle, and by area.
    #[inline]
    pub fn pdf(
        &self,
        lamp: &AreaLight,
        surface: &SurfacePoint<'_>,
        at: &Receiver<Scalar>,
        direction: DVec3,
    ) -> Option<(usize, [f64; 2])> {
        let (tree, emitter) =
            (self.tree.as_ref()?, lamp.emitters[surface.primitive as usize] as usize);
        let (cluster, from) = (tree.find(&self.clusters, emitter), at.position.get(0));
        let chance = Some(tree.pmf(self.clusters[cluster], at, emitter)).filter(|it| *it > 0.0)?;
        let densities = match &self.emitters[emitter] {
            Emitter::Polygon(_, polygon) => {
                [polygon.pdf(from, surface.position), 1.0 / polygon.area()]
            }
            _ => [surface.pdf_from(from, direction), surface.density()],
        };
        Some((cluster, densities.map(|density| chance * density)))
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
