//! What `verify` found.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, bail};
use pathscope_events::{Header, Path, Pixel};
use pathscope_observe::verify::{Change, Comparison, Divergence, FixStatus, Trail};
use pathscope_observe::{Cause, Severity};
use schemars::JsonSchema;
use serde::Serializer;
use serde_derive::Serialize;
use serde_json::Value;

use crate::input::Replay;
use crate::json;
use crate::monitor::Monitor;

/// How the new side compares with the old.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VerifyResult {
    /// `FIXED`, `IMPROVED`, `UNCHANGED`, `REGRESSED` or `NOT_REPRODUCED`.
    #[serde(serialize_with = "status")]
    #[schemars(with = "String")]
    pub verdict: FixStatus,
    /// The samples of each side.
    pub samples: u64,
    /// Those that are buggy on the old side alone.
    pub old_only: u64,
    /// Those that are buggy on the new side alone.
    pub new_only: u64,
    /// Those that are buggy on both.
    pub both: u64,
    /// Each finding of either side.
    pub findings: Vec<FindingChange>,
    /// Where the two sides' paths first differ, if they do.
    pub first_divergence: Option<FirstDivergence>,
}

/// One finding, on both sides.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FindingChange {
    /// The detector's name.
    pub detector: String,
    /// `defect` or `advice`.
    #[serde(serialize_with = "json::severity")]
    #[schemars(with = "String")]
    pub severity: Severity,
    /// The object that is blamed, if one is.
    pub object: Option<String>,
    /// Whether it comes from the statistics of many paths.
    pub aggregate: bool,
    /// Its count on the old side, if it is found there.
    pub old: Option<u64>,
    /// The same for the new side.
    pub new: Option<u64>,
    /// What was seen, and the likely cause.
    pub message: String,
    /// Why it happened, if that is known.
    pub cause: Option<Cause>,
}

/// The first event in which the two sides differ.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FirstDivergence {
    /// The sample's pixel.
    #[serde(serialize_with = "json::pixel")]
    #[schemars(with = "[u32; 2]")]
    pub pixel: Pixel,
    /// Its index in that pixel.
    pub sample: u32,
    /// How often the path had scattered.
    pub depth: u32,
    /// The event's index.
    pub event: usize,
    /// The fields that differ. If there are none, it is the kind of event.
    pub fields: Vec<&'static str>,
    /// The old side's event in the wire format, or null if its path ends before it.
    old: Value,
    /// The same for the new side.
    new: Value,
    /// The shell command that shows the old side's path.
    pub old_replay: String,
    /// The same for the new side.
    pub new_replay: String,
    #[serde(skip)]
    paths: [Trail; 2],
}

impl VerifyResult {
    /// Headers and replays are those of the old and of the new side.
    pub(super) fn new(
        comparison: Comparison,
        divergence: Option<Divergence>,
        headers: [&Header; 2],
        replays: &[Replay; 2],
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        warn_of_lost_objects(&comparison.changes, headers, monitor);
        let Comparison { verdict, samples, old_only, new_only, both, changes, unproven, .. } =
            comparison;
        if let Some(skipped) = unproven {
            let (detector, reason) = (skipped.detector, skipped.reason);
            bail!("{detector} fired on the old side, but gives no verdict on the new: {reason}");
        }
        let describe = |Change { finding, old, new, .. }| FindingChange {
            detector: finding.detector,
            severity: finding.severity,
            object: finding.object,
            aggregate: finding.is_aggregate,
            old,
            new,
            message: finding.message,
            cause: finding.cause,
        };
        let findings = changes.into_iter().map(describe).collect();
        let first_divergence =
            divergence.map(|it| FirstDivergence::new(it, replays)).transpose()?;
        Ok(Self { verdict, samples, old_only, new_only, both, findings, first_divergence })
    }

    /// Whether the fix is proved, which is when the command exits with 0.
    pub fn passed(&self) -> bool {
        self.verdict == FixStatus::Fixed
    }
}

impl FindingChange {
    /// Whether it is compared by its count as a whole, and not sample by sample.
    pub fn is_judged_whole(&self) -> bool {
        self.aggregate || self.severity != Severity::Defect
    }
}

impl FirstDivergence {
    fn new(it: Divergence, replays: &[Replay; 2]) -> Result<Self> {
        let Divergence { pixel, sample, depth, event, fields, old, new, .. } = it;
        let event_of = |trail: &Trail| {
            anyhow::Ok(json::events(&trail.path())?.into_iter().nth(event).unwrap_or_default())
        };
        let [old_replay, new_replay] = replays.each_ref().map(|it| it.command(pixel, sample));
        let (paths, old, new) = ([old.clone(), new.clone()], event_of(&old)?, event_of(&new)?);
        Ok(Self { pixel, sample, depth, event, fields, old, new, old_replay, new_replay, paths })
    }

    /// The old and the new side's path.
    pub fn paths(&self) -> [Path<'_>; 2] {
        self.paths.each_ref().map(Trail::path)
    }
}

fn status<S: Serializer>(status: &FixStatus, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(status.name())
}

/// Deleting the culprit silences a detector too.
fn warn_of_lost_objects(changes: &[Change], headers: [&Header; 2], monitor: &dyn Monitor) {
    let [old, new] =
        headers.map(|it| HashSet::<_>::from_iter(it.objects.iter().map(|it| &it.name)));
    let blamed = BTreeSet::from_iter(changes.iter().filter_map(|it| it.finding.object.as_ref()));
    for name in blamed.into_iter().filter(|name| old.contains(name) && !new.contains(name)) {
        monitor.warn(format_args!("the old side blames {name:?}, which the new side lacks"));
    }
}
