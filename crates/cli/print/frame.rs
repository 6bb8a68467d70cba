//! The measures of some frames.

use std::io::{self, Write};

use pathscope::jobs::{BlackBlob, FrameResult, MeasuredFrame, MotionPeak, MotionSummary};

use super::alias::shown;
use super::compare::write_missed;
use super::terminal::{Out, STRONG, plain};

/// A longer sequence is shown by its worst frames.
const LISTED_FRAMES: usize = 24;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MOST_BARS: usize = 70;

pub fn write(out: &mut Out, it: &FrameResult) -> io::Result<()> {
    write_table(out, &it.frames)?;
    write_blobs(out, &it.frames)?;
    it.motion.iter().try_for_each(|motion| write_motion(out, it, motion))?;
    write_missed(out, &it.missed)
}

fn write_table(out: &mut Out, frames: &[MeasuredFrame]) -> io::Result<()> {
    let shares = |frame: &MeasuredFrame| [frame.dead_black, frame.clipped, frame.non_finite];
    let count = frames.len();
    let mut listed: Vec<usize> = (0..count).collect();
    if count > LISTED_FRAMES {
        writeln!(out, "{count} frames. These are the worst in each column; --json lists all.")?;
        let share = |index: usize, column: usize| shares(&frames[index])[column];
        let worst = |c| (0..count).min_by(|&a, &b| share(b, c).total_cmp(&share(a, c)));
        listed = (0..3).filter_map(worst).collect();
        listed.sort_unstable();
        listed.dedup();
    }
    writeln!(out, "{STRONG}dead black  clipped  non-finite  blobs  frame{STRONG:#}")?;
    for frame in listed.iter().map(|&index| &frames[index]) {
        let ([dead, clipped, bad], blobs) = (shares(frame).map(percent), frame.blob_count);
        writeln!(out, "{dead:>10}  {clipped:>7}  {bad:>10}  {blobs:>5}  {}", name(frame))?;
    }
    Ok(())
}

/// Those of the frame that has the largest.
fn write_blobs(out: &mut Out, frames: &[MeasuredFrame]) -> io::Result<()> {
    let with_blobs = frames.iter().filter(|frame| frame.blob_count > 0);
    let Some(frame) = with_blobs.min_by(|a, b| b.largest_blob.total_cmp(&a.largest_blob)) else {
        return Ok(());
    };
    writeln!(out, "\n{STRONG}The largest black blobs{STRONG:#}, in {}", name(frame))?;
    for BlackBlob { bounds, pixels, fill, objects, .. } in &frame.blobs {
        writeln!(
            out,
            "  {:<19} {pixels} pixels, fill {fill:.2}{}",
            bounds.to_string(),
            shown(objects)
        )?;
    }
    Ok(())
}

fn write_motion(out: &mut Out, it: &FrameResult, motion: &MotionSummary) -> io::Result<()> {
    let MotionSummary { mean, climax, peaks, frozen, trend, .. } = motion;
    writeln!(out, "\n{STRONG}Motion{STRONG:#}  {}", sparkline(&it.curve))?;
    writeln!(out, "  mean    {mean:.2} of 255, {trend}, climax at {climax:.2}")?;
    for MotionPeak { step, value, pop, .. } in peaks {
        let kind = if *pop { "pop" } else { "peak" };
        writeln!(out, "  {kind:<7} {value:.2} {}", plain(&it.describe_step(*step)))?;
    }
    if let Some(&first) = frozen.first() {
        let (count, all) = (frozen.len(), it.curve.len());
        writeln!(
            out,
            "  frozen  {count} of {all} steps, first {}",
            plain(&it.describe_step(first))
        )?;
    }
    Ok(())
}

/// A bar that stands for several steps shows the largest, so that no pop is lost.
fn sparkline(curve: &[f64]) -> String {
    let highest = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
    let top = highest(curve).max(f64::MIN_POSITIVE);
    let bar = |steps: &[f64]| BARS[(highest(steps) / top * 7.0).round() as usize];
    curve.chunks(curve.len().div_ceil(MOST_BARS).max(1)).map(bar).collect()
}

fn name(frame: &MeasuredFrame) -> String {
    plain(&frame.file.to_string_lossy())
}

/// One bad pixel must not read as none.
fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".into(),
        ..0.01 => "<0.01%".into(),
        percent => format!("{percent:.2}%"),
    }
}
