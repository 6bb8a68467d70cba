//! Shows paths to code that reads many at once, such as Python's, and counts what it flags as the
//! findings of any other detector.

use std::cell::RefCell;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use pathscope_events::{Event, Field, Flow, ObjectId, Observer, Part, Path};
use pathscope_observe::{Check, FindingSink, Severity};
use pathscope_record::Select;
pub use pathscope_record::{BatchPool, Column, ColumnCells, PathBatch, Vocabulary};

use crate::catalog::DetectorList;

/// A block has at least a whole pixel, however many samples that has, so it may take several batches.
const MOST_EVENTS: usize = 1 << 18;

thread_local! {
    /// Those of the path that this thread's check is looking at, with rows counted from its start.
    static FLAGS: RefCell<Vec<Flag>> = const { RefCell::new(Vec::new()) };
}

/// Reads a batch, and gives what it flags there, or `None` to end the run.
pub type Read = dyn Fn(Arc<PathBatch>) -> Option<Vec<Flag>> + Send + Sync;

/// What a detector has against one event.
#[derive(Clone, Debug)]
pub struct Flag {
    /// Its index among those of the [`BatchReader`].
    pub detector: usize,
    /// The event's row in its batch.
    pub row: usize,
    /// The object to blame, if it is not the event's own.
    pub object: Option<ObjectId>,
    /// What is wrong.
    pub message: Arc<str>,
}

/// Takes the paths of a run, a block of pixels at a time, in order and never twice at once.
#[derive(Clone)]
pub struct BatchReader(Arc<Shared>);

struct Shared {
    detectors: Vec<(String, Severity)>,
    read: Box<Read>,
    turns: AtomicUsize,
    current_turn: Mutex<usize>,
    turn_ended: Condvar,
}

impl fmt::Debug for BatchReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BatchReader").field(&self.0.detectors).finish()
    }
}

impl BatchReader {
    /// One that flags events in the names of these detectors.
    pub fn new(detectors: Vec<(String, Severity)>, read: Box<Read>) -> Result<Self> {
        let mut taken: Vec<_> = DetectorList::all().detectors.iter().map(|it| it.name).collect();
        for (name, _) in &detectors {
            ensure!(!taken.contains(&&**name), "there is a detector named {name:?} already");
            taken.push(name);
        }
        let (turns, current_turn, turn_ended) = Default::default();
        Ok(Self(Arc::new(Shared { detectors, read, turns, current_turn, turn_ended })))
    }

    /// Adds its detectors to a check, which must then see its paths through [`Self::around`].
    pub(crate) fn join(&self, mut check: Check) -> Check {
        for (index, (name, severity)) in self.0.detectors.iter().enumerate() {
            let detector = move |path: &Path<'_>, sink: &mut FindingSink<'_>| {
                FLAGS.with_borrow(|flags| {
                    for flag in flags.iter().filter(|it| it.detector == index) {
                        let object = flag.object.or_else(|| object_of(&path.events()[flag.row]));
                        sink.flag(object, flag.row, &flag.message);
                    }
                });
            };
            check = match severity {
                Severity::Defect => check.defects(name, detector),
                _ => check.advice(name, detector),
            };
        }
        check
    }

    /// The observer that shows each path to this, and then to a check.
    pub(crate) fn around<'a, O>(&self, check: &'a mut O) -> InBatches<'a, O> {
        let (reader, pool) = (self.clone(), BatchPool::default());
        InBatches { reader, pool, check: Some(check), select: None }
    }

    /// The observer that shows the selected paths to this alone.
    pub(crate) fn alone<'a>(
        &self,
        select: &'a (dyn Fn() -> Select + Sync),
    ) -> InBatches<'a, Check> {
        let (reader, pool) = (self.clone(), BatchPool::default());
        InBatches { reader, pool, check: None, select: Some(select) }
    }
}

pub(crate) struct InBatches<'a, O> {
    reader: BatchReader,
    pool: BatchPool,
    check: Option<&'a mut O>,
    select: Option<&'a (dyn Fn() -> Select + Sync)>,
}

pub(crate) struct BatchPart<P> {
    /// There is none once its last batch has been read.
    turn: Option<Turn>,
    pool: BatchPool,
    batch: PathBatch,
    check: Option<P>,
    select: Option<Select>,
}

impl<O: Observer> Observer for InBatches<'_, O> {
    type Part = BatchPart<O::Part>;

    fn fork(&self) -> Self::Part {
        // Parts are forked in the order of their blocks.
        let (shared, number) =
            (Arc::clone(&self.reader.0), self.reader.0.turns.fetch_add(1, Relaxed));
        BatchPart {
            turn: Some(Turn { shared, number }),
            pool: self.pool.clone(),
            batch: self.pool.batch(),
            check: self.check.as_ref().map(|check| check.fork()),
            select: self.select.map(|select| select()),
        }
    }

    fn merge(&mut self, mut part: Self::Part) -> Flow {
        // A recording does not end its blocks.
        let flow = part.end_block();
        self.check.as_mut().zip(part.check).map_or(flow, |(check, part)| check.merge(part))?;
        flow
    }

    fn wants_costly_fields(&self) -> bool {
        true
    }

    /// As in any check and any recording, so that all count alike.
    fn wants_nearest_blockers(&self) -> bool {
        false
    }
}

impl<P: Part> Part for BatchPart<P> {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        if self.select.as_mut().is_none_or(|select| select(path)) {
            self.batch.push(path);
        }
        if self.batch.events().len() < MOST_EVENTS { Flow::Continue(()) } else { self.flush(false) }
    }

    fn end_block(&mut self) -> Flow {
        self.flush(true)
    }
}

impl<P: Part> BatchPart<P> {
    /// Only the reading waits for its turn. The check goes on beside that of other blocks.
    fn flush(&mut self, is_last: bool) -> Flow {
        let Some(turn) = self.turn.take() else { return Flow::Continue(()) };
        // A part that waits to be merged must not keep a buffer from the others.
        let next = if is_last { BatchPool::default().batch() } else { self.pool.batch() };
        let batch = Arc::new(std::mem::replace(&mut self.batch, next));
        drop(turn.wait());
        let flags = match batch.path_count() {
            0 => Some(Vec::new()),
            _ => (turn.shared.read)(Arc::clone(&batch)),
        };
        self.turn = (!is_last).then_some(turn);
        let Some(mut flags) = flags else { return Flow::Break(()) };
        let Some(check) = &mut self.check else { return Flow::Continue(()) };
        flags.sort_by_key(|flag| flag.row);
        let mut flags = flags.into_iter().peekable();
        for (start, path) in batch.paths() {
            let end = start + path.events().len();
            let own = std::iter::from_fn(|| flags.next_if(|flag| flag.row < end));
            FLAGS.set(own.map(|flag| Flag { row: flag.row - start, ..flag }).collect());
            check.observe(&path)?;
        }
        Flow::Continue(())
    }
}

/// A block's place in the line for the reader. Dropping it lets the next block read.
struct Turn {
    shared: Arc<Shared>,
    number: usize,
}

impl Turn {
    fn wait(&self) -> MutexGuard<'_, usize> {
        let current = self.shared.current_turn.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.shared.turn_ended.wait_while(current, |it| *it != self.number);
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *self.wait() += 1;
        self.shared.turn_ended.notify_all();
    }
}

fn object_of(event: &Event) -> Option<ObjectId> {
    let mut object = None;
    event.fields(|_, field| {
        if let Field::Object(named) = field {
            object = named;
        }
    });
    object
}
