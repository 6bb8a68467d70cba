//! The shell commands that show a sample again.

use std::any::Any;
use std::path::Path;

use pathscope_events::Pixel;

use super::options::{Effect, SceneOptions};
use crate::text::{PIPE_FROM_RENDERER, quote_file};

/// Writes the replay commands of one scene or recording.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The command up to and with each flag that changes a sample.
    start: String,
    /// The flags that say which samples the whole run took.
    extent: String,
    is_piped: bool,
}

impl Replay {
    pub fn of_scene(path: &Path, options: &SceneOptions) -> Self {
        let flags = options.as_flags(Effect::SampleValue);
        let start = format!("pathscope trace {}{flags}", quote_file(path));
        Self { start, extent: options.as_flags(Effect::SampleSet), is_piped: false }
    }

    /// Without a file, the same events must come down a pipe again.
    pub fn of_recording(file: Option<&Path>) -> Self {
        let name = file.map_or("-".into(), quote_file);
        Self {
            start: format!("pathscope trace --events {name}"),
            extent: String::new(),
            is_piped: file.is_none(),
        }
    }

    pub fn command(&self, pixel: Pixel, sample: u32) -> String {
        format!("{} --pixel {pixel} --sample {sample} --verbose", self.start)
    }

    /// One that also shows where the events must come from. A program that runs it knows that.
    pub fn for_people(&self) -> Self {
        let pipe = if self.is_piped { PIPE_FROM_RENDERER } else { "" };
        Self { start: format!("{pipe}{}", self.start), is_piped: false, ..self.clone() }
    }

    /// With further flags of `trace`, each of which starts with a space.
    pub fn with_flags(&self, flags: &str) -> Self {
        Self { start: format!("{}{flags}", self.start), ..self.clone() }
    }

    /// One that first checks all the samples of the run.
    pub fn with_whole_frame(&self) -> Self {
        self.with_flags(&format!(" --whole-frame{}", self.extent))
    }

    /// Adds to a panic the command that replays its sample.
    pub fn explain(&self, error: pathscope_render::Error) -> anyhow::Error {
        Panic::of_render(error, |pixel, sample| Some(self.command(pixel, sample)))
    }
}

/// A bug in Pathscope or in a plugin.
#[derive(Debug, thiserror::Error)]
#[error("{what}{}", .replay.as_ref().map(|it| format!("; replay it with: {it}")).unwrap_or_default())]
pub struct Panic {
    what: String,
    pub replay: Option<String>,
}

impl Panic {
    /// Other errors stay as they are.
    pub fn of_render(
        error: pathscope_render::Error,
        replay: impl FnOnce(Pixel, u32) -> Option<String>,
    ) -> anyhow::Error {
        let pathscope_render::Error::Panicked { sample, .. } = error else { return error.into() };
        let replay = sample.and_then(|(pixel, sample)| replay(pixel, sample));
        Self { what: error.to_string(), replay }.into()
    }

    pub fn of_payload(payload: &(dyn Any + Send)) -> Self {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let text = payload.downcast_ref::<&str>().copied().or(formatted);
        Self { what: format!("panic: {}", text.unwrap_or("no message")), replay: None }
    }
}
