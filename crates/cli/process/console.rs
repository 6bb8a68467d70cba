//! Shows on the terminal what a job has to say.

use std::any::Any;
use std::path::Path;

use pathscope::jobs::{Level, Monitor, ProgressCallback};

use super::{memory, signals, temporaries};
use crate::print::terminal;

/// The monitor of every command.
pub struct Console<'a> {
    /// Takes the viewer's URL.
    pub on_serving: Option<&'a (dyn Fn(&str) + Sync)>,
    pub command_line: String,
}

impl Monitor for Console<'_> {
    fn message(&self, level: Level, text: &str) {
        match level {
            Level::Note => terminal::note(text),
            Level::Error => terminal::error(text),
            _ => terminal::warning(text),
        }
    }

    fn progress(&self, activity: &'static str) -> ProgressCallback {
        Box::new(terminal::progress_bar(activity))
    }

    fn should_stop(&self) -> bool {
        // The viewer has no work to keep, so a signal may end it at once.
        self.on_serving.is_none() && signals::should_stop()
    }

    fn loading(&self, scene: &Path) {
        memory::blame(scene);
    }

    fn temporary_file(&self, path: &Path) -> Box<dyn Any + Send> {
        Box::new(temporaries::Listed::new(path))
    }

    fn serving(&self, url: &str) {
        self.on_serving.into_iter().for_each(|announce| announce(url));
    }

    fn command_line(&self) -> String {
        self.command_line.clone()
    }
}
