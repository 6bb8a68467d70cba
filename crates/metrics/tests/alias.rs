//! The alias metrics, on content whose figures are known.

use std::f64::consts::{PI, TAU};

use pathscope_metrics::{Alias, Error, Phases, Plane, Rect, ReferenceFilter, Standard, Verdict};
use rand::distr::Open01;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const SIDE: usize = 48;

fn plane(width: usize, height: usize, mut value: impl FnMut(f64, f64) -> f64) -> Plane {
    let pixel = |index: usize| value((index % width) as f64 + 0.5, (index / width) as f64 + 0.5);
    Plane::new(width, (0..width * height).map(pixel).map(|value| value as f32).collect()).unwrap()
}

/// `draw` gets a pixel's centre and the phase's offset.
fn capture(n: usize, mut draw: impl FnMut([f64; 2], [f64; 2]) -> f64) -> Phases {
    let frames = Phases::offsets(n).map(|offset| plane(SIDE, SIDE, |x, y| draw([x, y], offset)));
    Phases::new(frames.collect()).unwrap()
}

fn sampled(n: usize, content: impl Fn(f64, f64) -> f64) -> Phases {
    capture(n, |[x, y], [right, down]| content(x + right, y + down))
}

fn boxed(content: impl Fn(f64, f64) -> f64) -> impl Fn(f64, f64) -> f64 {
    let points: Vec<_> = Phases::offsets(12).collect();
    move |x, y| points.iter().map(|[dx, dy]| content(x + dx, y + dy)).sum::<f64>() / 144.0
}

fn sine(period: f64) -> impl Fn(f64, f64) -> f64 {
    move |x, _| 0.5 + 0.5 * (TAU * x / period).sin()
}

fn slanted(x: f64, y: f64) -> f64 {
    sine(1.2)(0.96 * x + 0.28 * y, 0.0)
}

fn beyond_rim(x: f64, y: f64) -> f64 {
    ((x - 24.3).powi(2) + (y - 23.6).powi(2)).sqrt() - 15.2
}

fn disc(x: f64, y: f64) -> f64 {
    f64::from(beyond_rim(x, y) < 0.0)
}

fn finned(x: f64, y: f64) -> f64 {
    (1.0 - beyond_rim(x, y)).clamp(0.0, 1.0)
}

fn grade(phases: &Phases) -> Alias {
    Alias::grade(phases, &Standard::default()).unwrap()
}

/// The phases with Gaussian noise on each value.
fn noisy(phases: &Phases, sigma: f64, seed: u64) -> Phases {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut uniform = || random.sample::<f64, _>(Open01);
    let mut noise = || (sigma * (-2.0 * uniform().ln()).sqrt() * (TAU * uniform()).cos()) as f32;
    let frames = phases.frames().iter().map(|frame| {
        Plane::new(SIDE, frame.values().iter().map(|value| value + noise()).collect()).unwrap()
    });
    Phases::new(frames.collect()).unwrap()
}

fn paired(phases: &Phases, sigma: f64, seed: u64) -> Phases {
    noisy(phases, sigma, 2 * seed + 1).paired(noisy(phases, sigma, 2 * seed + 2)).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() <= share, "{found} is not {expected}");
}

#[test]
fn every_row_of_the_table() {
    let rows = [
        (sampled(4, sine(64.0)), sampled(4, sine(64.0)), 1.000, 1.000),
        (sampled(4, sine(4.0)), sampled(4, sine(4.0)), 1.125, 1.125),
        (sampled(8, sine(4.0)), sampled(8, sine(4.0)), 1.114, 1.114),
        (sampled(16, sine(4.0)), sampled(16, sine(4.0)), 1.111, 1.111),
        (sampled(4, sine(1.2)), sampled(4, sine(1.2)), 6.14, 6.14),
        (sampled(4, disc), sampled(4, disc), 1.65, 1.65),
        (sampled(4, boxed(disc)), sampled(4, disc), 1.16, 1.02),
        (sampled(4, finned), sampled(4, disc), 1.15, 1.01),
        (sampled(4, slanted), sampled(4, slanted), 5.48, 5.48),
        (sampled(4, boxed(slanted)), sampled(4, slanted), 5.48, 1.18),
    ];
    for (phases, points, score, independent) in rows {
        let standard = Standard::default().reference(&points, ReferenceFilter::Box);
        let alias = Alias::grade(&phases, &standard).unwrap();
        assert_near(alias.score, score, 0.005);
        assert_near(alias.independent_score.unwrap(), independent, 0.005);
        assert!(alias.snapped_regions.is_empty() && alias.score_error == 0.0);
    }
    assert_near(grade(&sampled(4, slanted)).alias_rms, 0.353, 0.01);
    assert_near(grade(&sampled(4, boxed(slanted))).alias_rms, 0.076, 0.01);
}

#[test]
fn verdicts_follow_the_floor() {
    let (points, smooth) = (sampled(4, disc), sampled(4, boxed(disc)));
    assert_near(grade(&points).floor, 1.162, 0.001);
    assert_eq!(grade(&smooth).floor, grade(&smooth).score);
    let verdicts = [&points, &smooth, &sampled(4, finned)].map(|phases| grade(phases).verdict);
    assert_eq!(verdicts, [Verdict::Aliased, Verdict::Pass, Verdict::Pass]);
    for lenient in [Standard::default().tolerance(1.5), Standard::default().baseline(&points)] {
        assert_eq!(Alias::grade(&points, &lenient).unwrap().verdict, Verdict::Pass);
    }

    // Against itself the box-filtered sine looks as bad as the point-sampled one.
    let (points, smooth) = (sampled(4, slanted), sampled(4, boxed(slanted)));
    let standard = Standard::default().reference(&points, ReferenceFilter::Box).baseline(&smooth);
    let [points, smooth] = [points, smooth].map(|phases| Alias::grade(&phases, &standard).unwrap());
    assert_eq!([points.verdict, smooth.verdict], [Verdict::Aliased, Verdict::Pass]);
    assert_near(points.floor, 1.18, 0.005);
}

#[test]
fn each_reference_filter_has_its_own_response() {
    // Smoothing scales a sine by the filter's response, so the score is one over that.
    let score = |n, filter| {
        let points = sampled(n, sine(4.0));
        let standard = Standard::default().reference(&points, filter);
        Alias::grade(&points, &standard).unwrap().independent_score.unwrap()
    };
    assert_near(score(3, ReferenceFilter::Box), 3.0 / (1.0 + 2.0 * (TAU / 12.0).cos()), 1e-4);
    assert_near(score(4, ReferenceFilter::Gaussian), (2.0 * (PI * 0.5 / 4.0).powi(2)).exp(), 0.005);
    assert_near(score(4, ReferenceFilter::Lanczos), 1.0, 0.02);
}

#[test]
fn centred_offsets_rebuild_the_supersample_and_plain_fractions_do_not() {
    let content = |x, y| disc(x, y) + slanted(x, y);
    let direct = plane(4 * SIDE, 4 * SIDE, |x, y| content(x / 4.0, y / 4.0));
    assert_eq!(sampled(4, content).supersample(), direct);

    let offset = |k: usize| (k % 4) as f64 / 4.0;
    let frame = |k| plane(SIDE, SIDE, |x, y| content(x + offset(k), y + offset(k / 4)));
    let uncentred = Phases::new((0..16).map(frame).collect()).unwrap().supersample();
    assert_ne!(uncentred, direct);
    let moved = plane(4 * SIDE, 4 * SIDE, |x, y| content(x / 4.0 + 0.375, y / 4.0 + 0.375));
    assert_eq!(uncentred, moved);
}

#[test]
fn alias_rms_is_the_part_above_nyquist_along_either_axis() {
    let (width, height) = (21, 10);
    let wave = |k: usize, place: f64, side: usize| (PI * k as f64 * place / side as f64).cos();
    for (kx, ky, rms) in [(20, 9, 0.0), (21, 9, 0.5), (20, 10, 0.5), (0, 10, 0.5_f64.sqrt())] {
        let frames = Phases::offsets(3).map(|[right, down]| {
            plane(width, height, |x, y| wave(kx, x + right, width) * wave(ky, y + down, height))
        });
        let found = grade(&Phases::new(frames.collect()).unwrap()).alias_rms;
        assert!((found - rms).abs() < 1e-5, "{kx},{ky}: {found}");
    }
}

#[test]
fn the_paired_score_holds_still_as_noise_rises() {
    let smooth = sampled(4, boxed(disc));
    let clean = grade(&smooth);
    assert_near(grade(&noisy(&smooth, 0.1, 1)).score, 2.28, 0.02);
    for sigma in [0.02, 0.05, 0.1, 0.2] {
        let runs: Vec<_> = (0..48).map(|seed| grade(&paired(&smooth, sigma, seed))).collect();
        let mean = |of: &dyn Fn(&Alias) -> f64| runs.iter().map(of).sum::<f64>() / 48.0;
        assert_near(mean(&|run| run.score), clean.score, 0.015);
        assert_near(mean(&|run| run.alias_rms), clean.alias_rms, 0.1);
        // The error that each run states is the one that the runs show.
        let scatter = mean(&|run| (run.score - clean.score).powi(2)).sqrt();
        assert_near(mean(&|run| run.score_error), scatter, 0.3);
        assert!(runs.iter().all(|run| matches!(run.verdict, Verdict::Pass | Verdict::Noisy)));
    }
    assert_eq!(grade(&paired(&smooth, 0.1, 0)).verdict, Verdict::Pass);
    assert_eq!(grade(&paired(&smooth, 0.6, 0)).verdict, Verdict::Noisy);
    assert_eq!(grade(&paired(&sampled(4, disc), 0.1, 0)).verdict, Verdict::Aliased);
    assert_eq!(grade(&paired(&sampled(4, |_, _| 0.5), 0.1, 0)).verdict, Verdict::Noisy);
}

#[test]
fn a_snapped_frame_is_snap_however_faint_or_noisy() {
    let snapped = capture(4, |[x, y], _| finned(x, y));
    let alias = grade(&snapped);
    assert!(alias.verdict == Verdict::Snap && alias.score < 1e-4);
    assert_eq!(alias.snapped_regions.len(), 1);
    assert_eq!(grade(&capture(3, |[x, y], _| 1e-4 * finned(x, y))).verdict, Verdict::Snap);
    assert_eq!(grade(&capture(4, |[x, y], _| sine(400.0)(x, y))).verdict, Verdict::Snap);
    assert_eq!(grade(&paired(&snapped, 0.1, 0)).verdict, Verdict::Snap);
}

#[test]
fn one_snapped_sprite_in_a_sliding_frame_is_snap() {
    let sprite = |x: f64, y: f64| f64::from((3.0..8.0).contains(&x) && (2.0..6.0).contains(&y));
    for rest in [finned, disc] {
        let alias =
            grade(&capture(4, |[x, y], [dx, dy]| rest(x + dx, y + dy) + 0.3 * sprite(x, y)));
        let boxes: Vec<_> = alias.snapped_regions.iter().map(|region| region.bounds).collect();
        assert_eq!(
            (alias.verdict, boxes),
            (Verdict::Snap, vec![Rect { x0: 2, y0: 1, x1: 9, y1: 7 }])
        );
    }
    let sliding = sampled(4, boxed(|x, y| disc(x, y) + 0.3 * sprite(x, y)));
    assert_eq!(grade(&sliding).verdict, Verdict::Pass);

    // Point-sampled, its edges run along pixel borders. Only a lattice known to be sound can tell.
    let aligned = sampled(4, |x, y| disc(x, y) + 0.3 * sprite(x, y));
    assert_eq!(grade(&aligned).verdict, Verdict::Snap);
    let standard = Standard::default().unsnapped(&aligned);
    assert_eq!(Alias::grade(&aligned, &standard).unwrap().verdict, Verdict::Aliased);
}

#[test]
fn curves_and_banding_are_not_snapped() {
    for step in 0..40 {
        let shift = f64::from(step) / 40.0;
        assert_eq!(grade(&sampled(4, |x, y| disc(x + shift, y - shift))).verdict, Verdict::Aliased);
    }
    let banded = sampled(4, |x, y| finned(x, y).max((y / 8.0).floor() / 255.0));
    assert_eq!(grade(&banded).verdict, Verdict::Pass);
}

#[test]
fn a_frame_without_contrast_is_flat() {
    for (n, level) in [(4, 0.0), (3, 0.3), (5, 700.1)] {
        let alias = grade(&sampled(n, |_, _| level));
        assert_eq!(
            (alias.verdict, alias.score, alias.worst_regions.len()),
            (Verdict::Flat, 0.0, 0)
        );
    }
    // Its filtered picture is flat, but every phase differs.
    let alias = grade(&sampled(4, sine(1.0)));
    assert!(alias.verdict == Verdict::Aliased && alias.score.is_finite());
}

#[test]
fn the_worst_region_is_where_the_aliasing_is() {
    let patch = |x: f64, y: f64| (33.0..41.0).contains(&x) && (1.0..9.0).contains(&y);
    let alias = grade(&sampled(4, |x, y| if patch(x, y) { slanted(x, y) } else { finned(x, y) }));
    let worst = alias.worst_regions[0];
    assert_eq!(worst.bounds, Rect { x0: 33, y0: 1, x1: 41, y1: 9 });
    assert!(worst.share > 0.9 && worst.score > 3.0, "{worst:?}");
}

#[test]
fn results_do_not_depend_on_threads() {
    let phases = paired(&sampled(4, disc), 0.1, 0);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| grade(&phases))
    };
    assert!(on(1) == on(5));
}

#[test]
fn phases_that_do_not_fit_are_refused() {
    let frames = |count, side| vec![plane(side, side, finned); count];
    let error = |frames| Phases::new(frames).unwrap_err();
    assert_eq!(error(frames(15, 8)), Error::PhaseCount(15));
    assert_eq!(error(frames(1, 8)), Error::PhaseCount(1));
    assert_eq!(error(frames(4, 2)), Error::TooSmall([2, 2]));
    assert_eq!(error([frames(3, 8), frames(1, 9)].concat()), Error::Sizes([8, 8], [9, 9]));
    let poisoned = plane(8, 8, |x, y| if x > 2.0 && y > 5.0 { f64::NAN } else { 0.0 });
    let message = error([frames(3, 8), vec![poisoned]].concat()).to_string();
    assert_eq!(message, "pixel 2,5 of phase 3 is NaN");

    let against =
        |baseline| Alias::grade(&sampled(4, disc), &Standard::default().baseline(&baseline));
    assert_eq!(against(sampled(2, disc)), Err(Error::PhaseGrids(4, 2)));
    assert_eq!(against(capture(4, |[x, y], _| disc(x, y))), Err(Error::StillBaseline));
}

#[test]
fn noise_without_a_second_run_is_noticed_and_dither_is_not() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut verdict = |noise: f64, content: &dyn Fn(f64, f64) -> f64| {
        let phases = capture(4, |[x, y], [right, down]| {
            let grain: f64 = random.sample(Open01);
            (0.2 + 0.6 * content(x + right, y + down)) * (1.0 + noise * (grain - 0.5))
        });
        Alias::grade(&phases, &Standard::default()).unwrap().verdict
    };
    let disc = |x, y| f64::from(beyond_rim(x, y) < 0.0);
    assert_eq!(verdict(0.5, &boxed(disc)), Verdict::Noisy);
    assert_eq!(verdict(0.01, &disc), Verdict::Aliased);
    assert_eq!(verdict(0.0, &slanted), Verdict::Aliased);
}
