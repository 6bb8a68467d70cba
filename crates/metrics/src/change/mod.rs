//! Tells a change from Monte Carlo noise, given two pictures.
//!
//! Under "no change" the pixels' differences d have a mean of 0, so a region's sum of d, over the
//! root of its sum of d², is close to normal whatever each pixel's variance is. That is tested for
//! regions of all sizes, with the false-alarm rate shared out among them. `docs/compare.md` says how
//! wide filters, fireflies and unequal sample counts are allowed for.

mod estimate;
mod evidence;
mod layout;
mod noise;
mod pair;
mod patches;
mod regions;
mod scan;
mod slip;
mod spots;
mod transform;

pub use estimate::Estimate;
pub use regions::ChangedRegion;
pub use scan::Sensitivity;
pub use transform::Transform;

use crate::{Error, Rect};
use evidence::{Judge, threshold};
use noise::Noise;
use pair::Pair;
use slip::Slip;

/// The shares of the false-alarm rate.
const FOR_REGIONS: f64 = 0.8;
const FOR_SPOTS: f64 = 0.1;
const FOR_SLIP: f64 = 0.05;
const FOR_LAYOUT: f64 = 0.05;
/// No smaller region has the pixels to be told from noise.
const LEAST_SIDE: usize = 8;

/// Tests whether two noisy pictures have the same expectation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChangeTest {
    /// How often, at most, it is to call two renders of one picture different.
    pub false_alarm_rate: f64,
    /// A change of brightness up to this share does not count.
    pub tolerance: f64,
}

/// How a picture differs from a reference, beyond noise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// Where it is brighter or darker, the surest first.
    pub regions: Vec<ChangedRegion>,
    /// What was done to the reference to give it, if that accounts for the whole change.
    pub transforms: Vec<Transform>,
    /// Whether its edges lie elsewhere, which need not make any region brighter.
    pub has_moved: bool,
    /// The pixels that are NaN or infinite in only one of the two, or all if none is finite.
    pub non_finite: usize,
    /// The pixels that are not equal, noise included.
    pub unequal: usize,
    /// The box around those.
    pub unequal_bounds: Option<Rect>,
    /// The change of the whole frame's brightness as a share, and its standard error.
    pub brightness: [f64; 2],
    /// Its noise over that of the reference, if the two surely differ.
    pub noise_ratio: Option<f64>,
    /// How large a change the test would have found, for the frame and for smaller regions.
    pub sensitivity: Vec<Sensitivity>,
}

impl Default for ChangeTest {
    fn default() -> Self {
        Self { false_alarm_rate: 1e-3, tolerance: 0.0 }
    }
}

impl ChangeTest {
    /// Holds a picture against a reference of the same size.
    pub fn run(&self, reference: &Estimate, test: &Estimate) -> Result<Change, Error> {
        let pair = Pair::new(reference, test)?;
        if pair.area() < LEAST_SIDE * LEAST_SIDE && pair.unequal().0 > 0 {
            return Err(Error::TooFewToTest(pair.size));
        }
        let (mut change, best) = rayon::join(|| self.measure(&pair), || layout::best(&pair));
        change.has_moved = change.has_moved
            || change.regions.is_empty()
                && layout::is_sure(&pair, best, FOR_LAYOUT * self.false_alarm_rate);
        if change.has_moved || !change.regions.is_empty() {
            change.transforms = transform::recognise(&pair, best, &change, self);
        }
        Ok(change)
    }

    fn measure(&self, pair: &Pair) -> Change {
        let mut judge = Judge::new(pair, Noise::of(pair), self.tolerance);
        let mut scan = scan::scan(&mut judge, FOR_REGIONS * self.false_alarm_rate);
        scan.hits.extend(spots::find(&judge, FOR_SPOTS * self.false_alarm_rate));
        if scan.hits.is_empty() {
            scan.hits = patches::find(&judge);
        }
        let shift_rate = FOR_SLIP * self.false_alarm_rate;
        let (regions, (unequal, unequal_bounds)) =
            rayon::join(|| regions::select(&judge, scan.hits), || pair.unequal());
        Change {
            regions,
            transforms: Vec::new(),
            has_moved: Slip::of(pair, judge.noise.correlation).exceeds(threshold(shift_rate / 2.0)),
            non_finite: pair.non_finite,
            unequal,
            unequal_bounds,
            brightness: scan.brightness,
            noise_ratio: judge.noise.ratio,
            sensitivity: scan.sensitivity,
        }
    }
}

impl Change {
    /// Whether nothing but noise was found.
    pub fn is_same(&self) -> bool {
        self.regions.is_empty() && !self.has_moved && self.non_finite == 0
    }
}
