//! Shows on the terminal what a job has to say.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use pathscope::jobs::{Level, Monitor, ProgressCallback};

use super::host::Host;
use super::{memory, signals, temporaries};
use crate::print::terminal;

/// The monitor of every command.
pub struct Console<'a> {
    /// Takes the viewer's URL.
    pub on_serving: Option<&'a (dyn Fn(&str) + Sync)>,
    pub command_line: String,
    /// What hears the job in place of the terminal.
    pub host: Option<Arc<dyn Host>>,
}

impl Monitor for Console<'_> {
    fn message(&self, level: Level, text: &str) {
        match (&self.host, level) {
            (Some(host), _) => host.message(level, text),
            (_, Level::Note) => terminal::note(text),
            (_, Level::Error) => terminal::error(text),
            _ => terminal::warning(text),
        }
    }

    fn progress(&self, activity: &'static str) -> ProgressCallback {
        match &self.host {
            Some(host) => host.progress(activity),
            None => Box::new(terminal::progress_bar(activity)),
        }
    }

    fn should_stop(&self) -> bool {
        match &self.host {
            Some(host) => host.should_stop(),
            // The viewer has no work to keep, so a signal may end it at once.
            None => self.on_serving.is_none() && signals::should_stop(),
        }
    }

    fn loading(&self, scene: &Path) {
        memory::blame(scene);
    }

    fn temporary_file(&self, path: &Path) -> Box<dyn Any + Send> {
        match &self.host {
            Some(host) => host.temporary_file(path),
            None => Box::new(temporaries::Listed::new(path)),
        }
    }

    fn serving(&self, url: &str) {
        self.on_serving.into_iter().for_each(|announce| announce(url));
    }

    fn command_line(&self) -> String {
        self.command_line.clone()
    }
}
