//! What is too dark, too bright or no number in one frame.

use crate::patch::Mask;
use crate::{Frame, Patch};

/// Dark specks smaller than this are noise.
const SMALLEST_BLOB: usize = 4;
/// So that a long sequence's results stay small.
const MOST_BLOBS: usize = 8;

/// The shares of a frame that show nothing. Each is from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exposure {
    /// The pixels whose 8-bit sRGB luma is below the threshold.
    pub dead_black: f64,
    /// The pixels at full white.
    pub clipped: f64,
    /// The pixels that are NaN or infinite.
    pub non_finite: f64,
    /// The pixels of the largest blob.
    pub largest_blob: f64,
    /// The number of connected dead-black regions of 4 pixels or more.
    pub blob_count: usize,
    /// The largest 8 of them, largest first.
    pub blobs: Vec<Patch>,
}

impl Exposure {
    /// The usual threshold of dead black.
    pub const THRESHOLD: u8 = 24;

    /// Measures a frame. Floats are clamped and sRGB-encoded first, as they are in a PNG file.
    pub fn of(frame: &Frame, threshold: u8) -> Self {
        let bytes = frame.bytes();
        let share = |count: usize| count as f64 / bytes.len() as f64;
        let dead = dead_pixels(&bytes, frame.size()[0], threshold);
        let dead_black = share(dead.marked.iter().filter(|&&dead| dead).count());
        let blobs = dead.into_patches(|blob| blob.pixels >= SMALLEST_BLOB);
        Self {
            dead_black,
            clipped: share(bytes.iter().filter(|&&pixel| pixel == [255; 3]).count()),
            non_finite: share(frame.non_finite()),
            largest_blob: share(blobs.first().map_or(0, |blob| blob.pixels)),
            blob_count: blobs.len(),
            blobs: blobs.iter().take(MOST_BLOBS).copied().collect(),
        }
    }

    /// The columns and rows of the pixels of each of [`blobs`](Self::blobs), given the frame and
    /// the threshold that were measured.
    #[doc(hidden)]
    pub fn blob_pixels(&self, frame: &Frame, threshold: u8) -> Vec<Vec<[usize; 2]>> {
        let mut dead = dead_pixels(&frame.bytes(), frame.size()[0], threshold);
        let pixels_of = |blob: &Patch| {
            let mut pixels = Vec::with_capacity(blob.pixels);
            dead.take(blob.first, |y, run| pixels.extend(run.map(|x| [x, y])));
            pixels
        };
        self.blobs.iter().map(pixels_of).collect()
    }
}

/// In whole numbers, so that a grey at the threshold is never rounded below it.
fn dead_pixels(bytes: &[[u8; 3]], width: usize, threshold: u8) -> Mask {
    let is_dead = |pixel: &[u8; 3]| {
        let [red, green, blue] = pixel.map(u32::from);
        2126 * red + 7152 * green + 722 * blue < 10_000 * u32::from(threshold)
    };
    Mask { width, marked: bytes.iter().map(is_dead).collect() }
}
