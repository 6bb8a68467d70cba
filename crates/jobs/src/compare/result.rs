//! How a picture compares with its reference.

use std::fmt;

use pathscope_metrics::{Change, ChangedRegion, Rect, Sensitivity, Transform};
use schemars::JsonSchema;
use serde_derive::Serialize;

use super::distance::CompareResult;
use super::judge::NoiseTest;
use super::pictures::Loaded;
use super::words;
use crate::json;
use crate::subjects::ObjectShare;

/// How a picture compares with its reference. JSON has only the keys that apply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ComparedPair {
    /// In a folder, its path there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// There is none if they were held to neither the test nor a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<PairVerdict>,
    /// In a folder, why the two could not be compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// Whether it has become the reference.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub accepted: bool,
    /// What the test found.
    #[serde(flatten)]
    pub test: Option<NoiseTestResult>,
    /// The metrics.
    #[serde(flatten)]
    pub distance: Option<CompareResult>,
}

/// What a comparison comes to. Only [`Same`](Self::Same) passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
#[non_exhaustive]
pub enum PairVerdict {
    /// Nothing but noise was found, and every limit is met.
    Same,
    /// It has changed, or missed a limit.
    Different,
    /// A folder has a picture with no reference.
    New,
    /// A folder lacks the picture of a reference.
    Missing,
    /// A file in a folder cannot be read.
    Error,
}

/// What `compare --test` found.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NoiseTestResult {
    /// The finding in a sentence or two.
    pub message: String,
    /// How often, at most, two renders of one picture are called different.
    pub false_alarm_rate: f64,
    /// The change of brightness that does not count, as a share.
    pub tolerance: f64,
    /// Where it is brighter or darker, the surest first.
    pub regions: Vec<DifferingRegion>,
    /// What was done to the whole reference to give it, if that leaves nothing but noise.
    pub transforms: Vec<RecognisedChange>,
    /// The change of the whole frame's brightness, as a share.
    pub brightness: f64,
    /// Its standard error.
    pub brightness_error: f64,
    /// Its noise over that of the reference, if the two surely differ and nothing else does.
    pub noise_ratio: Option<f64>,
    /// How large a change would have been found, in the frame and in smaller squares.
    pub sensitivity: Vec<VisibleChange>,
    /// For each side, whether a variance layer, several seeds or a scene gave its variance.
    pub known_variance: [bool; 2],
    /// The pixels that are not equal, noise included.
    pub unequal_pixels: usize,
    /// Whether the test found nothing.
    #[serde(skip)]
    pub is_same: bool,
    #[serde(skip)]
    area: usize,
    #[serde(skip)]
    pub(super) sentences: Vec<String>,
}

/// A region that is brighter or darker than in the reference.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DifferingRegion {
    /// Its left, top, right and bottom in the whole frame, the ends excluded.
    #[serde(rename = "box", serialize_with = "json::corners")]
    #[schemars(with = "[usize; 4]")]
    pub bounds: Rect,
    /// `luminance`, or `red`, `green` or `blue` if that shows it far better.
    pub channel: &'static str,
    /// As a share of the reference: -0.3 is 30% darker.
    pub change: f64,
    /// The standard error of that.
    pub error: f64,
    /// By how many standard errors it is beyond noise.
    pub sigma: f64,
    /// The same in words.
    pub message: String,
    /// For a scene, what is there.
    pub objects: Option<Vec<ObjectShare>>,
    /// For a scene, how its light comes about.
    pub classes: Option<Vec<PathClassShare>>,
}

/// A kind of path that lights a region.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PathClassShare {
    /// What such light is called, as in "direct diffuse" or "caustic".
    pub description: String,
    /// Its share of the region's light in the reference.
    pub share: f64,
    /// The way that brings most of it, in words.
    pub steps: String,
    /// That way as a light path expression.
    pub lpe: String,
}

/// Something that was done to a whole picture.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecognisedChange {
    /// `flip-vertical`, `flip-horizontal`, `rotate-180`, `shift`, `swap-red-blue`, `exposure`,
    /// `extra-srgb`, `missing-srgb` or `power`.
    pub kind: &'static str,
    /// A shift's pixels right and down, an exposure's factor, or a power and its factor.
    pub values: Vec<f64>,
    /// The same in words.
    pub message: String,
}

/// The smallest change of brightness that the test finds 19 times in 20.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VisibleChange {
    /// The side of a square in pixels, or null for the frame. It holds in nine of ten lit squares.
    pub side: Option<usize>,
    /// As a share, or null if not even twice the light would be found.
    pub change: Option<f64>,
}

impl fmt::Display for PairVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

impl ComparedPair {
    /// Whether the command exits with 0.
    pub fn passed(&self) -> bool {
        self.accepted || self.verdict.is_none_or(|verdict| verdict == PairVerdict::Same)
    }

    /// What was found, for people. The first line goes after the verdict.
    pub fn lines(&self) -> Vec<String> {
        words::lines(self)
    }

    /// For putting the worst first: by the verdict, and then by the share of the light that changed.
    pub(super) fn badness(&self) -> f64 {
        let size = |it: &DifferingRegion| it.change.abs().min(1.0) * it.bounds.area() as f64;
        let changed =
            |it: &NoiseTestResult| it.regions.iter().map(size).sum::<f64>() / it.area as f64;
        let amount = self.test.as_ref().map(changed).or(self.distance.as_ref().map(|it| it.flip));
        let rank = match self.verdict {
            Some(PairVerdict::Error) => 4.0,
            Some(PairVerdict::Missing) => 3.0,
            Some(PairVerdict::Different) => 2.0,
            Some(PairVerdict::New) => 1.0,
            _ => 0.0,
        };
        rank + 0.99 * amount.unwrap_or(1.0).min(1.0)
    }
}

impl NoiseTestResult {
    pub(super) fn new(change: &Change, settings: NoiseTest, both: [&Loaded; 2]) -> Self {
        let rect = both[1].rect;
        let region =
            |&ChangedRegion { bounds, channel, change, error, deviations, .. }: &ChangedRegion| {
                let channel = channel.map_or("luminance", |index| ["red", "green", "blue"][index]);
                let place = (bounds.area() < rect.area() || rect.size() != both[1].size)
                    .then_some(bounds.within(rect));
                DifferingRegion {
                    bounds: bounds.within(rect),
                    channel,
                    change,
                    error,
                    sigma: deviations,
                    message: words::region(place, channel, [change, error]),
                    objects: None,
                    classes: None,
                }
            };
        let recognised = |transform: &Transform| {
            let (kind, values, message) = words::transform(*transform);
            RecognisedChange { kind, values, message }
        };
        let noise_ratio = change.noise_ratio.filter(|_| change.is_same());
        let is_too_noisy =
            noise_ratio.zip(settings.max_noise).is_some_and(|(ratio, most)| ratio > most);
        let visible =
            |&Sensitivity { side, change, .. }: &Sensitivity| VisibleChange { side, change };
        let result = Self {
            message: String::new(),
            false_alarm_rate: settings.false_alarm_rate,
            tolerance: settings.tolerance,
            regions: change.regions.iter().map(region).collect(),
            transforms: change.transforms.iter().map(recognised).collect(),
            brightness: change.brightness[0],
            brightness_error: change.brightness[1],
            noise_ratio,
            sensitivity: change.sensitivity.iter().map(visible).collect(),
            known_variance: both.map(|it| it.estimate.has_variance()),
            unequal_pixels: change.unequal,
            is_same: change.is_same() && !is_too_noisy,
            area: rect.area(),
            sentences: Vec::new(),
        };
        let sentences = words::sentences(&result, change, rect);
        Self { message: sentences.join(". "), sentences, ..result }
    }
}
