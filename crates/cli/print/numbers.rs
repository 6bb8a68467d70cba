//! Numbers for people.

use std::io::{self, Write};

use pathscope::Rgb;
use pathscope_observe::rounded;

/// A colour to four digits.
pub fn rgb(value: Rgb) -> String {
    format!("({})", value.to_array().map(|channel| rounded(channel, 4)).join(", "))
}

/// A share, which shows as 0% only if it is 0.
pub fn percent(share: f64) -> String {
    match share {
        _ if !share.is_finite() => "?".into(),
        _ if share > 0.0 && share < 0.0005 => "<0.1%".into(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn write_clamped(out: &mut impl Write, share: Option<f64>) -> io::Result<()> {
    share.map_or(Ok(()), |it| writeln!(out, "--clamp removed {} of the light", percent(it)))
}
