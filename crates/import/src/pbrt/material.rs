//! The materials of pbrt-v4, and what they share with those of version 3.

use glam::DVec2;
use pathscope_events::Rgb;
use pathscope_render::{
    Bitmap, Conductor, Dielectric, Diffuse, Facets, Finish, Material, Plastic, Relief, ReliefMap,
    Roughness, Texture,
};

use super::Reader;
use super::document::{Entity, NameUse, Namespace};

use crate::diagnostic::Result;
use crate::images::Encoding;
use crate::limits::check_material;
use crate::node::{Param, Value};
use crate::presets;

/// pbrt takes a surface with a smaller alpha for smooth.
const LEAST_ALPHA: f64 = 1e-3;

/// The names of a roughness for both directions, for u and for v.
type RoughnessNames = [&'static str; 3];
pub(super) const ROUGHNESS: RoughnessNames = ["roughness", "uroughness", "vroughness"];
const COAT_ROUGHNESS: RoughnessNames =
    ["interface.roughness", "interface.uroughness", "interface.vroughness"];
const METAL_ROUGHNESS: RoughnessNames =
    ["conductor.roughness", "conductor.uroughness", "conductor.vroughness"];

/// What describes the inside of a coat, and how it is sampled.
const LAYER: &[&str] = &["thickness", "albedo", "g", "maxdepth", "nsamples"];

impl<'a> Reader<'a> {
    pub(super) fn material(&mut self, entity: &'a Entity) -> Result<Material> {
        if let Some(material) = self.cache.materials.get(&entity.order) {
            return Ok(material.clone());
        }
        let material = self.read_node(entity, |reader, entity| match &*entity.kind {
            "" | "none" | "interface" => Ok(Material::invisible()),
            "mix" => reader.mixture(entity),
            _ => {
                let base = reader.base_material(entity)?;
                let opacity = if entity.kind == "uber" {
                    reader.texture(entity, "opacity", 1.0)?
                } else {
                    1.0.into()
                };
                Ok(cut_out(reader.with_relief(entity, base)?.two_sided(), opacity))
            }
        })?;
        check_material(&material, entity)?;
        self.cache.materials.insert(entity.order, material.clone());
        Ok(material)
    }

    fn base_material(&mut self, entity: &'a Entity) -> Result<Material> {
        Ok(match &*entity.kind {
            "diffuse" => Material::diffuse(self.texture(entity, "reflectance", 0.5)?),
            "diffusetransmission" => {
                let scale = entity.not_negative("scale", 1.0)?;
                let mut share = |name| self.texture(entity, name, 0.25).map(|it| it.times(scale));
                Diffuse {
                    reflectance: share("reflectance")?,
                    transmittance: Some(share("transmittance")?),
                }
                .into()
            }
            "conductor" => {
                let roughness = self.roughness(entity, ROUGHNESS, 0.0)?;
                self.conductor(entity, ["eta", "k"], roughness)?.into()
            }
            "dielectric" => self.dielectric(entity)?.into(),
            "thindielectric" => Dielectric {
                finish: Finish::Thin,
                ..Dielectric::new(self.ior(entity, "eta", 1.5)?)
            }
            .into(),
            "coateddiffuse" => {
                self.approximated(entity, "a plastic whose coat is clear and thin");
                entity.ignore(LAYER);
                let color = self.texture(entity, "reflectance", 0.5)?;
                Plastic { nonlinear: true, ..self.plastic(entity, color, 1.5, 0.0)? }.into()
            }
            "coatedconductor" => self.coated_conductor(entity)?,
            "subsurface" | "kdsubsurface" => self.subsurface(entity)?.into(),
            _ => self.material_v3(entity)?,
        })
    }

    fn mixture(&mut self, entity: &'a Entity) -> Result<Material> {
        let mut named = |param: &Param| {
            let mention = NameUse {
                name: param.get::<&str>()?.into(),
                at: param.at.clone(),
                order: entity.order,
            };
            self.material(self.document.look_up(Namespace::Material, &mention)?)
        };
        // In version 3 the amount is the share of the first material, and a colour.
        if let Some(first) = entity.param("namedmaterial1") {
            let (first, second) = (named(first)?, named(entity.required("namedmaterial2")?)?);
            return Ok(second.blend(first, self.texture(entity, "amount", 0.5)?));
        }
        let param = entity.required("materials")?;
        match &param.value {
            Value::List(names) if names.len() == 2 => {
                let (first, second) = (named(&names[0])?, named(&names[1])?);
                Ok(first.blend(second, self.number_texture(entity, "amount", 0.5)?))
            }
            _ => Err(param.must_be("the names of two materials")),
        }
    }

    fn with_relief(&mut self, entity: &'a Entity, base: Material) -> Result<Material> {
        let name = if entity.param("bumpmap").is_some() { "bumpmap" } else { "displacement" };
        let heights = self.number_texture(entity, name, 0.0)?;
        let map = match entity.param("normalmap") {
            Some(param) => {
                let path = self.file(param)?;
                let image = self.importer.image(&path, Encoding::Linear)?;
                ReliefMap::Normals(Bitmap::new(image).into(), DVec2::ONE)
            }
            None if heights.constant().is_some() => return Ok(base),
            None => ReliefMap::Heights(heights),
        };
        Ok(base.with_relief(Relief::new(map)))
    }

    /// Gives `None` for a smooth surface.
    pub(super) fn roughness(
        &mut self,
        entity: &'a Entity,
        [both, u, v]: RoughnessNames,
        default: f64,
    ) -> Result<Option<Roughness>> {
        let both = self.number_texture(entity, both, default)?;
        let mut alpha =
            [self.number_texture(entity, u, both.clone())?, self.number_texture(entity, v, both)?];
        let remaps = entity.or("remaproughness", true)?;
        let is_below = |limit, alpha: &[Texture; 2]| {
            alpha.iter().all(|it| it.constant().is_some_and(|value| value.y <= limit))
        };
        let mut exponent = 1.0;
        if remaps && !self.document.is_v3 {
            exponent = 0.5;
        } else if remaps && !is_below(0.0, &alpha) {
            alpha = alpha.map(|it| remap_roughness(self.mean(entity, "roughness", &it).y).into());
        }
        let is_smooth = is_below(libm::pow(LEAST_ALPHA, 1.0 / exponent).next_down(), &alpha);
        Ok((!is_smooth).then_some(Roughness { facets: Facets::CorrelatedGgx, alpha, exponent }))
    }

    pub(super) fn conductor(
        &mut self,
        entity: &'a Entity,
        [eta, k]: [&'static str; 2],
        roughness: Option<Roughness>,
    ) -> Result<Conductor> {
        let ior = if entity.param("reflectance").is_some() {
            let tint = self.texture(entity, "reflectance", 1.0)?;
            let Some(reflectance) = tint.constant() else {
                self.approximated(
                    entity,
                    "one whose textured reflectance is the same at all angles",
                );
                return Ok(Conductor { ior: None, tint, roughness });
            };
            // With a real part of 1, this k reflects just that much head-on.
            let head_on = reflectance.min(Rgb::splat(0.9999));
            (Rgb::ONE, 2.0 * (head_on / (1.0 - head_on)).map(f64::sqrt))
        } else {
            let copper = presets::metal("Cu", &entity.at)?;
            (self.color(entity, eta, copper.0)?, self.color(entity, k, copper.1)?)
        };
        Ok(Conductor { ior: Some(ior), tint: 1.0.into(), roughness })
    }

    fn coated_conductor(&mut self, entity: &'a Entity) -> Result<Material> {
        self.approximated(entity, "a blend of the metal and the coat's reflection");
        entity.ignore(LAYER);
        let roughness = self.roughness(entity, METAL_ROUGHNESS, 0.0)?;
        let mut metal = self.conductor(entity, ["conductor.eta", "conductor.k"], roughness)?;
        let ior = self.ior(entity, "interface.eta", 1.5)?;
        metal.ior = metal.ior.map(|(eta, k)| (eta / ior, k / ior));
        let roughness = self.roughness(entity, COAT_ROUGHNESS, 0.0)?;
        let coat = Conductor { ior: None, tint: 1.0.into(), roughness };
        let amplitude = (ior - 1.0) / (ior + 1.0);
        Ok(Material::from(metal).blend(coat.into(), amplitude * amplitude))
    }

    pub(super) fn dielectric(&mut self, entity: &'a Entity) -> Result<Dielectric> {
        let index = self.ior(entity, "index", 1.5)?;
        let finish = self.roughness(entity, ROUGHNESS, 0.0)?.map_or(Finish::Smooth, Finish::Rough);
        Ok(Dielectric { finish, ..Dielectric::new(self.ior(entity, "eta", index)?) })
    }

    /// `ior` and `roughness` are defaults.
    pub(super) fn plastic(
        &mut self,
        entity: &'a Entity,
        color: Texture,
        ior: f64,
        roughness: f64,
    ) -> Result<Plastic> {
        let index = self.ior(entity, "index", ior)?;
        let roughness =
            self.even_alpha(entity, roughness)?.map(|alpha| (Facets::CorrelatedGgx, alpha));
        let ior = self.ior(entity, "eta", index)?;
        Ok(Plastic { color, specular: 1.0.into(), ior, roughness, nonlinear: false })
    }

    /// One alpha for all points and directions.
    pub(super) fn even_alpha(&mut self, entity: &'a Entity, default: f64) -> Result<Option<f64>> {
        let Some(Roughness { alpha, exponent, .. }) = self.roughness(entity, ROUGHNESS, default)?
        else {
            return Ok(None);
        };
        let [u, v] =
            alpha.map(|it| libm::pow(self.mean(entity, "roughness", &it).y.max(0.0), exponent));
        if u != v {
            self.approximated(entity, "one that is as rough along u as along v");
        }
        Ok(Some(0.5 * (u + v)))
    }

    fn subsurface(&mut self, entity: &'a Entity) -> Result<Plastic> {
        self.approximated(entity, "a plastic of its colour");
        entity.ignore(&["mfp", "scale", "Kr", "Kt"]);
        let color = if entity.kind == "kdsubsurface" {
            self.texture(entity, "Kd", 0.5)?
        } else if entity.param("reflectance").is_some() {
            self.texture(entity, "reflectance", 1.0)?
        } else {
            let (absorption, scattering) =
                self.coefficients(entity, "name", super::medium::WHOLE_MILK)?;
            let extinction = absorption + scattering * (1.0 - super::medium::mean_cosine(entity)?);
            // Van de Hulst's fit to the reflectance of a half-space.
            let s = (absorption / extinction.max(Rgb::splat(f64::MIN_POSITIVE))).map(f64::sqrt);
            ((1.0 - s) * (1.0 - 0.139 * s) / (1.0 + 1.17 * s)).into()
        };
        self.plastic(entity, color, 1.33, 0.0)
    }
}

/// Leaves an opaque material as it is, since holes slow shadow rays down.
pub(super) fn cut_out(material: Material, opacity: Texture) -> Material {
    let is_opaque = opacity.constant().is_some_and(|it| it.min_element() >= 1.0);
    if is_opaque { material } else { material.cut_out(opacity) }
}

/// Version 3's alpha for a roughness: a polynomial in its logarithm.
fn remap_roughness(roughness: f64) -> f64 {
    let x = libm::log(roughness.max(1e-3));
    [0.000640711, 0.0171201, 0.1734, 0.819955, 1.62142].iter().fold(0.0, |sum, c| sum * x + c)
}
