//! A job that is running, as Python sees it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pathscope::events::ObjectId;
use pathscope::jobs::batches::Flag;
use pathscope::jobs::{self, Level, SceneToRender};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::array::Array;
use crate::batch::Batch;
use crate::channel::{Caller, Ending, Message, Question, Reply, Status, connect, lock};
use crate::picture::Picture;

/// That of a program's main thread, on which the command does the same work.
const STACK_BYTES: usize = 8 << 20;

/// A job on threads of its own. Dropping it ends them.
#[pyclass(frozen, module = "pathscope._native")]
pub struct Call {
    status: Arc<Status>,
    messages: Mutex<Option<Receiver<Message>>>,
    /// Where the reply to the last question goes.
    asker: Mutex<Option<SyncSender<Reply>>>,
    /// Nothing is ever sent. It hangs up when the job has ended.
    running: Mutex<Receiver<()>>,
}

impl Call {
    /// Starts work in a new pool of so many threads, or of one for each core.
    pub fn spawn(
        threads: Option<u16>,
        work: impl FnOnce(&Caller) -> Ending + Send + 'static,
    ) -> PyResult<Self> {
        let ((caller, messages), (alive, running)) = (connect(), std::sync::mpsc::channel());
        let (status, interrupt) = (Arc::clone(&caller.status), caller.status.interrupt.clone());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.map_or(0, usize::from))
            .stack_size(STACK_BYTES)
            .start_handler(move |_| interrupt.attach())
            .build()
            .map_err(|it| PyRuntimeError::new_err(format!("cannot start the threads: {it}")))?;
        // The pool ends when its last task does.
        pool.spawn(move || {
            let ending = catch_unwind(AssertUnwindSafe(|| work(&caller))).unwrap_or_else(|_| {
                let error = anyhow::anyhow!("panic: this is a bug in Pathscope");
                Ending { error: Some(error), ..Ending::default() }
            });
            drop(alive);
            caller.tell(Message::Done(ending));
        });
        let (messages, running) = (Mutex::new(Some(messages)), Mutex::new(running));
        Ok(Self { status, messages, asker: Mutex::default(), running })
    }

    fn reply(&self, reply: Reply) {
        _ = lock(&self.asker).take().map(|asker| asker.send(reply));
    }
}

#[pymethods]
impl Call {
    /// The next message as a kind and a value, or `None` after so many seconds without one.
    fn next(&self, py: Python<'_>, seconds: f64) -> PyResult<Option<(&'static str, Py<PyAny>)>> {
        let wait = || match &*lock(&self.messages) {
            Some(messages) => messages.recv_timeout(Duration::from_secs_f64(seconds)),
            None => Err(RecvTimeoutError::Disconnected),
        };
        Ok(Some(match py.detach(wait) {
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(_) => return Err(PyRuntimeError::new_err("the call has ended")),
            Ok(Message::Said(Level::Note, text)) => ("note", text.into_py_any(py)?),
            Ok(Message::Said(_, text)) => ("warning", text.into_py_any(py)?),
            Ok(Message::Paths(batch)) => ("batch", Batch(batch).into_py_any(py)?),
            Ok(Message::Done(ending)) => ("done", describe(py, ending)?.into_py_any(py)?),
            Ok(Message::Question(question, asker)) => {
                *lock(&self.asker) = Some(asker);
                pose(py, question)?
            }
        }))
    }

    /// Answers `batch` with a detector's index, rows, a message and an object's index for each flag.
    fn reply_flags(&self, given: Vec<(usize, Vec<usize>, String, Option<u32>)>) {
        let flags = given.into_iter().flat_map(|(detector, rows, message, object)| {
            let (message, object) = (Arc::<str>::from(message), object.map(ObjectId));
            rows.into_iter().map(move |row| Flag {
                detector,
                row,
                object,
                message: message.clone(),
            })
        });
        self.reply(Reply::Flags(flags.collect()));
    }

    /// Answers `render`.
    fn reply_rendered(&self, lack: Option<String>) {
        self.reply(Reply::Rendered(lack));
    }

    /// Answers `routine` with the bytes of an array of doubles.
    fn reply_numbers(&self, bytes: &[u8]) {
        let numbers = bytes.as_chunks().0.iter().map(|it| f64::from_ne_bytes(*it));
        self.reply(Reply::Numbers(numbers.collect()));
    }

    fn progress(&self) -> Option<(&'static str, u64, u64)> {
        *lock(&self.status.progress)
    }

    /// Asks a render to end after its pass, and to write what it has.
    fn ask_to_stop(&self) {
        self.status.should_stop.store(true, Relaxed);
    }

    /// Ends the job, and waits at most so many seconds for that.
    fn cancel(&self, py: Python<'_>, seconds: f64) {
        self.ask_to_stop();
        self.status.interrupt.raise();
        py.detach(|| {
            (*lock(&self.asker), *lock(&self.messages)) = (None, None);
            _ = lock(&self.running).recv_timeout(Duration::from_secs_f64(seconds));
        });
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.ask_to_stop();
        self.status.interrupt.raise();
    }
}

fn pose(py: Python<'_>, question: Question) -> PyResult<(&'static str, Py<PyAny>)> {
    Ok(match question {
        Question::Inspect(batch) => ("batch", Batch(batch).into_py_any(py)?),
        Question::Render(SceneToRender { scene, out, size: [width, height], spp }) => {
            ("render", (scene, out, width, height, spp).into_py_any(py)?)
        }
        Question::Routine(name, viewers, inputs) => {
            let [viewers, inputs] = [viewers, inputs]
                .map(|rows| Array::new(rows.iter().flat_map(|it| it.to_array()).collect(), 3));
            ("routine", (name, viewers, inputs).into_py_any(py)?)
        }
    })
}

fn describe(py: Python<'_>, ending: Ending) -> PyResult<Bound<'_, PyDict>> {
    let Ending { json, text, picture, has_passed, error } = ending;
    let of_job = error.as_ref().and_then(|it| it.downcast_ref::<jobs::Error>());
    let location = of_job.and_then(jobs::Error::location);
    let described = PyDict::new(py);
    described.set_item("json", json)?;
    described.set_item("text", String::from_utf8_lossy(&text))?;
    described.set_item("picture", picture.map(Picture))?;
    described.set_item("passed", has_passed)?;
    described.set_item("error", error.as_ref().map(|it| format!("{it:#}")))?;
    described.set_item("file", location.map(|it| it.file.as_os_str()))?;
    described.set_item("line", location.and_then(|it| it.line))?;
    Ok(described)
}
