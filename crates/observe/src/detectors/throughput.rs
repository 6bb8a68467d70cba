//! The ledger of a path's weights, and the honesty of Russian roulette.

use pathscope_events::{Event, Reason, Rgb};
use serde_derive::{Deserialize, Serialize};

use super::statistics::{Percent, SIGMAS, Triple, short};
use crate::detector::{Rule, Verdict};
use crate::story::{Step, Story};
use crate::{Report, Stored, Sum};

/// Covers single precision, and the six digits of each of five printed numbers.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Throughput {
    plays: f64,
    survivors: f64,
    /// The mean and the variance of the number of survivors, by the chances that were claimed.
    expected: Sum,
    variance: Sum,
    /// Whether roulette ended a path without saying at what chance.
    is_blind: bool,
}

impl Throughput {
    fn play(&mut self, survival: Option<f64>, survived: bool) {
        let Some(chance) = survival.filter(|chance| chance.is_finite()).map(|c| c.clamp(0.0, 1.0))
        else {
            self.is_blind |= survival.is_none();
            return;
        };
        self.plays += 1.0;
        self.survivors += f64::from(u8::from(survived));
        self.expected += chance;
        self.variance += chance * (1.0 - chance);
    }
}

impl Rule for Throughput {
    fn observe(&mut self, story: &Story<'_>, report: &mut Report<'_>) {
        let (mut sum, mut first_play) = (None, None);
        for (index, step) in story.steps.iter().enumerate() {
            if let Some(next) = story.steps.get(index + 1) {
                balance(step, next, report);
            }
            if let Some(roulette) = step.roulette {
                self.play(roulette.survival, true);
                first_play.get_or_insert(roulette.index);
            }
            for (_, event) in step.lighting() {
                if let Event::Contribution(light) = event {
                    // One contribution without its radiance leaves the sum unknown.
                    *sum.get_or_insert(Rgb::ZERO) += light.radiance.unwrap_or(Rgb::NAN);
                }
            }
        }
        let Some(end) = story.path.terminal() else { return };
        if end.reason == Reason::Roulette {
            self.play(end.survival, false);
            first_play.get_or_insert(story.end());
        }
        if let Some(event) = first_play {
            report.suspect(None, event);
        }
        if let Some((sum, value)) =
            sum.zip(end.radiance).filter(|(sum, value)| differ(*sum, *value))
        {
            report.flag(None, story.end(), format_args!(
                "A sample's contributions add up to {}, but its value is {}. Likely cause: light is added \
                 twice, dropped or clamped.",
                Triple(sum), Triple(value)
            ));
        }
    }

    fn merge(&mut self, later: Self) {
        self.plays += later.plays;
        self.survivors += later.survivors;
        self.expected.merge(&later.expected);
        self.variance.merge(&later.variance);
        self.is_blind |= later.is_blind;
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn conclude(self, verdict: &mut Verdict<'_>) {
        // The constant covers small counts, for which the normal law is too bold.
        let allowed = (SIGMAS * self.variance.value().sqrt() + 8.0).max(0.001 * self.plays);
        let expected = self.expected.value();
        if !self.is_blind && (self.survivors - expected).abs() > allowed {
            let [found, claimed] =
                [self.survivors, expected].map(|count| Percent(count / self.plays));
            verdict.confirm(None, format!(
                "Paths survive roulette {found} of the time, but the chances that it claims come to {claimed}. \
                 Likely cause: the test is the wrong way round, or its random number is reused."
            ));
        }
    }
}

fn balance(step: &Step<'_>, next: &Step<'_>, report: &mut Report<'_>) -> Option<()> {
    let (before, bounce) = (step.bounce?.throughput?, next.bounce?);
    let weight = if step.boundary.is_some() { Rgb::ONE } else { step.scatter?.weight? };
    let survival = step.roulette.map_or(Some(1.0), |roulette| roulette.survival)?.min(1.0);
    let unweighted = before * step.transmittance().unwrap_or(Rgb::ONE) * weight;
    let (found, due) = (bounce.throughput?, unweighted / survival);
    if !differ(found, due) {
        return None;
    }
    let (object, cause) = if !differ(found, unweighted) {
        (None, "the survivors of roulette are not divided by their chance")
    } else if !differ(found, due / survival) {
        (None, "the survivors of roulette are divided by their chance twice")
    } else if step.roulette.is_some() && !differ(found, unweighted * survival) {
        (None, "the survivors of roulette are multiplied by their chance, not divided")
    } else {
        (step.object(), "a factor is applied twice, left out, or applied without being reported")
    };
    report.flag(object, bounce.index, format_args!(
        "A throughput is {}, but the factors before it make {} (with survival {}). Likely cause: {cause}.",
        Triple(found), Triple(due), short(survival)
    ));
    Some(())
}

/// NaN differs from nothing, since another detector reports it. The constant forgives underflow.
#[inline]
fn differ(a: Rgb, b: Rgb) -> bool {
    (a - b).abs().cmpgt(a.abs().max(b.abs()) * TOLERANCE + 1e-30).any()
}
