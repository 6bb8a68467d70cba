//! The viewer and the HTML report, which are one page.
//!
//! A [`ViewerModel`] holds a scene or a recording and answers the page's questions, each of which
//! is a short address such as `pixel?x=3&y=4`. A [`Viewer`] renders it in the background while a
//! [`Server`] gives out the answers. An [`HtmlReport`] is the page with some of them built in.
//! `answers.rs` lists their types. None of this is part of the stable interface.

mod alias;
#[cfg(test)]
mod answers;
mod cancel;
mod connections;
mod coordinates;
mod cure;
mod error;
mod findings;
mod framebuffer;
mod geometry;
pub mod gltf;
mod html_report;
mod leak;
mod lines;
mod marks;
mod packet;
mod page;
mod path_store;
mod pixel;
mod query;
mod refine;
mod server;
mod simplify;
mod source;
mod state;
mod sync;
mod target;
mod trace;
mod viewer;
mod viewer_model;

pub use alias::{AliasMap, AliasRegion, AliasSummary, Tone};
pub use error::Error;
pub use findings::MOST_EXAMPLES;
pub use framebuffer::{Framebuffer, FramebufferWriter};
pub use html_report::HtmlReport;
pub use marks::{Mark, Marker};
pub use path_store::{PixelPathStore, PixelPathWriter};
pub use server::Server;
pub use state::PageInfo;
pub use target::PageTarget;
pub use viewer::Viewer;
pub use viewer_model::{ReplayCommand, ViewerModel};
