//! Finds small patches that differ grossly.
//!
//! A sum over the root of its squares cannot exceed the root of its count, however large the change.
//! But noise does not make every pixel of a square, which is wider than a firefly, several times as
//! bright as every pixel of the other picture there.

use glam::Vec4;
use rayon::prelude::*;

use super::evidence::{Judge, Reading, Weighing};
use super::scan::Hit;
use crate::Rect;

/// A firefly covers up to 5x5 pixels under the usual filters.
const LEAST_SIDE: usize = 6;
const LEAST_RATIO: f32 = 3.0;
/// A picture with more times the other's variance may have no sample of a caustic.
const MOST_EXCESS: f32 = 2.0;

pub(super) fn find(judge: &Judge<'_>) -> Vec<Hit> {
    let ([width, height], side) = (judge.pair.size, LEAST_SIDE.max(2 * judge.noise.reach() + 2));
    let starts = |length: usize| 0..(length + 1).saturating_sub(side);
    let in_row = |y0| {
        starts(width)
            .filter_map(move |x0| test(judge, Rect { x0, y0, x1: x0 + side, y1: y0 + side }))
    };
    starts(height).into_par_iter().flat_map_iter(in_row).collect()
}

#[inline]
fn test(judge: &Judge<'_>, bounds: Rect) -> Option<Hit> {
    let pair = judge.pair;
    let channel_where_darker = |darker: usize| {
        let is_noisier = !judge.noise.is_alike && judge.noise.excess[darker] > MOST_EXCESS;
        let (mut least, mut most, mut channels) = (Vec4::MAX, Vec4::ZERO, 0);
        for index in pair.indices(bounds).take_while(|_| !is_noisier) {
            least = least.min(pair.pixels[1 - darker][index]);
            most = most.max(pair.pixels[darker][index].abs());
            channels = least.cmpgt(LEAST_RATIO * most + pair.dark + 0.05 * least.w.abs()).bitmask();
            if channels == 0 {
                break;
            }
        }
        channels.checked_ilog2()
    };
    let channel = channel_where_darker(0).or_else(|| channel_where_darker(1))? as usize;
    let (reading, sums) = (Reading { weighing: Weighing::Plain, channel }, judge.sums(bounds));
    let change @ [size, error] = judge.change(&sums, reading);
    let hit = Hit {
        bounds,
        deviations: (size.abs() / error).min(1e3) as f32,
        change,
        reading: Some(reading),
    };
    (size.abs() > judge.tolerated.into()).then_some(hit)
}
