//! What a pair of pictures is held to.

use anyhow::{Result, ensure};
use pathscope_metrics::{ChangeTest, Flip};

use super::CompareRequest;
use super::distance::{self, FlipKind, MapMetric};
use super::pictures::Loaded;
use super::result::{ComparedPair, NoiseTestResult, PairVerdict};
use crate::limits::Limit;
use crate::monitor::Monitor;

/// What a pair of pictures is held to. The default only measures how far they differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareRules {
    /// The layer to read of EXR files, if not the finished picture.
    pub layer: Option<String>,
    /// Only this part: its left, top, right and bottom as fractions of the frame.
    pub region: Option<[f64; 4]>,
    /// Tells a change from noise, as `--test` does. The metrics are then taken only for a limit
    /// or a map.
    pub test: Option<NoiseTest>,
    /// Without one it is HDR for two float images, and else LDR.
    pub flip: Option<FlipKind>,
    /// Pixels in a degree of view, for FLIP.
    pub pixels_per_degree: f64,
    /// Bounds on any of [`CompareRequest::MEASURES`].
    pub limits: Vec<Limit>,
}

/// The settings of `compare --test`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoiseTest {
    /// How often, at most, two renders of one picture are to be called different.
    pub false_alarm_rate: f64,
    /// A change of brightness up to this share does not count.
    pub tolerance: f64,
    /// Noise that has grown by more than this factor counts as a difference.
    pub max_noise: Option<f64>,
}

impl Default for NoiseTest {
    fn default() -> Self {
        let ChangeTest { false_alarm_rate, tolerance, .. } = ChangeTest::default();
        Self { false_alarm_rate, tolerance, max_noise: None }
    }
}

impl Default for CompareRules {
    fn default() -> Self {
        let pixels_per_degree = Flip::PIXELS_PER_DEGREE;
        Self {
            layer: None,
            region: None,
            test: None,
            flip: None,
            pixels_per_degree,
            limits: Vec::new(),
        }
    }
}

impl CompareRules {
    pub(super) fn validate(&self) -> Result<()> {
        self.limits.iter().try_for_each(|limit| limit.validate(CompareRequest::MEASURES))?;
        let NoiseTest { false_alarm_rate, tolerance, max_noise } = self.test.unwrap_or_default();
        ensure!(
            (1e-12..=0.5).contains(&false_alarm_rate),
            "--false-alarm-rate must be from 1e-12 to 50%"
        );
        ensure!(
            (0.0..1.0).contains(&tolerance),
            "--tolerance must be a share under 100%, such as 2% or 0.02"
        );
        ensure!(max_noise.is_none_or(|it| it >= 1.0), "--max-noise must be a factor of 1 or more");
        Ok(())
    }

    /// The same rules, with the test if nothing else could fail.
    pub(super) fn decisive(&self) -> Self {
        let test = self.test.or(self.limits.is_empty().then(NoiseTest::default));
        Self { test, ..self.clone() }
    }

    /// Also gives the PNG of an error map, if one is asked for.
    pub(super) fn judge(
        &self,
        [reference, test]: [&Loaded; 2],
        map_of: Option<MapMetric>,
        monitor: &dyn Monitor,
    ) -> Result<(ComparedPair, Option<Vec<u8>>)> {
        Loaded::check_match([reference, test], self.layer.as_deref())?;
        let frames = [reference, test].map(|it| it.estimate.frame());
        let is_measured = self.test.is_none() || !self.limits.is_empty() || map_of.is_some();
        let measured = is_measured.then(|| distance::measure(frames, self, map_of, monitor));
        let (distance, map) = measured.transpose()?.unzip();
        for picture in [reference, test] {
            if let count @ 1.. = picture.estimate.frame().non_finite() {
                let fate = if is_measured { ", so no limit is met" } else { "" };
                monitor.warn(format_args!(
                    "{}: {count} pixels are NaN or infinite{fate}",
                    picture.name
                ));
            }
        }
        let run_test = |settings: NoiseTest| {
            let mut change_test = ChangeTest::default();
            (change_test.false_alarm_rate, change_test.tolerance) =
                (settings.false_alarm_rate, settings.tolerance);
            let change = change_test.run(&reference.estimate, &test.estimate)?;
            if change.is_same() && change.unequal > 0 && change.sensitivity[0].change.is_none() {
                monitor.warn(format_args!("{}: it is so noisy that SAME means little", test.name));
            }
            anyhow::Ok(NoiseTestResult::new(&change, settings, [reference, test]))
        };
        let test = self.test.map(run_test).transpose()?;
        let has_passed = distance.as_ref().is_none_or(|it| it.passed())
            && test.as_ref().is_none_or(|it| it.is_same);
        let verdict = if has_passed { PairVerdict::Same } else { PairVerdict::Different };
        let verdict = (test.is_some() || !self.limits.is_empty()).then_some(verdict);
        Ok((ComparedPair { verdict, distance, test, ..ComparedPair::default() }, map.flatten()))
    }
}
