//! Holds a scene to what its author expects of it. `docs/expectations.md` is the reference.

mod judge;
mod names;
mod parameters;
mod picture;
mod watch;

use std::sync::Arc;

use pathscope_events::{Flow, Header, Observer};
use pathscope_import::Error;
use pathscope_import::expectation::{Claim, Expectation, FrameLimit};
use pathscope_observe::{Finding, Severity, Skipped, Stored, Summary};
use pathscope_render::{Description, Settings};

pub use picture::Picture;
pub use watch::ExpectationsPart;
use watch::{Options, Probe};

/// The `detector` of the findings.
pub const NAME: &str = "expectation";

/// What they are about.
pub const DESCRIPTION: &str = "The scene breaks one of its [[expect]] tables, which say what is \
    visible or hidden, which paths must not exist, what is brighter than what, and the range of a \
    parameter or of a frame metric. They are read from the scene, from NAME.expect.toml beside it, \
    and from each --expect FILE.";

/// Watches a render for the expectations of its scene.
pub struct Expectations {
    /// Those that need paths. Each has a probe, and a tally in `seen`.
    watched: Vec<Expectation>,
    seen: ExpectationsPart,
    /// Those that wait for the picture.
    limits: Vec<(Expectation, FrameLimit)>,
    /// What is judged so far.
    outcome: Outcome,
    /// How many samples the whole frame has.
    whole: u64,
}

/// What became of the expectations of a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// A defect for each that is broken, and advice for each that noise leaves open.
    pub findings: Vec<Finding>,
    /// Why some could not be judged.
    pub skipped: Vec<String>,
}

impl Outcome {
    /// Joins the result of the other detectors of the same render.
    pub fn add_to(self, summary: &mut Summary) {
        // Which samples two findings share is not known, so the largest count stands for all.
        let defects = self.findings.iter().filter(|it| it.severity == Severity::Defect);
        summary.buggy_samples = defects.map(|it| it.count).fold(summary.buggy_samples, u64::max);
        summary.skipped.extend(self.skipped.into_iter().map(|reason| Skipped::new(NAME, reason)));
        summary.add(self.findings);
    }
}

impl Expectations {
    /// Looks up all names, and judges the expectations about parameters, which need no paths.
    pub fn new(
        expectations: &[Expectation],
        description: &Description,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let header = match expectations {
            [] => Header::default(),
            _ => names::header(description),
        };
        let (mut watched, mut probes, mut broken) = (Vec::new(), Vec::new(), Vec::new());
        let mut limits = Vec::new();
        for expectation in expectations {
            if let Some(probe) = Probe::new(&expectation.claim, &header)? {
                probes.push(probe);
                watched.push(expectation.clone());
            } else if let Claim::Frame(limit) = expectation.claim {
                limits.push((expectation.clone(), limit));
            } else if let Claim::Parameter { name, min, max, below } = &expectation.claim {
                let breach =
                    parameters::breach(description, &header, name, *min..=*max, below.as_ref())?;
                let cause =
                    "the value was mistyped, is in another unit, or is left from another set-up";
                broken.extend(breach.map(|(owner, what)| {
                    finding(expectation, Severity::Defect, Some(&owner), &what, cause)
                }));
            }
        }
        let pixels = u64::from(settings.width) * u64::from(settings.height);
        let whole = pixels.saturating_mul(settings.spp.into());
        let seen = ExpectationsPart::new(Arc::from(probes), Options::default());
        let outcome = Outcome { findings: broken, skipped: Vec::new() };
        Ok(Self { watched, seen, limits, outcome, whole })
    }

    /// Whether to end the run at the first sample that an expectation forbids.
    #[must_use]
    pub fn stop_at_first(mut self, stop: bool) -> Self {
        self.seen.options.stops_at_first = stop;
        self
    }

    /// Whether to count the forbidden samples pixel by pixel, for a heat map.
    #[must_use]
    pub fn map_pixels(mut self, map: bool) -> Self {
        self.seen.options.maps_pixels = map;
        self
    }

    /// Judges the expectations about frame metrics. Without this call they are skipped.
    pub fn look_at(&mut self, picture: Picture<'_>) {
        for (expectation, limit) in self.limits.drain(..) {
            match picture.judge(&expectation, &limit) {
                Ok(breach) => self.outcome.findings.extend(breach),
                Err(reason) => self.outcome.skipped.push(reason),
            }
        }
    }

    /// Whether any expectation needs to observe a render.
    pub fn needs_paths(&self) -> bool {
        !self.watched.is_empty()
    }

    /// Appends all that it has counted to the bytes.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.seen.samples.save(bytes);
        self.seen.tallies.save(bytes);
    }

    /// Takes in what the same expectations saved of other pixels.
    pub fn absorb(&mut self, bytes: &mut &[u8]) -> Result<(), String> {
        let mut part = self.fork();
        part.samples.load(bytes)?;
        part.tallies.load(bytes)?;
        self.seen.merge(part);
        Ok(())
    }

    /// Judges what was observed. What only the whole frame can show is skipped after less.
    pub fn finish(self) -> Outcome {
        let mut outcome = self.outcome;
        outcome.skipped.extend(self.limits.iter().map(|(it, _)| needs_whole_frame(it)));
        for (expectation, tallies) in self.watched.iter().zip(&self.seen.tallies) {
            let found = judge::evidence(expectation, &tallies[0], self.whole);
            if found.is_some() {
                outcome.findings.extend(found);
            } else if self.seen.samples < self.whole {
                outcome.skipped.push(needs_whole_frame(expectation));
            } else {
                outcome.findings.extend(judge::whole_frame(
                    expectation,
                    tallies,
                    self.seen.samples,
                ));
            }
        }
        outcome
    }
}

impl Observer for Expectations {
    type Part = ExpectationsPart;

    fn fork(&self) -> ExpectationsPart {
        ExpectationsPart::new(Arc::clone(&self.seen.probes), self.seen.options)
    }

    fn merge(&mut self, part: ExpectationsPart) -> Flow {
        self.seen.merge(part);
        Flow::Continue(())
    }
}

fn needs_whole_frame(expectation: &Expectation) -> String {
    format!("{} needs the whole frame", expectation.location)
}

fn finding(
    expectation: &Expectation,
    severity: Severity,
    object: Option<&str>,
    what: &str,
    cause: &str,
) -> Finding {
    let why = expectation.why.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
    let message = format!("{}: {what}{why}. Likely cause: {cause}.", expectation.location);
    let mut finding = Finding::new(NAME, severity, object, message);
    finding.is_aggregate = true;
    finding
}
