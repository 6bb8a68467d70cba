//! What surfaces do with light.

mod bsdf;
mod conductor;
mod custom;
mod dielectric;
mod diffuse;
mod fresnel;
mod metallic_roughness;
mod microfacet;
mod plastic;
mod principled;
mod relief;
mod shading;
pub(crate) mod survey;

use std::sync::Arc;

use glam::DVec3;

pub use bsdf::{Lobes, Response, Sampled};
pub use conductor::Conductor;
pub use custom::{CustomMaterial, MaterialPoint};
pub use dielectric::{Dielectric, Finish};
pub use diffuse::Diffuse;
pub use metallic_roughness::MetallicRoughness;
pub use microfacet::{Facets, Roughness};
pub use plastic::Plastic;
pub use principled::Principled;
pub use relief::{Relief, ReliefMap};
pub(crate) use shading::{Interaction, Shading};

use crate::Texture;
use crate::geometry::Surface;
use crate::math::lerp;

/// What a surface does with light. It is cheap to clone.
///
/// An opaque material is black from behind unless it is made [two-sided](Self::two_sided).
#[derive(Clone, Debug)]
pub struct Material {
    kind: Arc<Kind>,
    traits: Traits,
}

#[derive(Debug)]
enum Kind {
    Invisible,
    Diffuse(Diffuse),
    Conductor(Conductor),
    Dielectric(Dielectric),
    Plastic(Box<plastic::Coated>),
    MetallicRoughness(Box<MetallicRoughness>),
    Principled(Box<Principled>),
    Custom(Box<dyn CustomMaterial>),
    Sides([Material; 2]),
    Blend([Material; 2], Texture),
    Relief(Material, Relief),
}

/// What a material can do somewhere.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    /// Rays can go on as if it were not there.
    pub has_holes: bool,
    /// It scatters light to its other side.
    pub transmits: bool,
    /// It bends that light, and so has an inside.
    pub refracts: bool,
}

impl Material {
    fn new(kind: Kind) -> Self {
        let clear = |transmits, refracts| Traits { has_holes: false, transmits, refracts };
        let traits = match &kind {
            Kind::Invisible => Traits { has_holes: true, ..Traits::default() },
            Kind::Conductor(_) | Kind::Plastic(_) => Traits::default(),
            Kind::Diffuse(diffuse) => clear(diffuse.transmittance.is_some(), false),
            Kind::Dielectric(glass) => clear(true, !matches!(glass.finish, Finish::Thin)),
            Kind::MetallicRoughness(material) => clear(material.transmits(), material.refracts()),
            Kind::Principled(material) => clear(material.transmits(), material.transmits()),
            Kind::Custom(material) => clear(material.transmits(), false),
            Kind::Relief(material, _) => material.traits,
            Kind::Sides([a, b]) | Kind::Blend([a, b], _) => Traits {
                has_holes: a.traits.has_holes || b.traits.has_holes,
                transmits: a.traits.transmits || b.traits.transmits,
                refracts: a.traits.refracts || b.traits.refracts,
            },
        };
        Self { kind: Arc::new(kind), traits }
    }

    /// No surface at all: the boundary of a medium.
    pub fn invisible() -> Self {
        Self::new(Kind::Invisible)
    }

    /// A matte surface.
    pub fn diffuse(reflectance: impl Into<Texture>) -> Self {
        Diffuse { reflectance: reflectance.into(), transmittance: None }.into()
    }

    /// A smooth mirror that reflects the same at all angles.
    pub fn mirror(reflectance: impl Into<Texture>) -> Self {
        Conductor { ior: None, tint: reflectance.into(), roughness: None }.into()
    }

    /// Smooth, clear glass with this index of refraction.
    pub fn glass(ior: f64) -> Self {
        Dielectric::new(ior).into()
    }

    /// A material of your own.
    pub fn custom(material: impl CustomMaterial) -> Self {
        Self::new(Kind::Custom(Box::new(material)))
    }

    /// The same on both sides. A material that transmits already has two sides, and stays as it is.
    #[must_use]
    pub fn two_sided(self) -> Self {
        if self.traits.transmits { self } else { self.clone().backed_by(self) }
    }

    /// This material in front, and the front of another behind.
    #[must_use]
    pub fn backed_by(self, back: Self) -> Self {
        Self::new(Kind::Sides([self, back]))
    }

    /// This material where `share` is 0, and the other where it is 1.
    #[must_use]
    pub fn blend(self, other: Self, share: impl Into<Texture>) -> Self {
        Self::new(Kind::Blend([self, other], share.into()))
    }

    /// This material where `opacity` is 1, and nothing where it is 0.
    #[must_use]
    pub fn cut_out(self, opacity: impl Into<Texture>) -> Self {
        Self::invisible().blend(self, opacity)
    }

    /// This material under a normal map or a bump map.
    #[doc(hidden)]
    #[must_use]
    pub fn with_relief(self, relief: Relief) -> Self {
        Self::new(Kind::Relief(self, relief))
    }

    #[inline]
    pub(crate) fn traits(&self) -> Traits {
        self.traits
    }

    /// The share of the rays from `to_viewer` that go on as if the surface were not there.
    pub(crate) fn hole_share(&self, surface: &Surface<'_>, to_viewer: DVec3) -> f64 {
        let of = |material: &Self| material.hole_share(surface, to_viewer);
        match &*self.kind {
            _ if !self.traits.has_holes => 0.0,
            Kind::Sides(sides) => {
                of(&sides[usize::from(surface.shading_normal.dot(to_viewer) < 0.0)])
            }
            Kind::Blend([a, b], share) => lerp(of(a), of(b), share.share(surface)),
            Kind::Relief(material, _) => of(material),
            _ => 1.0,
        }
    }
}

macro_rules! material_from {
    ($($type:ident => $wrap:expr,)*) => {
        $(impl From<$type> for Material {
            fn from(parameters: $type) -> Self {
                Self::new(Kind::$type($wrap(parameters)))
            }
        })*
    };
}

material_from! {
    Diffuse => std::convert::identity,
    Conductor => std::convert::identity,
    Dielectric => std::convert::identity,
    Plastic => |plastic| Box::new(plastic::Coated::new(plastic)),
    MetallicRoughness => Box::new,
    Principled => Box::new,
}
