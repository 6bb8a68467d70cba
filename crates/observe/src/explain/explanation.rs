//! What is known about one pixel's value.

use pathscope_events::{Pixel, Rgb};

use super::fate::{Blocker, Fate};
use crate::query::{Class, FactorKind};

/// Why a pixel has its value. In each list the largest item comes first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The pixel.
    pub pixel: Pixel,
    /// How many samples it has.
    pub samples: u64,
    /// Their mean.
    pub value: Rgb,
    /// The value by light. They add up to it. `None` is light whose source the events do not name.
    pub lights: Vec<(Option<String>, Rgb)>,
    /// The value by class of path. They add up to it. `None` is light whose way the events do not
    /// tell, or whose class came after 4,096 others.
    pub classes: Vec<(Option<Class>, Rgb)>,
    /// The heaviest samples that carry light.
    pub top_samples: Vec<HeavySample>,
    /// How many samples carry no light.
    pub dark_samples: u64,
    /// How many of those scattered where a light could be sampled, and yet tried no shadow ray.
    pub unlit_samples: u64,
    /// The dark samples by what blocked their first blocked shadow ray, if any was.
    pub blockers: Vec<SampleGroup<Blocker>>,
    /// The dark samples by how they ended. The counts add up to `dark_samples`.
    pub fates: Vec<SampleGroup<Fate>>,
}

/// One of a pixel's heaviest samples.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeavySample {
    /// Its index in the pixel.
    pub sample: u32,
    /// Its radiance. The pixel gets this over the number of samples.
    pub value: Rgb,
    /// Its heaviest contribution, if the events give contributions.
    pub heaviest: Option<HeavyContribution>,
}

/// The heaviest contribution of a sample.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeavyContribution {
    /// Its class, as a light path expression.
    pub class: String,
    /// Its way with names, as a light path expression.
    pub route: String,
    /// The kind of its largest factor.
    pub cause: FactorKind,
    /// That factor.
    pub factor: f64,
    /// The index of that factor's event.
    pub event: usize,
    /// The object at which that factor arose.
    pub object: Option<String>,
    /// That factor in words.
    pub reason: String,
}

/// The samples that have something in common.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SampleGroup<T> {
    /// What they have in common.
    pub what: T,
    /// How many they are.
    pub count: u64,
    /// The lowest index among them.
    pub sample: u32,
}

impl Explanation {
    /// The share of the pixel that a part of it is, with the channels added up.
    pub fn share(&self, part: Rgb) -> f64 {
        part.element_sum() / self.value.element_sum()
    }

    /// The share of the pixel that one sample gives.
    pub fn share_of(&self, sample: &HeavySample) -> f64 {
        self.share(sample.value / self.samples as f64)
    }
}
