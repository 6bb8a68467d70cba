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
    /// The pixel of each sample.
    pixels: Vec<Pixel>,
    /// For each sample in turn, each layer's light. It is added up only when the part is merged,
    /// so that the sums do not depend on how a render is cut into runs.
    values: Vec<Rgb>,
}

impl LpeLayers {
    /// An observer that makes these layers of these pixels.
    pub fn new(expressions: impl IntoIterator<Item = Lpe>, grid: Grid) -> Self {
        let expressions: Arc<[Lpe]> = expressions.into_iter().collect();
        let sums = vec![Rgb::ZERO; grid.area() * expressions.len()];
        Self { expressions, grid, samples: vec![0; grid.area()], sums }
    }

    /// Each layer's sum in the pixel at this place, row by row.
    pub fn sums_at(&self, place: usize) -> &[Rgb] {
        &self.sums[place * self.expressions.len()..][..self.expressions.len()]
    }

    /// Sets those sums, and the number of samples in them.
    pub fn restore(&mut self, place: usize, samples: u32, sums: impl Iterator<Item = Rgb>) {
        self.samples[place] = samples;
        let own = &mut self.sums[place * self.expressions.len()..][..self.expressions.len()];
        own.iter_mut().zip(sums).for_each(|(own, sum)| *own = sum);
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
        LpeLayersPart { expressions, pixels: Vec::new(), values: Vec::new() }
    }

    fn merge(&mut self, part: LpeLayersPart) -> Flow {
        let layers = self.expressions.len();
        for (pixel, values) in part.pixels.into_iter().zip(part.values.chunks(layers.max(1))) {
            let Some(index) = self.grid.index_of(pixel) else { continue };
            self.samples[index] = self.samples[index].saturating_add(1);
            self.sums[index * layers..]
                .iter_mut()
                .zip(values)
                .for_each(|(sum, value)| *sum += value);
        }
        Flow::Continue(())
    }
}

impl Part for LpeLayersPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        self.pixels.push(path.pixel());
        self.values.extend(self.expressions.iter().map(|expression| expression.radiance(path)));
        Flow::Continue(())
    }
}
