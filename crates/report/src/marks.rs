//! Which events of a path the detectors object to, be it for the path's own sake or for a statistic.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use pathscope_events::{Event, Observer, Part, Path, Pixel, Rgb};
use pathscope_observe::detectors::darkening_event;
use pathscope_observe::explain::Explainer;
use pathscope_observe::{Check, Finding, Plan, Summary, rounded};
use pathscope_render::luminance;

use crate::sync::lock;

const FIREFLY: &str = "firefly";
const WHY_BLACK: &str = "why-black";
/// A firefly has over a quarter of its pixel's light, and so is among so many heaviest samples.
const FIREFLY_CANDIDATES: usize = 8;

/// What a detector has against one event.
#[derive(Debug)]
pub struct Mark<'a> {
    /// The event's index in its path.
    pub event: usize,
    /// It speaks of no other sample, as the finding's own message may.
    pub message: String,
    /// That of the path alone, or else the one of the whole frame that counts the path.
    pub finding: Cow<'a, Finding>,
    /// Those at which it happened in this path.
    pub primitives: Vec<u32>,
}

/// Marks the paths of one pixel. Clones are cheap.
#[derive(Clone)]
pub struct Marker {
    checks: Arc<Mutex<Vec<Check>>>,
    frame: Arc<Summary>,
    /// The indices of the frame's findings that count samples of the pixel, each with how many.
    counts: Arc<[(usize, u32)]>,
    samples: u64,
    brightest: Option<u32>,
}

impl Marker {
    /// One that knows only what these checks find in a path alone.
    pub fn new(checks: Vec<Check>) -> Self {
        let (checks, frame) = (Arc::new(Mutex::new(checks)), Arc::default());
        Self { checks, frame, counts: Arc::default(), samples: 0, brightest: None }
    }

    /// One that also knows the findings of the whole frame, which must have their pixels mapped.
    /// If need be, it calls `observe` to see the samples that the pixel had there.
    pub fn in_frame<E>(
        &self,
        frame: Arc<Summary>,
        pixel: Pixel,
        observe: impl FnOnce(&mut Explainer) -> Result<(), E>,
    ) -> Result<Self, E> {
        let count = |(index, finding): (usize, &Finding)| {
            Some((index, finding.pixels.iter().find(|(other, _)| *other == pixel)?.1))
        };
        let counts: Arc<[_]> = frame.findings.iter().enumerate().filter_map(count).collect();
        let mut explainer = Explainer::new(pixel, FIREFLY_CANDIDATES);
        if !counts.is_empty() {
            observe(&mut explainer)?;
        }
        let explanation = explainer.finish();
        let candidates = explanation.top_samples.iter().filter(|it| it.value.is_finite());
        let brightest = candidates.max_by(|a, b| luminance(a.value).total_cmp(&luminance(b.value)));
        let (samples, brightest) = (explanation.samples, brightest.map(|it| it.sample));
        Ok(Self { checks: Arc::clone(&self.checks), frame, counts, samples, brightest })
    }

    /// Defects first, and each kind in the order of the events.
    pub fn marks(&self, path: &Path<'_>) -> Vec<Mark<'_>> {
        let mut marks = Vec::<Mark<'_>>::new();
        let is_new = |marks: &[Mark<'_>], new: &Finding| {
            let mut known = marks.iter().map(|mark| &mark.finding);
            known.all(|it| it.detector != new.detector || it.object != new.object)
        };
        for own in lock(&self.checks).iter().flat_map(|check| check.findings_in(path)) {
            if let Some(example) = own.examples.first().filter(|_| is_new(&marks, &own)) {
                let (event, message) = (example.event, own.symptom().into());
                let primitives = own.primitives.clone();
                marks.push(Mark { event, message, primitives, finding: Cow::Owned(own) });
            }
        }
        for (index, finding) in self.frame.findings.iter().enumerate() {
            if let Some(event) = is_new(&marks, finding).then(|| self.event(index, path)).flatten()
            {
                let (message, primitives) = (describe(finding, path), Vec::new());
                marks.push(Mark { event, message, primitives, finding: Cow::Borrowed(finding) });
            }
        }
        marks.sort_by_key(|mark| (mark.finding.severity, mark.event));
        marks
    }

    /// The event for which the frame's finding with this index counts a path, if it does.
    fn event(&self, index: usize, path: &Path<'_>) -> Option<usize> {
        let (finding, sample) = (&self.frame.findings[index], path.sample());
        let mut examples = finding.examples.iter();
        if let Some(example) = examples.find(|it| (it.pixel, it.sample) == (path.pixel(), sample)) {
            return Some(example.event);
        }
        let count = self.counts.iter().find(|(other, _)| *other == index).map(|it| it.1);
        let end = path.events().len() - 1;
        match finding.detector.as_str() {
            // These two judge pixels, and not events.
            FIREFLY => {
                count.and(self.brightest.filter(|it| *it == sample)).map(|_| brightest(path))
            }
            WHY_BLACK => count
                .and(path.value().filter(|it| *it == Rgb::ZERO))
                .map(|_| darkening_event(path).unwrap_or(end)),
            _ => {
                let is_all = count.is_some_and(|count| u64::from(count) == self.samples);
                let is_counted = is_all && u64::from(sample) < self.samples;
                suspect_event(finding, path).or(is_counted.then_some(end))
            }
        }
    }
}

/// A detector of statistics notes a suspect event in each path, in case that the frame confirms it.
fn suspect_event(finding: &Finding, path: &Path<'_>) -> Option<usize> {
    if !finding.is_aggregate || finding.count == 0 {
        return None;
    }
    let mut check = Plan::of([finding.detector.as_str()]).check(path.header()).ok()?;
    let mut part = check.fork();
    _ = part.observe(path);
    _ = check.merge(part);
    let suspects = check.statistics().detectors.remove(&finding.detector)?.suspects;
    let name = |id| path.header().object_name(id);
    let own = suspects.iter().find(|it| it.object.map(name) == finding.object.as_deref())?;
    Some(own.examples.first()?.event)
}

/// The index of a path's brightest contribution, or else of its last event.
fn brightest(path: &Path<'_>) -> usize {
    let light = |event: &Event| match event {
        Event::Contribution(it) => it.radiance.map_or(0.0, luminance),
        _ => 0.0,
    };
    let events = path.events().iter().enumerate();
    events.max_by(|a, b| light(a.1).total_cmp(&light(b.1))).map_or(0, |(index, _)| index)
}

/// A finding's symptom is that of its first example or, for a statistic, that of all its samples.
/// The firefly's alone is a statistic that names a sample.
fn describe(finding: &Finding, path: &Path<'_>) -> String {
    let is_first = finding
        .examples
        .first()
        .is_some_and(|it| (it.pixel, it.sample) == (path.pixel(), path.sample()));
    if finding.detector == FIREFLY {
        let value = rounded(luminance(path.value().unwrap_or_default()), 3);
        format!(
            "This sample has a luminance of {value}, and outshines its pixel and their neighbours."
        )
    } else if finding.is_aggregate || is_first {
        finding.symptom().into()
    } else {
        format!("This is one of the {} samples of this finding.", finding.count)
    }
}
