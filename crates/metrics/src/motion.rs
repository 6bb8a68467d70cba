//! The shape of a motion curve.

const MOST_PEAKS: usize = 5;
/// A peak stands out from its surroundings by this share of the curve's highest value.
const LEAST_PROMINENCE: f64 = 0.1;
/// A pop is so many times the usual step around it, and large enough to see.
const POP_FACTOR: f64 = 3.0;
const SMALLEST_POP: f64 = 0.5;
/// A trend changes the curve by this share of its mean from end to end.
const LEAST_TREND: f64 = 0.2;

/// What a motion curve says. Step `k` of the curve is the difference of frames `k` and `k + 1`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The mean step.
    pub mean: f64,
    /// Where the largest step is, from 0 at the first frame to 1 at the last.
    pub climax: f64,
    /// The highest peaks, highest first.
    pub peaks: Vec<Peak>,
    /// The steps in which nothing changes.
    pub frozen: Vec<usize>,
    /// The slope of the least-squares line, for one step.
    pub slope: f64,
    /// Whether that line rises or falls.
    pub trend: Trend,
}

/// A step that is larger than those around it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Peak {
    /// Its index in the curve.
    pub step: usize,
    /// Its mean absolute difference.
    pub value: f64,
    /// Whether it comes out of nowhere, as a cut or a one-frame flash does.
    pub pop: bool,
}

/// The direction of a motion curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trend {
    /// The motion grows.
    Rising,
    /// It stays about the same.
    Steady,
    /// It dies down.
    Falling,
}

impl Trend {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rising => "rising",
            Self::Steady => "steady",
            Self::Falling => "falling",
        }
    }
}

impl Motion {
    /// Describes a curve, unless it is empty.
    pub fn of(curve: &[f64]) -> Option<Self> {
        let highest = curve.iter().copied().reduce(f64::max)?;
        let count = curve.len() as f64;
        let mean = curve.iter().sum::<f64>() / count;
        let from_middle = |step: usize| step as f64 - (count - 1.0) / 2.0;
        let moment: f64 = (0..).zip(curve).map(|(step, y)| from_middle(step) * (y - mean)).sum();
        let slope = if count > 1.0 { 12.0 * moment / (count * (count * count - 1.0)) } else { 0.0 };
        let trend = match slope * (count - 1.0) {
            change if change > LEAST_TREND * mean => Trend::Rising,
            change if change < -LEAST_TREND * mean => Trend::Falling,
            _ => Trend::Steady,
        };
        Some(Self {
            mean,
            climax: (curve.iter().position(|&value| value == highest)? as f64 + 0.5) / count,
            peaks: peaks(curve, LEAST_PROMINENCE * highest),
            frozen: (0..curve.len()).filter(|&step| curve[step] == 0.0).collect(),
            slope,
            trend,
        })
    }
}

fn peaks(curve: &[f64], least_prominence: f64) -> Vec<Peak> {
    let mut steps: Vec<usize> = (0..curve.len()).collect();
    steps.sort_by(|&a, &b| curve[b].total_cmp(&curve[a]));
    let peaks = steps.into_iter().filter(|&step| prominence(curve, step) > least_prominence);
    let describe = |step| Peak { step, value: curve[step], pop: is_pop(curve, step) };
    peaks.take(MOST_PEAKS).map(describe).collect()
}

/// How far the curve must fall from a step before it climbs higher or ends. A plateau is counted at
/// its first step.
fn prominence(curve: &[f64], step: usize) -> f64 {
    let value = curve[step];
    if step > 0 && curve[step - 1] == value {
        return 0.0;
    }
    let valley = |side: &mut dyn Iterator<Item = &f64>| {
        side.take_while(|&&other| other <= value).fold(value, |low, &other| low.min(other))
    };
    let before = (step > 0).then(|| valley(&mut curve[..step].iter().rev()));
    let after = (step + 1 < curve.len()).then(|| valley(&mut curve[step + 1..].iter()));
    value - before.into_iter().chain(after).reduce(f64::max).unwrap_or(value)
}

/// The median leaves out the second step of a one-frame flash.
fn is_pop(curve: &[f64], step: usize) -> bool {
    let near = step.saturating_sub(2)..(step + 3).min(curve.len());
    let mut others: Vec<f64> = near.filter(|&other| other != step).map(|k| curve[k]).collect();
    others.sort_by(f64::total_cmp);
    let usual = others[others.len() / 2];
    curve[step] >= SMALLEST_POP && curve[step] > POP_FACTOR * usual
}
