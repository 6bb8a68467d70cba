//! The viewer and the HTML report, which are one page.
//!
//! A [`Study`] answers the page's questions, each of which is a short address such as
//! `pixel?x=3&y=4`. A [`Viewer`] serves the answers, and a [`Report`] is the page with some of them
//! built in. None of this is part of the stable interface.

mod canvas;
mod findings;
pub mod gltf;
mod lines;
mod model;
mod packet;
mod page;
mod ranking;
mod refine;
mod report;
mod server;
mod shelf;
mod simplify;
mod study;
mod trace;
mod viewer;

pub use canvas::{Canvas, Painter};
pub use findings::MOST_EXAMPLES;
pub use report::{Map, Report, Spot, Verdict};
pub use server::Server;
pub use shelf::{Shelf, Shelver};
pub use study::{About, Medium, Replay, Study};
pub use viewer::Viewer;

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The address is none that the page asks for.
    #[error("there is no such thing here")]
    NotFound,
    /// The question makes no sense for this scene or recording.
    #[error("{0}")]
    Invalid(String),
    /// Tracing failed.
    #[error(transparent)]
    Render(#[from] pathscope_render::Error),
    /// A temporary file, or the output, failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The copy of a recording could not be read back.
    #[error(transparent)]
    Read(#[from] pathscope_events::wire::ReadError),
}

/// Locks what is only ever replaced whole, and so is sound even after a panic elsewhere.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
