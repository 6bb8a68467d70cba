//! Ctrl-C, SIGTERM and SIGHUP. The first lets a render finish its pass and write its files. A later
//! one, or the first in any other work, ends the program.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use super::temporaries;
use crate::print::terminal;

/// As a shell reports a program that Ctrl-C has ended.
pub const EXIT_STATUS: u8 = 130;
/// `timeout` and some other parents deliver one signal twice.
const ECHO: Duration = Duration::from_millis(300);

static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static JOB_CAN_STOP: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    let mut first = None;
    let on_signal = move || {
        if !JOB_CAN_STOP.load(SeqCst) || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            temporaries::delete_and_exit(EXIT_STATUS);
        }
        WAS_INTERRUPTED.store(true, SeqCst);
        terminal::note("stopping after this pass; Ctrl-C again quits without writing");
    };
    if let Err(error) = keeping_nohup(|| ctrlc::set_handler(on_signal)) {
        terminal::warning(format_args!("Ctrl-C will not write the picture: {error}"));
    }
}

/// A job that asks this once is trusted to ask again soon.
pub fn should_stop() -> bool {
    JOB_CAN_STOP.store(true, SeqCst);
    was_interrupted()
}

pub fn was_interrupted() -> bool {
    WAS_INTERRUPTED.load(SeqCst)
}

/// `nohup` starts a program with SIGHUP ignored, and setting a handler would undo that.
#[cfg(unix)]
fn keeping_nohup<T>(set_handler: impl FnOnce() -> T) -> T {
    // SAFETY: SIGHUP may be ignored, and no handler of ours is replaced that anything relies on.
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore() == libc::SIG_IGN;
    let result = set_handler();
    if was_ignored {
        ignore();
    }
    result
}

#[cfg(not(unix))]
fn keeping_nohup<T>(set_handler: impl FnOnce() -> T) -> T {
    set_handler()
}
