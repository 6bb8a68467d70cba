//! What all requests have in common.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;

use crate::error::Error;
use crate::input::Panic;
use crate::monitor::{Monitor, Quiet};
use crate::run::Run;

/// A request, which can be run.
///
/// Before any work, a job proves that it can write its outputs and that none is one of its inputs.
/// Each file is written whole or left as it was.
pub trait Job {
    /// What it gives. Its JSON is what the command prints with `--json`.
    type Output: Serialize;

    /// Runs it, with nobody to hear its warnings.
    fn run(&self) -> Result<Self::Output, Error> {
        self.run_with(&Quiet)
    }

    /// Runs it, and tells a monitor of its warnings and its progress.
    fn run_with(&self, monitor: &dyn Monitor) -> Result<Self::Output, Error> {
        guarded(monitor, |run| self.work(run))
    }

    /// No other crate can name a `Run`, and so none can implement this trait.
    #[doc(hidden)]
    fn work(&self, run: &mut Run<'_>) -> anyhow::Result<Self::Output>;
}

/// Does some work, and turns a panic into an error.
pub(crate) fn guarded<T>(
    monitor: &dyn Monitor,
    work: impl FnOnce(&mut Run<'_>) -> anyhow::Result<T>,
) -> Result<T, Error> {
    let result = catch_unwind(AssertUnwindSafe(|| work(&mut Run::new(monitor))));
    result.unwrap_or_else(|payload| Err(Panic::of_payload(&*payload).into())).map_err(Error)
}
