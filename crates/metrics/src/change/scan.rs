//! Tests the frame, squares of all sizes, and single rows and columns.

use rayon::prelude::*;

use super::evidence::{CELL, Judge, Reading, Sums, Weighing, threshold};
use super::pair::{LUMINANCE, quantile};
use crate::Rect;

/// A row or a column is tested in pieces of this length, and whole.
const STRIP: usize = 64;
/// A change that is so many standard errors beyond the threshold is found 19 times in 20.
const POWER: f32 = 1.645;
/// The sides of the squares whose sensitivity is reported.
const REPORTED_SIDES: [usize; 3] = [256, 64, 16];
/// Fireflies are counted in so many parts of the frame, or down to a quarter of that.
const MOST_PARTS: usize = 25;
const WEIGHINGS: [Weighing; 2] = [Weighing::Plain, Weighing::Robust];

/// The smallest change of brightness that the test finds 19 times in 20.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sensitivity {
    /// The side of the squares that it is for, in pixels. It holds in nine of ten that are lit.
    /// `None` is the whole frame.
    pub side: Option<usize>,
    /// As a share. It is `None` if not even twice the light would be found.
    pub change: Option<f64>,
}

/// A region that has changed.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub bounds: Rect,
    pub deviations: f32,
    pub change: [f64; 2],
    /// `None` if it was found by the known variance.
    pub reading: Option<Reading>,
}

pub(super) struct Scan {
    pub hits: Vec<Hit>,
    pub sensitivity: Vec<Sensitivity>,
    pub brightness: [f64; 2],
}

/// The sums of the cells that a frame is cut into.
struct Grid {
    cell: [usize; 2],
    counts: [usize; 2],
    sums: Vec<Sums>,
}

impl Grid {
    fn new(cell: [usize; 2], size: [usize; 2]) -> Self {
        let counts = [0, 1].map(|axis| size[axis].div_ceil(cell[axis]));
        Self { cell, counts, sums: vec![Sums::default(); counts[0] * counts[1]] }
    }

    /// Squares, pieces of rows and pieces of columns, in one pass over the pixels.
    fn all(judge: &Judge<'_>) -> [Self; 3] {
        let size @ [width, height] = judge.pair.size;
        let mut grids = [[CELL, CELL], [STRIP, 1], [1, STRIP]].map(|cell| Self::new(cell, size));
        let [squares, rows, columns] =
            grids.each_mut().map(|it| it.sums.par_chunks_mut(STRIP / it.cell[1] * it.counts[0]));
        squares.zip(rows).zip(columns).enumerate().for_each(
            |(band, ((squares, rows), columns))| {
                for y in 0..STRIP.min(height - band * STRIP) {
                    let squares = &mut squares[y / CELL * width.div_ceil(CELL)..];
                    let rows = &mut rows[y * width.div_ceil(STRIP)..];
                    for (cell, columns) in columns.chunks_mut(CELL).enumerate() {
                        let mut run = Sums::default();
                        for (x, column) in (cell * CELL..).zip(columns) {
                            let pixel = judge.pixel(x, band * STRIP + y);
                            (run, *column) = (run + pixel, *column + pixel);
                        }
                        let strip = cell * CELL / STRIP;
                        (squares[cell], rows[strip]) = (squares[cell] + run, rows[strip] + run);
                    }
                }
            },
        );
        grids
    }

    /// The grid whose cells are so many of these.
    fn merged(&self, factor: [usize; 2]) -> Self {
        let counts = [0, 1].map(|axis| self.counts[axis].div_ceil(factor[axis]));
        let merge = |index| {
            self.window([index % counts[0] * factor[0], index / counts[0] * factor[1]], factor)
        };
        let sums = (0..counts[0] * counts[1]).into_par_iter().map(merge).collect();
        Self { cell: [0, 1].map(|axis| self.cell[axis] * factor[axis]), counts, sums }
    }

    fn window(&self, [x, y]: [usize; 2], [wide, high]: [usize; 2]) -> Sums {
        let rows = self.sums.chunks(self.counts[0]).skip(y).take(high);
        rows.flat_map(|row| &row[x..row.len().min(x + wide)]).copied().sum()
    }

    /// How many windows of `span` x `span` cells there are along each axis.
    fn places(&self, span: usize) -> [usize; 2] {
        self.counts.map(|count| count.saturating_sub(span) + 1)
    }
}

/// `rate` is shared equally among the sizes, and within a size among its places.
pub(super) fn scan(judge: &mut Judge<'_>, rate: f64) -> Scan {
    let [squares, rows, columns] = Grid::all(judge);
    let mut pyramid = vec![squares];
    while let Some(coarsest) = pyramid.last().filter(|it| it.sums.len() > 1) {
        pyramid.push(coarsest.merged([2, 2]));
    }
    let whole = &pyramid[pyramid.len() - 1];
    judge.survey(&pyramid.iter().find(|it| it.sums.len() <= MOST_PARTS).unwrap_or(whole).sums);
    let judge = &*judge;
    let lines = [rows.merged([rows.counts[0], 1]), columns.merged([1, columns.counts[1]])];

    let mut sizes = vec![(&pyramid[0], 2)];
    let is_partial = |(grid, span): &(&Grid, usize)| grid.counts.iter().any(|count| count > span);
    sizes.extend(pyramid.iter().flat_map(|grid| [(grid, 3), (grid, 4)]).filter(is_partial));
    sizes.extend([&rows, &columns, &lines[0], &lines[1]].map(|grid| (grid, 1)));
    let share = rate / (sizes.len() + 1) as f64;
    let limits_of = |(grid, span): (&Grid, usize)| {
        // Half is for luminance and half for the three colours, each in both weighings.
        let each = share / (2 * grid.places(span).iter().product::<usize>()) as f64;
        [each / 6.0, each / 6.0, each / 6.0, each / 2.0].map(threshold)
    };
    let mut hits = Vec::new();
    for size in sizes.iter().copied().chain([(whole, 1)]) {
        hits.extend(find(judge, size, limits_of(size)));
    }

    let sensitivity_of = |size: (&Grid, usize), side| Sensitivity {
        side,
        change: least_visible(judge, size, limits_of(size)[LUMINANCE] + POWER),
    };
    let mut sensitivity = vec![sensitivity_of((whole, 1), None)];
    for side in REPORTED_SIDES {
        let size = sizes.iter().find(|(grid, span)| *span == 4 && grid.cell[0] * span == side);
        sensitivity.extend(size.map(|size| sensitivity_of(*size, Some(side))));
    }
    let weighing = if judge.noise.is_alike { Weighing::Robust } else { Weighing::Plain };
    let brightness = judge.change(&whole.sums[0], Reading { weighing, channel: LUMINANCE });
    Scan { hits, sensitivity, brightness }
}

fn find(judge: &Judge<'_>, (grid, span): (&Grid, usize), limits: [f32; 4]) -> Vec<Hit> {
    let ([across, down], [width, height]) = (grid.places(span), judge.pair.size);
    let in_row = |y: usize| {
        let stacks: Vec<Sums> =
            (0..grid.counts[0]).map(|x| grid.window([x, y], [1, span])).collect();
        (0..across).filter_map(move |x| {
            let sums: Sums = stacks[x..].iter().take(span).copied().sum();
            let (deviations, reading) = surest(judge, &sums, limits)?;
            let (x0, y0) = (x * grid.cell[0], y * grid.cell[1]);
            let (x1, y1) =
                (width.min(x0 + span * grid.cell[0]), height.min(y0 + span * grid.cell[1]));
            let (bounds, change) = (Rect { x0, y0, x1, y1 }, judge.change(&sums, reading));
            Some(Hit { bounds, deviations, change, reading: Some(reading) })
        })
    };
    (0..down).into_par_iter().flat_map_iter(in_row).collect()
}

/// Of the readings that are beyond their limits. Luminance wins unless a colour is far surer.
#[inline]
fn surest(judge: &Judge<'_>, sums: &Sums, limits: [f32; 4]) -> Option<(f32, Reading)> {
    let deviations = WEIGHINGS.map(|weighing| judge.deviations(sums, weighing));
    if deviations[0].max(deviations[1]).cmple(limits.into()).all() {
        return None;
    }
    let readings = WEIGHINGS
        .into_iter()
        .flat_map(|weighing| (0..4).map(move |channel| Reading { weighing, channel }));
    let found = readings.map(|it| (deviations[it.weighing as usize][it.channel], it));
    let rank = |(deviations, it): &(f32, Reading)| {
        deviations * if it.channel == LUMINANCE { 1.3 } else { 1.0 }
    };
    found
        .filter(|(deviations, it)| *deviations > limits[it.channel])
        .max_by(|a, b| rank(a).total_cmp(&rank(b)))
}

fn least_visible(judge: &Judge<'_>, (grid, span): (&Grid, usize), deviations: f32) -> Option<f64> {
    let [across, down] = grid.places(span);
    let places =
        (0..down).step_by(span).flat_map(|y| (0..across).step_by(span).map(move |x| [x, y]));
    let windows = places.map(|place| grid.window(place, [span; 2]));
    let least = |sums: Sums| {
        let each = WEIGHINGS.iter().filter_map(|it| judge.least_visible(&sums, *it, deviations));
        each.fold(f32::INFINITY, f32::min)
    };
    let changes = windows.filter(|it| span == 1 || judge.is_lit(it)).map(least).collect();
    quantile(changes, 0.9).filter(|change| change.is_finite()).map(f64::from)
}
