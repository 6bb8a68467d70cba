//! What belongs to the process and not to a job: signals, memory, threads and its own arguments.

mod console;
pub mod host;
pub mod memory;
pub mod signals;
mod temporaries;

use std::ffi::OsString;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use pathscope::jobs::text::quote;

pub use console::Console;

static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Starts the threads that a job runs on, one for each core unless a count is given, and gives its
/// monitor.
pub fn start(threads: Option<u16>) -> Result<Console<'static>> {
    if let Some(host) = host::current() {
        let command_line = host.command_line();
        return Ok(Console { on_serving: None, command_line, host: Some(host) });
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    pool.build_global().context("cannot start the threads")?;
    Ok(Console { on_serving: None, command_line: command_line(), host: None })
}

/// Under an interpreter, the process's own arguments are not the command's.
pub fn remember(arguments: &[OsString]) {
    _ = ARGUMENTS.set(arguments.into());
}

/// This run's command, for a shell.
pub fn command_line() -> String {
    let words = ARGUMENTS.get().into_iter().flatten().skip(1).map(quote);
    ["pathscope".into()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
}
