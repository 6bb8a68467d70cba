//! What belongs to the process and not to a job: signals, memory, threads and its own arguments.

mod console;
mod memory;
pub mod signals;
mod temporaries;

use anyhow::{Context, Result};
use pathscope::jobs::text::quote;

pub use console::Console;

/// Starts the threads that a job runs on, one for each core unless a count is given, and gives its
/// monitor.
pub fn start(threads: Option<u16>) -> Result<Console<'static>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    pool.build_global().context("cannot start the threads")?;
    Ok(Console { on_serving: None, command_line: command_line() })
}

/// This run's command, for a shell.
pub fn command_line() -> String {
    let words = std::env::args_os().skip(1).map(quote);
    ["pathscope".into()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
}
