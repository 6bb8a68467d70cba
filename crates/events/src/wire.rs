//! The wire format: JSON Lines, a header and then one event a line.
//!
//! A renderer writes it with an [`Emitter`], and a [`Reader`] turns it back into paths.

mod assembler;
mod emitter;
mod error;
mod lines;
mod names;
mod order;
mod read_header;
mod reader;
mod scanner;
mod value;
mod writer;

pub use emitter::{Emitter, PathEmitter};
pub use error::ReadError;
pub(crate) use names::Names;
pub use reader::Reader;
pub(crate) use value::FromValue;
pub use writer::{write_header, write_path};
// For other containers of events, such as Parquet.
#[doc(hidden)]
pub use {assembler::Assembler, read_header::read_header, value::Value};

/// The event that closes a path which has no terminal, when other paths follow.
#[doc(hidden)]
pub const UNFINISHED: &str = "unfinished";

/// The version of the format that is written.
pub const VERSION: u32 = 1;
