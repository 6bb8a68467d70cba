//! Finding the worst firefly of a frame.

use pathscope_events::{Flow, Observer, Part, Path, Pixel, Rgb};

use crate::detectors::Firefly;
use crate::query::{self, Class, largest};
use crate::{Grid, StatefulDetector};

/// Finds the pixel with the worst firefly, as the detector `firefly` names it. Paths may come in any
/// order.
///
/// If there is none, it is the sample that stands out most from the median of the pixels around it,
/// plus the frame's mean so that specks in the dark do not win. Lamps that the camera sees, or their
/// sharp images, are left out: they are bright, but no fireflies.
pub struct Brightest {
    grid: Grid,
    pixels: Vec<PixelPeak>,
    fireflies: Firefly,
}

/// The share of [`Brightest`] in one block of pixels.
pub struct BrightestPart(Vec<(Pixel, PixelPeak)>, Firefly);

/// Sizes are never negative, so they are in the order of their bits, with NaN last.
#[derive(Clone, Copy, Debug, Default)]
struct PixelPeak {
    samples: f32,
    all: f32,
    spread: f32,
    heaviest_spread: f32,
}

impl PixelPeak {
    fn add(&mut self, other: Self) {
        self.samples += other.samples;
        self.all += other.all;
        self.spread += other.spread;
        if other.heaviest_spread.to_bits() > self.heaviest_spread.to_bits() {
            self.heaviest_spread = other.heaviest_spread;
        }
    }

    fn mean_spread(&self) -> Option<f64> {
        Some(f64::from(self.spread / self.samples)).filter(|mean| mean.is_finite())
    }
}

impl Brightest {
    /// An observer that looks among these pixels.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            pixels: vec![PixelPeak::default(); grid.area()],
            fireflies: Firefly::default(),
        }
    }

    /// The first pixel with the worst firefly, or the brightest if no light is spread at all.
    /// A NaN is worse than any number. There is none if no sample was seen.
    pub fn finish(self) -> Option<Pixel> {
        let seen = || self.pixels.iter().enumerate().filter(|(_, light)| light.samples > 0.0);
        let total: f64 = seen().filter_map(|(_, light)| light.mean_spread()).sum();
        let floor = (total / seen().count() as f64).max(f64::MIN_POSITIVE);
        let worst = seen().rev().max_by_key(|&(index, light)| {
            let score = f64::from(light.heaviest_spread) / (self.around(index) + floor);
            (!light.all.is_finite(), score.abs().to_bits(), light.all.abs().to_bits())
        });
        let firefly = |light: &PixelPeak| self.fireflies.worst().filter(|_| light.all.is_finite());
        worst.map(|(index, light)| firefly(light).unwrap_or(self.grid.pixel_at(index)))
    }

    /// The median of the eight neighbours.
    fn around(&self, index: usize) -> f64 {
        let Pixel { x, y } = self.grid.pixel_at(index);
        let (mut means, mut count) = ([0.0; 8], 0);
        for (right, down) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
        {
            let near = Pixel::new(x.wrapping_add_signed(right), y.wrapping_add_signed(down));
            if let Some(mean) = self.grid.index_of(near).and_then(|i| self.pixels[i].mean_spread())
            {
                (means[count], count) = (mean, count + 1);
            }
        }
        means[..count].sort_unstable_by(f64::total_cmp);
        means[count / 2]
    }
}

impl Observer for Brightest {
    type Part = BrightestPart;

    fn fork(&self) -> BrightestPart {
        BrightestPart(Vec::new(), Firefly::default())
    }

    fn merge(&mut self, part: BrightestPart) -> Flow {
        self.fireflies.merge(part.1);
        for (pixel, light) in part.0 {
            if let Some(index) = self.grid.index_of(pixel) {
                self.pixels[index].add(light);
            }
        }
        Flow::Continue(())
    }
}

impl Part for BrightestPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        let (all, mut sharp) = (query::radiance(path), Rgb::ZERO);
        self.1.add(path, all);
        Class::for_each(path, |_, light, class| {
            sharp += light.radiance.filter(|_| class.is_sharp()).unwrap_or_default();
        });
        let [all, spread] = [all, all - sharp].map(|light| largest(light) as f32);
        let light = PixelPeak { samples: 1.0, all, spread, heaviest_spread: spread };
        match self.0.last_mut() {
            Some((pixel, sum)) if *pixel == path.pixel() => sum.add(light),
            _ => self.0.push((path.pixel(), light)),
        }
        Flow::Continue(())
    }
}
