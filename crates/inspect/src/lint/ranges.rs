//! The values that a texture takes on a mesh.

use std::sync::Arc;

use glam::{DVec4, Vec4};
use pathscope_events::Rgb;
use pathscope_render::introspect::pattern;
use pathscope_render::{Channel, Image, Mesh, Pattern, Texture, luminance};
use rustc_hash::FxHashMap;

/// Bounds on each channel.
#[derive(Clone, Copy)]
pub(super) struct TextureRange {
    pub low: Rgb,
    pub high: Rgb,
    /// Whether they are surely reached. Two textures need not be at their highest in one place.
    pub is_tight: bool,
}

impl TextureRange {
    fn is_constant(&self) -> bool {
        self.low == self.high
    }

    /// The range of a function that rises with both arguments.
    pub fn combine(self, other: Self, function: impl Fn(Rgb, Rgb) -> Rgb) -> Self {
        let is_tight =
            self.is_tight && other.is_tight && (self.is_constant() || other.is_constant());
        Self { low: function(self.low, other.low), high: function(self.high, other.high), is_tight }
    }
}

/// The lowest and the highest of each of red, green, blue and alpha.
pub(super) type Extremes = [Vec4; 2];

/// Remembers the extremes of each image and of each mesh's colours, by their addresses.
#[derive(Default)]
pub(super) struct TextureRanges(FxHashMap<usize, Extremes>);

impl TextureRanges {
    pub fn of_image(&mut self, image: &Arc<Image>) -> Extremes {
        let row = |y| (0..image.width()).map(move |x| image.texel(x, y));
        self.extremes(Arc::as_ptr(image).addr(), (0..image.height()).flat_map(row))
    }

    /// A mesh without colours is white.
    pub fn of_colors(&mut self, mesh: &Mesh) -> Extremes {
        let colors = if mesh.colors.is_empty() { &[Vec4::ONE][..] } else { &mesh.colors };
        self.extremes(std::ptr::from_ref(mesh).addr(), colors.iter().copied())
    }

    fn extremes(&mut self, address: usize, values: impl Iterator<Item = Vec4>) -> Extremes {
        let widen = |[low, high]: Extremes, value| [low.min(value), high.max(value)];
        let nothing = [Vec4::INFINITY, Vec4::NEG_INFINITY];
        *self.0.entry(address).or_insert_with(|| values.fold(nothing, widen))
    }

    pub fn of(&mut self, texture: &Texture, mesh: &Mesh) -> TextureRange {
        let between = |[low, high]: [Rgb; 2]| TextureRange { low, high, is_tight: true };
        let read =
            |extremes: Extremes, channel| between(extremes.map(|it| part(it.as_dvec4(), channel)));
        match pattern(texture) {
            None => between([texture.mean(); 2]),
            Some(Pattern::Bitmap(bitmap)) => read(self.of_image(&bitmap.image), bitmap.channel),
            Some(Pattern::VertexColor(channel)) => read(self.of_colors(mesh), *channel),
            Some(Pattern::Checker([a, b], _)) => {
                let (a, b) = (self.of(a, mesh), self.of(b, mesh));
                TextureRange {
                    low: a.low.min(b.low),
                    high: a.high.max(b.high),
                    is_tight: a.is_tight && b.is_tight,
                }
            }
            Some(Pattern::Product([a, b])) => {
                self.of(a, mesh).combine(self.of(b, mesh), |a, b| a * b)
            }
            Some(Pattern::Mix(parts)) => {
                let [a, b, share] = parts.each_ref().map(|part| self.of(part, mesh));
                let ends = [share.low, share.high].map(luminance);
                let [first, last] = ends.map(|share| a.combine(b, |a, b| a.lerp(b, share)));
                let varying = [a, b, share].iter().filter(|it| !it.is_constant()).count();
                let is_tight = first.is_tight && share.is_tight && varying <= 1;
                TextureRange {
                    low: first.low.min(last.low),
                    high: first.high.max(last.high),
                    is_tight,
                }
            }
            Some(Pattern::Clamp(inner)) => {
                let inner = self.of(inner, mesh);
                let [low, high] = [inner.low, inner.high].map(|it| it.clamp(Rgb::ZERO, Rgb::ONE));
                TextureRange { low, high, ..inner }
            }
            Some(Pattern::Threshold(inner, at)) => {
                let inner = self.of(inner, mesh);
                let [low, high] =
                    [inner.low, inner.high].map(|it| Rgb::splat(f64::from(luminance(it) >= *at)));
                TextureRange { low, high, ..inner }
            }
        }
    }
}

fn part(rgba: DVec4, channel: Channel) -> Rgb {
    match channel {
        Channel::Color => rgba.truncate(),
        Channel::Red => Rgb::splat(rgba.x),
        Channel::Green => Rgb::splat(rgba.y),
        Channel::Blue => Rgb::splat(rgba.z),
        Channel::Alpha => Rgb::splat(rgba.w),
    }
}

/// A texture's pattern, and those of all that it is made of.
pub(crate) fn patterns(texture: &Texture) -> Vec<&Pattern> {
    let Some(own) = pattern(texture) else { return Vec::new() };
    let parts = match own {
        Pattern::Bitmap(_) | Pattern::VertexColor(_) => &[][..],
        Pattern::Checker(parts, _) | Pattern::Product(parts) => parts,
        Pattern::Mix(parts) => parts,
        Pattern::Threshold(part, _) | Pattern::Clamp(part) => std::slice::from_ref(part),
    };
    [own].into_iter().chain(parts.iter().flat_map(patterns)).collect()
}
