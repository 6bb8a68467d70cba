//! The promises of `docs/architecture.md`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeSet;

use pathscope::events::{Event, Flow, Path, Reason, on_event, on_path};
use pathscope::glam::DVec3;
use pathscope::observe::{FindingSink, Plan, Summary};
use pathscope::plugin::{BsdfSample, CustomMaterial, Lobes, MaterialPoint};
use pathscope::scene::Material;
use pathscope::{Error, Fault, Film, Pixel, Region, Rgb, SamplerKind, SimdLevel};

use crate::support::{Setup, repository};

/// Between them they have every event, and every kind of light, medium and shape.
fn setups() -> impl Iterator<Item = Setup> {
    let files = [
        "medium-nested",
        "grid-albedo",
        "fog",
        "cut-out",
        "instances",
        "environment",
        "thin-lens",
        "depth-limit",
    ];
    let names = files
        .map(|name| format!("tests/scenes/{name}.xml"))
        .into_iter()
        .chain(["gallery".into(), "shafts".into()]);
    let faulty = Setup::load("subsurface").with(|s| s.fault = Some(Fault::F32Distance));
    let independent = Setup::load("cornell").with(|s| s.sampler = SamplerKind::Independent);
    names
        .map(|name| Setup::load(&name))
        .chain([faulty, independent])
        .map(|setup| setup.sized(37, 23, 6))
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn check(setup: &Setup, first: bool) -> (Film, Summary) {
    let deep = |path: &Path<'_>, report: &mut FindingSink<'_>| {
        if path.depth_at(usize::MAX) >= 4 && path.pixel().y > 9 {
            report.flag(None, 0, format_args!("{}", path.radiance()));
        }
    };
    let mut check = Plan::default()
        .check(&setup.scene.header(&setup.settings))
        .unwrap()
        .map_pixels(true)
        .defects("deep", deep)
        .stop_at_first(first);
    (setup.render().observe(&mut check).run().unwrap(), check.finish())
}

#[test]
fn results_do_not_depend_on_threads_observers_or_simd() {
    for mut setup in setups() {
        let (film, paths) = (on_threads(1, || setup.film()), on_threads(1, || setup.paths()));
        let checks = on_threads(1, || [false, true].map(|first| check(&setup, first)));
        assert!(film == checks[0].0, "observing changed the picture");
        assert!(
            film == setup.render().observe(&mut on_path(|_| Flow::Continue(()))).run().unwrap(),
            "costly fields changed it"
        );
        for (threads, simd) in [
            (2, SimdLevel::Best),
            (7, SimdLevel::Best),
            (2, SimdLevel::Avx2),
            (2, SimdLevel::Baseline),
            (7, SimdLevel::Scalar),
        ] {
            setup.settings.simd = simd;
            on_threads(threads, || {
                assert!(
                    film == setup.film() && paths == setup.paths(),
                    "{threads} threads, {simd:?}"
                );
                assert!(
                    checks == [false, true].map(|first| check(&setup, first)),
                    "{threads} threads, {simd:?}"
                );
            });
        }
    }
}

#[test]
fn a_sample_does_not_depend_on_the_crop_or_on_the_other_samples() {
    for setup in setups() {
        let (whole, paths) = (setup.film(), setup.paths());
        let cropped = setup.with(|s| s.crop = Some(Region::new(11, 7, 30, 19)));
        let part = cropped.film();
        for pixel in (7..19).flat_map(|y| (11..30).map(move |x| Pixel::new(x, y))) {
            assert_eq!(part.pixel(pixel), whole.pixel(pixel));
        }
        let more = cropped.with(|s| (s.spp, s.crop) = (1000, Some(Region::of(Pixel::new(18, 12)))));
        let first = (12 * 37 + 18) * 6;
        assert_eq!(more.paths()[..6], paths[first..first + 6]);
        let Some(Event::Terminal(end)) = paths[first + 4].last() else { panic!("unfinished") };
        assert_eq!(more.render().samples(4..5).run().unwrap().pixels().next(), end.radiance);
    }
}

#[test]
fn the_seed_changes_every_sample() {
    let [a, b] =
        [0, 1].map(|seed| Setup::load("cornell").sized(4, 4, 4).with(|s| s.seed = seed).paths());
    assert!(a.iter().zip(&b).all(|(a, b)| a[0] != b[0]));
}

/// The place of an event in a bounce, and whether it may repeat.
fn rank(event: &Event) -> (u8, bool) {
    match event {
        Event::Bounce(_) => (0, false),
        Event::CandidateHit(_) => (1, false),
        Event::Boundary(_) | Event::SurfaceHit(_) | Event::MediumHit(_) => (2, false),
        Event::LightSample(_) | Event::Contribution(_) => (3, true),
        Event::Scatter(_) => (4, false),
        Event::Roulette(_) => (5, false),
        other => panic!("{other:?} is inside a bounce"),
    }
}

#[test]
fn every_path_follows_the_grammar_and_its_ledger_balances() {
    let (mut names, mut reasons) = (BTreeSet::new(), BTreeSet::new());
    for setup in setups() {
        let mut sums = Vec::new();
        for path in setup.paths() {
            let [Event::New(_), bounces @ .., Event::Terminal(end)] = &path[..] else {
                panic!("{path:?}")
            };
            assert!(matches!(bounces[0], Event::Bounce(_)));
            for pair in bounces.windows(2) {
                let ((before, _), (after, repeats)) = (rank(&pair[0]), rank(&pair[1]));
                assert!(after == 0 || after > before || repeats && after == before, "{pair:?}");
            }
            let (mut throughput, mut radiance, mut depth) = (Rgb::ONE, Rgb::ZERO, 0);
            for event in bounces {
                match event {
                    Event::Bounce(bounce) => assert_eq!(
                        (bounce.throughput, bounce.depth),
                        (Some(throughput), Some(depth))
                    ),
                    Event::SurfaceHit(hit) => throughput *= hit.transmittance.unwrap(),
                    Event::MediumHit(hit) => throughput *= hit.transmittance.unwrap(),
                    Event::Boundary(boundary) => throughput *= boundary.transmittance.unwrap(),
                    Event::Roulette(roulette) => throughput /= roulette.survival.unwrap(),
                    Event::Scatter(scatter) => {
                        (throughput, depth) = (throughput * scatter.weight.unwrap(), depth + 1);
                        assert!(
                            scatter
                                .pdf
                                .is_none_or(|pdf| (scatter.evaluated_pdf.unwrap() / pdf - 1.0)
                                    .abs()
                                    < 1e-6),
                            "{scatter:?}"
                        );
                    }
                    Event::Contribution(light) => {
                        radiance += light.radiance.unwrap();
                        assert!(
                            (light.mis_weight.unwrap() + light.other_mis_weight.unwrap() - 1.0)
                                .abs()
                                < 1e-12
                        );
                    }
                    _ => {}
                }
            }
            assert_eq!(end.radiance, Some(radiance));
            assert_eq!(end.survival.is_some(), end.reason == Reason::Roulette);
            names.extend(path.iter().map(Event::name));
            reasons.insert(end.reason.name());
            sums.push(radiance);
        }
        let means: Vec<Rgb> =
            sums.chunks(6).map(|samples| samples.iter().sum::<Rgb>() / 6.0).collect();
        assert!(means == setup.pixels(), "a pixel is not the mean of its samples");
    }
    assert_eq!((names.len(), reasons.len()), (14, 4), "{names:?} {reasons:?}");
}

#[test]
fn a_closure_sees_events_in_order_and_can_stop_the_run() {
    let setup = Setup::load("cornell").sized(64, 64, 4);
    let mut seen = Vec::new();
    let mut until_third_row = on_event(|path, event| {
        seen.extend(
            matches!(event, Event::New(_)).then(|| (path.pixel().y, path.pixel().x, path.sample())),
        );
        if path.pixel().y == 2 { Flow::Break(()) } else { Flow::Continue(()) }
    });
    let film = on_threads(7, || setup.render().observe(&mut until_third_row).run().unwrap());
    drop(until_third_row);
    assert!(film.was_stopped() && film.samples() < 64 * 64 * 4);
    assert!(seen.len() == 2 * 64 * 4 + 1 && seen.is_sorted());
}

#[derive(Debug)]
struct Panics;

impl CustomMaterial for Panics {
    fn evaluate(&self, _: &MaterialPoint, _: DVec3) -> Lobes {
        Lobes::default()
    }

    fn sample(&self, _: &MaterialPoint, _: DVec3) -> Option<BsdfSample> {
        panic!("out of paint")
    }
}

#[test]
fn a_path_that_panics_is_handed_over_unfinished() {
    let mut file = pathscope::load("cornell", &[]).unwrap();
    file.description.objects[0].material = Material::custom(Panics);
    let setup = Setup::new(file).sized(16, 16, 64);
    let mut last = None;
    let result = setup
        .render()
        .observe(&mut on_path(|path| {
            last = Some((path.pixel(), path.sample(), path.terminal().is_some()));
            Flow::Continue(())
        }))
        .run();
    let Err(Error::Panicked { sample: Some((pixel, sample)), message, .. }) = &result else {
        panic!("{result:?}")
    };
    assert_eq!((last, &**message), (Some((*pixel, *sample, false)), "out of paint"));
    assert_eq!(on_threads(7, || setup.render().run()), result);
}

#[test]
fn a_panic_in_an_observer_is_an_error_and_no_hang() {
    let setup = Setup::load("cornell").sized(200, 200, 4);
    let fatal = (Pixel::new(17, 3), 2);
    let mut observer = on_path(|path| {
        assert!((path.pixel(), path.sample()) != fatal, "oops");
        Flow::Continue(())
    });
    let result = on_threads(7, || setup.render().observe(&mut observer).run());
    assert!(matches!(result, Err(Error::Panicked { sample, .. }) if sample == Some(fatal)));
}

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: each call goes to the system's allocator unchanged, and the counter never allocates.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn the_path_loop_never_allocates() {
    for mut setup in setups() {
        setup.settings.crop = Some(Region::of(Pixel::new(14, 12)));
        let [few, many] = [1, 5000].map(|spp| {
            setup.settings.spp = spp;
            on_threads(1, || {
                setup.film();
                let before = ALLOCATIONS.get();
                setup.film();
                ALLOCATIONS.get() - before
            })
        });
        assert!(few > 0 && many == few, "{few} allocations for one sample, and {many} for 5000");
    }
}

#[test]
fn the_crates_know_only_what_they_should() {
    fn sources(folder: &std::path::Path) -> String {
        let read = |path: std::path::PathBuf| {
            if path.is_dir() { sources(&path) } else { std::fs::read_to_string(path).unwrap() }
        };
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        // A build script prints to Cargo, and is no part of the library.
        let build_script = repository("crates/render/build.rs");
        paths.filter(|path| *path != build_script).map(read).collect()
    }
    let forbidden: [(&str, &[&str]); 3] = [
        ("events", &["pathscope-render", "pathscope-observe", "pathscope-import"]),
        ("observe", &["pathscope-render", "pathscope-import", "Fault"]),
        (
            "render",
            &[
                "pathscope-observe",
                "pathscope-import",
                "std::fs",
                "std::io",
                "println!",
                "go-through",
            ],
        ),
    ];
    for (name, words) in forbidden {
        let text = sources(&repository(&format!("crates/{name}")));
        assert!(text.contains("[package]"));
        words.iter().for_each(|word| assert!(!text.contains(word), "{name} mentions {word}"));
    }
}
