//! All that a check found, with the root cause first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::detectors::CATALOG;
use crate::finding::{Finding, Severity, Skipped};
use crate::needs::Coverage;
use crate::sample_set::SampleSet;

/// The result of a [`Check`](crate::Check).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The samples that were inspected.
    pub samples: u64,
    /// The samples with any defect. Of several aggregate defects only the largest is counted, since
    /// their overlap is not known.
    pub buggy_samples: u64,
    /// Defects before advice. A defect comes before those that follow from it, and else the most
    /// frequent first. Advice with a tested cause leads the rest, and each goes by its effect. So
    /// the first is the nearest to the root cause.
    pub findings: Vec<Finding>,
    /// What could not be checked.
    pub skipped: Vec<Skipped>,
    /// Of a recording, how many rules its fields let run.
    pub coverage: Option<Coverage>,
    /// The samples in which a detector of single paths found a defect, if
    /// [`Check::list_buggy_samples`](crate::Check::list_buggy_samples) asked for them.
    pub buggy: SampleSet,
}

impl Summary {
    /// Adds findings, each in its place.
    #[doc(hidden)]
    pub fn add(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
        let unshared = self.findings.iter_mut().filter(|it| it.share.is_none() && self.samples > 0);
        for finding in unshared {
            finding.effect = (finding.count as f64 / self.samples as f64).min(1.0);
            finding.share = Some(finding.effect);
        }
        let ranks = self.ranks();
        self.findings.sort_by_key(|finding| {
            let rank = finding.follows.as_ref().map(|root| ranks.get(root));
            let effect = (finding.severity == Severity::Advice)
                .then(|| (finding.is_tested(), finding.effect.to_bits()));
            (finding.severity, rank, Reverse((effect, finding.count)), finding.cause.is_none())
        });
    }

    /// One bug can break several laws. A finding that rests on what another refutes follows from
    /// that, and its own cause is then a mere guess.
    pub(crate) fn link_causes(&mut self) {
        let mut counts = BTreeMap::<String, u64>::new();
        for finding in self.findings.iter().filter(|it| it.severity == Severity::Defect) {
            let count = counts.entry(finding.detector.clone()).or_default();
            *count = count.saturating_add(finding.count);
        }
        let blames_random_numbers = self.blames_random_numbers();
        for finding in self.findings.iter_mut().filter(|it| it.severity == Severity::Defect) {
            let info = CATALOG
                .iter()
                .find(|info| info.name == finding.detector)
                .filter(|info| finding.is_aggregate || info.derails);
            // A few stray samples do not move a statistic.
            let can_cause_it =
                |name: &&&str| counts.get(**name).is_some_and(|count| *count >= finding.count / 20);
            let root = info.and_then(|info| info.rests_on.iter().rfind(can_cause_it));
            let is_random = finding.cause.as_ref().is_some_and(|cause| cause.family() == "random");
            if finding.is_aggregate && !is_random && (root.is_some() || blames_random_numbers) {
                finding.doubt_cause();
            }
            finding.follows = finding.follows.take().or(root.map(|name| name.to_string()));
        }
    }

    /// For each detector that follows from others, the longest chain of them. Two detectors can each
    /// follow from the other on different objects, so there is a round for each and no more.
    fn ranks(&self) -> BTreeMap<String, usize> {
        let links: BTreeSet<_> = self
            .findings
            .iter()
            .filter_map(|it| Some((it.follows.as_ref()?, &it.detector)))
            .collect();
        let mut ranks = BTreeMap::new();
        for (root, follower) in links.iter().cycle().take(links.len().pow(2)) {
            let after_root = 1 + ranks.get(*root).unwrap_or(&0);
            let rank = ranks.entry((*follower).clone()).or_default();
            *rank = after_root.max(*rank);
        }
        ranks
    }

    /// Adds findings that [`Check`](crate::Check) did not count. Which samples two findings share
    /// is not known, so the largest count of a defect stands for all.
    #[doc(hidden)]
    pub fn add_with_samples(&mut self, findings: Vec<Finding>) {
        let defects = findings.iter().filter(|finding| finding.severity == Severity::Defect);
        self.buggy_samples = defects.map(|it| it.count).fold(self.buggy_samples, u64::max);
        self.add(findings);
    }

    /// Whether the random numbers are at fault, which can make any statistic fail.
    #[doc(hidden)]
    pub fn blames_random_numbers(&self) -> bool {
        self.findings.iter().filter_map(|it| it.cause.as_ref()).any(|it| it.family() == "random")
    }
}
