//! pbrt's image textures.

use std::path::Path;
use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec3};
use pathscope_render::{Bitmap, Channel, Image, Texture, Wrap};

use super::Reader;
use super::document::{Entity, Namespace};
use super::texture::{FLIP_V, mix};
use crate::diagnostic::Result;
use crate::files;
use crate::images::Encoding;
use crate::node::{Node, Value, parse_number};

/// How to read an image, and the power to raise its values to after that.
pub(super) fn encoding(node: &Node, path: &Path) -> Result<(Encoding, f64)> {
    let (srgb, linear) = ((Encoding::Srgb, 1.0), (Encoding::Linear, 1.0));
    let Some(param) = node.param("encoding").or(node.param("gamma")) else { return Ok(srgb) };
    let stated = match &param.value {
        // Version 3 heeds its flag whatever the file's type.
        Value::Flag(is_srgb) => return Ok(if *is_srgb { srgb } else { linear }),
        Value::Text(text) => match text.strip_prefix("gamma ") {
            Some(power) => (Encoding::Linear, parse_number(power.trim(), &param.at)?),
            None => param.choice(&[("sRGB", srgb), ("linear", linear)])?,
        },
        _ => (Encoding::Linear, param.get()?),
    };
    if stated.1 <= 0.0 {
        return Err(param.must_be("a gamma above 0"));
    }
    Ok(match &*files::extension(path) {
        "jpg" | "jpeg" | "tga" => srgb,
        "exr" | "pfm" | "hdr" => linear,
        _ => stated,
    })
}

impl<'a> Reader<'a> {
    pub(super) fn image_map(
        &mut self,
        entity: &'a Entity,
        namespace: Namespace,
    ) -> Result<Texture> {
        let path = self.file(entity.required("filename")?)?;
        let (encoding, gamma) = encoding(entity, &path)?;
        let mut image = self.importer.image(&path, encoding)?;
        if gamma != 1.0 {
            image = recolored(&image, |color| color.map(|value| libm::powf(value, gamma as f32)));
        }
        let wraps = [
            ("repeat", Some(Wrap::Repeat)),
            ("clamp", Some(Wrap::Clamp)),
            ("octahedralsphere", Some(Wrap::Clamp)),
            ("black", None),
        ];
        let wrap = entity.choice("wrap", &wraps)?.unwrap_or(Some(Wrap::Repeat));
        entity.ignore(&["maxanisotropy", "trilinear"]);
        let bitmap = Bitmap {
            transform: FLIP_V * self.mapping(entity)?,
            wrap: [wrap.unwrap_or(Wrap::Clamp); 2],
            nearest: entity.or("filter", "bilinear")? == "point",
            ..Bitmap::new(image)
        };
        let (scale, inverts) = (entity.or("scale", 1.0)?, entity.or("invert", false)?);
        let frame = if wrap.is_some() { 1.0.into() } else { unit_square(bitmap.transform) };
        Ok(match namespace {
            Namespace::NumberTexture => {
                let number = self.number_from(bitmap).times(frame).times(scale);
                if inverts { mix(1.0.into(), 0.0.into(), number) } else { number }
            }
            _ if inverts => {
                let invert = |color: Vec3| (1.0 - color * scale as f32).max(Vec3::ZERO);
                let image = recolored(&bitmap.image, invert);
                mix(1.0.into(), Bitmap { image, ..bitmap }.into(), frame)
            }
            _ => Texture::from(bitmap).times(frame).times(scale),
        })
    }

    /// Version 3 takes the luminance. Version 4 takes alpha if it is in use, else the channels' mean.
    fn number_from(&self, bitmap: Bitmap) -> Texture {
        let mean = bitmap.image.mean();
        let channel = |channel| Texture::from(Bitmap { channel, ..bitmap.clone() });
        if self.document.is_v3 {
            mix(0.0.into(), 1.0.into(), bitmap.into())
        } else if mean.w < 1.0 {
            channel(Channel::Alpha)
        } else if is_grey(&bitmap.image) {
            bitmap.into()
        } else {
            let red_and_green = mix(channel(Channel::Red), channel(Channel::Green), 0.5.into());
            mix(red_and_green, channel(Channel::Blue), (1.0 / 3.0).into())
        }
    }
}

fn texels(image: &Image) -> impl Iterator<Item = glam::Vec4> {
    (0..image.height()).flat_map(move |y| (0..image.width()).map(move |x| image.texel(x, y)))
}

fn is_grey(image: &Image) -> bool {
    texels(image).all(|texel| texel.x == texel.y && texel.y == texel.z)
}

fn recolored(image: &Image, change: impl Fn(Vec3) -> Vec3) -> Arc<Image> {
    let changed = texels(image).map(|texel| change(texel.truncate()).extend(texel.w).into());
    Arc::new(
        Image::from_floats(image.width(), changed.collect()).expect("the size is that of an image"),
    )
}

/// White on the image that `transform` lays out, and black around it.
fn unit_square(transform: DAffine2) -> Texture {
    let texels = (0..9).flat_map(|index| [if index == 4 { 255 } else { 0 }; 4]).collect();
    let image = Image::from_bytes(3, texels, true, false).expect("nine texels fill three rows");
    let to_middle =
        DAffine2::from_scale(DVec2::splat(1.0 / 3.0)) * DAffine2::from_translation(DVec2::ONE);
    let transform = to_middle * transform;
    Bitmap { transform, wrap: [Wrap::Clamp; 2], nearest: true, ..Bitmap::new(image.into()) }.into()
}
