//! Writes a film as PNG, JPEG or OpenEXR.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Result, bail};
use exr::prelude::{
    AnyChannel, AnyChannels, AttributeValue, Encoding, FlatSamples, LayerAttributes, Text,
    WritableImage,
};
use glam::{DVec3, Vec3};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use pathscope_render::{Film, Region};

use super::tone_map::ToneMap;
use crate::render::Finished;

/// The layer of an EXR file that keeps the picture as it was before it was clamped or denoised.
pub const RAW_LAYER: &str = "raw";

#[derive(Clone, Copy, PartialEq)]
pub enum ImageFormat {
    Png,
    Jpeg,
    Exr,
}

impl ImageFormat {
    pub fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "png" => Self::Png,
            "jpg" | "jpeg" => Self::Jpeg,
            "exr" => Self::Exr,
            _ => bail!("cannot write {}: its name must end in .png, .jpg or .exr", path.display()),
        })
    }

    /// Refuses a frame that the file's format cannot hold.
    pub fn check_size(path: &Path, region: Region) -> Result<()> {
        if Self::of(path)? == Self::Jpeg && region.width().max(region.height()) > u16::MAX.into() {
            bail!("cannot write {}: a JPEG has at most 65535 pixels a side", path.display());
        }
        Ok(())
    }
}

pub struct Picture<'a> {
    pub film: &'a Film,
    pub finished: &'a Finished,
    /// In stops. It and the tone map apply to the 8-bit formats alone.
    pub exposure: f64,
    pub tone_map: ToneMap,
    /// Further layers of an EXR file, by name.
    pub layers: Vec<(&'a str, Vec<[f32; 3]>)>,
    /// The names behind an object id layer, as a JSON list.
    pub object_names: Option<String>,
}

impl Picture<'_> {
    pub fn write(&self, out: &mut impl Write, format: ImageFormat) -> Result<()> {
        let (width, height) = (self.film.region().width(), self.film.region().height());
        let color = if self.finished.alpha.is_some() {
            ExtendedColorType::Rgba8
        } else {
            ExtendedColorType::Rgb8
        };
        match format {
            ImageFormat::Png => {
                PngEncoder::new(out).write_image(&self.srgb(), width, height, color)?
            }
            ImageFormat::Jpeg => JpegEncoder::new_with_quality(out, 95).write_image(
                &self.srgb(),
                width,
                height,
                color,
            )?,
            ImageFormat::Exr => out.write_all(&self.exr((width as usize, height as usize))?)?,
        }
        Ok(())
    }

    /// The linear pixels of the picture itself.
    pub fn pixels(&self) -> Vec<[f32; 3]> {
        let raw = || self.film.pixels().map(|pixel| pixel.as_vec3().to_array()).collect();
        self.finished.pixels.clone().unwrap_or_else(raw)
    }

    /// PNG's colours are not premultiplied.
    fn srgb(&self) -> Vec<u8> {
        let (gain, Finished { pixels, alpha, .. }) = (self.exposure.exp2(), self.finished);
        let encode = |(index, raw): (usize, DVec3)| {
            let linear = pixels.as_ref().map_or(raw, |all| Vec3::from(all[index]).as_dvec3());
            let alpha = alpha.as_ref().map(|all| f64::from(all[index]));
            let color =
                self.tone_map.encode(linear * gain / alpha.filter(|it| *it > 0.0).unwrap_or(1.0));
            color.into_iter().chain(alpha.map(|it| (255.0 * it).round() as u8))
        };
        self.film.pixels().enumerate().flat_map(encode).collect()
    }

    fn exr(&self, size: (usize, usize)) -> Result<Vec<u8>> {
        let beauty = self.pixels();
        let alpha =
            self.finished.alpha.clone().map(|all| AnyChannel::new("A", FlatSamples::F32(all)));
        let layers = self.layers.iter().map(|(name, pixels)| (format!("{name}."), pixels));
        let channels =
            [(String::new(), &beauty)].into_iter().chain(layers).flat_map(|(prefix, pixels)| {
                let samples = move |index: usize| {
                    FlatSamples::F32(pixels.iter().map(|pixel| pixel[index]).collect())
                };
                [0, 1, 2].map(|index| {
                    AnyChannel::new(
                        format!("{prefix}{}", ["R", "G", "B"][index]).as_str(),
                        samples(index),
                    )
                })
            });
        // With more than one attribute of our own, their order and so the bytes would vary.
        let mut attributes = LayerAttributes::default();
        if let Some(names) = &self.object_names {
            let names = AttributeValue::Text(Text::from_slice_unchecked(names.as_bytes()));
            attributes.other.insert("pathscope.objects".into(), names);
        }
        let layer = exr::image::Layer::new(
            size,
            attributes,
            Encoding::SMALL_LOSSLESS,
            AnyChannels::sort(channels.chain(alpha).collect()),
        );
        let mut bytes = Cursor::new(Vec::new());
        exr::image::Image::from_layer(layer).write().to_buffered(&mut bytes)?;
        Ok(bytes.into_inner())
    }
}
