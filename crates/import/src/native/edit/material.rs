//! Changing the keys of a material that is loaded. A key applies to each of its parts that has it.

use pathscope_render::introspect::identity;
use pathscope_render::{
    Conductor, Dielectric, Facets, Finish, Material, MaterialPart, Plastic, Relief, ReliefMap,
    Roughness, Texture,
};
use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::images::Meaning::{self, Amount, Color};
use crate::limits::check_material;
use crate::native::Reader;
use crate::native::material::facets;
use crate::node::{self, Node, Param, Value};
use crate::presets;

impl<'a> Reader<'a> {
    /// Changes each material of this name wherever it is used, or else adds one.
    pub(super) fn edit_named_material(&mut self, name: &'a str, node: &'a Node) -> Result<()> {
        let named = self.importer.materials.iter().filter(|it| it.0 == name).map(|it| it.1.clone());
        let old: Vec<_> = named.collect();
        let mut new = FxHashMap::default();
        for material in &old {
            let edited = self.edited_by_table(material, node)?;
            self.loaded_materials.insert(name.into(), edited.clone());
            new.insert(identity(material), Some(edited));
        }
        let mut is_used = false;
        let objects =
            self.importer.description.objects.iter_mut().map(|it| (&mut it.material, true));
        let named = self.importer.materials.iter_mut().map(|it| (&mut it.1, false));
        // The old materials are held, so that no new one can get the identity of one.
        let mut held = Vec::new();
        for (material, is_in_scene) in objects.chain(named) {
            if let Some(changed) = substituted(material, &mut new) {
                held.push(std::mem::replace(material, changed));
                is_used |= is_in_scene;
            }
        }
        if is_used {
            self.mark_effective("materials", name);
        }
        Ok(())
    }

    /// A name, or a table with a `type`, replaces it. Any other table changes some of its keys.
    pub(super) fn edited_material(&mut self, old: &Material, param: &'a Param) -> Result<Material> {
        match &param.value {
            Value::Node(node) => self.edited_by_table(old, node),
            _ if self.asks_for_default(param) => Ok(crate::model::grey()),
            _ => self.material(param),
        }
    }

    fn edited_by_table(&mut self, old: &Material, node: &'a Node) -> Result<Material> {
        if node.peek("type").is_some() {
            return self.material_table(node);
        }
        // The keys that wrap a material replace its own wrappers of that kind.
        let gives_a_map =
            ["normal_map", "bump_map"].map(|key| node.peek(key)).into_iter().flatten();
        let gives_a_map = gives_a_map.into_iter().any(super::texture::is_whole);
        let relief = if gives_a_map { self.relief(node)? } else { None };
        let (back, is_two_sided) = (node.param("back"), node.get::<bool>("two_sided")?);
        let opacity = self.texture(node, "opacity", Amount)?;
        let drops = |part: &MaterialPart| match part {
            MaterialPart::Sides(_) => back.is_some() || is_two_sided.is_some(),
            MaterialPart::Relief(..) => gives_a_map,
            MaterialPart::CutOut(..) => opacity.is_some(),
            _ => false,
        };
        let mut material = self.edited_parts(old, node, &drops)?;
        material = match (back, is_two_sided) {
            (Some(back), _) => material.backed_by(self.material(back)?),
            (None, Some(true)) => material.two_sided(),
            _ => material,
        };
        material = relief.into_iter().fold(material, Material::with_relief);
        let opacity = opacity.filter(|it| it.constant().is_none_or(|it| it.min_element() < 1.0));
        material = opacity.into_iter().fold(material, Material::cut_out);
        check_material(&material, node).map(|()| material)
    }

    fn edited_parts(
        &mut self,
        old: &Material,
        node: &'a Node,
        drops: &dyn Fn(&MaterialPart) -> bool,
    ) -> Result<Material> {
        let mut part = old.part().map_wrapped(|inner| self.edited_parts(inner, node, drops))?;
        let is_dropped = drops(&part);
        let mut outside = old.outside_ior();
        match &mut part {
            MaterialPart::Sides([inner, _])
            | MaterialPart::Relief(inner, _)
            | MaterialPart::CutOut(inner, _)
                if is_dropped =>
            {
                return Ok(inner.clone());
            }
            MaterialPart::Diffuse(it) => {
                self.edit_textures(node, Color, [("color", &mut it.reflectance)])?;
                it.transmittance =
                    self.texture(node, "transmittance", Color)?.or(it.transmittance.take());
            }
            MaterialPart::Conductor(it) => self.edit_conductor(it, node)?,
            MaterialPart::Dielectric(it) => {
                edit_ior(node, &mut it.ior, &mut outside)?;
                self.edit_dielectric(it, node)?;
            }
            MaterialPart::Plastic(it) => {
                edit_ior(node, &mut it.ior, &mut outside)?;
                self.edit_plastic(it, node)?;
            }
            MaterialPart::MetallicRoughness(it) => {
                edit_ior(node, &mut it.ior, &mut outside)?;
                it.solid = !node.or("thin", !it.solid)?;
                let colors = [
                    ("color", &mut it.color),
                    ("specular_color", &mut it.specular_color),
                    ("sheen", &mut it.sheen),
                ];
                self.edit_textures(node, Color, colors)?;
                let numbers = [
                    ("metallic", &mut it.metallic),
                    ("roughness", &mut it.roughness),
                    ("transmission", &mut it.transmission),
                    ("specular", &mut it.specular),
                    ("clearcoat", &mut it.clearcoat),
                    ("clearcoat_roughness", &mut it.clearcoat_roughness),
                    ("sheen_roughness", &mut it.sheen_roughness),
                ];
                self.edit_textures(node, Amount, numbers)?;
            }
            MaterialPart::Principled(it) => {
                edit_ior(node, &mut it.ior, &mut outside)?;
                self.edit_textures(node, Color, [("color", &mut it.color)])?;
                let numbers = [
                    ("roughness", &mut it.roughness),
                    ("anisotropy", &mut it.anisotropy),
                    ("metallic", &mut it.metallic),
                    ("transmission", &mut it.transmission),
                    ("specular_tint", &mut it.specular_tint),
                    ("sheen", &mut it.sheen),
                    ("sheen_tint", &mut it.sheen_tint),
                    ("flatness", &mut it.flatness),
                    ("clearcoat", &mut it.clearcoat),
                    ("clearcoat_gloss", &mut it.clearcoat_gloss),
                ];
                self.edit_textures(node, Amount, numbers)?;
            }
            MaterialPart::Layered(it) => self.set_layered(it, node, Self::edited_texture)?,
            MaterialPart::Blend(_, share) => {
                self.edit_textures(node, Amount, [("share", share)])?
            }
            MaterialPart::Relief(_, Relief { map: ReliefMap::Normals(map, strength), .. }) => {
                self.edit_textures(node, Amount, [("normal_map", map)])?;
                *strength = node.or("normal_strength", *strength)?;
            }
            MaterialPart::Relief(_, Relief { map: ReliefMap::Heights(map), .. }) => {
                self.edit_textures(node, Meaning::Height, [("bump_map", map)])?;
            }
            MaterialPart::Sides(_) | MaterialPart::CutOut(..) | MaterialPart::Whole(_) => {}
        }
        Ok(Material::from(part).with_outside_ior(outside))
    }

    fn edit_conductor(&mut self, it: &mut Conductor, node: &'a Node) -> Result<()> {
        self.edit_textures(node, Color, [("color", &mut it.tint)])?;
        if let Some(name) = node.param("metal") {
            it.ior = Some(presets::metal(name.get()?, &name.at)?);
        }
        if let Some((eta, k)) = &mut it.ior {
            (*eta, *k) = (node.or("eta", node::Color(*eta))?.0, node.or("k", node::Color(*k))?.0);
        }
        it.roughness = self.edited_roughness(it.roughness.take(), node)?;
        Ok(())
    }

    fn edit_dielectric(&mut self, it: &mut Dielectric, node: &'a Node) -> Result<()> {
        let colors =
            [("reflectance", &mut it.reflectance), ("transmittance", &mut it.transmittance)];
        self.edit_textures(node, Color, colors)?;
        it.scales_radiance = node.or("scale_radiance", it.scales_radiance)?;
        it.finish = match (node.get("thin")?, it.finish.clone()) {
            (Some(true) | None, thin @ (Finish::Thin | Finish::Pane)) => thin,
            (Some(true), _) => Finish::Thin,
            (_, finish) => {
                let old =
                    if let Finish::Rough(roughness) = finish { Some(roughness) } else { None };
                self.edited_roughness(old, node)?.map_or(Finish::Smooth, Finish::Rough)
            }
        };
        Ok(())
    }

    fn edit_plastic(&mut self, it: &mut Plastic, node: &'a Node) -> Result<()> {
        self.edit_textures(
            node,
            Color,
            [("color", &mut it.color), ("specular", &mut it.specular)],
        )?;
        let (old_facets, alpha) = it.roughness.unwrap_or((Facets::Ggx, 0.0));
        let alpha = node.get("roughness")?.map_or(alpha, |node::NotNegative(it)| it * it);
        it.roughness = Some((facets(node, old_facets)?, alpha)).filter(|_| alpha > 0.0);
        it.nonlinear = node.or("nonlinear", it.nonlinear)?;
        Ok(())
    }

    /// `None` is smooth.
    fn edited_roughness(
        &mut self,
        old: Option<Roughness>,
        node: &'a Node,
    ) -> Result<Option<Roughness>> {
        let Some(old) = old else { return self.roughness(node) };
        let facets = facets(node, old.facets)?;
        let new = if node.param("roughness").is_some() { self.roughness(node)? } else { Some(old) };
        Ok(new.map(|it| Roughness { facets, ..it }))
    }

    fn edit_textures<const N: usize>(
        &mut self,
        node: &'a Node,
        meaning: Meaning,
        textures: [(&'static str, &mut Texture); N],
    ) -> Result<()> {
        for (key, texture) in textures {
            if let Some(param) = node.param(key) {
                *texture = self.edited_texture(texture, param, meaning)?;
            }
        }
        Ok(())
    }
}

/// `ratio` is the index inside over that outside.
fn edit_ior(node: &Node, ratio: &mut f64, outside: &mut Option<f64>) -> Result<()> {
    let (new_inside, new_outside) = (node.param("ior"), node.param("outside_ior"));
    if new_inside.or(new_outside).is_some() {
        let old = outside.unwrap_or(1.0);
        let new = presets::ior(new_outside, old)?;
        *ratio = presets::ior(new_inside, *ratio * old)? / new;
        *outside = new_outside.map_or(*outside, |_| Some(new));
    }
    Ok(())
}

/// The material with some of its parts replaced, unless it has none of them. `known` has what
/// becomes of each material so far, by its identity.
fn substituted(
    material: &Material,
    known: &mut FxHashMap<usize, Option<Material>>,
) -> Option<Material> {
    if !known.contains_key(&identity(material)) {
        let changes = material.wrapped().iter().any(|inner| substituted(inner, known).is_some());
        let inner = |it: &Material| Ok::<_, ()>(substituted(it, known).unwrap_or(it.clone()));
        let changed = changes.then(|| material.part().map_wrapped(inner).ok()).flatten();
        known.insert(identity(material), changed.map(Material::from));
    }
    known[&identity(material)].clone()
}
