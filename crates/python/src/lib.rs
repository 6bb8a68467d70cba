//! `pathscope._native`, which `python/pathscope` makes into an interface for people.
//!
//! A call is the words of a command. The command line's own code parses them and runs the job, so
//! a new flag needs nothing here. The job runs on threads of its own, which never touch Python:
//! they post [messages](channel::Message), and the calling thread takes them and replies. So
//! callbacks and Ctrl-C happen on the caller's thread, and a fork inherits no pool.

mod array;
mod batch;
mod call;
mod channel;
mod commands;
mod host;
mod picture;
mod validate;

use pathscope::cli::Allocator;
use pyo3::pymodule;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::array::Array;
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::call::Call;
    #[pymodule_export]
    use super::commands::{describe, main, result_schema, start};
    #[pymodule_export]
    use super::picture::Picture;
    #[pymodule_export]
    use super::validate::validate;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
