//! Ctrl-C: the first asks the work to stop, and a later one ends the program.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::terminal;

/// As a shell reports a program that Ctrl-C has ended.
pub const EXIT_STATUS: u8 = 130;
/// `timeout` and some other parents deliver one signal twice.
const ECHO: Duration = Duration::from_millis(300);

static WAS_PRESSED: AtomicBool = AtomicBool::new(false);

/// From here on, the program must ask [`was_pressed`] now and then.
pub fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        let mut first = None;
        let listening = ctrlc::set_handler(move || {
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(EXIT_STATUS.into());
            }
            WAS_PRESSED.store(true, Relaxed);
            terminal::note("stopping after this pass; Ctrl-C again quits without writing");
        });
        if let Err(error) = listening {
            terminal::warning(format_args!("Ctrl-C will not write the picture: {error}"));
        }
    });
}

pub fn was_pressed() -> bool {
    WAS_PRESSED.load(Relaxed)
}
