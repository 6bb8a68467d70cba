//! The sums over a region, and how surely they show a change.
//!
//! There are two ways to weigh a pixel's difference. [`Weighing::Plain`] divides it by the level of
//! its surroundings, so its mean is 0 for any two renders of one picture, but one firefly can drown
//! it. [`Weighing::Robust`] divides it by the pixel's own value. That tames fireflies, but is fair
//! only while both pictures have the same kind of noise.

use std::iter::Sum;
use std::ops::Add;

use glam::Vec4;
use rayon::prelude::*;

use super::noise::{Noise, grain, rougher, roughness};
use super::pair::{LUMINANCE, Pair, Rounding, quantile};
use crate::Rect;

/// The side of the cells that share a plain weight.
pub(super) const CELL: usize = 4;
/// Any picture may lack a sample of this size, relative to its surroundings.
const LEAST_JUMP: f32 = 0.25;
/// What a firefly that was clipped to white is taken to have been.
const CLIPPED_FIREFLY: f32 = 16.0;
/// Clipping is taken to have hidden so many times the grain that a white pixel still shows.
const CLIPPED_GRAIN: f32 = 4.0;
/// A region is noisier in one picture once its roughness says so by this many standard errors.
const ROUGHER: f32 = 3.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Weighing {
    Plain,
    Robust,
}

/// Sums of weighted values, for red, green, blue and luminance.
#[derive(Clone, Copy, Default)]
struct Moments {
    difference: Vec4,
    squares: Vec4,
    level: Vec4,
    /// How much of the difference the files' rounding can explain.
    slack: Vec4,
}

/// What is added up over a region's pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    count: f32,
    /// For each [`Weighing`].
    moments: [Moments; 2],
    /// The squared grain of each picture, how much rougher the second is, and the square of that.
    roughness: Vec4,
    /// For each picture, the squares and the cubes of the amounts by which its peaks stand out.
    peaks: Vec4,
    /// For each picture, the light that clipping and tone mapping may have taken from its noise.
    /// Then for each, the variance that the other's fireflies and known variance predict.
    hidden: Vec4,
}

impl Sums {
    /// The difference over the root of the area, which is largest for the region that has changed.
    pub fn contrast(&self, Reading { weighing, channel }: Reading) -> f32 {
        self.moments[weighing as usize].difference[channel].abs() / self.count.sqrt()
    }
}

impl Add for Sums {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let add = |a: Moments, b: Moments| Moments {
            difference: a.difference + b.difference,
            squares: a.squares + b.squares,
            level: a.level + b.level,
            slack: a.slack + b.slack,
        };
        Self {
            count: self.count + other.count,
            moments: [0, 1].map(|it| add(self.moments[it], other.moments[it])),
            roughness: self.roughness + other.roughness,
            peaks: self.peaks + other.peaks,
            hidden: self.hidden + other.hidden,
        }
    }
}

impl Sum for Sums {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

/// One weighing of one channel of a region.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reading {
    pub weighing: Weighing,
    pub channel: usize,
}

/// Why a picture may look darker in a region, though it is not.
struct Doubt {
    /// So much of the difference does not count.
    excused: Vec4,
    /// The variance is at least this.
    least: f32,
    /// The fireflies that it lacks would have brought more variance. These are two bounds on that,
    /// each a fixed part and a part for each unit of light that is lacking.
    unseen: [(f32, f32); 2],
}

/// Turns pixels into sums, and sums into evidence.
pub(super) struct Judge<'a> {
    pub pair: &'a Pair,
    pub noise: Noise,
    /// The tolerated difference, as a share of the mean of the two pictures.
    pub tolerated: f32,
    /// The plain weight of each cell, and the slack of its pixels.
    cells: Vec<[Vec4; 2]>,
    /// Under a wide filter, the robust weight of each pixel.
    spread_weights: Option<Vec<Vec4>>,
    /// The variance of the difference over the known variance of each picture, or 0.
    pub variance_factors: [f32; 2],
    /// The size of each picture's fireflies, anywhere in the frame.
    jumps: [f32; 2],
    /// The variance that each picture's fireflies bring to a pixel, in much of the frame.
    usual_peaks: [f32; 2],
}

impl<'a> Judge<'a> {
    pub fn new(pair: &'a Pair, noise: Noise, tolerance: f64) -> Self {
        Self {
            pair,
            noise,
            tolerated: (2.0 * tolerance / (2.0 - tolerance.min(1.0))) as f32,
            cells: plain_weights(pair),
            spread_weights: (noise.reach() > 0).then(|| spread_weights(pair, noise.reach())),
            variance_factors: [0, 1].map(|side| variance_factor(pair, side)),
            jumps: [LEAST_JUMP; 2],
            usual_peaks: [0.0; 2],
        }
    }

    /// Learns of the fireflies in the parts of the frame, which must be done before a region is judged.
    pub fn survey(&mut self, parts: &[Sums]) {
        let frame: Sums = parts.iter().copied().sum();
        self.jumps = [0, 1].map(|side| jump(&frame, side));
        // A mean would let one caustic cast doubt on the whole frame.
        self.usual_peaks = [0, 1].map(|side| {
            quantile(parts.iter().map(|it| it.peaks[side] / it.count).collect(), 0.7).unwrap_or(0.0)
        });
    }

    #[inline]
    pub fn plain_weight(&self, x: usize, y: usize) -> [Vec4; 2] {
        self.cells[y / CELL * self.pair.size[0].div_ceil(CELL) + x / CELL]
    }

    #[inline(always)]
    pub fn pixel(&self, x: usize, y: usize) -> Sums {
        let (pair, index) = (self.pair, y * self.pair.size[0] + x);
        let (a, b) = (pair.pixels[0][index], pair.pixels[1][index]);
        let ([plain, slack], size) = (self.plain_weight(x, y), a.abs() + b.abs());
        let robust =
            self.spread_weights.as_ref().map_or_else(|| robust_weight(pair, size), |it| it[index]);
        let moments = [plain, robust].map(|weight| {
            let difference = weight * (b - a);
            Moments {
                difference,
                squares: difference * difference,
                level: weight * size / 2.0,
                slack: weight * slack.min(size),
            }
        });
        let (rough, grain) = (roughness(pair, index), grain(pair, index));
        let traces = grain.map(|it| (plain.w * it).powi(2));
        let (mut peaks, mut hidden) = ([0.0; 4], [0.0; 4]);
        for (side, (own, other)) in [(a.w, b.w), (b.w, a.w)].into_iter().enumerate() {
            // A change of brightness lifts the neighbours too, and a texture the other picture.
            let mut peak =
                (own - other).min(2.0 * rough[side] * own.abs() / (1.0 + rough[side].abs()));
            let is_coded = matches!(pair.rounding, Rounding::Codes(_));
            let is_clipped = is_coded && pair.pixels[side][index].max_element() >= 1.0;
            if (peak > other || is_clipped) && self.is_part_of_a_shape(side, [x, y]) {
                peak = 0.0;
            }
            if is_coded {
                let firefly = if peak > 0.1 { CLIPPED_FIREFLY * peak } else { 0.0 };
                let lost = if is_clipped { firefly.max(CLIPPED_GRAIN * grain[side]) } else { 0.0 };
                hidden[side] =
                    plain.w * (lost + 2.0 * peak.max(0.0).powi(2) / (1.0 - other).max(0.25));
                peak += lost;
            }
            let peak = plain.w * peak.max(0.0) * self.peak_gain();
            (peaks[side], peaks[2 + side]) = (peak * peak, peak * peak * peak);
            if let Some(variance) = &pair.variance[1 - side] {
                let factor = self.variance_factors[1 - side];
                hidden[2 + side] = factor * plain.w * plain.w * variance.values()[index];
            }
            // A firefly of the better picture would be larger and rarer in this one.
            if other > 2.0 * own && grain[1 - side] > other / 2.0 {
                hidden[2 + side] += self.noise.excess[side] * traces[1 - side];
            }
        }
        Sums {
            count: 1.0,
            moments,
            roughness: Vec4::new(traces[0], traces[1], rougher(rough), rougher(rough).powi(2)),
            peaks: peaks.into(),
            hidden: hidden.into(),
        }
    }

    /// Whether a bright pixel goes on further than a firefly does, as a lamp that has moved would.
    fn is_part_of_a_shape(&self, side: usize, [x, y]: [usize; 2]) -> bool {
        let ([width, height], pixels) = (self.pair.size, &self.pair.pixels[side]);
        let least = 0.7 * pixels[y * width + x].w;
        [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().any(|[right, down]| {
            (1..=2 * self.noise.reach() as isize + 2).all(|steps| {
                let (x, y) =
                    (x.wrapping_add_signed(steps * right), y.wrapping_add_signed(steps * down));
                x < width && y < height && pixels[y * width + x].w > least
            })
        })
    }

    /// A wide filter flattens a peak against its neighbours.
    #[inline]
    fn peak_gain(&self) -> f32 {
        self.noise.correlation
    }

    pub fn sums(&self, rect: Rect) -> Sums {
        let row = |y| (rect.x0..rect.x1).map(|x| self.pixel(x, y)).sum::<Sums>();
        (rect.y0..rect.y1).map(row).sum()
    }

    /// Whether the noise of one picture could make it look darker there. Most pixels of a noisy
    /// picture are too dark, and a few fireflies make up for them.
    #[inline]
    fn may_lack_light(&self, sums: &Sums, side: usize) -> bool {
        let rougher = if side == 1 { sums.roughness.z } else { -sums.roughness.z };
        !self.noise.is_alike || rougher > ROUGHER * sums.roughness.w.max(0.01 * sums.count).sqrt()
    }

    /// What stands against one picture being the darker. There is no fair test if this is `None`.
    #[inline]
    fn doubt(&self, sums: &Sums, weighing: Weighing, darker: usize) -> Option<Doubt> {
        let Moments { level, slack, .. } = sums.moments[weighing as usize];
        let excused = slack + self.tolerated * self.response(sums, weighing).min(level);
        match (self.may_lack_light(sums, darker), weighing) {
            (false, _) => Some(Doubt { excused, least: 0.0, unseen: [(0.0, 0.0); 2] }),
            (true, Weighing::Robust) => None,
            (true, Weighing::Plain) => {
                // Fireflies that this picture lacks would have left the other one rough.
                let traces =
                    self.noise.excess[darker] * sums.roughness[1 - darker] * self.peak_gain();
                // Unless the other comes from a better method, which has none.
                let usual = sums.count * self.usual_peaks[darker];
                let (here, anywhere) = (jump(sums, darker), self.jumps[darker]);
                Some(Doubt {
                    excused: excused + sums.hidden[darker],
                    least: sums.hidden[2 + darker],
                    unseen: [(0.0, here.max(anywhere) / 2.0), (traces + usual, here / 2.0)],
                })
            }
        }
    }

    /// The squares of the differences about their mean.
    #[inline]
    fn scatter(&self, sums: &Sums, weighing: Weighing) -> Vec4 {
        let Moments { difference, squares, .. } = sums.moments[weighing as usize];
        (squares - difference * difference / sums.count).max(Vec4::ZERO)
    }

    /// The difference that a gain gives, for each unit of it. A weight that falls as its own pixel
    /// rises takes some of it back.
    #[inline]
    fn response(&self, sums: &Sums, weighing: Weighing) -> Vec4 {
        let is_own = weighing == Weighing::Robust && self.spread_weights.is_none();
        let level = sums.moments[weighing as usize].level;
        if is_own { level - self.scatter(sums, weighing) / 2.0 } else { level }
    }

    /// By how many standard errors each channel has changed, beyond what is excused.
    #[inline]
    pub fn deviations(&self, sums: &Sums, weighing: Weighing) -> Vec4 {
        let Moments { difference, squares, .. } = sums.moments[weighing as usize];
        let if_darker = |darker: usize, lack: Vec4| {
            self.doubt(sums, weighing, darker).map_or(
                Vec4::ZERO,
                |Doubt { excused, least, unseen }| {
                    let lack = (lack - excused).max(Vec4::ZERO);
                    let [first, second] = unseen.map(|(fixed, per_unit)| fixed + per_unit * lack);
                    let variance = (squares + first.min(second)).max(Vec4::splat(least.max(1e-30)));
                    lack * lack / (self.noise.correlation * variance)
                },
            )
        };
        if_darker(0, difference).max(if_darker(1, -difference)).map(f32::sqrt)
    }

    /// The change of one channel as a share of the reference, and its standard error.
    pub fn change(&self, sums: &Sums, Reading { weighing, channel }: Reading) -> [f64; 2] {
        let half = f64::from(sums.moments[weighing as usize].difference[channel]) / 2.0;
        let level = f64::from(self.response(sums, weighing)[channel]).max(half.abs());
        let before = (level - half).max(1e-6 * level).max(1e-30);
        let error =
            f64::from(self.noise.correlation * self.scatter(sums, weighing)[channel]).sqrt();
        [2.0 * half / before, error * level / (before * before)]
    }

    /// The smallest change of luminance that would come to so many standard errors, if any would.
    pub fn least_visible(&self, sums: &Sums, weighing: Weighing, deviations: f32) -> Option<f32> {
        let k = deviations * deviations * self.noise.correlation;
        let scatter = self.scatter(sums, weighing)[LUMINANCE];
        let needed = |darker| {
            let Doubt { excused, least, unseen } = self.doubt(sums, weighing, darker)?;
            // A change adds its own square to the variance, so this is a quadratic.
            let a = Some(1.0 - k / sums.count).filter(|a| *a > 0.0)?;
            let [first, second] = unseen.map(|(fixed, per_unit)| {
                let b = k * (per_unit + 2.0 * excused.w / sums.count);
                let c = k * ((scatter + fixed).max(least) + excused.w * excused.w / sums.count);
                (b + (b * b + 4.0 * a * c).sqrt()) / (2.0 * a)
            });
            Some(excused.w + first.min(second))
        };
        let share = needed(0)?.max(needed(1)?) / self.response(sums, weighing)[LUMINANCE];
        (share < 2.0 / 3.0).then(|| 2.0 * share / (2.0 - share))
    }

    /// Whether a region has any light to change.
    pub fn is_lit(&self, sums: &Sums) -> bool {
        sums.moments[Weighing::Plain as usize].level.w > 0.25 * sums.count
    }
}

/// The size of the samples that carry most of one picture's variance.
#[inline]
fn jump(sums: &Sums, side: usize) -> f32 {
    (sums.peaks[2 + side] / sums.peaks[side].max(f32::MIN_POSITIVE)).max(LEAST_JUMP)
}

#[inline]
fn robust_weight(pair: &Pair, size: Vec4) -> Vec4 {
    // A channel that a colour lacks must not count as much as the others.
    (size + 0.05 * size.w + pair.dark).recip()
}

/// The least robust weight near each pixel. A firefly then keeps the shape that the filter gave it,
/// where its own weights would make a plateau of it.
fn spread_weights(pair: &Pair, reach: usize) -> Vec<Vec4> {
    let [width, height] = pair.size;
    let mut weights = vec![Vec4::ZERO; pair.area()];
    weights.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
        let rows = y.saturating_sub(reach)..(y + reach + 1).min(height);
        let size = |index: usize| pair.pixels[0][index].abs() + pair.pixels[1][index].abs();
        let column = |x| rows.clone().map(|y| size(y * width + x)).fold(Vec4::ZERO, Vec4::max);
        let columns: Vec<Vec4> = (0..width).map(column).collect();
        for (x, weight) in row.iter_mut().enumerate() {
            let near = &columns[x.saturating_sub(reach)..(x + reach + 1).min(width)];
            *weight = robust_weight(pair, near.iter().copied().fold(Vec4::ZERO, Vec4::max));
        }
    });
    weights
}

/// A cell's weight comes from the eight around it, so that its own noise cannot favour a sign.
fn plain_weights(pair: &Pair) -> Vec<[Vec4; 2]> {
    let means = pair.map_tiles(CELL, |cell| {
        let size = |index: usize| pair.pixels[0][index].abs() + pair.pixels[1][index].abs();
        pair.indices(cell).map(size).sum::<Vec4>() / (2 * cell.area()) as f32
    });
    let [columns, rows] = pair.size.map(|side| side.div_ceil(CELL));
    let weigh = |index: usize| {
        let near = |place: usize, count: usize| place.saturating_sub(1)..(place + 2).min(count);
        let row = |y| near(index % columns, columns).map(move |x| y * columns + x);
        let others = near(index / columns, rows).flat_map(row).filter(|other| *other != index);
        let (sum, count) =
            others.fold((Vec4::ZERO, 0.0), |it, other| (it.0 + means[other], it.1 + 1.0));
        let level = sum / f32::max(count, 1.0);
        [(level + 0.05 * level.w + pair.dark).recip(), pair.rounding.slack(means[index])]
    };
    (0..means.len()).into_par_iter().map(weigh).collect()
}

/// Pictures of one scene have their noise in the same places, so one's variance predicts the other's.
fn variance_factor(pair: &Pair, side: usize) -> f32 {
    let Some(variance) = &pair.variance[side] else { return 0.0 };
    let factors = pair.map_tiles(2 * CELL, |tile| {
        let differences = pair.indices(tile).map(|it| pair.levels(it)).map(|[a, b]| b - a);
        let mean = differences.clone().sum::<f32>() / tile.area() as f32;
        let known: f32 = pair.indices(tile).map(|it| variance.values()[it]).sum();
        (known > 0.0).then(|| differences.map(|it| (it - mean).powi(2)).sum::<f32>() / known)
    });
    quantile(factors.into_iter().flatten().collect(), 0.6).unwrap_or(0.0)
}

/// The number of standard errors that a normal value exceeds, either way, with this probability.
pub(super) fn threshold(probability: f64) -> f32 {
    let (mut low, mut high) = (0.0, 40.0);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        let is_rarer = libm::erfc(middle / std::f64::consts::SQRT_2) < probability;
        *if is_rarer { &mut high } else { &mut low } = middle;
    }
    high as f32
}
