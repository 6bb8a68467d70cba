//! The tests of sampling routines, which are asked about many directions at once.

use glam::DVec3;
use pathscope_events::{Lobe, Rgb};
use rand::RngExt;

use super::cells::{COLUMNS, Cells, ROWS};
use super::chi_square::{SAMPLES, chi_square, histograms};
use super::failure::Failure;
use super::random::{Generator, seeded, uniform};
use super::statistics::estimate;
use crate::material::{BsdfSample, Lobes};
use crate::sampling::warp;

/// From where a material is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The direction to the viewer. The surface's normal is +z.
    pub to_viewer: DVec3,
    /// The number by which a blend chooses its material.
    pub choice: f64,
}

/// A material, or a light, which ignores the views. Each answer has one item for each view.
pub trait Routines {
    /// Chooses directions, each from three numbers between 0 and 1.
    fn sample(&self, views: &[View], random: &[DVec3]) -> Vec<Option<BsdfSample>>;

    /// The value and the density towards each direction.
    fn evaluate(&self, views: &[View], to_light: &[DVec3]) -> Vec<Lobes>;

    /// The share of the light that each sample passes on, without refraction's squeezing.
    fn passed_on(&self, views: &[View], random: &[DVec3]) -> Vec<Rgb> {
        self.sample(views, random).into_iter().map(passed_on).collect()
    }
}

/// What one test found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// What is wrong, if anything is.
    pub verdict: Result<(), Failure>,
    /// How many samples it could judge.
    pub samples: usize,
    /// The cells of the maps.
    pub cells: Cells,
    /// A value for each cell, by name: the `observed` and `expected` samples, or the largest
    /// relative `error`.
    pub maps: Vec<(&'static str, Vec<f64>)>,
}

/// Tests one set of routines. Each test is seeded.
pub struct Harness<'a> {
    /// What it tests.
    pub routines: &'a dyn Routines,
    /// How many the statistical tests take.
    pub samples: usize,
    /// The relative error up to which two values are equal.
    pub tolerance: f64,
    /// Whether the cells close in on the samples, as a small light needs.
    pub zooms: bool,
}

impl<'a> Harness<'a> {
    /// One that is loose enough for a material that computes in single precision.
    pub fn new(routines: &'a dyn Routines) -> Self {
        Self { routines, samples: SAMPLES, tolerance: 1e-4, zooms: false }
    }

    /// Whether the samples of one kind of lobe follow its density.
    pub fn chi_square(&self, view: View, lobe: Lobe) -> Outcome {
        let samples = self.draw(view, self.samples, &mut seeded(1));
        let of_lobe = samples.into_iter().flatten().filter(|it| it.lobe == lobe);
        let directions: Vec<_> = of_lobe.map(|it| it.direction.normalize()).collect();
        let mut outcome = self.outcome(&directions);
        let pdf = |to_light: &[DVec3]| {
            let lobes = self.routines.evaluate(&vec![view; to_light.len()], to_light);
            lobes.iter().map(|it| it.of(lobe).pdf).collect()
        };
        let counted = histograms(outcome.cells, (&directions, self.samples), pdf);
        outcome.verdict = counted.and_then(|[observed, expected]| {
            let verdict = chi_square(&observed, &expected);
            outcome.maps = vec![("observed", observed), ("expected", expected)];
            verdict
        });
        outcome
    }

    /// Whether a sample's weight and density are those that an evaluation of its direction gives,
    /// and whether samples can reach all the light.
    pub fn consistency(&self, view: View) -> Outcome {
        const COUNT: usize = 2000;
        let mut rng = seeded(2);
        let samples: Vec<_> = self.draw(view, COUNT, &mut rng).into_iter().flatten().collect();
        let mut directions: Vec<_> = samples.iter().map(|it| it.direction).collect();
        let mut outcome = self.outcome(&directions);
        directions.extend((0..COUNT).map(|_| warp::sphere(uniform(&mut rng))));
        let lobes = self.routines.evaluate(&vec![view; directions.len()], &directions);

        for (&BsdfSample { direction, lobe, weight, pdf, .. }, lobes) in samples.iter().zip(&lobes)
        {
            let eval = lobes.of(lobe);
            let length_error = (direction.length() - 1.0).abs();
            if length_error.is_nan() || length_error > 0.01 * self.tolerance {
                let problem = || format!("the sampled direction {direction} is not of unit length");
                outcome.fail(direction, 1.0, problem);
            } else if !(weight.is_finite() && weight.min_element() >= 0.0) {
                outcome.fail(direction, 1.0, || format!("a sample has the weight {weight}"));
            } else if lobe != Lobe::Specular {
                let error = relative_error(Rgb::splat(pdf), Rgb::splat(eval.pdf))
                    .max(relative_error(weight * pdf, eval.value));
                self.hold(&mut outcome, direction, error, || {
                    format!(
                        "towards {direction:.3}, sampling gives the weight {weight:.5} and the pdf \
                         {pdf:.5}, but evaluating gives the weight {:.5} and the pdf {:.5}",
                        eval.value / eval.pdf,
                        eval.pdf
                    )
                });
            }
        }
        // Light that no sample can find would be lost without any noise to show it.
        for (&anywhere, lobes) in directions.iter().zip(&lobes).skip(samples.len()) {
            for eval in [lobes.diffuse, lobes.glossy] {
                if eval.pdf == 0.0 && eval.value != Rgb::ZERO {
                    let problem =
                        || format!("the value {} towards {anywhere:.3} has a pdf of 0", eval.value);
                    outcome.fail(anywhere, 1.0, problem);
                }
            }
        }
        outcome
    }

    /// Whether swapping the viewer and the light changes nothing but refraction's factor of eta
    /// squared. The viewers are on both sides, or in front alone.
    pub fn reciprocity(&self, is_two_sided: bool) -> Outcome {
        let mut rng = seeded(3);
        let draw = |_| {
            let anywhere = warp::sphere(uniform(&mut rng));
            let to_viewer = if is_two_sided { anywhere } else { anywhere.with_z(anywhere.z.abs()) };
            (View { to_viewer, choice: rng.random() }, uniform::<3, DVec3>(&mut rng))
        };
        let (views, random): (Vec<_>, Vec<_>) = (0..4000).map(draw).unzip();
        let samples = views.iter().zip(self.routines.sample(&views, &random));
        let pairs: Vec<_> = samples
            .filter_map(|(view, it)| Some((*view, it.filter(|it| it.lobe != Lobe::Specular)?)))
            .collect();
        let (views, lights): (Vec<_>, Vec<_>) =
            pairs.iter().map(|(view, it)| (*view, it.direction)).unzip();
        let swap = |(view, it): &(View, BsdfSample)| {
            (View { to_viewer: it.direction, ..*view }, view.to_viewer)
        };
        let (swapped, viewers): (Vec<_>, Vec<_>) = pairs.iter().map(swap).unzip();
        let (there, back) =
            (self.routines.evaluate(&views, &lights), self.routines.evaluate(&swapped, &viewers));

        let mut outcome = self.outcome(&lights);
        let bsdf =
            |it: Lobes, to_light: DVec3| (it.diffuse.value + it.glossy.value) / to_light.z.abs();
        for ((view, sample), (there, back)) in pairs.iter().zip(there.into_iter().zip(back)) {
            let (to_viewer, BsdfSample { direction, eta, .. }) = (view.to_viewer, *sample);
            let (forth, back) = (bsdf(there, direction) * (eta * eta), bsdf(back, to_viewer));
            self.hold(&mut outcome, direction, relative_error(forth, back), || {
                format!(
                    "it is not reciprocal: between {to_viewer:.3} and {direction:.3} it is \
                     {forth:.5} one way and {back:.5} the other"
                )
            });
        }
        outcome
    }

    /// The albedo under a uniform white sky, and whether no more light leaves than arrives.
    pub fn furnace(&self, to_viewer: DVec3) -> (Rgb, Outcome) {
        let mut rng = seeded(4);
        let draw = |_| (View { to_viewer, choice: rng.random() }, uniform::<3, DVec3>(&mut rng));
        let (views, random): (Vec<_>, Vec<_>) = (0..self.samples).map(draw).unzip();
        let shares = self.routines.passed_on(&views, &random);
        let mut each = shares.iter().copied();
        let (albedo, error) = estimate(shares.len() as u32, || each.next().unwrap_or_default());
        let failure = || Failure::new(format!("it makes light: its albedo is {albedo:.3}"));
        let verdict = albedo.cmple(1.002 + 5.0 * error).all().then_some(()).ok_or_else(failure);
        let samples = shares.iter().filter(|it| **it != Rgb::ZERO).count();
        (albedo, Outcome { verdict, samples, cells: Cells::EVEN, maps: Vec::new() })
    }

    fn draw(&self, view: View, count: usize, rng: &mut Generator) -> Vec<Option<BsdfSample>> {
        let random: Vec<DVec3> = (0..count).map(|_| uniform(rng)).collect();
        self.routines.sample(&vec![view; count], &random)
    }

    /// That of a test of these directions which has found nothing yet.
    fn outcome(&self, directions: &[DVec3]) -> Outcome {
        let cells = if self.zooms { Cells::around(directions) } else { Cells::EVEN };
        Outcome { verdict: Ok(()), samples: directions.len(), cells, maps: Vec::new() }
    }

    fn hold(&self, outcome: &mut Outcome, at: DVec3, error: f64, problem: impl FnOnce() -> String) {
        if error <= self.tolerance {
            outcome.map(at, error)
        } else {
            outcome.fail(at, error, problem)
        }
    }
}

impl Outcome {
    fn map(&mut self, direction: DVec3, error: f64) {
        self.maps.resize_with(1, || ("error", vec![0.0; ROWS * COLUMNS]));
        let largest = &mut self.maps[0].1[self.cells.index(direction)];
        *largest = largest.max(error);
    }

    /// The first problem is the one that is told.
    fn fail(&mut self, direction: DVec3, error: f64, problem: impl FnOnce() -> String) {
        self.map(direction, error);
        if self.verdict.is_ok() {
            self.verdict = Err(Failure::new(problem()));
        }
    }
}

/// The directions that a material is seen from: three in front of it, and two behind.
pub fn viewers() -> impl Iterator<Item = DVec3> {
    [(0.9, 0.1), (0.5, 0.33), (0.12, 0.8), (-0.85, 0.6), (-0.3, 0.2)]
        .into_iter()
        .map(|(cos, turns)| warp::direction(cos, turns))
}

pub(super) fn passed_on(sample: Option<BsdfSample>) -> Rgb {
    sample.map_or(Rgb::ZERO, |it| it.weight * it.eta * it.eta)
}

/// That of the worst channel. It is 1 for what is no number.
fn relative_error(a: Rgb, b: Rgb) -> f64 {
    let errors = (a - b).abs() / (a.abs().max(b.abs()) + 1e-8);
    if errors.is_finite() { errors.max_element() } else { 1.0 }
}
