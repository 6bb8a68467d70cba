//! What a material was given, and what it can do.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::definition::{Kind, Material, MaterialFlags};
use super::dielectric::Finish;
use super::microfacet::Roughness;
use super::relief::ReliefMap;
use crate::texture::Texture;

/// A number that a material shares with its clones alone, for as long as one of them lives.
pub fn identity(material: &Material) -> usize {
    Arc::as_ptr(&material.kind).addr()
}

/// Whether a material has at most so many parts, with each use of a shared one counted. It takes no
/// longer than that to tell.
pub fn has_at_most(material: &Material, parts: usize) -> bool {
    let mut waiting = vec![material];
    for _ in 0..parts {
        match waiting.pop().map(|material| &*material.kind) {
            // A ray sees only one side.
            Some(Kind::Sides([front, back])) if identity(front) == identity(back) => {
                waiting.push(front)
            }
            Some(Kind::Sides(pair) | Kind::Blend(pair, _)) => waiting.extend(pair),
            Some(Kind::Relief(base, _)) => waiting.push(base),
            _ => {}
        }
        if waiting.is_empty() {
            return true;
        }
    }
    false
}

/// What a parameter of a material is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A share of the light that is scattered.
    Albedo,
    /// A share that is scattered on top of that of the input before it.
    FurtherAlbedo,
    /// 0 cuts a hole.
    Opacity,
    /// Anything else.
    Other,
}

/// A parameter of a material, named as in the TOML format.
#[derive(Clone, Debug)]
pub struct Input {
    /// Its name. The parts of a blend may repeat one.
    pub name: &'static str,
    /// What it is for.
    pub role: Role,
    /// Its value.
    pub texture: Texture,
}

/// A material with all that it is made of.
#[derive(Clone, Debug, Default)]
pub struct MaterialFacts {
    /// Rays can go on as if it were not there.
    pub has_holes: bool,
    /// It scatters light to its other side.
    pub transmits: bool,
    /// It bends that light, and so has an inside.
    pub refracts: bool,
    /// Some of it is black from behind.
    pub is_one_sided: bool,
    /// The parameters of all its parts.
    pub inputs: Vec<Input>,
}

impl MaterialFacts {
    /// Visits each part once, however often it is used.
    pub fn of(material: &Material) -> Self {
        let MaterialFlags { has_holes, transmits, refracts, .. } = material.flags;
        let mut facts = Self { has_holes, transmits, refracts, ..Self::default() };
        let (mut pending, mut seen) = (vec![(material, false)], FxHashSet::default());
        while let Some((part, is_backed)) = pending.pop() {
            if !seen.insert((identity(part), is_backed)) {
                continue;
            }
            facts.add_inputs(&part.kind);
            match &*part.kind {
                Kind::Sides([a, b]) => pending.extend([(b, true), (a, true)]),
                Kind::Blend([a, b], _) => pending.extend([(b, is_backed), (a, is_backed)]),
                Kind::Relief(base, _) => pending.push((base, is_backed)),
                Kind::Invisible => {}
                _ => facts.is_one_sided |= !is_backed && !part.flags.transmits,
            }
        }
        facts
    }

    fn add(&mut self, role: Role, inputs: &[(&'static str, &Texture)]) {
        let input =
            |&(name, texture): &(_, &Texture)| Input { name, role, texture: texture.clone() };
        self.inputs.extend(inputs.iter().map(input));
    }

    fn add_roughness(&mut self, roughness: Option<&Roughness>) {
        let smooth = [0.0, 0.0].map(Texture::from);
        let in_toml_terms = |alpha: &Texture| match (alpha.constant(), roughness) {
            (Some(alpha), Some(roughness)) => {
                alpha.map(|value| libm::pow(value, 0.5 * roughness.exponent)).into()
            }
            _ => alpha.clone(),
        };
        let [along, across] =
            roughness.map_or(&smooth, |it| &it.alpha).each_ref().map(in_toml_terms);
        self.add(Role::Other, &[("roughness", &along), ("roughness_across", &across)]);
    }

    fn add_inputs(&mut self, kind: &Kind) {
        use Role::{Albedo, FurtherAlbedo, Opacity, Other};
        match kind {
            Kind::Invisible | Kind::Custom(_) | Kind::Sides(_) => {}
            Kind::Diffuse(it) => {
                self.add(Albedo, &[("color", &it.reflectance)]);
                if let Some(transmittance) = &it.transmittance {
                    self.add(FurtherAlbedo, &[("transmittance", transmittance)]);
                }
            }
            Kind::Conductor(it) => {
                self.add(Albedo, &[("color", &it.tint)]);
                self.add_roughness(it.roughness.as_ref());
                if let Some((eta, k)) = it.ior {
                    self.add(Other, &[("eta", &eta.into()), ("k", &k.into())]);
                }
            }
            Kind::Dielectric(it) => {
                self.add(Albedo, &[("reflectance", &it.reflectance)]);
                self.add(Albedo, &[("transmittance", &it.transmittance)]);
                self.add(Other, &[("ior", &it.ior.into())]);
                self.add_roughness(if let Finish::Rough(it) = &it.finish {
                    Some(it)
                } else {
                    None
                });
            }
            Kind::Plastic(prepared) => {
                let it = &prepared.plastic;
                let roughness = it.roughness.map_or(0.0, |(_, alpha)| alpha.sqrt());
                self.add(Albedo, &[("color", &it.color), ("specular", &it.specular)]);
                self.add(Other, &[("ior", &it.ior.into()), ("roughness", &roughness.into())]);
            }
            Kind::MetallicRoughness(it) => {
                self.add(Albedo, &[("color", &it.color)]);
                let others = [
                    ("metallic", &it.metallic),
                    ("roughness", &it.roughness),
                    ("transmission", &it.transmission),
                    ("ior", &it.ior.into()),
                    ("specular", &it.specular),
                    ("specular_color", &it.specular_color),
                    ("clearcoat", &it.clearcoat),
                    ("clearcoat_roughness", &it.clearcoat_roughness),
                    ("sheen", &it.sheen),
                    ("sheen_roughness", &it.sheen_roughness),
                ];
                self.add(Other, &others);
                if let Some(it) = &it.anisotropy {
                    self.add(
                        Other,
                        &[("anisotropy", &it.strength), ("anisotropy_direction", &it.direction)],
                    );
                }
                if let Some(it) = &it.iridescence {
                    self.add(
                        Other,
                        &[("iridescence", &it.strength), ("iridescence_thickness", &it.thickness)],
                    );
                }
            }
            Kind::Principled(it) => {
                self.add(Albedo, &[("color", &it.color)]);
                let others = [
                    ("roughness", &it.roughness),
                    ("anisotropy", &it.anisotropy),
                    ("metallic", &it.metallic),
                    ("transmission", &it.transmission),
                    ("ior", &it.ior.into()),
                    ("specular_tint", &it.specular_tint),
                    ("sheen", &it.sheen),
                    ("sheen_tint", &it.sheen_tint),
                    ("flatness", &it.flatness),
                    ("clearcoat", &it.clearcoat),
                    ("clearcoat_gloss", &it.clearcoat_gloss),
                ];
                self.add(Other, &others);
            }
            Kind::Layered(it) => {
                self.add(Albedo, &[("color", &it.color)]);
                let others = [
                    ("metallic", &it.metallic),
                    ("roughness", &it.roughness),
                    ("diffuse_roughness", &it.diffuse_roughness),
                    ("ior", &it.ior.into()),
                    ("specular", &it.specular),
                    ("specular_color", &it.specular_color),
                    ("clearcoat", &it.clearcoat),
                    ("clearcoat_roughness", &it.clearcoat_roughness),
                    ("clearcoat_ior", &it.clearcoat_ior.into()),
                    ("clearcoat_color", &it.clearcoat_color),
                    ("sheen", &it.sheen),
                    ("sheen_roughness", &it.sheen_roughness),
                ];
                self.add(Other, &others);
            }
            Kind::Blend([first, _], share) => match *first.kind {
                Kind::Invisible => self.add(Opacity, &[("opacity", share)]),
                _ => self.add(Other, &[("share", share)]),
            },
            Kind::Relief(_, relief) => match &relief.map {
                ReliefMap::Normals(map, _) => self.add(Other, &[("normal_map", map)]),
                ReliefMap::Heights(map) => self.add(Other, &[("bump_map", map)]),
            },
        }
    }
}
