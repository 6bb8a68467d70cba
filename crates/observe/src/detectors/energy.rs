//! Objects that scatter more light than they receive.

use pathscope_events::{MediumId, ObjectId, Reason, Rgb};
use rustc_hash::FxHashMap;
use serde_derive::{Deserialize, Serialize};

use super::statistics::{Mean, Triple};
use crate::detector::{Rule, Verdict};
use crate::story::{Step, Story};
use crate::{Report, Stored};

const LIMIT: f64 = 1.001;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Energy {
    /// The mean weight as it is given, and with refraction's 1 / eta squared taken out. Renderers
    /// differ in whether they apply that factor, so both must be too high.
    weights: FxHashMap<Scatterer, [Mean; 2]>,
    /// The object that stands for each medium.
    holders: FxHashMap<MediumId, Option<ObjectId>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
enum Scatterer {
    Surface(Option<ObjectId>),
    Medium(MediumId),
}

impl Rule for Energy {
    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>) {
        for step in &story.steps {
            let scatterer = match (step.surface, step.collision.and(step.medium().flatten())) {
                (Some(hit), _) => Scatterer::Surface(hit.object),
                (_, Some(medium)) => Scatterer::Medium(medium),
                _ => continue,
            };
            let Some(weights) = weights(story, step).filter(|weights| weights[1].is_finite())
            else {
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
                        let index =
                            story.header().objects.iter().position(|o| o.medium == Some(medium));
                        index.map(|index| ObjectId(index as u32))
                    }),
                };
                report.suspect(object, scatter.index);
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
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn conclude(self, verdict: &mut Verdict<'_>) {
        let is_hot =
            |means: &[Mean; 2]| means[0].at_least().min(means[1].at_least()).max_element() > LIMIT;
        let mut hot: Vec<_> = self.weights.into_iter().filter(|(_, means)| is_hot(means)).collect();
        hot.sort_by_key(|(scatterer, _)| *scatterer);
        for (scatterer, [given, unscaled]) in hot {
            let header = verdict.header;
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
            let cause = if mean.max_element() < 1.05 {
                "an albedo just above 1, or a pure white under a model that gains a little, as glTF's and \
                 Disney's do"
            } else {
                "an albedo above 1, a pdf that is too small, or a BSDF that lacks its normalisation"
            };
            let message = format!(
                "The mean weight of {count} scatters on {name} is {}: light is made from nothing. \
                 Likely cause: {cause}.",
                Triple(mean)
            );
            verdict.confirm(object, message);
        }
    }
}

#[inline]
fn weights(story: &Story<'_>, step: &Step<'_>) -> Option<[Rgb; 2]> {
    let Some(scatter) = step.scatter else {
        // A sample that fails is a weight of 0. The back of a one-sided surface is no sample.
        let is_back = step.surface.is_some_and(|hit| hit.albedo == Some(Rgb::ZERO));
        return (story.ended_by(Reason::Absorbed) && !is_back).then_some([Rgb::ZERO; 2]);
    };
    let eta = if scatter.refracted == Some(false) {
        1.0
    } else {
        scatter.eta.or_else(|| (step.crosses() != Some(true)).then_some(1.0))?
    };
    scatter.weight.map(|weight| [weight, weight * eta * eta])
}
