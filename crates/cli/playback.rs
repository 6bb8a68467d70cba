//! A recording as the commands read it: with warnings, replays, and a second pass.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Error, Result, bail, ensure};
use pathscope::events::{Flow, Header, Observer, Path, on_path};
use pathscope::observe::{Check, Plan, Summary};
use pathscope::{Pixel, Region};
use pathscope_observe::names;
use pathscope_record::Recording;
use tempfile::NamedTempFile;

use crate::flags::{SceneOptions, quote};
use crate::terminal;

/// A value is kept for each pixel of no larger frame than this.
const MOST_PIXELS: u64 = 1 << 26;

/// How often a recording will be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Passes {
    One,
    Several,
}

pub struct Playback {
    pub recording: Recording,
    path: PathBuf,
    /// What came down a pipe, for further passes.
    copy: Option<NamedTempFile>,
    /// Whether the next pass must open the recording again.
    is_spent: bool,
    has_warned: bool,
}

/// Whether a name is that of a recording, though it stands where a scene's would.
pub fn is_recording(path: &std::path::Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    path.as_os_str() == "-"
        || ["jsonl", "ndjson", "parquet"].iter().any(|known| extension == *known)
}

impl Playback {
    pub fn open(path: &std::path::Path, options: &SceneOptions, passes: Passes) -> Result<Self> {
        if let Some(flag) = options.first_that_needs_a_scene() {
            bail!("{flag} needs a scene; the samples of a recording are already traced");
        }
        let is_input = path.as_os_str() == "-";
        let needs_copy = passes == Passes::Several && (is_input || !path.is_file());
        let copy = needs_copy.then(|| copy_of(path)).transpose()?;
        Ok(Self {
            recording: open(path, copy.as_ref())?,
            path: path.into(),
            copy,
            is_spent: false,
            has_warned: false,
        })
    }

    /// Shows an observer the paths that `keep` lets through, from the start of the recording.
    pub fn play(
        &mut self,
        observer: &mut impl Observer,
        keep: impl FnMut(&Path<'_>) -> bool,
    ) -> Result<()> {
        self.rewind()?;
        self.is_spent = true;
        self.recording.play_if(observer, keep)?;
        if !std::mem::replace(&mut self.has_warned, true) {
            let is_empty = self.recording.fields().is_empty().then(|| "it holds no paths".into());
            for warning in self.recording.warnings().into_iter().chain(is_empty) {
                terminal::warning(format_args!("{}: {warning}", self.recording.name()));
            }
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_spent) {
            self.recording = open(&self.path, self.copy.as_ref())?;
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
            terminal::note(format_args!(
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
            terminal::note(format_args!(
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
        let mut check = configure(self.start_check(plan)?);
        self.play(&mut check, keep)?;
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

    /// The shell command that shows one sample again. If it came down a pipe, so it must again.
    pub fn replay(&self, pixel: Pixel, sample: u32) -> String {
        let name = if self.path.is_file() { self.path.to_string_lossy() } else { "-".into() };
        let dot = if name.starts_with('-') && name != "-" { "./" } else { "" };
        format!(
            "pathscope trace --events {dot}{} --pixel {pixel} --sample {sample} --verbose",
            quote(&name)
        )
    }
}

fn open(path: &std::path::Path, copy: Option<&NamedTempFile>) -> Result<Recording> {
    let is_input = path.as_os_str() == "-";
    let name = if is_input { "standard input".into() } else { path.to_string_lossy() };
    Ok(match copy {
        None if is_input => {
            Recording::from_lines(&name, io::BufReader::with_capacity(1 << 16, io::stdin()))?
        }
        _ => Recording::open(&name, copy.map_or(path, NamedTempFile::path))?,
    })
}

fn copy_of(path: &std::path::Path) -> Result<NamedTempFile> {
    let mut input: Box<dyn io::Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?),
    };
    let copy =
        NamedTempFile::new().and_then(|mut copy| io::copy(&mut input, &mut copy).map(|_| copy));
    copy.with_context(|| {
        format!("cannot copy {} to a temporary file, to read it twice", path.display())
    })
}
