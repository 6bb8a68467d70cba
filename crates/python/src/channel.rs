//! What a job's threads and the Python thread that waits for it say to each other.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pathscope::glam::DVec3;
use pathscope::jobs::batches::{Flag, PathBatch};
use pathscope::jobs::{KeptPicture, Level, SceneToRender};
use pathscope_render::Interrupt;

/// When so many messages wait, the job waits too. That bounds the memory in batches.
const WAITING_MESSAGES: usize = 2;

pub enum Message {
    Said(Level, String),
    /// Paths that need no reply.
    Paths(Arc<PathBatch>),
    Question(Question, SyncSender<Reply>),
    Done(Ending),
}

pub enum Question {
    /// What do the detectors flag here?
    Inspect(Arc<PathBatch>),
    Render(SceneToRender),
    /// What does the routine of this name give for these viewers and inputs?
    Routine(&'static str, Vec<DVec3>, Vec<DVec3>),
}

pub enum Reply {
    Flags(Vec<Flag>),
    /// What the renderer lacks, if it saved no picture.
    Rendered(Option<String>),
    Numbers(Vec<f64>),
}

/// How a job ended. It may have both a result and an error, as a check of a cut recording has.
#[derive(Default)]
pub struct Ending {
    pub json: Option<String>,
    pub text: Vec<u8>,
    pub picture: Option<KeptPicture>,
    pub has_passed: bool,
    pub error: Option<anyhow::Error>,
}

/// What both sides may look at at any time.
#[derive(Default)]
pub struct Status {
    pub interrupt: Interrupt,
    pub should_stop: AtomicBool,
    /// The activity, the work that is done and the work in all.
    pub progress: Mutex<Option<(&'static str, u64, u64)>>,
}

/// The job's end.
#[derive(Clone)]
pub struct Caller {
    messages: SyncSender<Message>,
    pub status: Arc<Status>,
}

pub fn connect() -> (Caller, Receiver<Message>) {
    let (messages, received) = sync_channel(WAITING_MESSAGES);
    (Caller { messages, status: Arc::default() }, received)
}

impl Caller {
    /// `None` if the caller has gone.
    pub fn tell(&self, message: Message) -> Option<()> {
        self.messages.send(message).ok()
    }

    /// Waits for the reply. There is none if the caller has gone.
    pub fn ask(&self, question: Question) -> Option<Reply> {
        let (reply, replied) = sync_channel(1);
        self.tell(Message::Question(question, reply))?;
        replied.recv().ok()
    }

    pub fn should_stop(&self) -> bool {
        self.status.should_stop.load(Relaxed)
    }
}

/// Leaves a job that nobody waits for, from a place that cannot fail. Unlike a panic, it is silent.
pub fn abandon() -> ! {
    resume_unwind(Box::new("interrupted"))
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
