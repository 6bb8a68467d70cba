//! How far two images differ, by the usual metrics.

use anyhow::Result;
use pathscope_metrics::{Difference, Flip, Frame};
use schemars::JsonSchema;
use serde_derive::Serialize;

use super::{CompareRequest, CompareRules};
use crate::limits::{Limit, MissedLimit};
use crate::monitor::Monitor;
use crate::output::maps;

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
    /// The NaN or infinite pixels of each image, which meet no limit.
    pub non_finite: [usize; 2],
    /// The limits that were missed.
    pub missed: Vec<MissedLimit>,
    /// Whether both images are linear, so that the errors are too. Otherwise they are in sRGB.
    #[serde(skip)]
    pub is_linear: bool,
    #[serde(skip)]
    has_limits: bool,
}

impl CompareResult {
    /// Whether every limit is met, which is when the command exits with 0. An image with NaN or
    /// infinite pixels meets none.
    pub fn passed(&self) -> bool {
        self.missed.is_empty() && (!self.has_limits || self.non_finite == [0, 0])
    }
}

/// The metrics, and the PNG of an error map if one is asked for.
pub(super) fn measure(
    both: [&Frame; 2],
    rules: &CompareRules,
    map_of: Option<MapMetric>,
    monitor: &dyn Monitor,
) -> Result<(CompareResult, Option<Vec<u8>>)> {
    let is_linear = both.iter().all(|frame| frame.is_float());
    let Difference { mad, rmse, rel_mse, psnr, non_finite, .. } =
        Difference::between(both[0], both[1])?;
    let encoded = (both[0].is_float() != both[1].is_float()).then(|| {
        monitor.note("only one image is linear, so both are compared as 8-bit sRGB");
        both.map(|frame| frame.clone().into_bytes())
    });
    let [reference, test] = encoded.as_ref().map_or(both, <[Frame; 2]>::each_ref);
    let flip_kind = rules.flip.unwrap_or(if is_linear { FlipKind::Hdr } else { FlipKind::Ldr });
    let evaluate = if flip_kind == FlipKind::Hdr { Flip::hdr } else { Flip::ldr };
    let Flip { mean: flip, map: flip_map, .. } =
        evaluate(reference, test, rules.pixels_per_degree)?;
    let draw = |metric| match metric {
        MapMetric::Flip => maps::heat(&flip_map, 1.0),
        MapMetric::Mad => maps::heat(&Difference::mad_map(reference, test)?, 64.0),
    };
    let judge = |limit: &Limit| {
        let mut values = CompareRequest::MEASURES.iter().zip([mad, rmse, rel_mse, psnr, flip]);
        limit.judge(&[values.find(|(it, _)| it.name == limit.measure())?.1], |_| None)
    };
    let (missed, has_limits) =
        (rules.limits.iter().filter_map(judge).collect(), !rules.limits.is_empty());
    let result = CompareResult {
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
    };
    Ok((result, map_of.map(draw).transpose()?))
}
