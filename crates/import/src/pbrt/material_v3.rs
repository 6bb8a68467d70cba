//! The materials that only pbrt-v3 has.

use pathscope_events::Rgb;
use pathscope_render::{
    Dielectric, Diffuse, Material, MetallicRoughness, Plastic, Principled, Texture,
};

use super::Reader;
use super::document::Entity;
use super::material::ROUGHNESS;
use crate::diagnostic::Result;

const MATERIALS: &str = "diffuse coateddiffuse conductor coatedconductor dielectric thindielectric \
    diffusetransmission mix interface subsurface hair measured matte plastic metal mirror glass \
    substrate uber translucent disney kdsubsurface fourier";

impl<'a> Reader<'a> {
    pub(super) fn material_v3(&mut self, entity: &'a Entity) -> Result<Material> {
        Ok(match &*entity.kind {
            "matte" => {
                if !is_black(&self.number_texture(entity, "sigma", 0.0)?) {
                    self.approximated(entity, "a Lambertian surface, whatever its \"sigma\"");
                }
                Material::diffuse(self.texture(entity, "Kd", 0.5)?)
            }
            "mirror" => Material::mirror(self.texture(entity, "Kr", 0.9)?),
            "metal" => {
                let roughness = self.roughness(entity, ROUGHNESS, 0.01)?;
                self.conductor(entity, ["eta", "k"], roughness)?.into()
            }
            "glass" => Dielectric {
                reflectance: self.texture(entity, "Kr", 1.0)?,
                transmittance: self.texture(entity, "Kt", 1.0)?,
                ..self.dielectric(entity)?
            }
            .into(),
            "plastic" | "uber" => self.uber(entity)?,
            "substrate" => self.substrate(entity)?.into(),
            "translucent" => {
                if !is_black(&self.texture(entity, "Ks", 0.25)?) {
                    self.approximated(entity, "its diffuse part");
                }
                entity.ignore(&["roughness", "remaproughness"]);
                let color = self.texture(entity, "Kd", 0.25)?;
                let mut share =
                    |name| self.texture(entity, name, 0.5).map(|it| it.times(color.clone()));
                Diffuse { reflectance: share("reflect")?, transmittance: Some(share("transmit")?) }
                    .into()
            }
            "disney" => self.disney(entity)?.into(),
            _ => {
                let name = ["color", "Kd"].into_iter().find(|name| entity.param(name).is_some());
                let color = self.texture(entity, name.unwrap_or("reflectance"), 0.5)?;
                self.importer.substitute(entity, MATERIALS, "a diffuse surface is used")?;
                Material::diffuse(color)
            }
        })
    }

    /// pbrt adds up lobes that take no light from each other. `plastic` has only the first two.
    fn uber(&mut self, entity: &'a Entity) -> Result<Material> {
        let (color, glossy) =
            (self.texture(entity, "Kd", 0.25)?, self.texture(entity, "Ks", 0.25)?);
        let mut of_uber = |name| {
            if entity.kind == "uber" { self.texture(entity, name, 0.0) } else { Ok(0.0.into()) }
        };
        let (mirrored, clear) = (of_uber("Kr")?, of_uber("Kt")?);
        let plastic = self.plastic(entity, color.clone(), 1.5, 0.1)?;
        let ior = plastic.ior;
        let opaque: Material = match (is_black(&glossy), is_black(&mirrored)) {
            (true, true) if is_black(&clear) => return Ok(Material::diffuse(color)),
            (true, _) => Plastic { specular: mirrored, roughness: None, ..plastic }.into(),
            (false, _) => Plastic { specular: glossy, ..plastic }.into(),
        };
        self.approximated(entity, "a diffuse base under one coat");
        if is_black(&clear) {
            return Ok(opaque);
        }
        let share = clear.mean().max_element().clamp(1e-6, 1.0);
        let glass = Dielectric { transmittance: clear.times(1.0 / share), ..Dielectric::new(ior) };
        Ok(opaque.two_sided().blend(glass.into(), share))
    }

    fn substrate(&mut self, entity: &'a Entity) -> Result<MetallicRoughness> {
        // What the default index of refraction reflects head-on.
        const HEAD_ON: f64 = 0.04;
        self.approximated(entity, "glTF's dielectric with the same reflectance head-on");
        Ok(MetallicRoughness {
            color: self.texture(entity, "Kd", 0.5)?,
            specular_color: self.texture(entity, "Ks", 0.5)?.times(1.0 / HEAD_ON),
            roughness: self.even_alpha(entity, 0.1)?.unwrap_or(0.0).sqrt().into(),
            metallic: 0.0.into(),
            ..MetallicRoughness::default()
        })
    }

    fn disney(&mut self, entity: &'a Entity) -> Result<Principled> {
        self.approximated(entity, "the principled material, which is never thin or translucent");
        entity.ignore(&["thin", "difftrans", "scatterdistance"]);
        let (color, ior) = (self.texture(entity, "color", 0.5)?, self.ior(entity, "eta", 1.5)?);
        let mut share = |name, default: f64| self.number_texture(entity, name, default);
        Ok(Principled {
            color,
            ior,
            roughness: share("roughness", 0.5)?,
            anisotropy: share("anisotropic", 0.0)?,
            metallic: share("metallic", 0.0)?,
            transmission: share("spectrans", 0.0)?,
            specular_tint: share("speculartint", 0.0)?,
            sheen: share("sheen", 0.0)?,
            sheen_tint: share("sheentint", 0.5)?,
            flatness: share("flatness", 0.0)?,
            clearcoat: share("clearcoat", 0.0)?,
            clearcoat_gloss: share("clearcoatgloss", 1.0)?,
        })
    }
}

fn is_black(texture: &Texture) -> bool {
    texture.constant() == Some(Rgb::ZERO)
}
