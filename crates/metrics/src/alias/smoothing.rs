//! Smooths the supersample across pixel borders, without ever interleaving it.

use std::f64::consts::PI;

use crate::Plane;
use crate::convolve::{Kernel, weighted_sum};

/// The smoothing that says how much a picture without aliasing would crawl.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReferenceFilter {
    /// A centred box, one pixel wide.
    #[default]
    Box,
    /// A Gaussian of half a pixel, out to 2 pixels.
    Gaussian,
    /// A sinc in a Lanczos window of 3 pixels.
    Lanczos,
}

impl ReferenceFilter {
    /// Its weights on a lattice with `n` points to the pixel.
    pub(super) fn kernel(self, n: usize) -> Kernel {
        let pixels = |tap: f64| tap / n as f64;
        let sinc = |x: f64| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
        match self {
            // For an even n, the ends lie on the box's border and count half.
            Self::Box => {
                Kernel::smoothing(n / 2, |x| if pixels(x).abs() < 0.5 { 1.0 } else { 0.5 })
            }
            Self::Gaussian => Kernel::smoothing(2 * n, |x| (-2.0 * pixels(x).powi(2)).exp()),
            Self::Lanczos => Kernel::smoothing(3 * n, |x| sinc(pixels(x)) * sinc(pixels(x) / 3.0)),
        }
    }
}

/// Row `y` of every phase of the smoothed supersample, one after another.
pub(super) fn smoothed_rows(frames: &[Plane], y: usize, kernel: &Kernel, out: &mut Vec<f32>) {
    let (n, [width, height]) = (frames.len().isqrt(), frames[0].size());
    let margin = kernel.radius().div_ceil(n);
    let stride = width + 2 * margin;
    let mut columns = vec![0.0; n * stride];
    out.resize(n * n * width, 0.0);
    for (j, out) in out.chunks_mut(n * width).enumerate() {
        for (i, row) in columns.chunks_mut(stride).enumerate() {
            let source = |fine_y: usize| frames[fine_y % n * n + i].row(fine_y / n);
            let terms = kernel.around(y * n + j, height * n).map(|(weight, y)| (weight, source(y)));
            weighted_sum(&mut row[margin..margin + width], terms);
        }
        let (first, last) = (columns[margin], columns[n * stride - margin - 1]);
        for row in columns.chunks_mut(stride) {
            row[..margin].fill(first);
            row[margin + width..].fill(last);
        }
        for (i, out) in out.chunks_mut(width).enumerate() {
            let source = |fine_x: usize| &columns[fine_x % n * stride + fine_x / n..];
            let start = margin * n + i - kernel.radius();
            weighted_sum(out, kernel.taps().map(|(weight, tap)| (weight, source(start + tap))));
        }
    }
}
