//! The materials at the points of several paths, one in each lane. Directions are in the world.
//!
//! Textures are looked up lane by lane. Each model that some lane has then runs once, for all lanes.

use glam::DVec3;
use pathscope_events::Lobe;

use super::bxdf::{Bxdf, Choices, LobeValues, Proposal};
use super::conductor::ConductorBxdf;
use super::custom::{CustomMaterial, MaterialPoint};
use super::definition::Kind;
use super::dielectric::DielectricBxdf;
use super::diffuse::DiffuseBxdf;
use super::interaction::Shading;
use super::layered::LayeredBxdf;
use super::metallic_roughness::MetallicRoughnessBxdf;
use super::plastic::PlasticBxdf;
use super::principled::PrincipledBxdf;
use super::relief::terminator_visibility;
use crate::fault::Fault;
use crate::geometry::SurfacePoint;
use crate::lanes::{
    Basis, Color, Float, Lanes, MOST_LANES, Mask, Vec3, select_by_field, vectorized,
};
use crate::sampling::{choose_in_lanes, warp};

/// A model's parameters, and the lanes that have it.
type Model<L, B> = (Mask<L>, B);

type CustomPoint<'a> = (&'a dyn CustomMaterial, MaterialPoint);

#[derive(Default)]
pub(crate) struct Bsdfs<'a, L: Lanes> {
    diffuse: Model<L, DiffuseBxdf<L>>,
    conductor: Model<L, ConductorBxdf<L>>,
    dielectric: Model<L, DielectricBxdf<L>>,
    plastic: Model<L, PlasticBxdf<'a, L>>,
    metallic_roughness: Model<L, MetallicRoughnessBxdf<L>>,
    principled: Model<L, PrincipledBxdf<L>>,
    layered: Model<L, LayeredBxdf<L>>,
    /// A user's materials run lane by lane.
    custom: Model<L, [Option<CustomPoint<'a>>; MOST_LANES]>,
    /// Its z axis is the shading normal on the viewer's side.
    frame: Basis<L>,
    /// The lanes in which it matters how the frame is turned about the normal.
    has_tangents: Mask<L>,
    /// In that frame.
    to_viewer: Vec3<L>,
    /// The geometric normal on the viewer's side.
    facing: Vec3<L>,
    /// The lanes under a relief, with the normal that it tilted and the softness of its horizon.
    terminator: (Mask<L>, Vec3<L>, Float<L>),
    choices: Choices<L>,
    pub is_opaque: Mask<L>,
    pub fault: Option<Fault>,
}

/// Runs `$step` for each built-in model that one of the `$among` lanes has.
macro_rules! for_each_model {
    ($bsdfs:expr, $among:expr, |$lanes:ident, $bxdf:pat_param| $step:expr) => {
        for_each_model!(@each $bsdfs, $among, $lanes, $bxdf, $step;
            diffuse conductor dielectric plastic metallic_roughness principled layered)
    };
    (@each $bsdfs:expr, $among:expr, $lanes:ident, $bxdf:pat_param, $step:expr; $($model:ident)*) => {$(
        let ($lanes, $bxdf) = $bsdfs.$model;
        let $lanes = $lanes & $among;
        if $lanes.any() {
            $step;
        }
    )*};
}

/// A sampled direction in each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scattered<L: Lanes> {
    pub is_valid: Mask<L>,
    /// What is neither diffuse nor specular is glossy.
    pub is_diffuse: Mask<L>,
    pub is_specular: Mask<L>,
    pub direction: Vec3<L>,
    /// The lobe's value over its density.
    pub weight: Color<L>,
    pub pdf: Float<L>,
    /// The index of refraction on the light's side over that on the viewer's.
    pub eta: Float<L>,
}

select_by_field!(Scattered: is_valid, is_diffuse, is_specular, direction, weight, pdf, eta;);

impl<L: Lanes> Scattered<L> {
    pub fn lobe(&self, lane: usize) -> Lobe {
        match (self.is_specular.get(lane), self.is_diffuse.get(lane)) {
            (true, _) => Lobe::Specular,
            (_, true) => Lobe::Diffuse,
            _ => Lobe::Glossy,
        }
    }

    /// Takes the weight and the density of a diffuse or glossy direction from its lobe.
    #[inline(always)]
    pub fn complete(&mut self, lobes: &LobeValues<L>) {
        let lobe = self.is_diffuse.select(lobes.diffuse, lobes.glossy);
        // The inverse of a subnormal number is infinite.
        self.is_valid &= self.is_specular | !lobe.pdf.abs().lt(f64::MIN_POSITIVE);
        self.weight = self.is_specular.select(self.weight, lobe.value / lobe.pdf);
        self.pdf = (!self.is_specular).keep(lobe.pdf);
    }
}

impl<'a, L: Lanes> Bsdfs<'a, L> {
    /// Empties all lanes, for surfaces with these shading normals.
    #[inline(always)]
    pub fn clear(&mut self, normal: Vec3<L>) {
        self.frame.z = normal;
        [self.diffuse.0, self.conductor.0, self.dielectric.0, self.plastic.0] = [Mask::NONE; 4];
        [self.metallic_roughness.0, self.principled.0, self.layered.0, self.custom.0] =
            [Mask::NONE; 4];
        [self.has_tangents, self.terminator.0, self.is_opaque] = [Mask::NONE; 3];
    }

    /// Looks up a model's textures for an empty lane.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, shading: &Shading<'a>, surface: &SurfacePoint<'_>) {
        #[inline(always)]
        fn join<L: Lanes, B>((lanes, bxdf): &mut Model<L, B>, lane: usize) -> &mut B {
            lanes.set(lane, true);
            bxdf
        }
        let (&Shading { model, terminator, .. }, front) = (shading, shading.cos > 0.0);
        let mut needs_tangent = false;
        match &*model.kind {
            Kind::Diffuse(it) => join(&mut self.diffuse, lane).load(lane, it, surface),
            Kind::Conductor(it) => {
                needs_tangent = join(&mut self.conductor, lane).load(lane, it, surface)
            }
            Kind::Dielectric(it) => {
                needs_tangent = join(&mut self.dielectric, lane).load(lane, it, surface, front)
            }
            Kind::Plastic(it) => join(&mut self.plastic, lane).load(lane, it, surface),
            Kind::MetallicRoughness(it) => {
                needs_tangent =
                    join(&mut self.metallic_roughness, lane).load(lane, it, surface, front)
            }
            Kind::Principled(it) => {
                needs_tangent = join(&mut self.principled, lane).load(lane, it, surface, front)
            }
            Kind::Layered(it) => join(&mut self.layered, lane).load(lane, it, surface),
            Kind::Custom(it) => {
                let (position, uv) = (surface.position, surface.uv());
                let point = MaterialPoint { to_viewer: DVec3::Z, front, position, uv };
                (join(&mut self.custom, lane)[lane], needs_tangent) = (Some((&**it, point)), true);
            }
            Kind::Invisible | Kind::Sides(_) | Kind::Blend(..) | Kind::Relief(..) => {}
        }
        shading.normal.into_iter().for_each(|normal| self.frame.z.set(lane, normal));
        self.is_opaque.set(lane, !model.flags.transmits);
        if needs_tangent {
            let frame = surface.tangent_frame(shading.front_normal(surface));
            self.has_tangents.set(lane, true);
            self.frame.x.set(lane, frame.x);
            self.frame.y.set(lane, frame.y);
        }
        if let Some(terminator) = terminator {
            self.terminator.0.set(lane, true);
            self.terminator.1.set(lane, terminator.normal);
            self.terminator.2.set(lane, terminator.softness);
        }
    }

    /// Readies the lanes that were loaded. `normal` is the geometric one.
    #[inline(always)]
    pub fn prepare(&mut self, to_viewer: Vec3<L>, normal: Vec3<L>) {
        self.frame.z = self.frame.z.times_sign(self.frame.z.dot(to_viewer));
        let any = Basis::around(self.frame.z);
        self.frame.x = self.has_tangents.select(self.frame.x, any.x);
        self.frame.y = self.has_tangents.select(self.frame.y, any.y);
        self.to_viewer = self.frame.local(to_viewer);
        self.facing = normal.times_sign(normal.dot(to_viewer));
        let mut choices = Choices { chooses_lobe: self.custom.0, ..Choices::default() };
        for_each_model!(self, Mask::ALL, |lanes, ref mut bxdf| {
            choices = lanes.select(bxdf.prepare(lanes, self.to_viewer.z), choices)
        });
        self.choices = choices;
        for lane in self.custom.0 {
            self.custom.1[lane].iter_mut().for_each(|it| it.1.to_viewer = self.to_viewer.get(lane));
        }
    }

    fn customs(
        &self,
        among: Mask<L>,
    ) -> impl Iterator<Item = (usize, (&'a dyn CustomMaterial, MaterialPoint))> {
        (self.custom.0 & among).into_iter().filter_map(|lane| Some((lane, self.custom.1[lane]?)))
    }

    /// The normal that the material uses, on the viewer's side.
    #[inline(always)]
    pub fn normal(&self) -> &Vec3<L> {
        &self.frame.z
    }

    /// The lanes in which all lobes are specular, so that sampling a light is useless.
    #[inline(always)]
    pub fn is_specular(&self) -> Mask<L> {
        self.choices.is_specular
    }

    /// The lanes in which [`Self::sample`] reads the third of its numbers.
    #[inline(always)]
    pub fn chooses_lobe(&self) -> Mask<L> {
        self.choices.chooses_lobe
    }

    /// Whether a direction is on the far side of the surface.
    #[inline(always)]
    pub fn is_through(&self, direction: Vec3<L>) -> Mask<L> {
        direction.dot(self.facing).lt(0.0)
    }

    #[inline(never)]
    pub fn albedo(&self) -> Color<L> {
        vectorized!(L, {
            let mut albedo = Color::default();
            for_each_model!(self, Mask::ALL, |lanes, ref bxdf| albedo =
                lanes.select(bxdf.albedo(), albedo));
            for (lane, (material, point)) in self.customs(Mask::ALL) {
                albedo.set(lane, material.albedo(&point));
            }
            albedo
        })
    }

    /// It is zero in the lanes that are not `active`.
    #[inline(always)]
    pub fn evaluate(&self, active: Mask<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let local = self.frame.local(to_light);
        let visibility = self.visibility(to_light, local.z.lt(0.0));
        let mut lobes = self.evaluate_locally(active & !visibility.is_zero(), &local);
        lobes.diffuse.value = lobes.diffuse.value * active.keep(visibility);
        lobes.glossy.value = lobes.glossy.value * active.keep(visibility);
        lobes
    }

    #[inline(never)]
    fn evaluate_locally(&self, active: Mask<L>, to_light: &Vec3<L>) -> LobeValues<L> {
        vectorized!(L, {
            let mut lobes = LobeValues::default();
            for_each_model!(self, active, |lanes, ref bxdf| {
                lobes = lanes.select(bxdf.evaluate(lanes, self.to_viewer, *to_light), lobes)
            });
            if (self.custom.0 & active).any() {
                lobes = self.evaluate_customs(active, to_light, lobes);
            }
            if self.fault == Some(Fault::WrongJacobian) {
                lobes.glossy.pdf = active.keep(lobes.glossy.pdf / self.jacobian(*to_light));
            }
            lobes
        })
    }

    #[cold]
    fn evaluate_customs(
        &self,
        active: Mask<L>,
        to_light: &Vec3<L>,
        mut lobes: LobeValues<L>,
    ) -> LobeValues<L> {
        for (lane, (material, point)) in self.customs(active) {
            let own = material.evaluate(&point, to_light.get(lane));
            lobes.diffuse.set(lane, own.diffuse);
            lobes.glossy.set(lane, own.glossy);
        }
        lobes
    }

    /// `steer` may give some diffuse reflections a direction of its own. It gets their lanes and their
    /// random numbers, which it must leave uniform in the other lanes.
    #[inline(always)]
    pub fn sample(
        &self,
        active: Mask<L>,
        mut random: Vec3<L>,
        steer: impl FnOnce(Mask<L>, &mut [Float<L>; 2]) -> Option<(Mask<L>, Vec3<L>)>,
    ) -> Scattered<L> {
        // The first number chooses, which keeps the directions of each lobe stratified.
        let is_diffuse = active & choose_in_lanes(self.choices.diffuse, &mut random.x);
        let mut pair = [random.x, random.y];
        let steered = steer(is_diffuse & self.is_opaque, &mut pair);
        let mut local =
            Proposal { is_diffuse, ..Proposal::glossy((warp::by_cosine(pair), is_diffuse)) };
        if let Some((lanes, direction)) = steered {
            local.direction = lanes.select(self.frame.local(direction), local.direction);
            local.is_valid &= local.direction.z.gt(0.0);
        }
        if (active & !is_diffuse).any() {
            local = is_diffuse.select(local, self.propose(active & !is_diffuse, &random));
        }
        let Proposal { is_valid, is_diffuse, is_specular, direction, weight, eta } = local;
        let eta = direction.z.lt(0.0).select(eta, 1.0.into());
        let mut sampled = Scattered {
            is_valid,
            is_diffuse,
            is_specular,
            direction,
            weight,
            pdf: Float::default(),
            eta,
        };
        sampled.complete(&self.evaluate_locally(is_valid & !is_specular, &direction));
        if (self.custom.0 & active).any() {
            sampled = self.sample_customs(active, &random, sampled);
        }

        let refracted = sampled.direction.z.lt(0.0);
        sampled.direction = self.frame.world(sampled.direction);
        let visibility = self.visibility(sampled.direction, refracted);
        let failed = sampled.is_valid & visibility.is_zero();
        sampled.weight = sampled.weight * visibility;
        sampled.is_valid &= !failed;
        // Smooth glass loses no light, so where its shading normal fails it uses the geometric one.
        let retried = failed & self.dielectric.0 & self.is_specular() & !self.terminator.0;
        if retried.any() {
            sampled = retried.select(self.sample_true_surface(&random), sampled);
        }
        sampled
    }

    #[inline(never)]
    fn propose(&self, active: Mask<L>, random: &Vec3<L>) -> Proposal<L> {
        vectorized!(L, {
            let mut proposal = Proposal::default();
            for_each_model!(self, active, |lanes, ref bxdf| {
                proposal = lanes.select(bxdf.propose(lanes, self.to_viewer, *random), proposal)
            });
            proposal
        })
    }

    #[cold]
    fn sample_customs(
        &self,
        active: Mask<L>,
        random: &Vec3<L>,
        mut sampled: Scattered<L>,
    ) -> Scattered<L> {
        for (lane, (material, point)) in self.customs(active) {
            let Some(own) = material.sample(&point, random.get(lane)) else { continue };
            sampled.is_valid.set(lane, true);
            sampled.is_diffuse.set(lane, own.lobe == Lobe::Diffuse);
            sampled.is_specular.set(lane, own.lobe == Lobe::Specular);
            sampled.direction.set(lane, own.direction);
            sampled.weight.set(lane, own.weight);
            sampled.pdf.set(lane, own.pdf);
            sampled.eta.set(lane, own.eta);
        }
        sampled
    }

    #[cold]
    fn sample_true_surface(&self, random: &Vec3<L>) -> Scattered<L> {
        vectorized!(L, {
            let frame = Basis::around(self.facing);
            let to_viewer = frame.local(self.frame.world(self.to_viewer));
            let Proposal { is_valid, is_diffuse, is_specular, direction, weight, eta } =
                self.dielectric.1.propose_smooth(to_viewer, random.z);
            let (direction, pdf) = (frame.world(direction), Float::default());
            Scattered { is_valid, is_diffuse, is_specular, direction, weight, pdf, eta }
        })
    }

    /// Zero where the shading normal would send light through the geometric surface, or keep it
    /// from crossing.
    #[inline(always)]
    fn visibility(&self, direction: Vec3<L>, refracted: Mask<L>) -> Float<L> {
        let ((is_tilted, untilted, softness), mut share) = (&self.terminator, Float::from(1.0));
        if is_tilted.any() {
            share = is_tilted.select(
                terminator_visibility(untilted.dot(direction), *softness, refracted),
                share,
            );
        }
        (!(self.is_through(direction) ^ refracted)).keep(share)
    }

    /// From the density of a reflection's half vector to that of its direction. A refraction gets 1.
    #[inline(always)]
    fn jacobian(&self, to_light: Vec3<L>) -> Float<L> {
        let cos = (self.to_viewer + to_light).normalize().dot(self.to_viewer);
        to_light.z.gt(0.0).select(0.25 / cos, 1.0.into())
    }
}
