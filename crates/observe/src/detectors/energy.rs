//! Objects that scatter more light than they receive.

use std::sync::Arc;

use pathscope_events::{Header, Lobe, MediumId, ObjectId, Reason, Rgb};
use rustc_hash::FxHashMap;

use super::mean::Mean;
use crate::cause::{Message, Why};
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::numbers::Triple;
use crate::screen::{Screen, screens_itself};
use crate::segmented_path::{SegmentedPath, Step};
use crate::stored::{self, Measurements, stored_as};

const LIMIT: f64 = 1.001;

#[derive(Clone, Default)]
pub(super) struct Energy {
    /// The mean weight as it is given, and with refraction's 1 / eta squared taken out. Renderers
    /// differ in whether they apply that factor, so both must be too high.
    weights: FxHashMap<Scatterer, [Mean; 2]>,
    /// The object that stands for each medium that has had a weight above 1.
    holders: FxHashMap<MediumId, Option<ObjectId>>,
    /// Whether a weight above 1 ever came with an albedo above 1, for the objects where that is known.
    has_high_albedo: FxHashMap<Option<ObjectId>, bool>,
    /// The first object that holds each medium, as far as the header told at the start.
    first_holders: Arc<FxHashMap<MediumId, ObjectId>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Scatterer {
    Surface(Option<ObjectId>),
    Medium(MediumId),
}

stored_as!(Scatterer <=> Scatterer: Surface(object), Medium(medium));

impl StatefulDetector for Energy {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        for step in path.steps_in_statistics() {
            let scatterer = match (step.surface, step.collision.and(step.medium().flatten())) {
                (Some(hit), _) => Scatterer::Surface(hit.object),
                (_, Some(medium)) => Scatterer::Medium(medium),
                _ => continue,
            };
            let Some(weights) = weights(path, step).filter(|weights| weights[1].is_finite()) else {
                continue;
            };
            let means = self.weights.entry(scatterer).or_default();
            means[0].add(weights[0]);
            means[1].add(weights[1]);
            if let Some(scatter) =
                step.scatter.filter(|_| weights[0].min(weights[1]).max_element() > LIMIT)
            {
                let object = match scatterer {
                    Scatterer::Surface(object) => object,
                    Scatterer::Medium(medium) => *self.holders.entry(medium).or_insert_with(|| {
                        let named_later =
                            || holders(path.header()).find(|it| it.0 == medium).map(|it| it.1);
                        self.first_holders.get(&medium).copied().or_else(named_later)
                    }),
                };
                sink.suspect(object, scatter.index);
                // Our own albedo leaves out the colours of other lobes, so it clears only a diffuse one.
                let is_whole = scatter.lobe == Lobe::Diffuse || !path.header().all_fields;
                let is_high =
                    step.surface.and_then(|hit| hit.albedo).map(|it| it.max_element() > LIMIT);
                if let Some(is_high) = is_high.filter(|is_high| *is_high || is_whole) {
                    *self.has_high_albedo.entry(object).or_default() |= is_high;
                }
            }
        }
    }

    fn merge(&mut self, later: Self) {
        for (scatterer, [given, unscaled]) in later.weights {
            let means = self.weights.entry(scatterer).or_default();
            means[0].merge(given);
            means[1].merge(unscaled);
        }
        self.holders.extend(later.holders);
        for (object, is_high) in later.has_high_albedo {
            *self.has_high_albedo.entry(object).or_default() |= is_high;
        }
    }

    fn store(&self) -> Option<Measurements> {
        let weights =
            self.weights.iter().map(|(at, means)| ((*at).into(), means.each_ref().map(Into::into)));
        Some(Measurements::Energy(stored::Energy {
            weights: weights.collect(),
            holders: self.holders.clone().into_iter().collect(),
            has_high_albedo: self.has_high_albedo.clone().into_iter().collect(),
        }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::Energy(stored) = stored else { return None };
        self.weights = stored
            .weights
            .into_iter()
            .map(|(at, means)| (at.into(), means.map(Mean::from)))
            .collect();
        self.holders = stored.holders.into_iter().collect();
        self.has_high_albedo = stored.has_high_albedo.into_iter().collect();
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let is_hot =
            |means: &[Mean; 2]| means[0].at_least().min(means[1].at_least()).max_element() > LIMIT;
        let mut hot: Vec<_> = self.weights.iter().filter(|(_, means)| is_hot(means)).collect();
        hot.sort_by_key(|(scatterer, _)| *scatterer);
        for (&scatterer, [given, unscaled]) in hot {
            let header = conclusion.header;
            let (object, name) = match scatterer {
                Scatterer::Surface(Some(object)) => {
                    (Some(object), format!("{:?}", header.object_name(object)))
                }
                Scatterer::Surface(None) => (None, "surfaces".into()),
                Scatterer::Medium(medium) => (
                    self.holders.get(&medium).copied().flatten(),
                    format!("the medium {:?}", header.medium_name(medium)),
                ),
            };
            let (count, mean) = (given.count, given.value().min(unscaled.value()));
            let symptom = format!(
                "The mean weight of {count} scatters on {name} is {}: light is made from nothing.",
                Triple(mean)
            );
            let why = self.cause(scatterer, mean.max_element() < 1.05);
            conclusion.confirm(object, Message::new(symptom, why));
        }
    }
}

fn holders(header: &Header) -> impl DoubleEndedIterator<Item = (MediumId, ObjectId)> {
    let objects = header.objects.iter().enumerate();
    objects.filter_map(|(index, info)| Some((info.medium?, ObjectId(index as u32))))
}

impl Energy {
    pub fn new(header: &Header) -> Self {
        Self { first_holders: Arc::new(holders(header).rev().collect()), ..Self::default() }
    }

    fn cause(&self, scatterer: Scatterer, is_slight: bool) -> Why {
        let Scatterer::Surface(object) = scatterer else {
            return causes::MEDIUM_ALBEDO
                .because("an albedo above 1, or a phase function whose pdf is too small");
        };
        match (self.has_high_albedo.get(&object), is_slight) {
            (Some(true), _) => causes::ALBEDO.because("an albedo above 1"),
            (Some(false), true) => causes::GAINS_ENERGY.because(
                "a pure white under a model that gains a little, as glTF's and Disney's do",
            ),
            (Some(false), false) => causes::GAINS_ENERGY
                .because("a pdf that is too small, or a BSDF that lacks its normalisation"),
            (None, true) => Why::guess(
                "an albedo just above 1, or a pure white under a model that gains a little, as glTF's \
                 and Disney's do",
            ),
            (None, false) => Why::guess(
                "an albedo above 1, a pdf that is too small, or a BSDF that lacks its normalisation",
            ),
        }
    }
}

#[inline]
fn weights(path: &SegmentedPath<'_>, step: &Step<'_>) -> Option<[Rgb; 2]> {
    let Some(scatter) = step.scatter else {
        // A sample that fails is a weight of 0. The back of a one-sided surface is no sample.
        let is_back = step.surface.is_some_and(|hit| hit.albedo == Some(Rgb::ZERO));
        return (path.ended_by(Reason::Absorbed) && !is_back).then_some([Rgb::ZERO; 2]);
    };
    let eta = if scatter.refracted == Some(false) {
        1.0
    } else {
        scatter.eta.or_else(|| (step.crosses() != Some(true)).then_some(1.0))?
    };
    scatter.weight.map(|weight| [weight, weight * eta * eta])
}

impl Screen for Energy {}
