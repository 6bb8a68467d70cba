//! A recording as jobs read it: with warnings, replays, and a second reading.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};
use pathscope_events::{Flow, Header, Observer, Path, Pixel, on_path};
use pathscope_observe::{Check, Plan, Summary, names};
use pathscope_record::Recording;
use pathscope_render::{Interrupt, Region};

use super::replay::Replay;
use crate::batches::BatchReader;
use crate::monitor::Monitor;
use crate::run::{Run, Temporary};

/// A value is kept for each pixel of no larger frame than this.
const MOST_PIXELS: u64 = 1 << 26;
/// On Unix this leads to the file that standard input is redirected from, if it is.
const STANDARD_INPUT: &str = "/dev/stdin";

/// A recording of events, from Pathscope or from another renderer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordingRequest {
    /// A file of JSON Lines or Parquet, or `-` for standard input.
    pub path: PathBuf,
    /// Whether only a part is meant. Otherwise a recording that is empty, or that ends inside a
    /// path, gets no verdict, since its renderer may have crashed.
    pub partial: bool,
}

/// How often a recording will be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Readings {
    One,
    Several,
}

pub struct Playback<'a> {
    pub recording: Recording,
    pub replay: Replay,
    request: RecordingRequest,
    pub monitor: &'a dyn Monitor,
    /// What came down a pipe, for further readings.
    copy: Option<Temporary>,
    /// Whether the next reading must open the recording again.
    is_spent: bool,
    has_warned: bool,
}

/// Ends a reading after its current block, as an [`Interrupt`] ends a render.
struct Interruptible<'a, O>(&'a mut O);

impl<O: Observer> Observer for Interruptible<'_, O> {
    type Part = O::Part;

    fn fork(&self) -> O::Part {
        self.0.fork()
    }

    fn merge(&mut self, part: O::Part) -> Flow {
        if Interrupt::is_pending() { Flow::Break(()) } else { self.0.merge(part) }
    }
}

impl RecordingRequest {
    /// A recording that is meant to be whole.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), partial: false }
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    /// The name under which another process could read it, unless it comes down a pipe.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        let is_own_stream = self.path.starts_with("/dev") || self.path.starts_with("/proc");
        let name = match self.is_standard_input() {
            true => std::fs::canonicalize(STANDARD_INPUT).ok()?,
            false if is_own_stream => self.path.canonicalize().ok()?,
            false => self.path.clone(),
        };
        name.is_file().then_some(name)
    }

    pub(crate) fn open<'a>(&self, readings: Readings, run: &mut Run<'a>) -> Result<Playback<'a>> {
        let is_input = self.is_standard_input();
        ensure!(
            !(is_input && io::stdin().is_terminal()),
            "- reads events from a pipe, as in: ./my-renderer | pathscope ... --events -"
        );
        run.will_read(if is_input { STANDARD_INPUT.as_ref() } else { &self.path })?;
        let needs_copy = readings == Readings::Several && (is_input || !self.path.is_file());
        let copy = needs_copy.then(|| self.copy(run.monitor)).transpose()?;
        Ok(Playback {
            recording: self.read(copy.as_ref())?,
            replay: Replay::of_recording(self.file().as_deref()),
            request: self.clone(),
            monitor: run.monitor,
            copy,
            is_spent: false,
            has_warned: false,
        })
    }

    fn read(&self, copy: Option<&Temporary>) -> Result<Recording> {
        let is_input = self.is_standard_input();
        let name = if is_input { "standard input".into() } else { self.path.to_string_lossy() };
        Ok(match copy {
            None if is_input => {
                Recording::from_lines(&name, io::BufReader::with_capacity(1 << 16, io::stdin()))?
            }
            _ => Recording::open(&name, copy.map_or(&self.path, Temporary::path))?,
        })
    }

    fn copy(&self, monitor: &dyn Monitor) -> Result<Temporary> {
        let name = self.path.display();
        let mut input: Box<dyn io::Read> = match self.is_standard_input() {
            true => Box::new(io::stdin()),
            false => {
                Box::new(File::open(&self.path).with_context(|| format!("cannot read {name}"))?)
            }
        };
        let copy = Temporary::private(monitor)
            .and_then(|copy| io::copy(&mut input, &mut copy.file()).map(|_| copy));
        copy.with_context(|| format!("cannot copy {name} to a temporary file, to read it twice"))
    }
}

impl Playback<'_> {
    /// Shows an observer the paths that `keep` lets through, from the start of the recording.
    pub fn play(
        &mut self,
        observer: &mut impl Observer,
        keep: impl FnMut(&Path<'_>) -> bool,
    ) -> Result<()> {
        self.rewind()?;
        self.is_spent = true;
        self.recording.play_if(&mut Interruptible(observer), keep)?;
        ensure!(!Interrupt::is_pending(), pathscope_render::Error::Interrupted);
        if !std::mem::replace(&mut self.has_warned, true) {
            for warning in self.warnings() {
                self.monitor.warn(format_args!("{}: {warning}", self.recording.name()));
            }
        }
        Ok(())
    }

    /// What was skipped or is missing in the last reading.
    pub fn warnings(&self) -> Vec<String> {
        let found = self.recording.completeness();
        let missing = match (found.paths, found.missing_pixels, found.missing_samples) {
            (0, ..) => Some("it holds no paths".into()),
            (_, 0, 0) => None,
            (_, 0, samples) => Some(format!("{samples} samples of its pixels are missing")),
            (_, pixels, _) => Some(format!(
                "{pixels} pixels of its frame are missing; if that is meant, give its header \"cropped\":true"
            )),
        };
        self.recording.warnings().into_iter().chain(missing).collect()
    }

    fn rewind(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_spent) {
            self.recording = self.request.read(self.copy.as_ref())?;
        }
        Ok(())
    }

    /// Calls `visit` with every path.
    pub fn for_each(&mut self, mut visit: impl FnMut(&Path<'_>)) -> Result<()> {
        self.play(&mut on_path(|_| Flow::Continue(())), |path| {
            visit(path);
            false
        })
    }

    /// Shows an observer one sample of a pixel, or all that there are.
    pub fn play_pixel(
        &mut self,
        pixel: Pixel,
        sample: Option<u32>,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let Header { width, height, .. } = **self.recording.header();
        // A recording need not give its size.
        let is_outside = (1..=pixel.x).contains(&width) || (1..=pixel.y).contains(&height);
        ensure!(!is_outside, "the pixel {pixel} is outside the {width}x{height} frame");
        let mut found = false;
        self.play(observer, |path| {
            let is_wanted = path.pixel() == pixel && sample.is_none_or(|it| it == path.sample());
            found |= is_wanted;
            is_wanted
        })?;
        let which = sample.map(|sample| format!(" {sample}")).unwrap_or_default();
        ensure!(found, "{} has no sample{which} of pixel {pixel}", self.recording.name());
        if let Some(filter) = self.recording.header().filter.as_ref().filter(|_| sample.is_none()) {
            let name = self.recording.name();
            self.monitor.note(format_args!(
                "{name} is filtered ({filter}), so it may lack some of the pixel's samples"
            ));
        }
        Ok(())
    }

    /// Whether any of these events, or of these `event.field`s, has come or would have.
    pub fn has_any(&self, fields: &[&str]) -> bool {
        self.recording.header().all_fields
            || fields.iter().any(|field| self.recording.fields().contains(*field))
    }

    /// The frame, for keeping a value for each of its pixels.
    pub fn frame(&self) -> Result<Region> {
        let Header { width, height, .. } = **self.recording.header();
        let (frame, name) = (Region::new(0, 0, width, height), self.recording.name());
        ensure!(frame.area() > 0, "{name}: add the frame's width and height to the header");
        ensure!(
            frame.area() <= MOST_PIXELS,
            "{name}: a frame of {width}x{height} is too large to map"
        );
        Ok(frame)
    }

    /// The observer for a plan. The objects that it names may be yet to come.
    pub fn start_check(&mut self, plan: &Plan) -> Result<Check> {
        self.rewind()?;
        for object in plan.detectors.iter().flat_map(|(_, object)| object) {
            self.recording.expect_object(object);
        }
        let header = self.recording.header();
        for &object in self.recording.around_camera().iter().filter(|_| !self.has_warned) {
            self.monitor.note(format_args!(
                "{}: the camera seems to be inside {:?}, so hits on its back pass; if it is not, \
                 give the object \"faces_camera\":true in the header",
                self.recording.name(),
                header.object_name(object)
            ));
        }
        plan.check(header).map_err(Error::msg)
    }

    /// Runs a plan on the paths that `keep` lets through, and lists what the recording lacks for it.
    pub fn check(
        &mut self,
        plan: &Plan,
        configure: impl FnOnce(Check) -> Check,
        keep: impl FnMut(&Path<'_>) -> bool,
    ) -> Result<Summary> {
        self.check_with(plan, None, configure, keep)
    }

    /// The same with the detectors of a reader, if there is one.
    pub fn check_with(
        &mut self,
        plan: &Plan,
        reader: Option<&BatchReader>,
        configure: impl FnOnce(Check) -> Check,
        keep: impl FnMut(&Path<'_>) -> bool,
    ) -> Result<Summary> {
        let mut check = configure(self.start_check(plan)?);
        match reader {
            None => self.play(&mut check, keep)?,
            Some(reader) => {
                check = reader.join(check);
                self.play(&mut reader.around(&mut check), keep)?;
            }
        }
        self.check_expected_objects()?;
        Ok(check.finish_recording(self.recording.header(), self.recording.fields()))
    }

    /// Refuses a name that a plan gave and that never came.
    pub fn check_expected_objects(&self) -> Result<()> {
        let (header, missing): (&Header, _) =
            (self.recording.header(), self.recording.missing_objects());
        let known =
            (0..).zip(&header.objects).filter(|(id, _)| !missing.iter().any(|it| it.0 == *id));
        for object in missing {
            names::find(
                "object",
                header.object_name(*object),
                known.clone().map(|(_, info)| &*info.name),
            )
            .map_err(|problem| Error::msg(format!("{}: {problem}", self.recording.name())))?;
        }
        Ok(())
    }

    /// Why the recording can have no verdict, once it has been read to its end.
    pub fn incompleteness(&self) -> Option<String> {
        let found = self.recording.completeness();
        let flaw = if found.paths == 0 { Some("it holds no paths".into()) } else { found.cut };
        let name = self.recording.name();
        flaw.filter(|_| !self.request.partial).map(|flaw| {
            format!(
                "{name} is incomplete, so there is no verdict: {flaw}. Its renderer may have \
                 crashed; add --partial if only a part is meant"
            )
        })
    }
}
