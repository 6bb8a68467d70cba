//! Printing what `verify` found.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use pathscope::events::{Observer, Part, wire};
use pathscope::observe::TracePrinter;
use pathscope_observe::verify::{Change, Comparison, Divergence, FixStatus, Trail};
use serde_json::{Value, json};

use crate::terminal::{self, BAD, DOUBTFUL, GOOD, STRONG, plain};

/// So many findings are listed, unless all are asked for.
const MOST_FINDINGS: usize = 8;
/// So many events are shown before the paths part ways, and from there on each side.
const EVENTS_BEFORE: usize = 2;
const EVENTS_AFTER: usize = 3;

pub struct Outcome {
    pub comparison: Comparison,
    /// With the commands that replay its sample on the old and on the new side.
    pub divergence: Option<(Divergence, [String; 2])>,
}

impl Outcome {
    /// Prints it and gives the exit status.
    pub fn report(&self, json: bool, verbose: bool) -> Result<ExitCode> {
        if let Some(skipped) = &self.comparison.unproven {
            let (detector, reason) = (&skipped.detector, &skipped.reason);
            anyhow::bail!(
                "{detector} fired on the old side, but gives no verdict on the new: {reason}"
            );
        }
        if json {
            terminal::print_json(&self.to_json()?)?;
        } else {
            terminal::print(|out| self.write(out, verbose))?;
        }
        Ok(ExitCode::from(u8::from(self.comparison.verdict != FixStatus::Fixed)))
    }

    fn write(&self, out: &mut impl Write, verbose: bool) -> io::Result<()> {
        let Comparison { verdict, samples, old_only, new_only, both, changes, .. } =
            &self.comparison;
        if !changes.is_empty() {
            write_changes(out, changes, if verbose { usize::MAX } else { MOST_FINDINGS })?;
        }
        match &self.divergence {
            Some((divergence, replays)) => write_divergence(out, divergence, replays)?,
            None => writeln!(out, "No difference between the two sides' paths was found.\n")?,
        }
        writeln!(
            out,
            "Of {samples} samples, {old_only} are buggy in the old only, {new_only} in the new only \
             and {both} in both"
        )?;
        let (style, meaning) = match verdict {
            FixStatus::Fixed => (GOOD, "the old side is buggy, and the new side is clean"),
            FixStatus::Improved => (DOUBTFUL, "the new side is better, but still buggy"),
            FixStatus::Unchanged => (BAD, "the new side is as buggy as the old"),
            FixStatus::Regressed => {
                (BAD, "the new side has more of a bug, or one that the old lacks")
            }
            FixStatus::NotReproduced => (
                DOUBTFUL,
                "the old side is clean too, so nothing is proved. Try more samples, or name the \
                 detector with --detector",
            ),
        };
        writeln!(out, "{style}{}{style:#}: {meaning}", verdict.name())
    }

    fn to_json(&self) -> Result<Value> {
        let Comparison { verdict, samples, old_only, new_only, both, changes, .. } =
            &self.comparison;
        let finding = |Change { finding, old, new, .. }: &Change| {
            json!({
                "detector": finding.detector, "severity": finding.severity.name(),
                "object": finding.object, "aggregate": finding.is_aggregate,
                "old": old, "new": new, "message": finding.message,
            })
        };
        let divergence = match &self.divergence {
            None => Value::Null,
            Some((it, [old_replay, new_replay])) => json!({
                "pixel": [it.pixel.x, it.pixel.y], "sample": it.sample, "depth": it.depth,
                "event": it.event, "fields": it.fields,
                "old": event_json(&it.old, it.event)?, "new": event_json(&it.new, it.event)?,
                "old_replay": old_replay, "new_replay": new_replay,
            }),
        };
        Ok(json!({
            "verdict": verdict.name(), "samples": samples,
            "old_only": old_only, "new_only": new_only, "both": both,
            "findings": changes.iter().map(finding).collect::<Value>(),
            "first_divergence": divergence,
        }))
    }
}

fn write_changes(out: &mut impl Write, changes: &[Change], most: usize) -> io::Result<()> {
    writeln!(out, "{STRONG}{:>9} {:>9}  finding{STRONG:#}", "old", "new")?;
    // What is still wrong matters most.
    let (left, gone): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.new.is_some());
    for change @ Change { finding, .. } in left.into_iter().chain(gone).take(most) {
        let [old, new] = [change.old, change.new].map(|n| n.map_or("-".into(), |n| n.to_string()));
        let object = finding.object.as_ref().map(|name| format!(" on {}", plain(name)));
        let whole = if change.is_whole() { " (judged as a whole, not by sample)" } else { "" };
        let object = object.unwrap_or_default();
        writeln!(out, "{old:>9} {new:>9}  {}{object}{whole}", finding.detector)?;
        if change.new.is_some() {
            writeln!(out, "{:23}{}", "", plain(&finding.message))?;
        }
    }
    if changes.len() > most {
        writeln!(out, "{:21}and {} more, which --verbose lists", "", changes.len() - most)?;
    }
    writeln!(out)
}

fn write_divergence(
    out: &mut impl Write,
    it: &Divergence,
    replays: &[String; 2],
) -> io::Result<()> {
    let Divergence { pixel, sample, depth, event, fields, .. } = it;
    let what = if fields.is_empty() { "the kind of event".into() } else { fields.join(", ") };
    write!(out, "{STRONG}The paths part ways{STRONG:#}")?;
    writeln!(out, " in pixel {pixel} sample {sample} at depth {depth}, in {what}:")?;
    for line in &lines(&it.old, false)?[event.saturating_sub(EVENTS_BEFORE)..*event] {
        writeln!(out, "  both {line}")?;
    }
    for (side, style, trail) in [("old", BAD, &it.old), ("new", GOOD, &it.new)] {
        let (full, brief) = (lines(trail, true)?, lines(trail, false)?);
        let later = brief.iter().skip(event + 1).take(EVENTS_AFTER - 1);
        for line in full.get(*event).into_iter().chain(later) {
            writeln!(out, "  {style}{side}{style:#}  {line}")?;
        }
    }
    let [old, new] = replays.each_ref().map(|replay| plain(replay));
    writeln!(out, "  Replay old: {old}\n  Replay new: {new}\n")
}

/// A line for each event, as `trace` prints it.
fn lines(trail: &Trail, verbose: bool) -> io::Result<Vec<String>> {
    let mut printer = TracePrinter::new(Vec::new()).verbose(verbose);
    let mut part = printer.fork();
    _ = part.observe(&trail.path());
    _ = printer.merge(part);
    let text = printer.finish()?;
    let text = String::from_utf8_lossy(&text);
    Ok(text.trim_end().lines().skip(1).map(String::from).collect())
}

/// An event in the wire format, or null if the path ends before it.
fn event_json(trail: &Trail, event: usize) -> Result<Value> {
    let mut lines = Vec::new();
    wire::write_path(&mut lines, &trail.path())?;
    let mut events = serde_json::Deserializer::from_slice(&lines).into_iter();
    Ok(events.nth(event).transpose()?.unwrap_or_default())
}
