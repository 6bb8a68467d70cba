//! Whether a path's weights multiply up, and Russian roulette keeps to the chances that it claims.

use fearless_simd::prelude::*;
use pathscope_events::flat::{Departure, Lanes, Light};
use pathscope_events::{Event, Reason, Rgb};

use super::mean::SIGMAS;
use crate::cause::{Message, Why};
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::numbers::{Percent, Triple, short};
use crate::screen::{ByRow, Screen, by_eight, screens_itself};
use crate::segmented_path::{SegmentedPath, Step};
use crate::stored::{self, Measurements};
use crate::sum::Sum;

/// Covers single precision, and the six digits of each of five printed numbers.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone, Default)]
pub(super) struct Throughput {
    plays: f64,
    survivors: f64,
    /// The mean and the variance of the number of survivors, by the chances that were claimed.
    expected: Sum,
    variance: Sum,
    /// Whether roulette ended a path without saying at what chance.
    is_blind: bool,
    /// The light that each path has gathered.
    sums: [ByRow<f64>; 3],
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

impl StatefulDetector for Throughput {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        let (mut sum, mut first_play) = (None, None);
        for (index, step) in path.steps.iter().enumerate() {
            if let Some(next) = path.steps.get(index + 1) {
                balance(step, next, sink);
            }
            if let Some(roulette) = step.roulette.filter(|_| path.weight > 0) {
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
        let Some(end) = path.terminal() else { return };
        if end.reason == Reason::Roulette && path.weight > 0 {
            self.play(end.survival, false);
            first_play.get_or_insert(path.end());
        }
        if let Some(event) = first_play {
            sink.suspect(None, event);
        }
        if let Some((sum, value)) =
            sum.zip(end.radiance).filter(|(sum, value)| differ(*sum, *value))
        {
            let why = match differ(sum.min(Rgb::splat(value.max_element())), value)
                || value == Rgb::ZERO
                || value.max_element().fract() != 0.0
            {
                true => Why::guess("light is added twice, dropped or clamped"),
                false => causes::FILM_CLAMP.because("each sample is clamped, which loses light"),
            };
            let (sum, value) = (Triple(sum), Triple(value));
            let symptom =
                format_args!("A sample's contributions add up to {sum}, but its value is {value}.");
            sink.blame(None, path.end(), symptom, why);
        }
    }

    fn merge(&mut self, later: Self) {
        self.plays += later.plays;
        self.survivors += later.survivors;
        self.expected.merge(&later.expected);
        self.variance.merge(&later.variance);
        self.is_blind |= later.is_blind;
    }

    fn store(&self) -> Option<Measurements> {
        Some(Measurements::Throughput(stored::Throughput {
            plays: self.plays,
            survivors: self.survivors,
            expected: (&self.expected).into(),
            variance: (&self.variance).into(),
            is_blind: self.is_blind,
        }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::Throughput(stored) = stored else { return None };
        let stored::Throughput { plays, survivors, expected, variance, is_blind } = stored;
        *self = Self {
            plays,
            survivors,
            expected: expected.into(),
            variance: variance.into(),
            is_blind,
            sums: Default::default(),
        };
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        // The constant covers small counts, for which the normal law is too bold.
        let allowed = (SIGMAS * self.variance.value().sqrt() + 8.0).max(0.001 * self.plays);
        let expected = self.expected.value();
        if !self.is_blind && (self.survivors - expected).abs() > allowed {
            let [found, claimed] =
                [self.survivors, expected].map(|count| Percent(count / self.plays));
            let symptom = format_args!(
                "Paths survive roulette {found} of the time, but the chances that it claims come to {claimed}."
            );
            let why = causes::ROULETTE_RATE
                .because("the test is the wrong way round, or its random number is reused");
            conclusion.confirm(None, Message::new(symptom, why));
        }
    }
}

fn balance(step: &Step<'_>, next: &Step<'_>, sink: &mut FindingSink<'_>) -> Option<()> {
    let (before, bounce) = (step.bounce?.throughput?, next.bounce?);
    let weight = if step.boundary.is_some() { Rgb::ONE } else { step.scatter?.weight? };
    let survival = step.roulette.map_or(Some(1.0), |roulette| roulette.survival)?.min(1.0);
    let unweighted = before * step.transmittance().unwrap_or(Rgb::ONE) * weight;
    let (found, due) = (bounce.throughput?, unweighted / survival);
    if !differ(found, due) {
        return None;
    }
    let roulette = |text| causes::ROULETTE_WEIGHT.because(text);
    let (object, why) = if !differ(found, unweighted) {
        (None, roulette("the survivors of roulette are not divided by their chance"))
    } else if !differ(found, due / survival) {
        (None, roulette("the survivors of roulette are divided by their chance twice"))
    } else if step.roulette.is_some() && !differ(found, unweighted * survival) {
        (None, roulette("the survivors of roulette are multiplied by their chance, not divided"))
    } else if step.roulette.is_some() && !differ(found, unweighted / (1.0 - survival)) {
        (None, roulette("the survivors of roulette are divided by the chance of being ended"))
    } else if [before, before * weight * weight, weight]
        .iter()
        .any(|it| !differ(found, it / survival))
    {
        let text = "the throughput is not multiplied by each scatter's weight once";
        (step.object(), causes::SCATTER_WEIGHT.because(text))
    } else {
        let guesses = "a factor is applied twice, left out, or applied without being reported";
        (step.object(), Why::guess(guesses))
    };
    let (found, due, survival) = (Triple(found), Triple(due), short(survival));
    let symptom = format_args!(
        "A throughput is {found}, but the factors before it make {due} (with survival {survival})."
    );
    sink.blame(object, bounce.index, symptom, why);
    Some(())
}

/// NaN differs from nothing, since another detector reports it. The constant forgives underflow.
#[inline]
fn differ(a: Rgb, b: Rgb) -> bool {
    (a - b).abs().cmpgt(a.abs().max(b.abs()) * TOLERANCE + 1e-30).any()
}

impl Screen for Throughput {
    fn light(&mut self, row: usize, it: &Light<'_>) -> Lanes {
        by_eight!(at in it.pdfs[0] => {
            for (sums, radiance) in self.sums.iter_mut().zip(it.radiance) {
                let sums = sums.lanes(row);
                at.store(it.lanes, at.load(sums) + at.load(radiance), sums);
            }
            0
        })
    }

    fn departure(&mut self, row: usize, it: &Departure<'_>) -> Lanes {
        let goes_on = (it.scatters | it.passes) & !it.ends;
        by_eight!(at in it.eta => {
            let mut wanted = 0;
            for (channel, sums) in self.sums.iter_mut().enumerate() {
                let due = at.load(it.throughputs[0][channel]) * at.load(it.weight[channel]);
                let found = at.load(it.throughputs[1][channel]) * at.load(it.survival);
                wanted |= goes_on & at.less(due.abs() * (0.1 * TOLERANCE), (found - due).abs());
                let sums = sums.lanes(row);
                wanted |= it.ends & at.unequal(at.load(sums), at.load(it.radiance[channel]));
                at.store(it.ends, at.all(0.0), sums);
            }
            wanted
        })
    }
}
