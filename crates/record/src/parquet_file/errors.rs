//! Turns the failures of the Parquet library into errors that name their true cause.

use std::cell::Cell;
use std::fmt::Display;
use std::io;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::Once;

use parquet::errors::ParquetError;

/// Keeps the system's own error, such as that of a full disk.
pub(super) fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => {
            cause.downcast().map_or_else(io::Error::other, |cause| *cause)
        }
        error => io::Error::other(error),
    }
}

pub(super) fn damaged(cause: impl Display) -> io::Error {
    io::Error::other(format!("the Parquet file is damaged or cut off: {cause}"))
}

/// Runs a call that decodes a part of the file. The library meets some damage with a panic.
pub(super) fn decode<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    match catch_quietly(read) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(ParquetError::General(cause))) => Err(damaged(cause)),
        Ok(Err(ParquetError::NYI(feature))) => Err(io::Error::other(format!(
            "it uses a part of Parquet that cannot be read: {feature}"
        ))),
        Ok(Err(error)) => Err(damaged(error)),
        Err(_) => Err(damaged("it cannot be decoded")),
    }
}

/// Catches a panic, and keeps its message and backtrace off standard error.
fn catch_quietly<T>(work: impl FnOnce() -> T) -> std::thread::Result<T> {
    thread_local!(static IS_QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_QUIET.get() {
                usual(info);
            }
        }));
    });
    IS_QUIET.set(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_QUIET.set(false);
    result
}
