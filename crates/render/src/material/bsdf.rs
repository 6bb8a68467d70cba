//! A material at one point of a path: textures looked up, blends decided, and the frame known.

use glam::{DVec2, DVec3};
use pathscope_events::{Lobe, Rgb};

use super::bxdf::{BsdfSample, Bxdf, LobeEval, Lobes};
use super::conductor::ConductorBxdf;
use super::custom::{CustomBxdf, MaterialPoint};
use super::definition::{Kind, Material};
use super::dielectric::DielectricBxdf;
use super::diffuse::DiffuseBxdf;
use super::metallic_roughness::MetallicRoughnessBxdf;
use super::plastic::PlasticBxdf;
use super::principled::PrincipledBxdf;
use super::relief::Terminator;
use crate::fault::{Fault, FaultSwitch};
use crate::geometry::SurfacePoint;
use crate::math::Frame;
use crate::sampling::{choose, warp};

/// What a ray finds at a surface.
#[expect(clippy::large_enum_variant, reason = "the path loop must not allocate")]
pub(crate) enum Interaction<'a> {
    /// It goes straight on, with this weight. That is 1 except through a tinted pane.
    PassThrough(Rgb),
    /// The back of a one-sided material.
    Black,
    Shaded(Bsdf<'a>),
}

enum AnyBxdf<'a> {
    Diffuse(DiffuseBxdf),
    Conductor(ConductorBxdf<'a>),
    Dielectric(DielectricBxdf),
    Plastic(PlasticBxdf<'a>),
    MetallicRoughness(MetallicRoughnessBxdf),
    Principled(PrincipledBxdf),
    Custom(CustomBxdf<'a>),
}

macro_rules! with_bxdf {
    ($any:expr, $bxdf:ident => $call:expr) => {
        match $any {
            AnyBxdf::Diffuse($bxdf) => $call,
            AnyBxdf::Conductor($bxdf) => $call,
            AnyBxdf::Dielectric($bxdf) => $call,
            AnyBxdf::Plastic($bxdf) => $call,
            AnyBxdf::MetallicRoughness($bxdf) => $call,
            AnyBxdf::Principled($bxdf) => $call,
            AnyBxdf::Custom($bxdf) => $call,
        }
    };
}

/// Scatters light at one point. Its directions are in the world.
pub(crate) struct Bsdf<'a> {
    bxdf: AnyBxdf<'a>,
    /// Its z axis is the shading normal on the viewer's side.
    frame: Frame,
    /// In that frame.
    to_viewer: DVec3,
    /// The geometric normal on the viewer's side.
    facing: DVec3,
    terminator: Option<Terminator>,
    opaque: bool,
}

impl Material {
    /// Descends through sides, blends and reliefs. `draw` is called at most once, for the blends and panes.
    #[inline(always)]
    pub(crate) fn interact(
        &self,
        surface: &SurfacePoint<'_>,
        to_viewer: DVec3,
        mut draw: impl FnMut() -> f64,
    ) -> Interaction<'_> {
        if surface.is_overruled {
            return Interaction::PassThrough(Rgb::ONE);
        }
        let (mut material, mut normal) = (self, surface.shading_normal);
        let (mut terminator, mut random) = (None, None);
        loop {
            material = match &*material.kind {
                Kind::Invisible => return Interaction::PassThrough(Rgb::ONE),
                Kind::Dielectric(pane)
                    if material.flags.has_holes
                        && *random.get_or_insert_with(&mut draw)
                            < pane.pass_through_chance(surface, to_viewer) =>
                {
                    return Interaction::PassThrough(pane.transmittance.color(surface));
                }
                Kind::Sides([front, _]) if normal.dot(to_viewer) >= 0.0 => front,
                Kind::Sides([_, back]) => {
                    normal = -normal;
                    back
                }
                Kind::Blend(pair, share) => {
                    let random = random.get_or_insert_with(&mut draw);
                    &pair[usize::from(choose(share.share(surface), random))]
                }
                Kind::Relief(base, relief) => {
                    let (tilted, old) = relief.tilt(surface, normal, to_viewer);
                    (normal, terminator) = (tilted, Some(old));
                    base
                }
                _ => return material.shade(surface, to_viewer, normal, terminator),
            };
        }
    }

    #[inline(always)]
    fn shade(
        &self,
        surface: &SurfacePoint<'_>,
        to_viewer: DVec3,
        mut normal: DVec3,
        mut terminator: Option<Terminator>,
    ) -> Interaction<'_> {
        // Which way glass is crossed is for the true surface to say.
        if self.flags.refracts
            && normal.dot(to_viewer) * surface.front_normal().dot(to_viewer) <= 0.0
        {
            (normal, terminator) = (surface.front_normal(), None);
        }
        let cos = normal.dot(to_viewer);
        let (front, cos) = (cos > 0.0, cos.abs());
        if cos < 1e-12 || !(front || self.flags.transmits) {
            return Interaction::Black;
        }
        let facing = surface.normal * 1f64.copysign(surface.normal.dot(to_viewer));
        let opaque = !self.flags.transmits;
        // Each arm builds its own result, since copying the largest BSDF costs more than shading.
        macro_rules! shaded {
            ($variant:ident, $bxdf:expr) => {{
                let bxdf = $bxdf;
                let frame = if bxdf.needs_tangent() {
                    surface.tangent_frame(normal)
                } else {
                    Frame::around(normal)
                };
                let frame = Frame { z: if front { normal } else { -normal }, ..frame };
                let to_viewer = frame.local(to_viewer);
                Interaction::Shaded(Bsdf {
                    bxdf: AnyBxdf::$variant(bxdf),
                    frame,
                    to_viewer,
                    facing,
                    terminator,
                    opaque,
                })
            }};
        }
        match &*self.kind {
            Kind::Diffuse(material) => shaded!(Diffuse, material.at(surface)),
            Kind::Conductor(material) => shaded!(Conductor, material.at(surface)),
            Kind::Dielectric(material) => shaded!(Dielectric, material.at(surface, front)),
            Kind::Plastic(material) => shaded!(Plastic, material.at(surface, cos)),
            Kind::MetallicRoughness(m) => shaded!(MetallicRoughness, m.at(surface, front, cos)),
            Kind::Principled(material) => shaded!(Principled, material.at(surface, front, cos)),
            Kind::Custom(material) => {
                let (position, uv) = (surface.position, surface.uv());
                let to_viewer = surface.tangent_frame(normal).local(to_viewer).with_z(cos);
                let point = MaterialPoint { to_viewer, front, position, uv };
                shaded!(Custom, CustomBxdf { material: &**material, point })
            }
            Kind::Invisible | Kind::Sides(_) | Kind::Blend(..) | Kind::Relief(..) => {
                Interaction::Black
            }
        }
    }
}

impl Bsdf<'_> {
    /// The normal that the material uses, on the viewer's side.
    pub fn normal(&self) -> DVec3 {
        self.frame.z
    }

    /// The normal of the hemisphere that light must come from, unless it can come from behind too.
    #[inline(always)]
    pub fn lit_side(&self) -> Option<DVec3> {
        self.opaque.then_some(self.frame.z)
    }

    pub fn albedo(&self) -> Rgb {
        with_bxdf!(&self.bxdf, bxdf => bxdf.albedo())
    }

    #[inline(always)]
    pub fn is_specular(&self) -> bool {
        with_bxdf!(&self.bxdf, bxdf => bxdf.is_specular())
    }

    #[inline(always)]
    pub fn chooses_lobe(&self) -> bool {
        with_bxdf!(&self.bxdf, bxdf => bxdf.chooses_lobe())
    }

    /// The chance of a diffuse lobe that is sampled by the cosine, if the surface is opaque.
    #[inline(always)]
    pub fn diffuse_chance(&self) -> f64 {
        if self.opaque { with_bxdf!(&self.bxdf, bxdf => bxdf.diffuse_chance()) } else { 0.0 }
    }

    #[inline(always)]
    pub fn cosine_direction(&self, random: DVec2) -> DVec3 {
        self.frame.world(warp::cosine_hemisphere(random))
    }

    /// That lobe's value and density, unless the direction is behind the surface.
    #[inline(always)]
    pub fn evaluate_diffuse(&self, to_light: DVec3) -> Option<LobeEval> {
        let (local, visibility) = (self.frame.local(to_light), self.visibility(to_light, false));
        if local.z <= 0.0 || visibility == 0.0 {
            return None;
        }
        let eval = with_bxdf!(&self.bxdf, bxdf => bxdf.evaluate_diffuse(self.to_viewer, local));
        Some(LobeEval::new(eval.value * visibility, eval.pdf))
    }

    /// Whether a direction is on the far side of the surface.
    #[inline(always)]
    pub fn is_through(&self, direction: DVec3) -> bool {
        direction.dot(self.facing) < 0.0
    }

    #[inline(always)]
    pub fn evaluate(&self, to_light: DVec3, faults: impl FaultSwitch) -> Lobes {
        let local = self.frame.local(to_light);
        let visibility = self.visibility(to_light, local.z < 0.0);
        if visibility == 0.0 {
            return Lobes::default();
        }
        let mut lobes = with_bxdf!(&self.bxdf, bxdf => bxdf.evaluate(self.to_viewer, local));
        lobes.diffuse.value *= visibility;
        lobes.glossy.value *= visibility;
        if faults.has(Fault::WrongJacobian) {
            lobes.glossy.pdf /= self.jacobian(local);
        }
        lobes
    }

    #[inline(always)]
    pub fn sample(&self, random: DVec3, faults: impl FaultSwitch) -> Option<BsdfSample> {
        let mut local = with_bxdf!(&self.bxdf, bxdf => bxdf.sample(self.to_viewer, random))?;
        if faults.has(Fault::WrongJacobian) && local.lobe == Lobe::Glossy {
            let jacobian = self.jacobian(local.direction);
            (local.pdf, local.weight) = (local.pdf / jacobian, local.weight * jacobian);
        }
        let direction = self.frame.world(local.direction);
        let visibility = self.visibility(direction, local.direction.z < 0.0);
        if visibility == 0.0 {
            return self.sample_true_surface(random);
        }
        Some(BsdfSample { direction, weight: local.weight * visibility, ..local })
    }

    /// Zero where the shading normal would send light through the geometric surface, or keep it
    /// from crossing.
    #[inline(always)]
    fn visibility(&self, direction: DVec3, refracted: bool) -> f64 {
        if self.is_through(direction) != refracted {
            return 0.0;
        }
        self.terminator.map_or(1.0, |terminator| terminator.visibility(direction, refracted))
    }

    /// Smooth glass loses no light, so where its shading normal fails it uses the geometric one.
    #[cold]
    fn sample_true_surface(&self, random: DVec3) -> Option<BsdfSample> {
        let AnyBxdf::Dielectric(glass @ DielectricBxdf { rough: None, .. }) = &self.bxdf else {
            return None;
        };
        let frame = Frame::around(self.facing);
        let local = glass.sample(frame.local(self.frame.world(self.to_viewer)), random)?;
        self.terminator
            .is_none()
            .then(|| BsdfSample { direction: frame.world(local.direction), ..local })
    }

    /// From the density of a reflection's half vector to that of its direction. A refraction gets 1.
    fn jacobian(&self, to_light: DVec3) -> f64 {
        let cos = (self.to_viewer + to_light).normalize().dot(self.to_viewer);
        if to_light.z > 0.0 { 0.25 / cos } else { 1.0 }
    }
}
