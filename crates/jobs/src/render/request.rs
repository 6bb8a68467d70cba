//! What a render is asked for, and what it answers.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use pathscope_inspect::look::{Antialiasing, DrawMode, Shading};
use pathscope_render::Film;
use schemars::JsonSchema;
use serde_derive::Serialize;

use super::finish::Finish;
use super::kept::KeptPicture;
use super::sequence::Frames;
use crate::input::{SceneRequest, parse_lpe};
use crate::json;
use crate::output::picture::{ImageFormat, RAW_LAYER};
use crate::store::{PictureRecipe, ShardNumber};

/// Renders a scene to files, as `pathscope render` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderRequest {
    /// What to render.
    pub scene: SceneRequest,
    /// The files to write: sRGB `.png` or `.jpg`, or linear `.exr`. With a shard, its file.
    pub outputs: Vec<PathBuf>,
    /// Further layers of the EXR files, such as `albedo` or `depth`.
    pub layers: Vec<String>,
    /// Further layers, each with a name and the light path expression of the light that it holds.
    pub expressions: Vec<(String, String)>,
    /// Brightens PNG and JPEG by this many stops.
    pub exposure: f64,
    /// Clamping, alpha, denoising and the tone map.
    pub finish: Finish,
    /// The shading and the anti-aliasing.
    pub mode: DrawMode,
    /// Renders an animation. Each frame's number replaces the `####` in the files' names.
    pub frames: Option<Frames>,
    /// Stops after the pass in which this time is up.
    pub time: Option<Duration>,
    /// Saves the work to this file as it goes, and resumes from it if it exists.
    pub checkpoint: Option<PathBuf>,
    /// How often to save it.
    pub checkpoint_every: Duration,
    /// Renders only this share of the pixels, for a [`MergeRequest`](crate::MergeRequest).
    pub shard: Option<ShardNumber>,
    /// Whether the result has the `picture` with its layers, in place of the `film`.
    #[doc(hidden)]
    pub keeps_picture: bool,
}

/// What a render took. Counts and times are those of all its frames.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RenderResult {
    /// The samples in the picture.
    pub samples: u64,
    /// The rays that they took, shadow rays included.
    pub rays: u64,
    /// The time to read and build the scene.
    pub load_seconds: f64,
    /// The time to trace it.
    pub render_seconds: f64,
    /// What the scene's importer dropped or approximated.
    pub unsupported: Vec<String>,
    /// The picture's width in pixels.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// The samples in each pixel.
    pub spp: u32,
    /// The files that were written.
    #[serde(serialize_with = "json::files")]
    pub outputs: Vec<PathBuf>,
    /// Those of the samples that a checkpoint held.
    pub resumed_samples: u64,
    /// What ended the render before it had all its samples.
    pub stopped: Option<StopReason>,
    /// The share of the light that `--clamp` removed. In an animation, the most of any frame.
    pub clamped_share: Option<f64>,
    /// The last picture as it was traced, unless it was stopped before its first sample.
    #[serde(skip)]
    pub film: Option<Film>,
    /// The same with its layers, if that was asked for.
    #[doc(hidden)]
    #[serde(skip)]
    pub picture: Option<KeptPicture>,
}

/// What ends a render early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum StopReason {
    /// Its time was up.
    Time,
    /// It was asked to stop, as by Ctrl-C.
    Interrupt,
}

impl RenderRequest {
    /// A request to path-trace one frame.
    pub fn new(
        scene: impl Into<SceneRequest>,
        outputs: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        Self {
            scene: scene.into(),
            outputs: outputs.into_iter().map(Into::into).collect(),
            layers: Vec::new(),
            expressions: Vec::new(),
            exposure: 0.0,
            finish: Finish::default(),
            mode: DrawMode::new(Shading::Path, Antialiasing::Sampled),
            frames: None,
            time: None,
            checkpoint: None,
            checkpoint_every: Duration::from_secs(60),
            shard: None,
            keeps_picture: false,
        }
    }

    /// Refuses what cannot go together, before any file is read.
    pub(super) fn validate(&self) -> Result<()> {
        ensure!(self.exposure.is_finite(), "--exposure must be a finite number");
        self.validate_layers()?;
        let mut can_hold_layers = self.shard.is_some() || self.keeps_picture;
        for path in self.outputs.iter().filter(|_| self.shard.is_none()) {
            can_hold_layers |= ImageFormat::of(path)? == ImageFormat::Exr;
        }
        let layers = [("--aov", !self.layers.is_empty()), ("--lpe", !self.expressions.is_empty())];
        let passes = [
            ("--time", self.time.is_some()),
            ("--checkpoint", self.checkpoint.is_some()),
            ("--shard", self.shard.is_some()),
        ];
        let first = |flags: &[(&'static str, bool)]| flags.iter().find(|it| it.1).map(|it| it.0);
        if let Some(flag) = first(&layers).filter(|_| !can_hold_layers) {
            bail!("{flag} needs an output that ends in .exr, to hold the layers");
        }
        if let Some(flag) = first(&layers)
            .or(first(&passes))
            .or(first(&self.finish.flags()))
            .filter(|_| !self.mode.is_traced())
        {
            bail!("{flag} follows paths, so it cannot go with preview shading or fins");
        }
        // A shard's machine need not have the denoiser.
        Finish { denoise: self.finish.denoise && self.shard.is_none(), ..self.finish }
            .validate(&self.outputs)
    }

    fn validate_layers(&self) -> Result<()> {
        self.layers.iter().try_for_each(|name| PictureRecipe::layer(name).map(drop))?;
        let mut names = HashSet::<_>::from_iter(&self.layers);
        for (name, expression) in &self.expressions {
            ensure!(
                PictureRecipe::is_layer_name(name),
                "--lpe {name}: {}",
                PictureRecipe::LAYER_NAMES
            );
            ensure!(
                !(self.finish.is_biased() && name == RAW_LAYER),
                "--lpe {name}: the raw picture has that name"
            );
            ensure!(names.insert(name), "two layers are named {name:?}");
            parse_lpe(expression)?;
        }
        Ok(())
    }
}
