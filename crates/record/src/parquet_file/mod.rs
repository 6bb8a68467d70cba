//! Events in Parquet: one a row, with a column for each field of the wire format.

mod checksum;
mod column;
mod errors;
mod pages;
mod read;
mod schema;
mod write;

pub(crate) use read::Reader;
pub(crate) use schema::{COLUMNS, HEADER_COLUMN, Kind, SIGNATURE};
pub(crate) use write::Writer;
