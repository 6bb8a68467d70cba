//! Pictures of the light that matches expressions.

use std::sync::Arc;

use pathscope_events::{Flow, Observer, Part, Path, Pixel, Rgb};

use super::Lpe;
use crate::Grid;

/// Makes a picture for each of some expressions. Paths may come in any order.
#[derive(Debug)]
pub struct LpeLayers {
    expressions: Arc<[Lpe]>,
    grid: Grid,
    samples: Vec<u32>,
    /// For each pixel in turn, each layer's sum.
    sums: Vec<Rgb>,
}

/// The share of [`LpeLayers`] in one block of pixels.
#[derive(Debug)]
pub struct LpeLayersPart {
    expressions: Arc<[Lpe]>,
    /// Each run of samples of one pixel, and its length.
    runs: Vec<(Pixel, u32)>,
    /// For each run in turn, each layer's sum.
    sums: Vec<Rgb>,
}

impl LpeLayers {
    /// An observer that makes these layers of these pixels.
    pub fn new(expressions: impl IntoIterator<Item = Lpe>, grid: Grid) -> Self {
        let expressions: Arc<[Lpe]> = expressions.into_iter().collect();
        let sums = vec![Rgb::ZERO; grid.area() * expressions.len()];
        Self { expressions, grid, samples: vec![0; grid.area()], sums }
    }

    /// The pixels of the layer at this index of the list given, row by row.
    pub fn pixels(&self, index: usize) -> impl Iterator<Item = Rgb> {
        let sums = self.sums.iter().skip(index).step_by(self.expressions.len().max(1));
        sums.zip(&self.samples).map(|(sum, &samples)| sum / f64::from(samples.max(1)))
    }
}

impl Observer for LpeLayers {
    type Part = LpeLayersPart;

    fn fork(&self) -> LpeLayersPart {
        let expressions = Arc::clone(&self.expressions);
        LpeLayersPart { expressions, runs: Vec::new(), sums: Vec::new() }
    }

    fn merge(&mut self, part: LpeLayersPart) -> Flow {
        let layers = self.expressions.len();
        for ((pixel, samples), sums) in part.runs.into_iter().zip(part.sums.chunks(layers.max(1))) {
            let Some(index) = self.grid.index_of(pixel) else { continue };
            self.samples[index] = self.samples[index].saturating_add(samples);
            self.sums[index * layers..].iter_mut().zip(sums).for_each(|(all, sum)| *all += sum);
        }
        Flow::Continue(())
    }
}

impl Part for LpeLayersPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        match self.runs.last_mut() {
            Some((pixel, samples)) if *pixel == path.pixel() => *samples += 1,
            _ => {
                self.runs.push((path.pixel(), 1));
                self.sums.extend(self.expressions.iter().map(|_| Rgb::ZERO));
            }
        }
        for (sum, expression) in self.sums.iter_mut().rev().zip(self.expressions.iter().rev()) {
            *sum += expression.radiance(path);
        }
        Flow::Continue(())
    }
}
