//! A lattice of pixels, and what their paths found in the original scene.

use pathscope_events::Pixel;
use pathscope_render::Region;

use super::sight::Sight;
use super::specimen::Specimen;

/// Light below this is nearly black: 10 of 255 in sRGB.
const NEARLY_BLACK: f64 = 0.003;
/// So is this share of a brighter frame's median.
const BLACK_IN_FRAME: f64 = 1e-3;
/// The lattice has at most so many pixels, and fewer if they would take more than `MOST_RAYS`.
const PIXELS: [u64; 2] = [192, 3072];
const MOST_RAYS: u64 = 90_000;
const SPP: u32 = 8;
const SPP_OF_ONE_PIXEL: u32 = 256;

pub(super) struct Survey {
    pub pixels: Vec<Pixel>,
    pub sights: Vec<Sight>,
    pub spp: u32,
    /// What tracing it takes.
    pub rays: u64,
    /// The light up to which a pixel is black.
    pub black: f64,
}

impl Survey {
    pub fn of_frame(scene: &Specimen) -> Self {
        let region = scene.file.settings.region();
        let pilot = lattice(region, PIXELS[0] / 4);
        let rays_each = scene.trace(&pilot, SPP, None).1 / pilot.len() as u64;
        let pixels = lattice(region, (MOST_RAYS / rays_each.max(1)).clamp(PIXELS[0], PIXELS[1]));
        let (sights, rays) = scene.trace(&pixels, SPP, None);
        let mut values: Vec<_> = sights.iter().map(Sight::brightness).collect();
        values.sort_unstable_by(f64::total_cmp);
        let black = NEARLY_BLACK.max(BLACK_IN_FRAME * values[values.len() / 2]);
        Self { pixels, sights, spp: SPP, rays, black }
    }

    pub fn of_pixel(scene: &Specimen, pixel: Pixel, frame: &Self) -> Self {
        let (sights, rays) = scene.trace(&[pixel], SPP_OF_ONE_PIXEL, None);
        Self { pixels: vec![pixel], sights, spp: SPP_OF_ONE_PIXEL, rays, black: frame.black }
    }

    /// A black surface counts even where its coat shines a little.
    pub fn is_dark(&self, sight: &Sight) -> bool {
        sight.brightness() <= self.black
            || sight.is_dull() && sight.lights.iter().all(|it| it.1.all < 0.5)
    }

    /// Whether the real value of a survey's one pixel is as dark as it found that to be.
    pub fn could_be_dark(&self, value: f64) -> bool {
        value <= self.black || self.sights[0].is_dull()
    }

    /// The places in the lattice whose sights pass a test.
    pub fn such_that(&self, test: impl Fn(&Sight) -> bool) -> Vec<usize> {
        (0..self.sights.len()).filter(|&index| test(&self.sights[index])).collect()
    }

    /// The share of the frame that so many of its pixels are.
    pub fn share(&self, count: usize) -> f64 {
        count as f64 / self.pixels.len() as f64
    }
}

/// Up to so many pixels, evenly spread.
fn lattice(region: Region, most: u64) -> Vec<Pixel> {
    let step = (region.area() as f64 / most as f64).sqrt().max(1.0);
    let along = |start: u32, length: u32| {
        let count = ((f64::from(length) / step) as u64).clamp(1, most);
        (0..count)
            .map(move |index| start + ((2 * index + 1) * u64::from(length) / (2 * count)) as u32)
    };
    let row = |y| along(region.x0, region.width()).map(move |x| Pixel::new(x, y));
    along(region.y0, region.height()).flat_map(row).collect()
}
