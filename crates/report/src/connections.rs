//! Keeps clients that hold a connection without asking anything from locking others out.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::task::JoinHandle;

use crate::sync::lock;

/// A browser opens six. The limit leaves file descriptors for loading the scene again.
const MOST_IDLE: usize = 32;
/// A connection is not closed for another until it has had so long to send its request.
const GRACE: Duration = Duration::from_millis(300);
const PAUSE: Duration = Duration::from_millis(20);

/// Since when a connection has been idle, unless an answer is being worked out for it.
#[derive(Clone)]
pub(crate) struct IdleClock(Arc<Mutex<Option<Instant>>>);

impl IdleClock {
    pub fn start() -> Self {
        Self(Arc::new(Mutex::new(Some(Instant::now()))))
    }

    /// Stands still during some work, and then starts anew.
    pub async fn stopped_for<T>(&self, work: impl Future<Output = T>) -> T {
        *lock(&self.0) = None;
        let result = work.await;
        *lock(&self.0) = Some(Instant::now());
        result
    }

    fn elapsed(&self) -> Option<Duration> {
        lock(&self.0).map(|since| since.elapsed())
    }
}

/// The open connections, each with the task that serves it.
#[derive(Default)]
pub(crate) struct Connections(Vec<(IdleClock, JoinHandle<()>)>);

impl Connections {
    pub fn add(&mut self, clock: IdleClock, task: JoinHandle<()>) {
        self.0.push((clock, task));
    }

    /// Waits until there is room for one more.
    pub async fn make_room(&mut self) {
        loop {
            self.0.retain(|(_, task)| !task.is_finished());
            if self.0.iter().filter_map(|(clock, _)| clock.elapsed()).count() < MOST_IDLE {
                return;
            }
            self.close_idlest().await;
        }
    }

    /// Closes the connection that has been idle longest, or waits a little if none is due.
    pub async fn close_idlest(&mut self) {
        let times = self.0.iter().enumerate().map(|(index, (clock, _))| (clock.elapsed(), index));
        match times.max() {
            Some((Some(idle), index)) if idle >= GRACE => {
                let (_, task) = self.0.swap_remove(index);
                task.abort();
                let _ = task.await;
            }
            _ => tokio::time::sleep(PAUSE).await,
        }
    }
}
