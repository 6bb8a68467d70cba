//! The part of the supersample that is too fine for the pixel grid.

use std::sync::Arc;

use rayon::prelude::*;
use rustdct::{DctPlanner, TransformType2And3};

use super::phases::{Phases, interleave};
use crate::Plane;

/// So many columns are gathered at once, so that each cache line is read once.
const STRIP: usize = 16;

/// The RMS of the supersample above the pixel grid's Nyquist rate.
pub(super) fn alias_rms(phases: &Phases) -> f64 {
    let noise = phases.noise.as_deref().map_or(0.0, mean_square_above_nyquist);
    (mean_square_above_nyquist(&phases.frames) - noise).max(0.0).sqrt()
}

/// The transform is orthonormal, so what is too fine along the rows needs no second pass.
fn mean_square_above_nyquist(frames: &[Plane]) -> f64 {
    let (n, [width, height]) = (frames.len().isqrt(), frames[0].size());
    let (along, down) = (Cosines::new(n * width), Cosines::new(n * height));

    let mut coarse = vec![0.0; n * height * width];
    let transform_row = |(row, scratch): &mut (Vec<_>, Vec<_>), (y, out): (usize, &mut [f32])| {
        interleave(frames, y, row);
        let energy = along.energy_from(width, row, scratch);
        out.copy_from_slice(&row[..width]);
        energy
    };
    let buffers = || (vec![0.0; n * width], along.scratch());
    let rows = coarse.par_chunks_mut(width).enumerate();
    let mut energies: Vec<f64> = rows.map_init(buffers, transform_row).collect();

    let transform_strip = |first: usize| {
        let columns = first..(first + STRIP).min(width);
        let (mut strip, mut scratch) = (vec![0.0; columns.len() * n * height], down.scratch());
        for (y, row) in coarse.chunks(width).enumerate() {
            for (x, value) in row[columns.clone()].iter().enumerate() {
                strip[x * n * height + y] = *value;
            }
        }
        let columns = strip.chunks_mut(n * height);
        columns.map(|column| down.energy_from(height, column, &mut scratch)).sum::<f64>()
    };
    energies.par_extend((0..width).into_par_iter().step_by(STRIP).map(transform_strip));
    energies.iter().sum::<f64>() / (frames.len() * width * height) as f64
}

/// The orthonormal DCT-II of one length.
struct Cosines(Arc<dyn TransformType2And3<f32>>);

impl Cosines {
    fn new(length: usize) -> Self {
        Self(DctPlanner::new().plan_dct2(length))
    }

    fn scratch(&self) -> Vec<f32> {
        vec![0.0; self.0.get_scratch_len()]
    }

    /// Transforms in place, and gives the sum of the squares of the coefficients from `first` on.
    fn energy_from(&self, first: usize, values: &mut [f32], scratch: &mut [f32]) -> f64 {
        self.0.process_dct2_with_scratch(values, scratch);
        let scale = (2.0 / values.len() as f32).sqrt();
        values.iter_mut().for_each(|value| *value *= scale);
        values[0] *= std::f32::consts::FRAC_1_SQRT_2;
        // Several sums at once need not wait for each other.
        let mut sums = [0.0; 8];
        for block in values[first..].chunks(sums.len()) {
            sums.iter_mut().zip(block).for_each(|(sum, &value)| *sum += f64::from(value).powi(2));
        }
        sums.iter().sum()
    }
}
