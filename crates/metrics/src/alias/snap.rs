//! Edges that stand still while the phases move.

use super::crawl::Crawl;
use crate::patch::Mask;
use crate::{Patch, Plane};

/// Whatever slides scores about 1 or more. A frame whose score's square is below this stands still.
pub(super) const STILL: f64 = 0.25;

/// A pixel is snapped if the largest crawl around it is under this share of the contrast there.
pub(super) const SNAPPED: f32 = 0.05;
/// Edges that slide stay above this share.
pub(super) const SLIDING: f32 = 0.11;
/// Contrast is high from this share of the frame's range, or of white if that is less.
const HIGH_CONTRAST: f32 = 0.05;
/// Steps that rounding leaves in a gradient are no edges: under 3 of 255, or 2% of the value.
const BANDING: (f32, f32) = (3.0 / 255.0, 0.02);
/// A point-sampled curve touches a pixel border for a few pixels wherever it runs along an axis.
const SHORTEST_LINE: usize = 8;

/// The pixels with high contrast around them, and no crawl above `share` of that contrast.
pub(super) fn still_pixels(filtered: &Plane, crawl: &Crawl, share: f32) -> Plane {
    let ((darkest, brightest), [width, height]) = (filtered.range(), filtered.size());
    let least = (HIGH_CONTRAST * (brightest - darkest).min(1.0)).max(BANDING.0);
    Plane::from_rows([width, height], |y, row| {
        if y == 0 || y == height - 1 {
            return;
        }
        let (low, high) = (around(filtered, y, f32::min), around(filtered, y, f32::max));
        let variance = around(crawl.upper_bound(), y, f32::max);
        for (((out, low), high), variance) in row[1..].iter_mut().zip(low).zip(high).zip(variance) {
            let contrast = high - low;
            let is_edge = contrast >= least.max(BANDING.1 * high);
            *out = f32::from(is_edge & (variance < (share * contrast).powi(2)));
        }
    })
}

/// The extreme of each 3 x 3 neighbourhood along a row, from the second column on.
fn around(plane: &Plane, y: usize, extreme: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    let of_three = |a: &[f32], b: &[f32], c: &[f32]| -> Vec<f32> {
        a.iter().zip(b).zip(c).map(|((&a, &b), &c)| extreme(extreme(a, b), c)).collect()
    };
    let columns = of_three(plane.row(y - 1), plane.row(y), plane.row(y + 1));
    of_three(&columns, &columns[1..], &columns[2..])
}

pub(super) fn regions(still: &Plane) -> Vec<Patch> {
    let marked = still.values().iter().map(|&value| value > 0.0).collect();
    Mask { width: still.size()[0], marked }.into_patches(|patch| {
        let [width, height] = patch.bounds.size();
        width.min(height) > 2 || width.max(height) >= SHORTEST_LINE
    })
}
