//! The frames of an animated scene, and the names of their files.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::input::{ImportedScene, SceneRequest};

/// Which frames of an animated scene to render.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frames {
    /// Each one.
    All,
    /// These, counted from 0.
    Only(RangeInclusive<u32>),
}

impl Frames {
    pub(super) fn numbers(&self, scene: &ImportedScene) -> Result<RangeInclusive<u32>> {
        let (name, last) = (scene.request.name(), scene.file.frames - 1);
        ensure!(
            last > 0,
            "{name} has only one frame; --frames needs a TOML scene with an [animation], or an animated file"
        );
        let Self::Only(frames) = self else { return Ok(0..=last) };
        ensure!(
            *frames.end() <= last,
            "{name} has the frames 0-{last}, and no frame {}",
            frames.end()
        );
        Ok(frames.clone())
    }
}

/// A scene at one frame.
pub fn at_frame(scene: &SceneRequest, frame: u32) -> SceneRequest {
    let mut scene = scene.clone();
    scene.options.definitions.push(("animation.frame".into(), frame.to_string()));
    scene
}

/// The frame's number takes the place of the last run of `#`, or else goes before the extension.
pub fn numbered(pattern: &Path, frame: u32) -> PathBuf {
    let stem = pattern.file_stem().unwrap_or_default().to_string_lossy();
    let (head, tail) = stem.split_at(stem.rfind('#').map_or(stem.len(), |last| last + 1));
    let start = head.trim_end_matches('#');
    let digits = Some(head.len() - start.len()).filter(|&count| count > 0).unwrap_or(4);
    let extension = pattern.extension().map(|it| format!(".{}", it.to_string_lossy()));
    pattern
        .with_file_name(format!("{start}{frame:0digits$}{tail}{}", extension.unwrap_or_default()))
}
