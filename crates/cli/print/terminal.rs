//! Standard output for results, and standard error for everything else.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pathscope::jobs::text::PIPE_FROM_RENDERER;
use pathscope::jobs::{Level, Source};
use serde::Serialize;

use crate::process::host::{self, Host};

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// Standard output, which drops colours unless it is a terminal that wants them.
pub type Out = BufWriter<Box<dyn Write + Send>>;

/// What takes the place of standard output under a host.
struct ToHost(Arc<dyn Host>);

impl Write for ToHost {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.text(text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes results. A closed pipe only means that the reader has seen enough.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = Out::new(match host::current() {
        Some(host) => {
            Box::new(anstream::StripStream::new(Box::new(ToHost(host)) as Box<dyn Write + Send>))
        }
        None => Box::new(anstream::stdout()),
    });
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints a job's result as one JSON object, or else as `text` writes it. A host gets both.
pub fn print_result(
    result: &(impl Serialize + Any),
    as_json: bool,
    text: impl FnOnce(&mut Out) -> io::Result<()>,
) -> anyhow::Result<()> {
    if let Some(host) = host::current() {
        host.result(result, serde_json::to_string(result)?);
        return print(text);
    }
    print(|out| match as_json {
        true => serde_json::to_writer(&mut *out, result)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(out)),
        false => text(out),
    })
}

pub fn error(message: impl Display) {
    say(Level::Error, BAD, "error", message);
}

pub fn warning(message: impl Display) {
    say(Level::Warning, DOUBTFUL, "warning", message);
}

pub fn note(message: impl Display) {
    say(Level::Note, STRONG, "note", message);
}

fn say(level: Level, style: Style, label: &str, message: impl Display) {
    if let Some(host) = host::current() {
        return host.message(level, &message.to_string());
    }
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

/// The names of the files that were written.
pub fn file_names(paths: &[PathBuf]) -> String {
    let name = |path: &PathBuf| plain(&path.to_string_lossy());
    match paths {
        [first, _, _, .., last] => {
            format!("{} files, {} to {}", paths.len(), name(first), name(last))
        }
        few => few.iter().map(name).collect::<Vec<_>>().join(", "),
    }
}

/// What goes before each replay command of a source.
pub fn replay_prefix(source: &Source) -> &'static str {
    if source.is_piped() { PIPE_FROM_RENDERER } else { "" }
}

/// A bar with the time left. It shows only on a terminal, and goes away when it is dropped.
pub fn progress_bar(activity: &'static str) -> impl FnMut(u64, u64) + Send {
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
    let indent = " ".repeat(indent);
    // A name or a path must stay whole, to be copied.
    let options = textwrap::Options::new(100).initial_indent(&indent).subsequent_indent(&indent);
    textwrap::fill(
        &plain(text),
        options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}
