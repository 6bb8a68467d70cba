//! What was measured in frames.

use std::path::PathBuf;

use pathscope_metrics::{Exposure, Motion, Rect};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::json;
use crate::limits::{Limit, MissedLimit};
use crate::subjects::ObjectShare;

/// The measures of some frames.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FrameResult {
    /// Each frame, in order.
    pub frames: Vec<MeasuredFrame>,
    /// The mean absolute difference from each frame to the next, of 255.
    pub curve: Vec<f64>,
    /// What that curve shows, if there are two frames or more.
    pub motion: Option<MotionSummary>,
    /// The limits that were missed.
    pub missed: Vec<MissedLimit>,
}

/// The measures of one frame.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MeasuredFrame {
    /// The image or the scene.
    #[serde(serialize_with = "json::file")]
    pub file: PathBuf,
    /// The share of the pixels that are too dark to show anything.
    pub dead_black: f64,
    /// The share at full white.
    pub clipped: f64,
    /// The share that are NaN or infinite.
    pub non_finite: f64,
    /// The share that the largest blob takes.
    #[serde(skip)]
    pub largest_blob: f64,
    /// The number of connected black regions.
    pub blob_count: usize,
    /// The largest of them.
    pub blobs: Vec<BlackBlob>,
}

/// A connected region of black pixels.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BlackBlob {
    /// Its left, top, right and bottom in the whole frame, the ends excluded.
    #[serde(rename = "box", serialize_with = "json::corners")]
    #[schemars(with = "[usize; 4]")]
    pub bounds: Rect,
    /// Its number of pixels.
    pub pixels: usize,
    /// The share of its box that it fills.
    pub fill: f64,
    /// For a scene, what is there.
    pub objects: Option<Vec<ObjectShare>>,
}

/// How a sequence moves.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MotionSummary {
    /// The mean of the curve.
    pub mean: f64,
    /// The place of its largest value, from 0 to 1.
    pub climax: f64,
    /// Its highest peaks.
    pub peaks: Vec<MotionPeak>,
    /// The steps in which nothing changes.
    pub frozen: Vec<usize>,
    /// The slope of a line through it.
    pub slope: f64,
    /// That slope as a word.
    pub trend: &'static str,
}

/// A peak of the motion curve.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MotionPeak {
    /// It lies between this frame, counted from 0, and the next.
    pub step: usize,
    /// Its height.
    pub value: f64,
    /// Whether it is a sudden jump.
    pub pop: bool,
}

impl FrameResult {
    /// Whether every limit is met, which is when the command exits with 0.
    pub fn passed(&self) -> bool {
        self.missed.is_empty()
    }

    /// A step of the curve, by the names of its two frames.
    pub fn describe_step(&self, step: usize) -> String {
        let name = |index: usize| self.frames[index].file.display();
        format!("from {} to {}", name(step), name(step + 1))
    }

    pub(super) fn judge(&self, limit: &Limit) -> Option<MissedLimit> {
        let each = |of: fn(&MeasuredFrame) -> f64| {
            let values: Vec<_> = self.frames.iter().map(of).collect();
            limit.judge(&values, |index| Some(format!("in {}", self.frames[index].file.display())))
        };
        match limit.measure() {
            "dead-black" => each(|frame| frame.dead_black),
            "blob" => each(|frame| frame.largest_blob),
            "clipped" => each(|frame| frame.clipped),
            "non-finite" => each(|frame| frame.non_finite),
            "motion" => limit.judge(&self.curve, |step| Some(self.describe_step(step))),
            _ => limit.judge(&[self.motion.as_ref()?.climax], |_| None),
        }
    }
}

impl MeasuredFrame {
    /// `rect` is the part of the frame that was measured.
    pub(super) fn new(file: PathBuf, exposure: &Exposure, rect: Rect) -> Self {
        let &Exposure { dead_black, clipped, non_finite, largest_blob, blob_count, .. } = exposure;
        let blobs = exposure.blobs.iter().map(|blob| BlackBlob {
            bounds: blob.bounds.within(rect),
            pixels: blob.pixels,
            fill: blob.fill(),
            objects: None,
        });
        Self {
            file,
            dead_black,
            clipped,
            non_finite,
            largest_blob,
            blob_count,
            blobs: blobs.collect(),
        }
    }
}

impl MotionSummary {
    pub(super) fn new(Motion { mean, climax, peaks, frozen, slope, trend, .. }: Motion) -> Self {
        let peaks =
            peaks.iter().map(|it| MotionPeak { step: it.step, value: it.value, pop: it.pop });
        Self { mean, climax, peaks: peaks.collect(), frozen, slope, trend: trend.name() }
    }
}
