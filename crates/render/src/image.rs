//! Pixels in memory, for textures and environment maps.

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use glam::{DVec4, Vec4};

use crate::prefetch::prefetch;

/// Undoes the sRGB encoding of a value from 0 to 1.
pub fn srgb_to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { libm::pow((encoded + 0.055) / 1.055, 2.4) }
}

static SRGB_BYTES: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| srgb_to_linear(byte as f64 / 255.0) as f32));

enum Texels {
    /// Kept as bytes, since textures are most of a scene's memory.
    Bytes {
        values: Vec<u8>,
        /// 3, or 4 with alpha.
        channels: usize,
        decoded: Box<[f32; 256]>,
    },
    Floats(Vec<[f32; 4]>),
}

/// RGBA texels, row by row from the top left.
pub struct Image {
    width: usize,
    height: usize,
    texels: Texels,
    /// Whether the texels were decoded from sRGB.
    is_srgb: bool,
    mean: OnceLock<DVec4>,
}

impl Image {
    /// An image of 8-bit RGB or RGBA values whose colours are sRGB-encoded or linear. Alpha is always
    /// linear. Gives `None` if it is empty or the values do not fill whole rows.
    pub fn from_bytes(width: usize, values: Vec<u8>, has_alpha: bool, srgb: bool) -> Option<Self> {
        let decoded = if srgb { *SRGB_BYTES } else { std::array::from_fn(|i| i as f32 / 255.0) };
        let channels = 3 + usize::from(has_alpha);
        let count = values.len().is_multiple_of(channels).then_some(values.len() / channels)?;
        let texels = Texels::Bytes { values, channels, decoded: Box::new(decoded) };
        Some(Self::new(width, count, texels)?.decoded_from_srgb(srgb))
    }

    /// An image of linear values. Gives `None` if it is empty or the texels do not fill whole rows.
    pub fn from_floats(width: usize, values: Vec<[f32; 4]>) -> Option<Self> {
        Self::new(width, values.len(), Texels::Floats(values))
    }

    fn new(width: usize, count: usize, texels: Texels) -> Option<Self> {
        (count > 0 && count.is_multiple_of(width)).then(|| Self {
            width,
            height: count / width,
            texels,
            is_srgb: false,
            mean: OnceLock::new(),
        })
    }

    /// Notes whether its file's values were taken for sRGB.
    #[doc(hidden)]
    #[must_use]
    pub fn decoded_from_srgb(self, is_srgb: bool) -> Self {
        Self { is_srgb, ..self }
    }

    /// Whether they were.
    #[doc(hidden)]
    pub fn is_srgb(&self) -> bool {
        self.is_srgb
    }

    /// The image that its file's values give if they are taken the other way.
    #[doc(hidden)]
    #[must_use]
    pub fn decoded_otherwise(&self) -> Self {
        let recode = |value: f32| match f64::from(value) {
            stored if !self.is_srgb => srgb_to_linear(stored) as f32,
            linear @ ..=0.003_130_8 => (12.92 * linear) as f32,
            linear => (1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055) as f32,
        };
        let image = match &self.texels {
            Texels::Bytes { values, channels, .. } => {
                Self::from_bytes(self.width, values.clone(), *channels == 4, !self.is_srgb)
            }
            Texels::Floats(values) => {
                let texel = |&[r, g, b, alpha]: &[f32; 4]| [recode(r), recode(g), recode(b), alpha];
                Self::from_floats(self.width, values.iter().map(texel).collect())
            }
        };
        image.expect("it has the size of this one").decoded_from_srgb(!self.is_srgb)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether it has 8-bit values, which all lie between 0 and 1.
    pub(crate) fn is_bytes(&self) -> bool {
        matches!(self.texels, Texels::Bytes { .. })
    }

    /// The linear colour and the alpha of a texel.
    #[inline(always)]
    pub fn texel(&self, x: usize, y: usize) -> Vec4 {
        let index = y * self.width + x;
        match &self.texels {
            Texels::Floats(values) => values[index].into(),
            Texels::Bytes { values, channels, decoded } => {
                let texel = &values[index * channels..][..*channels];
                let color = |channel: usize| decoded[usize::from(texel[channel])];
                let alpha = texel.get(3).map_or(1.0, |alpha| f32::from(*alpha) / 255.0);
                Vec4::new(color(0), color(1), color(2), alpha)
            }
        }
    }

    /// Blends the four texels where two columns and two rows cross.
    #[inline(always)]
    pub(crate) fn blend(&self, x: [usize; 2], y: [usize; 2], right: f64, down: f64) -> DVec4 {
        let mix =
            |a: Vec4, b: Vec4, share: f64| a.as_dvec4() + (b.as_dvec4() - a.as_dvec4()) * share;
        let above = mix(self.texel(x[0], y[0]), self.texel(x[1], y[0]), right);
        above + (mix(self.texel(x[0], y[1]), self.texel(x[1], y[1]), right) - above) * down
    }

    /// The same, but sRGB bytes are blended first and decoded then.
    #[inline(never)]
    pub(crate) fn blend_encoded(
        &self,
        x: [usize; 2],
        y: [usize; 2],
        right: f64,
        down: f64,
    ) -> DVec4 {
        let (Texels::Bytes { values, channels, .. }, true) = (&self.texels, self.is_srgb) else {
            return self.blend(x, y, right, down);
        };
        let stored = |x: usize, y: usize| {
            let texel = &values[(y * self.width + x) * channels..][..*channels];
            DVec4::from([0, 1, 2, 3].map(|it| f64::from(*texel.get(it).unwrap_or(&255)) / 255.0))
        };
        let [above, below] = y.map(|y| stored(x[0], y).lerp(stored(x[1], y), right));
        let blended = above.lerp(below, down);
        blended.truncate().map(srgb_to_linear).extend(blended.w)
    }

    /// Starts to fetch a texel and the one below it.
    #[inline(always)]
    pub(crate) fn prefetch(&self, x: usize, y: usize) {
        let (first, size): (*const u8, _) = match &self.texels {
            Texels::Floats(values) => (values.as_ptr().cast(), size_of::<[f32; 4]>()),
            Texels::Bytes { values, channels, .. } => (values.as_ptr(), *channels),
        };
        let texel =
            first.wrapping_add(y.wrapping_mul(self.width).wrapping_add(x).wrapping_mul(size));
        prefetch(texel);
        prefetch(texel.wrapping_add(self.width * size));
    }

    /// The mean of all texels.
    pub fn mean(&self) -> DVec4 {
        *self.mean.get_or_init(|| {
            let row = |y| (0..self.width).map(|x| self.texel(x, y).as_dvec4()).sum::<DVec4>();
            (0..self.height).map(row).sum::<DVec4>() / (self.width * self.height) as f64
        })
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} x {})", self.width, self.height)
    }
}
