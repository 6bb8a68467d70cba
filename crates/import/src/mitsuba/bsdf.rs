//! Mitsuba's BSDFs.

use glam::DVec2;
use pathscope_events::luminance;
use pathscope_render::{
    Conductor, Dielectric, Diffuse, Facets, Finish, Material, Plastic, Principled, Relief,
    ReliefMap, Roughness,
};

use super::Reader;
use super::texture::Quantity;
use crate::diagnostic::Result;
use crate::limits::check_material;
use crate::node::{Node, Positive};
use crate::presets;

const BSDFS: &str = "diffuse conductor roughconductor dielectric roughdielectric thindielectric plastic roughplastic principled \
    twosided mask blendbsdf bumpmap normalmap null principledthin pplastic measured measured_polarized hair polarizer retarder \
    circular roughdiffuse difftrans phong ward coating roughcoating mixturebsdf bump hk irawan";
const AIR: f64 = 1.000277;

impl<'a> Reader<'a> {
    pub(super) fn bsdf(&mut self, node: &'a Node) -> Result<Material> {
        if let Some(material) = self.materials.get(&std::ptr::from_ref(node)) {
            return Ok(material.clone());
        }
        let material = self.read_node(node, Self::make_bsdf)?;
        check_material(&material, node)?;
        self.materials.insert(node, material.clone());
        self.importer.materials.extend(node.name.clone().map(|name| (name, material.clone())));
        Ok(material)
    }

    fn make_bsdf(&mut self, node: &'a Node) -> Result<Material> {
        if let "mask" | "blendbsdf" = &*node.kind {
            let key = if node.kind == "mask" { "opacity" } else { "weight" };
            self.importer.lints.expect_one_of(node, node.name.as_deref(), &[key]);
        }
        Ok(match &*node.kind {
            "null" => {
                self.quirks.hole.get_or_insert_with(|| node.at.clone());
                Material::invisible()
            }
            "diffuse" => {
                let is_old_name =
                    node.params.iter().any(|param| param.name == "diffuse_reflectance");
                Material::diffuse(self.texture(
                    node,
                    if is_old_name { "diffuse_reflectance" } else { "reflectance" },
                    0.5,
                )?)
            }
            "difftrans" => Diffuse {
                reflectance: 0.0.into(),
                transmittance: Some(self.texture(node, "transmittance", 0.5)?),
            }
            .into(),
            "conductor" | "roughconductor" => self.conductor(node)?.into(),
            "dielectric" | "roughdielectric" | "thindielectric" => {
                let outside = presets::ior(node.param("ext_ior"), AIR)?;
                Material::from(self.dielectric(node)?).with_outside_ior(Some(outside))
            }
            "plastic" | "roughplastic" => self.plastic(node)?.into(),
            "principled" => self.principled(node)?.into(),
            "twosided" => match &self.inner_bsdfs(node)?[..] {
                [both] => both.clone().two_sided(),
                [front, back] => front.clone().backed_by(back.clone()),
                _ => return Err(node.at.error(format!("{node} needs one or two BSDFs"))),
            },
            "mask" => {
                let ([base], opacity) = (self.exactly(node)?, self.number(node, "opacity", 0.5)?);
                if opacity.constant().is_none_or(|it| it.x < 1.0) {
                    self.quirks.hole.get_or_insert_with(|| node.at.clone());
                }
                base.cut_out(opacity)
            }
            "blendbsdf" => self
                .exactly::<2>(node)
                .and_then(|[a, b]| Ok(a.blend(b, self.number(node, "weight", 0.5)?)))?,
            "bumpmap" | "bump" | "normalmap" => self
                .exactly::<1>(node)
                .and_then(|[base]| Ok(base.with_relief(self.relief(node)?)))?,
            _ => self.stand_in(node)?,
        })
    }

    fn inner_bsdfs(&mut self, node: &'a Node) -> Result<Vec<Material>> {
        self.children(node, "bsdf")?.into_iter().map(|child| self.bsdf(child)).collect()
    }

    fn exactly<const N: usize>(&mut self, node: &'a Node) -> Result<[Material; N]> {
        let wrong_count = |found: Vec<_>| {
            node.at.error(format!("{node} needs {N} BSDF inside it, not {}", found.len()))
        };
        self.inner_bsdfs(node)?.try_into().map_err(wrong_count)
    }

    /// For a BSDF that we lack: the one that it wraps, or else its main colour.
    fn stand_in(&mut self, node: &'a Node) -> Result<Material> {
        if let Some(inner) = self.inner_bsdfs(node)?.into_iter().next() {
            return self
                .importer
                .substitute(node, BSDFS, "the first BSDF inside it is used")
                .map(|()| inner);
        }
        let name = ["base_color", "diffuse_reflectance"]
            .into_iter()
            .find(|name| node.param(name).is_some());
        let diffuse = Material::diffuse(self.texture(node, name.unwrap_or("reflectance"), 0.5)?);
        self.importer.substitute(node, BSDFS, "a diffuse surface of its colour is used")?;
        Ok(if node.kind == "principledthin" { diffuse.two_sided() } else { diffuse })
    }

    fn conductor(&mut self, node: &'a Node) -> Result<Conductor> {
        let ior = if node.param("eta").or(node.param("k")).is_some() {
            Some((
                self.color(node, "eta", 0.0, Quantity::Coefficient)?,
                self.color(node, "k", 1.0, Quantity::Coefficient)?,
            ))
        } else {
            None
        };
        let ior = match node.param("material").filter(|it| it.get() != Ok("none")) {
            Some(name) if ior.is_none() => Some(presets::metal(name.get()?, &name.at)?),
            Some(name) => {
                self.importer
                    .unsupported(&name.at, "\"material\" is ignored beside \"eta\" and \"k\"");
                ior
            }
            None => ior,
        };
        if self.document.is_old && ior.is_none() && node.peek("material").is_none() {
            let message = "a conductor with no \"material\" is a mirror, as in Mitsuba 3; in 0.6 it was copper";
            self.importer.note(&node.at, message);
        }
        let outside = presets::ior(node.param("ext_eta"), 1.0)?;
        Ok(Conductor {
            ior: ior.map(|(eta, k)| (eta / outside, k / outside)),
            tint: self.texture(node, "specular_reflectance", 1.0)?,
            roughness: self.roughness(node)?,
        })
    }

    fn dielectric(&mut self, node: &'a Node) -> Result<Dielectric> {
        let smooth = match &*node.kind {
            // The volumetric integrators let shadow rays through it.
            "thindielectric" if self.has_media => Finish::Pane,
            "thindielectric" => Finish::Thin,
            _ => Finish::Smooth,
        };
        Ok(Dielectric {
            ior: relative_ior(node, 1.5046)?,
            reflectance: self.texture(node, "specular_reflectance", 1.0)?,
            transmittance: self.texture(node, "specular_transmittance", 1.0)?,
            finish: self.roughness(node)?.map_or(smooth, Finish::Rough),
            scales_radiance: true,
        })
    }

    fn plastic(&mut self, node: &'a Node) -> Result<Plastic> {
        let roughness = match self.facets(node)? {
            Some(facets) => {
                Some((facets, luminance(self.color(node, "alpha", 0.1, Quantity::Reflectance)?)))
            }
            None => None,
        };
        Ok(Plastic {
            color: self.texture(node, "diffuse_reflectance", 0.5)?,
            specular: self.texture(node, "specular_reflectance", 1.0)?,
            ior: relative_ior(node, 1.49)?,
            roughness,
            nonlinear: node.or("nonlinear", false)?,
        })
    }

    /// The microfacets of a rough BSDF.
    fn facets(&mut self, node: &Node) -> Result<Option<Facets>> {
        if !node.kind.starts_with("rough") {
            return Ok(None);
        }
        node.ignore(&["sample_visible"]);
        let distributions =
            [("beckmann", Some(Facets::Beckmann)), ("ggx", Some(Facets::Ggx)), ("phong", None)];
        let facets = node.choice("distribution", &distributions)?;
        if matches!(facets, Some(None)) {
            self.importer
                .unsupported(&node.at, "the Phong distribution is approximated by Beckmann's");
        }
        Ok(facets.flatten().or(Some(Facets::Beckmann)))
    }

    fn roughness(&mut self, node: &'a Node) -> Result<Option<Roughness>> {
        let Some(facets) = self.facets(node)? else { return Ok(None) };
        let mut roughness = Roughness::isotropic(facets, self.number(node, "alpha", 0.1)?);
        for (alpha, name) in roughness.alpha.iter_mut().zip(["alpha_u", "alpha_v"]) {
            if let Some(param) = node.param(name) {
                *alpha = self.texture_of(param, Quantity::Number)?;
            }
        }
        Ok(Some(roughness))
    }

    fn principled(&mut self, node: &'a Node) -> Result<Principled> {
        node.ignore(&[
            "diffuse_reflectance_sampling_rate",
            "main_specular_sampling_rate",
            "clearcoat_sampling_rate",
        ]);
        let head_on = 0.08 * node.not_negative("specular", 0.5)?.min(12.0);
        Ok(Principled {
            color: self.texture(node, "base_color", 0.5)?,
            roughness: self.number(node, "roughness", 0.5)?,
            anisotropy: self.number(node, "anisotropic", 0.0)?,
            metallic: self.number(node, "metallic", 0.0)?,
            transmission: self.number(node, "spec_trans", 0.0)?,
            ior: node.or("eta", Positive(2.0 / (1.0 - head_on.sqrt()) - 1.0))?.0,
            specular_tint: self.number(node, "spec_tint", 0.0)?,
            sheen: self.number(node, "sheen", 0.0)?,
            sheen_tint: self.number(node, "sheen_tint", 0.0)?,
            flatness: self.number(node, "flatness", 0.0)?,
            clearcoat: self.number(node, "clearcoat", 0.0)?,
            clearcoat_gloss: self.number(node, "clearcoat_gloss", 0.0)?,
        })
    }

    fn relief(&mut self, node: &'a Node) -> Result<Relief> {
        let quantity =
            if node.kind == "normalmap" { Quantity::Reflectance } else { Quantity::Height };
        let texture = match (node.param("normalmap"), self.child(node, "texture")?) {
            (_, Some(texture)) => self.texture_node(texture, quantity)?,
            (Some(constant), None) => self.texture_of(constant, quantity)?,
            (None, None) => return Err(node.at.error(format!("{node} needs a texture"))),
        };
        let map = match &*node.kind {
            "normalmap" => ReliefMap::Normals(texture, DVec2::ONE),
            _ => ReliefMap::Heights(texture.times(node.or("scale", 1.0)?)),
        };
        Ok(Relief {
            keeps_reflections: false,
            map,
            faces_viewer: node.or("flip_invalid_normals", true)?,
            soft_terminator: node.or("use_shadowing_function", true)?,
        })
    }
}

fn relative_ior(node: &Node, inside: f64) -> Result<f64> {
    Ok(presets::ior(node.param("int_ior"), inside)? / presets::ior(node.param("ext_ior"), AIR)?)
}
