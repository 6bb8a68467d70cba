//! pbrt's textures.

use glam::{DAffine2, DVec2};
use pathscope_events::{Rgb, luminance};
use pathscope_render::{Pattern, Texture};

use super::Reader;
use super::color::Quantity;
use super::document::{Entity, NameUse, Namespace};
use crate::diagnostic::Result;
use crate::limits::check_texture;
use crate::node::{Node, Param, Value};

const TEXTURES: &str = "imagemap constant scale mix checkerboard bilerp directionmix dots fbm \
    marble ptex uv windy wrinkled";

/// Moves v = 0 from the top to the bottom, or back.
pub(super) const FLIP_V: DAffine2 = DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, DVec2::Y);

impl<'a> Reader<'a> {
    pub(super) fn texture(
        &mut self,
        entity: &'a Entity,
        name: &'static str,
        default: impl Into<Texture>,
    ) -> Result<Texture> {
        Ok(self.input(entity, name, Namespace::ColorTexture)?.unwrap_or_else(|| default.into()))
    }

    /// A reflectance, which version 4 holds to 1.
    pub(super) fn albedo(
        &mut self,
        entity: &'a Entity,
        name: &'static str,
        default: f64,
    ) -> Result<Texture> {
        let texture = self.texture(entity, name, default)?;
        if self.document.is_v3 {
            return Ok(texture);
        }
        let is_refused = |param: &&Param| {
            param.get::<&[f64]>().is_ok_and(|it| it.iter().any(|part| *part > 1.0))
        };
        if let Some(param) = entity.peek(name).filter(is_refused) {
            self.importer.repaired(
                &param.at,
                format!("{name:?} is above 1, which pbrt-v4 refuses; it is taken as 1"),
            );
        }
        Ok(texture.clamped())
    }

    pub(super) fn number_texture(
        &mut self,
        entity: &'a Entity,
        name: &'static str,
        default: impl Into<Texture>,
    ) -> Result<Texture> {
        Ok(self.input(entity, name, Namespace::NumberTexture)?.unwrap_or_else(|| default.into()))
    }

    /// For a parameter that varies in pbrt, but cannot here.
    pub(super) fn mean(&mut self, node: &Node, name: &str, texture: &Texture) -> Rgb {
        if texture.constant().is_none() {
            let message = format!("a texture for {name:?} of {node} is replaced by its mean");
            self.importer.unsupported(&node.at, message);
        }
        texture.mean()
    }

    fn input(
        &mut self,
        entity: &'a Entity,
        name: &'static str,
        namespace: Namespace,
    ) -> Result<Option<Texture>> {
        let Some(param) = entity.param(name) else { return Ok(None) };
        let Value::Reference(name) = &param.value else {
            let color = self.color_of(entity, param, Quantity::Factor)?;
            // Heights and their scales may be negative, but colours may not.
            if namespace == Namespace::ColorTexture && color.min_element() < 0.0 {
                return Err(param.must_be("0 or more"));
            }
            return Ok(Some(color.into()));
        };
        let mention =
            NameUse { name: name.as_str().into(), at: param.at.clone(), order: entity.order };
        let Some(definition) = self.look_up(namespace, &mention, "the default is used")? else {
            return Ok(None);
        };
        if let Some(texture) = self.cache.textures.get(&definition.order) {
            return Ok(Some(texture.clone()));
        }
        let texture =
            self.read_node(definition, |reader, it| reader.make_texture(it, namespace))?;
        check_texture(&texture, definition)?;
        self.cache.textures.insert(definition.order, texture.clone());
        Ok(Some(texture))
    }

    fn make_texture(&mut self, entity: &'a Entity, namespace: Namespace) -> Result<Texture> {
        let mut part = |name, default: f64| {
            self.input(entity, name, namespace).map(|input| input.unwrap_or(default.into()))
        };
        let (parts, instead) = match &*entity.kind {
            "constant" => return part("value", 1.0),
            "imagemap" => return self.image_map(entity, namespace),
            "scale" => {
                let product = part("tex", 1.0)?.times(part("tex1", 1.0)?).times(part("tex2", 1.0)?);
                return Ok(product.times(self.number_texture(entity, "scale", 1.0)?));
            }
            "mix" => {
                let (first, second) = (part("tex1", 0.0)?, part("tex2", 1.0)?);
                return Ok(mix(first, second, self.number_texture(entity, "amount", 0.5)?));
            }
            "checkerboard" if entity.or("dimension", 2u32)? == 2 => {
                entity.ignore(&["aamode"]);
                let squares = [part("tex1", 1.0)?, part("tex2", 0.0)?];
                return Ok(Pattern::Checker(squares, self.mapping(entity)?).into());
            }
            "checkerboard" => (
                [part("tex1", 1.0)?, part("tex2", 0.0)?],
                "in 3D its two textures are mixed evenly",
            ),
            "directionmix" => {
                ([part("tex1", 0.0)?, part("tex2", 1.0)?], "its two textures are mixed evenly")
            }
            "dots" => {
                ([part("inside", 1.0)?, part("outside", 0.0)?], "its two textures are mixed evenly")
            }
            "bilerp" => {
                let left = mix(part("v00", 0.0)?, part("v01", 1.0)?, 0.5.into());
                ([left, mix(part("v10", 0.0)?, part("v11", 1.0)?, 0.5.into())], "its mean is used")
            }
            "fbm" | "windy" => ([0.0, 0.0].map(Texture::from), "its mean, which is 0, is used"),
            _ => ([0.5, 0.5].map(Texture::from), "grey is used"),
        };
        self.importer.substitute(entity, TEXTURES, instead)?;
        let [first, second] = parts;
        Ok(mix(first, second, 0.5.into()))
    }

    /// From our UVs to pbrt's texture coordinates, whose t runs upwards.
    pub(super) fn mapping(&mut self, node: &Node) -> Result<DAffine2> {
        let mappings = ["uv", "spherical", "cylindrical", "planar"].map(|name| (name, name));
        if let Some(mapping) = node.choice("mapping", &mappings)?.filter(|it| *it != "uv") {
            node.ignore(&["v1", "v2"]);
            self.importer
                .unsupported(&node.at, format!("the {mapping} mapping is replaced by UVs"));
        }
        let scale = DVec2::new(node.or("uscale", 1.0)?, node.or("vscale", 1.0)?);
        let offset = DVec2::new(node.or("udelta", 0.0)?, node.or("vdelta", 0.0)?);
        Ok(DAffine2::from_translation(offset) * DAffine2::from_scale(scale) * FLIP_V)
    }
}

/// The first texture where `share` is 0, and the second where it is 1.
pub(super) fn mix(first: Texture, second: Texture, share: Texture) -> Texture {
    match [&first, &second, &share].map(Texture::constant) {
        [Some(first), Some(second), Some(share)] => first.lerp(second, luminance(share)).into(),
        _ => Pattern::Mix([first, second, share]).into(),
    }
}
