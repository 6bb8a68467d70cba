//! Plays a recording to an observer.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use pathscope_events::wire::{ReadError, Reader};
use pathscope_events::{Event, Field, Header, ObjectId, Observer, Part, Path};

use crate::completeness::{Completeness, PathCounter};
use crate::container::Container;
use crate::{camera_inside, gpu_dump, parquet_file};

/// A block ends at whichever of these comes first.
const BLOCK_PATHS: usize = 1024;
const BLOCK_EVENTS: usize = 1 << 15;
/// Work that is done once a block, such as copying a header that has grown, takes time for each
/// name. So a block is longer by its first length for each so many names, and the total stays linear.
const NAMES_PER_BLOCK: usize = 1 << 14;
const BUFFER_BYTES: usize = 1 << 16;
/// Of the line before a GPU dump.
const MOST_HEADER_BYTES: u64 = 16 << 20;

/// Why a recording cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Its bytes could not be had, or are not intact Parquet.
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

/// An open recording. It is read once, a block of paths at a time.
pub struct Recording {
    name: String,
    /// What messages count in: lines, rows or records.
    unit: &'static str,
    container: Box<dyn Container>,
    /// The events of the paths that are read but not yet played.
    block: Vec<Event>,
    /// What comes after the block, if not more paths.
    end: Option<Result<(), ReadError>>,
    /// Whether the file has been read to its end without an error.
    is_read_whole: bool,
    counter: PathCounter,
    /// The objects that were asked for by name, and that no event has named yet.
    awaited: Vec<ObjectId>,
    around_camera: Vec<ObjectId>,
}

impl Recording {
    /// Opens JSON Lines, Parquet or a GPU dump, whatever the file is called. The name is for messages.
    pub fn open(name: &str, path: &std::path::Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::Unreadable { name: name.into(), cause };
        let mut input =
            BufReader::with_capacity(BUFFER_BYTES, File::open(path).map_err(unreadable)?);
        if !(path.is_file()
            && input.fill_buf().map_err(unreadable)?.starts_with(parquet_file::SIGNATURE))
        {
            return Self::from_lines(name, input);
        }
        let table = parquet_file::Reader::new(input.into_inner()).map_err(unreadable)?;
        Ok(Self::start(name.into(), "row", Box::new(table)))
    }

    /// Reads JSON Lines, or a GPU dump, which may follow a header of JSON.
    pub fn from_lines(name: &str, mut input: impl BufRead + Send + 'static) -> Result<Self, Error> {
        let (start, line) =
            read_start(&mut input).map_err(|error| Error::new(name, "line", error.into()))?;
        let json = String::from_utf8_lossy(&start[..line])
            .trim_start_matches('\u{feff}')
            .trim()
            .to_owned();
        let is_dump = start[line..].starts_with(gpu_dump::SIGNATURE);
        let mut start = Cursor::new(start);
        start.set_position(if is_dump { line as u64 } else { 0 });
        let input = start.chain(input);
        if is_dump {
            let dump = gpu_dump::Reader::new(Some(&*json).filter(|it| !it.is_empty()), input);
            let dump = dump.map_err(|error| Error::new(name, "record", error))?;
            return Ok(Self::start(name.into(), "record", Box::new(dump)));
        }
        let reader = Reader::new(input).map_err(|error| Error::new(name, "line", error))?;
        Ok(Self::start(name.into(), "line", Box::new(reader)))
    }

    fn start(name: String, unit: &'static str, container: Box<dyn Container>) -> Self {
        let mut recording = Self {
            name,
            unit,
            counter: PathCounter::new(container.assembler().header()),
            container,
            block: Vec::new(),
            end: None,
            is_read_whole: false,
            awaited: Vec::new(),
            around_camera: Vec::new(),
        };
        recording.read_block(1);
        recording.around_camera = camera_inside::seen_from_behind(
            recording.header(),
            paths(recording.header(), &recording.block),
        );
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

    /// What was cut off, skipped or lacking so far.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.container.warnings();
        if self.container.assembler().cut().is_none() {
            warnings.extend(self.completeness().cut);
        }
        warnings
    }

    /// Whether the recording holds all that it should. Ask after a pass: one that stopped before
    /// the end of the file knows only how many paths it has read.
    pub fn completeness(&self) -> Completeness {
        if self.is_read_whole {
            self.counter.finish(self.container.cut())
        } else {
            Completeness { paths: self.counter.paths(), ..Completeness::default() }
        }
    }

    /// Gives an object its id before any event names it, so that a detector can be set to watch it.
    pub fn expect_object(&mut self, name: &str) {
        if self.header().find_object(name).is_none() {
            self.awaited.push(self.container.assembler_mut().object(name));
        }
    }

    /// The expected objects that no event named, once the recording has been read to its end.
    pub fn missing_objects(&self) -> &[ObjectId] {
        if self.end.is_some() && self.block.is_empty() { &self.awaited } else { &[] }
    }

    /// Shows the paths to an observer in the order of the file, until they end or it asks to stop.
    /// It sees every path that comes before an error in the file.
    pub fn play(&mut self, observer: &mut impl Observer) -> Result<(), Error> {
        self.play_if(observer, |_| true)
    }

    /// The same, for the paths that `keep` lets through.
    pub fn play_if(
        &mut self,
        observer: &mut impl Observer,
        mut keep: impl FnMut(&Path<'_>) -> bool,
    ) -> Result<(), Error> {
        let mut played = Vec::new();
        loop {
            self.awaited.retain(|object| !self.block.iter().any(|event| mentions(event, *object)));
            std::mem::swap(&mut self.block, &mut played);
            self.block.clear();
            let (header, is_last) = (Arc::clone(self.header()), self.end.is_some());
            let names = header.objects.len() + header.media.len() + header.lights.len();
            // Parsing takes as long as checking, so the next block is read meanwhile.
            let has_stopped = std::thread::scope(|scope| {
                if !is_last {
                    scope.spawn(|| self.read_block(1 + names / NAMES_PER_BLOCK));
                }
                let mut part = observer.fork();
                let mut kept = paths(&header, &played).filter(&mut keep);
                let observed = kept.try_for_each(|path| part.observe(&path));
                observer.merge(part).is_break() || observed.is_break()
            });
            if has_stopped {
                // What was read ahead has not been seen, so it can show no cut and no gap.
                self.is_read_whole &= is_last;
                return Ok(());
            }
            if let Some(end) = self.end.as_mut().filter(|_| is_last) {
                return std::mem::replace(end, Ok(()))
                    .map_err(|error| Error::new(&self.name, self.unit, error));
            }
        }
    }

    fn read_block(&mut self, scale: usize) {
        for _ in 0..scale * BLOCK_PATHS {
            match self.container.next_path() {
                Ok(Some(path)) => {
                    self.counter.add(&path);
                    self.block.extend_from_slice(path.events());
                }
                Ok(None) => (self.end, self.is_read_whole) = (Some(Ok(())), true),
                Err(error) => self.end = Some(Err(error)),
            }
            if self.end.is_some() || self.block.len() >= scale * BLOCK_EVENTS {
                return;
            }
        }
    }
}

/// Reads as far as shows whether it is a GPU dump, and gives the length of a line before that.
fn read_start(input: &mut impl BufRead) -> io::Result<(Vec<u8>, usize)> {
    let (mut start, signature) = (Vec::new(), gpu_dump::SIGNATURE);
    input.take(signature.len() as u64).read_to_end(&mut start)?;
    if start == signature {
        return Ok((start, 0));
    }
    input.take(MOST_HEADER_BYTES).read_until(b'\n', &mut start)?;
    let line = start.len();
    input.take(signature.len() as u64).read_to_end(&mut start)?;
    Ok((start, line))
}

/// All paths of a block share one header, so a new name copies it once a block at most.
fn paths<'a>(header: &'a Arc<Header>, block: &'a [Event]) -> impl Iterator<Item = Path<'a>> {
    let paths = block.chunk_by(|_, next| !matches!(next, Event::New(_)));
    paths.filter_map(|events| Path::new(header, events))
}

fn mentions(event: &Event, object: ObjectId) -> bool {
    let mut found = false;
    event.fields(|_, field| found |= field == Field::Object(Some(object)));
    found
}
