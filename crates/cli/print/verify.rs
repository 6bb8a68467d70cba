//! What `verify` found.

use std::io::{self, Write};

use pathscope::events::Path;
use pathscope::jobs::{FindingChange, FirstDivergence, FixStatus, VerifyResult};
use pathscope_observe::write_trace;

use super::terminal::{BAD, DOUBTFUL, GOOD, STRONG, plain};

/// So many findings are listed, unless all are asked for.
const MOST_FINDINGS: usize = 8;
/// So many events are shown before the paths part ways, and from there on each side.
const EVENTS_BEFORE: usize = 2;
const EVENTS_AFTER: usize = 3;

pub fn write(out: &mut impl Write, it: &VerifyResult, verbose: bool) -> io::Result<()> {
    let VerifyResult { verdict, samples, old_only, new_only, both, findings: changes, .. } = it;
    if !changes.is_empty() {
        write_changes(out, changes, if verbose { usize::MAX } else { MOST_FINDINGS })?;
    }
    match &it.first_divergence {
        Some(divergence) => write_divergence(out, divergence)?,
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
        FixStatus::Regressed => (BAD, "the new side has more of a bug, or one that the old lacks"),
        _ => (
            DOUBTFUL,
            "the old side is clean too, so nothing is proved. Try more samples, or name the \
                 detector with --detector",
        ),
    };
    writeln!(out, "{style}{}{style:#}: {meaning}", verdict.name())
}

fn write_changes(out: &mut impl Write, changes: &[FindingChange], most: usize) -> io::Result<()> {
    writeln!(out, "{STRONG}{:>9} {:>9}  finding{STRONG:#}", "old", "new")?;
    // What is still wrong matters most.
    let (left, gone): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.new.is_some());
    for change in left.into_iter().chain(gone).take(most) {
        let [old, new] = [change.old, change.new].map(|n| n.map_or("-".into(), |n| n.to_string()));
        let object = change.object.as_ref().map(|name| format!(" on {}", plain(name)));
        let whole =
            if change.is_judged_whole() { " (judged as a whole, not by sample)" } else { "" };
        let object = object.unwrap_or_default();
        writeln!(out, "{old:>9} {new:>9}  {}{object}{whole}", change.detector)?;
        if change.new.is_some() {
            writeln!(out, "{:23}{}", "", plain(&change.message))?;
        }
    }
    if changes.len() > most {
        writeln!(out, "{:21}and {} more, which --verbose lists", "", changes.len() - most)?;
    }
    writeln!(out)
}

fn write_divergence(out: &mut impl Write, it: &FirstDivergence) -> io::Result<()> {
    let FirstDivergence { pixel, sample, depth, event, fields, old_replay, new_replay, .. } = it;
    let [old, new] = &it.paths();
    let what = if fields.is_empty() { "the kind of event".into() } else { fields.join(", ") };
    write!(out, "{STRONG}The paths part ways{STRONG:#}")?;
    writeln!(out, " in pixel {pixel} sample {sample} at depth {depth}, in {what}:")?;
    for line in &lines(old, false)?[event.saturating_sub(EVENTS_BEFORE)..*event] {
        writeln!(out, "  both {line}")?;
    }
    for (side, style, path) in [("old", BAD, old), ("new", GOOD, new)] {
        let (full, brief) = (lines(path, true)?, lines(path, false)?);
        let later = brief.iter().skip(event + 1).take(EVENTS_AFTER - 1);
        for line in full.get(*event).into_iter().chain(later) {
            writeln!(out, "  {style}{side}{style:#}  {line}")?;
        }
    }
    writeln!(out, "  Replay old: {old_replay}\n  Replay new: {new_replay}\n")
}

/// A line for each event, as `trace` prints it.
fn lines(path: &Path<'_>, verbose: bool) -> io::Result<Vec<String>> {
    let mut text = Vec::new();
    write_trace(&mut text, path, verbose, &[])?;
    Ok(String::from_utf8_lossy(&text).trim_end().lines().skip(1).map(String::from).collect())
}
