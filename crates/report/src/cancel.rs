//! Stops work that nobody waits for any more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pathscope_events::{Flow, Observer, Part, Path};

use crate::error::Error;

/// A flag that its clones share. As an observer, it ends a run at the next path once it is set.
#[derive(Clone, Debug, Default)]
pub(crate) struct CancelToken(Arc<AtomicBool>);

/// Sets a token when it is dropped.
#[derive(Debug, Default)]
pub(crate) struct CancelOnDrop(pub CancelToken);

impl CancelToken {
    /// Fails once it is set.
    pub fn check(&self) -> Result<(), Error> {
        if self.0.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.0.store(true, Relaxed);
    }
}

impl Observer for CancelToken {
    type Part = Self;

    fn fork(&self) -> Self {
        self.clone()
    }

    fn merge(&mut self, _: Self) -> Flow {
        Flow::Continue(())
    }

    fn wants_nearest_blockers(&self) -> bool {
        false
    }

    fn wants_uvs(&self) -> bool {
        false
    }
}

impl Part for CancelToken {
    fn observe(&mut self, _: &Path<'_>) -> Flow {
        if self.check().is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
    }
}
