//! The observer that writes paths, on a thread of its own.

use std::io::{self, Write};

use crossbeam_channel::{Receiver, Sender};
use pathscope_events::{Flow, Header, Observer, Part, Path, PathBuffer, wire};

use crate::parquet_file;

/// When so many blocks wait to be written, the run waits too.
const WAITING_BLOCKS: usize = 4;

/// A kind of file for events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The wire format.
    JsonLines,
    /// One event a row.
    Parquet,
}

/// Says whether to keep a path. Each block has one of its own, so it may keep scratch space.
pub type Select = Box<dyn FnMut(&Path<'_>) -> bool + Send>;

/// What a [`Recorder`] saw and kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recorded {
    /// The paths seen.
    pub samples: u64,
    /// The paths written.
    pub paths: u64,
    /// The events in those.
    pub events: u64,
}

/// Hands the paths that it observes to a writer thread, in order. A failure to write stops the run.
pub struct Recorder<'a> {
    format: Format,
    select: &'a (dyn Fn() -> Select + Sync),
    blocks: Sender<Message>,
    counts: Recorded,
}

/// The share of a [`Recorder`] in one block of pixels.
pub struct RecorderPart {
    select: Select,
    block: Block,
    counts: Recorded,
}

enum Block {
    /// Text is made here, on all cores, because that is most of the work.
    Lines(Vec<u8>),
    Rows(PathBuffer),
}

/// What the writer thread is handed.
enum Message {
    Block(Block),
    Cut,
}

impl Recorder<'_> {
    /// Writes the header, and then the selected paths of whatever `run` shows to the recorder.
    /// After an error, what was written is not a whole recording.
    pub fn record<E: From<io::Error>>(
        out: impl Write + Send,
        format: Format,
        header: &Header,
        select: &(dyn Fn() -> Select + Sync),
        run: impl FnOnce(&mut Recorder<'_>) -> Result<(), E>,
    ) -> Result<Recorded, E> {
        let (blocks, received) = crossbeam_channel::bounded(WAITING_BLOCKS);
        std::thread::scope(|scope| {
            let writer = std::thread::Builder::new().name("writer".into()).spawn_scoped(
                scope,
                move || match format {
                    Format::JsonLines => write_lines(out, header, received),
                    Format::Parquet => write_rows(out, header, received),
                },
            )?;
            let mut recorder = Recorder { format, select, blocks, counts: Recorded::default() };
            let ran = run(&mut recorder);
            let Recorder { blocks, counts, .. } = recorder;
            drop(blocks);
            writer.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload))?;
            ran.map(|()| counts)
        })
    }

    /// Ends the recording with a mark that its source was cut off, so that no copy passes for whole.
    pub fn mark_cut(&mut self) {
        // A writer that has hung up reports its own error.
        _ = self.blocks.send(Message::Cut);
    }
}

fn write_lines(mut out: impl Write, header: &Header, blocks: Receiver<Message>) -> io::Result<()> {
    wire::write_header(&mut out, header)?;
    for message in blocks {
        match message {
            Message::Block(Block::Lines(lines)) => out.write_all(&lines)?,
            Message::Block(Block::Rows(_)) => unreachable!("its parts make text"),
            Message::Cut => wire::write_cut(&mut out)?,
        }
    }
    out.flush()
}

fn write_rows(
    out: impl Write + Send,
    header: &Header,
    blocks: Receiver<Message>,
) -> io::Result<()> {
    let mut writer = parquet_file::Writer::new(out, header)?;
    for message in blocks {
        match message {
            Message::Block(Block::Rows(paths)) => {
                paths.paths().try_for_each(|path| writer.write(&path))?
            }
            Message::Block(Block::Lines(_)) => unreachable!("its parts keep paths"),
            Message::Cut => writer.write_cut(),
        }
    }
    writer.finish()
}

impl Observer for Recorder<'_> {
    type Part = RecorderPart;

    fn fork(&self) -> RecorderPart {
        let block = match self.format {
            Format::JsonLines => Block::Lines(Vec::new()),
            Format::Parquet => Block::Rows(PathBuffer::default()),
        };
        RecorderPart { select: (self.select)(), block, counts: Recorded::default() }
    }

    fn merge(&mut self, part: RecorderPart) -> Flow {
        self.counts.samples += part.counts.samples;
        self.counts.paths += part.counts.paths;
        self.counts.events += part.counts.events;
        // The writer hangs up when it fails.
        if self.blocks.send(Message::Block(part.block)).is_ok() {
            Flow::Continue(())
        } else {
            Flow::Break(())
        }
    }

    fn wants_costly_fields(&self) -> bool {
        true
    }

    /// As in a live check, so that the two count alike.
    fn wants_nearest_blockers(&self) -> bool {
        false
    }
}

impl Part for RecorderPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        self.counts.samples += 1;
        if !(self.select)(path) {
            return Flow::Continue(());
        }
        self.counts.paths += 1;
        self.counts.events += path.events().len() as u64;
        match &mut self.block {
            Block::Lines(lines) => {
                wire::write_path(lines, path).expect("writing to memory cannot fail");
                Flow::Continue(())
            }
            Block::Rows(paths) => paths.observe(path),
        }
    }
}
