//! Makes a few regions of the many overlapping windows that a change sets off.

use rayon::prelude::*;

use super::evidence::{Judge, Reading, Sums};
use super::pair::LUMINANCE;
use super::scan::Hit;
use crate::Rect;

const MOST_REGIONS: usize = 8;
/// A region with this share of the pixels is the frame.
const WHOLE: f64 = 0.8;

/// A region that is brighter or darker than in the reference.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChangedRegion {
    /// Its pixels.
    pub bounds: Rect,
    /// Red, green or blue as 0, 1 or 2, if that shows the change far better than luminance does.
    pub channel: Option<usize>,
    /// As a share of the reference: -0.3 is 30% darker.
    pub change: f64,
    /// The standard error of that.
    pub error: f64,
    /// By how many standard errors it is beyond noise.
    pub deviations: f64,
}

pub(super) fn select(judge: &Judge<'_>, hits: Vec<Hit>) -> Vec<ChangedRegion> {
    let mut hits: Vec<_> = hits.into_iter().map(|hit| (hit, f64::from(hit.deviations))).collect();
    let mut regions = Vec::new();
    while let Some(&(surest, _)) = hits.iter().max_by(|a, b| a.1.total_cmp(&b.1))
        && regions.len() < MOST_REGIONS
    {
        // A part of a region that is known already would else grow to all of it.
        let is_new =
            |hit: &Hit| regions.iter().all(|it: &ChangedRegion| it.bounds.overlap(hit.bounds) == 0);
        let fit = surest.reading.filter(|_| is_new(&surest)).map(|it| fitted(judge, surest, it));
        let Hit { bounds, deviations, change: [change, error], reading } =
            fit.filter(is_new).unwrap_or(surest);
        let channel = reading.map(|it| it.channel).filter(|it| *it != LUMINANCE);
        regions.push(ChangedRegion {
            bounds,
            channel,
            change,
            error,
            deviations: deviations.into(),
        });
        // A small part of a large region is news if it has changed quite differently.
        let is_large = 4 * bounds.area() > judge.pair.area();
        let stands_out = |hit: &Hit| {
            let (own, own_error) = (hit.change[0], hit.change[1].hypot(error));
            let is_small = 8 * hit.bounds.area() < bounds.area() && hit.bounds != surest.bounds;
            let is_alike =
                hit.reading.map(|it| it.channel).filter(|it| *it != LUMINANCE) == channel;
            is_large
                && is_small
                && is_alike
                && (own - change).abs() > (6.0 * own_error).max(0.5 * change.abs())
        };
        let is_apart =
            |hit: &Hit| hit.bounds.overlap(bounds) + hit.bounds.overlap(surest.bounds) == 0;
        hits.retain(|(hit, _)| is_apart(hit) || stands_out(hit));
        // It ranks by how far it stands out, or the window that dilutes it most would win.
        for (hit, rank) in hits.iter_mut().filter(|(hit, _)| !is_apart(hit)) {
            *rank = (hit.change[0] - change).abs().min(1.0) * (hit.bounds.area() as f64).sqrt();
        }
    }
    regions
}

/// Moves a window's sides to where the evidence is strongest.
fn fitted(judge: &Judge<'_>, hit: Hit, reading: Reading) -> Hit {
    let frame = judge.pair.frame();
    let is_whole = |bounds: Rect| bounds.area() as f64 >= WHOLE * frame.area() as f64;
    let strength = |sums: &Sums| judge.deviations(sums, reading.weighing)[reading.channel];
    // The evidence alone hardly falls when a row that has not changed is added.
    let fit = |sums: &Sums| strength(sums) * sums.contrast(reading);
    let (mut bounds, mut sums) = (hit.bounds, Sums::default());
    for (round, axis) in [1, 0, 1, 0].into_iter().enumerate() {
        let sides = |it: Rect| if axis == 0 { (it.x0, it.x1) } else { (it.y0, it.y1) };
        let spanning = |from, to| match axis {
            0 => Rect { x0: from, x1: to, ..bounds },
            _ => Rect { y0: from, y1: to, ..bounds },
        };
        let (from, to) = sides(bounds);
        let (first, last) = sides(judge.pair.around(bounds, (to - from).max(8)));
        let lines: Vec<Sums> =
            (first..last).into_par_iter().map(|it| judge.sums(spanning(it, it + 1))).collect();
        // The frame keeps its sides, and needs only the sums of its rows.
        if hit.bounds == frame {
            sums = lines.into_iter().sum();
            break;
        }
        let start = to - best_run(lines[..to - first].iter().rev(), fit);
        let end = start + best_run(lines[start - first..].iter(), fit);
        bounds = spanning(start, end);
        sums = lines[start - first..end - first].iter().copied().sum();
        if round > 0 && (start, end) == (from, to) {
            break;
        }
    }
    let bounds = if is_whole(bounds) { frame } else { bounds };
    Hit { bounds, deviations: strength(&sums), change: judge.change(&sums, reading), ..hit }
}

/// How many of the first lines are the strongest together.
fn best_run<'a>(lines: impl Iterator<Item = &'a Sums>, strength: impl Fn(&Sums) -> f32) -> usize {
    let (mut sums, mut best) = (Sums::default(), (f32::NEG_INFINITY, 1));
    for (line, count) in lines.zip(1..) {
        sums = sums + *line;
        if strength(&sums) > best.0 {
            best = (strength(&sums), count);
        }
    }
    best.1
}
