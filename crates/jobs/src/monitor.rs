//! How a job talks to the program that runs it.

use std::any::Any;
use std::path::Path;

/// Takes the work that is done and the work in all. It is dropped when that activity ends.
pub type ProgressCallback = Box<dyn FnMut(u64, u64) + Send>;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// The result is what was asked for, but may be a surprise.
    Note,
    /// The result may not be what was asked for.
    Warning,
    /// Something failed, but the job goes on.
    Error,
}

/// Hears what a job has to say while it runs. Every method has a default that does nothing.
pub trait Monitor: Sync {
    /// Takes a note or a warning. Its text may hold any character that an input file does.
    fn message(&self, _level: Level, _text: &str) {}

    /// A long activity starts, such as "Rendering".
    fn progress(&self, _activity: &'static str) -> ProgressCallback {
        Box::new(|_, _| {})
    }

    /// Whether to stop and keep the work so far. A render asks before each pass, and the viewer
    /// several times a second.
    fn should_stop(&self) -> bool {
        false
    }

    /// A scene is about to be loaded.
    fn loading(&self, _scene: &Path) {}

    /// The job keeps a temporary file there until it drops what this returns. It deletes the file
    /// itself, unless the process ends first.
    fn temporary_file(&self, _path: &Path) -> Box<dyn Any + Send> {
        Box::new(())
    }

    /// The viewer answers at this URL from now on.
    fn serving(&self, _url: &str) {}

    /// The shell command that asked for the job, which the viewer and reports show.
    fn command_line(&self) -> String {
        String::new()
    }
}

/// The monitor that hears nothing.
pub(crate) struct Quiet;

impl Monitor for Quiet {}

impl dyn Monitor + '_ {
    pub(crate) fn note(&self, text: impl ToString) {
        self.message(Level::Note, &text.to_string());
    }

    pub(crate) fn warn(&self, text: impl ToString) {
        self.message(Level::Warning, &text.to_string());
    }

    /// [`Monitor::progress`] in the form that a render takes.
    pub(crate) fn render_progress(
        &self,
        activity: &'static str,
    ) -> impl FnMut(pathscope_render::Progress) + Send + use<> {
        let mut show = self.progress(activity);
        move |progress| show(progress.done, progress.total)
    }
}
