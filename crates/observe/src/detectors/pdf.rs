//! Densities and weights of multiple importance sampling that contradict each other.

use std::f64::consts::FRAC_1_PI;

use fearless_simd::prelude::*;
use pathscope_events::flat::{Arrival, Departure, Lanes, Light};
use pathscope_events::{Contribution, DVec3, Event, Header, Lobe, ObjectId, Precision, Via};
use rustc_hash::FxHashMap;

use super::mean::Mean;
use crate::cause::Message;
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::numbers::short;
use crate::screen::{ByRow, Screen, by_eight, screens_itself};
use crate::segmented_path::{SegmentedPath, Step};
use crate::stored::{self, Measurements};

/// Above this density a lobe is so narrow that rounding its direction changes its density.
const NEAR_DELTA: f64 = 1e3;

#[derive(Clone, Default)]
pub(super) struct Pdf {
    /// Over all hits of an object, in x: cos / pi over the pdf of a diffuse reflection, else 0. That
    /// estimates the integral of cos / pi, so its mean is at most 1 however lobes and directions are
    /// chosen. In y: the same less 1 for each such reflection, whose mean is at least 0.
    integrals: FxHashMap<Option<ObjectId>, Mean>,
    /// By the row of a record: the lanes whose rays come from the camera or a specular scatter.
    came_by_delta: ByRow<Lanes>,
}

impl StatefulDetector for Pdf {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        let tolerance = if path.header().precision == Precision::F64 { 1e-3 } else { 1e-2 };
        let mut came_by_delta = false;
        for step in &path.steps {
            came_by_delta |= step.is_primary;
            let mut light_is_delta = false;
            for (index, event) in step.lighting() {
                match event {
                    Event::LightSample(sample) => {
                        light_is_delta = sample.light_pdf.is_none() && sample.scatter_pdf.is_some();
                    }
                    Event::Contribution(light) => {
                        weigh(light, index, [came_by_delta, light_is_delta], sink)
                    }
                    _ => {}
                }
            }
            if path.weight > 0 {
                self.integrate(step, sink);
            }
            let Some(scatter) = step.scatter else {
                came_by_delta &= step.boundary.is_some();
                continue;
            };
            came_by_delta = scatter.lobe == Lobe::Specular;
            if let (Some(sampled), Some(evaluated), false) =
                (scatter.pdf, scatter.evaluated_pdf, came_by_delta)
                && sampled < NEAR_DELTA
                && (sampled - evaluated).abs() > tolerance * (sampled.max(evaluated) + 0.01)
            {
                let (lobe, sampled, evaluated) =
                    (scatter.lobe.name(), short(sampled), short(evaluated));
                let symptom = format_args!(
                    "A {lobe} scatter claims the pdf {sampled}, but evaluating its direction gives {evaluated}."
                );
                let why = causes::SCATTER_PDF.because(
                    "the sampling routine and the pdf function differ by a factor, a Jacobian or the \
                     chance of the lobe",
                );
                sink.blame(step.object(), scatter.index, symptom, why);
            }
        }
    }

    fn merge(&mut self, later: Self) {
        for (object, mean) in later.integrals {
            self.integrals.entry(object).or_default().merge(mean);
        }
    }

    fn store(&self) -> Option<Measurements> {
        let integrals =
            self.integrals.iter().map(|(object, mean)| (*object, mean.into())).collect();
        Some(Measurements::Pdf(stored::Pdf { integrals }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::Pdf(stored) = stored else { return None };
        self.integrals =
            stored.integrals.into_iter().map(|(object, mean)| (object, mean.into())).collect();
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        for (&object, mean) in &self.integrals {
            let (integral, share) = (mean.value().x, mean.value().x - mean.value().y);
            let factor = if mean.at_least().x > 1.02 {
                integral
            } else if mean.at_most().y < -0.15 * share {
                integral / share
            } else {
                continue;
            };
            let symptom = format!(
                "The pdf of diffuse scatters is about {} times the density that they have, which for cosine \
                 sampling is cos / pi.",
                short(1.0 / factor)
            );
            let why = causes::SCATTER_PDF.because(
                "a wrong constant in the pdf, or a pdf that is not that of the sampling routine",
            );
            conclusion.confirm(object, Message::new(symptom, why));
        }
    }
}

impl Pdf {
    fn integrate(&mut self, step: &Step<'_>, sink: &mut FindingSink<'_>) -> Option<()> {
        let hit = step.surface?;
        let mut value = DVec3::ZERO;
        if let Some(scatter) =
            step.scatter.filter(|s| s.lobe == Lobe::Diffuse && s.refracted != Some(true))
        {
            let cos = hit.shading_normal.or(hit.normal)?.dot(scatter.direction?).abs();
            // What is sampled below the surface is no part of the integral.
            let is_below = scatter.weight == Some(DVec3::ZERO) && step.goes_below();
            let cos = if is_below { 0.0 } else { cos };
            let ratio = Some(cos * FRAC_1_PI / scatter.pdf?).filter(|ratio| ratio.is_finite())?;
            if (ratio - 1.0).abs() > 0.01 {
                sink.suspect(hit.object, scatter.index);
            }
            value = DVec3::new(ratio, ratio - 1.0, 0.0);
        }
        self.integrals.entry(hit.object).or_default().add(value);
        Some(())
    }
}

/// Holds a contribution's weights to their sum, which is its own where no other strategy can reach.
fn weigh(
    light: &Contribution,
    index: usize,
    [came_by_delta, light_is_delta]: [bool; 2],
    sink: &mut FindingSink<'_>,
) {
    let Some(weight) = light.mis_weight else { return };
    let is_alone = match light.via {
        Some(Via::LightSample) => light_is_delta || light.light_pdf == Some(f64::INFINITY),
        via => via.is_some() && came_by_delta,
    };
    if is_alone && (weight - 1.0).abs() > 1e-3 {
        let weight = short(weight);
        let symptom =
            format_args!("Light that only one strategy can find has the weight {weight}.");
        let why = causes::MIS_DELTA.because(
            "a delta light, or a light seen in a mirror or by the camera, goes through the MIS heuristic",
        );
        sink.blame(None, index, symptom, why);
    } else if let Some(other) =
        light.other_mis_weight.filter(|other| !is_alone && (weight + other - 1.0).abs() > 1e-3)
    {
        let (weight, other) = (short(weight), short(other));
        let symptom = format_args!(
            "The MIS weights of one path are {weight} and {other}, which do not add up to 1."
        );
        let why = causes::MIS_WEIGHTS.because(
            "both strategies count the light in full, or they use different pdfs or measures",
        );
        sink.blame(None, index, symptom, why);
    }
}

impl Screen for Pdf {
    fn arrival(&mut self, _: &Header, row: usize, it: &Arrival<'_>) -> Lanes {
        self.came_by_delta.lanes(row)[0] |= it.is_first;
        0
    }

    fn light(&mut self, row: usize, it: &Light<'_>) -> Lanes {
        let is_alone = if it.is_sampled { !it.has_pdfs } else { self.came_by_delta.lanes(row)[0] };
        it.lanes
            & by_eight!(at in it.pdfs[0] => {
                let (excess, most) = (at.load(it.mis_weights[0]) - 1.0, at.all(1e-6));
                is_alone & at.less(most, excess.abs())
                    | !is_alone & at.less(most, (excess + at.load(it.mis_weights[1])).abs())
            })
    }

    fn departure(&mut self, row: usize, it: &Departure<'_>) -> Lanes {
        let came_by_delta = &mut self.came_by_delta.lanes(row)[0];
        *came_by_delta = it.is_specular | *came_by_delta & it.passes;
        it.scatters
            & !it.is_specular
            & by_eight!(at in it.eta => {
                let (sampled, evaluated) = (at.load(it.pdfs[0]), at.load(it.pdfs[1]));
                at.less(sampled * 1e-4, (sampled - evaluated).abs())
            })
    }
}
