//! The grade of a frame's aliasing.

use pathscope_metrics::{Alias, Hotspot, Patch, Phases, Rect, Verdict};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::json;
use crate::subjects::ObjectShare;
use crate::text::figure;

/// Naming the objects takes rays, and a snapped frame has thousands of regions.
const NAMED_REGIONS: usize = 100;
const AMBIGUITY: &str = "A point-sampled edge that runs along a pixel border looks the same as a \
    snapped one.";

/// How much a frame flickers as it slides by fractions of a pixel.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AliasResult {
    /// `PASS`, `ALIASED`, `SNAP`, `FLAT` or `NOISY`.
    #[serde(serialize_with = "json::display")]
    #[schemars(with = "String")]
    pub verdict: Verdict,
    /// Why.
    pub message: String,
    /// How much more the frame changes than a smooth one would.
    pub score: f64,
    /// Its standard error.
    pub score_error: f64,
    /// The same against a point-sampled reference, if there is one. It then decides.
    pub independent_score: Option<f64>,
    /// Its standard error.
    pub independent_error: Option<f64>,
    /// The score of a frame that is known to be well anti-aliased.
    pub floor: f64,
    /// Which frame that is.
    pub floor_from: FloorSource,
    /// The highest score that passes.
    pub threshold: f64,
    /// The size of the flicker, in the frame's own units.
    pub alias_rms: f64,
    /// Where edges stand still while the frame slides, the largest first.
    pub snapped_regions: Vec<SnappedRegion>,
    /// Where it flickers most.
    pub worst_regions: Vec<CrawlingRegion>,
    /// The offsets along each axis.
    pub phases: usize,
    /// The width of what was graded, in pixels.
    pub width: usize,
    /// Its height.
    pub height: usize,
    /// For a scene, the samples in each pixel of each phase.
    pub spp: Option<u32>,
    /// The part of the frame that was graded.
    #[serde(skip)]
    pub(super) rect: Rect,
}

/// The well anti-aliased frame that a score is held against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FloorSource {
    /// The same scene under a box filter.
    Render,
    /// The frames that were given as known to be good.
    Baseline,
    /// A disc under a box filter.
    Disc,
}

/// A region whose edges stand still.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SnappedRegion {
    /// Its left, top, right and bottom in the whole frame, the ends excluded.
    #[serde(rename = "box", serialize_with = "json::corners")]
    #[schemars(with = "[usize; 4]")]
    pub bounds: Rect,
    /// Its number of pixels.
    pub pixels: usize,
    /// For a scene, what is there.
    pub objects: Option<Vec<ObjectShare>>,
}

/// A region that flickers.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CrawlingRegion {
    /// Its left, top, right and bottom in the whole frame, the ends excluded.
    #[serde(rename = "box", serialize_with = "json::corners")]
    #[schemars(with = "[usize; 4]")]
    pub bounds: Rect,
    /// Its own score.
    pub score: f64,
    /// Its share of the frame's excess flicker.
    pub share: f64,
    /// For a scene, what is there.
    pub objects: Option<Vec<ObjectShare>>,
}

/// The offsets at which another renderer is to draw its phases.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OffsetsResult {
    /// The offsets along each axis.
    pub phases: usize,
    /// For each frame, how far to move every sample point right and down, in pixels.
    pub offsets: Vec<[f64; 2]>,
}

impl OffsetsResult {
    /// For so many along each axis.
    pub fn new(phases: usize) -> Self {
        Self { phases, offsets: Phases::offsets(phases).collect() }
    }
}

impl AliasResult {
    /// `look` names what a region of the whole frame shows.
    pub(super) fn new(
        (alias, phases): (&Alias, &Phases),
        rect: Rect,
        floor_from: FloorSource,
        mut look: impl FnMut(Rect) -> Option<Vec<ObjectShare>>,
    ) -> Self {
        let snapped = |(index, &Patch { bounds, pixels, .. }): (usize, &Patch)| {
            let bounds = bounds.within(rect);
            SnappedRegion {
                bounds,
                pixels,
                objects: (index < NAMED_REGIONS).then(|| look(bounds)).flatten(),
            }
        };
        let snapped_regions = alias.snapped_regions.iter().enumerate().map(snapped).collect();
        let crawling = |&Hotspot { bounds, score, share, .. }: &Hotspot| {
            let bounds = bounds.within(rect);
            CrawlingRegion { bounds, score, share, objects: look(bounds) }
        };
        let [width, height] = rect.size();
        Self {
            verdict: alias.verdict,
            message: message(alias),
            score: alias.score,
            score_error: alias.score_error,
            independent_score: alias.independent_score,
            independent_error: alias.independent_error,
            floor: alias.floor,
            floor_from,
            threshold: alias.threshold,
            alias_rms: alias.alias_rms,
            snapped_regions,
            worst_regions: alias.worst_regions.iter().map(crawling).collect(),
            phases: phases.n(),
            width,
            height,
            spp: None,
            rect,
        }
    }

    /// Whether the verdict is `PASS`, which is when the command exits with 0.
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    /// The numbers for people, each with its name.
    #[doc(hidden)]
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let Self { floor, phases, width, height, .. } = self;
        let with_error = |(score, error): (f64, f64)| match error {
            0.0 => format!("{score:.3}"),
            _ => format!("{score:.3} ± {error:.3}"),
        };
        let source = match self.floor_from {
            FloorSource::Render => "this scene with ordinary anti-aliasing (a box filter)",
            FloorSource::Baseline => "the baseline frames",
            FloorSource::Disc => "a test disc with ordinary anti-aliasing (a box filter)",
        };
        let independent = self.independent_score.zip(self.independent_error);
        let mut figures = vec![("score", with_error((self.score, self.score_error)))];
        figures.extend(independent.map(|score| ("independent score", with_error(score))));
        figures.extend([
            ("good score", format!("{floor:.3}, that of {source}")),
            ("alias_rms", figure(self.alias_rms)),
            ("phases", format!("{phases} x {phases}, of {width}x{height} pixels")),
        ]);
        figures
    }
}

fn message(alias: &Alias) -> String {
    let &Alias { verdict, score, score_error, independent_score, floor, threshold, .. } = alias;
    let graded = match independent_score {
        Some(score) => format!("the independent score of {score:.3}"),
        None => format!("the score of {score:.3}"),
    };
    let limit = format!("{threshold:.3} ({:.2} times a good score)", threshold / floor);
    match verdict {
        Verdict::Pass => format!("{graded} is within {limit}"),
        Verdict::Aliased => format!("{graded} is above {limit}"),
        Verdict::Flat => "the frame has no contrast, so there is nothing to grade".into(),
        Verdict::Snap if score < 0.5 => {
            format!("the frame does not follow the offsets, so its edges pop. {AMBIGUITY}")
        }
        Verdict::Snap => format!("some edges stand still while the rest slides. {AMBIGUITY}"),
        _ if score_error == 0.0 => String::from(
            "the frames look noisy, and noise passes for aliasing or snapping. Render each frame \
             twice, every time with a new seed, and add the second set with --paired DIR",
        ),
        _ => format!("noise hides whether {graded} is within {limit}; take more samples"),
    }
}
