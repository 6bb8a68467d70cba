//! Turns a stored image into linear texels that are safe to render with.

use std::cell::Cell;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::{DMat3, Vec3, Vec4};
use pathscope_events::{Rgb, luminance};
use pathscope_render::{Image, srgb_to_linear};

use super::decode::decode;
use super::stored::{Choice, LARGEST_HALF};
use crate::color_space::ColorSpace;
use crate::diagnostic::{Location, Warning, WarningKind, WithWarnings};
use crate::files;

/// How far below 0 the rounding of such floats can take a converted channel, as a share of the largest.
const HALF_ROUNDING: f64 = 2e-3;

/// What the integers of an image mean. Floating-point images are always linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Encoding {
    Srgb,
    Linear,
}

/// What the texels of an image stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    /// Colours in the space that the file names.
    Color,
    /// The same, with that space's white taken for ours.
    AdaptedColor,
    /// Light in that space. What sRGB cannot hold is not clipped, and so has a negative channel.
    Radiance,
    /// Numbers of 0 or more, which no colour space applies to.
    Amount,
    /// Numbers that may be negative.
    Height,
}

/// An image that has been decoded once, for all its uses.
pub(crate) struct ImageFile {
    /// Whether it is a PNG or an EXR with red, green, blue and alpha channels.
    pub is_rgba: bool,
    /// The bytes of one channel of a texel. Floats have four.
    pub depth: u8,
    /// The space of its values, if the file can hold colours outside sRGB.
    pub color_space: Option<ColorSpace>,
    /// For what the header says and was not applied, such as an ICC profile.
    pub unread_tags: Vec<Warning>,
    at: Location,
    /// Finite, but perhaps negative.
    stored: Arc<Image>,
    /// The texels for each [`Meaning`].
    meant: [OnceLock<(Arc<Image>, Option<Warning>)>; 4],
}

impl ImageFile {
    pub fn read(path: &Path, encoding: Encoding) -> WithWarnings<Arc<Self>> {
        Self::decode(&files::read(path)?, encoding, &Location::file(path))
    }

    pub fn decode(bytes: &[u8], encoding: Encoding, at: &Location) -> WithWarnings<Arc<Self>> {
        let file = decode(bytes, Choice::Likeliest, at)?;
        let unsupported = |message| at.warning(WarningKind::Unsupported, message);
        let mut warnings: Vec<_> = file.losses.into_iter().map(unsupported).collect();
        let (width, color) = (file.pixels.width() as usize, file.pixels.color());
        let (depth, is_srgb) =
            (color.bytes_per_pixel() / color.channel_count(), encoding == Encoding::Srgb);
        let stored = match (depth, color.has_alpha()) {
            (1, true) => {
                Image::from_bytes(width, file.pixels.into_rgba8().into_raw(), true, is_srgb)
            }
            (1, false) => {
                Image::from_bytes(width, file.pixels.into_rgb8().into_raw(), false, is_srgb)
            }
            _ => {
                let mut texels = file.pixels.into_rgba32f().into_raw().as_chunks().0.to_vec();
                if is_srgb && depth == 2 {
                    decode_wide_srgb(&mut texels);
                }
                warnings.extend(make_finite(&mut texels, width, at));
                Image::from_floats(width, texels)
                    .map(|it| it.decoded_from_srgb(is_srgb && depth == 2))
            }
        };
        let tag = |tag| unsupported(format!("the image's {tag} is ignored"));
        let image = Self {
            is_rgba: file.is_rgba,
            depth,
            color_space: file.color_space,
            unread_tags: file.unread_tags.iter().map(tag).collect(),
            at: at.clone(),
            stored: Arc::new(stored.ok_or_else(|| at.error("the image has no texels"))?),
            meant: Default::default(),
        };
        Ok((Arc::new(image), warnings))
    }

    /// The texels, and a warning if some had to be changed.
    pub fn texels(&self, meaning: Meaning) -> (Arc<Image>, Option<Warning>) {
        let (meaning, to_srgb) = match (meaning, self.color_space) {
            (Meaning::Color | Meaning::Radiance, Some(space)) => (meaning, Some(space.to_srgb())),
            (Meaning::AdaptedColor, Some(space)) => (meaning, Some(space.to_adapted_srgb())),
            (Meaning::Height, _) => return (Arc::clone(&self.stored), None),
            _ => (Meaning::Amount, None),
        };
        let make = || to_srgb.map_or_else(|| self.clipped(), |it| self.converted(it, meaning));
        self.meant[meaning as usize].get_or_init(make).clone()
    }

    fn clipped(&self) -> (Arc<Image>, Option<Warning>) {
        let values = texels(&self.stored).flat_map(|texel| texel.to_array());
        let negatives = || describe(values, self.stored.width(), |value| value < 0.0);
        let Some(found) = (self.depth == 4).then(negatives).flatten() else {
            return (Arc::clone(&self.stored), None);
        };
        let warning = self.at.warning(WarningKind::Repaired, format!("{found} are taken as 0"));
        (recolored(&self.stored, |texel| texel.max(Vec4::ZERO)), Some(warning))
    }

    fn converted(&self, to_srgb: DMat3, meaning: Meaning) -> (Arc<Image>, Option<Warning>) {
        let (outside, keeps_all) = (Cell::new(0), meaning == Meaning::Radiance);
        let image = recolored(&self.stored, |texel| {
            let color = to_srgb * texel.truncate().as_dvec3();
            let is_outside = color.min_element() < -HALF_ROUNDING * color.max_element();
            outside.set(outside.get() + usize::from(is_outside));
            let is_kept = keeps_all && is_outside && luminance(color) > 0.0;
            let color = if is_kept { color } else { color.max(Rgb::ZERO) };
            color.as_vec3().clamp(Vec3::MIN, Vec3::MAX).extend(texel.w.max(0.0))
        });
        let (kind, fate) = match keeps_all {
            true => (WarningKind::Note, "give negative light in a channel, which `check` reports"),
            false => (WarningKind::Unsupported, "are clipped to it"),
        };
        let message = format!("{} texels have colours outside sRGB, and {fate}", outside.get());
        (image, (outside.get() > 0).then(|| self.at.warning(kind, message)))
    }
}

pub(crate) fn recolored(image: &Image, change: impl Fn(Vec4) -> Vec4) -> Arc<Image> {
    let changed = texels(image).map(|texel| change(texel).into()).collect();
    Arc::new(Image::from_floats(image.width(), changed).expect("the size is that of an image"))
}

pub(crate) fn texels(image: &Image) -> impl Iterator<Item = Vec4> {
    (0..image.height()).flat_map(move |y| (0..image.width()).map(move |x| image.texel(x, y)))
}

fn decode_wide_srgb(texels: &mut [[f32; 4]]) {
    let table: Vec<_> =
        (0..=u16::MAX).map(|n| srgb_to_linear(f64::from(n) / 65535.0) as f32).collect();
    for value in texels.iter_mut().flat_map(|texel| &mut texel[..3]) {
        *value = table[(*value * 65535.0 + 0.5) as usize];
    }
}

/// An infinite value stays the brightest of the image. The others that are not finite become 0.
fn make_finite(texels: &mut [[f32; 4]], width: usize, at: &Location) -> Vec<Warning> {
    let values = texels.as_flattened_mut();
    if values.iter().all(|value| value.is_finite()) {
        return Vec::new();
    }
    let brightest = values.iter().copied().filter(|it| it.is_finite()).fold(LARGEST_HALF, f32::max);
    let mut replace = |is_bad: fn(f32) -> bool, by: f32| {
        let found = describe(values.iter().copied(), width, is_bad)?;
        values.iter_mut().filter(|value| is_bad(**value)).for_each(|value| *value = by);
        Some(at.warning(WarningKind::Repaired, format!("{found} are taken as {by}")))
    };
    let warnings =
        [replace(|it| it == f32::INFINITY, brightest), replace(|it| !it.is_finite(), 0.0)];
    warnings.into_iter().flatten().collect()
}

/// The start of a message about the bad ones among the values of an image's texels.
fn describe(
    values: impl Iterator<Item = f32>,
    width: usize,
    is_bad: fn(f32) -> bool,
) -> Option<String> {
    let mut bad = values.enumerate().filter(|(_, value)| is_bad(*value));
    let (index, value) = bad.next()?;
    let (x, y, count) = (index / 4 % width, index / 4 / width, 1 + bad.count());
    Some(format!("texel {x},{y} is {value}; it and all such values ({count} in all)"))
}
