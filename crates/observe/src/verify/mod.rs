//! Whether a change fixed a bug, judged from two checks of the same samples.

mod divergence;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use pathscope_events::Pixel;

pub use divergence::{Divergence, Trail};

use crate::{Finding, Severity, Skipped, Summary};

/// So many samples of each kind are kept as places to look for a [`Divergence`].
const MOST_SUSPECTS: usize = 8;
/// Two counts differ if they are this many standard deviations apart.
const DEVIATIONS: f64 = 2.0;
/// The count of an aggregate finding must also change by this share.
const LEAST_CHANGE: f64 = 0.1;

/// The answer to "did I fix it?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixStatus {
    /// The old side is buggy and the new side is clean.
    Fixed,
    /// Both are buggy, the new side less so.
    Improved,
    /// Both are buggy, and neither is clearly better.
    Unchanged,
    /// The new side has more buggy samples, or a bug that the old side lacks.
    Regressed,
    /// Both are clean, which proves nothing.
    NotReproduced,
}

impl FixStatus {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "FIXED",
            Self::Improved => "IMPROVED",
            Self::Unchanged => "UNCHANGED",
            Self::Regressed => "REGRESSED",
            Self::NotReproduced => "NOT_REPRODUCED",
        }
    }
}

/// Two checks of the same samples, side by side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The answer.
    pub verdict: FixStatus,
    /// The samples of each side.
    pub samples: u64,
    /// The samples that are buggy on the old side alone.
    pub old_only: u64,
    /// The samples that are buggy on the new side alone.
    pub new_only: u64,
    /// The samples that are buggy on both sides.
    pub both: u64,
    /// Each finding that counts as a bug on either side, the most frequent first.
    pub changes: Vec<Change>,
    /// A few samples in which to look for a [`Divergence`], the most telling first.
    pub suspects: Vec<(Pixel, u32)>,
    /// A detector that fired on the old side and could not run on the new. The verdict is then
    /// never `Fixed`.
    pub unproven: Option<Skipped>,
}

/// One detector on one object, before and after.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The finding on the new side, or on the old if it is gone.
    pub finding: Finding,
    /// Its count on the old side, if it is found there.
    pub old: Option<u64>,
    /// Its count on the new side, if it is found there.
    pub new: Option<u64>,
}

impl Comparison {
    /// Compares summaries that list their buggy samples. Defects are bugs, and so is
    /// the advice of the detectors that were asked for by name.
    pub fn new(old: &Summary, new: &Summary, asked_for: &[&str]) -> Self {
        let (before, after) = (&old.buggy, &new.buggy);
        let both = before.iter().filter(|&sample| after.contains(sample)).count() as u64;
        let [old_only, new_only] = [before, after].map(|side| side.len() - both);
        let changes = changes(old, new, asked_for);

        let was_buggy = !before.is_empty() || changes.iter().any(|change| change.old.is_some());
        let is_buggy = !after.is_empty() || changes.iter().any(|change| change.new.is_some());
        let gone: BTreeSet<_> =
            changes.iter().filter(|it| it.new.is_none()).map(|it| &it.finding.detector).collect();
        let is_news = |now: &&Skipped| {
            let covers = |then: &Skipped| {
                then.detector == now.detector && now.rules.iter().all(|r| then.rules.contains(r))
            };
            gone.contains(&now.detector) && !old.skipped.iter().any(covers)
        };
        let unproven = new.skipped.iter().find(is_news).cloned();
        let of_samples = match (old_only, new_only) {
            (0, _) | (_, 0) => new_only.cmp(&old_only),
            _ => beyond_chance(old_only, new_only),
        };
        let fired_before: BTreeSet<_> =
            old.findings.iter().map(|it| it.detector.as_str()).collect();
        let trends =
            || changes.iter().map(|change| change.trend(&fired_before)).chain([of_samples]);
        let verdict = match (was_buggy, is_buggy) {
            (false, false) => FixStatus::NotReproduced,
            (true, false) if unproven.is_some() => FixStatus::Unchanged,
            (true, false) => FixStatus::Fixed,
            _ if !was_buggy || trends().any(Ordering::is_gt) => FixStatus::Regressed,
            _ if trends().any(Ordering::is_lt) => FixStatus::Improved,
            _ => FixStatus::Unchanged,
        };

        let [mut first, mut second] = [(before, after), (after, before)].map(|(these, others)| {
            these.iter().filter(|&sample| !others.contains(sample)).take(MOST_SUSPECTS)
        });
        if verdict == FixStatus::Regressed {
            std::mem::swap(&mut first, &mut second);
        }
        let examples = changes.iter().flat_map(|change| &change.finding.examples);
        let examples = examples.map(|example| (example.pixel, example.sample)).take(MOST_SUSPECTS);
        let suspects = first.chain(second).chain(examples).collect();
        let samples = old.samples;
        Self { verdict, samples, old_only, new_only, both, changes, suspects, unproven }
    }
}

impl Change {
    /// Whether it is compared as a whole, since the buggy samples do not include its own.
    pub fn is_whole(&self) -> bool {
        self.finding.is_aggregate || self.finding.severity != Severity::Defect
    }

    /// `Greater` is worse.
    fn trend(&self, fired_before: &BTreeSet<&str>) -> Ordering {
        let is_known = fired_before.contains(&*self.finding.detector);
        match (self.old, self.new) {
            // A bug that was there may touch one more object by chance.
            (None, Some(count)) if is_known && !self.is_whole() => beyond_chance(0, count),
            (None, _) => Ordering::Greater,
            _ if !self.is_whole() => Ordering::Equal,
            (_, None) => Ordering::Less,
            (Some(old), Some(new)) if old.abs_diff(new) as f64 > LEAST_CHANGE * old as f64 => {
                beyond_chance(old, new)
            }
            _ => Ordering::Equal,
        }
    }
}

/// McNemar's test. Once two paths part ways, the same bug strikes other samples by chance.
fn beyond_chance(old: u64, new: u64) -> Ordering {
    let is_clear = old.abs_diff(new) as f64 > DEVIATIONS * ((old + new) as f64).sqrt();
    if is_clear { new.cmp(&old) } else { Ordering::Equal }
}

fn changes(old: &Summary, new: &Summary, asked_for: &[&str]) -> Vec<Change> {
    let is_bug = |finding: &&Finding| {
        finding.severity == Severity::Defect || asked_for.contains(&finding.detector.as_str())
    };
    let mut by_cause = BTreeMap::new();
    for (side, summary) in [old, new].into_iter().enumerate() {
        for finding in summary.findings.iter().filter(is_bug) {
            let key = (&finding.detector, &finding.object, finding.is_aggregate);
            let (latest, counts) = by_cause.entry(key).or_insert((finding, [None; 2]));
            *latest = finding;
            *counts[side].get_or_insert(0) += finding.count;
        }
    }
    let change =
        |(finding, [old, new]): (&Finding, [_; 2])| Change { finding: finding.clone(), old, new };
    let mut changes: Vec<_> = by_cause.into_values().map(change).collect();
    changes.sort_by_key(|change| std::cmp::Reverse(change.old.max(change.new)));
    changes
}
