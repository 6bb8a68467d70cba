//! The images that pbrt's textures make of their files. Each is made once.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use pathscope_events::luminance;
use pathscope_render::{Image, srgb_to_linear};
use rustc_hash::FxHashMap;

use crate::images::{recolored, texels};

/// What has been made of each image. The importer keeps the sources, so their addresses last.
#[derive(Default)]
pub(super) struct DerivedImages {
    changed: FxHashMap<(*const Image, Change), Arc<Image>>,
    are_grey: FxHashMap<*const Image, bool>,
}

/// A change to each texel. Numbers are kept as their bits, so that it can be a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Change {
    Power(u32),
    /// One less the colour times this scale.
    Invert(u32),
    DecodeSrgb,
    /// To a grey: the luminance, decoded as sRGB.
    DecodeLuminance,
    /// To a grey: the alpha, decoded as sRGB.
    DecodeAlpha,
}

impl DerivedImages {
    pub fn changed(&mut self, image: &Arc<Image>, change: Change) -> Arc<Image> {
        let make = || recolored(image, |texel| change.apply(texel));
        Arc::clone(self.changed.entry((Arc::as_ptr(image), change)).or_insert_with(make))
    }

    pub fn is_grey(&mut self, image: &Arc<Image>) -> bool {
        let look = || texels(image).all(|texel| texel.x == texel.y && texel.y == texel.z);
        *self.are_grey.entry(Arc::as_ptr(image)).or_insert_with(look)
    }

    /// The alpha of an image whose colours are sRGB-encoded, decoded as they are.
    pub fn srgb_alpha(&mut self, image: &Arc<Image>, depth: u8) -> Arc<Image> {
        if depth > 1 {
            return self.changed(image, Change::DecodeAlpha);
        }
        let make = || {
            let bytes = texels(image).flat_map(|texel| [(255.0 * texel.w).round() as u8; 3]);
            let image = Image::from_bytes(image.width(), bytes.collect(), false, true);
            Arc::new(image.expect("the size is that of an image"))
        };
        Arc::clone(
            self.changed.entry((Arc::as_ptr(image), Change::DecodeAlpha)).or_insert_with(make),
        )
    }
}

impl Change {
    fn apply(self, texel: Vec4) -> Vec4 {
        let (color, decode) = (texel.truncate(), |value: f32| srgb_to_linear(value.into()) as f32);
        match self {
            Self::Power(power) => {
                texel.map(|value| libm::powf(value.max(0.0), f32::from_bits(power)))
            }
            Self::Invert(scale) => {
                (1.0 - color * f32::from_bits(scale)).max(Vec3::ZERO).extend(texel.w)
            }
            Self::DecodeSrgb => color.map(decode).extend(texel.w),
            Self::DecodeLuminance => {
                Vec3::splat(decode(luminance(color.as_dvec3()) as f32)).extend(1.0)
            }
            Self::DecodeAlpha => Vec3::splat(decode(texel.w)).extend(1.0),
        }
    }
}
