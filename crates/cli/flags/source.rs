//! The flags that name a scene or a recording.

use std::path::PathBuf;

use anyhow::{Result, bail};
use pathscope::jobs::{RecordingRequest, SceneOptions, SceneRequest, Source};

use super::scene::OptionFlags;

#[derive(clap::Args)]
pub struct SourceFlags {
    /// A scene file (.toml, .blend, .xml, .pbrt, .gltf, .glb, .obj, .ply, .stl) or the name of a built-in scene
    #[arg(value_name = "SCENE", required_unless_present = "events")]
    path: Option<PathBuf>,
    /// Read a recording (JSON Lines or Parquet) in place of a scene; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "path")]
    events: Option<PathBuf>,
    #[command(flatten)]
    pub options: OptionFlags,
}

#[derive(clap::Args, Clone, Copy)]
pub struct PartialFlag {
    /// Accept a recording that is empty or ends inside a path, which otherwise gets exit status 2
    #[arg(long)]
    partial: bool,
}

impl SourceFlags {
    pub fn source(&self) -> Result<Source> {
        let path = self.events.clone().or(self.path.clone()).unwrap_or_default();
        source(path, self.events.is_some(), self.options.scene.clone())
    }
}

impl PartialFlag {
    pub fn apply(self, mut source: Source) -> Result<Source> {
        match &mut source {
            Source::Recording(recording) => recording.partial = self.partial,
            _ if self.partial => {
                bail!("--partial is for a recording; --crop checks a part of a scene")
            }
            _ => {}
        }
        Ok(source)
    }
}

/// A recording if it is said to be one or is named like one, and else a scene.
pub fn source(path: PathBuf, is_recording: bool, options: SceneOptions) -> Result<Source> {
    if !is_recording && matches!(Source::new(&path), Source::Scene(_)) {
        let mut scene = SceneRequest::new(path);
        scene.options = options;
        return Ok(scene.into());
    }
    if let Some(flag) = options.first_given() {
        bail!("{flag} needs a scene; the samples of a recording are already traced");
    }
    Ok(RecordingRequest::new(path).into())
}
