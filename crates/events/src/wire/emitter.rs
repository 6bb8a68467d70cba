//! What a renderer in Rust needs to write a recording.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use super::writer::{write_header, write_path};
use crate::names::NameTable;
use crate::{Event, Header, LightId, MediumId, New, ObjectId, Path};

/// Writes a recording from any number of threads. Share it by reference.
///
/// ```
/// use pathscope_events::{wire::Emitter, *};
///
/// let emitter = Emitter::new(Vec::new(), Header::new(64, 48))?;
///
/// let mut path = emitter.path(New::new(Pixel::new(19, 41), 0));
/// path.push(SurfaceHit::new().object(emitter.object("floor")).front_face(true));
/// path.push(Terminal::new(Reason::Absorbed));
/// drop(path);
///
/// let text = String::from_utf8(emitter.finish()?)?;
/// assert!(text.contains(r#"{"event":"surface_hit","object":"floor","front_face":true}"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Emitter<W: Write> {
    names: RwLock<NameTable>,
    /// The writer, until it fails.
    out: Mutex<io::Result<BufWriter<W>>>,
}

/// The path that one thread is tracing. It is written when it is dropped, in a panic too.
#[derive(Debug)]
pub struct PathEmitter<'a, W: Write> {
    emitter: &'a Emitter<W>,
    events: Vec<Event>,
}

macro_rules! by_name {
    ($name:ident, $list:ident, $id:ident) => {
        #[doc = concat!("The id of the ", stringify!($name), " of this name, which the header need not list.")]
        pub fn $name(&self, name: &str) -> $id {
            let known = self.names().$list.get(name).copied();
            known.map_or_else(|| self.names.write().unwrap_or_else(PoisonError::into_inner).$name(name), $id)
        }
    };
}

impl<W: Write> Emitter<W> {
    /// Writes the header.
    pub fn new(out: W, header: Header) -> io::Result<Self> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write_header(&mut out, &header)?;
        Ok(Self { names: RwLock::new(NameTable::new(header)), out: Mutex::new(Ok(out)) })
    }

    by_name!(object, objects, ObjectId);
    by_name!(medium, media, MediumId);
    by_name!(light, lights, LightId);

    /// Starts a path.
    pub fn path(&self, start: New) -> PathEmitter<'_, W> {
        PathEmitter { emitter: self, events: vec![start.into()] }
    }

    /// Flushes the writer and gives it back, or gives the first error of any path.
    pub fn finish(self) -> io::Result<W> {
        let mut out = self.out.into_inner().unwrap_or_else(PoisonError::into_inner)?;
        out.flush()?;
        Ok(out.into_inner()?)
    }

    fn names(&self) -> RwLockReadGuard<'_, NameTable> {
        self.names.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn out(&self) -> MutexGuard<'_, io::Result<BufWriter<W>>> {
        self.out.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<W: Write> PathEmitter<'_, W> {
    /// Adds an event. The last should be a [`Terminal`](crate::Terminal).
    pub fn push(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }
}

impl<W: Write> Drop for PathEmitter<'_, W> {
    fn drop(&mut self) {
        let mut lines = Vec::new();
        let formatted = Path::new(&self.emitter.names().header, &self.events)
            .map_or(Ok(()), |path| write_path(&mut lines, &path));
        let mut out = self.emitter.out();
        if let Ok(writer) = &mut *out
            && let Err(error) = formatted.and_then(|()| writer.write_all(&lines))
        {
            *out = Err(error);
        }
    }
}
