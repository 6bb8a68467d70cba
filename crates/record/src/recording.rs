//! Plays a recording to an observer.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::sync::Arc;

use pathscope_events::wire::{Assembler, ReadError, Reader};
use pathscope_events::{Event, Field, Header, ObjectId, Observer, Part, Path};

use crate::{camera_side, table};

/// A block ends at whichever of these comes first.
const BLOCK_PATHS: usize = 1024;
const BLOCK_EVENTS: usize = 1 << 15;
const BUFFER_BYTES: usize = 1 << 16;

/// Why a recording cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Its bytes could not be had, or are not sound Parquet.
    #[error("cannot read {name}: {cause}")]
    Unreadable {
        /// The recording's name.
        name: String,
        /// What went wrong.
        cause: io::Error,
    },
    /// It breaks the rules of events.
    #[error("{name}, {place}: {message}")]
    Invalid {
        /// The recording's name.
        name: String,
        /// The line or the row.
        place: String,
        /// What was found, and what was expected.
        message: String,
    },
}

impl Error {
    fn new(name: &str, unit: &str, error: ReadError) -> Self {
        let name = name.into();
        match error {
            ReadError::Invalid { line, message } => {
                Self::Invalid { name, place: format!("{unit} {line}"), message }
            }
            ReadError::Io(cause) => Self::Unreadable { name, cause },
            other => Self::Unreadable { name, cause: io::Error::other(other) },
        }
    }
}

/// A kind of file that holds events.
pub(crate) trait Container: Send {
    fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError>;
    fn assembler(&self) -> &Assembler;
    fn assembler_mut(&mut self) -> &mut Assembler;
}

impl<R: BufRead + Send> Container for Reader<R> {
    fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError> {
        self.next_path()
    }

    fn assembler(&self) -> &Assembler {
        self.assembler()
    }

    fn assembler_mut(&mut self) -> &mut Assembler {
        self.assembler_mut()
    }
}

/// An open recording. It is read once, a block of paths at a time.
pub struct Recording {
    name: String,
    /// What messages count in: lines or rows.
    unit: &'static str,
    container: Box<dyn Container>,
    /// The events of the paths that are read but not yet played.
    block: Vec<Event>,
    /// What comes after the block, if not more paths.
    end: Option<Result<(), ReadError>>,
    /// The objects that were asked for by name, and that no event has named yet.
    awaited: Vec<ObjectId>,
    around_camera: Vec<ObjectId>,
}

impl Recording {
    /// Opens JSON Lines or Parquet, whatever the file is called. The name is for messages.
    pub fn open(name: &str, path: &std::path::Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::Unreadable { name: name.into(), cause };
        let mut input =
            BufReader::with_capacity(BUFFER_BYTES, File::open(path).map_err(unreadable)?);
        if !(path.is_file() && input.fill_buf().map_err(unreadable)?.starts_with(table::SIGNATURE))
        {
            return Self::from_lines(name, input);
        }
        let table = table::Reader::new(input.into_inner()).map_err(unreadable)?;
        Ok(Self::start(name.into(), "row", Box::new(table)))
    }

    /// Reads JSON Lines.
    pub fn from_lines(name: &str, input: impl BufRead + Send + 'static) -> Result<Self, Error> {
        let reader = Reader::new(input).map_err(|error| Error::new(name, "line", error))?;
        Ok(Self::start(name.into(), "line", Box::new(reader)))
    }

    fn start(name: String, unit: &'static str, container: Box<dyn Container>) -> Self {
        let mut recording = Self {
            name,
            unit,
            container,
            block: Vec::new(),
            end: None,
            awaited: Vec::new(),
            around_camera: Vec::new(),
        };
        recording.read_block();
        recording.around_camera =
            camera_side::seen_from_behind(recording.header(), recording.paths());
        for object in &recording.around_camera {
            let header = recording.container.assembler_mut().header_mut();
            header.objects[object.0 as usize].faces_camera = Some(false);
        }
        recording
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The header, with the names that have appeared so far.
    pub fn header(&self) -> &Arc<Header> {
        self.container.assembler().header()
    }

    /// Each kind of event so far, as in `bounce`, and each field that one had, as in `bounce.depth`.
    pub fn fields(&self) -> &BTreeSet<String> {
        self.container.assembler().fields()
    }

    /// The objects that the first paths show the camera to be inside of, where the header does not say.
    pub fn around_camera(&self) -> &[ObjectId] {
        &self.around_camera
    }

    /// What was cut off or skipped so far.
    pub fn warnings(&self) -> Vec<String> {
        self.container.assembler().warnings()
    }

    /// Gives an object its id before any event names it, so that a detector can be set to watch it.
    pub fn expect_object(&mut self, name: &str) {
        if self.header().find_object(name).is_none() {
            self.awaited.push(self.container.assembler_mut().object(name));
        }
    }

    /// The expected objects that no event named, once the recording has been read to its end.
    pub fn missing_objects(&self) -> &[ObjectId] {
        if self.end.is_some() { &self.awaited } else { &[] }
    }

    /// Shows the paths to an observer in the order of the file, until they end or it asks to stop.
    /// It sees every path that comes before a flaw in the file.
    pub fn play(&mut self, observer: &mut impl Observer) -> Result<(), Error> {
        self.play_if(observer, |_| true)
    }

    /// The same, for the paths that `keep` lets through.
    pub fn play_if(
        &mut self,
        observer: &mut impl Observer,
        mut keep: impl FnMut(&Path<'_>) -> bool,
    ) -> Result<(), Error> {
        loop {
            self.awaited.retain(|object| !self.block.iter().any(|event| names(event, *object)));
            let mut part = observer.fork();
            let observed = self.paths().filter(&mut keep).try_for_each(|path| part.observe(&path));
            let merged = observer.merge(part);
            self.block.clear();
            if observed.is_break() || merged.is_break() {
                return Ok(());
            }
            if let Some(end) = &mut self.end {
                return std::mem::replace(end, Ok(()))
                    .map_err(|error| Error::new(&self.name, self.unit, error));
            }
            self.read_block();
        }
    }

    /// All paths of a block share one header, so a new name copies it once a block at most.
    fn paths(&self) -> impl Iterator<Item = Path<'_>> {
        let paths = self.block.chunk_by(|_, next| !matches!(next, Event::New(_)));
        paths.filter_map(|events| Path::new(self.header(), events))
    }

    fn read_block(&mut self) {
        for _ in 0..BLOCK_PATHS {
            match self.container.next_path() {
                Ok(Some(path)) => self.block.extend_from_slice(path.events()),
                end => self.end = Some(end.map(drop)),
            }
            if self.end.is_some() || self.block.len() >= BLOCK_EVENTS {
                return;
            }
        }
    }
}

fn names(event: &Event, object: ObjectId) -> bool {
    let mut found = false;
    event.fields(|_, field| found |= field == Field::Object(Some(object)));
    found
}
