//! Extra pictures of a frame, made from its events.

use std::sync::Arc;

use glam::DVec3;
use pathscope_events::{Event, Flow, Lobe, Observer, Part, Path, Pixel, SurfaceHit};

/// An extra picture. A layer of one number has it in all three channels.
///
/// Those about a surface describe the first one that camera rays hit, behind any invisible
/// boundaries. A sample that escapes or scatters in a medium first has no surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// The material's colour. Samples with no surface count as black.
    Albedo,
    /// The geometric normal in the world. Samples with no surface count as zero.
    Normal,
    /// The normal that the material used. Samples with no surface count as zero.
    ShadingNormal,
    /// The distance along the ray: the mean of the samples that have a surface, or else 0.
    Depth,
    /// The position in the world: the mean of the samples that have a surface, or else 0.
    Position,
    /// The index of the object that most samples hit, from 1. It is 0 for no surface.
    ObjectId,
    /// The variance of the pixel's value, if its samples were independent.
    Variance,
    /// The mean number of scattering events on a path.
    PathLength,
    /// The picture with each sample [clamped](Layers::clamping).
    #[doc(hidden)]
    Clamped,
    /// The part of that from samples which meet nothing.
    #[doc(hidden)]
    Background,
    /// The share of the samples that meet something.
    #[doc(hidden)]
    Coverage,
    /// For a denoiser, the albedo of what mirrors and glass show.
    #[doc(hidden)]
    GuideAlbedo,
    /// And its shading normal.
    #[doc(hidden)]
    GuideNormal,
}

impl Layer {
    /// Every layer that can be asked for, with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("albedo", Self::Albedo),
        ("normal", Self::Normal),
        ("shading-normal", Self::ShadingNormal),
        ("depth", Self::Depth),
        ("position", Self::Position),
        ("object-id", Self::ObjectId),
        ("variance", Self::Variance),
        ("path-length", Self::PathLength),
    ];
}

/// A pixel tells so many objects apart. One more takes the place of the least frequent.
const OBJECT_SLOTS: usize = 8;

/// Makes [`Layer`]s of some pixels. Each run that it watches must be of the same pixels.
#[derive(Debug)]
pub struct Layers {
    layers: Arc<[Layer]>,
    /// For each pixel in turn, its number of samples and then each layer's sums.
    sums: Vec<f64>,
    /// The pixel that was merged last, and its index.
    last: Option<(Pixel, usize)>,
    clamp: f64,
}

/// The share of [`Layers`] in one block of pixels. Samples are added up only when it is merged,
/// one by one, so that the sums do not depend on how a render is cut into runs.
#[derive(Debug)]
pub struct LayersPart {
    layers: Arc<[Layer]>,
    /// The pixel of each sample.
    pixels: Vec<Pixel>,
    /// For each sample in turn, what each layer makes of it.
    values: Vec<Option<DVec3>>,
    clamp: f64,
}

impl Layers {
    /// An observer that makes these layers.
    pub fn new(layers: &[Layer]) -> Self {
        Self::with_sums(layers, Vec::new())
    }

    /// One that goes on from [`Self::sums`].
    #[doc(hidden)]
    pub fn with_sums(layers: &[Layer], sums: Vec<f64>) -> Self {
        Self { layers: layers.into(), sums, last: None, clamp: f64::INFINITY }
    }

    /// Sets the most that a sample's brightest channel counts for in [`Layer::Clamped`].
    #[doc(hidden)]
    #[must_use]
    pub fn clamping(self, clamp: Option<f64>) -> Self {
        Self { clamp: clamp.unwrap_or(self.clamp), ..self }
    }

    /// The pixels of the first layer of this kind, if there is one.
    #[doc(hidden)]
    pub fn of_kind(&self, kind: Layer) -> Option<Vec<[f32; 3]>> {
        Some(self.pixels(self.layers.iter().position(|layer| *layer == kind)?).collect())
    }

    /// [`Self::width`] numbers for each pixel.
    #[doc(hidden)]
    pub fn sums(&self) -> &[f64] {
        &self.sums
    }

    /// How many sums these layers keep for each pixel.
    #[doc(hidden)]
    pub fn width(layers: &[Layer]) -> usize {
        1 + layers.iter().map(|layer| layer.width()).sum::<usize>()
    }

    /// The pixels of the layer at this index of the list given, row by row.
    pub fn pixels(&self, index: usize) -> impl Iterator<Item = [f32; 3]> {
        let (layer, start) = (self.layers[index], Self::width(&self.layers[..index]));
        let rows = self.sums.chunks_exact(Self::width(&self.layers));
        rows.map(move |row| layer.value(&row[start..][..layer.width()], row[0]).as_vec3().into())
    }
}

impl Observer for Layers {
    type Part = LayersPart;

    fn fork(&self) -> LayersPart {
        let (layers, clamp) = (Arc::clone(&self.layers), self.clamp);
        LayersPart { layers, pixels: Vec::new(), values: Vec::new(), clamp }
    }

    fn merge(&mut self, part: LayersPart) -> Flow {
        let (width, mut values) = (Self::width(&self.layers), part.values.into_iter());
        for samples in part.pixels.chunk_by(Pixel::eq) {
            let pixel = samples[0];
            // A pixel that does not come after the last one starts another run.
            let last = self.last.filter(|(last, _)| (last.y, last.x) < (pixel.y, pixel.x));
            let index = last.map_or(0, |(_, index)| index + 1);
            self.last = Some((pixel, index));
            self.sums.resize(self.sums.len().max((index + 1) * width), 0.0);
            let (count, row) = self.sums[index * width..].split_at_mut(1);
            for _ in samples {
                count[0] += 1.0;
                let mut start = 0;
                for (layer, value) in self.layers.iter().zip(&mut values) {
                    let sums = &mut row[start..][..layer.width()];
                    value.into_iter().for_each(|value| layer.add(sums, value, count[0]));
                    start += layer.width();
                }
            }
        }
        Flow::Continue(())
    }

    fn wants_costly_fields(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer, Layer::Albedo | Layer::GuideAlbedo))
    }
}

impl Part for LayersPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        let first = first_surface(path);
        self.pixels.push(path.pixel());
        self.values.extend(self.layers.iter().map(|layer| layer.of_path(path, first, self.clamp)));
        Flow::Continue(())
    }
}

/// Checkpoints and shards hold these sums, so their layout is part of that format.
impl Layer {
    fn width(self) -> usize {
        match self {
            // The running mean and the sum of squared deviations, after Welford.
            Self::Variance => 6,
            // In the bits of each number, a count of samples and below that an id.
            Self::ObjectId => OBJECT_SLOTS,
            // A sum, and the number of samples in it.
            _ => 4,
        }
    }

    fn of_path(
        self,
        path: &Path<'_>,
        first: Option<(DVec3, &SurfaceHit)>,
        clamp: f64,
    ) -> Option<DVec3> {
        let clamped = || {
            let radiance = path.radiance();
            if radiance.max_element() > clamp {
                radiance * (clamp / radiance.max_element())
            } else {
                radiance
            }
        };
        let meets =
            || first.is_some() || path.events().iter().any(|it| matches!(it, Event::MediumHit(_)));
        match self {
            Self::Clamped => Some(clamped()),
            Self::Background => (!meets()).then(clamped),
            Self::Coverage => meets().then_some(DVec3::ONE),
            Self::GuideAlbedo => Some(guides(path).0),
            Self::GuideNormal => guides(path).1,
            Self::Albedo => first?.1.albedo,
            Self::Normal => first?.1.normal,
            Self::ShadingNormal => first?.1.shading_normal,
            Self::Depth => Some(DVec3::splat(first?.1.position?.distance(first?.0))),
            Self::Position => first?.1.position,
            Self::ObjectId => {
                let id = first.and_then(|(_, hit)| hit.object).map_or(0, |object| object.0 + 1);
                Some(DVec3::splat(id.into()))
            }
            Self::Variance => Some(path.radiance()),
            Self::PathLength => {
                let scatters = path.events().iter().filter(|it| matches!(it, Event::Scatter(_)));
                Some(DVec3::splat(scatters.count() as f64))
            }
        }
    }

    /// `samples` counts this one too.
    fn add(self, sums: &mut [f64], value: DVec3, samples: f64) {
        let old = DVec3::from_slice(sums);
        match self {
            Self::Variance => {
                let mean = old + (value - old) / samples;
                let deviations = DVec3::from_slice(&sums[3..]) + (value - old) * (value - mean);
                mean.write_to_slice(sums);
                deviations.write_to_slice(&mut sums[3..]);
            }
            Self::ObjectId => {
                let id = value.x as u32;
                let rank = |slot: &&mut f64| (slot.to_bits() as u32 != id, slot.to_bits());
                if let Some(slot) = sums.iter_mut().min_by_key(rank) {
                    *slot = f64::from_bits(((slot.to_bits() >> 32) + 1) << 32 | u64::from(id));
                }
            }
            _ => {
                (old + value).write_to_slice(sums);
                sums[3] += 1.0;
            }
        }
    }

    fn value(self, sums: &[f64], samples: f64) -> DVec3 {
        match self {
            Self::Variance => DVec3::from_slice(&sums[3..]) / (samples * (samples - 1.0)).max(1.0),
            Self::ObjectId => {
                let most = sums.iter().map(|slot| slot.to_bits()).max().unwrap_or(0);
                DVec3::splat((most as u32).into())
            }
            Self::Depth | Self::Position => DVec3::from_slice(sums) / sums[3].max(1.0),
            _ => DVec3::from_slice(sums) / samples,
        }
    }
}

/// Where the camera ray started, and the surface that it hit.
fn first_surface<'a>(path: &Path<'a>) -> Option<(DVec3, &'a SurfaceHit)> {
    let first_hit = path
        .events()
        .iter()
        .find(|event| matches!(event, Event::SurfaceHit(_) | Event::MediumHit(_)));
    match (path.events().first()?, first_hit?) {
        (Event::New(new), Event::SurfaceHit(hit)) => Some((new.origin?, hit)),
        _ => None,
    }
}

/// The albedo and the normal where a path first scatters off something rough. A denoiser keeps the
/// detail that these have, so a lamp or the sky gives its own colour.
fn guides(path: &Path<'_>) -> (DVec3, Option<DVec3>) {
    let (mut tint, mut last) = (DVec3::ONE, None);
    for event in path.events() {
        match event {
            Event::SurfaceHit(hit) => last = Some(hit),
            Event::Scatter(it) if it.lobe == Lobe::Specular => {
                (tint, last) = (tint * it.weight.unwrap_or(DVec3::ONE), None)
            }
            Event::Scatter(_) | Event::MediumHit(_) => break,
            _ => {}
        }
    }
    let albedo = last.and_then(|hit| hit.albedo).map_or_else(|| path.radiance(), |it| tint * it);
    (albedo.clamp(DVec3::ZERO, DVec3::ONE), last.and_then(|hit| hit.shading_normal))
}
