//! Mitsuba's textures and spectra.

use std::sync::Arc;

use glam::{DAffine2, DAffine3, DVec2};
use pathscope_events::Rgb;
use pathscope_render::{Bitmap, Channel, Pattern, Texture, Wrap};

use super::{Reader, xml};
use crate::diagnostic::Result;

use crate::images::{Encoding, Meaning};
use crate::limits::check_texture;
use crate::node::{Color, Node, Param};
use crate::spectrum::{self, Spectrum};

const TEXTURES: &str = "bitmap checkerboard mesh_attribute volume uniform srgb rgb rawconstant regular irregular spectrum \
    d65 blackbody scale gridtexture wireframe vertexcolors curvature";

/// What a texture stands for, which decides how a spectrum becomes a colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Quantity {
    Reflectance,
    Light,
    /// Such as an index of refraction or an extinction.
    Coefficient,
    /// A single number, such as a roughness or an opacity.
    Number,
    /// A number that may be negative.
    Height,
}

impl Quantity {
    fn is_number(self) -> bool {
        matches!(self, Self::Number | Self::Height)
    }

    /// Mitsuba reads a constant colour as a number by its mean, but an image by its luminance.
    fn constant(self, color: Rgb) -> Texture {
        let is_grey = color == Rgb::splat(color.x);
        if self.is_number() && !is_grey { (color.element_sum() / 3.0).into() } else { color.into() }
    }
}

pub(super) fn encoding(node: &Node) -> Result<Encoding> {
    // Mitsuba 0.6 writes -1 for sRGB. Any other gamma is left unread, and so reported.
    let gamma = node.peek("gamma").filter(|it| matches!(it.get::<f64>(), Ok(1.0 | -1.0)));
    gamma.inspect(|gamma| gamma.mark_used());
    let is_linear = node.or("raw", false)? || gamma.is_some_and(|it| it.get() == Ok(1.0));
    Ok(if is_linear { Encoding::Linear } else { Encoding::Srgb })
}

impl<'a> Reader<'a> {
    /// A reflectance.
    pub(super) fn texture(
        &mut self,
        node: &'a Node,
        name: &'static str,
        default: f64,
    ) -> Result<Texture> {
        node.param(name)
            .map_or(Ok(default.into()), |param| self.texture_of(param, Quantity::Reflectance))
    }

    pub(super) fn number(
        &mut self,
        node: &'a Node,
        name: &'static str,
        default: f64,
    ) -> Result<Texture> {
        node.param(name)
            .map_or(Ok(default.into()), |param| self.texture_of(param, Quantity::Number))
    }

    /// A colour that cannot vary over a surface.
    pub(super) fn color(
        &mut self,
        node: &'a Node,
        name: &'static str,
        default: f64,
        quantity: Quantity,
    ) -> Result<Rgb> {
        let Some(param) = node.param(name) else { return Ok(Rgb::splat(default)) };
        let texture = self.texture_of(param, quantity)?;
        if texture.constant().is_none() {
            self.importer.unsupported(
                &param.at,
                format!("a texture for {name:?} of {node} is replaced by its mean"),
            );
        }
        Ok(texture.mean())
    }

    pub(super) fn texture_of(&mut self, param: &'a Param, quantity: Quantity) -> Result<Texture> {
        match self.node_of(param)? {
            Some(node) if node.role == "texture" => self.texture_node(node, quantity),
            _ => param.get().map(|Color(color)| quantity.constant(color)),
        }
    }

    pub(super) fn texture_node(&mut self, node: &'a Node, quantity: Quantity) -> Result<Texture> {
        if let Some(texture) = self.textures.get(&(node, quantity)) {
            return Ok(texture.clone());
        }
        let texture = self.read_node(node, |reader, node| reader.make_texture(node, quantity))?;
        let texture = texture.constant().map_or(texture, |color| quantity.constant(color));
        check_texture(&texture, node)?;
        self.textures.insert((node, quantity), texture.clone());
        Ok(texture)
    }

    fn make_texture(&mut self, node: &'a Node, quantity: Quantity) -> Result<Texture> {
        // The parts of a texture do not know that they are light.
        let inner = if quantity.is_number() { quantity } else { Quantity::Reflectance };
        let mut part = |name, default: f64| {
            node.param(name).map_or(Ok(default.into()), |p| self.texture_of(p, inner))
        };
        Ok(match &*node.kind {
            "checkerboard" => {
                let transform = DAffine2::from_scale(DVec2::splat(2.0)) * to_uv(node)?;
                let mut squares = [part("color0", 0.4)?, part("color1", 0.2)?];
                // Mitsuba 3.9.1 swaps the squares of a checkerboard that it reads as a number.
                if quantity.is_number() {
                    squares.reverse();
                }
                Pattern::Checker(squares, transform).into()
            }
            "scale" => {
                let scale = part("scale", 1.0)?;
                self.children(node, "texture")?
                    .first()
                    .map_or(Ok(1.0.into()), |t| self.texture_node(t, quantity))?
                    .times(scale)
            }
            "d65" => part("color", 1.0)?.times(node.not_negative("scale", 1.0)?),
            "bitmap" => self.bitmap(node, quantity)?.into(),
            "mesh_attribute" | "vertexcolors"
                if node.or("name", "vertex_color")? == "vertex_color" =>
            {
                self.quirks.reads_vertex_colors = true;
                Texture::from(Pattern::VertexColor(Channel::Color))
                    .times(node.not_negative("scale", 1.0)?)
            }
            "srgb" | "rgb" | "rawconstant" => {
                node.ignore(&["unbounded"]);
                node.param("color")
                    .map_or_else(|| node.required("value"), Ok)?
                    .get::<Color>()?
                    .0
                    .into()
            }
            // An even spectrum of light is not the white of sRGB.
            xml::FLAT_SPECTRUM if quantity == Quantity::Light => {
                if self.document.is_old {
                    let message = "a light's even spectrum is slightly pink, as in Mitsuba 3; in 0.6 it was white";
                    self.importer.note(&node.at, message);
                }
                (node.color("value", 1.0)? * spectrum::radiance(|_| 1.0)).into()
            }
            xml::FLAT_SPECTRUM | "uniform" => node.color("value", 1.0)?.into(),
            "blackbody" => {
                let kelvin = node.positive("temperature", 6500.0)?;
                (spectrum::radiance(spectrum::blackbody(kelvin))
                    * node.not_negative("scale", 1.0)?)
                .into()
            }
            "spectrum" | "regular" | "irregular" => {
                let samples = self.spectrum(node)?;
                samples.check_extent(&node.at)?;
                match quantity {
                    Quantity::Light => spectrum::radiance(|nm| samples.at(nm)).into(),
                    Quantity::Coefficient => spectrum::reflectance(|nm| samples.at(nm)).into(),
                    _ => spectrum::reflectance(|nm| samples.at(nm)).min(Rgb::ONE).into(),
                }
            }
            _ => self.importer.substitute(node, TEXTURES, "grey is used").map(|()| 0.5.into())?,
        })
    }

    fn bitmap(&mut self, node: &'a Node, quantity: Quantity) -> Result<Bitmap> {
        let path = self.file(node)?;
        let file = self.importer.image_file(&path, encoding(node)?)?;
        let is_signed = quantity == Quantity::Height && file.color_space.is_none();
        let meaning = if is_signed { Meaning::Height } else { Meaning::Color };
        let mut bitmap = Bitmap::new(self.importer.texels(&file, meaning));
        if node.get("format")? == Some("uint8") && file.depth > 1 {
            self.importer
                .unsupported(&node.at, "the texels keep their precision, whatever \"format\" says");
        }
        let filters =
            [("bilinear", false), ("nearest", true), ("trilinear", false), ("ewa", false)];
        let wraps = [("repeat", Wrap::Repeat), ("mirror", Wrap::Mirror), ("clamp", Wrap::Clamp)];
        let channels = [
            ("r", Channel::Red),
            ("g", Channel::Green),
            ("b", Channel::Blue),
            ("a", Channel::Alpha),
        ];
        let wrap = node.choice("wrap_mode", &wraps)?.unwrap_or(Wrap::Repeat);
        bitmap.wrap = [
            node.choice("wrap_mode_u", &wraps)?.unwrap_or(wrap),
            node.choice("wrap_mode_v", &wraps)?.unwrap_or(wrap),
        ];
        bitmap.nearest = node.choice("filter_type", &filters)?.unwrap_or(false);
        bitmap.channel = node.choice("channel", &channels)?.unwrap_or(Channel::Color);
        bitmap.transform = to_uv(node)?;
        node.ignore(&["accel", "cache", "max_anisotropy"]);
        Ok(bitmap)
    }

    fn spectrum(&mut self, node: &'a Node) -> Result<Arc<Spectrum>> {
        let list = |name| {
            let param = node.required(name)?;
            param
                .get::<&[f64]>()
                .map(<[f64]>::to_vec)
                .or_else(|_| xml::split_numbers(param.get()?, &param.at))
        };
        let wavelengths = match &*node.kind {
            "irregular" => list("wavelengths")?,
            "regular" => {
                let (first, last): (f64, f64) = (
                    node.required("wavelength_min")?.get()?,
                    node.required("wavelength_max")?.get()?,
                );
                let count = list("values")?.len();
                (0..count)
                    .map(|index| first + (last - first) * index as f64 / (count as f64 - 1.0))
                    .collect()
            }
            _ if node.param("filename").is_none() => {
                return Spectrum::new(&list("value")?, &node.at).map(Arc::new);
            }
            _ => {
                let path = self.file(node)?;
                return self.importer.assets.spectrum(&path);
            }
        };
        if wavelengths.len() != list("values")?.len() {
            return Err(node.at.error(format!("{node} needs as many values as wavelengths")));
        }
        let pairs: Vec<f64> =
            wavelengths.into_iter().zip(list("values")?).flat_map(<[f64; 2]>::from).collect();
        Spectrum::new(&pairs, &node.at).map(Arc::new)
    }
}

fn to_uv(node: &Node) -> Result<DAffine2> {
    let DAffine3 { matrix3, translation } = node.or("to_uv", DAffine3::IDENTITY)?;
    let transform = DAffine2::from_cols(
        matrix3.x_axis.truncate(),
        matrix3.y_axis.truncate(),
        translation.truncate(),
    );
    // The older files' way to say the same. Mitsuba 3 scales their offset too, unlike 0.6.
    let both = node.or("uvscale", 1.0)?;
    let scale = DVec2::new(node.or("uscale", both)?, node.or("vscale", both)?);
    let offset = DVec2::new(node.or("uoffset", 0.0)?, node.or("voffset", 0.0)?);
    Ok(transform * DAffine2::from_scale(scale) * DAffine2::from_translation(offset))
}
