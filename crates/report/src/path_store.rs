//! A recording's paths, kept on disk so that a pixel's are found without reading all.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use pathscope_events::{Header, Observer, Part, Path, Pixel, wire};

use crate::cancel::CancelToken;
use crate::error::{Error, catch_panic};
use crate::sync::lock;

/// Where some paths of one pixel stand in the file.
type Run = (Pixel, Range<u64>);

/// Fills a [`PixelPathStore`].
#[derive(Debug)]
pub struct PixelPathWriter {
    file: BufWriter<File>,
    runs: Vec<Run>,
    lines: Vec<u8>,
    result: io::Result<()>,
}

impl PixelPathWriter {
    /// Its file has no name, and so goes when the process does.
    pub fn new() -> io::Result<Self> {
        let file = BufWriter::new(tempfile::tempfile()?);
        Ok(Self { file, runs: Vec::new(), lines: Vec::new(), result: Ok(()) })
    }

    /// Adds a path. A failure shows at the finish.
    pub fn add(&mut self, path: &Path<'_>) {
        if self.result.is_err() {
            return;
        }
        self.lines.clear();
        self.result =
            wire::write_path(&mut self.lines, path).and_then(|()| self.file.write_all(&self.lines));
        let start = self.runs.last().map_or(0, |(_, bytes)| bytes.end);
        let end = start + self.lines.len() as u64;
        match self.runs.last_mut() {
            Some((pixel, bytes)) if *pixel == path.pixel() => bytes.end = end,
            _ => self.runs.push((path.pixel(), start..end)),
        }
    }

    /// The header must have all names.
    pub fn finish(mut self, header: Arc<Header>) -> io::Result<PixelPathStore> {
        self.result?;
        self.runs.sort_by_key(|(pixel, _)| (pixel.y, pixel.x));
        let mut first_line = Vec::new();
        wire::write_header(&mut first_line, &header)?;
        let file = Mutex::new(self.file.into_inner()?);
        Ok(PixelPathStore { header, first_line, file, runs: self.runs })
    }
}

/// Paths by pixel.
#[derive(Debug)]
pub struct PixelPathStore {
    pub(crate) header: Arc<Header>,
    first_line: Vec<u8>,
    file: Mutex<File>,
    runs: Vec<Run>,
}

impl PixelPathStore {
    /// Shows an observer a pixel's samples, or one of them.
    pub(crate) fn play(
        &self,
        pixel: Pixel,
        sample: Option<u32>,
        observer: &mut impl Observer,
        cancel: &CancelToken,
    ) -> Result<(), Error> {
        let first = self.runs.partition_point(|(it, _)| (it.y, it.x) < (pixel.y, pixel.x));
        let runs = self.runs[first..].iter().take_while(|(it, _)| *it == pixel);
        let left = runs.map(|(_, bytes)| bytes.clone()).collect();
        let lines = self.first_line.as_slice().chain(Pieces { file: &self.file, left });
        let (mut reader, mut part) = (wire::Reader::new(BufReader::new(lines))?, observer.fork());
        while let Some(path) = reader.next_path()? {
            cancel.check()?;
            if sample.is_none_or(|it| it == path.sample())
                && catch_panic(Some((pixel, path.sample())), || part.observe(&path))?.is_break()
            {
                break;
            }
        }
        catch_panic(sample.map(|it| (pixel, it)), || _ = observer.merge(part))
    }
}

/// Reads some ranges of a file that other threads read too.
struct Pieces<'a> {
    file: &'a Mutex<File>,
    left: VecDeque<Range<u64>>,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(bytes) = self.left.front_mut() else { return Ok(0) };
        let mut file = lock(self.file);
        file.seek(SeekFrom::Start(bytes.start))?;
        let count = (&*file).take(bytes.end - bytes.start).read(buffer)?;
        bytes.start += count as u64;
        if bytes.is_empty() {
            self.left.pop_front();
        }
        Ok(count)
    }
}
