//! An image as its file stores it, and the limits on its size.

use glam::{DVec3, Vec3};
use image::metadata::Orientation;
use image::{DynamicImage, Rgba32FImage};

use crate::color_space::ColorSpace;
use crate::diagnostic::{Location, Result};

/// 16,384 squared.
pub(super) const MOST_TEXELS: usize = 1 << 28;
/// No format packs a large image tighter than this, even if it is of one colour.
const MOST_TEXELS_PER_BYTE: usize = 1 << 14;
/// Nobody need ask whether a file can hold so few.
const FEW_TEXELS: usize = 1 << 22;

/// The largest 16-bit float. A sun that is brighter is stored as infinite.
pub(super) const LARGEST_HALF: f32 = 65504.0;

/// Which layer to read of a file that has several.
#[derive(Clone, Copy)]
pub(super) enum Choice<'a> {
    /// The one that is most like a picture, even in doubt.
    Likeliest,
    /// The picture, or an error that lists the layers.
    Beauty,
    Named(&'a str),
}

pub(super) struct StoredImage {
    pub pixels: DynamicImage,
    /// Whether it is a PNG or an EXR with red, green, blue and alpha channels.
    pub is_rgba: bool,
    /// How a viewer turns it. A texture is not turned.
    pub orientation: Orientation,
    /// The space of its values, if the file can hold colours outside sRGB.
    pub color_space: Option<ColorSpace>,
    /// The channels that `pixels` lacks or misreads, as messages.
    pub losses: Vec<String>,
    /// What the header says about the pixels and was not applied to them.
    pub unread_tags: Vec<String>,
    /// The file's named layers.
    pub layers: Vec<String>,
    /// Whether a layer was asked for by name, and this is it.
    pub is_named_layer: bool,
}

impl StoredImage {
    pub fn new(pixels: DynamicImage) -> Self {
        Self {
            pixels,
            is_rgba: false,
            orientation: Orientation::NoTransforms,
            color_space: None,
            losses: Vec::new(),
            unread_tags: Vec::new(),
            layers: Vec::new(),
            is_named_layer: false,
        }
    }

    pub fn from_floats(width: usize, texels: Vec<[f32; 4]>, at: &Location) -> Result<Self> {
        let height = texels.len() / width.max(1);
        let image = Rgba32FImage::from_raw(width as u32, height as u32, texels.into_flattened());
        image
            .map(|image| Self::new(image.into()))
            .ok_or_else(|| at.error("the image has no texels"))
    }
}

/// Refuses the size in a header before any memory is taken for it.
pub(super) fn check_size(
    [width, height]: [usize; 2],
    planes: usize,
    bytes: &[u8],
    at: &Location,
) -> Result<()> {
    let texels = width.saturating_mul(height);
    let cause = if texels > MOST_TEXELS {
        format!("more than the limit of {MOST_TEXELS}")
    } else if texels.saturating_mul(planes) > FEW_TEXELS.max(bytes.len() * MOST_TEXELS_PER_BYTE) {
        format!("more than its {} bytes can hold, so it is cut off or damaged", bytes.len())
    } else {
        return Ok(());
    };
    Err(at.error(format!("the image has {width}x{height} texels, which is {cause}")))
}

/// Changes a texel's colour space. A matrix would make NaN of a value that overflowed, so such a
/// texel is converted as the largest half, and its brightest channel is infinite again.
pub(super) fn converted(texel: [f32; 4], change: &dyn Fn(DVec3) -> DVec3) -> [f32; 4] {
    let stored = Vec3::from_slice(&texel);
    let overflows = stored.cmpeq(Vec3::INFINITY);
    let finite = Vec3::select(overflows, Vec3::splat(LARGEST_HALF), stored);
    let mut color = change(finite.as_dvec3()).as_vec3();
    if overflows.any() {
        let brightest = color.max_position();
        color[brightest] = f32::INFINITY;
    }
    color.extend(texel[3]).into()
}
