//! Holds the means of a picture's cells to those of its answer, allowing for its own noise, its
//! quantisation and any pixel filter.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2};

use crate::answer::Regions;
use crate::picture::{Grid, Picture, pixels};
use crate::transfer::Decoded;

/// The normal deviate whose two tails are 5e-8. The suite compares under 20,000 means, so noise
/// fails a sound renderer in less than one run in a thousand.
const SIGMAS: f64 = 5.45;
/// No filter makes pixels this far apart share a sample.
const APART: i32 = 4;
/// The sides of the cells. The last is the whole frame.
const CELL_SIDES: [i32; 3] = [8, 16, 64];
/// Less light than this is black.
pub(crate) const BLACK: f64 = 0.002;

/// The cell that is furthest from its answer.
#[derive(Clone, Copy)]
pub(crate) struct Deviation {
    pub pixel: IVec2,
    pub channel: usize,
    pub found: f64,
    pub due: f64,
    /// Its gap over what is allowed.
    pub excess: f64,
}

pub(crate) struct Comparison {
    pub deviation: Option<Deviation>,
    /// The smallest relative error of the whole picture that its noise cannot hide.
    pub resolution: f64,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    pixels: f64,
    places: IVec2,
    found: f64,
    due: f64,
    slack: f64,
    /// By how much each of two wide filters changes the answer.
    blurs: [f64; 2],
    clipped: f64,
    /// The sum of its [`squares`] at [`APART`], and their number.
    squares: f64,
    triples: f64,
}

impl Cell {
    fn add(&mut self, other: &Self) {
        self.pixels += other.pixels;
        self.places += other.places;
        self.found += other.found;
        self.due += other.due;
        self.slack += other.slack;
        self.blurs = [0, 1].map(|index| self.blurs[index] + other.blurs[index]);
        self.clipped += other.clipped;
        self.squares += other.squares;
        self.triples += other.triples;
    }

    fn variance(&self) -> f64 {
        self.squares / self.triples
    }

    /// The size of the terms that make up a pixel.
    fn grain(&self) -> f64 {
        if self.found > 0.0 && self.triples > 0.0 {
            self.variance() * self.pixels / self.found
        } else {
            0.0
        }
    }

    /// How far noise can move its sum, if so many pixels have the noise of one independent one.
    fn noise(&self, footprint: f64, least_grain: f64) -> f64 {
        // A sum of rare, large terms shows too little variance while it is short of them.
        let missing = (self.due - self.found).max(0.0) * self.grain().max(least_grain);
        let freedom = 0.35 * self.triples / footprint;
        student(freedom) * (footprint * (self.variance() * self.pixels + missing)).sqrt()
    }
}

/// The quantile of Student's t that matches [`SIGMAS`] (Wallace 1959).
fn student(freedom: f64) -> f64 {
    let z = SIGMAS * (8.0 * freedom + 3.0) / (8.0 * freedom + 1.0);
    (freedom * (z * z / freedom).exp_m1()).sqrt()
}

/// `tolerance` is the share by which a mean may be off whatever the noise.
pub(crate) fn compare(
    got: &Decoded,
    due: &Picture,
    regions: &Regions,
    tolerance: f64,
) -> Comparison {
    let blurs = [1, 2].map(|radius| due.blurred(radius));
    let (mut worst, mut resolution) = (None::<Deviation>, f64::INFINITY);
    // Fireflies hide a picture that is too bright in their own variance. A cap can only darken it.
    for (channel, is_capped) in (0..3).flat_map(|channel| [(channel, false), (channel, true)]) {
        let found = Grid::from_fn(|pixel| {
            let (found, due) = (got.light[pixel][channel], due[pixel][channel]);
            let found = if got.slack[pixel][channel].is_finite() { found } else { found.max(due) };
            if is_capped { found.min(3.0 * due + 0.02) } else { found }
        });
        let error = Grid::from_fn(|pixel| found[pixel] - due[pixel][channel]);
        let mut cells = BTreeMap::<_, Cell>::new();
        let mut whole = Cell::default();
        for (pixel, region) in pixels().filter_map(|pixel| Some((pixel, regions[pixel]?))) {
            let (own, slack) = (due[pixel][channel], got.slack[pixel][channel]);
            let squares = squares(&error, regions, pixel, APART);
            let cell = Cell {
                pixels: 1.0,
                places: pixel,
                found: found[pixel],
                due: own,
                slack: if slack.is_finite() { slack } else { 0.0 },
                blurs: [0, 1].map(|index| blurs[index][pixel][channel] - own),
                clipped: f64::from(slack.is_infinite()),
                squares: squares.clone().sum(),
                triples: squares.count() as f64,
            };
            whole.add(&cell);
            for side in CELL_SIDES {
                cells.entry((side, (pixel / side).to_array(), region)).or_default().add(&cell);
            }
        }
        let footprint = footprint(&error, regions);
        for cell in cells.values().chain([&whole]).filter(|cell| cell.triples >= 16.0) {
            let noise = cell.noise(footprint, whole.grain());
            let filter = cell.blurs[0].abs().max(cell.blurs[1].abs());
            let allowed = noise + filter + cell.slack + tolerance * cell.due + BLACK * cell.pixels;
            let gap = cell.found - cell.due;
            let can_be_dark = !is_capped && cell.clipped <= 0.02 * cell.pixels;
            let excess = if can_be_dark { gap.abs() } else { gap } / allowed;
            if excess > worst.map_or(1.0, |it| it.excess) && (!is_capped || worst.is_none()) {
                let (found, due) = (cell.found / cell.pixels, cell.due / cell.pixels);
                let pixel = cell.places / cell.pixels as i32;
                worst = Some(Deviation { pixel, channel, found, due, excess });
            }
        }
        if !is_capped && whole.due > BLACK * whole.pixels {
            resolution = resolution.min(whole.noise(footprint, 0.0) / whole.due);
        }
    }
    let is_black = due.mean().cmple(DVec3::splat(BLACK)).all();
    Comparison { deviation: worst, resolution: if is_black { 0.0 } else { resolution } }
}

/// The squared second differences with the pixels that are this far along its row and its column,
/// if they are of its region. Each estimates the variance, and no slope of the error adds to it.
fn squares(
    error: &Grid<f64>,
    regions: &Regions,
    pixel: IVec2,
    lag: i32,
) -> impl Iterator<Item = f64> + Clone {
    let sides = IVec2::AXES.map(|axis| [pixel - axis * lag, pixel + axis * lag]);
    let are_alike =
        move |sides: &[IVec2; 2]| sides.iter().all(|it| regions.get(*it) == Some(&regions[pixel]));
    let square = move |[a, b]: [IVec2; 2]| (error[a] - 2.0 * error[pixel] + error[b]).powi(2) / 6.0;
    sides.into_iter().filter(are_alike).map(square)
}

/// How many pixels share their noise through the filter, by its variogram.
fn footprint(error: &Grid<f64>, regions: &Regions) -> f64 {
    /// The variogram has noise of its own.
    const MARGIN: f64 = 1.2;
    let variance = |lag| {
        let inside = pixels().filter(|pixel| regions[*pixel].is_some());
        let squares = inside.flat_map(|pixel| squares(error, regions, pixel, lag));
        let (sum, count) = squares.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        sum / count
    };
    let independent = variance(APART);
    // At the lag k it is 1 - (4 r(k) - r(2k)) / 3 of the variance, where r is the correlation.
    let [one, two, three] =
        [1, 2, 3].map(|lag| 0.75 * (1.0 - variance(lag) / independent).max(0.0));
    MARGIN * (1.0 + 2.0 * (one + two / 4.0 + two + three)).min(APART.into()).powi(2)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::picture::around;

    /// Whether a picture passes whose pixels find a lamp by chance, `hits` times on average.
    fn passes(seed: u64, hits: f64, filter_radius: i32, factor: f64) -> bool {
        let (due, mut random) = (0.2, Pcg32::seed_from_u64(seed));
        let found = |_| (0..64).filter(|_| random.random_bool(hits / 64.0)).count() as f64;
        let counts = Grid::from_fn(found);
        let light = Grid::from_fn(|it| DVec3::splat(counts[it] * due * factor / hits));
        let got =
            Decoded { light: light.blurred(filter_radius), slack: Grid::from_fn(|_| DVec3::ZERO) };
        let regions = Grid::from_fn(|it| around(it).all(|it| light.get(it).is_some()).then_some(0));
        compare(&got, &Grid::from_fn(|_| DVec3::splat(due)), &regions, 0.0).deviation.is_none()
    }

    #[test]
    fn noise_alone_fails_no_picture_however_sparse_or_blurred() {
        for (seed, (hits, radius)) in
            (0..60).zip([(0.1, 0), (1.0, 1), (20.0, 0), (0.3, 1)].iter().cycle())
        {
            assert!(passes(seed, *hits, *radius, 1.0), "{seed}");
        }
    }

    #[test]
    fn a_smooth_error_is_not_taken_for_noise() {
        let wave = |it: IVec2| DVec3::splat(0.3 + 0.04 * (f64::from(it.y - 24) / 10.0).sin());
        let got = Decoded { light: Grid::from_fn(wave), slack: Grid::from_fn(|_| DVec3::ZERO) };
        let due = Grid::from_fn(|_| DVec3::splat(0.3));
        assert!(compare(&got, &due, &Grid::from_fn(|_| Some(0)), 0.01).deviation.is_some());
    }

    #[test]
    fn an_error_far_below_the_noise_of_a_pixel_is_found() {
        assert!(!passes(1, 16.0, 0, 1.06) && !passes(2, 16.0, 1, 0.92));
    }
}
