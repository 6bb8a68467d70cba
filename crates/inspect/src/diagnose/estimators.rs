//! Holds the three ways of finding light to one answer.

use std::collections::BTreeMap;

use pathscope_events::{Contribution, Event, Flow, LightId, Observer, Part, Path, Via, luminance};

use pathscope_observe::{
    Example, Finding, Message, Percent, Severity, Skipped, Summary, Why, causes,
};
use pathscope_render::{Error, Render, Strategy};

use crate::scene_detector::{CheckedScene, Observed, SceneDetector};

pub(super) const NAME: &str = "estimators";

const STRATEGIES: [(Strategy, &str); 3] =
    [(Strategy::Mis, "MIS"), (Strategy::Light, "light sampling"), (Strategy::Bsdf, "scattering")];
const SIGMAS: f64 = 5.0;
const TOLERANCE: f64 = 0.01;
/// With more noise than this, a strategy could be off by half and pass.
const MOST_NOISE: f64 = 0.1;

/// For each light, what reached the picture by paths that every strategy can find.
#[derive(Default)]
struct Sums {
    samples: f64,
    lights: BTreeMap<LightId, LightSum>,
    /// Those of the current path.
    parts: Vec<(LightId, f64)>,
}

#[derive(Clone, Copy, Default)]
struct LightSum {
    samples: u64,
    light: f64,
    squares: f64,
    /// The sums of squares that light sampling and scattering would have alone, by the densities
    /// of these paths. A run that never finds a small lamp sees no noise of its own.
    foreseen: [f64; 2],
    first: Option<Example>,
}

impl LightSum {
    fn foresee(&mut self, contribution: &Contribution, value: f64, pdfs: [f64; 2]) {
        let own = pdfs[usize::from(contribution.via != Some(Via::LightSample))];
        let unweighted = value / contribution.mis_weight.unwrap_or(1.0);
        for (foreseen, pdf) in self.foreseen.iter_mut().zip(pdfs) {
            *foreseen += value * unweighted * own / pdf;
        }
    }
}

impl Part for Sums {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        self.samples += 1.0;
        for (index, event) in path.events().iter().enumerate() {
            let Event::Contribution(found) = event else { continue };
            let (Some(light), Some(radiance)) = (found.light, found.radiance) else { continue };
            let (pdfs, value) = (
                [found.light_pdf, found.scatter_pdf].map(|pdf| pdf.unwrap_or(0.0)),
                luminance(radiance),
            );
            if pdfs[0] > 0.0 && pdfs[1] > 0.0 && value > 0.0 && value.is_finite() {
                let sum = self.lights.entry(light).or_default();
                sum.foresee(found, value, pdfs);
                sum.first.get_or_insert_with(|| Example::new(path, index));
                self.parts.push((light, value));
            }
        }
        self.parts.sort_by_key(|(light, _)| *light);
        for parts in self.parts.chunk_by(|a, b| a.0 == b.0) {
            let (sum, value) = (
                self.lights.entry(parts[0].0).or_default(),
                parts.iter().map(|part| part.1).sum::<f64>(),
            );
            (sum.samples, sum.light, sum.squares) =
                (sum.samples + 1, sum.light + value, sum.squares + value * value);
        }
        self.parts.clear();
        Flow::Continue(())
    }
}

impl Observer for Sums {
    type Part = Self;

    fn fork(&self) -> Self {
        Self::default()
    }

    fn merge(&mut self, part: Self) -> Flow {
        self.samples += part.samples;
        for (light, later) in part.lights {
            let sum = self.lights.entry(light).or_default();
            *sum = LightSum {
                samples: sum.samples + later.samples,
                light: sum.light + later.light,
                squares: sum.squares + later.squares,
                foreseen: [0, 1].map(|index| sum.foreseen[index] + later.foreseen[index]),
                first: sum.first.or(later.first),
            };
        }
        Flow::Continue(())
    }
}

pub(super) struct Estimators;

impl SceneDetector for Estimators {
    fn conclude(
        &self,
        scene: &CheckedScene<'_>,
        _: &Observed<'_>,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let CheckedScene { scene, settings, header, .. } = scene;
        let mut runs: [Sums; 3] = Default::default();
        for ((sums, (strategy, _)), offset) in runs.iter_mut().zip(STRATEGIES).zip(0..) {
            let mut settings = (*settings).clone();
            (settings.strategy, settings.seed) = (strategy, settings.seed.wrapping_add(offset));
            Render::new(scene, &settings).observe(sums).run()?;
        }
        let (mut findings, mut judged, mut all) = (Vec::new(), 0.0, 0.0);
        for (light, mis) in &runs[0].lights {
            let estimates = [0, 1, 2].map(|run| {
                let sum = runs[run].lights.get(light).copied().unwrap_or_default();
                let squares = sum.squares.max([0.0, mis.foreseen[0], mis.foreseen[1]][run]);
                (sum.light, (squares - sum.light * sum.light / runs[run].samples).max(0.0).sqrt())
            });
            let is_clear = |(a, b): &(usize, usize)| {
                estimates[*a].1.hypot(estimates[*b].1) < MOST_NOISE * mis.light
            };
            let differ = |&(a, b): &(usize, usize)| {
                let ((a, a_noise), (b, b_noise)) = (estimates[a], estimates[b]);
                (a - b).abs() > (SIGMAS * a_noise.hypot(b_noise)).max(TOLERANCE * a.max(b))
            };
            let mut pairs = [(0, 1), (0, 2), (1, 2)].into_iter().filter(is_clear).peekable();
            all += mis.light;
            judged += pairs.peek().map_or(0.0, |_| mis.light);
            if let Some((a, b)) = pairs.find(differ) {
                let name = header.light_name(*light);
                let symptom = format!(
                    "Of the light of {name:?} that every strategy can reach, {} finds {} of what {} finds.",
                    STRATEGIES[a].1,
                    Percent(estimates[a].0 / estimates[b].0),
                    STRATEGIES[b].1
                );
                // A wrong pdf would set light sampling and scattering apart too.
                let is_mis_alone = differ(&(0, 1)) && differ(&(0, 2)) && !differ(&(1, 2));
                let why = if is_mis_alone && !summary.blames_random_numbers() {
                    causes::MIS_WEIGHTS.because(
                    "MIS weights that do not add up to 1, since light sampling and scattering alone agree",
                )
                } else {
                    Why::guess(
                        "MIS weights that do not add up to 1, or a pdf of a light or a material that is not the \
                     density of its samples",
                    )
                };
                let message = Message::new(symptom, why);
                let mut finding = Finding::new(NAME, Severity::Defect, Some(name), message);
                (finding.count, finding.examples, finding.is_aggregate) =
                    (mis.samples, mis.first.into_iter().collect(), true);
                findings.push(finding);
            }
        }
        summary.add_with_samples(findings);
        if all == 0.0 {
            summary.skipped.push(Skipped::new(
                NAME,
                "inconclusive: no light can be found by more than one strategy",
            ));
        } else if judged < 0.9 * all {
            let reason = format!(
                "inconclusive for {} of the light, which is too noisy; raise --spp",
                Percent(1.0 - judged / all)
            );
            summary.skipped.push(Skipped::new(NAME, reason));
        }
        Ok(())
    }
}
