use std::f64::consts::TAU;

use super::{Float, Lanes, WithLanes, Word, with_lanes};
use crate::settings::SimdLevel;

/// Holds each function to `libm`, and gives all the bits that it computed.
struct Functions;

impl WithLanes for Functions {
    type Output = Vec<u64>;

    fn run<L: Lanes>(self) -> Vec<u64> {
        let mut bits = Vec::new();
        for step in 0..=4000 {
            let share = f64::from(step) / 4000.0;
            let (x, angle) = (Float::<L>::from(share), share * TAU);
            let (sin, cos) = x.sin_cos_turns();
            let tail = libm::erfc(6.5 * share) * libm::exp(42.25 * share * share);
            for (found, due, tolerance) in [
                (sin, angle.sin(), 1e-14),
                (cos, angle.cos(), 1e-14),
                ((-600.0 * x).exp() / (-600.0 * share).exp(), 1.0, 1e-12),
                ((x * x + 1e-30).ln(), (share * share + 1e-30).ln(), 1e-12),
                (sin.atan2(cos), sin.get(0).atan2(cos.get(0)), 1e-14),
                ((6.5 * x).scaled_erfc() / tail, 1.0, 1e-10),
                (Word::from(step << 20).fraction(), f64::from(step) / 4096.0, 1e-9),
                (Float::from(f64::NAN).max(x) + Float::from(f64::NAN).min(x), 2.0 * share, 0.0),
            ] {
                let found = found.get(step as usize);
                assert!((found - due).abs() <= tolerance, "{found} is not {due}, at {share}");
                bits.push(found.to_bits());
            }
        }
        bits
    }
}

#[test]
fn functions_are_accurate_and_the_same_at_every_width() {
    let all: Vec<_> = SimdLevel::all().map(|level| with_lanes(level, Functions)).collect();
    assert!(all.iter().all(|bits| *bits == all[0]));
}
