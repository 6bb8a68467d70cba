//! pbrt's image textures.

use std::path::Path;

use glam::{DAffine2, DVec2};

use pathscope_render::{Bitmap, Channel, Image, Texture, Wrap};

use super::Reader;
use super::derived_images::Change;
use super::document::{Entity, Namespace};
use super::texture::{FLIP_V, mix};
use crate::color_space::ColorSpace;
use crate::diagnostic::{Location, Result};
use crate::files;
use crate::images::{Encoding, ImageFile, Meaning};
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
    // Version 4 heeds the encoding only for a PNG.
    Ok(match &*files::extension(path) {
        "png" => stated,
        "exr" | "pfm" | "hdr" => linear,
        _ => srgb,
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
        let file = self.importer.image_file(&path, encoding)?;
        let meaning = match namespace {
            Namespace::NumberTexture => Meaning::Height,
            _ => self.color_meaning(&file, &path, Meaning::AdaptedColor),
        };
        let mut image = self.importer.texels(&file, meaning);
        if gamma != 1.0 {
            image = self.cache.images.changed(&image, Change::Power((gamma as f32).to_bits()));
        }
        // Version 3 decodes floats too if it is told to, and a number only after taking the luminance.
        let is_told = entity.peek("gamma").is_some_and(|it| it.get() == Ok(true));
        let is_encoded = if file.depth == 4 { is_told } else { encoding == Encoding::Srgb };
        if self.document.is_v3
            && is_encoded
            && namespace == Namespace::NumberTexture
            && !self.cache.images.is_grey(&image)
        {
            let stored = self.importer.image(&path, Encoding::Linear, meaning)?;
            image = self.cache.images.changed(&stored, Change::DecodeLuminance);
        } else if is_encoded && file.depth == 4 {
            image = self.cache.images.changed(&image, Change::DecodeSrgb);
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
                let number = self.number_from(bitmap, &file, encoding).times(frame).times(scale);
                if inverts { mix(1.0.into(), 0.0.into(), number.clamped()) } else { number }
            }
            _ if inverts => {
                let image = self
                    .cache
                    .images
                    .changed(&bitmap.image, Change::Invert((scale as f32).to_bits()));
                mix(1.0.into(), Bitmap { image, ..bitmap }.into(), frame)
            }
            _ => Texture::from(bitmap).times(frame).times(scale),
        })
    }

    /// Version 4 converts an image from the colour spaces that it knows, and version 3 from none.
    pub(super) fn color_meaning(
        &mut self,
        file: &ImageFile,
        path: &Path,
        converted: Meaning,
    ) -> Meaning {
        let is_known =
            |space: ColorSpace| ColorSpace::NAMES.iter().any(|(_, it)| it.is_near(space));
        match file.color_space {
            Some(space) if is_known(space) && !self.document.is_v3 => return converted,
            Some(_) => self.importer.note(
                &Location::file(path),
                "pbrt does not know this image's colour space, so it is taken as sRGB",
            ),
            None => {}
        }
        Meaning::Amount
    }

    /// Version 3 takes the luminance. Version 4 takes the alpha of an RGBA image if that is in use,
    /// else the channels' mean, and red alone if it does not interpolate.
    fn number_from(&mut self, bitmap: Bitmap, file: &ImageFile, encoding: Encoding) -> Texture {
        let channel = |channel| Texture::from(Bitmap { channel, ..bitmap.clone() });
        if self.document.is_v3 {
            mix(0.0.into(), 1.0.into(), bitmap.into())
        } else if bitmap.nearest {
            channel(Channel::Red)
        } else if file.is_rgba && bitmap.image.mean().w != 1.0 {
            if encoding == Encoding::Linear || file.depth == 4 {
                return channel(Channel::Alpha);
            }
            Bitmap { image: self.cache.images.srgb_alpha(&bitmap.image, file.depth), ..bitmap }
                .into()
        } else if self.cache.images.is_grey(&bitmap.image) {
            bitmap.into()
        } else {
            let red_and_green = mix(channel(Channel::Red), channel(Channel::Green), 0.5.into());
            mix(red_and_green, channel(Channel::Blue), (1.0 / 3.0).into())
        }
    }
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
