//! The frames of an animated scene, and the names of their files.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::flags::SceneFlags;
use crate::parse;

pub fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    match parse::numbers(text, ['-'; 2], "10-19")? {
        [first, last] if first <= last => Ok(first..=last),
        _ => Err("the first frame comes after the last".into()),
    }
}

/// Gives the frames to render, and makes the folders of their files.
pub fn prepare(
    scene: &SceneFlags,
    wanted: Option<RangeInclusive<u32>>,
    outputs: &[PathBuf],
) -> Result<RangeInclusive<u32>> {
    let (name, last) = (scene.path.display(), scene.import()?.0.frames - 1);
    let frames = wanted.unwrap_or(0..=last);
    if last == 0 {
        bail!("{name} has only one frame; --frames needs a TOML scene with an [animation]");
    }
    if *frames.end() > last {
        bail!("{name} has the frames 0-{last}, and no frame {}", frames.end());
    }
    for folder in outputs.iter().filter_map(|path| path.parent()) {
        let failure = || format!("cannot make the folder {}", folder.display());
        std::fs::create_dir_all(folder).with_context(failure)?;
    }
    Ok(frames)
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
    let extension = pattern.extension().map(|it| format!(".{}", it.to_string_lossy()));
    pattern
        .with_file_name(format!("{start}{frame:0digits$}{tail}{}", extension.unwrap_or_default()))
}
