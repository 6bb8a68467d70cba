//! Extra pictures of a frame, made from its events.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use pathscope_events::{Event, Flow, Observer, Part, Path, Pixel, SurfaceHit};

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
}

impl Layer {
    /// Every layer with its name.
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

/// Makes [`Layer`]s of the pixels of one run.
#[derive(Debug)]
pub struct Layers {
    layers: Arc<[Layer]>,
    /// For each pixel in turn, each layer's value.
    values: Vec<Vec3>,
}

/// The share of [`Layers`] in one block of pixels.
#[derive(Debug)]
pub struct LayersPart {
    done: Layers,
    pixel: Option<Pixel>,
    sums: Sums,
}

#[derive(Debug, Default)]
struct Sums {
    samples: f64,
    hits: f64,
    albedo: DVec3,
    normal: DVec3,
    shading_normal: DVec3,
    depth: f64,
    position: DVec3,
    /// Each id that was hit, and how often.
    objects: Vec<(u32, u32)>,
    /// Welford's running mean and sum of squared deviations.
    mean: DVec3,
    deviations: DVec3,
    scatters: f64,
}

impl Layers {
    /// An observer that makes these layers.
    pub fn new(layers: &[Layer]) -> Self {
        Self { layers: layers.into(), values: Vec::new() }
    }

    /// The pixels of the layer at this index of the list given, row by row.
    pub fn pixels(&self, index: usize) -> impl Iterator<Item = [f32; 3]> {
        self.values.iter().skip(index).step_by(self.layers.len().max(1)).map(Vec3::to_array)
    }
}

impl Observer for Layers {
    type Part = LayersPart;

    fn fork(&self) -> LayersPart {
        LayersPart {
            done: Self { layers: Arc::clone(&self.layers), values: Vec::new() },
            pixel: None,
            sums: Sums::default(),
        }
    }

    fn merge(&mut self, mut part: LayersPart) -> Flow {
        part.close_pixel();
        self.values.append(&mut part.done.values);
        Flow::Continue(())
    }

    fn wants_costly_fields(&self) -> bool {
        self.layers.contains(&Layer::Albedo)
    }
}

impl LayersPart {
    fn close_pixel(&mut self) {
        if self.pixel.take().is_some() {
            let sums = std::mem::take(&mut self.sums);
            self.done
                .values
                .extend(self.done.layers.iter().map(|&layer| sums.value(layer).as_vec3()));
        }
    }
}

impl Part for LayersPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        if self.pixel != Some(path.pixel()) {
            self.close_pixel();
            self.pixel = Some(path.pixel());
        }
        self.sums.add(path);
        Flow::Continue(())
    }
}

impl Sums {
    fn add(&mut self, path: &Path<'_>) {
        self.samples += 1.0;
        self.scatters +=
            path.events().iter().filter(|event| matches!(event, Event::Scatter(_))).count() as f64;
        let (radiance, old_mean) = (path.radiance(), self.mean);
        self.mean += (radiance - old_mean) / self.samples;
        self.deviations += (radiance - old_mean) * (radiance - self.mean);

        let first = first_surface(path);
        let id = first.and_then(|(_, hit)| hit.object).map_or(0, |object| object.0 + 1);
        match self.objects.iter_mut().find(|(seen, _)| *seen == id) {
            Some((_, count)) => *count += 1,
            None => self.objects.push((id, 1)),
        }
        let Some((origin, hit)) = first else { return };
        let position = hit.position.unwrap_or_default();
        self.hits += 1.0;
        self.albedo += hit.albedo.unwrap_or_default();
        self.normal += hit.normal.unwrap_or_default();
        self.shading_normal += hit.shading_normal.unwrap_or_default();
        self.position += position;
        self.depth += position.distance(origin);
    }

    fn value(&self, layer: Layer) -> DVec3 {
        match layer {
            Layer::Albedo => self.albedo / self.samples,
            Layer::Normal => self.normal / self.samples,
            Layer::ShadingNormal => self.shading_normal / self.samples,
            Layer::Depth => DVec3::splat(self.depth / self.hits.max(1.0)),
            Layer::Position => self.position / self.hits.max(1.0),
            Layer::ObjectId => DVec3::splat(
                self.objects.iter().max_by_key(|(_, count)| count).map_or(0, |(id, _)| *id).into(),
            ),
            Layer::Variance => self.deviations / (self.samples * (self.samples - 1.0)).max(1.0),
            Layer::PathLength => DVec3::splat(self.scatters / self.samples),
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
