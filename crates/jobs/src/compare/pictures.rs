//! One side of a comparison.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use pathscope_metrics::{Estimate, Frame, Rect};
use rayon::prelude::*;

use super::judge::CompareRules;
use crate::frame::FrameInput;
use crate::input::SceneRequest;
use crate::input::images::{self, Window, check_sizes};

/// What is compared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Pictures {
    /// One image, or several that differ only in their seeds.
    Files(Vec<PathBuf>),
    /// The same in memory.
    Frames(Vec<Frame>),
    /// A scene to render, at the size of the other side. Only a reference can be one.
    Scene(SceneRequest),
}

/// A side that has been read, and cut to the region.
pub(super) struct Loaded {
    pub name: String,
    pub estimate: Estimate,
    /// Of the whole frame.
    pub size: [usize; 2],
    pub rect: Rect,
    /// Whether it is the layer that was asked for by name.
    pub is_named_layer: bool,
}

impl Pictures {
    /// A scene if this is the name of one, and else an image.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        match FrameInput::new(vec![path.into()]) {
            FrameInput::Scene(scene) => Self::Scene(scene),
            FrameInput::Images(paths) => Self::Files(paths),
        }
    }

    pub(super) fn files(&self) -> &[PathBuf] {
        if let Self::Files(paths) = self { paths } else { &[] }
    }

    /// `side` names pictures that have no file.
    pub(super) fn read(&self, side: &str, rules: &CompareRules) -> Result<Loaded> {
        let (layer, window) = (rules.layer.as_deref(), Window(rules.region));
        let (mut name, mut variance, mut is_named_layer) = (side.to_owned(), None, false);
        let frames = match self {
            Self::Scene(scene) => {
                bail!("{} is a scene, so it must come first, as the reference", scene.name())
            }
            Self::Frames(frames) => frames.clone(),
            Self::Files(paths) => {
                let files: Vec<_> =
                    paths.par_iter().map(|path| images::read(path, layer)).collect();
                let files = files.into_iter().collect::<Result<Vec<_>>>()?;
                for (path, file) in paths.iter().zip(&files) {
                    check_sizes((&paths[0], files[0].frame.size()), (path, file.frame.size()))?;
                    (name, is_named_layer) = (paths[0].display().to_string(), file.is_named_layer);
                }
                if let ([path], [file], None, Some(_)) = (&paths[..], &files[..], layer, rules.test)
                {
                    let known = file.layers.iter().find(|it| it.eq_ignore_ascii_case("variance"));
                    variance = known.map(|name| images::read(path, Some(name))).transpose()?;
                }
                files.into_iter().map(|file| file.frame).collect()
            }
        };
        let size = frames.first().with_context(|| format!("{side} has no pictures"))?.size();
        ensure!(frames.iter().all(|it| it.size() == size), "the pictures of {side} differ in size");
        let rect = window.rect(size)?;
        let mut seeds =
            frames.into_iter().map(|it| it.cropped(rect)).collect::<Result<Vec<_>, _>>()?;
        let first = seeds.remove(0);
        ensure!(!seeds.contains(&first), "{name} is given twice, or with the same seed");
        let estimate = match variance {
            Some(variance) => Estimate::with_variance(first, &variance.frame.cropped(rect)?)?,
            None => Estimate::of_seeds(first, &seeds)?,
        };
        Ok(Loaded { name, estimate, size, rect, is_named_layer })
    }
}

impl Loaded {
    pub fn check_match([first, second]: [&Self; 2], layer: Option<&str>) -> Result<()> {
        check_sizes((first.name.as_ref(), first.size), (second.name.as_ref(), second.size))?;
        images::check_layer(layer, first.is_named_layer || second.is_named_layer)
    }
}
