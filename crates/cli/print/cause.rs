//! A cause as text, which reads the same wherever it is given.

use std::io::{self, Write};

use pathscope::observe::Cause;

use super::terminal::wrapped;

/// Without a cause, `text` is a detector's guesses.
pub fn write(
    out: &mut impl Write,
    text: &str,
    cause: Option<&Cause>,
    indent: usize,
) -> io::Result<()> {
    let line = match cause {
        Some(Cause { code, tested: true, .. }) => format!("Tested cause: {text} [{code}]"),
        Some(Cause { code, .. }) => format!("Likely cause: {text} [{code}] (an untested guess)"),
        None => format!("Likely cause: {text} (an untested guess)"),
    };
    writeln!(out, "{}", wrapped(&line, indent))?;
    let mut fix = cause.iter().filter(|cause| !cause.fix.is_empty());
    fix.try_for_each(|cause| writeln!(out, "{:indent$}Fix: {}", "", cause.flags()))
}
