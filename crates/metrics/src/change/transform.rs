//! Recognises the mistakes that change a whole picture in one way.
//!
//! Cheap measures propose a transform. It is named only if undoing it leaves nothing but noise.

use glam::Vec4;
use rayon::prelude::*;

use super::pair::{Pair, Rounding, quantile, with_luminance};
use super::{Change, ChangeTest, layout};
use crate::{Rect, srgb};

/// What a fitted exposure or curve may be off by.
const FIT_TOLERANCE: f64 = 0.02;
/// A false alarm in what is left only leaves a transform unnamed, so that test can be keen.
const KEEN_RATE: f64 = 0.1;

/// What was done to a whole picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transform {
    /// It is upside down.
    FlipVertical,
    /// Left and right are swapped.
    FlipHorizontal,
    /// Both.
    Rotate180,
    /// It is so many pixels further right and down.
    Shift([f64; 2]),
    /// Red and blue are swapped.
    SwapRedBlue,
    /// Its light is multiplied by this.
    Exposure(f64),
    /// It has the sRGB curve once too often.
    ExtraSrgb,
    /// It has the sRGB curve once too seldom.
    MissingSrgb,
    /// Its values are raised to a power, and then multiplied by a factor.
    Power([f64; 2]),
}

/// `best` is the flip or the shift that fits best.
pub(super) fn recognise(
    pair: &Pair,
    best: Transform,
    change: &Change,
    test: &ChangeTest,
) -> Vec<Transform> {
    let is_noise = |pair: &Pair, tolerance: f64| {
        let keen =
            ChangeTest { tolerance: test.tolerance.max(tolerance), false_alarm_rate: KEEN_RATE };
        let rest = keen.measure(pair);
        let is_blind = rest.sensitivity[0].change.is_none_or(|it| it > 0.5);
        rest.is_same() && (rest.unequal == 0 || !is_blind)
    };
    let layout = layout::refined(pair, best, change.has_moved);
    let aligned = layout.map(|it| it.undone(pair));
    if aligned.as_ref().is_some_and(|it| is_noise(it, 0.0)) {
        return Vec::from_iter(layout);
    }
    // Any small factor might hide a change that only just showed.
    let is_large = |bounds: Rect| 4 * bounds.area() > pair.area();
    // A shift and a tone together can also mimic a zoom or a turn of the camera.
    if matches!(layout, Some(Transform::Shift(_)))
        || aligned.is_none() && !change.regions.iter().any(|it| is_large(it.bounds))
    {
        return Vec::new();
    }
    let aligned = aligned.as_ref().unwrap_or(pair);
    let explains = |tone: &Transform| {
        let tolerance = match tone {
            Transform::Exposure(gain) => FIT_TOLERANCE.min(gain.ln().abs() / 4.0),
            _ => FIT_TOLERANCE,
        };
        // Clipped pixels are left out of what remains, so they may be all that has changed.
        let is_too_small = |gain: f64| 4.0 * gain.ln().abs() < change.brightness[0].ln_1p().abs();
        !matches!(tone, Transform::Exposure(gain) if layout.is_none() && is_too_small(*gain))
            && is_noise(&tone.undone(aligned), tolerance)
    };
    tones(aligned)
        .into_iter()
        .find(explains)
        .map_or(Vec::new(), |it| layout.into_iter().chain([it]).collect())
}

/// The changes of colour or tone that fit the means of tiles, the simplest first.
fn tones(pair: &Pair) -> Vec<Transform> {
    let tiles: Vec<Rect> = pair.sample_tiles().collect();
    let is_unclipped =
        |index: &usize| !pair.pixels.iter().any(|it| pair.rounding.may_have_clipped(it[*index]));
    let means = |tone: Transform| -> Vec<[Vec4; 2]> {
        let mean = |tile: &Rect| {
            let pixels = pair.indices(*tile).filter(is_unclipped);
            let both = pixels.map(|it| [pair.pixels[0][it], tone.original(pair.pixels[1][it])]);
            both.fold([Vec4::ZERO; 2], |sum, [a, b]| [sum[0] + a, sum[1] + b])
                .map(|it| it / tile.area() as f32)
        };
        tiles.iter().map(mean).collect()
    };
    let lit = means(Transform::Exposure(1.0)).into_iter().filter(|[a, b]| a.w > 0.0 && b.w > 0.0);
    let mut logs: Vec<[f32; 2]> = lit.map(|it| it.map(|it| it.w.ln())).collect();
    logs.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
    let factor =
        |power: f32| quantile(logs.iter().map(|[a, b]| b - power * a).collect(), 0.5).map(f32::exp);
    let apart = logs.iter().zip(&logs[logs.len() / 2..]).filter(|(low, high)| high[0] > low[0]);
    let power =
        quantile(apart.map(|(low, high)| (high[1] - low[1]) / (high[0] - low[0])).collect(), 0.5);

    let mut tones = Vec::from_iter(factor(1.0).map(|it| Transform::Exposure(it.into())));
    tones.extend([Transform::SwapRedBlue, Transform::ExtraSrgb, Transform::MissingSrgb]);
    let powers = [2.2, 1.0 / 2.2].map(|power| Transform::Power([power, 1.0]));
    let fitted = power.filter(|it| *it > 0.1 && (it - 1.0).abs() > 0.03);
    let fitted = fitted.and_then(|it| Some(Transform::Power([it.into(), factor(it)?.into()])));
    tones.extend(powers.into_iter().chain(fitted));
    let misfit = |tone: &Transform| {
        let off =
            |[a, b]: [Vec4; 2]| ((a - b).abs() / (a.abs() + b.abs() + pair.dark)).element_sum();
        means(*tone).into_iter().map(off).sum::<f32>()
    };
    let misfits: Vec<f32> = tones.par_iter().map(misfit).collect();
    let least = misfits.iter().copied().fold(f32::INFINITY, f32::min);
    tones.into_iter().zip(misfits).filter(|it| it.1 <= 1.1 * least).map(|it| it.0).take(2).collect()
}

impl Transform {
    /// Where the changed picture shows what the reference has at this place.
    pub(super) fn place(self, [x, y]: [f64; 2], size: [usize; 2]) -> [f64; 2] {
        let [right, bottom] = size.map(|side| side as f64 - 1.0);
        match self {
            Self::FlipVertical => [x, bottom - y],
            Self::FlipHorizontal => [right - x, y],
            Self::Rotate180 => [right - x, bottom - y],
            Self::Shift(by) => [x + by[0], y + by[1]],
            _ => [x, y],
        }
    }

    /// What a pixel of the changed picture was before.
    fn original(self, pixel: Vec4) -> Vec4 {
        let each = |change: &dyn Fn(f64) -> f64| {
            with_luminance(
                [pixel.x, pixel.y, pixel.z].map(|it| change(it.max(0.0).into()).min(1e12) as f32),
            )
        };
        match self {
            Self::SwapRedBlue => with_luminance([pixel.z, pixel.y, pixel.x]),
            Self::Exposure(gain) => pixel / gain as f32,
            Self::ExtraSrgb => each(&srgb::decode),
            Self::MissingSrgb => each(&srgb::encode),
            Self::Power([power, factor]) => each(&|it| (it / factor).powf(power.recip())),
            _ => pixel,
        }
    }

    /// The pair with it taken back. Where that is not known, the two are made equal.
    pub(super) fn undone(self, pair: &Pair) -> Pair {
        let ([width, height], [reference, changed]) = (pair.size, &pair.pixels);
        let is_clipped = |it: Vec4| pair.rounding.may_have_clipped(it);
        let resampled = |pixels: &[Vec4], [x, y]: [f64; 2]| {
            let is_inside =
                x >= 0.0 && y >= 0.0 && x <= (width - 1) as f64 && y <= (height - 1) as f64;
            // Casts, since `floor` and `ceil` are calls on the baseline CPU.
            let [(left, right, across), (top, bottom, down)] = [x, y].map(|it| {
                let rest = (it - f64::from(it as u32)) as f32;
                (it as usize, it as usize + usize::from(rest > 0.0), rest)
            });
            let row = |y: usize| pixels[y * width + left].lerp(pixels[y * width + right], across);
            is_inside.then(|| row(top).lerp(row(bottom), down))
        };
        // Each picture goes half of a fraction of a pixel, so that both are blurred alike.
        let half = if let Self::Shift(by) = self {
            by.map(|it| (it - it.round()) / 2.0)
        } else {
            [0.0; 2]
        };
        let restore = |index: usize| {
            let place = [(index % width) as f64 - half[0], (index / width) as f64 - half[1]];
            let (before, found) =
                (resampled(reference, place)?, resampled(changed, self.place(place, pair.size))?);
            let is_lost = matches!(self, Self::Exposure(_) | Self::Power(_) | Self::ExtraSrgb)
                && (is_clipped(found) || is_clipped(before));
            (!is_lost).then(|| (before, self.original(found)))
        };
        let both = (0..pair.area())
            .into_par_iter()
            .map(|it| restore(it).unwrap_or((reference[it], reference[it])));
        let (reference, restored) = both.unzip();
        // Undoing a curve or a gain magnifies the steps of an 8-bit file.
        let rounding = match (pair.rounding, self) {
            (Rounding::Codes(most), Self::Exposure(gain)) => {
                Rounding::Codes(most * gain.min(1.0).sqrt() as f32)
            }
            (Rounding::Codes(most), Self::MissingSrgb | Self::Power(_)) => {
                Rounding::Codes(most / 4.0)
            }
            (rounding, _) => rounding,
        };
        Pair { pixels: [reference, restored], variance: [None, None], rounding, ..*pair }
    }
}
