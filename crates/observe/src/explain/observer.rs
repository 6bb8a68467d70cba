//! Adding up the paths of one pixel.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pathscope_events::{Event, Flow, Lobe, Observer, Part, Path, Pixel, Rgb};

use super::explanation::{Explanation, HeavyContribution, HeavySample, SampleGroup};
use super::fate::{Blocker, Fate};
use crate::lowest::Lowest;
use crate::query::{self, Class, Filter, heaviness};

/// More classes than this are lumped together, so that memory does not grow with samples.
const MOST_CLASSES: usize = 4096;

/// Explains one pixel, and ignores the paths of others. They may come in any order.
#[derive(Debug)]
pub struct Explainer {
    pixel: Pixel,
    samples: u64,
    sum: Rgb,
    lights: BTreeMap<Option<String>, Rgb>,
    classes: BTreeMap<Option<Class>, Rgb>,
    top_samples: Lowest<(Reverse<u64>, u32), HeavySample>,
    unlit_samples: u64,
    blockers: SampleGroups<Blocker>,
    fates: SampleGroups<Fate>,
}

impl Explainer {
    /// An observer that keeps so many of the pixel's heaviest samples.
    pub fn new(pixel: Pixel, top_samples: usize) -> Self {
        Self {
            pixel,
            samples: 0,
            sum: Rgb::ZERO,
            lights: BTreeMap::new(),
            classes: BTreeMap::new(),
            top_samples: Lowest::new(top_samples),
            unlit_samples: 0,
            blockers: SampleGroups(BTreeMap::new()),
            fates: SampleGroups(BTreeMap::new()),
        }
    }

    /// The explanation of the samples that were observed.
    pub fn finish(self) -> Explanation {
        let samples = self.samples.max(1) as f64;
        let fates = self.fates.sorted();
        Explanation {
            pixel: self.pixel,
            samples: self.samples,
            value: self.sum / samples,
            lights: means(self.lights, samples),
            classes: means(self.classes, samples),
            top_samples: self.top_samples.into_items().collect(),
            dark_samples: fates.iter().map(|fate| fate.count).sum(),
            unlit_samples: self.unlit_samples,
            blockers: self.blockers.sorted(),
            fates,
        }
    }

    fn add_to_class(&mut self, class: Option<Class>, light: Rgb) {
        let has_room = self.classes.len() < MOST_CLASSES || self.classes.contains_key(&class);
        *self.classes.entry(class.filter(|_| has_room)).or_default() += light;
    }

    fn add_lit(&mut self, path: &Path<'_>, value: Rgb) {
        Class::for_each(path, |_, contribution, class| {
            if let Some(light) = contribution.radiance.filter(|light| *light != Rgb::ZERO) {
                let name = contribution.light.map(|id| path.header().light_name(id).into());
                *self.lights.entry(name).or_default() += light;
                self.add_to_class(Some(class), light);
            }
        });
        if path.radiance() == Rgb::ZERO {
            // Only the terminal tells of this light.
            *self.lights.entry(None).or_default() += value;
            self.add_to_class(None, value);
        }
        let sample = path.sample();
        self.top_samples.offer((Reverse(heaviness(value)), sample), || {
            let heaviest = Filter::default().heaviest(path).map(|index| describe(path, index));
            HeavySample { sample, value, heaviest }
        });
    }

    fn add_dark(&mut self, path: &Path<'_>) {
        let is_shadow_ray = |event: &Event| matches!(event, Event::LightSample(_));
        let is_rough =
            |event: &Event| matches!(event, Event::Scatter(it) if it.lobe != Lobe::Specular);
        let events = || path.events().iter();
        self.unlit_samples += u64::from(events().any(is_rough) && !events().any(is_shadow_ray));
        self.fates.add(Fate::of(path), 1, path.sample());
        if let Some(blocker) = Blocker::of(path) {
            self.blockers.add(blocker, 1, path.sample());
        }
    }
}

fn describe(path: &Path<'_>, contribution: usize) -> HeavyContribution {
    let factor = query::largest_factor(path, contribution);
    HeavyContribution {
        class: query::class_of(path, contribution),
        route: query::route_of(path, contribution),
        cause: factor.cause,
        factor: factor.value,
        event: factor.event,
        object: factor.object.map(|id| path.header().object_name(id).into()),
        reason: factor.describe(path.header()),
    }
}

fn means<K>(sums: BTreeMap<K, Rgb>, samples: f64) -> Vec<(K, Rgb)> {
    let mut means: Vec<_> = sums.into_iter().map(|(key, sum)| (key, sum / samples)).collect();
    means.sort_by_key(|(_, mean)| Reverse(heaviness(*mean)));
    means
}

impl Observer for Explainer {
    type Part = Self;

    fn fork(&self) -> Self {
        Self { top_samples: self.top_samples.fork(), ..Self::new(self.pixel, 0) }
    }

    fn merge(&mut self, part: Self) -> Flow {
        self.samples += part.samples;
        self.sum += part.sum;
        for (name, light) in part.lights {
            *self.lights.entry(name).or_default() += light;
        }
        for (class, light) in part.classes {
            self.add_to_class(class, light);
        }
        self.top_samples.merge(part.top_samples);
        self.unlit_samples += part.unlit_samples;
        self.blockers.merge(part.blockers);
        self.fates.merge(part.fates);
        Flow::Continue(())
    }

    fn wants_costly_fields(&self) -> bool {
        true
    }
}

impl Part for Explainer {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        if path.pixel() == self.pixel {
            let value = query::radiance(path);
            self.samples += 1;
            self.sum += value;
            if value == Rgb::ZERO { self.add_dark(path) } else { self.add_lit(path, value) }
        }
        Flow::Continue(())
    }
}

/// A count and the lowest sample for each key.
#[derive(Debug)]
struct SampleGroups<T>(BTreeMap<T, (u64, u32)>);

impl<T: Ord> SampleGroups<T> {
    fn add(&mut self, what: T, count: u64, sample: u32) {
        let (total, first) = self.0.entry(what).or_insert((0, sample));
        (*total, *first) = (*total + count, sample.min(*first));
    }

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(what, (count, sample))| self.add(what, count, sample));
    }

    fn sorted(self) -> Vec<SampleGroup<T>> {
        let tallies =
            self.0.into_iter().map(|(what, (count, sample))| SampleGroup { what, count, sample });
        let mut tallies: Vec<_> = tallies.collect();
        tallies.sort_by_key(|tally| Reverse(tally.count));
        tallies
    }
}
