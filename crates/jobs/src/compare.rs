//! How far two images differ.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use pathscope_metrics::{Difference, Flip};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::input::images::{self, Window};
use crate::job::Job;
use crate::limits::{Limit, Measure, MissedLimit};
use crate::output::maps;
use crate::run::Run;

/// Measures how far two images differ, as `pathscope compare` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareRequest {
    /// The image that is right.
    pub reference: PathBuf,
    /// The image to hold against it.
    pub test: PathBuf,
    /// Only this part: its left, top, right and bottom as fractions of the frame.
    pub region: Option<[f64; 4]>,
    /// Without one it is HDR for two float images, and else LDR.
    pub flip: Option<FlipKind>,
    /// Pixels in a degree of view, for FLIP.
    pub pixels_per_degree: f64,
    /// Bounds on any of [`Self::MEASURES`].
    pub limits: Vec<Limit>,
    /// A PNG to write, with each pixel's error.
    pub map: Option<PathBuf>,
    /// The error that it shows.
    pub map_of: MapMetric,
}

/// The two forms of the FLIP metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FlipKind {
    /// For values from 0 to 1.
    Ldr,
    /// For any radiance, over a range of exposures.
    Hdr,
}

/// What an error map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapMetric {
    /// FLIP, from 0 to 1.
    Flip,
    /// The absolute difference, from 0 to 64 of 255.
    Mad,
}

/// How far two images differ.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CompareResult {
    /// The mean absolute difference in 8-bit sRGB, of 255.
    pub mad: f64,
    /// The root mean squared error.
    pub rmse: f64,
    /// The relative mean squared error.
    pub rel_mse: f64,
    /// In decibels. It is infinite for equal images, for which JSON has null.
    #[schemars(with = "Option<f64>")]
    pub psnr: f64,
    /// The mean FLIP error, from 0 to 1.
    pub flip: f64,
    /// The form of FLIP that was used.
    pub flip_kind: FlipKind,
    /// The NaN or infinite pixels of each image, which count as 0.
    pub non_finite: [usize; 2],
    /// The limits that were missed.
    pub missed: Vec<MissedLimit>,
    /// Whether both images are linear, so that the errors are too. Otherwise they are in sRGB.
    #[serde(skip)]
    pub is_linear: bool,
    #[serde(skip)]
    has_limits: bool,
}

impl CompareRequest {
    /// What its limits can bound.
    pub const MEASURES: &[Measure] = &[
        Measure { name: "mad", meaning: "mean absolute difference, of 255", most: 255.0 },
        Measure { name: "rmse", meaning: "root mean squared error", most: f64::INFINITY },
        Measure { name: "rel-mse", meaning: "relative mean squared error", most: f64::INFINITY },
        Measure { name: "psnr", meaning: "PSNR, in decibels", most: f64::INFINITY },
        Measure { name: "flip", meaning: "mean FLIP error, from 0 to 1", most: 1.0 },
    ];

    /// A request with no limits.
    pub fn new(reference: impl Into<PathBuf>, test: impl Into<PathBuf>) -> Self {
        Self {
            reference: reference.into(),
            test: test.into(),
            region: None,
            flip: None,
            pixels_per_degree: Flip::PIXELS_PER_DEGREE,
            limits: Vec::new(),
            map: None,
            map_of: MapMetric::Flip,
        }
    }
}

impl CompareResult {
    /// Whether every limit is met, which is when the command exits with 0. An image with NaN or
    /// infinite pixels meets none.
    pub fn passed(&self) -> bool {
        self.missed.is_empty() && (!self.has_limits || self.non_finite == [0, 0])
    }
}

impl Job for CompareRequest {
    type Output = CompareResult;

    fn work(&self, run: &mut Run<'_>) -> Result<CompareResult> {
        self.limits.iter().try_for_each(|limit| limit.validate(Self::MEASURES))?;
        self.map.iter().try_for_each(|path| run.will_write_as(path, &["png"]))?;
        let (paths, mut both) = ([self.reference.clone(), self.test.clone()], Vec::new());
        let keep = |frame| {
            both.push(frame);
            Ok(())
        };
        images::stream(&paths, Window(self.region), run, |frame| frame, keep)?;
        let is_linear = both.iter().all(|frame| frame.is_float());
        let Difference { mad, rmse, rel_mse, psnr, non_finite, .. } =
            Difference::between(&both[0], &both[1])?;
        if both[0].is_float() != both[1].is_float() {
            run.monitor.note("only one image is linear, so both are compared as 8-bit sRGB");
            both = both.into_iter().map(|frame| frame.into_bytes()).collect();
        }
        let flip_kind = self.flip.unwrap_or(if is_linear { FlipKind::Hdr } else { FlipKind::Ldr });
        let evaluate = if flip_kind == FlipKind::Hdr { Flip::hdr } else { Flip::ldr };
        let Flip { mean: flip, map: flip_map, .. } =
            evaluate(&both[0], &both[1], self.pixels_per_degree)?;

        if let Some(path) = &self.map {
            let png = match self.map_of {
                MapMetric::Flip => maps::heat(&flip_map, 1.0)?,
                MapMetric::Mad => maps::heat(&Difference::mad_map(&both[0], &both[1])?, 64.0)?,
            };
            run.write(path, |out| Ok(out.write_all(&png)?))?;
        }
        for (path, count) in paths.iter().zip(non_finite).filter(|(_, count)| *count > 0) {
            run.monitor.warn(format_args!(
                "{}: {count} pixels are NaN or infinite; they count as 0, and no limit is met",
                path.display()
            ));
        }
        let judge = |limit: &Limit| {
            let mut values = Self::MEASURES.iter().zip([mad, rmse, rel_mse, psnr, flip]);
            limit.judge(&[values.find(|(it, _)| it.name == limit.measure())?.1], |_| None)
        };
        let (missed, has_limits) =
            (self.limits.iter().filter_map(judge).collect(), !self.limits.is_empty());
        Ok(CompareResult {
            mad,
            rmse,
            rel_mse,
            psnr,
            flip,
            flip_kind,
            non_finite,
            missed,
            is_linear,
            has_limits,
        })
    }
}
