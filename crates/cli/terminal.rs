//! Standard output for results, and standard error for everything else.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::Mutex;

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pathscope::Progress;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// Standard output, which drops colours unless it is a terminal that wants them.
pub type Out = BufWriter<anstream::Stdout>;

/// Writes results. A closed pipe only means that the reader has seen enough.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(anstream::stdout());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn print_json(value: &serde_json::Value) -> anyhow::Result<()> {
    print(|out| writeln!(out, "{value}"))
}

pub fn error(message: impl Display) {
    say(BAD, "error", message);
}

pub fn warning(message: impl Display) {
    say(DOUBTFUL, "warning", message);
}

pub fn note(message: impl Display) {
    say(STRONG, "note", message);
}

fn say(style: Style, label: &str, message: impl Display) {
    // Each frame of a sequence loads the scene again, and would repeat its warnings.
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| !said.insert(format!("{label}{message}"))) {
        return;
    }
    // If standard error is closed, there is nobody left to tell.
    let _ =
        writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", plain(&message.to_string()));
}

/// Text from a file, with its control characters spelt out so that it cannot steer the terminal.
pub fn plain(text: &str) -> String {
    text.chars()
        .map(|letter| {
            if letter.is_control() {
                letter.escape_default().collect()
            } else {
                String::from(letter)
            }
        })
        .collect()
}

/// A bar with the time left. It shows only on a terminal, and goes away when it is dropped.
pub fn progress_bar(activity: &'static str) -> impl FnMut(Progress) + Send {
    let mut show = counter(activity);
    move |progress| show(progress.done, progress.total)
}

/// The same bar, for the work that is done and the work in all.
pub fn counter(activity: &'static str) -> impl FnMut(u64, u64) + Send {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  {elapsed} gone, {eta} left");
    let bar = ProgressBar::no_length().with_message(activity).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    move |done, total| {
        if bar.length().is_none() {
            bar.set_length(total);
        }
        bar.set_position(done);
    }
}

/// Plain text, broken between words into indented lines of about 100 columns.
pub fn wrapped(text: &str, indent: usize) -> String {
    let (mut lines, mut column) = (" ".repeat(indent), indent);
    for word in plain(text).split_inclusive(' ') {
        if column > indent && column + word.trim_end().chars().count() > 100 {
            lines = format!("{}\n{:indent$}", lines.trim_end(), "");
            column = indent;
        }
        lines.push_str(word);
        column += word.chars().count();
    }
    lines
}
