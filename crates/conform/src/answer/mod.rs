//! The picture that a scene must give.

mod closed_form;
mod ggx;
mod lamps;
mod ray;
mod reference;

use glam::DVec3;

pub(crate) use closed_form::{Fresnel, Model};

use crate::picture::{Grid, Picture, around};
use crate::scene::{Material, Scene, Shape};

/// A depth limit of 8 allows this many bounces, however it is counted.
pub(crate) const FEWEST_BOUNCES: usize = 6;

/// Where a test's right picture comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// Mirrors and glass are followed to a lamp, the sky, or a rough surface that sees only those.
    ClosedForm,
    /// The same, for lamps that are far thinner than a pixel.
    FineClosedForm,
    /// The geometric series of a diffuse sphere, with a round lamp at its centre.
    Series,
    /// Pathscope, at so many samples.
    Rendered(u32),
}

/// Pixels with one number show the same surface. There is none where a filter may reach another.
pub(crate) type Regions = Grid<Option<u64>>;

pub(crate) struct Answer {
    /// The light after no bounce, after one, and so on. The last has the rest too.
    pub bounces: Vec<Picture>,
    pub regions: Regions,
}

impl Answer {
    pub fn new(scene: &Scene, source: Source, model: Model) -> Self {
        let (mut bounces, seen) = closed_form::draw(scene, model, source == Source::FineClosedForm);
        let is_alone = |pixel| around(pixel).all(|near| seen.get(near) == Some(&seen[pixel]));
        let regions = Grid::from_fn(|pixel| seen[pixel].filter(|_| is_alone(pixel)));
        match source {
            Source::Series => bounces.splice(1.., series(scene)).for_each(drop),
            Source::Rendered(samples) => {
                let whole = reference::render(scene, samples);
                let rest = Grid::from_fn(|pixel| whole[pixel] - bounces[0][pixel]);
                bounces.splice(1.., [rest]);
            }
            _ => {}
        }
        Self { bounces, regions }
    }

    /// With each bounce's light multiplied by a factor of its number.
    pub fn weighted(&self, factor: impl Fn(usize) -> DVec3) -> Picture {
        let factors = Vec::from_iter((0..self.bounces.len()).map(factor));
        let layers = || self.bounces.iter().zip(&factors);
        Grid::from_fn(|pixel| layers().map(|(light, factor)| light[pixel] * factor).sum())
    }

    pub fn up_to(&self, bounces: usize) -> Picture {
        self.weighted(|bounce| DVec3::splat(f64::from(bounce <= bounces)))
    }

    pub fn whole(&self) -> Picture {
        self.up_to(usize::MAX)
    }

    /// The whole picture, and then that of each depth limit which is allowed.
    pub fn with_any_depth(&self) -> impl Iterator<Item = Picture> {
        let limits = FEWEST_BOUNCES..self.bounces.len() - 1;
        [usize::MAX].into_iter().chain(limits).map(|limit| self.up_to(limit))
    }
}

/// Each point of the wall sees the lamp with the form factor (r / R)², and the wall with the rest.
fn series(scene: &Scene) -> Vec<Picture> {
    const TERMS: usize = 16;
    let parts = Vec::from_iter(scene.objects.iter().map(|it| (&it.shape, &it.material)));
    let [
        (Shape::Sphere { radius: room, .. }, Material::Diffuse(albedo)),
        (Shape::Sphere { radius: lamp, .. }, Material::Lamp(radiance)),
    ] = parts[..]
    else {
        unreachable!("a series needs a round room and a round lamp")
    };
    let form_factor = (lamp / room).powi(2);
    let (direct, kept) = (albedo * form_factor * radiance, albedo * (1.0 - form_factor));
    let term = |index: usize| {
        let light = direct * kept.powf(index as f64);
        Grid::from_fn(|_| if index == TERMS { light / (1.0 - kept) } else { light })
    };
    (0..=TERMS).map(term).collect()
}
