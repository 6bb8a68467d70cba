//! How pictures compare, and the limits that were missed.

use std::io::{self, Write};

use pathscope::jobs::text::figure;
use pathscope::jobs::{CompareFoldersResult, CompareResult, ComparedPair, FlipKind, MissedLimit};

use super::terminal::{BAD, GOOD, Out, plain};

pub fn write_pair(out: &mut Out, pair: &ComparedPair) -> io::Result<()> {
    match (&pair.test, &pair.distance) {
        (None, Some(distance)) => write_distance(out, distance),
        _ => write_verdict(out, pair, usize::MAX),
    }
}

/// The worst come last, where a log is read from.
pub fn write_folders(out: &mut Out, result: &CompareFoldersResult) -> io::Result<()> {
    result.pairs.iter().rev().try_for_each(|pair| write_verdict(out, pair, 8))?;
    writeln!(out, "{}", result.summary())
}

fn write_verdict(out: &mut Out, pair: &ComparedPair, most_lines: usize) -> io::Result<()> {
    let style = if pair.passed() { GOOD } else { BAD };
    pair.verdict.iter().try_for_each(|verdict| write!(out, "{style}{verdict}{style:#}"))?;
    pair.name.iter().try_for_each(|name| write!(out, " {}", plain(name)))?;
    write!(out, "{}:", if pair.accepted { " (accepted)" } else { "" })?;
    for (index, line) in pair.lines().iter().take(most_lines).enumerate() {
        writeln!(out, "{}{}", if index == 0 { " " } else { "  " }, plain(line))?;
    }
    Ok(())
}

fn write_distance(out: &mut Out, it: &CompareResult) -> io::Result<()> {
    let scale = if it.is_linear { "linear" } else { "sRGB, of 1" };
    let kind = if it.flip_kind == FlipKind::Hdr { "HDR" } else { "LDR" };
    writeln!(out, "mad      {} (of 255; 3 is invisible, 20 reads clearly)", figure(it.mad))?;
    writeln!(out, "rmse     {} ({scale})", figure(it.rmse))?;
    writeln!(out, "rel_mse  {}\npsnr     {} dB", figure(it.rel_mse), figure(it.psnr))?;
    writeln!(out, "flip     {} ({kind})", figure(it.flip))?;
    write_missed(out, &it.missed)
}

pub fn write_missed(out: &mut Out, missed: &[MissedLimit]) -> io::Result<()> {
    for MissedLimit { limit, bound, value, at, count, .. } in missed {
        write!(out, "{BAD}Missed{BAD:#} --{limit} {bound}: it is {}", figure(*value))?;
        at.iter().try_for_each(|place| write!(out, " {}", plain(place)))?;
        if *count > 1 {
            write!(out, ", the worst of {count}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
