//! Findings, and where in the frame they fall.

use std::collections::BTreeMap;

use pathscope_events::Pixel;
use pathscope_observe::{Example, Finding, Severity, Summary};
use serde_json::{Value, json};

use crate::Framebuffer;
use crate::geometry::SceneGeometry;

/// The page lists so many examples of a finding.
pub const MOST_EXAMPLES: usize = 3;

/// What the detectors have found so far.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub summary: Summary,
    /// By finding, whether an allowance lets it pass.
    pub allowed: Vec<bool>,
}

fn examples(finding: &Finding) -> &[Example] {
    &finding.examples[..finding.examples.len().min(MOST_EXAMPLES)]
}

impl Findings {
    pub fn to_json(&self, model: Option<&SceneGeometry>) -> Value {
        let example = |it: &Example| json!({"pixel": [it.pixel.x, it.pixel.y], "sample": it.sample, "event": it.event});
        let describe = |(finding, allowed): (&Finding, &bool)| {
            let (symptom, cause) = finding.symptom_and_cause();
            let corners = |primitive: &u32| model?.triangle(finding.object.as_ref()?, *primitive);
            json!({
                "detector": finding.detector, "object": finding.object, "count": finding.count,
                "severity": if *allowed { "allowed" } else { finding.severity.name() },
                "symptom": symptom, "cause": cause, "follows": finding.follows,
                "primitives": finding.primitives,
                "triangles": finding.primitives.iter().filter_map(corners).collect::<Vec<_>>(),
                "examples": examples(finding).iter().map(example).collect::<Value>(),
            })
        };
        let Summary { samples, buggy_samples, findings, skipped, .. } = &self.summary;
        json!({
            "samples": samples, "buggy_samples": buggy_samples,
            "findings": findings.iter().zip(&self.allowed).map(describe).collect::<Value>(),
            "skipped": skipped.iter().map(|it| json!({"detector": it.detector, "reason": it.reason})).collect::<Value>(),
        })
    }

    /// The samples in each cell of the finding with this index, or of all `defects` or `advice`.
    /// Each cell is given by its distance from the one before.
    pub fn heat(&self, which: &str, canvas: &Framebuffer) -> Value {
        let is_chosen = |(index, finding): &(usize, &Finding)| match which {
            "defects" => finding.severity == Severity::Defect,
            "advice" => finding.severity == Severity::Advice,
            _ => which.parse() == Ok(*index),
        };
        let chosen = self.summary.findings.iter().enumerate().filter(is_chosen);
        let mut counts = BTreeMap::<usize, u64>::new();
        for (pixel, count) in chosen.flat_map(|(_, finding)| &finding.pixels) {
            if let Some(cell) = canvas.cell_of(*pixel) {
                *counts.entry(cell).or_default() += u64::from(*count);
            }
        }
        let steps = counts.keys().scan(0, |last, &cell| Some(cell - std::mem::replace(last, cell)));
        json!({"steps": steps.collect::<Value>(), "counts": counts.values().collect::<Vec<_>>()})
    }

    /// The findings of which this sample is an example, each with the offending event.
    pub fn of_sample(&self, pixel: Pixel, sample: u32) -> impl Iterator<Item = (usize, &Finding)> {
        self.summary.findings.iter().filter_map(move |finding| {
            let own = examples(finding).iter().find(|it| (it.pixel, it.sample) == (pixel, sample));
            Some((own?.event, finding))
        })
    }
}
