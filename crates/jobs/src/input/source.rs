//! Where paths come from: a scene that is traced, or a recording that is read.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result};
use pathscope_events::{Header, Observer, Pixel};
use pathscope_observe::query::Filter;
use pathscope_observe::{Check, Plan};
use pathscope_render::{Region, Render, Settings};

use super::playback::{Playback, Readings, RecordingRequest};
use super::query::check_filter;
use super::replay::Replay;
use super::scene::{LoadedScene, SceneRequest};
use crate::monitor::Monitor;
use crate::run::Run;
use crate::text::has_extension;

/// A pixel's samples are traced so many at a time, since their events may wait in memory.
const BATCH: u32 = 4096;

/// Where a job's paths come from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// They are traced.
    Scene(SceneRequest),
    /// They are read.
    Recording(RecordingRequest),
}

impl Source {
    /// A recording if the name is `-` or ends in `.jsonl`, `.ndjson` or `.parquet`, or else a scene.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        if path.as_os_str() == "-" || has_extension(&path, &["jsonl", "ndjson", "parquet"]) {
            Self::Recording(RecordingRequest::new(path))
        } else {
            Self::Scene(SceneRequest::new(path))
        }
    }

    /// The file, or the name of a built-in scene.
    pub fn path(&self) -> &Path {
        match self {
            Self::Scene(scene) => &scene.path,
            Self::Recording(recording) => &recording.path,
        }
    }

    /// Whether the events come down a pipe, so that a replay needs them piped in again.
    pub fn is_piped(&self) -> bool {
        matches!(self, Self::Recording(recording) if recording.file().is_none())
    }

    pub(crate) fn open<'a>(&self, readings: Readings, run: &mut Run<'a>) -> Result<OpenSource<'a>> {
        Ok(match self {
            Self::Scene(scene) => OpenSource::Scene(scene.load(run)?.into()),
            Self::Recording(recording) => {
                OpenSource::Recording(recording.open(readings, run)?.into())
            }
        })
    }
}

impl From<&str> for Source {
    fn from(path: &str) -> Self {
        Self::new(path)
    }
}

impl From<SceneRequest> for Source {
    fn from(scene: SceneRequest) -> Self {
        Self::Scene(scene)
    }
}

impl From<RecordingRequest> for Source {
    fn from(recording: RecordingRequest) -> Self {
        Self::Recording(recording)
    }
}

/// A [`Source`] that is ready to give its paths.
pub enum OpenSource<'a> {
    Scene(Box<LoadedScene>),
    Recording(Box<Playback<'a>>),
}

impl OpenSource<'_> {
    /// That of a recording gains names as it is read.
    pub fn header(&self) -> Arc<Header> {
        match self {
            Self::Scene(loaded) => loaded.scene.header(&loaded.settings).into(),
            Self::Recording(playback) => Arc::clone(playback.recording.header()),
        }
    }

    pub fn replay(&self) -> Replay {
        match self {
            Self::Scene(loaded) => loaded.request.replay(),
            Self::Recording(playback) => playback.replay.clone(),
        }
    }

    /// The observer for those detectors of a plan that need only events.
    pub fn start_check(&mut self, plan: &Plan) -> Result<Check> {
        match self {
            Self::Scene(_) => plan.check(&self.header()).map_err(Error::msg),
            Self::Recording(playback) => playback.start_check(plan),
        }
    }

    /// Shows every path to an observer, and holds the names in its query to the header: before a
    /// scene is traced, and after a recording is read.
    pub fn observe(
        &mut self,
        observer: &mut impl Observer,
        query: &Filter,
        (monitor, activity): (&dyn Monitor, &'static str),
    ) -> Result<()> {
        match self {
            Self::Scene(loaded) => {
                let LoadedScene { scene, settings, .. } = &**loaded;
                check_filter(query, &scene.header(settings), monitor)?;
                in_batches(loaded, settings, 0..settings.spp, observer, monitor.progress(activity))
            }
            Self::Recording(playback) => {
                playback.play(observer, |_| true)?;
                check_filter(query, playback.recording.header(), monitor)
            }
        }
    }

    /// Shows an observer one sample of a pixel, or all.
    pub fn observe_pixel(
        &mut self,
        pixel: Pixel,
        sample: Option<u32>,
        observer: &mut impl Observer,
    ) -> Result<()> {
        match self {
            Self::Scene(loaded) => {
                loaded.check_pixel(pixel)?;
                let mut settings = loaded.settings.clone();
                settings.crop = Some(Region::of(pixel));
                let samples = sample.map_or(0..settings.spp, |one| one..one.saturating_add(1));
                in_batches(loaded, &settings, samples, observer, |_, _| {})
            }
            Self::Recording(playback) => playback.play_pixel(pixel, sample, observer),
        }
    }
}

fn in_batches(
    loaded: &LoadedScene,
    settings: &Settings,
    samples: Range<u32>,
    observer: &mut impl Observer,
    mut show: impl FnMut(u64, u64) + Send,
) -> Result<()> {
    let area = settings.region().area();
    for first in samples.clone().step_by(BATCH as usize) {
        let batch = first..first.saturating_add(BATCH).min(samples.end);
        let (before, total) =
            (area * u64::from(first - samples.start), area * samples.len() as u64);
        let render = Render::new(&loaded.scene, settings).samples(batch).observe(observer);
        if loaded.trace(render.on_progress(|now| show(before + now.done, total)))?.was_stopped() {
            break;
        }
    }
    Ok(())
}
