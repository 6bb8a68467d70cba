//! A program that runs commands in its own process, and takes the place of the terminal.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use pathscope::jobs::Monitor;

thread_local! {
    /// That of the command which this thread runs.
    static HOST: RefCell<Option<Arc<dyn Host>>> = const { RefCell::new(None) };
}

/// Hears all that a command would print. It brings its own threads, and handles signals itself.
pub trait Host: Monitor + Send {
    /// Adds to a request what no flag can say, such as a callback.
    fn complete(&self, request: &mut dyn Any) -> anyhow::Result<()>;

    /// Takes a job's result, and its JSON.
    fn result(&self, result: &dyn Any, json: String);

    /// Takes text for people, without colours.
    fn text(&self, text: &[u8]);
}

pub fn current() -> Option<Arc<dyn Host>> {
    HOST.with_borrow(Clone::clone)
}

/// From now on, the commands of this thread are that host's.
pub fn install(host: Arc<dyn Host>) {
    HOST.set(Some(host));
}

/// Lets the host add to a request, if there is one.
pub fn complete(request: &mut dyn Any) -> anyhow::Result<()> {
    current().map_or(Ok(()), |host| host.complete(request))
}
