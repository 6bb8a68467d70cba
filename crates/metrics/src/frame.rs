//! A picture as a file or a renderer gives it.

use std::borrow::Cow;

use crate::srgb::{LINEAR, luminance, srgb_byte};
use crate::{Error, Plane, Rect};

/// A sun that is brighter is stored as infinite in a half-float file.
pub(crate) const LARGEST_HALF: f32 = 65504.0;

#[derive(Clone, Debug, PartialEq)]
enum Pixels {
    Bytes(Vec<[u8; 3]>),
    Words(Vec<[u16; 3]>),
    Floats(Vec<[f32; 3]>),
}

/// An RGB picture, row by row from the top left: sRGB-encoded integers, or linear floats.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    size: [usize; 2],
    pixels: Pixels,
}

impl Frame {
    /// A frame of 8-bit sRGB. The pixels must fill whole rows.
    pub fn from_bytes(width: usize, pixels: Vec<[u8; 3]>) -> Result<Self, Error> {
        Self::new(width, pixels.len(), Pixels::Bytes(pixels))
    }

    /// A frame of 16-bit sRGB. The pixels must fill whole rows.
    pub fn from_words(width: usize, pixels: Vec<[u16; 3]>) -> Result<Self, Error> {
        Self::new(width, pixels.len(), Pixels::Words(pixels))
    }

    /// A frame of linear RGB, in which 1 is white. The pixels must fill whole rows.
    pub fn from_floats(width: usize, pixels: Vec<[f32; 3]>) -> Result<Self, Error> {
        Self::new(width, pixels.len(), Pixels::Floats(pixels))
    }

    fn new(width: usize, count: usize, pixels: Pixels) -> Result<Self, Error> {
        crate::error::whole_rows(count, width)?;
        Ok(Self { size: [width, count / width], pixels })
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Whether it holds linear floats.
    pub fn is_float(&self) -> bool {
        matches!(self.pixels, Pixels::Floats(_))
    }

    /// The part of it that is inside a rectangle.
    pub fn cropped(self, rect: Rect) -> Result<Self, Error> {
        fn cut<T: Copy>(pixels: &[T], width: usize, rect: Rect) -> Vec<T> {
            let rows = pixels.chunks(width).take(rect.y1).skip(rect.y0);
            rows.flat_map(|row| &row[rect.x0..rect.x1]).copied().collect()
        }
        let [width, height] = self.size;
        let rect = Rect { x1: rect.x1.min(width), y1: rect.y1.min(height), ..rect };
        let pixels = match &self.pixels {
            _ if rect.area() == 0 => return Err(Error::EmptyRegion(self.size)),
            _ if rect.size() == self.size => return Ok(self),
            Pixels::Bytes(pixels) => Pixels::Bytes(cut(pixels, width, rect)),
            Pixels::Words(pixels) => Pixels::Words(cut(pixels, width, rect)),
            Pixels::Floats(pixels) => Pixels::Floats(cut(pixels, width, rect)),
        };
        Ok(Self { size: rect.size(), pixels })
    }

    /// The Rec. 709 sum of the values as they are stored, with integers scaled to end at 1.
    pub fn luma(&self) -> Plane {
        let width = self.size[0];
        match &self.pixels {
            Pixels::Bytes(all) => Plane::of(width, all, |p| luminance(p.map(f32::from)) / 255.0),
            Pixels::Words(all) => Plane::of(width, all, |p| luminance(p.map(f32::from)) / 65535.0),
            Pixels::Floats(all) => Plane::of(width, all, luminance),
        }
    }

    /// The Rec. 709 sum of the linear values.
    pub fn luminance(&self) -> Plane {
        Plane::of(self.size[0], &self.linear(), luminance)
    }

    /// The same picture in 8 bits. Floats are clamped and encoded.
    pub fn into_bytes(self) -> Self {
        let converted = match self.bytes() {
            Cow::Borrowed(_) => return self,
            Cow::Owned(bytes) => bytes,
        };
        Self { size: self.size, pixels: Pixels::Bytes(converted) }
    }

    pub(crate) fn bytes(&self) -> Cow<'_, [[u8; 3]]> {
        match &self.pixels {
            Pixels::Bytes(all) => all.into(),
            Pixels::Words(all) => convert(all, |word| ((u32::from(word) + 128) / 257) as u8),
            Pixels::Floats(all) => convert(all, |value| srgb_byte(value.into())),
        }
    }

    /// Its linear values, row by row.
    pub fn linear(&self) -> Cow<'_, [[f32; 3]]> {
        let table = LINEAR.as_slice();
        match &self.pixels {
            Pixels::Bytes(all) => convert(all, |byte| table[257 * usize::from(byte)]),
            Pixels::Words(all) => convert(all, |word| table[usize::from(word)]),
            Pixels::Floats(all) => all.into(),
        }
    }

    /// The values as they are stored, with integers scaled to end at 1.
    pub(crate) fn stored(&self) -> Cow<'_, [[f32; 3]]> {
        match &self.pixels {
            Pixels::Bytes(all) => convert(all, |byte| f32::from(byte) / 255.0),
            Pixels::Words(all) => convert(all, |word| f32::from(word) / 65535.0),
            Pixels::Floats(all) => all.into(),
        }
    }

    /// The highest code, if it holds integers.
    pub(crate) fn most_code(&self) -> Option<f32> {
        match self.pixels {
            Pixels::Bytes(_) => Some(255.0),
            Pixels::Words(_) => Some(65535.0),
            Pixels::Floats(_) => None,
        }
    }

    /// The number of pixels that have a NaN or an infinite channel.
    pub fn non_finite(&self) -> usize {
        let Pixels::Floats(all) = &self.pixels else { return 0 };
        all.iter().filter(|pixel| !pixel.iter().all(|value| value.is_finite())).count()
    }
}

/// What overflowed stays bright, and anything else that is no number counts as 0.
#[inline]
pub(crate) fn finite(value: f32) -> f32 {
    match value {
        f32::INFINITY => LARGEST_HALF,
        _ if value.is_finite() => value,
        _ => 0.0,
    }
}

fn convert<A: Copy, B: Clone>(
    pixels: &[[A; 3]],
    change: impl Fn(A) -> B,
) -> Cow<'static, [[B; 3]]> {
    pixels.iter().map(|&[red, green, blue]| [change(red), change(green), change(blue)]).collect()
}
