//! A material at one point of a path: textures looked up, blends decided, and the frame known.

use glam::{DVec2, DVec3};
use pathscope_events::Rgb;

use super::bsdf::{Bsdf, Lobes, Response, Sampled};
use super::conductor::ConductorBsdf;
use super::custom::{CustomBsdf, MaterialPoint};
use super::dielectric::DielectricBsdf;
use super::diffuse::DiffuseBsdf;
use super::metallic_roughness::MetallicRoughnessBsdf;
use super::plastic::PlasticBsdf;
use super::principled::PrincipledBsdf;
use super::relief::Horizon;
use super::{Kind, Material};
use crate::geometry::Surface;
use crate::math::Frame;
use crate::sampling::{choose, warp};

/// What a ray finds at a surface.
#[expect(clippy::large_enum_variant, reason = "the path loop must not allocate")]
pub(crate) enum Interaction<'a> {
    /// Nothing: it goes on.
    Hole,
    /// The back of a one-sided material.
    Black,
    Shaded(Shading<'a>),
}

enum AnyBsdf<'a> {
    Diffuse(DiffuseBsdf),
    Conductor(ConductorBsdf<'a>),
    Dielectric(DielectricBsdf),
    Plastic(PlasticBsdf<'a>),
    MetallicRoughness(MetallicRoughnessBsdf),
    Principled(PrincipledBsdf),
    Custom(CustomBsdf<'a>),
}

macro_rules! with_bsdf {
    ($any:expr, $bsdf:ident => $call:expr) => {
        match $any {
            AnyBsdf::Diffuse($bsdf) => $call,
            AnyBsdf::Conductor($bsdf) => $call,
            AnyBsdf::Dielectric($bsdf) => $call,
            AnyBsdf::Plastic($bsdf) => $call,
            AnyBsdf::MetallicRoughness($bsdf) => $call,
            AnyBsdf::Principled($bsdf) => $call,
            AnyBsdf::Custom($bsdf) => $call,
        }
    };
}

/// Scatters light at one point. Its directions are in the world.
pub(crate) struct Shading<'a> {
    bsdf: AnyBsdf<'a>,
    /// Its z axis is the shading normal on the viewer's side.
    frame: Frame,
    /// In that frame.
    to_viewer: DVec3,
    /// The geometric normal on the viewer's side.
    facing: DVec3,
    horizon: Option<Horizon>,
    opaque: bool,
}

impl Material {
    /// Descends through sides, blends and reliefs. `draw` is called at most once, for the blends.
    #[inline(always)]
    pub(crate) fn interact(
        &self,
        surface: &Surface<'_>,
        to_viewer: DVec3,
        mut draw: impl FnMut() -> f64,
    ) -> Interaction<'_> {
        let (mut material, mut normal) = (self, surface.shading_normal);
        let (mut horizon, mut random) = (None, None);
        loop {
            material = match &*material.kind {
                Kind::Invisible => return Interaction::Hole,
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
                    (normal, horizon) = (tilted, Some(old));
                    base
                }
                _ => return material.shade(surface, to_viewer, normal, horizon),
            };
        }
    }

    #[inline(always)]
    fn shade(
        &self,
        surface: &Surface<'_>,
        to_viewer: DVec3,
        mut normal: DVec3,
        mut horizon: Option<Horizon>,
    ) -> Interaction<'_> {
        // Which way glass is crossed is for the true surface to say.
        if self.traits.refracts
            && normal.dot(to_viewer) * surface.front_normal().dot(to_viewer) <= 0.0
        {
            (normal, horizon) = (surface.front_normal(), None);
        }
        let cos = normal.dot(to_viewer);
        let (front, cos) = (cos > 0.0, cos.abs());
        if cos < 1e-12 || !(front || self.traits.transmits) {
            return Interaction::Black;
        }
        let facing = surface.normal * 1f64.copysign(surface.normal.dot(to_viewer));
        let opaque = !self.traits.transmits;
        // Each arm builds its own result, since copying the largest BSDF costs more than shading.
        macro_rules! shaded {
            ($variant:ident, $bsdf:expr) => {{
                let bsdf = $bsdf;
                let frame = if bsdf.needs_tangent() {
                    surface.tangent_frame(normal)
                } else {
                    Frame::around(normal)
                };
                let frame = Frame { z: if front { normal } else { -normal }, ..frame };
                let to_viewer = frame.local(to_viewer);
                Interaction::Shaded(Shading {
                    bsdf: AnyBsdf::$variant(bsdf),
                    frame,
                    to_viewer,
                    facing,
                    horizon,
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
                shaded!(Custom, CustomBsdf { material: &**material, point })
            }
            Kind::Invisible | Kind::Sides(_) | Kind::Blend(..) | Kind::Relief(..) => {
                Interaction::Black
            }
        }
    }
}

impl Shading<'_> {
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
        with_bsdf!(&self.bsdf, bsdf => bsdf.albedo())
    }

    #[inline(always)]
    pub fn is_specular(&self) -> bool {
        with_bsdf!(&self.bsdf, bsdf => bsdf.is_specular())
    }

    #[inline(always)]
    pub fn chooses_lobe(&self) -> bool {
        with_bsdf!(&self.bsdf, bsdf => bsdf.chooses_lobe())
    }

    /// The chance of a diffuse lobe that is sampled by the cosine, if the surface is opaque.
    #[inline(always)]
    pub fn diffuse_chance(&self) -> f64 {
        if self.opaque { with_bsdf!(&self.bsdf, bsdf => bsdf.diffuse_chance()) } else { 0.0 }
    }

    #[inline(always)]
    pub fn cosine_direction(&self, random: DVec2) -> DVec3 {
        self.frame.world(warp::cosine_hemisphere(random))
    }

    /// That lobe's response, unless the direction is behind the surface.
    #[inline(always)]
    pub fn evaluate_diffuse(&self, to_light: DVec3) -> Option<Response> {
        let (local, admitted) = (self.frame.local(to_light), self.admitted(to_light, false));
        if local.z <= 0.0 || admitted == 0.0 {
            return None;
        }
        let response = with_bsdf!(&self.bsdf, bsdf => bsdf.evaluate_diffuse(self.to_viewer, local));
        Some(Response::new(response.value * admitted, response.pdf))
    }

    /// Whether a direction is on the far side of the surface.
    #[inline(always)]
    pub fn is_through(&self, direction: DVec3) -> bool {
        direction.dot(self.facing) < 0.0
    }

    #[inline(always)]
    pub fn evaluate(&self, to_light: DVec3) -> Lobes {
        let local = self.frame.local(to_light);
        let admitted = self.admitted(to_light, local.z < 0.0);
        if admitted == 0.0 {
            return Lobes::default();
        }
        let mut lobes = with_bsdf!(&self.bsdf, bsdf => bsdf.evaluate(self.to_viewer, local));
        lobes.diffuse.value *= admitted;
        lobes.glossy.value *= admitted;
        lobes
    }

    #[inline(always)]
    pub fn sample(&self, random: DVec3) -> Option<Sampled> {
        let local = with_bsdf!(&self.bsdf, bsdf => bsdf.sample(self.to_viewer, random))?;
        let direction = self.frame.world(local.direction);
        let admitted = self.admitted(direction, local.direction.z < 0.0);
        if admitted == 0.0 {
            return self.sample_true_surface(random);
        }
        Some(Sampled { direction, weight: local.weight * admitted, ..local })
    }

    /// Zero where the shading normal would send light through the geometric surface, or keep it
    /// from crossing.
    #[inline(always)]
    fn admitted(&self, direction: DVec3, refracted: bool) -> f64 {
        if self.is_through(direction) != refracted {
            return 0.0;
        }
        self.horizon.map_or(1.0, |horizon| horizon.admits(direction, refracted))
    }

    /// Smooth glass loses no light, so where its shading normal fails it uses the geometric one.
    #[cold]
    fn sample_true_surface(&self, random: DVec3) -> Option<Sampled> {
        let AnyBsdf::Dielectric(glass @ DielectricBsdf { rough: None, .. }) = &self.bsdf else {
            return None;
        };
        let frame = Frame::around(self.facing);
        let local = glass.sample(frame.local(self.frame.world(self.to_viewer)), random)?;
        self.horizon.is_none().then(|| Sampled { direction: frame.world(local.direction), ..local })
    }
}
