//! A material at one point of a path: textures looked up, blends decided, and the frame known.

use glam::DVec3;
use pathscope_events::Rgb;

use super::bsdf::{Bsdf, Lobes, Sampled};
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
use crate::sampling::choose;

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

impl AnyBsdf<'_> {
    #[inline]
    fn needs_tangent(&self) -> bool {
        match self {
            Self::Conductor(ConductorBsdf { rough: Some(facets), .. })
            | Self::Dielectric(DielectricBsdf { rough: Some(facets), .. })
            | Self::Principled(PrincipledBsdf { facets, .. }) => facets.is_anisotropic(),
            Self::Custom(_) => true,
            _ => false,
        }
    }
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
        let bsdf = match &*self.kind {
            Kind::Diffuse(material) => AnyBsdf::Diffuse(material.at(surface)),
            Kind::Conductor(material) => AnyBsdf::Conductor(material.at(surface)),
            Kind::Dielectric(material) => AnyBsdf::Dielectric(material.at(surface, front)),
            Kind::Plastic(material) => AnyBsdf::Plastic(material.at(surface, cos)),
            Kind::MetallicRoughness(m) => AnyBsdf::MetallicRoughness(m.at(surface, front, cos)),
            Kind::Principled(material) => AnyBsdf::Principled(material.at(surface, front, cos)),
            Kind::Custom(material) => {
                let (position, uv) = (surface.position, surface.uv());
                let to_viewer = surface.tangent_frame(normal).local(to_viewer).with_z(cos);
                let point = MaterialPoint { to_viewer, front, position, uv };
                AnyBsdf::Custom(CustomBsdf { material: &**material, point })
            }
            Kind::Invisible | Kind::Sides(_) | Kind::Blend(..) | Kind::Relief(..) => {
                return Interaction::Black;
            }
        };
        let frame = if bsdf.needs_tangent() {
            surface.tangent_frame(normal)
        } else {
            Frame::around(normal)
        };
        let frame = Frame { z: if front { normal } else { -normal }, ..frame };
        let facing = surface.normal * 1f64.copysign(surface.normal.dot(to_viewer));
        Interaction::Shaded(Shading {
            bsdf,
            frame,
            to_viewer: frame.local(to_viewer),
            facing,
            horizon,
        })
    }
}

impl Shading<'_> {
    /// The normal that the material uses, on the viewer's side.
    pub fn normal(&self) -> DVec3 {
        self.frame.z
    }

    pub fn albedo(&self) -> Rgb {
        with_bsdf!(&self.bsdf, bsdf => bsdf.albedo())
    }

    #[inline]
    pub fn is_specular(&self) -> bool {
        with_bsdf!(&self.bsdf, bsdf => bsdf.is_specular())
    }

    #[inline]
    pub fn chooses_lobe(&self) -> bool {
        with_bsdf!(&self.bsdf, bsdf => bsdf.chooses_lobe())
    }

    /// Whether a direction is on the far side of the surface.
    #[inline]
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
