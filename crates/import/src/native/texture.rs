//! Numbers, colours and `[textures]`.

use glam::{DAffine2, DVec2};
use pathscope_render::{Bitmap, Channel, Pattern, Texture, Wrap};

use super::Reader;
use crate::diagnostic::Result;
use crate::images::{Encoding, Meaning};
use crate::limits::check_texture;
use crate::node::{Color, Node, Param, Value};
use crate::transform;

#[derive(Clone)]
enum Type {
    Image,
    Checker,
    VertexColor,
    Multiply,
    Mix,
    Threshold,
}

impl<'a> Reader<'a> {
    /// A colour. Its images are sRGB unless they say otherwise.
    pub(super) fn color(
        &mut self,
        node: &'a Node,
        name: &'static str,
        default: f64,
    ) -> Result<Texture> {
        Ok(self.texture(node, name, Meaning::Color)?.unwrap_or(default.into()))
    }

    /// A number. Its images are linear unless they say otherwise.
    pub(super) fn number(
        &mut self,
        node: &'a Node,
        name: &'static str,
        default: f64,
    ) -> Result<Texture> {
        Ok(self.texture(node, name, Meaning::Amount)?.unwrap_or(default.into()))
    }

    pub(super) fn texture(
        &mut self,
        node: &'a Node,
        name: &'static str,
        meaning: Meaning,
    ) -> Result<Option<Texture>> {
        node.param(name).map(|param| self.texture_of(param, meaning)).transpose()
    }

    pub(super) fn texture_of(&mut self, param: &'a Param, meaning: Meaning) -> Result<Texture> {
        match param.value {
            Value::Text(_) | Value::Node(_) => {
                self.texture_table(self.table(param, "textures")?, meaning)
            }
            _ => param.get().map(|Color(color)| color.into()),
        }
    }

    pub(super) fn texture_table(&mut self, node: &'a Node, meaning: Meaning) -> Result<Texture> {
        if let Some(texture) = self.textures.get(&(node, meaning)) {
            return Ok(texture.clone());
        }
        let texture =
            self.read_node(node, |reader, node| reader.pattern(node, meaning).map(Texture::from))?;
        check_texture(&texture, node)?;
        self.textures.insert((node, meaning), texture.clone());
        Ok(texture)
    }

    fn pattern(&mut self, node: &'a Node, meaning: Meaning) -> Result<Pattern> {
        let types = [
            ("image", Type::Image),
            ("checker", Type::Checker),
            ("vertex-color", Type::VertexColor),
            ("multiply", Type::Multiply),
            ("mix", Type::Mix),
            ("threshold", Type::Threshold),
        ];
        let mut part = |name, default: f64| {
            self.texture(node, name, meaning).map(|part| part.unwrap_or(default.into()))
        };
        Ok(match node.required("type")?.choice(&types)? {
            Type::Checker => {
                Pattern::Checker([part("first", 0.8)?, part("second", 0.2)?], uv_transform(node)?)
            }
            Type::Multiply => Pattern::Product([part("first", 1.0)?, part("second", 1.0)?]),
            Type::Mix => Pattern::Mix([
                part("first", 0.0)?,
                part("second", 1.0)?,
                self.number(node, "share", 0.5)?,
            ]),
            Type::Threshold => Pattern::Threshold(part("texture", 1.0)?, node.or("at", 0.5)?),
            Type::VertexColor => Pattern::VertexColor(channel(node)?),
            Type::Image => Pattern::Bitmap(self.bitmap(node, meaning)?),
        })
    }

    fn bitmap(&mut self, node: &'a Node, meaning: Meaning) -> Result<Bitmap> {
        let encoding = node
            .choice("encoding", &[("srgb", Encoding::Srgb), ("linear", Encoding::Linear)])?
            .unwrap_or(if meaning == Meaning::Color { Encoding::Srgb } else { Encoding::Linear });
        let wrap = node.choice(
            "wrap",
            &[("repeat", Wrap::Repeat), ("mirror", Wrap::Mirror), ("clamp", Wrap::Clamp)],
        )?;
        let filters = [
            ("bilinear", (false, false)),
            ("bilinear-srgb", (false, true)),
            ("nearest", (true, false)),
        ];
        let (nearest, blends_encoded) = node.choice("filter", &filters)?.unwrap_or_default();
        Ok(Bitmap {
            image: self.image(node, encoding, meaning)?,
            transform: uv_transform(node)?,
            wrap: [wrap.unwrap_or(Wrap::Repeat); 2],
            nearest,
            blends_encoded,
            channel: channel(node)?,
            second_uvs: false,
        })
    }
}

fn channel(node: &Node) -> Result<Channel> {
    let channels = [
        ("rgb", Channel::Color),
        ("r", Channel::Red),
        ("g", Channel::Green),
        ("b", Channel::Blue),
        ("a", Channel::Alpha),
    ];
    Ok(node.choice("channel", &channels)?.unwrap_or(Channel::Color))
}

/// `repeat` acts on the UVs first, then `rotate`, `offset` and `matrix`.
fn uv_transform(node: &Node) -> Result<DAffine2> {
    let (sin, cos) = transform::sin_cos(node.or("rotate", 0.0)?);
    let turn = DVec2::new(cos, sin);
    let repeat = node.or("repeat", DVec2::ONE)?;
    let offset = node.or("offset", DVec2::ZERO)?;
    let transform = DAffine2::from_cols(turn * repeat.x, turn.perp() * repeat.y, offset);
    node.param("matrix").map_or(Ok(transform), |param| match param.get::<&[f64]>() {
        Ok(&[a, b, c, d, e, f]) => Ok(DAffine2::from_cols_array(&[a, d, b, e, c, f]) * transform),
        _ => Err(param.must_be("two rows of three numbers")),
    })
}
