//! The test of a change, on pictures whose expectation is known.

use pathscope_metrics::{Change, ChangeTest, Error, Estimate, Frame, Rect, Transform};
use rand::distr::Open01;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const SIDE: usize = 96;
const PATCH: Rect = Rect { x0: 50, y0: 21, x1: 66, y1: 37 };

type Pixels = Vec<[f32; 3]>;

/// A ramp with a disc and a few stripes, and no symmetry.
fn truth(x: f32, y: f32) -> [f32; 3] {
    let edge = |distance: f32| (0.5 + distance).clamp(0.0, 1.0);
    let disc = edge(17.0 - (x - 30.0).hypot(y - 60.0));
    let stripes = edge(3.0 * (0.5 * x + 0.2 * y).sin()) * edge(y - 70.0);
    let level = 0.03 + 0.002 * x + 0.001 * y + 0.3 * disc + 0.15 * stripes;
    [1.2 * level, level, (0.3 + 0.5 * disc) * level]
}

/// How a picture is rendered.
#[derive(Clone, Copy)]
struct Renderer {
    spp: usize,
    /// One sample in 2,000 carries this share of the light.
    fireflies: f32,
    /// The passes of a filter that is three pixels wide.
    blur: usize,
}

const PLAIN: Renderer = Renderer { spp: 16, fireflies: 0.0, blur: 0 };

impl Renderer {
    fn render(self, seed: u64, scene: impl Fn(f32, f32) -> [f32; 3]) -> Pixels {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut sample = || {
            let u: f32 = random.sample(Open01);
            -u.ln() * (1.0 - self.fireflies) + f32::from(u > 0.9995) * 2000.0 * self.fireflies
        };
        let mut pixel = |index: usize| {
            let noise = (0..self.spp).map(|_| sample()).sum::<f32>() / self.spp as f32;
            scene((index % SIDE) as f32, (index / SIDE) as f32).map(|it| it * noise)
        };
        let pixels: Pixels = (0..SIDE * SIDE).map(&mut pixel).collect();
        [1, SIDE].repeat(self.blur).into_iter().fold(pixels, |all, step| {
            let mix = |index: usize| {
                let near =
                    [index.saturating_sub(step), index, index, (index + step).min(all.len() - 1)];
                [0, 1, 2].map(|channel| near.iter().map(|it| all[*it][channel]).sum::<f32>() / 4.0)
            };
            (0..all.len()).map(mix).collect()
        })
    }
}

fn frame(pixels: Pixels) -> Frame {
    Frame::from_floats(SIDE, pixels).unwrap()
}

fn test(a: Pixels, b: Pixels) -> Change {
    ChangeTest::default().run(&Estimate::new(frame(a)), &Estimate::new(frame(b))).unwrap()
}

fn scaled(rect: Rect, factor: f32) -> impl Fn(f32, f32) -> [f32; 3] {
    move |x, y| {
        let is_inside = (rect.x0..rect.x1).contains(&(x as usize))
            && (rect.y0..rect.y1).contains(&(y as usize));
        truth(x, y).map(|it| if is_inside { it * factor } else { it })
    }
}

fn everywhere(factor: f32) -> impl Fn(f32, f32) -> [f32; 3] {
    scaled(Rect { x0: 0, y0: 0, x1: SIDE, y1: SIDE }, factor)
}

#[test]
fn noise_of_any_kind_is_no_change() {
    let fiery = Renderer { fireflies: 0.3, ..PLAIN };
    for (name, first, second) in [
        ("plain", PLAIN, PLAIN),
        ("one sample", Renderer { spp: 1, ..PLAIN }, Renderer { spp: 64, ..PLAIN }),
        ("fireflies", fiery, fiery),
        ("fireflies in one", PLAIN, fiery),
        ("fireflies and counts", Renderer { spp: 128, ..fiery }, fiery),
        ("a filter", Renderer { blur: 1, ..fiery }, Renderer { blur: 1, ..fiery }),
        ("a wide filter", Renderer { blur: 4, ..PLAIN }, Renderer { blur: 4, spp: 4, ..PLAIN }),
    ] {
        for seed in 0..8 {
            let [a, b] = [first.render(seed, truth), second.render(100 + seed, truth)].map(frame);
            for a in [a.clone(), a.into_bytes()] {
                let change =
                    ChangeTest::default().run(&Estimate::new(a), &Estimate::new(b.clone()));
                assert!(change.as_ref().unwrap().is_same(), "{name}, seed {seed}: {change:?}");
            }
        }
    }
}

#[test]
fn a_patch_is_found_with_its_place_and_its_size() {
    for (renderer, reference_spp) in
        [(PLAIN, 16), (PLAIN, 128), (Renderer { fireflies: 0.1, ..PLAIN }, 16)]
    {
        let reference = Renderer { spp: reference_spp, ..renderer }.render(1, truth);
        let change = test(reference, renderer.render(2, scaled(PATCH, 0.7)));
        let [found] = change.regions[..] else { panic!("{change:?}") };
        let sides = |it: Rect| [it.x0, it.y0, it.x1, it.y1];
        assert!(
            sides(found.bounds).iter().zip(sides(PATCH)).all(|(a, b)| a.abs_diff(b) <= 2),
            "{found:?}"
        );
        assert!((found.change + 0.3).abs() < 3.0 * found.error && found.error < 0.04, "{found:?}");
        assert_eq!((found.channel, &change.transforms[..]), (None, &[][..]));
    }
}

/// A picture with a caustic that one in `rarity` samples finds.
fn with_caustic(
    seed: u64,
    spp: usize,
    rarity: f32,
    scene: impl Fn(f32, f32) -> [f32; 3],
) -> Pixels {
    const CAUSTIC: Rect = Rect { x0: 8, y0: 8, x1: 32, y1: 24 };
    let mut random = Pcg64::seed_from_u64(1000 + seed);
    let mut pixels = Renderer { spp, ..PLAIN }.render(seed, scene);
    for y in CAUSTIC.y0..CAUSTIC.y1 {
        for pixel in &mut pixels[y * SIDE..][CAUSTIC.x0..CAUSTIC.x1] {
            let hits = (0..spp).filter(|_| random.random::<f32>() * rarity < 1.0).count();
            *pixel = pixel.map(|it| it + 0.2 * rarity * hits as f32 / spp as f32);
        }
    }
    pixels
}

#[test]
fn a_caustic_elsewhere_hides_no_patch_from_a_better_reference() {
    let reference = with_caustic(0, 256, 1000.0, truth);
    for seed in 1..9 {
        assert!(test(reference.clone(), with_caustic(seed, 16, 1000.0, truth)).is_same(), "{seed}");
        let change = test(reference.clone(), with_caustic(seed, 16, 1000.0, scaled(PATCH, 0.7)));
        let [found] = change.regions[..] else { panic!("{seed}: {change:?}") };
        assert!(found.bounds.x0.abs_diff(PATCH.x0) <= 2, "{seed}: {found:?}");
    }
}

#[test]
fn a_caustic_that_only_the_reference_has_the_samples_for_is_no_change() {
    let reference = with_caustic(0, 1024, 4000.0, truth);
    for seed in 1..9 {
        let change = test(reference.clone(), with_caustic(seed, 4, 4000.0, truth));
        assert!(change.is_same(), "{seed}: {change:?}");
    }
}

#[test]
fn a_patch_is_listed_beside_a_change_of_the_frame() {
    let both = |x, y| scaled(PATCH, 0.3)(x, y).map(|it| 0.8 * it);
    let regions = test(PLAIN.render(1, truth), PLAIN.render(2, both)).regions;
    assert_eq!(regions.iter().filter(|it| it.bounds.area() == SIDE * SIDE).count(), 1);
    assert!(regions[1].change < -0.6 && regions[1].bounds.x0.abs_diff(PATCH.x0) < 8, "{regions:?}");
}

#[test]
fn a_dead_row_and_a_change_of_hue_are_found() {
    let row = Rect { x0: 0, y0: SIDE - 1, x1: SIDE, y1: SIDE };
    let change = test(PLAIN.render(1, truth), PLAIN.render(2, scaled(row, 0.0)));
    assert_eq!((change.regions[0].bounds, change.regions[0].change), (row, -1.0));
    let bluer = |x, y| [truth(x, y)[0], truth(x, y)[1], scaled(PATCH, 2.0)(x, y)[2]];
    assert_eq!(test(PLAIN.render(1, truth), PLAIN.render(2, bluer)).regions[0].channel, Some(2));
}

#[test]
fn a_change_without_noise_is_not_taken_for_a_wide_filter() {
    let draw = |scene: &dyn Fn(f32, f32) -> [f32; 3]| {
        (0..SIDE * SIDE).map(|it| scene((it % SIDE) as f32, (it / SIDE) as f32)).collect()
    };
    let small = Rect { x0: 41, y0: 10, x1: 49, y1: 18 };
    assert_eq!(test(draw(&truth), draw(&scaled(small, 1.05))).regions[0].bounds, small);
    let same = test(draw(&truth), draw(&truth));
    assert!(same.is_same() && same.unequal == 0);
}

#[test]
fn what_it_says_it_would_see_it_sees_and_a_quarter_of_that_it_does_not() {
    let same = test(PLAIN.render(1, truth), PLAIN.render(2, truth));
    for (side, rect) in [
        (None, Rect { x0: 0, y0: 0, x1: SIDE, y1: SIDE }),
        (Some(16), Rect { x0: 48, y0: 16, x1: 64, y1: 32 }),
    ] {
        let least =
            same.sensitivity.iter().find(|it| it.side == side).unwrap().change.unwrap() as f32;
        let found = |size: f32| {
            let is_found = |seed: &u64| {
                !test(
                    PLAIN.render(*seed, truth),
                    PLAIN.render(seed + 100, scaled(rect, 1.0 + size)),
                )
                .is_same()
            };
            (0..20).filter(is_found).count()
        };
        assert!(found(least) >= 17 && found(least / 4.0) <= 2, "{side:?}: {least}");
    }
}

#[test]
fn the_tolerance_excuses_only_what_is_within_it() {
    let clean = Renderer { spp: 64, ..PLAIN };
    let mut tolerant = ChangeTest::default();
    tolerant.tolerance = 0.05;
    let reference = Estimate::new(frame(clean.render(1, truth)));
    for (factor, is_same) in [(0.955, true), (1.045, true), (0.92, false), (1.08, false)] {
        let changed = Estimate::new(frame(clean.render(2, everywhere(factor))));
        assert_eq!(tolerant.run(&reference, &changed).unwrap().is_same(), is_same, "{factor}");
        assert!(!ChangeTest::default().run(&reference, &changed).unwrap().is_same());
    }
}

#[test]
fn more_noise_is_measured_and_is_no_change() {
    let change = test(Renderer { spp: 64, ..PLAIN }.render(1, truth), PLAIN.render(2, truth));
    assert!(change.is_same() && (change.noise_ratio.unwrap() - 2.0).abs() < 0.2, "{change:?}");
    assert_eq!(test(PLAIN.render(1, truth), PLAIN.render(2, truth)).noise_ratio, None);
}

#[test]
fn a_transform_is_named_only_if_it_is_all_that_happened() {
    let (clean, last) = (Renderer { spp: 64, ..PLAIN }, SIDE as f32 - 1.0);
    let found = |pixels| test(clean.render(1, truth), pixels).transforms;
    let moved = |scene: &dyn Fn(f32, f32) -> [f32; 3]| found(clean.render(2, scene));
    let toned = |curve: fn(f32) -> f32| {
        found(clean.render(2, truth).iter().map(|it| it.map(curve)).collect())
    };
    assert_eq!(moved(&|x, y| truth(x, last - y)), [Transform::FlipVertical]);
    assert_eq!(moved(&|x, y| truth(last - x, y)), [Transform::FlipHorizontal]);
    assert_eq!(moved(&|x, y| truth(x - 3.0, y + 1.0)), [Transform::Shift([3.0, -1.0])]);
    let half = moved(&|x, y| truth(x - 0.5, y));
    assert!(matches!(half[..], [Transform::Shift([0.4..=0.6, 0.0])]), "{half:?}");
    assert_eq!(moved(&|x, y| [2, 1, 0].map(|it| truth(x, y)[it])), [Transform::SwapRedBlue]);
    assert!(matches!(moved(&everywhere(2.0))[..], [Transform::Exposure(1.98..2.02)]));
    assert_eq!(toned(|it| 1.055 * it.powf(1.0 / 2.4) - 0.055), [Transform::ExtraSrgb]);
    let with_lamp = |x: f32, y: f32| if x < 12.0 && y < 12.0 { [9.0; 3] } else { truth(x, y) };
    let shown = |pixel: [f32; 3]| pixel.map(|it| 1.055 * it.min(1.0).powf(1.0 / 2.4) - 0.055);
    let clipped = clean.render(2, with_lamp).into_iter().map(shown).collect();
    assert_eq!(test(clean.render(1, with_lamp), clipped).transforms, [Transform::ExtraSrgb]);
    assert!(matches!(toned(|it| it.powf(1.5))[..], [Transform::Power([1.47..1.53, _])]));
    let both = moved(&|x, y| everywhere(0.5)(x, last - y));
    assert!(matches!(both[..], [Transform::FlipVertical, Transform::Exposure(0.49..0.51)]));
    assert_eq!(moved(&|x, y| scaled(PATCH, 0.5)(x, y).map(|it| 2.0 * it)), []);
}

#[test]
fn several_seeds_show_a_spot_that_one_picture_cannot() {
    let spot = Rect { x0: 60, y0: 40, x1: 64, y1: 44 };
    let seeds = |first: u64, factor| {
        let mut all: Vec<_> =
            (first..first + 4).map(|it| frame(PLAIN.render(it, scaled(spot, factor)))).collect();
        Estimate::of_seeds(all.remove(0), &all).unwrap()
    };
    let run = |a: &Estimate, b: &Estimate| ChangeTest::default().run(a, b).unwrap();
    let (reference, changed) = (seeds(0, 1.0), seeds(10, 0.1));
    assert_eq!(run(&reference, &changed).regions[0].bounds, spot);
    assert!(run(&reference, &seeds(10, 1.0)).is_same());
    assert!(
        run(&Estimate::new(reference.frame().clone()), &Estimate::new(changed.frame().clone()))
            .is_same()
    );
}

#[test]
fn one_nan_is_a_change_and_a_sun_that_overflowed_is_not() {
    let with = |seed, value| {
        let mut pixels = PLAIN.render(seed, truth);
        pixels[500] = [value; 3];
        pixels
    };
    assert_eq!(test(with(1, 0.1), with(2, f32::NAN)).non_finite, 1);
    assert_eq!(test(with(1, 0.1), with(2, f32::INFINITY)).non_finite, 1);
    assert!(test(with(1, 1e5), with(2, f32::INFINITY)).is_same());
    assert_eq!(test(with(1, f32::INFINITY), with(2, f32::NAN)).non_finite, 1);
    assert!(test(with(1, f32::NAN), with(2, f32::NAN)).is_same());
    let all = |pixel: [f32; 3]| vec![pixel; SIDE * SIDE];
    assert!(!test(all([f32::NAN; 3]), all([f32::NAN; 3])).is_same());
}

#[test]
fn odd_sizes_and_values_give_an_answer_or_an_error() {
    for [width, height] in [[1, 1], [7, 9], [1, 200], [200, 1], [8, 8], [65, 67]] {
        for level in [0.0, -1.0, 1e-38, 3e38] {
            let flat = |level| {
                Estimate::new(Frame::from_floats(width, vec![[level; 3]; width * height]).unwrap())
            };
            assert!(ChangeTest::default().run(&flat(level), &flat(level)).unwrap().is_same());
            match ChangeTest::default().run(&flat(level), &flat(0.5)) {
                Ok(change) => assert!(!change.is_same(), "{width}x{height} of {level}"),
                Err(error) => assert_eq!(
                    (error, width * height < 64),
                    (Error::TooFewToTest([width, height]), true)
                ),
            }
        }
    }
}

const FILTERED: Renderer = Renderer { blur: 1, ..PLAIN };

#[test]
fn a_small_solid_patch_is_found_under_a_wide_filter() {
    let patch = Rect { x0: 61, y0: 30, x1: 69, y1: 38 };
    for color in [[0.0; 3], [1.0, 0.0, 1.0], [2.0; 3]] {
        let mut changed = FILTERED.render(2, truth);
        (patch.y0..patch.y1).for_each(|y| changed[y * SIDE..][patch.x0..patch.x1].fill(color));
        let change = test(FILTERED.render(1, truth), changed);
        assert_eq!(change.regions[0].bounds, patch, "{color:?}");
    }
}

#[test]
fn a_lamp_that_has_moved_is_no_firefly_and_hides_nothing() {
    let lit = |top: f32, factor: f32| {
        move |x: f32, y: f32| match (20.0..44.0).contains(&x) && (top..top + 4.0).contains(&y) {
            true => [15.0; 3],
            false => everywhere(factor)(x, y),
        }
    };
    let in_bytes = |pixels| Estimate::new(frame(pixels).into_bytes());
    let run = |changed| {
        ChangeTest::default()
            .run(&in_bytes(FILTERED.render(1, lit(10.0, 1.0))), &in_bytes(changed))
            .unwrap()
    };
    let darker = run(Renderer { spp: 8, ..FILTERED }.render(2, lit(12.0, 0.8)));
    assert!(darker.regions.iter().any(|it| it.bounds.area() > SIDE * SIDE / 2), "{darker:?}");
    for down in [2.0, 3.0, 5.0] {
        let shifted = run(FILTERED.render(2, |x, y| lit(10.0, 1.0)(x, y - down)));
        assert_eq!(shifted.transforms, [Transform::Shift([0.0, down.into()])]);
    }
}

#[test]
fn a_large_picture_with_few_edges_gets_its_own_transform_and_no_other() {
    const WIDTH: usize = 1920;
    let render = |seed, gain: f32, left: usize| {
        let mut random = Pcg64::seed_from_u64(seed);
        let pixel = |index: usize| {
            let is_lit = (left..left + 1120).contains(&(index % WIDTH));
            let noise = 0.3 - random.sample::<f32, _>(Open01).ln();
            [if is_lit { 0.1 * gain * noise } else { 0.0 }; 3]
        };
        Estimate::new(Frame::from_floats(WIDTH, (0..WIDTH * 32).map(pixel).collect()).unwrap())
    };
    for seed in 0..6 {
        let found = |gain, left| {
            let changed = render(seed + 10, gain, left);
            ChangeTest::default().run(&render(seed, 1.0, 400), &changed).unwrap().transforms
        };
        let (darker, shifted) = (found(0.5, 400), found(1.0, 403));
        assert!(matches!(darker[..], [Transform::Exposure(0.48..0.52)]), "{seed}: {darker:?}");
        assert!(matches!(shifted[..], [Transform::Shift([3.0, _])]), "{seed}: {shifted:?}");
    }
}
