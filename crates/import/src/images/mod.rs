//! Reads PNG, JPEG, TGA, BMP, PPM, PGM, TIFF, WebP, KTX2, Radiance HDR, OpenEXR and PFM, by their content
//! rather than their name.

mod decode;
mod exr;
mod ktx;
mod pfm;
mod picture;
mod pnm;
mod stored;
mod texture;

pub use picture::{Picture, load_picture};
pub(crate) use texture::{Encoding, ImageFile, Meaning, recolored, texels};
