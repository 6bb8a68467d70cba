//! Comparing pictures: how far two differ, whether that is more than noise, and whole suites.

mod distance;
mod folders;
mod judge;
mod pair;
mod pictures;
mod report;
mod result;
mod scene;
mod words;

use std::path::PathBuf;

use anyhow::{Context, Result};
use pathscope_metrics::Flip;

pub use distance::{CompareResult, FlipKind, MapMetric};
pub use folders::{CompareFoldersRequest, CompareFoldersResult};
pub use judge::{CompareRules, NoiseTest};
pub use pair::ComparePairRequest;
pub use pictures::Pictures;
pub use result::{
    ComparedPair, DifferingRegion, NoiseTestResult, PairVerdict, PathClassShare, RecognisedChange,
    VisibleChange,
};

use crate::job::Job;
use crate::limits::{Limit, Measure};
use crate::run::Run;

/// Measures how far two images differ, as a plain `pathscope compare` does. A
/// [`ComparePairRequest`] can do more.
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

impl Job for CompareRequest {
    type Output = CompareResult;

    fn work(&self, run: &mut Run<'_>) -> Result<CompareResult> {
        let Self { reference, test, region, flip, pixels_per_degree, limits, map, map_of } =
            self.clone();
        let rules =
            CompareRules { region, flip, pixels_per_degree, limits, ..CompareRules::default() };
        let [reference, test] = [reference, test].map(|path| Pictures::Files(vec![path]));
        let request =
            ComparePairRequest { rules, map, map_of, ..ComparePairRequest::new(reference, test) };
        request.work(run)?.distance.context("nothing was measured")
    }
}
