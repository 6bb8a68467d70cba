//! The wire format: JSON Lines, a header and then one event a line.
//!
//! A renderer writes it with an [`Emitter`], and a [`Reader`] turns it back into paths.

mod assembler;
mod conventions;
mod emitter;
mod error;
mod lines;
mod order;
mod read_header;
mod reader;
mod scanner;
mod skipped;
mod vocabulary;
mod writer;

pub use emitter::{Emitter, PathEmitter};
pub use error::ReadError;
pub use reader::Reader;
pub use vocabulary::VERSION;
pub use writer::{write_header, write_path};
// For other containers of events, such as Parquet.
#[doc(hidden)]
pub use {
    crate::value::Value,
    assembler::PathAssembler,
    vocabulary::{CUT, UNFINISHED},
    writer::write_cut,
};
