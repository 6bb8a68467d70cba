//! The metrics of one frame, of two, and of a sequence.

use pathscope_metrics::{Difference, Error, Exposure, Flip, Frame, Motion, Rect, Trend};

/// Each letter is a pixel: `#` black, `.` grey and `W` white.
fn drawn(rows: &[&str]) -> Frame {
    let level = |letter| match letter {
        '#' => [0; 3],
        'W' => [255; 3],
        _ => [128; 3],
    };
    Frame::from_bytes(rows[0].len(), rows.concat().chars().map(level).collect()).unwrap()
}

fn bytes(pixels: &[[u8; 3]]) -> Frame {
    Frame::from_bytes(pixels.len(), pixels.to_vec()).unwrap()
}

fn floats(levels: &[f32]) -> Frame {
    Frame::from_floats(levels.len(), levels.iter().map(|&level| [level; 3]).collect()).unwrap()
}

#[test]
fn dead_black_is_luma_below_the_threshold() {
    let dead = |frame: Frame| Exposure::of(&frame, Exposure::THRESHOLD).dead_black;
    assert_eq!(dead(bytes(&[[23; 3], [24; 3], [0, 0, 255], [0, 34, 0]])), 0.5);
    assert_eq!(dead(Frame::from_words(2, vec![[23 * 257; 3], [24 * 257; 3]]).unwrap()), 0.5);
    // The byte 24 begins at a linear 0.00885.
    assert_eq!(dead(floats(&[0.0088, 0.0089, -1.0, 0.09])), 0.5);
}

#[test]
fn clipped_and_non_finite_pixels_are_counted() {
    let exposure = Exposure::of(&floats(&[0.5, 1.0, 7.0, f32::NAN, f32::INFINITY]), 24);
    assert_eq!((exposure.clipped, exposure.non_finite), (0.6, 0.4));
    assert_eq!(Exposure::of(&bytes(&[[255, 255, 254], [255; 3]]), 24).clipped, 0.5);
}

#[test]
fn blobs_have_their_boxes_and_fill() {
    let frame = drawn(&["..#.#...#", "#.#.#..W.", "#####.##.", ".....###."]);
    let exposure = Exposure::of(&frame, 24);
    let blobs: Vec<_> = exposure.blobs.iter().map(|b| (b.bounds.to_string(), b.pixels)).collect();
    assert_eq!(blobs, [("0,0,5,3".into(), 10), ("5,2,8,4".into(), 5)]);
    assert_eq!((exposure.blobs[1].fill(), exposure.largest_blob), (5.0 / 6.0, 10.0 / 36.0));
    assert_eq!(exposure.blob_pixels(&frame, 24)[1], [[6, 2], [7, 2], [5, 3], [6, 3], [7, 3]]);
}

#[test]
fn a_region_holds_the_pixels_whose_centres_are_in_it() {
    let rect = Rect::from_fractions([0.5, 0.0, 1.0, 0.5], [4, 2]).unwrap();
    assert_eq!(drawn(&["..#W", "...."]).cropped(rect), Ok(drawn(&["#W"])));
    assert_eq!(Rect::from_fractions([0.0, 0.0, 0.1, 1.0], [4, 2]), Err(Error::EmptyRegion([4, 2])));
}

#[test]
fn differences_have_their_usual_definitions() {
    let found = Difference::between(&bytes(&[[0; 3], [51; 3]]), &bytes(&[[0; 3], [102, 0, 51]]));
    let Difference { mad, rmse, rel_mse, psnr, .. } = found.unwrap();
    let mse = 0.08_f64 / 6.0;
    let expected = [17.0, mse.sqrt(), mse / 0.05, -10.0 * mse.log10()];
    for (found, expected) in [mad, rmse, rel_mse, psnr].into_iter().zip(expected) {
        assert!((found / expected - 1.0).abs() < 1e-6, "{found} is not {expected}");
    }

    // Floats keep their range, except in the 8-bit metric.
    let bright = Difference::between(&floats(&[2.0, 0.0]), &floats(&[4.0, f32::NAN])).unwrap();
    assert_eq!((bright.mad, bright.rmse, bright.non_finite), (0.0, 2.0_f64.sqrt(), [0, 1]));
    let mixed = Difference::between(&floats(&[0.5, 9.0]), &bytes(&[[188; 3], [255; 3]])).unwrap();
    assert_eq!((mixed.rmse, mixed.psnr), (0.0, f64::INFINITY));
    assert_eq!(
        Difference::mad(&floats(&[0.0]), &drawn(&["##"])),
        Err(Error::Sizes([1, 1], [2, 1]))
    );
}

/// The expected means are those of flip-evaluator 1.7 on the same values.
#[test]
fn flip_agrees_with_the_reference_implementation() {
    let picture = |step: usize, gain: f32| {
        let pixel = |index: usize| {
            let (x, y) = (index % 40, index / 40);
            let gain = if gain > 1.0 && y < 20 { gain / 64.0 } else { gain };
            [x * step % 17, (x / 8 + y / step) % 2 * 16, y % 16]
                .map(|v| gain * (v * v) as f32 / 256.0)
        };
        Frame::from_floats(40, (0..1200).map(pixel).collect()).unwrap()
    };
    let usual = Flip::PIXELS_PER_DEGREE;
    let pairs = [
        (Flip::ldr(&picture(5, 1.0), &picture(6, 0.9), usual), 0.72987),
        (Flip::ldr(&picture(5, 1.0), &picture(6, 0.9), 20.0), 0.84457),
        (Flip::hdr(&picture(5, 30.0), &picture(6, 20.0), usual), 0.75348),
    ];
    for (found, expected) in pairs {
        let found = found.unwrap().mean;
        assert!((found / expected - 1.0).abs() < 1e-3, "{found} is not {expected}");
    }
    assert_eq!(Flip::hdr(&picture(5, 9.0), &picture(5, 9.0), usual).unwrap().mean, 0.0);
}

#[test]
fn flip_stays_in_range_on_awkward_values() {
    let awkward = floats(&[f32::NAN, f32::INFINITY, -1.0, f32::MAX, 0.0]);
    for flip in [Flip::ldr, Flip::hdr] {
        for scale in [1.0, 67.0, 1000.0] {
            for [a, b] in [[&awkward, &floats(&[0.0; 5])], [&floats(&[0.0; 5]), &awkward]] {
                let mean = flip(a, b, scale).unwrap().mean;
                assert!(mean > 0.0 && mean <= 1.0, "{mean}");
            }
        }
    }
}

#[test]
fn a_motion_curve_has_peaks_pops_frozen_steps_and_a_trend() {
    let curve = [1.0, 1.1, 9.0, 9.0, 1.0, 0.0, 2.0, 4.0, 6.0, 7.0, 6.0, 6.1, 4.0];
    let motion = Motion::of(&curve).unwrap();
    let peaks: Vec<_> = motion.peaks.iter().map(|peak| (peak.step, peak.pop)).collect();
    assert_eq!((peaks, motion.frozen), (vec![(2, true), (9, false)], vec![5]));
    assert_eq!(motion.climax, 2.5 / 13.0);

    let ramp = Motion::of(&[1.0, 3.0, 5.0]).unwrap();
    assert_eq!((ramp.slope, ramp.trend, ramp.peaks[0].step), (2.0, Trend::Rising, 2));
    assert_eq!(Motion::of(&[5.0, 3.0, 1.0]).unwrap().trend, Trend::Falling);
    for level in [&[2.0, 2.1, 2.0][..], &[0.0, 0.0], &[4.0]] {
        let motion = Motion::of(level).unwrap();
        assert_eq!((motion.trend, motion.peaks), (Trend::Steady, vec![]));
    }
    assert_eq!(Motion::of(&[]), None);
}
