//! What can go wrong in building or rendering a scene.

use std::any::Any;

use pathscope_events::Pixel;

/// Why a scene could not be built or rendered.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The description or the settings cannot be used, for this reason.
    #[error("{0}")]
    Invalid(String),
    /// A material, a medium or an observer panicked.
    #[error("panic{}: {message}", .sample.map(|(pixel, n)| format!(" in sample {n} of pixel {pixel}")).unwrap_or_default())]
    #[non_exhaustive]
    Panicked {
        /// The pixel and the sample that replay it, unless it happened between paths.
        sample: Option<(Pixel, u32)>,
        /// What the panic said.
        message: String,
    },
    /// The program that runs it no longer wants the result.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    #[cold]
    pub(crate) fn panicked(sample: Option<(Pixel, u32)>, payload: Box<dyn Any + Send>) -> Self {
        let text = payload
            .downcast_ref::<&str>()
            .copied()
            .or(payload.downcast_ref::<String>().map(String::as_str));
        Self::Panicked { sample, message: text.unwrap_or("no message").into() }
    }
}
