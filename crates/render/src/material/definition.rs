//! A material as a scene describes it: one model, or a tree of sides, blends and reliefs.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use pathscope_events::Rgb;

use super::conductor::Conductor;
use super::custom::CustomMaterial;
use super::dielectric::{Dielectric, Finish};
use super::diffuse::Diffuse;
use super::layered::Layered;
use super::metallic_roughness::MetallicRoughness;
use super::plastic::{Plastic, PreparedPlastic};
use super::principled::Principled;
use super::relief::{Relief, ReliefMap};
use crate::geometry::SurfacePoint;
use crate::texture::{Bitmap, Texture};

/// What a surface does with light. It is cheap to clone.
///
/// An opaque material is black from behind unless it is made [two-sided](Self::two_sided).
#[derive(Clone, Debug)]
pub struct Material {
    pub(super) kind: Arc<Kind>,
    pub(super) flags: MaterialFlags,
    /// The images that are worth fetching ahead.
    pub(super) bitmaps: Arc<[Bitmap]>,
    /// What its model's index of refraction is relative to, if its file says.
    pub(super) outside_ior: Option<f64>,
}

#[derive(Debug)]
pub(super) enum Kind {
    Invisible,
    Diffuse(Diffuse),
    Conductor(Conductor),
    Dielectric(Dielectric),
    Plastic(Box<PreparedPlastic>),
    MetallicRoughness(Box<MetallicRoughness>),
    Principled(Box<Principled>),
    Layered(Box<Layered>),
    Custom(Box<dyn CustomMaterial>),
    Sides([Material; 2]),
    Blend([Material; 2], Texture),
    Relief(Material, Relief),
}

/// What a material can do somewhere.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MaterialFlags {
    /// Rays can go on as if it were not there.
    pub has_holes: bool,
    /// It scatters light to its other side.
    pub transmits: bool,
    /// It bends that light, and so has an inside.
    pub refracts: bool,
    /// Its inside is thinner than its outside.
    pub is_bubble: bool,
    /// A random number decides which of its parts a ray meets.
    pub draws: bool,
    /// It is no plain model: it wraps others, or lets rays through.
    pub is_layered: bool,
}

impl Material {
    fn new(kind: Kind) -> Self {
        let clear =
            |transmits, refracts| MaterialFlags { transmits, refracts, ..MaterialFlags::default() };
        let flags = match &kind {
            Kind::Invisible => MaterialFlags { has_holes: true, ..MaterialFlags::default() },
            Kind::Conductor(_) | Kind::Plastic(_) | Kind::Layered(_) => MaterialFlags::default(),
            Kind::Diffuse(diffuse) => clear(diffuse.transmittance.is_some(), false),
            Kind::Dielectric(glass) => MaterialFlags {
                has_holes: matches!(glass.finish, Finish::Pane),
                is_bubble: glass.ior < 1.0,
                draws: matches!(glass.finish, Finish::Pane),
                ..clear(true, !glass.is_thin())
            },
            Kind::MetallicRoughness(material) => clear(material.transmits(), material.refracts()),
            Kind::Principled(material) => clear(material.transmits(), material.transmits()),
            Kind::Custom(material) => clear(material.transmits(), false),
            Kind::Relief(material, _) => MaterialFlags { is_layered: true, ..material.flags },
            Kind::Sides([a, b]) | Kind::Blend([a, b], _) => MaterialFlags {
                has_holes: a.flags.has_holes || b.flags.has_holes,
                transmits: a.flags.transmits || b.flags.transmits,
                refracts: a.flags.refracts || b.flags.refracts,
                is_bubble: a.flags.is_bubble || b.flags.is_bubble,
                is_layered: true,
                draws: a.flags.draws || b.flags.draws || matches!(kind, Kind::Blend(..)),
            },
        };
        let flags = MaterialFlags { is_layered: flags.is_layered || flags.has_holes, ..flags };
        Self {
            bitmaps: kind.main_bitmaps().into(),
            kind: Arc::new(kind),
            flags,
            outside_ior: Some(1.0),
        }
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
        if self.flags.transmits { self } else { self.clone().backed_by(self) }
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
    pub(crate) fn flags(&self) -> MaterialFlags {
        self.flags
    }

    #[inline(always)]
    pub(crate) fn has_bitmaps(&self) -> bool {
        !self.bitmaps.is_empty()
    }

    /// Starts to fetch the texels that it is likely to need at a point.
    #[inline(always)]
    pub(crate) fn prefetch(&self, uv: DVec2) {
        self.bitmaps.iter().for_each(|bitmap| bitmap.prefetch(uv));
    }

    /// The share of the light that goes on as if the surface were not there, for a shadow ray.
    pub(crate) fn pass_through_share(&self, surface: &SurfacePoint<'_>, to_viewer: DVec3) -> Rgb {
        let of = |material: &Self| material.pass_through_share(surface, to_viewer);
        match &*self.kind {
            _ if surface.is_overruled => Rgb::ONE,
            _ if !self.flags.has_holes => Rgb::ZERO,
            Kind::Sides([front, back]) if matches!(*back.kind, Kind::Invisible) => {
                of(if surface.is_seen_from_behind(to_viewer) { back } else { front })
            }
            Kind::Sides(sides) => {
                of(&sides[usize::from(surface.shading_normal.dot(to_viewer) < 0.0)])
            }
            Kind::Blend([a, b], share) => {
                let (a, b) = (of(a), of(b));
                a + (b - a) * share.share(surface)
            }
            Kind::Relief(material, _) => of(material),
            Kind::Dielectric(pane) => {
                pane.transmittance.color(surface) * pane.pass_through_chance(surface, to_viewer)
            }
            _ => Rgb::ONE,
        }
    }
}

impl Kind {
    fn main_bitmaps(&self) -> Vec<Bitmap> {
        const MOST: usize = 4;
        let (textures, wrapped): (&[&Texture], &[Material]) = match self {
            Self::Diffuse(it) => (&[&it.reflectance], &[]),
            Self::Conductor(it) => (&[&it.tint], &[]),
            Self::Plastic(it) => (&[&it.plastic.color], &[]),
            Self::MetallicRoughness(it) => (&[&it.color, &it.roughness], &[]),
            Self::Principled(it) => (&[&it.color, &it.roughness], &[]),
            Self::Layered(it) => (&[&it.color, &it.roughness], &[]),
            Self::Sides(pair) => (&[], pair),
            Self::Blend(pair, share) => (&[share], pair),
            Self::Relief(
                base,
                Relief { map: ReliefMap::Normals(map, _) | ReliefMap::Heights(map), .. },
            ) => (&[map], std::slice::from_ref(base)),
            Self::Invisible | Self::Dielectric(_) | Self::Custom(_) => (&[], &[]),
        };
        let mut bitmaps = Vec::<Bitmap>::new();
        for bitmap in textures
            .iter()
            .filter_map(|it| it.main_bitmap())
            .chain(wrapped.iter().flat_map(|it| &*it.bitmaps))
        {
            if bitmaps.len() < MOST
                && !bitmaps.iter().any(|other| Arc::ptr_eq(&other.image, &bitmap.image))
            {
                bitmaps.push(bitmap.clone());
            }
        }
        bitmaps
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
    Plastic => |plastic| Box::new(PreparedPlastic::new(plastic)),
    MetallicRoughness => Box::new,
    Principled => Box::new,
    Layered => Box::new,
}
