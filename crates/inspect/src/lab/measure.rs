//! Whether a cure has made a symptom go, and by how much.

use std::collections::BTreeSet;

use pathscope_events::{LightId, ObjectId, Rgb};
use pathscope_observe::Percent;

use super::case::{clue, tally};
use super::sight::{Clue, Sight};
use super::survey::Survey;
use super::symptoms::{FEWEST_PIXELS, Kind, Symptom, is_veiled};

/// A dark pixel is lit if it gets so many times brighter, and is no longer black.
const BRIGHTER: f64 = 3.0;
/// A change is real if it is so many standard errors, and visible if it is so much in sRGB.
const ERRORS: f64 = 3.0;
const VISIBLE: f64 = 0.015;

/// The sights of a survey's pixels without a cure and with it.
#[derive(Clone, Copy)]
pub(super) struct Outcome<'a> {
    pub survey: &'a Survey,
    pub before: &'a [Sight],
    pub after: &'a [Sight],
}

impl Outcome<'_> {
    /// The measured effect in words, if the symptom goes from at least this share of its pixels.
    pub fn relief(&self, symptom: &Symptom, least: f64) -> Option<String> {
        let pixels = &symptom.pixels[..];
        let gone = |is_gone: &dyn Fn(&Sight, &Sight) -> bool| {
            let share = self.count(pixels, is_gone) as f64 / pixels.len() as f64;
            (share >= least).then_some(Percent(share))
        };
        let change = || {
            self.change(pixels)
                .map(|it| format!("changes these pixels by {:.0} of 255", 255.0 * it))
        };
        let black = self.survey.black;
        match symptom.kind {
            Kind::Dark => {
                let is_lit =
                    |a: &Sight, b: &Sight| b.brightness() > black.max(BRIGHTER * a.brightness());
                let lit = gone(&is_lit)?;
                // Flipping a mesh that is wound both ways only moves the black.
                let darkened = self.count(&self.all(), &|a, b| {
                    b.subject == a.subject && b.brightness() == 0.0 && is_lit(b, a)
                });
                (darkened < self.count(pixels, &is_lit).div_ceil(2)).then(|| match pixels.len() {
                    1 => "lights this pixel".into(),
                    _ => format!("lights {lit} of these pixels"),
                })
            }
            Kind::Clipped => {
                let moved = |a: &Sight, b: &Sight| {
                    a.spot.map(|it| it.position) != b.spot.map(|it| it.position)
                };
                let shown = gone(&|a, b| {
                    moved(a, b) && b.spot.is_some() && (b.brightness() > black || a.is_empty())
                })?;
                // A plane that cuts a wall away, to look into a room, is meant.
                let [before, after] = [self.before, self.after].map(objects_shown);
                let reveals = after.len() >= before.len();
                reveals.then(|| format!("shows what was missing in {shown} of these pixels"))
            }
            Kind::Transparent | Kind::Buried => self.appears(symptom.object?),
            Kind::Coincident(_) => self.appears(symptom.object?).or_else(|| self.mends(symptom)),
            Kind::Murky => gone(&|_, b| !is_veiled(b)).and_then(|_| change()),
            Kind::Leaning => gone(&|a, b| b.lean() < 0.7 * a.lean()).and_then(|_| change()),
            Kind::WrongMedium(_) | Kind::WrongIndex(_) | Kind::Linted => change(),
            Kind::DeadLight(light) => {
                let [own, cured] = self.sampled(light, pixels);
                let gain = cured - own;
                let all = total(self.after, pixels, Sight::brightness);
                (gain > 7.0 * own && gain > 0.1 * all && all > black * pixels.len() as f64).then(
                    || {
                        format!(
                            "makes it give {} of these pixels' light",
                            Percent((gain / all).min(1.0))
                        )
                    },
                )
            }
            Kind::Truncated | Kind::BehindGlass(_) => {
                let [before, after] =
                    [self.before, self.after].map(|it| total(it, pixels, Sight::brightness));
                let least = if symptom.kind == Kind::Truncated { 1.15 } else { 1.5 };
                change().filter(|_| after > least * before)?;
                if let Kind::BehindGlass(light) = symptom.kind {
                    let [own, cured] = self.sampled(light, pixels);
                    (cured > least * own).then_some(())?;
                }
                Some(format!(
                    "brings back {} of these pixels' light",
                    Percent(1.0 - before / after)
                ))
            }
            Kind::Faulty => self.mends(symptom),
            Kind::Terminator => None,
        }
    }

    /// How much of the whole picture changes, from 0 to 1, by which findings are ranked.
    pub fn effect(&self) -> f64 {
        let products = self.all().into_iter().map(|index| self.squared_change(index));
        (products.sum::<f64>().max(0.0) / self.before.len() as f64).sqrt()
    }

    fn all(&self) -> Vec<usize> {
        (0..self.before.len()).collect()
    }

    fn count(&self, pixels: &[usize], test: &dyn Fn(&Sight, &Sight) -> bool) -> usize {
        pixels.iter().filter(|&&index| test(&self.before[index], &self.after[index])).count()
    }

    /// What shadow rays bring of one light, before and after. A cure may let others through instead.
    fn sampled(&self, light: LightId, pixels: &[usize]) -> [f64; 2] {
        [self.before, self.after].map(|it| total(it, pixels, |it| it.light_of(light).sampled))
    }

    fn appears(&self, object: ObjectId) -> Option<String> {
        let shown = |sights: &[Sight]| {
            sights.iter().filter(|it| it.spot.is_some_and(|it| it.object == object)).count()
        };
        let (before, after) = (shown(self.before), shown(self.after));
        (after >= before + FEWEST_PIXELS.max(before / 10)).then(|| {
            let [before, after] = [before, after].map(|count| Percent(self.survey.share(count)));
            format!("shows it in {after} of the picture, and not {before}")
        })
    }

    fn mends(&self, symptom: &Symptom) -> Option<String> {
        let faults = |sights: &[Sight]| {
            sights.iter().flat_map(|it| &it.faults).filter(|it| symptom.is_about(it)).count()
        };
        let (before, after) = (faults(self.before), faults(self.after));
        (before >= 2 * FEWEST_PIXELS && 10 * after <= before).then(|| {
            format!(
                "takes away {} of these wrong paths",
                Percent(1.0 - after as f64 / before as f64)
            )
        })
    }

    /// The root mean square of the change on a display, less its noise, if it is real and visible.
    fn change(&self, pixels: &[usize]) -> Option<f64> {
        let (count, squares) =
            (pixels.len() as f64, pixels.iter().map(|&it| self.squared_change(it)));
        let mean = squares.clone().sum::<f64>() / count;
        let error = (squares.map(|it| (it - mean) * (it - mean)).sum::<f64>()).sqrt() / count;
        (mean > ERRORS * error && mean > VISIBLE * VISIBLE).then(|| mean.sqrt())
    }

    /// The two halves of the samples have other noise, so in their product it averages out.
    fn squared_change(&self, index: usize) -> f64 {
        let shown = |light: Rgb| light.clamp(Rgb::ZERO, Rgb::ONE).map(f64::sqrt);
        let [first, second] = [0, 1].map(|half| {
            shown(self.after[index].halves[half]) - shown(self.before[index].halves[half])
        });
        first.dot(second) / 3.0
    }
}

fn total(sights: &[Sight], pixels: &[usize], of: impl Fn(&Sight) -> f64) -> f64 {
    pixels.iter().map(|&index| of(&sights[index])).sum()
}

fn objects_shown(sights: &[Sight]) -> BTreeSet<ObjectId> {
    tally(sights, clue!(Clue::Shows(object) => object)).into_iter().map(|it| it.0).collect()
}
