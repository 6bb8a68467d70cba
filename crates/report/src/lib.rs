//! The viewer and the HTML report, which are one page.
//!
//! A [`ViewerModel`] answers the page's questions, each of which is a short address such as
//! `pixel?x=3&y=4`. A [`Viewer`] serves the answers, and a [`HtmlReport`] is the page with some of them
//! built in. None of this is part of the stable interface.

mod findings;
mod framebuffer;
mod geometry;
pub mod gltf;
mod html_report;
mod lines;
mod packet;
mod page;
mod path_store;
mod ranking;
mod refine;
mod server;
mod simplify;
mod trace;
mod viewer;
mod viewer_model;

pub use findings::MOST_EXAMPLES;
pub use framebuffer::{Framebuffer, FramebufferWriter};
pub use html_report::{AliasMap, AliasRegion, AliasSummary, HtmlReport};
pub use path_store::{PixelPathStore, PixelPathWriter};
pub use server::Server;
pub use viewer::Viewer;
pub use viewer_model::{PageInfo, PageTarget, ReplayCommand, ViewerModel};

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
