//! What can go wrong in answering the page.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pathscope_events::Pixel;

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The address is none that the page asks for.
    #[error("there is no such thing here")]
    NotFound,
    /// The question makes no sense for this scene or recording.
    #[error("{0}")]
    Invalid(String),
    /// Whoever asked has left.
    #[error("the question was called off")]
    Cancelled,
    /// There is a bug in Pathscope, or in a material or a medium that was plugged into it.
    #[error("panic: {message}{}", .replay.as_ref().map(|it| format!("; replay it with: {it}")).unwrap_or_default())]
    Panicked {
        /// What the panic said.
        message: String,
        /// The pixel and the sample in which it happened, if it did in one.
        sample: Option<(Pixel, u32)>,
        /// The command that makes it happen again.
        replay: Option<String>,
    },
    /// Tracing failed.
    #[error(transparent)]
    Render(pathscope_render::Error),
    /// A temporary file, or the output, failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The copy of a recording could not be read back.
    #[error(transparent)]
    Read(#[from] pathscope_events::wire::ReadError),
}

impl From<pathscope_render::Error> for Error {
    fn from(error: pathscope_render::Error) -> Self {
        match error {
            pathscope_render::Error::Panicked { message, sample, .. } => {
                Self::Panicked { message, sample, replay: None }
            }
            other => Self::Render(other),
        }
    }
}

/// Turns a panic in some work, which is on this sample if there is one, into an error.
pub(crate) fn catch_panic<T>(
    sample: Option<(Pixel, u32)>,
    work: impl FnOnce() -> T,
) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Error::Panicked { message: message.into(), sample, replay: None }
    })
}
