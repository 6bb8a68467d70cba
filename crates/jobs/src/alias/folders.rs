//! Phases that another renderer drew.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use pathscope_metrics::{Alias, Error, Frame, Phases, Rect, ReferenceFilter, Standard};

use crate::input::images::{self, Window};
use crate::run::Run;

/// Folders of N x N images each, in natural name order, drawn at the
/// [offsets](crate::OffsetsResult).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PhaseFolders {
    /// Those to grade.
    pub frames: PathBuf,
    /// Frames that are known to be good, whose score the others are held against.
    pub baseline: Option<PathBuf>,
    /// The same frames point-sampled, for the independent score and the verdict.
    pub reference: Option<PathBuf>,
    /// The same frames with other seeds, so that noise is not taken for flicker.
    pub paired: Option<PathBuf>,
    /// Whether to decode 8- and 16-bit sRGB to linear values first.
    pub linear: bool,
    /// The layer to read of EXR files, if not the finished picture.
    pub layer: Option<String>,
}

/// The phases in a folder.
pub struct Capture {
    pub phases: Phases,
    /// The part of the frames that they hold.
    pub rect: Rect,
    pub is_linear: bool,
}

impl PhaseFolders {
    /// One folder, with nothing to hold it against.
    pub fn new(frames: impl Into<PathBuf>) -> Self {
        Self {
            frames: frames.into(),
            baseline: None,
            reference: None,
            paired: None,
            linear: false,
            layer: None,
        }
    }

    pub(super) fn grade(
        &self,
        (n, window): (Option<usize>, Window),
        (mut standard, filter): (Standard, ReferenceFilter),
        run: &mut Run<'_>,
    ) -> Result<(Alias, Capture)> {
        let Capture { mut phases, rect, is_linear } = self.read(&self.frames, n, window, run)?;
        let (n, size) = (phases.n(), Some(phases.size()));
        let mut read_alike = |other: &Path, size: Option<[usize; 2]>| {
            let capture = self.read(other, Some(n), window, run)?;
            let found = capture.phases.size();
            images::check_sizes((&self.frames, size.unwrap_or(found)), (other, found))?;
            if capture.is_linear != is_linear {
                let (folder, other) = (self.frames.display(), other.display());
                bail!("only one of {folder} and {other} is linear; add --linear");
            }
            Ok(capture.phases)
        };
        if let Some(other) = &self.paired {
            phases = phases.paired(read_alike(other, size)?)?;
        }
        if let Some(other) = &self.reference {
            standard = standard.reference(&read_alike(other, size)?, filter);
        }
        if let Some(other) = &self.baseline {
            standard =
                standard.baseline(&read_alike(other, size.filter(|_| self.reference.is_some()))?);
        }
        Ok((Alias::grade(&phases, &standard)?, Capture { phases, rect, is_linear }))
    }

    fn read(
        &self,
        folder: &Path,
        n: Option<usize>,
        window: Window,
        run: &mut Run<'_>,
    ) -> Result<Capture> {
        let paths = images::in_folder(folder)?;
        let (count, side) = (paths.len(), n.unwrap_or(paths.len().isqrt().clamp(2, 16)));
        if count != side * side {
            let needed = n
                .map_or("N x N phases need 4, 9, 16, 25 and so on, up to 256".into(), |n| {
                    format!("{n} x {n} phases need {}", n * n)
                });
            bail!("wrong number of frames: {} holds {count}, but {needed}", folder.display());
        }
        let (mut planes, mut is_linear) = (Vec::new(), None);
        let measure = |frame: Frame| match self.linear {
            true => (frame.luminance(), true),
            false => (frame.luma(), frame.is_float()),
        };
        let size = images::stream(
            &paths,
            (self.layer.as_deref(), window),
            run,
            measure,
            |(plane, linear)| {
                if *is_linear.get_or_insert(linear) != linear {
                    bail!("{} mixes float images with 8- or 16-bit ones", folder.display());
                }
                planes.push(plane);
                Ok(())
            },
        )?;
        let rect = window.rect(size)?;
        let phases = Phases::new(planes).map_err(|error| match error {
            Error::BadPixel { phase, pixel: [x, y], value } => {
                let (x, y) = (rect.x0 + x, rect.y0 + y);
                anyhow!(
                    "{}: pixel {x},{y} is {value:e}, which cannot be graded",
                    paths[phase].display()
                )
            }
            other => anyhow!("{}: {other}", folder.display()),
        })?;
        Ok(Capture { phases, rect, is_linear: is_linear == Some(true) })
    }
}
