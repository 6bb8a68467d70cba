//! Findings, and where in the frame they fall.

use std::collections::BTreeMap;
use std::sync::Arc;

use pathscope_events::Pixel;
use pathscope_observe::{Example, Finding, Severity, Summary, causes};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::coordinates::{JsonPixel, Triple};
use crate::framebuffer::Framebuffer;
use crate::geometry::SceneGeometry;

/// The page lists so many examples of a finding.
pub const MOST_EXAMPLES: usize = 3;

/// What the detectors have found so far.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub summary: Arc<Summary>,
    /// By finding, whether an allowance lets it pass.
    allowed: Vec<bool>,
}

/// What a finding's primitives have to do with it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blame {
    /// It happened on them.
    Triangles,
    /// They are sound, but paths get out beside them.
    OpenEdges,
    /// Paths get out through them.
    MissedTriangles,
}

impl Blame {
    pub fn of(finding: &Finding) -> Self {
        match finding.detector.as_str() {
            "leak" if finding.has_cause(causes::MISSED_HIT) => Self::MissedTriangles,
            "leak" => Self::OpenEdges,
            _ => Self::Triangles,
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct FindingList {
    samples: u64,
    buggy_samples: u64,
    findings: Vec<FindingRow>,
    skipped: Vec<SkippedRow>,
    /// What was left unchecked, in whole sentences. With any, no defect does not mean a pass.
    caveats: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct FindingRow {
    detector: String,
    object: Option<String>,
    count: u64,
    severity: RowSeverity,
    symptom: String,
    /// The cause in words or, if it has no code, the detector's guesses.
    cause: Option<String>,
    cause_code: Option<String>,
    /// Whether the changes in `fix` were tried, and made the symptom go.
    cause_tested: bool,
    fix: Vec<String>,
    /// The same, as it is pasted into a shell.
    flags: String,
    /// The share of the picture's light that it touches.
    share: Option<f64>,
    follows: Option<String>,
    primitives: Vec<u32>,
    /// What is to blame in the scene: those triangles, or for a leak their open edges.
    triangles: Vec<[Triple; 3]>,
    edges: Vec<[Triple; 2]>,
    examples: Vec<ExampleRow>,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RowSeverity {
    Defect,
    Allowed,
    Advice,
}

impl From<Severity> for RowSeverity {
    fn from(severity: Severity) -> Self {
        if severity == Severity::Defect { Self::Defect } else { Self::Advice }
    }
}

#[derive(Serialize, JsonSchema)]
struct ExampleRow {
    pixel: JsonPixel,
    sample: u32,
    event: usize,
}

#[derive(Serialize, JsonSchema)]
struct SkippedRow {
    detector: String,
    reason: String,
}

/// The samples of some findings in each cell of the picture that has any.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Heat {
    /// Each cell's index, less that of the one before.
    steps: Vec<usize>,
    counts: Vec<u64>,
}

/// A finding's samples in one pixel.
#[derive(Serialize, JsonSchema)]
pub(crate) struct PixelFinding {
    detector: String,
    object: Option<String>,
    severity: RowSeverity,
    count: u32,
}

impl Findings {
    pub fn new(summary: Arc<Summary>, is_allowed: impl Fn(&Finding) -> bool) -> Self {
        Self { allowed: summary.findings.iter().map(is_allowed).collect(), summary }
    }

    fn rated(&self) -> impl Iterator<Item = (&Finding, RowSeverity)> {
        self.summary.findings.iter().zip(&self.allowed).map(|(finding, allowed)| {
            (finding, if *allowed { RowSeverity::Allowed } else { finding.severity.into() })
        })
    }

    pub fn list(&self, geometry: Option<&SceneGeometry>, caveats: Vec<String>) -> FindingList {
        let Summary { samples, buggy_samples, ref skipped, .. } = *self.summary;
        let skipped = skipped
            .iter()
            .map(|it| SkippedRow { detector: it.detector.clone(), reason: it.reason.clone() });
        let findings = self.rated().map(|(it, severity)| FindingRow::new(it, severity, geometry));
        let (findings, skipped) = (findings.collect(), skipped.collect());
        FindingList { samples, buggy_samples, findings, skipped, caveats }
    }

    /// That of the finding with this index, or of all `defects` or `advice`.
    pub fn heat(&self, which: &str, framebuffer: &Framebuffer) -> Heat {
        let is_chosen = |(index, finding): &(usize, &Finding)| match which {
            "defects" => finding.severity == Severity::Defect,
            "advice" => finding.severity == Severity::Advice,
            _ => which.parse() == Ok(*index),
        };
        let chosen = self.summary.findings.iter().enumerate().filter(is_chosen);
        let mut counts = BTreeMap::<usize, u64>::new();
        for (pixel, count) in chosen.flat_map(|(_, finding)| &finding.pixels) {
            if let Some(cell) = framebuffer.cell_of(*pixel) {
                *counts.entry(cell).or_default() += u64::from(*count);
            }
        }
        let steps = counts.keys().scan(0, |last, &cell| Some(cell - std::mem::replace(last, cell)));
        Heat { steps: steps.collect(), counts: counts.into_values().collect() }
    }

    pub fn in_pixel(&self, pixel: Pixel) -> Vec<PixelFinding> {
        let own = |(finding, severity): (&Finding, RowSeverity)| {
            let &(_, count) = finding.pixels.iter().find(|(other, _)| *other == pixel)?;
            let (detector, object) = (finding.detector.clone(), finding.object.clone());
            Some(PixelFinding { detector, object, severity, count })
        };
        self.rated().filter_map(own).collect()
    }
}

impl FindingRow {
    fn new(finding: &Finding, severity: RowSeverity, geometry: Option<&SceneGeometry>) -> Self {
        let (mut triangles, mut edges) = (Vec::new(), Vec::new());
        if let Some((geometry, object)) = geometry.zip(finding.object.as_ref()) {
            for &primitive in &finding.primitives {
                match Blame::of(finding) {
                    Blame::OpenEdges => edges.extend(geometry.open_edges(object, primitive)),
                    _ => triangles.extend(geometry.triangle(object, primitive)),
                }
            }
        }
        let example = |&Example { pixel, sample, event, .. }: &Example| ExampleRow {
            pixel: pixel.into(),
            sample,
            event,
        };
        let cause = finding.cause.as_ref();
        Self {
            detector: finding.detector.clone(),
            object: finding.object.clone(),
            count: finding.count,
            severity,
            symptom: finding.symptom().into(),
            cause: finding.likely_cause().map(String::from),
            cause_code: cause.map(|cause| cause.code.clone()),
            cause_tested: cause.is_some_and(|cause| cause.tested),
            fix: cause.map(|cause| cause.fix.clone()).unwrap_or_default(),
            flags: cause.map(|cause| cause.flags()).unwrap_or_default(),
            share: finding.share,
            follows: finding.follows.clone(),
            primitives: finding.primitives.clone(),
            triangles: triangles.into_iter().map(|it| it.map(Triple::from)).collect(),
            edges: edges.into_iter().map(|it| it.map(Triple::from)).collect(),
            examples: finding.examples_to_show().take(MOST_EXAMPLES).map(example).collect(),
        }
    }
}
