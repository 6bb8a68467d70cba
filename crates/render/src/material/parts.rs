//! Taking a material apart, so that it can be put together with a change.

use super::conductor::Conductor;
use super::definition::{Kind, Material};
use super::dielectric::Dielectric;
use super::diffuse::Diffuse;
use super::introspect::identity;
use super::layered::Layered;
use super::metallic_roughness::MetallicRoughness;
use super::plastic::Plastic;
use super::principled::Principled;
use super::relief::Relief;
use crate::texture::Texture;

/// The outermost layer of a material: a model, or a wrapper around other materials.
#[expect(missing_docs, reason = "each variant is named after what makes it")]
pub enum MaterialPart {
    Diffuse(Diffuse),
    Conductor(Conductor),
    Dielectric(Dielectric),
    Plastic(Plastic),
    MetallicRoughness(MetallicRoughness),
    Principled(Principled),
    Layered(Layered),
    Sides([Material; 2]),
    Blend([Material; 2], Texture),
    CutOut(Material, Texture),
    Relief(Material, Relief),
    /// An invisible or a custom one, which has no parameters.
    Whole(Material),
}

/// The indices of refraction on the two sides of a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Indices {
    /// Behind it.
    pub inside: f64,
    /// In front of it. A format that gives only their ratio has `None`, and `inside` is that ratio.
    pub outside: Option<f64>,
}

#[doc(hidden)]
impl Material {
    /// Its outermost layer.
    pub fn part(&self) -> MaterialPart {
        match &*self.kind {
            Kind::Diffuse(it) => MaterialPart::Diffuse(it.clone()),
            Kind::Conductor(it) => MaterialPart::Conductor(it.clone()),
            Kind::Dielectric(it) => MaterialPart::Dielectric(it.clone()),
            Kind::Plastic(it) => MaterialPart::Plastic(it.plastic.clone()),
            Kind::MetallicRoughness(it) => MaterialPart::MetallicRoughness((**it).clone()),
            Kind::Principled(it) => MaterialPart::Principled((**it).clone()),
            Kind::Layered(it) => MaterialPart::Layered((**it).clone()),
            Kind::Sides(pair) => MaterialPart::Sides(pair.clone()),
            Kind::Blend([hole, base], opacity) if matches!(*hole.kind, Kind::Invisible) => {
                MaterialPart::CutOut(base.clone(), opacity.clone())
            }
            Kind::Blend(pair, share) => MaterialPart::Blend(pair.clone(), share.clone()),
            Kind::Relief(base, relief) => MaterialPart::Relief(base.clone(), relief.clone()),
            Kind::Invisible | Kind::Custom(_) => MaterialPart::Whole(self.clone()),
        }
    }

    /// The materials that its outermost layer wraps, each once.
    pub fn wrapped(&self) -> &[Self] {
        match &*self.kind {
            Kind::Sides(pair) if identity(&pair[0]) == identity(&pair[1]) => &pair[..1],
            Kind::Sides(pair) | Kind::Blend(pair, _) => pair,
            Kind::Relief(base, _) => std::slice::from_ref(base),
            _ => &[],
        }
    }

    /// What its own model's index of refraction is relative to.
    pub fn outside_ior(&self) -> Option<f64> {
        self.outside_ior
    }

    /// Notes that. It changes no ray, unless the scene has priorities.
    #[must_use]
    pub fn with_outside_ior(self, outside_ior: Option<f64>) -> Self {
        Self { outside_ior, ..self }
    }

    /// Those of the first of its parts that refracts.
    pub fn indices(&self) -> Option<Indices> {
        let ratio = match &*self.kind {
            _ if !self.flags.refracts => return None,
            Kind::Dielectric(it) => it.ior,
            Kind::MetallicRoughness(it) => it.ior,
            Kind::Principled(it) => it.ior,
            _ => return self.wrapped().iter().find_map(Self::indices),
        };
        Some(Indices { inside: ratio * self.outside_ior.unwrap_or(1.0), outside: self.outside_ior })
    }
}

impl MaterialPart {
    /// The same layer around changed materials. Two sides that were one material stay one.
    pub fn map_wrapped<E>(
        self,
        mut change: impl FnMut(&Material) -> Result<Material, E>,
    ) -> Result<Self, E> {
        Ok(match self {
            Self::Sides([front, back]) if identity(&front) == identity(&back) => {
                let both = change(&front)?;
                Self::Sides([both.clone(), both])
            }
            Self::Sides([front, back]) => Self::Sides([change(&front)?, change(&back)?]),
            Self::Blend([a, b], share) => Self::Blend([change(&a)?, change(&b)?], share),
            Self::CutOut(base, opacity) => Self::CutOut(change(&base)?, opacity),
            Self::Relief(base, relief) => Self::Relief(change(&base)?, relief),
            model => model,
        })
    }
}

impl From<MaterialPart> for Material {
    fn from(part: MaterialPart) -> Self {
        match part {
            MaterialPart::Diffuse(it) => it.into(),
            MaterialPart::Conductor(it) => it.into(),
            MaterialPart::Dielectric(it) => it.into(),
            MaterialPart::Plastic(it) => it.into(),
            MaterialPart::MetallicRoughness(it) => it.into(),
            MaterialPart::Principled(it) => it.into(),
            MaterialPart::Layered(it) => it.into(),
            MaterialPart::Sides([front, back]) if identity(&front) == identity(&back) => {
                front.two_sided()
            }
            MaterialPart::Sides([front, back]) => front.backed_by(back),
            MaterialPart::Blend([a, b], share) => a.blend(b, share),
            MaterialPart::CutOut(base, opacity) => base.cut_out(opacity),
            MaterialPart::Relief(base, relief) => base.with_relief(relief),
            MaterialPart::Whole(material) => material,
        }
    }
}
