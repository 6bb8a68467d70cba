//! Goes through the tests in order, and blocks those that rest on a failure.

use std::cell::{OnceCell, RefCell};

use pathscope_observe::detectors::{Encoding, SavedPicture};
use pathscope_observe::{Cause, Message, Why};

use crate::answer::{Answer, Model};
use crate::evidence::{Evidence, Witness};
use crate::judge::judge;
use crate::measure::{Failure, Verdict};
use crate::picture::{HEIGHT, Picture, WIDTH};
use crate::test::{Measure, Test};
use crate::transfer::{Decoded, describe, nearest_curve};

/// What came of asking a renderer for a test's picture.
pub enum Delivery {
    /// The picture, with its values as they are stored.
    Picture(SavedPicture),
    /// Why the renderer does not draw this scene.
    Lacking(String),
    /// Why there is no picture to judge, and the mistake if that shows it.
    Broken(String, Option<Why>),
}

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The picture is right.
    Passed,
    /// It is wrong, or the renderer gave none that could be read.
    Failed,
    /// It was not chosen, the renderer lacks its feature, or the picture shows nothing either way.
    Skipped,
    /// It rests on a test that failed.
    Blocked,
}

impl Status {
    /// The word for it in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
            Self::Blocked => "blocked",
        }
    }
}

/// The result of one test.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// What was measured, or why nothing was.
    pub message: String,
    /// Why it failed, if that is known.
    pub cause: Option<Cause>,
    /// The answer and the renderer's picture, if they were compared.
    pub pictures: Option<[Picture; 2]>,
}

impl Outcome {
    fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), cause: None, pictures: None }
    }

    fn failed(message: &str, why: Option<Why>) -> Self {
        let cause = why.and_then(|why| Message::new("", why).cause);
        Self { cause, ..Self::new(Status::Failed, message) }
    }
}

/// Gives each test's outcome. `render` is called at most once for a test. It may be called for one
/// that is blocked or not chosen, whose picture helps to judge another. `done` hears of each outcome.
pub fn grade(
    tests: &[Test],
    is_chosen: impl Fn(&Test) -> bool,
    render: impl FnMut(&Test) -> Delivery,
    mut done: impl FnMut(&Outcome),
) -> Vec<Outcome> {
    let render = RefCell::new(render);
    let grader = Grader {
        tests,
        render: &|test| render.borrow_mut()(test),
        deliveries: tests.iter().map(|_| OnceCell::new()).collect(),
        answers: tests.iter().map(|_| OnceCell::new()).collect(),
        curve: OnceCell::new(),
    };
    let mut failures: Vec<&Test> = Vec::new();
    let outcome = |(index, test): (usize, &'_ Test)| {
        let root = failures.iter().find(|failed| test.feature.rests_on(failed.feature));
        let outcome = match root {
            _ if !is_chosen(test) => Outcome::new(Status::Skipped, "It was not chosen."),
            Some(root) => Outcome::new(Status::Blocked, format!("It rests on {}.", root.name)),
            None => grader.outcome(index),
        };
        // A crash or an unreadable file says nothing of the feature, so the rest go on.
        if outcome.cause.is_some() {
            failures.push(&tests[index]);
        }
        done(&outcome);
        outcome
    };
    tests.iter().enumerate().map(outcome).collect()
}

struct Grader<'a> {
    tests: &'a [Test],
    render: &'a dyn Fn(&Test) -> Delivery,
    deliveries: Vec<OnceCell<Delivery>>,
    answers: Vec<OnceCell<Answer>>,
    /// That of pictures of whole numbers, if any test shows it.
    curve: OnceCell<Option<Encoding>>,
}

impl Grader<'_> {
    fn delivery(&self, index: usize) -> &Delivery {
        self.deliveries[index].get_or_init(|| match (self.render)(&self.tests[index]) {
            Delivery::Picture(it)
                if (it.width as usize, it.pixels.len()) != (WIDTH, WIDTH * HEIGHT) =>
            {
                let height = it.pixels.len() / it.width.max(1) as usize;
                let message =
                    format!("The picture is {}x{height}, and must be {WIDTH}x{HEIGHT}.", it.width);
                Delivery::Broken(message, None)
            }
            delivery => delivery,
        })
    }

    fn saved(&self, index: usize) -> Option<&SavedPicture> {
        match self.delivery(index) {
            Delivery::Picture(saved) => Some(saved),
            _ => None,
        }
    }

    fn answer(&self, index: usize) -> &Answer {
        let test = &self.tests[index];
        self.answers[index].get_or_init(|| Answer::new(&test.scene, test.source, Model::default()))
    }

    /// There is none if the picture is of whole numbers, and no flat colour was delivered.
    fn curve(&self, saved: &SavedPicture) -> Option<Encoding> {
        let find = || {
            let flat = (0..self.tests.len()).filter(|it| self.tests[*it].measure == Measure::Curve);
            let pictures = flat.filter_map(|it| {
                Some((self.saved(it).filter(|it| it.step > 0.0)?, self.answer(it).whole().mean()))
            });
            nearest_curve(pictures)
        };
        if saved.step == 0.0 { Some(Encoding::Gamma(1.0)) } else { *self.curve.get_or_init(find) }
    }

    /// Judges a test's picture, and lets `then` look at the evidence.
    fn examine<T>(&self, index: usize, then: &dyn Fn(Verdict, &Evidence<'_>) -> T) -> Option<T> {
        let (test, saved, answer) = (&self.tests[index], self.saved(index)?, self.answer(index));
        let control = |name: &str| {
            let other = self.tests.iter().position(|test| test.name == name)?;
            self.examine(other, &|verdict, it| Witness {
                verdict,
                got: it.got.clone(),
                ratio: it.ratio(),
            })
        };
        let got = Decoded::new(saved, self.curve(saved)?);
        let mut evidence = Evidence {
            scene: &test.scene,
            source: test.source,
            tolerance: test.tolerance,
            answer,
            regions: answer.regions.clone(),
            saved,
            got: &got,
            control: &control,
        };
        Some(then(judge(test, &mut evidence), &evidence))
    }

    fn outcome(&self, index: usize) -> Outcome {
        let test = &self.tests[index];
        let conclude = |verdict, it: &Evidence<'_>| {
            let pictures = Some([it.answer.whole(), it.got.light.clone()]);
            let outcome = match verdict {
                Verdict::Passed if test.measure == Measure::Curve && it.saved.step > 0.0 => {
                    Outcome::new(
                        Status::Passed,
                        self.curve(it.saved).map(describe).unwrap_or_default(),
                    )
                }
                Verdict::Passed => Outcome::new(Status::Passed, ""),
                Verdict::Undecided(reason) => Outcome::new(Status::Skipped, reason),
                Verdict::Failed(Failure { fact, why: Some(why) }) => {
                    Outcome::failed(&fact, Some(why))
                }
                Verdict::Failed(Failure { fact, why: None }) => {
                    let diagnosis = (test.diagnose)(it).unwrap_or(test.otherwise.into());
                    let facts = Vec::from_iter([fact].into_iter().chain(diagnosis.fact));
                    Outcome::failed(&facts.join(" "), Some(diagnosis.why))
                }
            };
            Outcome { pictures, ..outcome }
        };
        self.examine(index, &conclude).unwrap_or_else(|| match self.delivery(index) {
            Delivery::Broken(message, why) => Outcome::failed(message, *why),
            Delivery::Lacking(reason) => Outcome::new(Status::Skipped, reason),
            Delivery::Picture(_) => Outcome::new(
                Status::Skipped,
                "Its transfer curve is not known without the picture of flat-sky or flat-lamp.",
            ),
        })
    }
}
