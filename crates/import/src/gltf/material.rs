//! Materials, with the light that they give off and the media inside them.

use glam::DVec2;
use pathscope_events::Rgb;
use pathscope_render::{
    Channel, Coefficients, Emission, Interface, Material, Medium, MetallicRoughness, Pattern,
    Relief, ReliefMap, Texture,
};
use serde_json::Value;

use super::document::Document;
use super::fields::Fields;
use super::{Reader, name, texture};
use crate::diagnostic::Result;
use crate::mesh::tangents::UvSet;

const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
const UNLIT: &str = "KHR_materials_unlit";

/// All that a glTF material says about an object.
#[derive(Clone)]
pub(super) struct Appearance {
    pub material: Material,
    pub emission: Option<Emission>,
    pub interface: Option<Interface>,
    pub is_textured: bool,
    /// The coordinates of its normal map, if it has one.
    pub normal_map: Option<UvSet>,
}

impl Document {
    /// A material or the default one, and what messages call it. It is given as JSON so that its
    /// core and its extensions are read alike.
    pub fn material(&self, index: Option<usize>) -> Result<(Value, String)> {
        let default = gltf::json::Material::default();
        let material = index
            .map_or(Ok(&default), |index| self.get("material", &self.root.materials, index))?;
        let owner = format!("material {}", index.unwrap_or_default());
        match serde_json::to_value(material) {
            Ok(json) => Ok((json, owner)),
            Err(_) => Err(self.at.error(format!("{owner} has an unknown \"alphaMode\""))),
        }
    }
}

impl Reader<'_> {
    pub(super) fn appearance(&mut self, index: Option<usize>, tinted: bool) -> Result<Appearance> {
        if !self.appearances.contains_key(&(index, tinted)) {
            let (json, owner) = self.document.material(index)?;
            let name = name([json["name"].as_str()], "material", index.unwrap_or_default());
            let fields = Fields::new(json.as_object(), &owner, &self.document.at);
            self.report_losses(fields);
            let appearance = self.make_appearance(fields, name, tinted)?;
            if index.is_none() {
                self.importer.lints.defaulted(appearance.material.clone(), &self.document.at);
            }
            self.appearances.insert((index, tinted), appearance);
        }
        Ok(self.appearances[&(index, tinted)].clone())
    }

    fn make_appearance(
        &mut self,
        fields: Fields<'_>,
        name: String,
        tinted: bool,
    ) -> Result<Appearance> {
        let (color, alpha) = self.base_color(fields, tinted)?;
        let (mut material, mut radiance, interface) = if fields.extension(UNLIT).exists() {
            (Material::diffuse(0.0), color, None)
        } else {
            let surface = self.surface(fields, color)?;
            let interface = if surface.solid { self.interior(fields, name)? } else { None };
            (surface.into(), self.radiance(fields)?, interface)
        };
        material = material.two_sided();
        let mut normal_map = None;
        if let Some(bitmap) = self.bitmap(fields, "normalTexture")? {
            normal_map = Some(if bitmap.second_uvs { UvSet::Second } else { UvSet::First });
            let scale = DVec2::splat(fields.child("normalTexture").number("scale", 1.0)?);
            material = material.with_relief(Relief::new(ReliefMap::Normals(bitmap.into(), scale)));
        }
        if let Some(opacity) = opacity(fields, alpha)? {
            (material, radiance) = (material.cut_out(opacity.clone()), radiance.times(opacity));
        }
        let mut emission = Emission::new(radiance);
        emission.two_sided = is_double_sided(fields);
        let emission = (emission.radiance.mean() != Rgb::ZERO).then_some(emission);
        let is_textured = !texture::slots(fields).is_empty();
        Ok(Appearance { material, emission, interface, is_textured, normal_map })
    }

    /// The colour and its alpha.
    fn base_color(&mut self, fields: Fields<'_>, tinted: bool) -> Result<(Texture, Texture)> {
        let (model, factor, texture) = match fields.extension(SPECULAR_GLOSSINESS) {
            model if model.exists() => (model, "diffuseFactor", "diffuseTexture"),
            _ => (fields.child("pbrMetallicRoughness"), "baseColorFactor", "baseColorTexture"),
        };
        let [red, green, blue, alpha] = model.factors(factor)?;
        let mut part = |channel, factor: Rgb| {
            let tint: Texture =
                if tinted { Pattern::VertexColor(channel).into() } else { 1.0.into() };
            Ok(self.texture(model, texture, channel)?.times(factor.min(Rgb::ONE)).times(tint))
        };
        Ok((
            part(Channel::Color, Rgb::new(red, green, blue))?,
            part(Channel::Alpha, Rgb::splat(alpha))?,
        ))
    }

    fn surface(&mut self, fields: Fields<'_>, color: Texture) -> Result<MetallicRoughness> {
        let old_model = fields.extension(SPECULAR_GLOSSINESS);
        if old_model.exists() {
            return self.specular_glossiness(old_model, color);
        }
        let core = fields.child("pbrMetallicRoughness");
        let mut packed = |factor, channel| {
            let texture = self.texture(core, "metallicRoughnessTexture", channel)?;
            Ok(texture.times(core.not_negative(factor, 1.0)?))
        };
        let [clear, specular, coat] = ["transmission", "specular", "clearcoat"]
            .map(|name| fields.extension(&format!("KHR_materials_{name}")));
        let thickness =
            fields.extension("KHR_materials_volume").not_negative("thicknessFactor", 0.0)?;
        Ok(MetallicRoughness {
            color,
            metallic: packed("metallicFactor", Channel::Blue)?,
            roughness: packed("roughnessFactor", Channel::Green)?,
            transmission: self.share(clear, "transmission", 0.0, Channel::Red)?,
            solid: thickness > 0.0,
            ior: fields.extension("KHR_materials_ior").not_negative("ior", 1.5)?,
            specular: self.share(specular, "specular", 1.0, Channel::Alpha)?,
            specular_color: self
                .texture(specular, "specularColorTexture", Channel::Color)?
                .times(specular.color("specularColorFactor")?),
            clearcoat: self.share(coat, "clearcoat", 0.0, Channel::Red)?,
            clearcoat_roughness: self.share(coat, "clearcoatRoughness", 0.0, Channel::Green)?,
        })
    }

    /// `<name>Factor` times a channel of `<name>Texture`.
    fn share(
        &mut self,
        fields: Fields<'_>,
        name: &str,
        default: f64,
        channel: Channel,
    ) -> Result<Texture> {
        match fields.not_negative(&format!("{name}Factor"), default)? {
            0.0 => Ok(0.0.into()),
            factor => Ok(self.texture(fields, &format!("{name}Texture"), channel)?.times(factor)),
        }
    }

    fn specular_glossiness(
        &mut self,
        fields: Fields<'_>,
        color: Texture,
    ) -> Result<MetallicRoughness> {
        let mut packed = |channel| self.texture(fields, "specularGlossinessTexture", channel);
        let glossiness =
            packed(Channel::Alpha)?.times(fields.not_negative("glossinessFactor", 1.0)?);
        Ok(MetallicRoughness {
            color,
            metallic: 0.0.into(),
            roughness: Pattern::Mix([1.0.into(), 0.0.into(), glossiness]).into(),
            // With this index the specular colour is the whole of the head-on reflectance.
            ior: 0.0,
            specular_color: packed(Channel::Color)?.times(fields.color("specularFactor")?),
            ..MetallicRoughness::default()
        })
    }

    fn radiance(&mut self, fields: Fields<'_>) -> Result<Texture> {
        let strength = fields.extension("KHR_materials_emissive_strength");
        let factor =
            fields.color("emissiveFactor")? * strength.not_negative("emissiveStrength", 1.0)?;
        Ok(self.texture(fields, "emissiveTexture", Channel::Color)?.times(factor))
    }

    /// The medium that leaves the attenuation colour of white light after the attenuation distance.
    fn interior(&mut self, fields: Fields<'_>, name: String) -> Result<Option<Interface>> {
        let volume = fields.extension("KHR_materials_volume");
        let distance = volume.number("attenuationDistance", f64::INFINITY)?;
        // Black would need an infinite coefficient.
        let color = volume.color("attenuationColor")?.clamp(Rgb::splat(1e-12), Rgb::ONE);
        let absorption = color.map(|left| libm::log(left).abs() / distance);
        if distance <= 0.0 || !absorption.is_finite() {
            return Err(volume.must_be("attenuationDistance", "above 0"));
        }
        Ok((absorption != Rgb::ZERO).then(|| {
            let medium = Medium::homogeneous(Coefficients::new(absorption, Rgb::ZERO), 0.0);
            let inside = self.importer.description.add_medium(name, medium);
            Interface { inside: Some(inside), outside: None }
        }))
    }

    fn report_losses(&mut self, fields: Fields<'_>) {
        let document = self.document;
        document.name_unknown_extensions(self.importer, fields.child("extensions").keys());
        let (extensions, coat) =
            (fields.child("extensions"), fields.extension("KHR_materials_clearcoat"));
        for (owner, key, loss) in [
            (extensions, UNLIT, "is approximated by a black surface that glows"),
            (extensions, SPECULAR_GLOSSINESS, "is approximated by a tinted dielectric"),
            (coat, "clearcoatNormalTexture", "is ignored: the coat follows the base's normals"),
        ] {
            if owner.child(key).exists() {
                self.importer.unsupported(&document.mention(key), format!("{key} {loss}"));
            }
        }
        if !is_double_sided(fields) {
            self.importer.note(&document.at, "the backs of single-sided surfaces are not culled");
        }
        let volume = fields.extension("KHR_materials_volume");
        for (owner, key) in [(fields, "occlusionTexture"), (volume, "thicknessTexture")] {
            if owner.child(key).exists() {
                let message = format!("{key} is not used: rays find what it stands in for");
                self.importer.note(&document.mention(key), message);
            }
        }
    }
}

fn is_double_sided(fields: Fields<'_>) -> bool {
    fields.get("doubleSided") == Some(&Value::Bool(true))
}

/// `None` where the surface has no holes.
fn opacity(fields: Fields<'_>, alpha: Texture) -> Result<Option<Texture>> {
    let opacity = match fields.get("alphaMode").and_then(Value::as_str) {
        Some("BLEND") => alpha,
        Some("MASK") => {
            let cutoff = fields.not_negative("alphaCutoff", 0.5)?;
            match alpha.constant() {
                Some(alpha) => f64::from(alpha.x >= cutoff).into(),
                None => Pattern::Threshold(alpha, cutoff).into(),
            }
        }
        _ => return Ok(None),
    };
    Ok((opacity.constant() != Some(Rgb::ONE)).then_some(opacity))
}
