//! Colours and numbers that vary over a surface.

use std::sync::Arc;

use glam::{DAffine2, DVec2, DVec4};
use pathscope_events::{Rgb, luminance};

use crate::geometry::SurfacePoint;
use crate::image::Image;
use crate::math::floor;

/// A colour at each point of a surface. Where a number is needed, its luminance is used.
#[derive(Clone, Debug)]
pub struct Texture(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Constant(Rgb),
    Varying(Arc<Pattern>),
}

/// The ways in which a texture can vary.
#[derive(Debug)]
pub enum Pattern {
    /// An image.
    Bitmap(Bitmap),
    /// Squares with sides of 1 in transformed UVs. The one at the origin is the first texture.
    Checker([Texture; 2], DAffine2),
    /// The mesh's vertex colours, or white where it has none.
    VertexColor(Channel),
    /// One texture times another.
    Product([Texture; 2]),
    /// The first texture where the third is 0, and the second where it is 1.
    Mix([Texture; 3]),
    /// 1 where the texture reaches the threshold, else 0.
    Threshold(Texture, f64),
    /// The texture, with each channel held between 0 and 1.
    Clamp(Texture),
}

/// An image, and how it is laid on a surface.
#[derive(Clone, Debug)]
pub struct Bitmap {
    /// The texels.
    pub image: Arc<Image>,
    /// From a surface's UVs to the image, whose top left is `(0, 0)` and bottom right `(1, 1)`.
    pub transform: DAffine2,
    /// What lies beyond the image, across and down.
    pub wrap: [Wrap; 2],
    /// Whether to take the nearest texel rather than blend four.
    pub nearest: bool,
    /// Whether sRGB bytes are blended before they are decoded, as in Cycles. That darkens edges.
    pub blends_encoded: bool,
    /// Which part of a texel is the value.
    pub channel: Channel,
    /// Whether to use the mesh's second set of UVs.
    pub second_uvs: bool,
}

/// What lies beyond the edge of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// Its last texel.
    Clamp,
}

/// A part of an RGBA value. A single channel is read as a grey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Red, green and blue.
    Color,
    /// Red alone.
    Red,
    /// Green alone.
    Green,
    /// Blue alone.
    Blue,
    /// Alpha alone.
    Alpha,
}

impl From<Rgb> for Texture {
    fn from(color: Rgb) -> Self {
        Self(Kind::Constant(color))
    }
}

impl From<f64> for Texture {
    fn from(grey: f64) -> Self {
        Rgb::splat(grey).into()
    }
}

impl From<Pattern> for Texture {
    fn from(pattern: Pattern) -> Self {
        Self(Kind::Varying(Arc::new(pattern)))
    }
}

impl From<Bitmap> for Texture {
    fn from(bitmap: Bitmap) -> Self {
        Pattern::Bitmap(bitmap).into()
    }
}

impl Texture {
    /// The colour, if it is the same everywhere.
    pub fn constant(&self) -> Option<Rgb> {
        match self.0 {
            Kind::Constant(color) => Some(color),
            Kind::Varying(_) => None,
        }
    }

    pub(crate) fn pattern(&self) -> Option<&Pattern> {
        if let Kind::Varying(pattern) = &self.0 { Some(pattern) } else { None }
    }

    /// The image that it reads at the first set of UVs, if it is little more than that.
    pub(crate) fn main_bitmap(&self) -> Option<&Bitmap> {
        match self.pattern()? {
            Pattern::Bitmap(bitmap) => (!bitmap.second_uvs).then_some(bitmap),
            Pattern::Product([a, b]) => a.main_bitmap().or_else(|| b.main_bitmap()),
            Pattern::Clamp(texture) | Pattern::Threshold(texture, _) => texture.main_bitmap(),
            _ => None,
        }
    }

    /// This texture times another.
    #[must_use]
    pub fn times(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        match (self.constant(), other.constant()) {
            (Some(a), Some(b)) => (a * b).into(),
            (Some(Rgb::ONE), _) => other,
            (_, Some(Rgb::ONE)) => self,
            _ => Pattern::Product([self, other]).into(),
        }
    }

    /// This texture, with each channel held between 0 and 1.
    #[doc(hidden)]
    #[must_use]
    pub fn clamped(self) -> Self {
        match self.constant() {
            Some(color) => color.clamp(Rgb::ZERO, Rgb::ONE).into(),
            None if self.is_surely_clamped() => self,
            None => Pattern::Clamp(self).into(),
        }
    }

    fn is_surely_clamped(&self) -> bool {
        match self.pattern() {
            None => self.mean().min_element() >= 0.0 && self.mean().max_element() <= 1.0,
            Some(Pattern::Bitmap(bitmap)) => bitmap.image.is_bytes(),
            Some(Pattern::Checker(parts, _) | Pattern::Product(parts)) => {
                parts.iter().all(Self::is_surely_clamped)
            }
            Some(Pattern::Mix(parts)) => parts.iter().all(Self::is_surely_clamped),
            Some(Pattern::Threshold(..) | Pattern::Clamp(_)) => true,
            Some(Pattern::VertexColor(_)) => false,
        }
    }

    /// An estimate of the mean colour. It is zero only if the texture is black everywhere.
    #[doc(hidden)]
    pub fn mean(&self) -> Rgb {
        match &self.0 {
            Kind::Constant(color) => *color,
            Kind::Varying(pattern) => match &**pattern {
                Pattern::Bitmap(bitmap) => bitmap.channel.of(bitmap.image.mean()),
                Pattern::Checker([a, b], _) => (a.mean() + b.mean()) * 0.5,
                Pattern::VertexColor(_) | Pattern::Threshold(..) => Rgb::splat(0.5),
                Pattern::Product([a, b]) => a.mean() * b.mean(),
                Pattern::Clamp(texture) => texture.mean().abs().min(Rgb::ONE),
                Pattern::Mix([a, b, share]) => a.mean().lerp(b.mean(), luminance(share.mean())),
            },
        }
    }

    #[inline]
    pub(crate) fn color(&self, surface: &SurfacePoint<'_>) -> Rgb {
        self.color_beside(surface, DVec2::ZERO)
    }

    #[inline]
    pub(crate) fn number(&self, surface: &SurfacePoint<'_>) -> f64 {
        luminance(self.color(surface))
    }

    /// The number, held between 0 and 1.
    #[inline]
    pub(crate) fn share(&self, surface: &SurfacePoint<'_>) -> f64 {
        self.number(surface).clamp(0.0, 1.0)
    }

    /// The colour a step in UV away from a point.
    #[inline]
    pub(crate) fn color_beside(&self, surface: &SurfacePoint<'_>, step: DVec2) -> Rgb {
        match &self.0 {
            Kind::Constant(color) => *color,
            Kind::Varying(pattern) => pattern.color(surface, step),
        }
    }
}

impl Pattern {
    fn color(&self, surface: &SurfacePoint<'_>, step: DVec2) -> Rgb {
        let color = |texture: &Texture| texture.color_beside(surface, step);
        match self {
            Self::Bitmap(bitmap) => {
                let second = bitmap.second_uvs.then(|| surface.second_uv()).flatten();
                bitmap.color(second.unwrap_or_else(|| surface.uv()) + step)
            }
            Self::Checker(squares, transform) => {
                let uv = transform.transform_point2(surface.uv() + step);
                color(&squares[((floor(uv.x) ^ floor(uv.y)) & 1) as usize])
            }
            Self::VertexColor(channel) => channel.of(surface.vertex_color().unwrap_or(DVec4::ONE)),
            Self::Product([a, b]) => color(a) * color(b),
            Self::Clamp(texture) => color(texture).clamp(Rgb::ZERO, Rgb::ONE),
            Self::Mix([a, b, share]) => color(a).lerp(color(b), luminance(color(share))),
            Self::Threshold(texture, threshold) => {
                Rgb::splat(f64::from(luminance(color(texture)) >= *threshold))
            }
        }
    }
}

impl Bitmap {
    /// The image's colours, blended, repeated and laid on the first set of UVs.
    pub fn new(image: Arc<Image>) -> Self {
        Self {
            image,
            transform: DAffine2::IDENTITY,
            wrap: [Wrap::Repeat; 2],
            nearest: false,
            blends_encoded: false,
            channel: Channel::Color,
            second_uvs: false,
        }
    }

    /// The place in texels. A repeating image is brought to its first copy, which takes no division.
    #[inline(always)]
    fn place(&self, uv: DVec2) -> DVec2 {
        let point = self.transform.transform_point2(uv);
        let first = |it: f64, wrap| if wrap == Wrap::Repeat { it - floor(it) as f64 } else { it };
        let size =
            DVec2::new(f64::from(self.image.width() as u32), f64::from(self.image.height() as u32));
        DVec2::new(first(point.x, self.wrap[0]), first(point.y, self.wrap[1])) * size
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, uv: DVec2) {
        let corner = (self.place(uv) - 0.5).as_uvec2();
        self.image.prefetch(corner.x as usize, corner.y as usize);
    }

    fn color(&self, uv: DVec2) -> Rgb {
        let (width, height, point) = (self.image.width(), self.image.height(), self.place(uv));
        let column = |x| self.wrap[0].index(x, width);
        let row = |y| self.wrap[1].index(y, height);
        self.channel.of(if self.nearest {
            self.image.texel(column(floor(point.x)), row(floor(point.y))).as_dvec4()
        } else {
            let corner = point - 0.5;
            let (x, y) = (floor(corner.x), floor(corner.y));
            let columns = [column(x), column(x.wrapping_add(1))];
            let rows = [row(y), row(y.wrapping_add(1))];
            let (right, down) = (corner.x - x as f64, corner.y - y as f64);
            match self.blends_encoded {
                true => self.image.blend_encoded(columns, rows, right, down),
                false => self.image.blend(columns, rows, right, down),
            }
        })
    }
}

impl Wrap {
    #[inline]
    fn index(self, index: i64, size: usize) -> usize {
        let size = size as i64;
        (match self {
            _ if (0..size).contains(&index) => index,
            Self::Repeat => index.rem_euclid(size),
            Self::Clamp => index.clamp(0, size - 1),
            Self::Mirror => {
                let within_pair = index.rem_euclid(2 * size);
                within_pair.min(2 * size - 1 - within_pair)
            }
        }) as usize
    }
}

impl Channel {
    #[inline]
    fn of(self, rgba: DVec4) -> Rgb {
        match self {
            Self::Color => rgba.truncate(),
            Self::Red => Rgb::splat(rgba.x),
            Self::Green => Rgb::splat(rgba.y),
            Self::Blue => Rgb::splat(rgba.z),
            Self::Alpha => Rgb::splat(rgba.w),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrap_modes() {
        let indices = |wrap: Wrap| (-4..7).map(|i| wrap.index(i, 3)).collect::<Vec<_>>();
        assert_eq!(indices(Wrap::Repeat), [2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0]);
        assert_eq!(indices(Wrap::Mirror), [2, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0]);
        assert_eq!(indices(Wrap::Clamp), [0, 0, 0, 0, 0, 1, 2, 2, 2, 2, 2]);
    }

    #[test]
    fn texels_are_decoded_before_they_are_blended() {
        let image = Image::from_bytes(2, vec![0, 0, 0, 255, 188, 0], false, true).unwrap();
        let bitmap = Bitmap::new(Arc::new(image));
        assert_eq!(bitmap.color(DVec2::new(0.25, 0.5)), Rgb::ZERO);
        let halfway = bitmap.color(DVec2::new(0.5, 0.5));
        assert!(halfway.abs_diff_eq(Rgb::new(0.5, 0.2514, 0.0), 1e-4), "{halfway}");
        let darker = Bitmap { blends_encoded: true, ..bitmap }.color(DVec2::new(0.5, 0.5));
        assert!(darker.abs_diff_eq(Rgb::new(0.214, 0.1119, 0.0), 1e-4), "{darker}");
    }
}
