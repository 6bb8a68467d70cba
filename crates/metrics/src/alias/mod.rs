//! Grades the aliasing of one build, from one frame rendered at offsets within a pixel.

mod crawl;
mod grain;
mod phases;
mod smoothing;
mod snap;
mod spectrum;
mod standard;

use std::fmt;

use crawl::{Crawl, Estimate, sum_in};
pub use phases::Phases;
pub use smoothing::ReferenceFilter;
use snap::STILL;
pub use standard::Standard;

use crate::{Error, Patch, Plane, Rect};

/// Crawl below this share of the brightest value is rounding.
const ROUNDING: f64 = 1e-6;
const MOST_HOTSPOTS: usize = 5;

/// What the phases show. Only [`Pass`](Self::Pass) is good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The score is within the tolerance of the floor.
    Pass,
    /// It is above that.
    Aliased,
    /// The frame, or a region of it, does not follow the offsets.
    Snap,
    /// The frame has no contrast.
    Flat,
    /// The error bars straddle the threshold, or the phases have noise and are not paired.
    Noisy,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "PASS",
            Self::Aliased => "ALIASED",
            Self::Snap => "SNAP",
            Self::Flat => "FLAT",
            Self::Noisy => "NOISY",
        })
    }
}

/// A tile that crawls more than the threshold allows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hotspot {
    /// Its pixels.
    pub bounds: Rect,
    /// Its own score, of the kind that the verdict rests on.
    pub score: f64,
    /// Its share of the excess crawl of all such tiles.
    pub share: f64,
}

/// The grade of a set of phases. Errors are standard errors, and 0 unless the phases are paired.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alias {
    /// What it comes to.
    pub verdict: Verdict,
    /// The RMS of the crawl over that of the same phases, smoothed with a one-pixel box.
    pub score: f64,
    /// The error of the score.
    pub score_error: f64,
    /// The RMS of the crawl over that of the smoothed reference, if there is one.
    pub independent_score: Option<f64>,
    /// The error of the independent score.
    pub independent_error: Option<f64>,
    /// What a good render scores: independently if there is a reference, or else against itself.
    pub floor: f64,
    /// The floor times the tolerance.
    pub threshold: f64,
    /// The RMS of the supersample above the pixel grid's Nyquist rate.
    pub alias_rms: f64,
    /// The regions whose edges stand still, largest first.
    pub snapped_regions: Vec<Patch>,
    /// The tiles with the most excess crawl, worst first.
    pub worst_regions: Vec<Hotspot>,
    /// The mean over the phases.
    pub filtered: Plane,
    /// The standard deviation over the phases.
    pub crawl: Plane,
    /// 1 where an edge stands still, and 0 elsewhere.
    pub snapped: Plane,
}

impl Alias {
    /// Grades phases. It fails if the standard's lattices do not match them.
    pub fn grade(phases: &Phases, standard: &Standard) -> Result<Self, Error> {
        standard.check_matches(phases)?;
        let (filtered, crawl) = (phases.filtered(), Crawl::of(phases, None));
        let own = Crawl::of(phases, Some(ReferenceFilter::Box));
        let reference = standard.reference.as_ref().map(|reference| &reference.smoothed);
        let smoothed = reference.unwrap_or(&own);
        let (floor, excess) = standard.judge(phases.n(), &crawl, smoothed);

        let mut snapped = snap::still_pixels(&filtered, &crawl, snap::SNAPPED);
        if let Some(excused) = &standard.excused {
            snapped = snapped.zip(excused, |still, excused| still * (1.0 - excused));
        }
        let snapped_regions = snap::regions(&snapped);
        let is_flat = is_flat(&filtered, [&crawl, &own]);
        let verdict = match is_flat {
            true => Verdict::Flat,
            false if snapped_regions.is_empty() => decide(own.excess(1.0 / STILL, &crawl), excess),
            false => Verdict::Snap,
        };
        // Only a scene has edges excused, and it pairs its phases whenever they have noise.
        let is_unpaired_noise = matches!(verdict, Verdict::Aliased | Verdict::Snap)
            && snapped_regions.is_empty()
            && standard.excused.is_none()
            && phases.noise.is_none()
            && grain::is_noisy(phases);
        let verdict = if is_unpaired_noise { Verdict::Noisy } else { verdict };
        if standard.is_still() && !matches!(verdict, Verdict::Flat | Verdict::Snap) {
            return Err(Error::StillBaseline);
        }

        let score_against = |smoothed| match is_flat {
            true => Estimate { value: 0.0, error: 0.0 },
            false => crawl.over(smoothed).sqrt(),
        };
        let (score, independent) = (score_against(&own), reference.map(score_against));
        let threshold = floor * standard.tolerance;
        Ok(Self {
            verdict,
            score: score.value,
            score_error: score.error,
            independent_score: independent.map(|score| score.value),
            independent_error: independent.map(|score| score.error),
            floor,
            threshold,
            alias_rms: spectrum::alias_rms(phases),
            snapped_regions,
            worst_regions: if is_flat { Vec::new() } else { hotspots(&crawl, smoothed, threshold) },
            filtered,
            crawl: crawl.signal.map(|variance| variance.max(0.0).sqrt()),
            snapped,
        })
    }
}

fn is_flat(filtered: &Plane, crawls: [&Crawl; 2]) -> bool {
    let (low, high) = filtered.range();
    let rounding = (ROUNDING * f64::from(high.max(-low))).powi(2);
    crawls.iter().all(|crawl| f64::from(crawl.upper_bound().range().1) <= rounding)
}

/// `stillness` is above 0 if the whole frame stands still, and `excess` if it crawls too much.
fn decide(stillness: Estimate, excess: Estimate) -> Verdict {
    if stillness.is_surely_positive() {
        Verdict::Snap
    } else if excess.is_surely_positive() {
        Verdict::Aliased
    } else if stillness.is_maybe_positive() || excess.is_maybe_positive() {
        Verdict::Noisy
    } else {
        Verdict::Pass
    }
}

fn hotspots(crawl: &Crawl, smoothed: &Crawl, threshold: f64) -> Vec<Hotspot> {
    let [width, height] = crawl.signal.size();
    let total = crawl.total().value;
    let measure = |bounds| {
        let (found, expected) = (sum_in(&crawl.signal, bounds), sum_in(&smoothed.signal, bounds));
        let excess = found - threshold * threshold * expected.max(0.0);
        let score = (found / expected.max(1e-12 * found)).sqrt();
        // A tile that holds next to none of the crawl is not worth a look.
        (excess > 1e-4 * total.abs()).then_some(Hotspot { bounds, score, share: excess })
    };
    let tiles = crawl.interior().tiles((width.min(height) / 16).max(8));
    let mut spots: Vec<Hotspot> = tiles.filter_map(measure).collect();
    let excess: f64 = spots.iter().map(|spot| spot.share).sum();
    spots.sort_by(|a, b| b.share.total_cmp(&a.share));
    let worst = spots.into_iter().take(MOST_HOTSPOTS);
    worst.map(|spot| Hotspot { share: spot.share / excess, ..spot }).collect()
}
