//! Findings as text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use pathscope::jobs::{CheckResult, Error, FindingExample, JudgedFinding, Pardon, SkippedDetector};
use pathscope::observe::{Cause, Coverage, Severity};
use pathscope_observe::detectors::Percent;

use super::numbers::counted;
use super::terminal::{BAD, DOUBTFUL, GOOD, STRONG, plain, print_result, wrapped};

/// Without `--verbose`, a group shows so many defects in full, and names so many more objects.
const DEFECTS_IN_FULL: usize = 3;
const OTHERS_NAMED: usize = 5;
const PRIMITIVES_NAMED: usize = 8;
/// Without `--verbose`, all of it takes at most so many lines, of which a few are kept for the
/// groups that have no room to be shown in full.
const MOST_LINES: usize = 40;
const FEWEST_BRIEF_LINES: usize = 6;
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
            let is_general = |it: &&Cause| {
                finding.severity == Severity::Advice && !it.tested && it.family() != "custom"
            };
            let code = finding.cause.as_ref().filter(is_general).map(|cause| &*cause.code);
            (
                &finding.detector,
                code.filter(|_| finding.share.is_some()).or(finding.likely_cause.as_deref()),
            )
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
        let (groups, mut end) = (self.groups(), Vec::new());
        self.write_end(&mut end)?;
        let lines = |text: &[u8]| text.iter().filter(|byte| **byte == b'\n').count();
        let mut room =
            if self.verbose { usize::MAX } else { MOST_LINES.saturating_sub(lines(&end)) };
        for (index, group) in groups.iter().enumerate() {
            let mut text = Vec::new();
            self.write_group(&mut text, group)?;
            let reserved = match groups.len() - index - 1 {
                0 => 0,
                later => FEWEST_BRIEF_LINES.min(later + 2),
            };
            if lines(&text) + reserved > room && index > 0 {
                self.write_briefly(out, &groups[index..], room)?;
                break;
            }
            out.write_all(&text)?;
            room = room.saturating_sub(lines(&text));
        }
        out.write_all(&end)
    }

    /// A line for each group, as far as so many lines go.
    fn write_briefly(
        &self,
        out: &mut impl Write,
        groups: &[Vec<&JudgedFinding>],
        room: usize,
    ) -> io::Result<()> {
        let (named, rest) = groups.split_at(groups.len().min(room.saturating_sub(2)));
        for group in named {
            self.write_title(out, group[0])?;
            if group.len() > 1 {
                write!(out, ", and {} more", group.len() - 1)?;
            }
            group[0].cause.iter().try_for_each(|cause| write!(out, " [{}]", plain(&cause.code)))?;
            writeln!(out)?;
        }
        match rest.iter().map(|group| group.len() as u64).sum() {
            0 => writeln!(out, "--verbose gives these in full.\n"),
            more => writeln!(
                out,
                "--verbose gives these in full, and {}.\n",
                counted(more, "more finding")
            ),
        }
    }

    fn write_title(&self, out: &mut impl Write, finding: &JudgedFinding) -> io::Result<()> {
        let (style, label) = match standing(finding) {
            Standing::Defect => (BAD, "defect"),
            Standing::Allowed => (DOUBTFUL, "allowed"),
            Standing::Advice => (DOUBTFUL, "advice"),
        };
        let object =
            finding.object.as_ref().map(|name| format!(" on {}", plain(name))).unwrap_or_default();
        write!(out, "{style}{label}:{style:#} {STRONG}{}{object}{STRONG:#}", finding.detector)?;
        let Some(share) = finding.share.filter(|_| finding.count > 0) else { return Ok(()) };
        let of_samples = Percent(finding.count as f64 / self.result.samples as f64).to_string();
        write!(out, ", {} ({of_samples})", counted(finding.count, "sample"))?;
        match Percent(share).to_string() {
            of_light if of_light == of_samples => Ok(()),
            of_light => write!(out, " with {of_light} of the light"),
        }
    }

    fn write_end(&self, out: &mut impl Write) -> io::Result<()> {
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
        let is_root = standing(group[0]) == Standing::Defect && group[0].follows.is_none();
        let in_full = if is_root { DEFECTS_IN_FULL } else { 1 };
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
            self.write_title(out, finding)?;
            writeln!(out, "\n{}", wrapped(&finding.symptom, 2))?;
            let is_new = index == 0 || finding.likely_cause != shown[index - 1].likely_cause;
            // What follows from a tested cause has that same one, which is printed already.
            let is_said =
                finding.follows.is_some() && finding.cause.as_ref().is_some_and(|it| it.tested);
            if let Some(text) = finding.likely_cause.as_ref().filter(|_| is_new && !is_said) {
                super::cause::write(out, text, finding.cause.as_ref(), 2)?;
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
        match finding.allowed_by {
            Some(Pardon::Tiny) => writeln!(
                out,
                "  The scene's geometry causes it, and it is too small to see; --refuse-tiny fails it."
            )?,
            Some(Pardon::Baseline) => writeln!(out, "  The baseline has it.")?,
            _ => {}
        }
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
