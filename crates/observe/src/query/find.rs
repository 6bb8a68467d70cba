//! Counting and listing the samples that match a query.

use pathscope_events::{Event, Flow, Observer, Part, Path, Pixel, Reason, Rgb};

use super::{Condition, Lpe, heaviness, radiance, route_of};
use crate::lowest::Lowest;

/// An expression and a condition. A path must meet those that are given.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// One of the path's contributions must match it.
    pub lpe: Option<Lpe>,
    /// It must hold for the path.
    pub condition: Option<Condition>,
}

impl Filter {
    /// The light of the path that matches, if the path passes. It does not allocate.
    pub fn select(&self, path: &Path<'_>) -> Option<Rgb> {
        if self.condition.as_ref().is_some_and(|condition| !condition.holds(path)) {
            return None;
        }
        let Some(lpe) = &self.lpe else { return Some(radiance(path)) };
        let mut sum = None;
        lpe.for_each_match(path, |_, light| {
            *sum.get_or_insert(Rgb::ZERO) += light.radiance.unwrap_or_default();
        });
        sum
    }

    /// Whether it reads a field that is filled only for an observer that wants costly fields.
    pub fn wants_costly_fields(&self) -> bool {
        self.condition.as_ref().is_some_and(Condition::wants_costly_fields)
    }

    /// The index among the events of the heaviest contribution that matches.
    pub(crate) fn heaviest(&self, path: &Path<'_>) -> Option<usize> {
        let weight = |index: usize| match &path.events()[index] {
            Event::Contribution(light) => Some(heaviness(light.radiance.unwrap_or_default())),
            _ => None,
        };
        let mut heaviest = None;
        let mut offer = |index| heaviest = heaviest.max(weight(index).zip(Some(index)));
        match &self.lpe {
            Some(lpe) => lpe.for_each_match(path, |index, _| offer(index)),
            None => (0..path.events().len()).for_each(offer),
        }
        heaviest.map(|(_, index)| index)
    }
}

/// What a [`Find`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// The samples that were seen.
    pub samples: u64,
    /// The samples that match.
    pub matches: u64,
    /// The share of all light that matches, with the channels added up. A black picture has none.
    pub share: Option<f64>,
    /// The first matches in row, column, sample order, or the heaviest.
    pub examples: Vec<Match>,
}

/// A sample that matches.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// Its pixel.
    pub pixel: Pixel,
    /// Its index in that pixel.
    pub sample: u32,
    /// The light of it that matches.
    pub value: Rgb,
    /// The depth of its last segment.
    pub depth: u32,
    /// Why it ended, unless it is unfinished.
    pub terminal: Option<Reason>,
    /// The way of its heaviest contribution that matches, as a light path expression.
    pub route: Option<String>,
}

/// Counts the paths that pass a [`Filter`], and keeps some. They may come in any order.
#[derive(Debug)]
pub struct Find {
    filter: Filter,
    heaviest_first: bool,
    samples: u64,
    matches: u64,
    all_light: f64,
    matching_light: f64,
    /// By rank, row, column and sample.
    examples: Lowest<(u64, u32, u32, u32), Match>,
}

impl Find {
    /// A search that keeps so many examples.
    pub fn new(filter: Filter, examples: usize) -> Self {
        Self {
            filter,
            heaviest_first: false,
            samples: 0,
            matches: 0,
            all_light: 0.0,
            matching_light: 0.0,
            examples: Lowest::new(examples),
        }
    }

    /// Whether to keep the heaviest matches in place of the first.
    #[must_use]
    pub fn heaviest_first(self, heaviest_first: bool) -> Self {
        Self { heaviest_first, ..self }
    }

    /// What was found in the runs that this search observed.
    pub fn finish(self) -> Found {
        let Self { samples, matches, examples, .. } = self;
        let share = Some(self.matching_light / self.all_light).filter(|share| share.is_finite());
        Found { samples, matches, share, examples: examples.into_items().collect() }
    }
}

impl Observer for Find {
    type Part = Self;

    fn fork(&self) -> Self {
        let empty = Self::new(self.filter.clone(), 0).heaviest_first(self.heaviest_first);
        Self { examples: self.examples.fork(), ..empty }
    }

    fn merge(&mut self, part: Self) -> Flow {
        self.samples += part.samples;
        self.matches += part.matches;
        self.all_light += part.all_light;
        self.matching_light += part.matching_light;
        self.examples.merge(part.examples);
        Flow::Continue(())
    }

    fn wants_costly_fields(&self) -> bool {
        self.filter.wants_costly_fields()
    }
}

impl Part for Find {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        self.samples += 1;
        self.all_light += radiance(path).element_sum();
        let Some(value) = self.filter.select(path) else { return Flow::Continue(()) };
        self.matches += 1;
        self.matching_light += value.element_sum();
        let (pixel, sample) = (path.pixel(), path.sample());
        let rank = if self.heaviest_first { !heaviness(value) } else { 0 };
        self.examples.offer((rank, pixel.y, pixel.x, sample), || Match {
            pixel,
            sample,
            value,
            depth: path.depth_at(usize::MAX),
            terminal: path.terminal().map(|terminal| terminal.reason),
            route: self.filter.heaviest(path).map(|index| route_of(path, index)),
        });
        Flow::Continue(())
    }
}
