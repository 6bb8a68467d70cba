//! Findings as text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use pathscope::jobs::{CheckResult, Error, FindingExample, JudgedFinding, SkippedDetector};
use pathscope::observe::{Coverage, Severity};
use pathscope_observe::detectors::Percent;

use super::numbers::counted;
use super::terminal::{BAD, DOUBTFUL, GOOD, STRONG, plain, print_result, wrapped};

/// Without `--verbose`, a group shows so many defects in full, and names so many more objects.
const DEFECTS_IN_FULL: usize = 3;
const OTHERS_NAMED: usize = 5;
const PRIMITIVES_NAMED: usize = 8;
const FEW_PATHS: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Defect,
    Allowed,
    Advice,
}

/// How findings are printed.
pub struct Style {
    pub json: bool,
    pub verbose: bool,
    pub replay_prefix: &'static str,
}

struct Listing<'a> {
    result: &'a CheckResult,
    verbose: bool,
    replay_prefix: &'a str,
}

impl Style {
    /// Gives whether the check has passed. One that failed still shows what it found until then.
    pub fn print(&self, outcome: Result<CheckResult, Error>) -> anyhow::Result<bool> {
        if let Some(result) = outcome.as_ref().map_or_else(Error::findings, Some) {
            let verbose = self.verbose || result.has_all_examples;
            let listing = Listing { result, verbose, replay_prefix: self.replay_prefix };
            print_result(result, self.json, |out| listing.write(out))?;
        }
        Ok(outcome?.passed())
    }
}

fn standing(finding: &JudgedFinding) -> Standing {
    match finding.severity {
        Severity::Defect if finding.allowed => Standing::Allowed,
        Severity::Defect => Standing::Defect,
        _ => Standing::Advice,
    }
}

impl Listing<'_> {
    /// The findings of one detector with one cause. Causes come before what follows from them.
    fn groups(&self) -> Vec<Vec<&JudgedFinding>> {
        fn cause(finding: &JudgedFinding) -> (&str, Option<&str>) {
            (&finding.detector, finding.likely_cause.as_deref())
        }
        // Each stands where its first finding does.
        let (mut groups, mut places) = (Vec::<Vec<_>>::new(), BTreeMap::new());
        for finding in &self.result.findings {
            let place = *places.entry((standing(finding), cause(finding))).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(finding);
        }
        groups.sort_by_key(|group| standing(group[0]));
        groups
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for group in self.groups() {
            self.write_group(out, &group)?;
        }
        let is_listed = |it: &&SkippedDetector| {
            self.verbose || it.rules.is_empty() || self.result.skipped.len() == 1
        };
        let listed: Vec<_> = self.result.skipped.iter().filter(is_listed).collect();
        for skipped in &listed {
            writeln!(out, "{DOUBTFUL}skipped:{DOUBTFUL:#} {STRONG}{}{STRONG:#}", skipped.detector)?;
            skipped
                .reason
                .split("; ")
                .try_for_each(|reason| writeln!(out, "{}", wrapped(reason, 2)))?;
        }
        if !listed.is_empty() {
            writeln!(out)?;
        }
        self.write_coverage(out)?;
        self.write_total(out)
    }

    fn write_coverage(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(Coverage { rules, checked, next_field, needed_by, .. }) = &self.result.coverage
        else {
            return Ok(());
        };
        if checked < rules {
            write!(out, "{DOUBTFUL}coverage:{DOUBTFUL:#} {checked} of {rules} rules ran.")?;
            if let Some(field) = next_field {
                write!(out, " Next add {field}, for {needed_by} of the others.")?;
            }
            writeln!(out, "{}", if self.verbose { "" } else { " --verbose lists them." })?;
        }
        if (1..FEW_PATHS).contains(&self.result.samples) {
            writeln!(
                out,
                "With under {FEW_PATHS} paths, the statistical rules find only gross errors."
            )?;
        }
        Ok(())
    }

    fn write_total(&self, out: &mut impl Write) -> io::Result<()> {
        let CheckResult { samples, buggy_samples, findings, .. } = self.result;
        let count = |wanted| findings.iter().filter(|it| standing(it) == wanted).count() as u64;
        let (defects, is_incomplete) = (count(Standing::Defect), self.result.incomplete.is_some());
        let style = match defects {
            0 if is_incomplete || count(Standing::Allowed) > 0 => DOUBTFUL,
            0 => GOOD,
            _ => BAD,
        };
        if *samples == 0 && !is_incomplete {
            write!(out, "{style}Found {}{style:#}", counted(defects, "defect"))?;
        } else {
            write!(
                out,
                "{style}Found {}{style:#} in {samples}",
                counted(*buggy_samples, "buggy sample")
            )?;
            if defects > 0 && *buggy_samples == 0 {
                write!(out, ", but {}", counted(defects, "defect"))?;
            }
        }
        if is_incomplete {
            write!(out, " of an incomplete recording")?;
        }
        if !self.result.skipped.is_empty() {
            let skipped = counted(self.result.skipped.len() as u64, "detector");
            write!(out, ", with {skipped} skipped in whole or in part")?;
        }
        match count(Standing::Allowed) {
            0 => writeln!(out),
            allowed => writeln!(out, " ({} allowed)", counted(allowed, "defect")),
        }
    }

    fn write_group(&self, out: &mut impl Write, group: &[&JudgedFinding]) -> io::Result<()> {
        let (style, label, in_full) = match standing(group[0]) {
            Standing::Defect if group[0].follows.is_some() => (BAD, "defect", 1),
            Standing::Defect => (BAD, "defect", DEFECTS_IN_FULL),
            Standing::Allowed => (DOUBTFUL, "allowed", 1),
            Standing::Advice => (DOUBTFUL, "advice", 1),
        };
        // Only its own message tells a finding with no object from the others.
        let (mut shown, mut others) = (Vec::new(), Vec::new());
        for (index, &finding) in group.iter().enumerate() {
            match &finding.object {
                Some(object) if index >= in_full && !self.verbose => {
                    others.push((object, finding.count));
                }
                _ => shown.push(finding),
            }
        }
        for (index, finding) in shown.iter().enumerate() {
            let object = finding
                .object
                .as_ref()
                .map(|name| format!(" on {}", plain(name)))
                .unwrap_or_default();
            write!(out, "{style}{label}:{style:#} {STRONG}{}{object}{STRONG:#}", finding.detector)?;
            match finding.count {
                count if count == 0 || self.result.samples == 0 => writeln!(out)?,
                count => writeln!(
                    out,
                    ", {} ({})",
                    counted(count, "sample"),
                    Percent(count as f64 / self.result.samples as f64)
                )?,
            }
            writeln!(out, "{}", wrapped(&finding.symptom, 2))?;
            if let Some(text) = finding.likely_cause.as_ref().filter(|_| index == 0) {
                let code = finding.cause.as_ref().map(|cause| format!(" [{}]", cause.code));
                let line = format!("Likely cause: {text}{}", code.unwrap_or_default());
                writeln!(out, "{}", wrapped(&line, 2))?;
            }
            self.write_evidence(out, finding)?;
        }
        if !others.is_empty() {
            let name = |&(name, count): &(&String, u64)| match count {
                0 => name.clone(),
                _ => format!("{name} ({count})"),
            };
            let names: Vec<_> = others.iter().take(OTHERS_NAMED).map(name).collect();
            let more = others.len() - names.len();
            let more = if more > 0 {
                format!(" and {more} more; --verbose lists all")
            } else {
                String::new()
            };
            writeln!(out, "{}", wrapped(&format!("The same on {}{more}.", names.join(", ")), 2))?;
        }
        writeln!(out)
    }

    fn write_evidence(&self, out: &mut impl Write, finding: &JudgedFinding) -> io::Result<()> {
        if let Some(root) = &finding.follows {
            writeln!(out, "  It follows from {root}, which is nearer the cause.")?;
        }
        if finding.primitives.iter().any(|primitive| *primitive > 0) {
            let most = if self.verbose { usize::MAX } else { PRIMITIVES_NAMED };
            let list: Vec<_> = finding.primitives.iter().take(most).map(u32::to_string).collect();
            let more = if list.len() < finding.primitives.len() { ", ..." } else { "" };
            writeln!(out, "  Triangles: {}{more}", list.join(", "))?;
        }
        let Some(first) = finding.examples.first() else { return Ok(()) };
        let (most, lead) = if self.verbose { (usize::MAX, "") } else { (1, "First in ") };
        for FindingExample { pixel, sample, depth, .. } in finding.examples.iter().take(most) {
            writeln!(out, "  {lead}pixel {pixel} sample {sample}, at depth {depth}")?;
        }
        writeln!(out, "  Replay: {}{}", self.replay_prefix, first.replay)
    }
}
