//! Ends every run of a thread pool from outside, however deep in a job it was started.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

thread_local! {
    static ATTACHED: OnceCell<Interrupt> = const { OnceCell::new() };
}

/// A flag that its clones share. Once it is raised, each run on the threads that it is attached to
/// ends after its current blocks, with [`Error::Interrupted`](crate::Error::Interrupted).
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Attaches it to this thread for good, as a pool's `start_handler` can.
    pub fn attach(&self) {
        ATTACHED.with(|own| _ = own.set(self.clone()));
    }

    /// It cannot be lowered again.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the one that is attached to this thread has been raised.
    pub fn is_pending() -> bool {
        ATTACHED.with(|own| own.get().is_some_and(|it| it.0.load(Relaxed)))
    }
}
