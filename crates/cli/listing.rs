//! Findings as text and as JSON.

use std::cmp::Reverse;
use std::io::{self, Write};

use pathscope::Pixel;
use pathscope::observe::{Example, Finding, Severity, Summary};
use pathscope_observe::detectors::Percent;
use serde_json::{Value, json};

use crate::findings::FindingFlags;
use crate::terminal::{BAD, DOUBTFUL, GOOD, STRONG, plain, wrapped};

/// Without `--verbose`, a group shows so many defects in full, and names so many more objects.
const DEFECTS_IN_FULL: usize = 3;
const OTHERS_NAMED: usize = 5;
const PRIMITIVES_NAMED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Defect,
    Allowed,
    Advice,
}

pub struct Listing<'a> {
    pub summary: &'a Summary,
    pub flags: &'a FindingFlags,
    pub replay: &'a dyn Fn(Pixel, u32) -> String,
}

impl Listing<'_> {
    /// Whether any defect is not allowed.
    pub fn has_defects(&self) -> bool {
        self.summary.findings.iter().any(|finding| self.standing(finding) == Standing::Defect)
    }

    fn standing(&self, finding: &Finding) -> Standing {
        match finding.severity {
            Severity::Defect if self.flags.allows(finding, self.summary.samples) => {
                Standing::Allowed
            }
            Severity::Defect => Standing::Defect,
            _ => Standing::Advice,
        }
    }

    pub fn json(&self, unsupported: &[String]) -> Value {
        let example = |&Example { pixel, sample, depth, event, .. }: &Example| {
            let replay = (self.replay)(pixel, sample);
            json!({"pixel": [pixel.x, pixel.y], "sample": sample, "depth": depth, "event": event, "replay": replay})
        };
        let finding = |finding: &Finding| {
            json!({
                "detector": finding.detector, "severity": finding.severity.name(), "object": finding.object,
                "count": finding.count, "message": finding.message, "primitives": finding.primitives,
                "examples": finding.examples.iter().map(example).collect::<Value>(),
                "cause": finding.cause, "follows": finding.follows, "allowed": self.standing(finding) == Standing::Allowed,
            })
        };
        let Summary { samples, buggy_samples, findings, skipped, .. } = self.summary;
        json!({
            "samples": samples, "buggy_samples": buggy_samples,
            "findings": findings.iter().map(finding).collect::<Value>(),
            "skipped": skipped.iter().map(|s| json!({"detector": s.detector, "reason": s.reason})).collect::<Value>(),
            "unsupported": unsupported,
        })
    }

    /// The findings of one detector with one cause. Causes come before what follows from them.
    fn groups(&self) -> Vec<Vec<&Finding>> {
        fn cause(finding: &Finding) -> (&str, Option<&str>) {
            (&finding.detector, finding.symptom_and_cause().1)
        }
        let mut findings: Vec<_> = self.summary.findings.iter().collect();
        findings.sort_by_key(|finding| (self.standing(finding), cause(finding)));
        let is_alike = |a: &&Finding, b: &&Finding| {
            cause(a) == cause(b) && self.standing(a) == self.standing(b)
        };
        let mut groups: Vec<_> = findings.chunk_by(is_alike).map(<[_]>::to_vec).collect();
        groups.sort_by_key(|group| {
            let count: u64 = group.iter().map(|finding| finding.count).sum();
            (self.standing(group[0]), group[0].follows.is_some(), Reverse(count))
        });
        groups
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for group in self.groups() {
            self.write_group(out, &group)?;
        }
        for skipped in &self.summary.skipped {
            writeln!(out, "{DOUBTFUL}skipped:{DOUBTFUL:#} {STRONG}{}{STRONG:#}", skipped.detector)?;
            skipped
                .reason
                .split("; ")
                .try_for_each(|reason| writeln!(out, "{}", wrapped(reason, 2)))?;
        }
        if !self.summary.skipped.is_empty() {
            writeln!(out)?;
        }
        let Summary { samples, buggy_samples, findings, .. } = self.summary;
        let count = |standing| {
            findings.iter().filter(|finding| self.standing(finding) == standing).count() as u64
        };
        let (defects, style) =
            (count(Standing::Defect), if count(Standing::Defect) == 0 { GOOD } else { BAD });
        if *samples == 0 {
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
        if !self.summary.skipped.is_empty() {
            let skipped = counted(self.summary.skipped.len() as u64, "detector");
            write!(out, ", with {skipped} skipped in whole or in part")?;
        }
        match count(Standing::Allowed) {
            0 => writeln!(out),
            allowed => writeln!(out, " ({} allowed)", counted(allowed, "defect")),
        }
    }

    fn write_group(&self, out: &mut impl Write, group: &[&Finding]) -> io::Result<()> {
        let (style, label, in_full) = match self.standing(group[0]) {
            Standing::Defect if group[0].follows.is_some() => (BAD, "defect", 1),
            Standing::Defect => (BAD, "defect", DEFECTS_IN_FULL),
            Standing::Allowed => (DOUBTFUL, "allowed", 1),
            Standing::Advice => (DOUBTFUL, "advice", 1),
        };
        // Only its own message tells a finding with no object from the others.
        let (mut shown, mut others) = (Vec::new(), Vec::new());
        for (index, &finding) in group.iter().enumerate() {
            match &finding.object {
                Some(object) if index >= in_full && !self.flags.verbose => {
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
                count if count == 0 || self.summary.samples == 0 => writeln!(out)?,
                count => writeln!(
                    out,
                    ", {} ({})",
                    counted(count, "sample"),
                    Percent(count as f64 / self.summary.samples as f64)
                )?,
            }
            let (symptom, cause) = finding.symptom_and_cause();
            writeln!(out, "{}", wrapped(symptom, 2))?;
            if let Some(cause) = cause.filter(|_| index == 0) {
                writeln!(out, "{}", wrapped(&format!("Likely cause: {cause}"), 2))?;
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

    fn write_evidence(&self, out: &mut impl Write, finding: &Finding) -> io::Result<()> {
        if let Some(root) = &finding.follows {
            writeln!(out, "  It follows from {root}, which fired earlier on these paths.")?;
        }
        if finding.primitives.iter().any(|primitive| *primitive > 0) {
            let most = if self.flags.verbose { usize::MAX } else { PRIMITIVES_NAMED };
            let list: Vec<_> = finding.primitives.iter().take(most).map(u32::to_string).collect();
            let more = if list.len() < finding.primitives.len() { ", ..." } else { "" };
            writeln!(out, "  Triangles: {}{more}", list.join(", "))?;
        }
        let Some(first) = finding.examples.first() else { return Ok(()) };
        let (most, lead) = if self.flags.verbose { (usize::MAX, "") } else { (1, "First in ") };
        for Example { pixel, sample, depth, .. } in finding.examples.iter().take(most) {
            writeln!(out, "  {lead}pixel {pixel} sample {sample}, at depth {depth}")?;
        }
        writeln!(out, "  Replay: {}", plain(&(self.replay)(first.pixel, first.sample)))
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
