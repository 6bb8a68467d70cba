//! `[materials]`.

use glam::DVec2;
use pathscope_render::{
    Conductor, Dielectric, Diffuse, Facets, Finish, Layered, Material, MetallicRoughness, Plastic,
    Principled, Relief, ReliefMap, Roughness, Texture,
};

use super::Reader;
use crate::diagnostic::Result;
use crate::images::Meaning;
use crate::limits::check_material;
use crate::node::{Color, Node, Param};
use crate::presets;

impl<'a> Reader<'a> {
    pub(super) fn material(&mut self, param: &'a Param) -> Result<Material> {
        match param.get().ok().and_then(|name: &str| self.loaded_materials.get_key_value(name)) {
            Some((name, material)) => {
                self.entry("materials", name).inspect(|entry| entry.mark_used());
                Ok(material.clone())
            }
            None => self.material_table(self.table(param, "materials")?),
        }
    }

    pub(super) fn material_table(&mut self, node: &'a Node) -> Result<Material> {
        if let Some(material) = self.materials.get(&std::ptr::from_ref(node)) {
            return Ok(material.clone());
        }
        let material = self.read_node(node, |reader, node| {
            let base = reader.by_type(
                node,
                &[
                    ("diffuse", Self::diffuse),
                    ("mirror", Self::mirror),
                    ("conductor", Self::conductor),
                    ("dielectric", Self::dielectric),
                    ("plastic", Self::plastic),
                    ("metallic-roughness", Self::metallic_roughness),
                    ("principled", Self::principled),
                    ("layered", Self::layered),
                    ("blend", Self::blend),
                    ("invisible", |_, _| Ok(Material::invisible())),
                ],
            )?;
            reader.apply_common_keys(base, node)
        })?;
        check_material(&material, node)?;
        self.materials.insert(node, material.clone());
        Ok(material)
    }

    /// Applies the keys that every material has.
    fn apply_common_keys(&mut self, mut material: Material, node: &'a Node) -> Result<Material> {
        material = match (node.param("back"), node.or("two_sided", true)?) {
            (Some(back), _) => material.backed_by(self.material(back)?),
            (None, true) => material.two_sided(),
            (None, false) => material,
        };
        if let Some(relief) = self.relief(node)? {
            material = material.with_relief(relief);
        }
        Ok(match self.texture(node, "opacity", Meaning::Amount)? {
            Some(opacity) => material.cut_out(opacity),
            None => material,
        })
    }

    pub(super) fn relief(&mut self, node: &'a Node) -> Result<Option<Relief>> {
        let (bump_height, normal_strength) =
            (node.or("bump_height", 0.01)?, node.or("normal_strength", DVec2::ONE)?);
        let heights = self
            .texture(node, "bump_map", Meaning::Height)?
            .map(|map| ReliefMap::Heights(map.times(bump_height)));
        let normals = self
            .texture(node, "normal_map", Meaning::Amount)?
            .map(|map| ReliefMap::Normals(map, normal_strength));
        if heights.is_some() && normals.is_some() {
            return Err(node
                .at
                .error(format!("{node} has both a \"bump_map\" and a \"normal_map\"; keep one")));
        }
        let keeps_reflections = node.or("keep_reflections", false)?;
        Ok(heights.or(normals).map(|map| Relief { keeps_reflections, ..Relief::new(map) }))
    }

    fn diffuse(&mut self, node: &'a Node) -> Result<Material> {
        let transmittance = self.texture(node, "transmittance", Meaning::Color)?;
        Ok(Diffuse { reflectance: self.color(node, "color", 0.5)?, transmittance }.into())
    }

    fn mirror(&mut self, node: &'a Node) -> Result<Material> {
        Ok(Conductor {
            ior: None,
            tint: self.color(node, "color", 1.0)?,
            roughness: self.roughness(node)?,
        }
        .into())
    }

    fn conductor(&mut self, node: &'a Node) -> Result<Material> {
        let ior = match (node.param("metal"), node.get("eta")?, node.get("k")?) {
            (Some(name), None, None) => presets::metal(name.get()?, &name.at)?,
            (None, Some(Color(eta)), Some(Color(k))) => (eta, k),
            _ => {
                return Err(node
                    .at
                    .error(format!("{node} needs either \"metal\", or both \"eta\" and \"k\"")));
            }
        };
        Ok(Conductor {
            ior: Some(ior),
            tint: self.color(node, "color", 1.0)?,
            roughness: self.roughness(node)?,
        }
        .into())
    }

    fn dielectric(&mut self, node: &'a Node) -> Result<Material> {
        let finish = match (node.or("thin", false)?, self.roughness(node)?) {
            (false, roughness) => roughness.map_or(Finish::Smooth, Finish::Rough),
            (true, None) => Finish::Thin,
            (true, Some(_)) => {
                return Err(node.at.error(format!("{node} is thin, so it cannot be rough")));
            }
        };
        let (reflectance, transmittance) =
            (self.color(node, "reflectance", 1.0)?, self.color(node, "transmittance", 1.0)?);
        let scales_radiance = node.or("scale_radiance", true)?;
        with_ior(node, |ior| Dielectric {
            ior,
            reflectance,
            transmittance,
            finish,
            scales_radiance,
        })
    }

    fn plastic(&mut self, node: &'a Node) -> Result<Material> {
        let (facets, roughness) =
            (facets(node, Facets::Ggx)?, node.not_negative("roughness", 0.0)?);
        let plastic = Plastic {
            color: self.color(node, "color", 0.5)?,
            specular: self.color(node, "specular", 1.0)?,
            ior: 1.0,
            roughness: (roughness > 0.0).then_some((facets, roughness * roughness)),
            nonlinear: node.or("nonlinear", false)?,
        };
        with_ior(node, |ior| Plastic { ior, ..plastic })
    }

    fn metallic_roughness(&mut self, node: &'a Node) -> Result<Material> {
        let model = MetallicRoughness {
            color: self.color(node, "color", 0.5)?,
            metallic: self.number(node, "metallic", 0.0)?,
            roughness: self.number(node, "roughness", 0.5)?,
            transmission: self.number(node, "transmission", 0.0)?,
            solid: !node.or("thin", false)?,
            ior: 1.0,
            specular: self.number(node, "specular", 1.0)?,
            specular_color: self.color(node, "specular_color", 1.0)?,
            clearcoat: self.number(node, "clearcoat", 0.0)?,
            clearcoat_roughness: self.number(node, "clearcoat_roughness", 0.0)?,
            sheen: self.color(node, "sheen", 0.0)?,
            sheen_roughness: self.number(node, "sheen_roughness", 0.5)?,
            ..MetallicRoughness::default()
        };
        with_ior(node, |ior| MetallicRoughness { ior, ..model })
    }

    fn principled(&mut self, node: &'a Node) -> Result<Material> {
        let (color, roughness) =
            (self.color(node, "color", 0.5)?, self.number(node, "roughness", 0.5)?);
        let mut share = |name| self.number(node, name, 0.0);
        let model = Principled {
            color,
            roughness,
            anisotropy: share("anisotropy")?,
            metallic: share("metallic")?,
            transmission: share("transmission")?,
            ior: 1.0,
            specular_tint: share("specular_tint")?,
            sheen: share("sheen")?,
            sheen_tint: share("sheen_tint")?,
            flatness: share("flatness")?,
            clearcoat: share("clearcoat")?,
            clearcoat_gloss: share("clearcoat_gloss")?,
        };
        with_ior(node, |ior| Principled { ior, ..model })
    }

    fn layered(&mut self, node: &'a Node) -> Result<Material> {
        let mut model = Layered::default();
        self.set_layered(&mut model, node, |reader, _, param, meaning| {
            reader.texture_of(param, meaning)
        })?;
        Ok(model.into())
    }

    /// Sets the parameters that a table has. `texture` makes each of those that vary from its old value.
    pub(super) fn set_layered(
        &mut self,
        it: &mut Layered,
        node: &'a Node,
        texture: fn(&mut Self, &Texture, &'a Param, Meaning) -> Result<Texture>,
    ) -> Result<()> {
        for (key, meaning, value) in [
            ("color", Meaning::Color, &mut it.color),
            ("metallic", Meaning::Amount, &mut it.metallic),
            ("roughness", Meaning::Amount, &mut it.roughness),
            ("diffuse_roughness", Meaning::Amount, &mut it.diffuse_roughness),
            ("specular", Meaning::Amount, &mut it.specular),
            ("specular_color", Meaning::Color, &mut it.specular_color),
            ("clearcoat", Meaning::Amount, &mut it.clearcoat),
            ("clearcoat_roughness", Meaning::Amount, &mut it.clearcoat_roughness),
            ("clearcoat_color", Meaning::Color, &mut it.clearcoat_color),
            ("sheen", Meaning::Color, &mut it.sheen),
            ("sheen_roughness", Meaning::Amount, &mut it.sheen_roughness),
        ] {
            if let Some(param) = node.param(key) {
                *value = texture(self, value, param, meaning)?;
            }
        }
        it.multiscatter = node.or("multiscatter", it.multiscatter)?;
        it.ior = presets::ior(node.param("ior"), it.ior)?;
        it.clearcoat_ior = presets::ior(node.param("clearcoat_ior"), it.clearcoat_ior)?;
        Ok(())
    }

    fn blend(&mut self, node: &'a Node) -> Result<Material> {
        let (first, second) =
            (self.material(node.required("first")?)?, self.material(node.required("second")?)?);
        Ok(first.blend(second, self.number(node, "share", 0.5)?))
    }

    /// `None` is smooth.
    pub(super) fn roughness(&mut self, node: &'a Node) -> Result<Option<Roughness>> {
        let along = self.number(node, "roughness", 0.0)?;
        let across =
            self.texture(node, "roughness_across", Meaning::Amount)?.unwrap_or(along.clone());
        let roughness =
            Roughness { facets: facets(node, Facets::Ggx)?, alpha: [along, across], exponent: 2.0 };
        Ok(Some(roughness).filter(|roughness| {
            roughness.alpha.iter().any(|alpha| alpha.mean().max_element() > 0.0)
        }))
    }
}

pub(super) fn facets(node: &Node, default: Facets) -> Result<Facets> {
    let distributions = [
        ("ggx", Facets::Ggx),
        ("ggx-correlated", Facets::CorrelatedGgx),
        ("ggx-multiscatter", Facets::MultiscatterGgx),
        ("beckmann", Facets::Beckmann),
    ];
    Ok(node.choice("distribution", &distributions)?.unwrap_or(default))
}

/// The model that `make` gives for the ratio of the table's two indices of refraction.
fn with_ior<M: Into<Material>>(node: &Node, make: impl FnOnce(f64) -> M) -> Result<Material> {
    let inside = presets::ior(node.param("ior"), 1.5)?;
    let outside = presets::ior(node.param("outside_ior"), 1.0)?;
    Ok(make(inside / outside).into().with_outside_ior(Some(outside)))
}
