//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks what is only ever replaced whole, and so is sound even after a panic elsewhere.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
