//! The frames of an animated scene, and the names of their files.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::flags::{self, SceneFlags};

pub fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    match flags::numbers(text, ['-'; 2], "10-19")? {
        [first, last] if first <= last => Ok(first..=last),
        _ => Err("the first frame comes after the last".into()),
    }
}

/// The flags of a scene at one frame.
pub fn at_frame(scene: &SceneFlags, frame: u32) -> SceneFlags {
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
    let extension = pattern.extension().unwrap_or_default().to_string_lossy();
    pattern.with_file_name(format!("{start}{frame:0digits$}{tail}.{extension}"))
}
