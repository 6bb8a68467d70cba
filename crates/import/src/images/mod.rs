//! Reads PNG, JPEG, TGA, BMP, PPM, PGM, TIFF, WebP, Radiance HDR, OpenEXR and PFM, by their content
//! rather than their name.

mod decode;
mod exr;
mod pfm;
mod picture;
mod stored;
mod texture;

pub use picture::{Picture, load_picture};
pub(crate) use texture::{Encoding, ImageFile, Meaning, recolored, texels};
