//! The picture and its layers, while they are being painted.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use glam::Vec3;
use pathscope_events::{Flow, Observer, Part, Path, Pixel, Rgb};
use pathscope_observe::{Layer, Layers, LayersPart};
use pathscope_render::{Film, Region};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::coordinates::Corners;
use crate::packet;
use crate::sync::lock;
use crate::target::PageTarget;

const RADIANCE: &str = "radiance";
/// Browsers refuse a longer canvas.
const LONGEST_SIDE: u32 = 1 << 14;

/// A frame in square cells, which are its pixels unless it is huge.
#[derive(Debug)]
pub struct Framebuffer {
    region: Region,
    /// The side of a cell, in pixels.
    step: u32,
    pub(crate) target: PageTarget,
    layers: Vec<(&'static str, Layer)>,
    cells: Mutex<Cells>,
    /// The samples that were painted, in all passes.
    painted: AtomicU64,
}

/// The shape of the picture.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Frame {
    #[serde(rename = "box")]
    corners: Corners,
    /// The side of a cell, in pixels.
    step: u32,
    columns: u32,
    rows: u32,
    pub layers: Vec<&'static str>,
    /// The samples so far, in all passes.
    painted: u64,
}

/// What comes before the values of a layer.
#[derive(Serialize, JsonSchema)]
pub(crate) struct PictureHead {
    /// So many low bits of each float are left out.
    shift: u32,
}

#[derive(Debug)]
struct Cells {
    samples: Vec<f32>,
    /// The radiance, and then each layer.
    means: Vec<Vec<[f32; 3]>>,
}

impl Framebuffer {
    /// A black picture. Only the viewer's has layers besides radiance.
    pub fn new(region: Region, target: PageTarget) -> Self {
        let fits = |step: &u32| {
            let [columns, rows] = size(region, *step);
            columns.max(rows) <= LONGEST_SIDE && columns * rows <= target.most_cells()
        };
        let step = (1..).find(fits).unwrap_or(u32::MAX);
        let count = size(region, step).iter().product::<u32>() as usize;
        let layers = if target == PageTarget::Viewer { Layer::ALL.to_vec() } else { Vec::new() };
        let means = (0..=layers.len()).map(|_| vec![[0.0; 3]; count]).collect();
        let cells = Mutex::new(Cells { samples: vec![0.0; count], means });
        Self { region, step, target, layers, cells, painted: AtomicU64::default() }
    }

    /// The observer that adds paths to it. They may come in any order.
    pub fn writer(&self) -> FramebufferWriter<'_> {
        FramebufferWriter { buffer: self, replaces: false }
    }

    /// The same for a pass over the frame in row order, which takes the place of the pass before.
    pub(crate) fn overwriter(&self) -> FramebufferWriter<'_> {
        FramebufferWriter { buffer: self, replaces: true }
    }

    /// Adds a film that has a pixel for every `scale` of the frame.
    pub(crate) fn add_film(&self, film: &Film, scale: u32) {
        let Region { x0, y0, x1, y1 } = self.region;
        let (mut cells, own) = (lock(&self.cells), film.region());
        for y in (y0..y1).step_by(scale as usize) {
            for x in (x0..x1).step_by(scale as usize) {
                let source = Pixel::new((x / scale).min(own.x1 - 1), (y / scale).min(own.y1 - 1));
                if let Some((cell, value)) = self.cell_of(Pixel::new(x, y)).zip(film.pixel(source))
                {
                    let share = cells.weigh(cell, 1.0);
                    cells.blend(0, cell, value.as_vec3().into(), share);
                }
            }
        }
    }

    /// Keeps only the layers that pass a test.
    pub fn retain_layers(&mut self, mut keep: impl FnMut(Layer) -> bool) {
        for index in (0..self.layers.len()).rev() {
            if !keep(self.layers[index].1) {
                self.layers.remove(index);
                lock(&self.cells).means.remove(index + 1);
            }
        }
    }

    /// The pixels of the cell that a pixel lies in.
    pub(crate) fn cell_around(&self, pixel: Pixel) -> Option<Region> {
        let (Region { x0, y0, x1, y1 }, step) = (self.region, self.step);
        self.region.index_of(pixel)?;
        let (x, y) = (pixel.x - (pixel.x - x0) % step, pixel.y - (pixel.y - y0) % step);
        Some(Region::new(x, y, x1.min(x + step), y1.min(y + step)))
    }

    pub(crate) fn painted(&self) -> u64 {
        self.painted.load(Relaxed)
    }

    pub(crate) fn step(&self) -> u32 {
        self.step
    }

    pub(crate) fn cell_of(&self, pixel: Pixel) -> Option<usize> {
        let (Region { x0, y0, .. }, [columns, _]) = (self.region, size(self.region, self.step));
        self.region.index_of(pixel)?;
        Some(((pixel.y - y0) / self.step * columns + (pixel.x - x0) / self.step) as usize)
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [RADIANCE].into_iter().chain(self.layers.iter().map(|(name, _)| *name))
    }

    pub(crate) fn frame(&self) -> Frame {
        let (Region { x0, y0, x1, y1 }, step) = (self.region, self.step);
        let ([columns, rows], layers) = (size(self.region, step), self.names().collect());
        let (corners, painted) = (Corners([x0, y0, x1, y1]), self.painted());
        Frame { corners, step, columns, rows, layers, painted }
    }

    /// A layer's floats, less the number of low bits that the head gives as `shift`.
    pub(crate) fn pack(&self, layer: &str) -> Option<Vec<u8>> {
        let index = self.names().position(|name| name == layer)?;
        let shift = if self.target == PageTarget::Viewer { 0 } else { 16 };
        let shorten = |value: f32| match value.is_nan() {
            true => f32::NAN.to_bits() >> shift,
            false => (value.to_bits() + (1 << shift >> 1)) >> shift,
        };
        let words: Vec<_> = lock(&self.cells).means[index].iter().map(|c| c.map(shorten)).collect();
        Some(packet::pack(&PictureHead { shift }, &words))
    }
}

fn size(region: Region, step: u32) -> [u32; 2] {
    [region.width(), region.height()].map(|side| side.div_ceil(step))
}

impl Cells {
    /// Counts more samples, and gives their share of all that the cell now has.
    fn weigh(&mut self, cell: usize, samples: f32) -> f32 {
        self.samples[cell] += samples;
        samples / self.samples[cell]
    }

    fn blend(&mut self, layer: usize, cell: usize, value: [f32; 3], share: f32) {
        let mean = &mut self.means[layer][cell];
        *mean =
            if share == 1.0 { value } else { Vec3::from(*mean).lerp(value.into(), share).into() };
    }
}

/// Paints the paths that it observes on a [`Framebuffer`].
#[derive(Debug)]
pub struct FramebufferWriter<'a> {
    buffer: &'a Framebuffer,
    replaces: bool,
}

/// The share of a [`FramebufferWriter`] in one block of pixels.
#[derive(Debug)]
pub struct FramebufferPart {
    /// Each run of samples of one pixel, with their sum and their number.
    runs: Vec<(Pixel, Rgb, f32)>,
    layers: Layers,
    /// Layers take pixels in row order, so there is one of these for each stretch in that order.
    stretches: Vec<LayersPart>,
}

impl FramebufferWriter<'_> {
    fn layers(&self) -> Layers {
        Layers::new(&self.buffer.layers.iter().map(|(_, layer)| *layer).collect::<Vec<_>>())
    }
}

impl Observer for FramebufferWriter<'_> {
    type Part = FramebufferPart;

    fn fork(&self) -> FramebufferPart {
        FramebufferPart { runs: Vec::new(), layers: self.layers(), stretches: Vec::new() }
    }

    fn merge(&mut self, part: FramebufferPart) -> Flow {
        let finish = |stretch| {
            let mut layers = self.layers();
            let _ = layers.merge(stretch);
            layers
        };
        let (buffer, stretches) =
            (self.buffer, Vec::from_iter(part.stretches.into_iter().map(finish)));
        let pixels = |index| stretches.iter().flat_map(move |layers| layers.pixels(index));
        let mut values: Vec<_> = (0..buffer.layers.len()).map(pixels).collect();
        let mut cells = lock(&buffer.cells);
        for (pixel, sum, samples) in part.runs {
            buffer.painted.fetch_add(samples as u64, Relaxed);
            let values = values.iter_mut().flat_map(Iterator::next);
            let Some(cell) = buffer.cell_of(pixel) else {
                values.for_each(drop);
                continue;
            };
            let offsets = [pixel.x - buffer.region.x0, pixel.y - buffer.region.y0];
            if self.replaces && offsets.iter().all(|offset| offset % buffer.step == 0) {
                cells.samples[cell] = 0.0;
            }
            let share = cells.weigh(cell, samples);
            cells.blend(0, cell, (sum / f64::from(samples)).as_vec3().into(), share);
            for (index, value) in values.enumerate() {
                // A mean of ids would name some other object.
                if share == 1.0 || buffer.layers[index].1 != Layer::ObjectId {
                    cells.blend(index + 1, cell, value, share);
                }
            }
        }
        Flow::Continue(())
    }

    fn wants_costly_fields(&self) -> bool {
        self.layers().wants_costly_fields()
    }

    fn wants_nearest_blockers(&self) -> bool {
        false
    }
}

impl Part for FramebufferPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        let (value, place) = (path.value().unwrap_or_default(), |pixel: Pixel| (pixel.y, pixel.x));
        if self.runs.last().is_none_or(|(last, ..)| place(*last) > place(path.pixel())) {
            self.stretches.push(self.layers.fork());
        }
        match self.runs.last_mut() {
            Some((pixel, sum, samples)) if *pixel == path.pixel() => {
                (*sum, *samples) = (*sum + value, *samples + 1.0);
            }
            _ => self.runs.push((path.pixel(), value, 1.0)),
        }
        self.stretches.last_mut().map_or(Flow::Continue(()), |stretch| stretch.observe(path))
    }
}
