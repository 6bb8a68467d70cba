//! The materials of pbrt-v4, and what they share with those of version 3.

use glam::DVec2;
use pathscope_events::Rgb;
use pathscope_render::{
    Bitmap, Conductor, Dielectric, Diffuse, Facets, Finish, Material, Plastic, Relief, ReliefMap,
    Roughness, Texture,
};

use super::Reader;
use super::document::{Entity, NameUse, Namespace};

use super::texture::mix;
use crate::diagnostic::Result;
use crate::files;
use crate::images::{Encoding, Meaning};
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
                // An `eta` is a ratio, of which the file gives neither side.
                let base = reader.base_material(entity)?.with_outside_ior(None);
                let opacity = if entity.kind == "uber" {
                    reader.grey_share(entity, "opacity", 1.0)?
                } else {
                    1.0.into()
                };
                // A relief moves the one surface, so its hills are hollows from behind.
                Ok(cut_out(reader.with_relief(entity, base.two_sided())?, opacity))
            }
        })?;
        check_material(&material, entity)?;
        self.cache.materials.insert(entity.order, material.clone());
        self.importer.materials.extend(entity.name.clone().map(|name| (name, material.clone())));
        Ok(material)
    }

    fn base_material(&mut self, entity: &'a Entity) -> Result<Material> {
        Ok(match &*entity.kind {
            "diffuse" => Material::diffuse(self.albedo(entity, "reflectance", 0.5)?),
            "diffusetransmission" => {
                let scale = entity.not_negative("scale", 1.0)?;
                let mut share =
                    |name| self.albedo(entity, name, 0.25).map(|it| it.times(scale).clamped());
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
                let color = self.albedo(entity, "reflectance", 0.5)?;
                Plastic { nonlinear: true, ..self.plastic(entity, color, 1.5, 0.0)? }.into()
            }
            "coatedconductor" => self.coated_conductor(entity)?,
            "subsurface" | "kdsubsurface" => self.subsurface(entity)?.into(),
            _ => self.material_v3(entity)?,
        })
    }

    fn mixture(&mut self, entity: &'a Entity) -> Result<Material> {
        let (names, is_v3) = match entity.param("namedmaterial1") {
            Some(first) => ([first, entity.required("namedmaterial2")?], true),
            None => match entity.required("materials")? {
                Param { value: Value::List(names), .. } if names.len() == 2 => {
                    ([&names[0], &names[1]], false)
                }
                param => return Err(param.must_be("the names of two materials")),
            },
        };
        let mut find = |param: &Param| {
            let name = NameUse {
                name: param.get::<&str>()?.into(),
                at: param.at.clone(),
                order: entity.order,
            };
            self.look_up(Namespace::Material, &name, "matte is used")
        };
        let parts = [find(names[0])?, find(names[1])?];
        let (first, second) =
            (self.material_or_matte(parts[0])?, self.material_or_matte(parts[1])?);
        if !is_v3 {
            return Ok(first.blend(second, self.number_texture(entity, "amount", 0.5)?));
        }
        // In version 3 the amount is the share of the first material in each colour.
        let amount = self.texture(entity, "amount", 0.5)?.constant().filter(|it| !is_grey(*it));
        if let (Some(amount), Some(first), Some(second)) =
            (amount, self.plain_matte(parts[0])?, self.plain_matte(parts[1])?)
        {
            // Halves of twice each term make their sum.
            let (first, second) =
                (first.times(2.0 * amount), second.times(2.0 * (1.0 - amount).max(Rgb::ZERO)));
            return Ok(Material::diffuse(mix(first, second, 0.5.into())).two_sided());
        }
        Ok(second.blend(first, self.grey_share(entity, "amount", 0.5)?))
    }

    pub(super) fn material_or_matte(&mut self, entity: Option<&'a Entity>) -> Result<Material> {
        entity.map_or_else(|| Ok(Material::diffuse(0.5).two_sided()), |it| self.material(it))
    }

    /// The colour of a material that has nothing else.
    fn plain_matte(&mut self, entity: Option<&'a Entity>) -> Result<Option<Texture>> {
        match entity {
            None => Ok(Some(0.5.into())),
            Some(it) if it.kind == "matte" && it.peek("bumpmap").is_none() => {
                self.texture(it, "Kd", 0.5).map(Some)
            }
            Some(_) => Ok(None),
        }
    }

    /// A share that is a colour in pbrt, but one number here.
    fn grey_share(
        &mut self,
        entity: &'a Entity,
        name: &'static str,
        default: f64,
    ) -> Result<Texture> {
        let share = self.texture(entity, name, default)?;
        if !is_grey(share.mean()) {
            let message =
                format!("a coloured {name:?} of {} is replaced by its luminance", entity.node);
            self.importer.unsupported(&entity.at, message);
        }
        Ok(share)
    }

    fn with_relief(&mut self, entity: &'a Entity, base: Material) -> Result<Material> {
        let name = if entity.param("bumpmap").is_some() { "bumpmap" } else { "displacement" };
        let heights = self.number_texture(entity, name, 0.0)?;
        let map = match entity.param("normalmap") {
            Some(param) => {
                let path = self.file(param)?;
                let file = self.importer.image_file(&path, Encoding::Linear)?;
                if file.depth == 1 && files::extension(&path) != "png" {
                    self.importer.unsupported(&param.at, "a normal map is read as linear, but pbrt decodes one that is no PNG as sRGB");
                }
                let image = self.importer.texels(&file, Meaning::Amount);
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
        // In version 3 each material knows only some of the names. The others stay unread.
        let kind = if self.document.is_v3 { &*entity.kind } else { "" };
        let both = if matches!(kind, "glass" | "substrate") {
            default.into()
        } else {
            self.number_texture(entity, both, default)?
        };
        let mut alpha = [both.clone(), both.clone()];
        if kind != "plastic" {
            alpha[0] = self.number_texture(entity, u, both.clone())?;
            alpha[1] = self.number_texture(
                entity,
                v,
                if kind == "uber" { alpha[0].clone() } else { both },
            )?;
        }
        let remaps = entity.or("remaproughness", true)?;
        let is_below = |limit, alpha: &[Texture; 2]| {
            alpha.iter().all(|it| it.constant().is_some_and(|value| value.y <= limit))
        };
        let may_be_smooth = !matches!(kind, "metal" | "plastic" | "uber" | "substrate");
        let mut exponent = 1.0;
        if remaps && !self.document.is_v3 {
            exponent = 0.5;
        } else if remaps && !(may_be_smooth && is_below(0.0, &alpha)) {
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
            let tint = self.albedo(entity, "reflectance", 1.0)?;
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
        let is_fixed = entity.kind == "plastic";
        let index = if is_fixed { ior } else { self.ior(entity, "index", ior)? };
        let roughness =
            self.even_alpha(entity, roughness)?.map(|alpha| (Facets::CorrelatedGgx, alpha));
        let ior = if is_fixed { ior } else { self.ior(entity, "eta", index)? };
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
            self.albedo(entity, "reflectance", 1.0)?
        } else {
            let (absorption, scattering) =
                self.coefficients(entity, "name", super::medium_presets::WHOLE_MILK)?;
            let extinction = absorption + scattering * (1.0 - super::medium::mean_cosine(entity)?);
            // Van de Hulst's fit to the reflectance of a half-space.
            let s = (absorption / extinction.max(Rgb::splat(f64::MIN_POSITIVE))).map(f64::sqrt);
            ((1.0 - s) * (1.0 - 0.139 * s) / (1.0 + 1.17 * s)).into()
        };
        self.plastic(entity, color, 1.33, 0.0)
    }
}

/// Within the rounding of a file.
fn is_grey(color: Rgb) -> bool {
    color.max_element() - color.min_element() < 1e-3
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
