//! Where a command's paths come from: a scene that is traced, or a recording that is read.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use pathscope::events::{Header, Observer};
use pathscope::{Pixel, Region, Render};

use crate::flags::{Loaded, SceneFlags, SceneOptions};
use crate::playback::{self, Passes, Playback};
use crate::terminal;

/// A pixel's samples are traced so many at a time, since their events may wait in memory.
const BATCH: u32 = 4096;

#[derive(clap::Args)]
pub struct SourceFlags {
    /// A scene file (.toml, .xml, .pbrt, .gltf, .glb, .obj, .ply) or the name of a built-in scene
    #[arg(value_name = "SCENE", required_unless_present = "events")]
    path: Option<PathBuf>,
    /// Read a recording (JSON Lines or Parquet) in place of a scene; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "path")]
    events: Option<PathBuf>,
    #[command(flatten)]
    options: SceneOptions,
}

pub enum Source {
    Scene(Box<(SceneFlags, Loaded)>),
    Recording(Box<Playback>),
}

impl SourceFlags {
    pub fn open(&self, passes: Passes) -> Result<Source> {
        let Some(flags) = self.scene() else {
            return Ok(Source::Recording(self.recording(passes)?.into()));
        };
        let loaded = flags.load()?;
        Ok(Source::Scene((flags, loaded).into()))
    }

    /// The file, or the name of a built-in scene.
    pub fn name(&self) -> PathBuf {
        self.events.as_ref().or(self.path.as_ref()).cloned().unwrap_or_default()
    }

    pub fn threads(&self) -> Option<u16> {
        self.options.threads
    }

    /// `None` where they name a recording.
    pub fn scene(&self) -> Option<SceneFlags> {
        let path = self.path.clone().filter(|path| !playback::is_recording(path))?;
        Some(SceneFlags { path, options: self.options.clone() })
    }

    pub fn recording(&self, passes: Passes) -> Result<Playback> {
        Playback::open(&self.name(), &self.options, passes)
    }
}

impl Source {
    /// That of a recording gains names as it is read.
    pub fn header(&self) -> Arc<Header> {
        match self {
            Self::Scene(live) => live.1.scene.header(&live.1.settings).into(),
            Self::Recording(playback) => Arc::clone(playback.recording.header()),
        }
    }

    /// Shows every path to an observer, and holds the names that a query uses to the header: before
    /// a scene is traced, and after a recording is read.
    pub fn observe(
        &mut self,
        observer: &mut impl Observer,
        activity: &'static str,
        check_names: impl Fn(&Header) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Scene(live) => {
                let Loaded { scene, settings, .. } = &live.1;
                check_names(&scene.header(settings))?;
                in_batches(&live.1, 0..settings.spp, observer, Some(activity))
            }
            Self::Recording(playback) => {
                playback.play(observer, |_| true)?;
                check_names(playback.recording.header())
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
        let Header { width, height, .. } = *self.header();
        // A recording need not give its size.
        let is_outside = (1..=pixel.x).contains(&width) || (1..=pixel.y).contains(&height);
        ensure!(!is_outside, "the pixel {pixel} is outside the {width}x{height} frame");
        match self {
            Self::Scene(live) => {
                live.1.settings.crop = Some(Region::of(pixel));
                let samples = sample.map_or(0..live.1.settings.spp, |sample| sample..sample + 1);
                in_batches(&live.1, samples, observer, None)
            }
            Self::Recording(playback) => playback.play_pixel(pixel, sample, observer),
        }
    }

    /// The shell command that shows one sample again.
    pub fn replay(&self, pixel: Pixel, sample: u32) -> String {
        match self {
            Self::Scene(live) => live.0.replay(pixel, sample),
            Self::Recording(playback) => playback.replay(pixel, sample),
        }
    }
}

fn in_batches(
    Loaded { scene, settings, .. }: &Loaded,
    samples: Range<u32>,
    observer: &mut impl Observer,
    activity: Option<&'static str>,
) -> Result<()> {
    for first in samples.clone().step_by(BATCH as usize) {
        let batch = first..first.saturating_add(BATCH).min(samples.end);
        let mut render = Render::new(scene, settings).samples(batch).observe(observer);
        if let Some(activity) = activity {
            render = render.on_progress(terminal::progress_bar(activity));
        }
        if render.run()?.was_stopped() {
            break;
        }
    }
    Ok(())
}
