//! The distance between two images, and the limits that were missed.

use std::io::{self, Write};

use pathscope::jobs::text::figure;
use pathscope::jobs::{CompareResult, FlipKind, MissedLimit};

use super::terminal::{BAD, Out, plain};

pub fn write(out: &mut Out, it: &CompareResult) -> io::Result<()> {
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
