//! What phases are graded against.

use super::crawl::{Crawl, Estimate};
use super::phases::Phases;
use super::smoothing::ReferenceFilter;
use super::snap::{self, STILL};
use crate::{Error, Plane};

/// What phases are graded against. It keeps a few planes of each lattice that it is shown, so the
/// lattices need not be in memory together.
///
/// With no baseline, the floor is that of a box-filtered disc.
#[derive(Clone, Debug)]
pub struct Standard {
    pub(super) tolerance: f64,
    pub(super) reference: Option<Reference>,
    baseline: Option<Baseline>,
    /// Where even a sound point-sampled lattice stands still.
    pub(super) excused: Option<Plane>,
}

#[derive(Clone, Debug)]
pub(super) struct Reference {
    n: usize,
    filter: ReferenceFilter,
    pub smoothed: Crawl,
}

#[derive(Clone, Debug)]
struct Baseline {
    n: usize,
    crawl: Crawl,
    /// The square of its score against itself.
    own_ratio: Estimate,
}

impl Default for Standard {
    fn default() -> Self {
        Self { tolerance: 1.15, reference: None, baseline: None, excused: None }
    }
}

impl Standard {
    /// A score passes up to the floor times this, in place of 1.15.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// A separate, point-sampled lattice of the same frame. With it, the verdict rests on the
    /// independent score.
    #[must_use]
    pub fn reference(self, phases: &Phases, filter: ReferenceFilter) -> Self {
        let smoothed = Crawl::of(phases, Some(filter));
        Self { reference: Some(Reference { n: phases.n(), filter, smoothed }), ..self }
    }

    /// A point-sampled lattice of the same frame that is known not to snap. Edges that stand still
    /// in it run along pixel borders, and are not reported as snapped regions.
    #[must_use]
    pub fn unsnapped(self, phases: &Phases) -> Self {
        let still = snap::still_pixels(&phases.filtered(), &Crawl::of(phases, None), snap::SLIDING);
        Self { excused: Some(still), ..self }
    }

    /// Phases that are known to be good. Their score is the floor.
    #[must_use]
    pub fn baseline(self, phases: &Phases) -> Self {
        let crawl = Crawl::of(phases, None);
        let own_ratio = crawl.over(&Crawl::of(phases, Some(ReferenceFilter::Box)));
        Self { baseline: Some(Baseline { n: phases.n(), crawl, own_ratio }), ..self }
    }

    pub(super) fn check_matches(&self, phases: &Phases) -> Result<(), Error> {
        if let Some(Reference { n, smoothed, .. }) = &self.reference {
            phases.check_matches(*n, smoothed.signal.size())?;
        }
        if let Some(Baseline { n, crawl, .. }) = &self.baseline {
            // A score against itself carries over to frames of another size.
            let size = if self.reference.is_some() { crawl.signal.size() } else { phases.size() };
            phases.check_matches(*n, size)?;
        }
        self.excused
            .iter()
            .try_for_each(|still| crate::error::same_size(phases.size(), still.size()))
    }

    /// Whether the baseline surely fails to slide.
    pub(super) fn is_still(&self) -> bool {
        self.baseline.as_ref().is_some_and(|Baseline { own_ratio, .. }| {
            !Estimate { value: own_ratio.value - STILL, ..*own_ratio }.is_maybe_positive()
        })
    }

    /// The floor, and the energy by which a crawl exceeds what passes. `smoothed` is the reference
    /// crawl that the verdict rests on.
    pub(super) fn judge(&self, n: usize, crawl: &Crawl, smoothed: &Crawl) -> (f64, Estimate) {
        let allowed = self.tolerance.powi(2);
        let ratio = match (&self.baseline, &self.reference) {
            // Both scores have the same denominator, so its noise cannot change the verdict.
            (Some(baseline), Some(_)) => {
                let floor = baseline.crawl.over(smoothed).sqrt().value;
                return (floor, crawl.excess(allowed, &baseline.crawl));
            }
            (Some(baseline), None) => baseline.own_ratio,
            (None, Some(reference)) => {
                Crawl::of(&disc(n, 12), None).over(&Crawl::of(&disc(n, 1), Some(reference.filter)))
            }
            (None, None) => {
                let disc = disc(n, 12);
                Crawl::of(&disc, None).over(&Crawl::of(&disc, Some(ReferenceFilter::Box)))
            }
        };
        let mut excess = crawl.excess(allowed * ratio.value, smoothed);
        excess.error = excess.error.hypot(allowed * ratio.error * smoothed.total().value);
        (ratio.sqrt().value, excess)
    }
}

/// The phases of a white disc on black, with each pixel the mean of `points` x `points`.
fn disc(n: usize, points: usize) -> Phases {
    let beyond_rim = |x: f64, y: f64| ((x - 24.3).powi(2) + (y - 23.6).powi(2)).sqrt() - 15.2;
    let frame = |[right, down]: [f64; 2]| {
        Plane::from_fn([48, 48], |x, y| {
            let (x, y) = (x as f64 + 0.5 + right, y as f64 + 0.5 + down);
            let points = if beyond_rim(x, y).abs() < 1.0 { points } else { 1 };
            let inside =
                Phases::offsets(points).filter(|[dx, dy]| beyond_rim(x + dx, y + dy) < 0.0);
            inside.count() as f32 / (points * points) as f32
        })
    };
    Phases::new(Phases::offsets(n).map(frame).collect()).expect("n is that of other phases")
}
