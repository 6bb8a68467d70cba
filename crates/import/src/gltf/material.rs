//! Materials, with the light that they give off and the media inside them.

use glam::DVec2;
use pathscope_events::Rgb;
use pathscope_render::{
    Anisotropy, Channel, Coefficients, Diffuse, Emission, Interface, Iridescence, Material, Medium,
    MetallicRoughness, Pattern, Relief, ReliefMap, Texture,
};

use super::fields::Fields;
use super::reader::{Reader, name};
use super::recipe::Appearance;
use super::texture;
use crate::diagnostic::Result;
use crate::mesh::tangents::UvLayout;

const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
const VOLUME: &str = "KHR_materials_volume";
const ANISOTROPY: &str = "KHR_materials_anisotropy";
const TRANSLUCENCY: &str = "KHR_materials_diffuse_transmission";
const UNLIT: &str = "KHR_materials_unlit";

impl Reader<'_> {
    pub(super) fn appearance(&mut self, index: Option<usize>, tinted: bool) -> Result<Appearance> {
        if !self.appearances.contains_key(&(index, tinted)) {
            let default = self.document.root.absent();
            let fields =
                index.map_or(Ok(default), |index| self.document.entry("material", index))?;
            let name = name([fields.name()], "material", index.unwrap_or_default());
            self.report_losses(fields)?;
            let appearance = self.make_appearance(fields, name.clone(), tinted)?;
            self.importer.materials.push((name, appearance.material.clone()));
            if index.is_none() {
                self.importer.lints.defaulted(appearance.material.clone(), self.document.at);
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
        let mut clearcoat = None;
        let (mut material, mut radiance, interface) = if fields.extension(UNLIT).exists() {
            // The rest of an unlit material is for viewers that lack the extension.
            fields.ignore(["emissiveFactor", "emissiveTexture"]);
            fields.child("pbrMetallicRoughness").ignore([
                "metallicFactor",
                "roughnessFactor",
                "metallicRoughnessTexture",
            ]);
            (Material::diffuse(0.0).two_sided(), color, None)
        } else {
            let surface = self.surface(fields, color)?;
            let interface = if surface.solid { self.interior(fields, name)? } else { None };
            // A thin wall has no inside to absorb light.
            fields.extension(VOLUME).ignore(["attenuationColor", "attenuationDistance"]);
            clearcoat = Some(surface.clearcoat.clone()).filter(|it| it.mean() != Rgb::ZERO);
            let material = self.translucent(fields.extension(TRANSLUCENCY), surface)?;
            (material, self.radiance(fields)?, interface)
        };
        let grooves = self.bitmap(fields.peeking().extension(ANISOTROPY), "anisotropyTexture")?;
        let mut normal_map = grooves.as_ref().map(UvLayout::of);
        if let Some(bitmap) = self.bitmap(fields, "normalTexture")? {
            normal_map = Some(UvLayout::of(&bitmap));
            let scale = DVec2::splat(fields.child("normalTexture").number("scale", 1.0)?);
            material = material.with_relief(Relief::new(ReliefMap::Normals(bitmap.into(), scale)));
        }
        if let Some(opacity) = opacity(fields, alpha)? {
            (material, radiance) = (material.cut_out(opacity.clone()), radiance.times(opacity));
        }
        let mut emission = Emission::new(radiance);
        (emission.two_sided, emission.clearcoat) = (fields.flag("doubleSided")?, clearcoat);
        let emission = (emission.radiance.mean() != Rgb::ZERO).then_some(emission);
        let is_textured = !texture::slots(fields.peeking()).is_empty();
        let is_culled = is_culled(fields)?;
        Ok(Appearance { is_culled, material, emission, interface, is_textured, normal_map })
    }

    /// The colour and its alpha.
    fn base_color(&mut self, fields: Fields<'_>, tinted: bool) -> Result<(Texture, Texture)> {
        let (model, factor, texture) = match fields.extension(SPECULAR_GLOSSINESS) {
            model if model.exists() => (model, "diffuseFactor", "diffuseTexture"),
            _ => (fields.child("pbrMetallicRoughness"), "baseColorFactor", "baseColorTexture"),
        };
        let [red, green, blue, alpha] = model.factors(factor)?;
        if red.max(green).max(blue).max(alpha) > 1.0 {
            self.importer.unsupported(
                &model.place(factor),
                format!("{factor} is clamped: it takes values from 0 to 1"),
            );
        }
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
            // The core model is for viewers that lack the extension.
            fields.ignore(["pbrMetallicRoughness"]);
            return self.specular_glossiness(old_model, color);
        }
        let core = fields.child("pbrMetallicRoughness");
        let mut packed = |factor, channel| {
            let texture = self.texture(core, "metallicRoughnessTexture", channel)?;
            Ok(texture.times(core.not_negative(factor, 1.0)?))
        };
        let [clear, specular, coat, sheen] = ["transmission", "specular", "clearcoat", "sheen"]
            .map(|name| fields.extension(&format!("KHR_materials_{name}")));
        let thickness = fields.extension(VOLUME).not_negative("thicknessFactor", 0.0)?;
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
            sheen: self.sheen_color(sheen)?,
            sheen_roughness: self.share(sheen, "sheenRoughness", 0.0, Channel::Alpha)?,
            anisotropy: self.anisotropy(fields.extension(ANISOTROPY))?,
            iridescence: self.iridescence(fields.extension("KHR_materials_iridescence"))?,
        })
    }

    /// Both sides of a surface, of whose diffuse base a share may scatter light through it, as a leaf does.
    fn translucent(&mut self, fields: Fields<'_>, surface: MetallicRoughness) -> Result<Material> {
        let rest = |share: &Texture| Pattern::Mix([1.0.into(), 0.0.into(), share.clone()]);
        let share = self.share(fields, "diffuseTransmission", 0.0, Channel::Alpha)?;
        let color = self
            .texture(fields, "diffuseTransmissionColorTexture", Channel::Color)?
            .times(fields.color("diffuseTransmissionColorFactor")?.min(Rgb::ONE));
        if share.constant() == Some(Rgb::ZERO) {
            return Ok(Material::from(surface).two_sided());
        }
        let share = share.times(rest(&surface.metallic)).times(rest(&surface.transmission));
        let leaf = Diffuse { reflectance: 0.0.into(), transmittance: Some(color) };
        Ok(Material::from(surface).two_sided().blend(leaf.into(), share))
    }

    fn anisotropy(&mut self, fields: Fields<'_>) -> Result<Option<Anisotropy>> {
        let (key, factor) = ("anisotropyTexture", fields.not_negative("anisotropyStrength", 0.0)?);
        let anisotropy = Anisotropy {
            strength: self.texture(fields, key, Channel::Blue)?.times(factor),
            direction: self
                .bitmap(fields, key)?
                .map_or(Rgb::new(1.0, 0.5, 0.0).into(), Texture::from),
            rotation: fields.number("anisotropyRotation", 0.0)?,
        };
        Ok((factor > 0.0).then_some(anisotropy))
    }

    fn iridescence(&mut self, fields: Fields<'_>) -> Result<Option<Iridescence>> {
        let least = fields.not_negative("iridescenceThicknessMinimum", 100.0)?.into();
        let most = fields.not_negative("iridescenceThicknessMaximum", 400.0)?.into();
        let between = self.texture(fields, "iridescenceThicknessTexture", Channel::Green)?;
        let iridescence = Iridescence {
            strength: self.share(fields, "iridescence", 0.0, Channel::Red)?,
            ior: fields.not_negative("iridescenceIor", 1.3)?,
            thickness: Pattern::Mix([least, most, between]).into(),
        };
        Ok(Some(iridescence).filter(|it| it.strength.constant() != Some(Rgb::ZERO)))
    }

    fn sheen_color(&mut self, fields: Fields<'_>) -> Result<Texture> {
        let key = "sheenColorFactor";
        let factor = if fields.has(key) { fields.color(key)?.min(Rgb::ONE) } else { Rgb::ZERO };
        Ok(self.texture(fields, "sheenColorTexture", Channel::Color)?.times(factor))
    }

    /// `<name>Factor` times a channel of `<name>Texture`.
    fn share(
        &mut self,
        fields: Fields<'_>,
        name: &str,
        default: f64,
        channel: Channel,
    ) -> Result<Texture> {
        let (factor, key) =
            (fields.not_negative(&format!("{name}Factor"), default)?, format!("{name}Texture"));
        if factor == 0.0 {
            fields.ignore([&*key]);
            return Ok(0.0.into());
        }
        Ok(self.texture(fields, &key, channel)?.times(factor))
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
        let color =
            if fields.has("emissiveFactor") { fields.color("emissiveFactor")? } else { Rgb::ZERO };
        let factor = color * strength.not_negative("emissiveStrength", 1.0)?;
        Ok(self.texture(fields, "emissiveTexture", Channel::Color)?.times(factor))
    }

    /// The medium that leaves the attenuation colour of white light after the attenuation distance.
    fn interior(&mut self, fields: Fields<'_>, name: String) -> Result<Option<Interface>> {
        let volume = fields.extension(VOLUME);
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

    fn report_losses(&mut self, fields: Fields<'_>) -> Result<()> {
        let (extensions, coat) =
            (fields.child("extensions"), fields.extension("KHR_materials_clearcoat"));
        for (owner, key, loss) in [
            (extensions, UNLIT, "is approximated by a black surface that glows"),
            (extensions, SPECULAR_GLOSSINESS, "is approximated by a tinted dielectric"),
            (
                extensions,
                TRANSLUCENCY,
                "is approximated: it also takes its share of the highlights",
            ),
            (coat, "clearcoatNormalTexture", "is ignored: the coat follows the base's normals"),
        ] {
            if owner.has(key) {
                self.importer.unsupported(&owner.place(key), format!("{key} {loss}"));
            }
        }
        coat.ignore(["clearcoatNormalTexture"]);
        let volume = fields.extension(VOLUME);
        for (owner, key, what) in
            [(fields, "occlusionTexture", "shadows"), (volume, "thicknessTexture", "thickness")]
        {
            if owner.has(key) {
                owner.ignore([key]);
                self.importer.note(
                    &owner.place(key),
                    format!("{key} is not needed: the path tracer computes the {what}"),
                );
            }
        }
        Ok(())
    }
}

/// Whether viewers leave out its back faces. The specification culls no face of a volume.
fn is_culled(fields: Fields<'_>) -> Result<bool> {
    let thickness = fields.extension(VOLUME).peeking().number("thicknessFactor", 0.0)?;
    Ok(!fields.flag("doubleSided")? && thickness <= 0.0)
}

/// `None` where the surface has no holes.
fn opacity(fields: Fields<'_>, alpha: Texture) -> Result<Option<Texture>> {
    let cutoff = fields.not_negative("alphaCutoff", 0.5)?;
    let opacity = match fields.text("alphaMode")? {
        Some("BLEND") => alpha,
        Some("MASK") => match alpha.constant() {
            Some(alpha) => f64::from(alpha.x >= cutoff).into(),
            None => Pattern::Threshold(alpha, cutoff).into(),
        },
        None | Some("OPAQUE") => return Ok(None),
        Some(other) => {
            return Err(fields
                .place("alphaMode")
                .error(format!("unknown \"alphaMode\" {other:?}")));
        }
    };
    Ok((opacity.constant() != Some(Rgb::ONE)).then_some(opacity))
}
